#include "service/nav/graph.h"

#include "service/nav/walls.h"

#include <stdlib.h>
#include <string.h>

enum { USES_OF_A_BEND = 64 };

static void release(void *subject) {
    graph_cache_release(((Graph *)subject)->cached);
}

Graph *graph_new(Work *work, const Map *map, double radius) {
    Graph *graph = NEW(work, Graph, 1);
    graph->work = work;
    graph->map = map;
    graph->radius = radius;
    // Fine enough to tell any two routes apart that a reply could; coarse enough to count the whole plane.
    graph->cost_per_unit = 0x1p40 / greater(map->extent, 64);
    graph->draft = work_bytes(work, bend_size(MAX_BEND_NODES));
    work_defer(work, &work->arena, release, graph);
    return graph;
}

// Taken on first need, so that a job that finds no corner takes no lock.
static CachedGraph *cached(Graph *graph) {
    if (!graph->cached)
        graph->cached = graph_cache_acquire(graph->map->graphs, graph->radius);
    if (!graph->cached)
        work_give_up(graph->work, WORK_OUT_OF_MEMORY);
    return graph->cached;
}

static const Bend *build_bend(Graph *graph, int corner) {
    Work *work = graph->work;
    int64_t steps_left = work->steps_left;
    work->steps_left = INT64_MAX;
    bend_build(work, graph->map, &graph->map->corners[corner], graph->radius, graph->draft);
    graph->draft->steps = INT64_MAX - work->steps_left;
    work->steps_left = steps_left;
    const Bend *kept =
        graph_cache_put(graph->cached, CACHED_BEND, corner, graph->draft, bend_size(graph->draft->count));
    return kept ? kept : graph->draft;
}

// A bend is built once and used many times, so each use pays a share of the building.
const Bend *graph_bend(Graph *graph, int corner) {
    const Bend *bend = graph_cache_get(cached(graph), CACHED_BEND, corner);
    if (!bend)
        bend = build_bend(graph, corner);
    work_spend(graph->work, 1 + bend->steps / USES_OF_A_BEND);
    return bend;
}

bool graph_leaves_room(const Graph *graph, Vec2 from, Vec2 to) {
    return walls_leave_room(graph->work, graph->map, (Segment){from, to}, graph->radius);
}

// Adds the links of one node to the corners in view of its own.
static void find_links_across(Graph *graph, int corner, const Bend *bend, int index) {
    const Corner *own = &graph->map->corners[corner];
    Vec2 from = bend->nodes[index].position;
    work_spend(graph->work, graph->view.corners.count);
    for (int i = 0; i < graph->view.corners.count; i++) {
        int other = graph->view.corners.items[i];
        const Corner *far = &graph->map->corners[other];
        if (other == corner || !bend_may_be_touched(far, graph->radius, from))
            continue;
        const Bend *far_bend = graph_bend(graph, other);
        for (uint64_t left = bend_touched_nodes(far_bend, far, graph->radius, from); left; left &= left - 1) {
            int far_index = __builtin_ctzll(left);
            Vec2 to = far_bend->nodes[far_index].position;
            if ((bend_touched_nodes(bend, own, graph->radius, to) >> index & 1) &&
                graph_leaves_room(graph, from, to))
                PUSH(graph->work, &graph->found,
                     (Link){graph_cost(graph, from, to), other * MAX_BEND_NODES + far_index});
        }
    }
}

static void find_links_along(Graph *graph, int corner, const Bend *bend, int index) {
    Vec2 from = bend->nodes[index].position;
    for (int next = index - 1; next <= index + 1; next += 2)
        if (next >= 0 && next < bend->count && graph_leaves_room(graph, from, bend->nodes[next].position))
            PUSH(graph->work, &graph->found,
                 (Link){graph_cost(graph, from, bend->nodes[next].position), corner * MAX_BEND_NODES + next});
}

// Builds the corner's links in the draft, and returns their size.
static size_t draft_links(Graph *graph, int corner) {
    // A copy, since the next bend may be built where this one lies.
    _Alignas(Bend) char storage[sizeof(Bend) + MAX_BEND_NODES * sizeof(BendNode)];
    const Bend *shared = graph_bend(graph, corner);
    const Bend *bend = memcpy(storage, shared, bend_size(shared->count));
    view_corners(graph->work, graph->map, graph->map->corners[corner].spot, &graph->view);
    int start[MAX_BEND_NODES + 1] = {0};
    graph->found.count = 0;
    for (int index = 0; index < bend->count; index++) {
        if (bend->nodes[index].has_room) {
            find_links_along(graph, corner, bend, index);
            find_links_across(graph, corner, bend, index);
        }
        start[index + 1] = graph->found.count;
    }
    size_t size = sizeof(Links) + (size_t)graph->found.count * sizeof(Link);
    if (size > graph->draft_links_size) {
        graph->draft_links_size = 2 * size;
        graph->draft_links = work_bytes(graph->work, 2 * size);
    }
    memcpy(graph->draft_links->start, start, sizeof start);
    for (int i = 0; i < graph->found.count; i++)
        graph->draft_links->items[i] = graph->found.items[i];
    return size;
}

const Links *graph_links(Graph *graph, int corner) {
    const Links *links = graph_cache_get(cached(graph), CACHED_LINKS, corner);
    if (links) {
        work_spend(graph->work, links->steps);
        return links;
    }
    int64_t steps_before = graph->work->steps_left;
    size_t size = draft_links(graph, corner);
    graph->draft_links->steps = steps_before - graph->work->steps_left;
    links = graph_cache_put(graph->cached, CACHED_LINKS, corner, graph->draft_links, size);
    return links ? links : work_copy_to(graph->work, &graph->work->arena, graph->draft_links, size);
}

void graph_nodes_from(Graph *graph, Spot spot, LinkList *nodes) {
    nodes->count = 0;
    view_corners(graph->work, graph->map, spot, &graph->view);
    for (int i = 0; i < graph->view.corners.count; i++) {
        int index = graph->view.corners.items[i];
        const Corner *corner = &graph->map->corners[index];
        if (!bend_may_be_touched(corner, graph->radius, spot.position))
            continue;
        const Bend *bend = graph_bend(graph, index);
        for (uint64_t left = bend_touched_nodes(bend, corner, graph->radius, spot.position); left;
             left &= left - 1) {
            int node = __builtin_ctzll(left);
            PUSH(graph->work, nodes,
                 (Link){graph_cost(graph, spot.position, bend->nodes[node].position),
                        index * MAX_BEND_NODES + node});
        }
    }
}
