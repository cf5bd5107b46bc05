// Dijkstra's search, pruned. A route that only ties with a route through a hub is kept, since it may win the
// tie.
#include "service/nav/index/hub_tree.h"

#include "service/nav/routing/cost.h"

#define NO_ROUTE (INT64_MAX / 2)

HubTree *hub_tree_new(Work *work, const Graph *graph) {
    int count = graph->vertex_count;
    HubTree tree = {work,
                    graph,
                    NEW(work, DraftLabel, count),
                    NEW(work, bool, count / 2),
                    .reached = NEW(work, Reached, count),
                    .to_hub = NEW(work, int64_t, count)};
    for (int hub = 0; hub < count; hub++)
        tree.to_hub[hub] = NO_ROUTE;
    return COPY_TO(work, &work->arena, &tree, 1);
}

static bool is_covered(const HubTree *tree, int vertex, int64_t cost) {
    const DraftLabel *label = &tree->labels[vertex_reversed(vertex)];
    work_spend(tree->work, 8 + label->count / 8);
    for (int i = 0; i < label->count; i++)
        if (tree->to_hub[label->entries[i].hub] + label->entries[i].cost < cost)
            return true;
    return false;
}

// Edges between a corner's sectors cost nothing, so the queue must break ties in the order that they lead.
// This turns a vertex into its place in that order, and back.
static int queue_order(int vertex) {
    return vertex % 2 ? MAX_GRAPH_VERTICES - vertex : vertex;
}

static void offer(HubTree *tree, int vertex, Reached route) {
    Reached *best = &tree->reached[vertex];
    bool is_shorter = best->serial != tree->serial || route.cost < best->cost;
    if (is_shorter && !tree->is_hub[vertex / 2])
        heap_push(tree->work, &tree->open, (double)route.cost, queue_order(vertex));
    if (is_shorter || (route.cost == best->cost && route.tie_breaker < best->tie_breaker))
        *best = route;
}

static void settle(HubTree *tree, int vertex) {
    const Graph *graph = tree->graph;
    Reached route = tree->reached[vertex];
    if (route.cost > MAX_HUB_COST)
        work_abort(tree->work, WORK_PAST_STEP_LIMIT);
    int place = tree->nodes.count;
    PUSH(tree->work, &tree->nodes, (TreeNode){route.cost, vertex, route.parent});
    uint64_t on_leaving = route.tie_breaker + cost_tie_breaker(graph->corners[vertex / 2].corner);
    work_spend(tree->work, (graph->start[vertex + 1] - graph->start[vertex]) / 2);
    for (const GraphEdge *edge = &graph->edges[graph->start[vertex]];
         edge < &graph->edges[graph->start[vertex + 1]]; edge++)
        offer(tree, edge->vertex,
              (Reached){route.cost + edge->cost, edge->cost > 0 ? on_leaving : route.tie_breaker, place,
                        tree->serial});
}

void hub_tree_grow(HubTree *tree, int root) {
    const DraftLabel *label = &tree->labels[root];
    for (int i = 0; i < label->count; i++)
        tree->to_hub[label->entries[i].hub ^ 1] = label->entries[i].cost;
    tree->nodes.count = 0;
    tree->reached[root] = (Reached){.serial = ++tree->serial};
    settle(tree, root);
    while (tree->open.count > 0) {
        HeapEntry next = heap_pop(&tree->open);
        int vertex = queue_order(next.item);
        int64_t cost = tree->reached[vertex].cost;
        if ((double)cost == next.key && !is_covered(tree, vertex, cost))
            settle(tree, vertex);
    }
    for (int i = 0; i < label->count; i++)
        tree->to_hub[label->entries[i].hub ^ 1] = NO_ROUTE;
}
