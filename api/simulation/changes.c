// Reads a simulation's timed changes to its world.
#include "service/simulation/changes.h"
#include "api/simulation/simulation.h"
#include "api/wire/door_check.h"
#include "api/wire/obstacle_check.h"
#include "api/wire/snapshot_check.h"
#include "service/base/spelling.h"

#include <stdlib.h>

enum { MAX_CHANGES = 10000 };

#define OF_TARGET(member) offsetof(TargetChange, body.member)

static const Field TARGET_CHANGE_FIELDS[] = {
    NAME_FIELD("id", OF_TARGET(id), REQUIRED),
    FIELD("position", FIELD_VECTOR, OF_TARGET(position), 0),
    FIELD("facing", FIELD_VECTOR, OF_TARGET(facing), 0),
    {"visibility", FIELD_NUMBER, OF_TARGET(visibility), .max = MAX_AMOUNT,
     .extra_offset = OF_TARGET(has_visibility)},
    FIELD("hidden", FIELD_BOOL, OF_TARGET(hidden), 0),
    NUMBER_FIELD("hp", OF_TARGET(hp), -INFINITY, INFINITY, 0),
    TAGS_FIELD(OF_TARGET(tags), OF_TARGET(tag_count)),
    VARIABLES_FIELD(OF_TARGET(variables), OF_TARGET(variable_count)),
    {0},
};
static const ArrayItem TARGET_CHANGE_ITEM = {sizeof(TargetChange),
                                             .defaults = &(const TargetChange){.body.hp = NAN}};

static const Field HIT_FIELDS[] = {
    NAME_FIELD("target", offsetof(ScriptedHit, target), REQUIRED),
    NAME_FIELD("source", offsetof(ScriptedHit, source), 0),
    NUMBER_FIELD("amount", offsetof(ScriptedHit, amount), 0, MAX_AMOUNT, REQUIRED),
    {0},
};
static const ArrayItem HIT_ITEM = {sizeof(ScriptedHit), .defaults = &(const ScriptedHit){0}};

#define AT(member) offsetof(WorldChange, member)

