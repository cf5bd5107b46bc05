// Reads a simulation's timed changes to obstacles, doors and the places of targets.
#include "service/simulation/changes.h"
#include "api/simulation/simulation.h"
#include "api/wire/door_check.h"
#include "api/wire/obstacle_check.h"

#include <stdlib.h>

enum { MAX_CHANGES = 10000 };

static const Field MOVE_FIELDS[] = {
    NAME_FIELD("id", offsetof(TargetMove, id), REQUIRED),
    FIELD("position", FIELD_VECTOR, offsetof(TargetMove, position), REQUIRED),
    {0},
};
static const ArrayItem MOVE_ITEM = {sizeof(TargetMove), .defaults = &(const TargetMove){0}};

#define AT(member) offsetof(WorldChange, member)

static const Field CHANGE_FIELDS[] = {
    NUMBER_FIELD("time", AT(time), 0, MAX_SECONDS, REQUIRED),
    OBSTACLES_FIELD(AT(obstacles), AT(obstacle_count), BOUNDED_OBSTACLE_FIELDS),
    ID_ARRAY_FIELD("remove_obstacles", AT(removed.ids), AT(removed.count), 0),
    ID_ARRAY_FIELD("open_doors", AT(opened.ids), AT(opened.count), 0),
    ID_ARRAY_FIELD("close_doors", AT(closed.ids), AT(closed.count), 0),
    ID_ARRAY_FIELD("unlock_doors", AT(unlocked.ids), AT(unlocked.count), 0),
    ID_ARRAY_FIELD("lock_doors", AT(locked.ids), AT(locked.count), 0),
    ARRAY_FIELD("targets", AT(moves), AT(move_count), MOVE_FIELDS, MOVE_ITEM, 0),
    {0},
};

// The obstacles that stand at some time in the match.
typedef struct {
    json_t *count_by_id;
    json_int_t total;
} Standing;

static void add_obstacles(Standing *standing, const Obstacle *obstacles, int count) {
    standing->total += count;
    for (int i = 0; i < count; i++)
        if (obstacles[i].id) {
            json_int_t before = json_integer_value(json_object_get(standing->count_by_id, obstacles[i].id));
            json_object_set_new_nocheck(standing->count_by_id, obstacles[i].id, json_integer(before + 1));
        }
}

// Returns false if no obstacle has the id.
static bool remove_obstacles(Standing *standing, const char *id) {
    standing->total -= json_integer_value(json_object_get(standing->count_by_id, id));
    return json_object_del(standing->count_by_id, id) == 0;
}

// Changes must be given in order of time.
static void follow_obstacles(Faults *faults, const JsonPath *path, const WorldChange *change,
                             Standing *standing) {
    for (int i = 0; i < change->removed.count; i++)
        if (!remove_obstacles(standing, change->removed.ids[i]))
            REFUSE(faults, AT_INDEX(AT_KEY(path, "remove_obstacles"), i), "unknown_obstacle",
                   "no obstacle has the id %s at %.10g s", faults_quote(faults, change->removed.ids[i]),
                   change->time);
    for (int i = 0; i < change->replaced.count; i++)
        remove_obstacles(standing, change->replaced.ids[i]);
    add_obstacles(standing, change->obstacles, change->obstacle_count);
    if (change->obstacle_count > 0 && standing->total > MAX_POSTED_OBSTACLES)
        REFUSE(faults, AT_KEY(path, "obstacles"), "limit",
               "a snapshot may have at most %d obstacles, and this change makes %lld", MAX_POSTED_OBSTACLES,
               (long long)standing->total);
}

static void check_change(Faults *faults, const JsonPath *path, const Snapshot *start,
                         const WorldChange *change) {
    if (start->map) {
        obstacle_check_all(faults, path, start->map->plane, change->obstacles, change->obstacle_count);
        for (const Field *field = CHANGE_FIELDS; field->name; field++)
            if (field->kind == FIELD_ID_ARRAY && field->offset != AT(removed.ids)) {
                const IdArray *doors = field_member(field, change);
                door_check_all(faults, AT_KEY(path, field->name), start->map, doors->ids, doors->count);
            }
    }
    for (int i = 0; i < change->move_count; i++)
        simulation_find_target(faults, AT_KEY(AT_INDEX(AT_KEY(path, "targets"), i), "id"), start,
                               change->moves[i].id);
}

static IdArray ids_of(Work *work, const Obstacle *obstacles, int count) {
    IdArray named = {NEW(work, const char *, count), 0};
    for (int i = 0; i < count; i++)
        if (obstacles[i].id)
            named.ids[named.count++] = obstacles[i].id;
    return named;
}

static int compare_changes(const void *left, const void *right) {
    const WorldChange *a = left, *b = right;
    return a->time != b->time ? compare_numbers(a->time, b->time) : a->index - b->index;
}

void simulation_read_changes(Faults *faults, json_t *list, const Snapshot *start, MatchSettings *rules) {
    const JsonPath *all = AT_KEY(NULL, "changes");
    int count = (int)json_array_size(list), faults_before = faults->count;
    if (count > MAX_CHANGES) {
        REFUSE(faults, all, "limit", "a simulation may have at most 10,000 changes, not %d", count);
        return;
    }
    WorldChange *changes = NEW(faults->work, WorldChange, count);
    for (int i = 0; i < count; i++) {
        WorldChange *change = &changes[i];
        change->index = i;
        if (!read_object_and_arrays(faults, json_array_get(list, (size_t)i), AT_INDEX(all, i), CHANGE_FIELDS,
                                    change))
            continue;
        change->time = quantize(change->time);
        change->replaced = ids_of(faults->work, change->obstacles, change->obstacle_count);
        check_change(faults, AT_INDEX(all, i), start, change);
    }
    if (count == 0 || faults->count > faults_before)
        return;
    qsort(changes, (size_t)count, sizeof *changes, compare_changes);
    Standing standing = {json_object(), 0};
    add_obstacles(&standing, start->obstacles, start->obstacle_count);
    for (int i = 0; i < count; i++) {
        follow_obstacles(faults, AT_INDEX(all, changes[i].index), &changes[i], &standing);
        changes_sort_ids(&changes[i]);
    }
    rules->changes = changes;
    rules->change_count = count;
}
