#include "service/snapshot.h"

#include <stdlib.h>
#include <string.h>

static int compare_bodies(const void *left, const void *right) {
    const Body *a = *(const Body *const *)left, *b = *(const Body *const *)right;
    int order = strcmp(a->id, b->id);
    if (order)
        return order;
    return a->is_agent != b->is_agent ? b->is_agent - a->is_agent : a->index - b->index;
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
    qsort(snapshot->by_id, (size_t)count, sizeof(const Body *), compare_bodies);
    for (int i = 1; i < count; i++)
        if (strcmp(snapshot->by_id[i - 1]->id, snapshot->by_id[i]->id) == 0)
            return snapshot->by_id[i];
    return NULL;
}