static const Field CHANGE_FIELDS[] = {
    NUMBER_FIELD("time", AT(time), 0, MAX_SECONDS, REQUIRED),
    OBSTACLES_FIELD(AT(obstacles), AT(obstacle_count), BOUNDED_OBSTACLE_FIELDS),
    ID_ARRAY_FIELD("remove_obstacles", AT(removed.ids), AT(removed.count), 0),
    ID_ARRAY_FIELD("open_doors", AT(opened.ids), AT(opened.count), 0),
    ID_ARRAY_FIELD("close_doors", AT(closed.ids), AT(closed.count), 0),
    ID_ARRAY_FIELD("unlock_doors", AT(unlocked.ids), AT(unlocked.count), 0),
    ID_ARRAY_FIELD("lock_doors", AT(locked.ids), AT(locked.count), 0),
    ARRAY_FIELD("targets", AT(targets), AT(target_count), TARGET_CHANGE_FIELDS, TARGET_CHANGE_ITEM, 0),
    OBJECTS_FIELD(AT(objects), AT(object_count), BOUNDED_OBJECT_FIELDS),
    ID_ARRAY_FIELD("remove_objects", AT(removed_objects.ids), AT(removed_objects.count), 0),
    ARRAY_FIELD("effects", AT(effects), AT(effect_count), EFFECT_FIELDS, EFFECT_ITEM, 0),
    ARRAY_FIELD("noises", AT(noises), AT(noise_count), BOUNDED_NOISE_FIELDS, NOISE_ITEM, 0),
    ARRAY_FIELD("hits", AT(hits), AT(hit_count), HIT_FIELDS, HIT_ITEM, 0),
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

static void add_objects(json_t *ids, const Object *objects, int count) {
    for (int i = 0; i < count; i++)
        json_object_set_new_nocheck(ids, objects[i].id, json_null());
}

// `ids` has a key for each object that is there before the change.
static void follow_objects(Faults *faults, const JsonPath *path, const WorldChange *change, json_t *ids) {
    for (int i = 0; i < change->removed_objects.count; i++)
        if (json_object_del(ids, change->removed_objects.ids[i]) != 0)
            REFUSE(faults, AT_INDEX(AT_KEY(path, "remove_objects"), i), "unknown_object",
                   "no object has the id %s at %.10g s", faults_quote(faults, change->removed_objects.ids[i]),
                   change->time);
    add_objects(ids, change->objects, change->object_count);
    if (change->object_count > 0 && json_object_size(ids) > MAX_POSTED_OBJECTS)
        REFUSE(faults, AT_KEY(path, "objects"), "limit",
               "a snapshot may have at most %d objects, and this change makes %zu", MAX_POSTED_OBJECTS,
               json_object_size(ids));
}

// A summon's id, which has a "~", is not known before the match is played.
static void require_body(Faults *faults, const JsonPath *path, const Snapshot *start, const char *id) {
    if (faults->count >= MAX_FAULTS || strchr(id, '~') || snapshot_find(start, id))
        return;
    Spelling spelling = spelling_of(id, strlen(id));
    for (int i = 0; i < start->agent_count + start->target_count; i++)
        spelling_offer(&spelling, start->by_id[i]->id);
    faults_add_unknown(faults, path, "unknown_body", "agent or target", id, spelling.nearest);
}

static void check_bodies(Faults *faults, const JsonPath *path, const Snapshot *start,
                         const WorldChange *change) {
    for (int i = 0; i < change->target_count; i++)
        simulation_find_target(faults, AT_KEY(AT_INDEX(AT_KEY(path, "targets"), i), "id"), start,
                               change->targets[i].body.id);
    for (int i = 0; i < change->hit_count; i++)
        require_body(faults, AT_KEY(AT_INDEX(AT_KEY(path, "hits"), i), "target"), start,
                     change->hits[i].target);
    for (int i = 0; i < change->effect_count; i++) {
        const Effect *effect = &change->effects[i];
        const JsonPath *item = AT_INDEX(AT_KEY(path, "effects"), i);
        require_body(faults, AT_KEY(item, "target"), start, effect->target);
        if (effect->taunt && effect->source)
            require_body(faults, AT_KEY(item, "source"), start, effect->source);
    }
}

static void check_change(Faults *faults, const JsonPath *path, const Snapshot *start,
                         const WorldChange *change) {
    if (start->map) {
        obstacle_check_all(faults, path, start->map->plane, change->obstacles, change->obstacle_count);
        for (const Field *field = CHANGE_FIELDS; field->name; field++)
            if (field->kind == FIELD_ID_ARRAY && field->offset != AT(removed.ids) &&
                field->offset != AT(removed_objects.ids)) {
                const IdArray *doors = field_member(field, change);
                door_check_all(faults, AT_KEY(path, field->name), start->map, doors->ids, doors->count);
            }
    }
    snapshot_check_objects(faults, AT_KEY(path, "objects"), change->objects, change->object_count);
    check_bodies(faults, path, start, change);
}

// Here an empty list is not the same as one that is left out, since it clears the target's own.
static void note_given_fields(json_t *list, TargetChange *targets, int count) {
    for (int i = 0; i < count; i++) {
        json_t *given = json_array_get(list, (size_t)i);
        targets[i].has_position = !reader_is_omitted(json_object_get(given, "position"));
        targets[i].has_hidden = !reader_is_omitted(json_object_get(given, "hidden"));
        targets[i].has_tags = json_is_array(json_object_get(given, "tags"));
        targets[i].has_variables = json_is_array(json_object_get(given, "variables"));
    }
}

static IdArray ids_of_objects(Work *work, const Object *objects, int count) {
    IdArray all = {NEW(work, const char *, count), count};
    for (int i = 0; i < count; i++)
        all.ids[i] = objects[i].id;
    return all;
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
        change->replaced_objects = ids_of_objects(faults->work, change->objects, change->object_count);
        note_given_fields(json_object_get(json_array_get(list, (size_t)i), "targets"), change->targets,
                          change->target_count);
        check_change(faults, AT_INDEX(all, i), start, change);
    }
    if (count == 0 || faults->count > faults_before)
        return;
    qsort(changes, (size_t)count, sizeof *changes, compare_changes);
    Standing standing = {json_object(), 0};
    add_obstacles(&standing, start->obstacles, start->obstacle_count);
    json_t *objects = json_object();
    add_objects(objects, start->objects, start->object_count);
    for (int i = 0; i < count; i++) {
        follow_obstacles(faults, AT_INDEX(all, changes[i].index), &changes[i], &standing);
        follow_objects(faults, AT_INDEX(all, changes[i].index), &changes[i], objects);
        changes_sort_ids(&changes[i]);
    }
    rules->changes = changes;
    rules->change_count = count;
}
