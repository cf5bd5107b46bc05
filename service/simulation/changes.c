#include "service/simulation/changes.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void changes_sort_ids(WorldChange *change) {
    IdArray lists[] = {change->removed, change->replaced, change->opened,
                       change->closed,  change->unlocked, change->locked};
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

static void apply_change(Match *match, const WorldChange *change) {
    change_obstacles(match, change);
    remove_doors(match->work, &match->closed_doors, change->opened);
    add_doors(match->work, &match->closed_doors, change->closed);
    remove_doors(match->work, &match->locked_doors, change->unlocked);
    add_doors(match->work, &match->locked_doors, change->locked);
    for (int i = 0; i < change->move_count; i++)
        match_participant(match, change->moves[i].id)->body.position = change->moves[i].position;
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
        apply_change(match, &settings->changes[match->next_change++]);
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
