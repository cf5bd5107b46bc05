#include "api/editing/spawn_check.h"

#include "api/base/job.h"
#include "api/compile/references.h"
#include "api/wire/door_check.h"
#include "api/wire/obstacle_check.h"
#include "service/nav/map_view.h"
#include "service/spawn/spawn.h"

typedef struct {
    const Catalog *catalog;
    const Encounter *encounter;
} SpawnTrial;

const Monster **encounter_monsters(Work *work, const Catalog *catalog, const Encounter *encounter) {
    const Monster **monsters = NEW(work, const Monster *, encounter->group_count);
    for (int i = 0; i < encounter->group_count; i++)
        monsters[i] = catalog_find(catalog, KIND_MONSTER, encounter->groups[i].monster);
    return monsters;
}

// Returns the map with the encounter's obstacles and closed doors, or NULL with faults.
static const Map *map_at_start(Faults *faults, const Map *stored, const Encounter *encounter) {
    int faults_before = faults->count;
    obstacle_check_all(faults, NULL, stored->plane, encounter->obstacles, encounter->obstacle_count);
    door_check_all(faults, AT_KEY(NULL, "closed_doors"), stored, encounter->closed_doors,
                   encounter->closed_door_count);
    door_check_all(faults, AT_KEY(NULL, "locked_doors"), stored, encounter->locked_doors,
                   encounter->locked_door_count);
    if (faults->count > faults_before)
        return NULL;
    MapChanges changes = {stored, encounter->obstacles, encounter->closed_doors,
                          .obstacle_count = encounter->obstacle_count,
                          .closed_door_count = encounter->closed_door_count};
    return map_view(faults->work, &changes, NULL);
}

const Vec3 *encounter_spawn(Faults *faults, const Catalog *catalog, const Encounter *encounter,
                            uint64_t seed) {
    const Monster **monsters = encounter_monsters(faults->work, catalog, encounter);
    const Map *map = map_at_start(faults, catalog_find(catalog, KIND_MAP, encounter->map), encounter);
    if (!map)
        return NULL;
    SpawnResult placed = spawn(faults->work, encounter, map, monsters, seed);
    if (placed.crowded == NONE)
        return placed.positions;
    const Group *group = &encounter->groups[placed.crowded];
    const Monster *monster = monsters[placed.crowded];
    const JsonPath *path = AT_INDEX(AT_KEY(NULL, "groups"), placed.crowded);
    if (placed.placed == NONE)
        REFUSE(
            faults, AT_KEY(path, "position"), "no_room",
            "the group of \"%s\" cannot spawn: the map \"%s\" has no floor for a body of radius %.10g within "
            "%.10g of its \"position\", on that side of the walls",
            group->monster, encounter->map, monster->radius, spawn_reach(group, monster));
    else
        REFUSE(
            faults, AT_KEY(path, "count"), "no_room",
            "the group of \"%s\" cannot spawn: only %d of its %d agents, of radius %.10g, find room on the "
            "floor of the map \"%s\" that they can reach from its \"position\"",
            group->monster, placed.placed, group->count, monster->radius, encounter->map);
    return NULL;
}

static void try_spawn(Faults *faults, void *context) {
    const SpawnTrial *trial = context;
    // A preset may refer to a document that was deleted before the preset was added.
    Faults missing = {.work = faults->work};
    references_check(&missing, trial->catalog, KIND_ENCOUNTER, trial->encounter);
    if (missing.count == 0)
        encounter_spawn(faults, trial->catalog, trial->encounter, 0);
}

// Tries the spawn under the limits of a spawn request. `steps` gets the steps that it used.
static Faults faults_of_spawn(Work *outer, SpawnTrial trial, int64_t *steps) {
    Work *work = work_new_child(outer);
    work->steps_left = TICK_STEP_LIMIT;
    work->arena.limit = TICK_MEMORY_LIMIT;
    Faults own = {.work = work}, kept = {.work = outer};
    job_run(&own, try_spawn, &trial);
    faults_merge(&kept, &own, NULL);
    *steps = TICK_STEP_LIMIT - work->steps_left;
    arena_release(&work->arena);
    return kept;
}

// Whether the encounter was stored before. An older release may have accepted it, and any revision must be
// restorable.
static bool is_restored(Faults *faults, Store *store, const Catalog *next, const Edit *edit,
                        const Change *change) {
    return change->source.is_exported || (edit->deletes_the_rest && next->revision == PRESETS_REVISION) ||
           change_is_in_history(faults, store, change);
}

void spawn_check_edit(Faults *faults, Store *store, const Catalog *next, Edit *edit) {
    for (int i = 0; i < edit->effective.count && faults->count < MAX_FAULTS && faults->status != 503; i++) {
        Change *change = &edit->effective.items[i];
        if (change->kind != KIND_ENCOUNTER || !change->document)
            continue;
        int64_t steps;
        Faults found = faults_of_spawn(faults->work, (SpawnTrial){next, change->document->compiled}, &steps);
        work_spend(faults->work, steps);
        change->cannot_spawn = found.count > 0;
        if (found.status == 503 || (found.count > 0 && !is_restored(faults, store, next, edit, change)))
            faults_merge(faults, &found, change->pointer);
    }
}

static const Change *effective_change(const Edit *edit, Kind kind, const char *id) {
    return change_find(&(Change){kind, .source.id = id}, edit->effective.items, edit->effective.count,
                       sizeof(Change));
}

static bool changes_body(const Change *change) {
    if (!change || !change->base || !change->document)
        return change;
    const Monster *before = change->base->compiled, *after = change->document->compiled;
    return before->radius != after->radius || before->locomotion != after->locomotion ||
           before->mode != after->mode || before->height != after->height ||
           before->filter.forbidden_count + after->filter.forbidden_count > 0;
}

static bool may_fail_to_spawn(const Edit *edit, const Document *document) {
    const Encounter *encounter = document->compiled;
    const Change *own = effective_change(edit, KIND_ENCOUNTER, document->id);
    if (own)
        return own->cannot_spawn;
    for (int i = 0; i < encounter->group_count; i++)
        if (changes_body(effective_change(edit, KIND_MONSTER, encounter->groups[i].monster)))
            return true;
    return effective_change(edit, KIND_MAP, encounter->map);
}

void spawn_check_add_warnings(Faults *faults, const Catalog *next, Edit *edit) {
    // All warnings share one spawn's step limit, so a map that many encounters use is still quick to edit.
    int64_t steps_left = TICK_STEP_LIMIT;
    for (int i = 0; i < next->count && steps_left > 0 && edit->warnings.count < MAX_WARNINGS; i++) {
        const Document *document = next->documents[i];
        if (document->kind != KIND_ENCOUNTER || !may_fail_to_spawn(edit, document))
            continue;
        int64_t steps;
        Faults found = faults_of_spawn(faults->work, (SpawnTrial){next, document->compiled}, &steps);
        steps_left -= steps;
        if (found.status == 503) {
            faults_merge(faults, &found, NULL);
            return;
        }
        if (found.count > 0)
            PUSH(faults->work, &edit->warnings, ((SpawnWarning){document->id, found.listed.items[0]}));
    }
}
