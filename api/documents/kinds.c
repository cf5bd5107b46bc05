#include "api/documents/kinds.h"

#include "api/limits.h"
#include "service/base/spelling.h"
#include "service/encounter.h"

#include <string.h>

#define ID_STARTS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

const KindInfo KINDS[KIND_COUNT] = {
    [KIND_MAP] = {"maps", "map", "unknown_map", MAX_MAP_BYTES, map_compile},
    [KIND_PATH] = {"paths", "path", "unknown_path", MAX_DOCUMENT_BYTES, path_compile},
    [KIND_MONSTER] = {"monsters", "monster", "unknown_monster", MAX_DOCUMENT_BYTES, monster_compile},
    [KIND_ENCOUNTER] = {"encounters", "encounter", "unknown_encounter", MAX_DOCUMENT_BYTES,
                        encounter_compile},
};

const void *kinds_require(Faults *faults, const Place *place, const Catalog *catalog, Kind kind,
                          const char *id) {
    const void *compiled = catalog_find(catalog, kind, id);
    if (compiled)
        return compiled;
    Spelling spelling = spelling_of(id, strlen(id));
    for (int i = 0; faults->count < MAX_FAULTS && i < catalog->count; i++)
        if (catalog->documents[i]->kind == kind)
            spelling_offer(&spelling, catalog->documents[i]->id);
    faults_add_unknown(faults, place, KINDS[kind].unknown_code, KINDS[kind].singular, id, spelling.nearest);
    return NULL;
}

// What the visitors of references need: the first two to check them, the rest to look for one.
typedef struct {
    Faults *faults;
    const Catalog *catalog;
    Kind kind;
    const char *id;
    bool found;
} Visit;

typedef void Visitor(Visit *visit, const Place *place, Kind kind, const char *id);

static void visit_references(Kind kind, const void *compiled, Visitor *visitor, Visit *visit) {
    if (kind == KIND_MONSTER && ((const Monster *)compiled)->path)
        visitor(visit, AT_KEY(NULL, "path"), KIND_PATH, ((const Monster *)compiled)->path);
    if (kind != KIND_ENCOUNTER)
        return;
    const Encounter *encounter = compiled;
    visitor(visit, AT_KEY(NULL, "map"), KIND_MAP, encounter->map);
    for (int i = 0; i < encounter->group_count; i++) {
        const Place *group = AT_INDEX(AT_KEY(NULL, "groups"), i);
        visitor(visit, AT_KEY(group, "monster"), KIND_MONSTER, encounter->groups[i].monster);
        if (encounter->groups[i].path)
            visitor(visit, AT_KEY(group, "path"), KIND_PATH, encounter->groups[i].path);
    }
}

static void require_reference(Visit *visit, const Place *place, Kind kind, const char *id) {
    kinds_require(visit->faults, place, visit->catalog, kind, id);
}

void kinds_check_references(Faults *faults, const Catalog *catalog, Kind kind, const void *compiled) {
    visit_references(kind, compiled, require_reference, &(Visit){.faults = faults, .catalog = catalog});
}

static void match_reference(Visit *visit, const Place *place, Kind kind, const char *id) {
    (void)place;
    visit->found |= kind == visit->kind && strcmp(id, visit->id) == 0;
}

bool kinds_uses(const Document *user, Kind kind, const char *id) {
    Visit visit = {.kind = kind, .id = id};
    visit_references(user->kind, user->compiled, match_reference, &visit);
    return visit.found;
}

bool kinds_allows_id(const char *id) {
    size_t length = strlen(id);
    return length <= MAX_DOCUMENT_ID && strspn(id, ID_STARTS) > 0 && strspn(id, ID_STARTS "_.-") == length;
}
