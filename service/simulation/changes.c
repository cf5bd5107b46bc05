#include "service/simulation/changes.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void changes_sort_ids(WorldChange *change) {
    IdArray lists[] = {change->removed,  change->replaced, change->opened,          change->closed,
                       change->unlocked, change->locked,   change->removed_objects, change->replaced_objects};
    for (int i = 0; i < COUNT_OF(lists); i++)
        if (lists[i].count > 0)
            qsort(lists[i].ids, (size_t)lists[i].count, sizeof(const char *), compare_ids);
}

static bool sorted_has(IdArray sorted, const char *id) {
    return id && sorted.count > 0 && bsearch(&id, sorted.ids, (size_t)sorted.count, sizeof id, compare_ids);
}

// Returns the list's own copy of the id, or NULL.
static const char *find_door(Work *work, const DoorList *doors, const char *id) {
    work_spend(work, doors->count);
    for (int i = 0; i < doors->count; i++)
        if (strcmp(doors->items[i], id) == 0)
            return doors->items[i];
    return NULL;
}

static void remove_doors(Work *work, DoorList *doors, IdArray sorted) {
    if (sorted.count == 0)
        return;
    work_spend(work, doors->count);
    int kept = 0;
    for (int i = 0; i < doors->count; i++)
        if (!sorted_has(sorted, doors->items[i]))
            doors->items[kept++] = doors->items[i];
    doors->count = kept;
}

static void add_doors(Work *work, DoorList *doors, IdArray sorted) {
    remove_doors(work, doors, sorted);
    for (int i = 0; i < sorted.count; i++)
        PUSH(work, doors, sorted.ids[i]);
}

static void change_obstacles(Match *match, const WorldChange *change) {
    Obstacle *obstacles = match->obstacles.items;
    work_spend(match->work, match->obstacles.count + change->obstacle_count);
    int kept = 0;
    for (int i = 0; i < match->obstacles.count; i++)
        if (!sorted_has(change->removed, obstacles[i].id) && !sorted_has(change->replaced, obstacles[i].id))
            obstacles[kept++] = obstacles[i];
    match->obstacles.count = kept;
    for (int i = 0; i < change->obstacle_count; i++)
        PUSH(match->work, &match->obstacles, change->obstacles[i]);
}

static void change_objects(Match *match, const WorldChange *change) {
    if (change->removed_objects.count + change->object_count == 0)
        return;
    Object *objects = match->objects.items;
    work_spend(match->work, match->objects.count + change->object_count);
    int kept = 0;
    for (int i = 0; i < match->objects.count; i++)
        if (!sorted_has(change->removed_objects, objects[i].id) &&
            !sorted_has(change->replaced_objects, objects[i].id))
            objects[kept++] = objects[i];
    match->objects.count = kept;
    for (int i = 0; i < change->object_count; i++)
        PUSH(match->work, &match->objects, change->objects[i]);
}

static void change_target(Participant *target, const TargetChange *change, double time) {
    Body *body = &target->body;
    const Body *given = &change->body;
    if (change->has_position)
        body->position = given->position;
    if (vec3_distance(given->facing, (Vec3){0, 0, 0}) > 0)
        body->facing = given->facing;
    if (given->has_visibility) {
        body->visibility = given->visibility;
        body->has_visibility = true;
    }
    if (change->has_hidden)
        body->hidden = given->hidden;
    if (change->has_tags) {
        body->tags = given->tags;
        body->tag_count = given->tag_count;
    }
    if (change->has_variables) {
        body->variables = given->variables;
        body->variable_count = given->variable_count;
    }
    if (body_is_alive(body) && !body_is_alive(given))
        participant_count_death(target, time);
    if (!isnan(given->hp))
        body->hp = given->hp;
}

static void apply_change(Match *match, const WorldChange *change, double time) {
    change_obstacles(match, change);
    change_objects(match, change);
    remove_doors(match->work, &match->closed_doors, change->opened);
    add_doors(match->work, &match->closed_doors, change->closed);
    remove_doors(match->work, &match->locked_doors, change->unlocked);
    add_doors(match->work, &match->locked_doors, change->locked);
    for (int i = 0; i < change->target_count; i++)
        change_target(match_participant(match, change->targets[i].body.id), &change->targets[i], time);
    for (int i = 0; i < change->effect_count; i++)
        PUSH(match->work, &match->new_effects, change->effects[i]);
    for (int i = 0; i < change->noise_count; i++)
        PUSH(match->work, &match->noises, change->noises[i]);
}

static void open_due_doors(Match *match, double time) {
    int kept = 0;
    for (int i = 0; i < match->openings.count; i++) {
        DoorOpening opening = match->openings.items[i];
        if (opening.time > time)
            match->openings.items[kept++] = opening;
        else if (!find_door(match->work, &match->locked_doors, opening.door))
            remove_doors(match->work, &match->closed_doors, (IdArray){&opening.door, 1});
    }
    match->openings.count = kept;
}

void changes_apply(Match *match, double time) {
    const MatchSettings *settings = &match->settings;
    open_due_doors(match, time);
    while (match->next_change < settings->change_count && settings->changes[match->next_change].time <= time)
        apply_change(match, &settings->changes[match->next_change++], time);
}

void changes_ask_to_open(Match *match, const char *door) {
    work_spend(match->work, match->openings.count);
    for (int i = 0; i < match->openings.count; i++)
        if (strcmp(match->openings.items[i].door, door) == 0)
            return;
    const char *closed = find_door(match->work, &match->closed_doors, door);
    if (closed && !find_door(match->work, &match->locked_doors, door))
        PUSH(match->work, &match->openings,
             (DoorOpening){closed, quantize(match->tick.end + match->settings.door_seconds)});
}
