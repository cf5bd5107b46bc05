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

Status sequence_think(Think *think, int node) {
    int running = think_running_child(think, node);
    Status status = STATUS_SUCCESS;
    for (int child = running != NONE ? running : node + 1;
         status == STATUS_SUCCESS && child < think->nodes[node].end; child = think->nodes[child].end)
        status = think_node(think, child);
    return status;
}

// The next action does not start yet: a rule may cut in first, and then it must not have begun.
Status sequence_child_ended(Think *think, int child, Status status) {
    const Node *nodes = think->nodes;
    int end = nodes[nodes[child].parent].end;
    for (int next = nodes[child].end; status == STATUS_SUCCESS && next < end; next = nodes[next].end) {
        if (!nodes[next].takes_no_time) {
            think_put_next_in_line(think, next);
            return STATUS_RUNNING;
        }
        status = think_node(think, next);
    }
    return status;
}
