#include "service/brain/composites.h"

Status rules_think(Think *think, int node) {
    const Node *nodes = think->nodes;
    int running = think_running_child(think, node);
    if (running != NONE && nodes[running].hold)
        return think_node(think, running);
    for (int child = node + 1; child < nodes[node].end;) {
        if (child == running) {
            if (think_condition_holds(think, child))
                return think_node(think, child);
            child = nodes[child].end;
            continue;
        }
        int changes_before = think->changes;
        if (think_node(think, child) == STATUS_RUNNING)
            return STATUS_RUNNING;
        // The facts may have changed, so choose again. The child that changed them cannot start twice.
        child = think->changes != changes_before ? node + 1 : nodes[child].end;
    }
    return STATUS_FAILURE;
}

static Status run_in_order(Think *think, int first, int parent) {
    Status status = STATUS_SUCCESS;
    for (int child = first; status == STATUS_SUCCESS && child < think->nodes[parent].end;
         child = think->nodes[child].end)
        status = think_node(think, child);
    return status;
}

Status sequence_think(Think *think, int node) {
    int running = think_running_child(think, node);
    return run_in_order(think, running != NONE ? running : node + 1, node);
}

Status sequence_child_ended(Think *think, int child, Status status) {
    const Node *ended = &think->nodes[child];
    return status == STATUS_SUCCESS ? run_in_order(think, ended->end, ended->parent) : status;
}
