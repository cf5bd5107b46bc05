#include "service/nav/platform/search.h"

#include "service/base/heap.h"

enum { SEARCHES_KEPT = 4, NEAREST_KEPT = 16 };

typedef struct {
    double cost; // to the goal
    int edge;    // the first on the way, or NONE
    int search;  // the label is valid for the search with this number
} Label;

typedef struct {
    Footing goal;
    int number;
    Label *labels; // by node
    Heap open;
} Search;

typedef struct {
    int component; // plus 1
    Vec2 point;
    Footing found;
} NearestFooting;

struct PlatformRouter {
    Work *work;
    const PlatformGraph *graph;
    Search searches[SEARCHES_KEPT];
    const Search *last;
    int search_count;
    NearestFooting nearest[NEAREST_KEPT]; // by component
};

PlatformRouter *platform_router_new(Work *work, const PlatformGraph *graph) {
    PlatformRouter *router = NEW(work, PlatformRouter, 1);
    router->work = work;
    router->graph = graph;
    return router;
}

static double walk_cost(const PlatformGraph *graph, Footing from, int node) {
    return fabs(graph->nodes[node].footing.along - from.along) * graph->platforms.items[from.platform].cost;
}

static bool is_on(const PlatformGraph *graph, int node, int platform) {
    return node >= graph->first_node[platform] && node < graph->first_node[platform + 1];
}

static void relax(PlatformRouter *router, Search *search, int node, double cost, int edge) {
    Label *label = &search->labels[node];
    if (label->search == search->number && label->cost <= cost)
        return;
    *label = (Label){cost, edge, search->number};
    heap_push(router->work, &search->open, cost, node);
}

static Search *search_for(PlatformRouter *router, Footing goal) {
    const PlatformGraph *graph = router->graph;
    for (Search *search = router->searches; search < router->searches + SEARCHES_KEPT; search++)
        if (search->number > 0 && search->goal.platform == goal.platform && search->goal.along == goal.along)
            return search;
    Search *search = &router->searches[router->search_count++ % SEARCHES_KEPT];
    if (!search->labels) {
        work_spend(router->work, graph->node_count / 16);
        search->labels = NEW(router->work, Label, graph->node_count);
    }
    search->goal = goal;
    search->number = router->search_count;
    search->open.count = 0;
    int after = platform_graph_node_after(graph, goal);
    for (int node = after - 1; node <= after; node++)
        if (is_on(graph, node, goal.platform))
            relax(router, search, node, walk_cost(graph, goal, node), NONE);
    return search;
}

static void expand(PlatformRouter *router, Search *search) {
    const PlatformGraph *graph = router->graph;
    HeapEntry entry = heap_pop(&search->open);
    Label label = search->labels[entry.item];
    work_spend(router->work, 4);
    if (label.cost < entry.key)
        return;
    PlatformNode node = graph->nodes[entry.item];
    for (int other = entry.item - 1; other <= entry.item + 1; other += 2)
        if (is_on(graph, other, node.footing.platform))
            relax(router, search, other, label.cost + walk_cost(graph, node.footing, other), label.edge);
    if (node.edge != NONE && !node.is_start)
        relax(router, search, graph->nodes_of[node.edge].start, label.cost + graph->edges[node.edge].cost,
              node.edge);
}

bool platform_router_find(PlatformRouter *router, Footing from, Footing goal, int *edge) {
    const PlatformGraph *graph = router->graph;
    double rate = graph->platforms.items[from.platform].cost;
    double direct = from.platform == goal.platform ? fabs(goal.along - from.along) * rate : INFINITY;
    *edge = NONE;
    if (direct < INFINITY && rate == 1 && !graph->has_links)
        return true;
    if (graph->component[goal.platform] > graph->component[from.platform])
        return false;
    Search *search = search_for(router, goal);
    router->last = search;
    // The search goes on until no label can improve or tie, so its earlier use changes nothing.
    for (int after = platform_graph_node_after(graph, from);; expand(router, search)) {
        double least = direct;
        *edge = NONE;
        for (int node = after - 1; node <= after; node++) {
            if (!is_on(graph, node, from.platform) || search->labels[node].search != search->number)
                continue;
            double cost = search->labels[node].cost + walk_cost(graph, from, node);
            if (cost < least) {
                least = cost;
                *edge = search->labels[node].edge;
            }
        }
        if (search->open.count == 0 || search->open.items[0].key > least)
            return least < INFINITY;
    }
}

int platform_router_next(const PlatformRouter *router, int edge) {
    return router->last->labels[router->graph->nodes_of[edge].end].edge;
}

static Footing find_nearest(const PlatformRouter *router, int component, Vec2 point) {
    const PlatformGraph *graph = router->graph;
    const Platforms *platforms = &graph->platforms;
    Footing best = NO_FOOTING;
    double least = INFINITY;
    for (int i = graph->component_head[component]; i != NONE; i = graph->next_in_component[i]) {
        const Platform *platform = &platforms->items[i];
        work_spend(router->work, platform->last - platform->first);
        for (const PlatformPoint *leg = platforms->points + platform->first;
             leg < platforms->points + platform->last; leg++) {
            Vec2 near = segment_nearest((Segment){leg->at, leg[1].at}, point);
            if (vec2_distance_sq(near, point) >= least)
                continue;
            Footing footing =
                footing_made_firm(platforms, (Footing){i, leg->along + vec2_distance(leg->at, near)});
            double square = vec2_distance_sq(footing_position(platforms, footing), point);
            if (square < least) {
                least = square;
                best = footing;
            }
        }
    }
    return best;
}

Footing platform_router_nearest(PlatformRouter *router, Footing from, Vec2 point) {
    int component = router->graph->component[from.platform];
    NearestFooting *kept = &router->nearest[component % NEAREST_KEPT];
    if (kept->component != component + 1 || !vec2_equal(kept->point, point))
        *kept = (NearestFooting){component + 1, point, find_nearest(router, component, point)};
    return kept->found;
}

Footing platform_router_way_out(const PlatformRouter *router, Footing from) {
    const PlatformGraph *graph = router->graph;
    Vec2 at = footing_position(&graph->platforms, from);
    Footing best = from;
    double least = INFINITY;
    for (int i = graph->component_head[graph->component[from.platform]]; i != NONE;
         i = graph->next_in_component[i]) {
        for (int node = graph->first_node[i]; node < graph->first_node[i + 1];
             node++, work_spend(router->work, 1)) {
            if (!graph->nodes[node].is_start)
                continue;
            Footing to = graph->edges[graph->nodes[node].edge].to;
            double distance = vec2_distance(footing_position(&graph->platforms, to), at);
            if (!graph->platforms.items[to.platform].is_forbidden && distance < least) {
                least = distance;
                best = to;
            }
        }
    }
    return best;
}
