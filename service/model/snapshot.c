#include "service/model/snapshot.h"

#include "service/base/sort.h"

#include <stdlib.h>

// Returns the eight bytes of the id from `skipped` on, as a number that sorts as the bytes do.
static uint64_t digits_of(const char *id, size_t skipped) {
    uint64_t key = 0;
    id += skipped;
    for (int i = 0; i < 8; i++) {
        key = key << 8 | (unsigned char)*id;
        id += *id != '\0';
    }
    return key;
}

// An MSD radix sort, for ids that share their first `skipped` bytes. Returns the first duplicate, or NULL.
static const Body *sort_ids(Work *work, const Body **bodies, int count, size_t skipped) {
    Sortable *order = work_bytes(work, (size_t)count * sizeof *order);
    const Body **unsorted = work_copy_to(work, &work->arena, bodies, (size_t)count * sizeof *bodies);
    for (int i = 0; i < count; i++)
        order[i] = (Sortable){digits_of(bodies[i]->id, skipped), i};
    order = sort_by_key(work, order, count);
    for (int i = 0; i < count; i++)
        bodies[i] = unsorted[order[i].item];
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && order[end].key == order[first].key)
            end++;
        const Body *repeat = end - first == 1 ? NULL
                             : (uint8_t)order[first].key == 0
                                 ? bodies[first + 1]
                                 : sort_ids(work, bodies + first, end - first, skipped + 8);
        if (repeat)
            return repeat;
    }
    return NULL;
}

const Body *snapshot_sort(Work *work, Snapshot *snapshot) {
    int count = snapshot->agent_count + snapshot->target_count;
    snapshot->by_id = NEW(work, const Body *, count);
    for (int i = 0; i < count; i++) {
        bool is_agent = i < snapshot->agent_count;
        int index = is_agent ? i : i - snapshot->agent_count;
        Body *body = is_agent ? &snapshot->agents[index].body : &snapshot->targets[index];
        body->is_agent = is_agent;
        body->index = index;
        snapshot->by_id[i] = body;
    }
    return sort_ids(work, snapshot->by_id, count, 0);
}

static int compare_with_body(const void *id, const void *body) {
    return strcmp(id, (*(const Body *const *)body)->id);
}

const Body *snapshot_find(const Snapshot *snapshot, const char *id) {
    size_t count = (size_t)snapshot->agent_count + (size_t)snapshot->target_count;
    const Body **found = id ? bsearch(id, snapshot->by_id, count, sizeof *found, compare_with_body) : NULL;
    return found ? *found : NULL;
}

int snapshot_lasting_elements(const Snapshot *snapshot) {
    int count = snapshot->closed_door_count + snapshot->locked_door_count + snapshot->alarm_count +
                snapshot->variable_count;
    for (int i = 0; i < snapshot->agent_count; i++)
        count += 1 + snapshot->agents[i].body.tag_count;
    for (int i = 0; i < snapshot->target_count; i++)
        count += 1 + snapshot->targets[i].tag_count + snapshot->targets[i].variable_count;
    for (int i = 0; i < snapshot->obstacle_count; i++)
        count += 1 + snapshot->obstacles[i].point_count;
    for (int i = 0; i < snapshot->object_count; i++)
        count += 1 + snapshot->objects[i].tag_count + snapshot->objects[i].variable_count;
    for (int i = 0; i < snapshot->relation_count; i++)
        count += 1 + snapshot->relations[i].team_count;
    return count;
}
