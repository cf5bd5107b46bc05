#include "api/wire/snapshot_read.h"

#include "api/wire/arrays_read.h"
#include "api/wire/document_kinds.h"
#include "api/wire/obstacle_check.h"
#include "api/wire/snapshot_check.h"

Body *snapshot_read_targets(Faults *faults, const Decoder *decoder, void *list, int *count) {
    *count = list ? decoder->count(list) : 0;
    return arrays_read_items(faults, decoder, list, AT_KEY(NULL, "targets"), bound_encounter_target_fields,
                             &TARGET_ITEM, *count);
}

uint64_t snapshot_seed_of(double seed) {
    return seed < 0 ? (uint64_t)(int64_t)max_of(seed, -0x1p63) : seed < 0x1p64 ? (uint64_t)seed : UINT64_MAX;
}

static void check_ids(Faults *faults, Snapshot *snapshot) {
    const Body *repeat = snapshot_sort(faults->work, snapshot);
    if (repeat)
        REFUSE(faults,
               AT_KEY(AT_INDEX(AT_KEY(NULL, repeat->is_agent ? "agents" : "targets"), repeat->index), "id"),
               "duplicate", "the id %s is used twice; ids are unique across agents and targets",
               faults_quote(faults, repeat->id));
}

static void default_affects(Snapshot *snapshot) {
    for (int i = 0; i < snapshot->projectile_count; i++) {
        Payload *payload = &snapshot->projectiles[i].payload;
        if (payload->affects == AFFECTS_OMITTED)
            payload->affects = payload->heal > 0 && payload->damage == 0 ? AFFECTS_ALLIES : AFFECTS_ENEMIES;
    }
}

bool snapshot_read(Faults *faults, const Catalog *catalog, const Decoder *decoder, void *root,
                   PostedSnapshot *posted) {
    *posted = (PostedSnapshot){0};
    Snapshot *snapshot = &posted->snapshot;
    decoder->read_object(faults, root, NULL, bound_snapshot_fields, posted);
    snapshot->seed = snapshot_seed_of(posted->seed);
    if (posted->map)
        snapshot->map = document_require(faults, AT_KEY(NULL, "map"), catalog, KIND_MAP, posted->map);
    arrays_read(faults, decoder, NULL, bound_snapshot_fields, posted, 0);
    arrays_read(faults, decoder, NULL, bound_snapshot_fields, posted, READ_LAST);
    if (faults->count > 0)
        return false;
    snapshot->dt = max_of(snapshot->dt, LEAST_DT);
    default_affects(snapshot);
    check_ids(faults, snapshot);
    snapshot_check_objects(faults, AT_KEY(NULL, "objects"), snapshot->objects, snapshot->object_count);
    snapshot_check_relations(faults, AT_KEY(NULL, "relations"), snapshot->relations,
                             snapshot->relation_count);
    obstacle_check_all(faults, NULL, snapshot->map->plane, snapshot->obstacles, snapshot->obstacle_count);
    return faults->count == 0;
}
