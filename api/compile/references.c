#include "api/compile/references.h"

#include "api/wire/document_kinds.h"
#include "service/model/encounter.h"

typedef struct {
    Faults *faults;
    const Catalog *catalog;
} CatalogLookup;

typedef struct {
    Kind kind;
    const char *id;
    bool found;
} ReferenceSearch;

static void resolve_if_given(Resolver resolver, const JsonPath *path, Kind kind, const char *id) {
    if (id)
        resolver.resolve(resolver.context, path, kind, id);
}

static void resolve_monster(const Monster *monster, Resolver resolver) {
    resolve_if_given(resolver, AT_KEY(NULL, "path"), KIND_PATH, monster->path);
    for (int i = 0; i < monster->skill_count; i++)
        resolve_if_given(resolver, AT_KEY(AT_INDEX(AT_KEY(NULL, "skills"), i), "monster"), KIND_MONSTER,
                         monster->skills[i].monster);
}

void references_resolve(Kind kind, const void *compiled, Resolver resolver) {
    if (kind == KIND_MONSTER && compiled)
        resolve_monster(compiled, resolver);
    if (kind != KIND_ENCOUNTER || !compiled)
        return;
    const Encounter *encounter = compiled;
    resolve_if_given(resolver, AT_KEY(NULL, "map"), KIND_MAP, encounter->map);
    for (int i = 0; i < encounter->group_count; i++) {
        const JsonPath *group = AT_INDEX(AT_KEY(NULL, "groups"), i);
        resolve_if_given(resolver, AT_KEY(group, "monster"), KIND_MONSTER, encounter->groups[i].monster);
        resolve_if_given(resolver, AT_KEY(group, "path"), KIND_PATH, encounter->groups[i].path);
    }
}

static void require_in_catalog(void *context, const JsonPath *path, Kind kind, const char *id) {
    const CatalogLookup *lookup = context;
    document_require(lookup->faults, path, lookup->catalog, kind, id);
}

void references_check(Faults *faults, const Catalog *catalog, Kind kind, const void *compiled) {
    references_resolve(kind, compiled, (Resolver){require_in_catalog, &(CatalogLookup){faults, catalog}});
}

static void match_reference(void *context, const JsonPath *path, Kind kind, const char *id) {
    (void)path;
    ReferenceSearch *search = context;
    search->found |= kind == search->kind && strcmp(id, search->id) == 0;
}

bool references_include(const Document *referrer, Kind kind, const char *id) {
    ReferenceSearch search = {kind, id, false};
    references_resolve(referrer->kind, referrer->compiled, (Resolver){match_reference, &search});
    return search.found;
}
