#include "api/documents/kinds.h"

#include "api/limits.h"
#include "service/base/spelling.h"
#include "service/monster.h"

#include <string.h>

#define ID_STARTS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

const KindInfo KINDS[KIND_COUNT] = {
    [KIND_MAP] = {"maps", "map", "unknown_map", MAX_MAP_BYTES, map_compile},
    [KIND_PATH] = {"paths", "path", "unknown_path", MAX_DOCUMENT_BYTES, path_compile},
    [KIND_MONSTER] = {"monsters", "monster", "unknown_monster", MAX_DOCUMENT_BYTES, monster_compile},
};

const void *kinds_require(Faults *faults, const Place *place, const Catalog *catalog, Kind kind,
                          const char *id) {
    const void *compiled = catalog_find(catalog, kind, id);
    if (compiled)
        return compiled;
    Spelling spelling = spelling_of(id, strlen(id));
    for (int i = 0; i < catalog->count; i++)
        if (catalog->documents[i]->kind == kind)
            spelling_offer(&spelling, catalog->documents[i]->id);
    faults_add_unknown(faults, place, KINDS[kind].unknown_code, KINDS[kind].singular, id, spelling.nearest);
    return NULL;
}

static const char *path_of(const Document *document) {
    return document->kind == KIND_MONSTER ? ((const Monster *)document->compiled)->path : NULL;
}

void kinds_check_references(Faults *faults, const Catalog *catalog, const Document *document) {
    if (path_of(document))
        kinds_require(faults, AT_KEY(NULL, "path"), catalog, KIND_PATH, path_of(document));
}

bool kinds_uses(const Document *user, Kind kind, const char *id) {
    const char *path = path_of(user);
    return kind == KIND_PATH && path && strcmp(path, id) == 0;
}

bool kinds_allows_id(const char *id) {
    size_t length = strlen(id);
    return length <= MAX_DOCUMENT_ID && strspn(id, ID_STARTS) > 0 && strspn(id, ID_STARTS "_.-") == length;
}
