#include "service/motion/platform/roaming.h"

#include "service/base/heap.h"
#include "service/motion/platform/side_view.h"
#include "service/pick/subject.h"

// The nearest that a fleeing agent passes the threat, as a share of their gap.
#define NEAREST_PASS 0.7

// A search for safety looks at this many nodes at most. The table of those seen is twice as large.
enum { MAX_VISITS = 256, BISECTIONS = 40 };

typedef struct {
    const Agent *agent;
    const SideView *view;
    const MoveRequest *watch;
    Vec2 threat;
    double safe, nearest_pass;
    int component;
    int seen[2 * MAX_VISITS]; // a hash set of nodes, plus 1
    Heap *open;
    Vec2 best;
    double best_cost, best_gap; // the cost is infinite while the best place is short of safety
} Escape;

static bool may_stop_at(const Escape *escape, Vec2 at) {
    const Agent *agent = escape->agent;
    if (!escape->watch)
        return true;
    Placement self =
        motion_placement_at(agent, map_locate(agent->world->work, agent->map, side_view_point(agent, at)));
    return escape->watch->can_stop(agent, escape->watch, &self);
}

static bool is_safe(const Escape *escape, Footing footing) {
    return vec2_distance(footing_position(escape->view->platforms, footing), escape->threat) >= escape->safe;
}

static Footing find_first_safe(const Escape *escape, Footing unsafe, Footing safe) {
    work_spend(escape->agent->world->work, BISECTIONS);
    for (int i = 0; i < BISECTIONS && fabs(safe.along - unsafe.along) > STOP_MARGIN * escape->safe / 16;
         i++) {
        Footing middle = {safe.platform, (unsafe.along + safe.along) / 2};
        *(is_safe(escape, middle) ? &safe : &unsafe) = middle;
    }
    return safe;
}

// `cost` is that of getting to `from`, and `step` that of going on to the node.
static void go_to(Escape *escape, Footing from, int node, double cost, double step) {
    const PlatformGraph *graph = escape->view->graph;
    Footing to = graph->nodes[node].footing;
    Segment way = {footing_position(&graph->platforms, from), footing_position(&graph->platforms, to)};
    if (graph->component[to.platform] != escape->component ||
        segment_distance_sq(way, escape->threat) < escape->nearest_pass * escape->nearest_pass)
        return;
    heap_push(escape->agent->world->work, escape->open, cost + step, node);
    if (from.platform == to.platform && from.along != to.along && is_safe(escape, to) &&
        !is_safe(escape, from)) {
        Footing first = find_first_safe(escape, from, to);
        step *= (first.along - from.along) / (to.along - from.along);
        to = first;
    }
    Footing stop = footing_made_firm(&graph->platforms, to);
    Vec2 at = footing_position(&graph->platforms, stop);
    double gap = vec2_distance(at, escape->threat);
    cost = gap >= escape->safe ? cost + step : INFINITY;
    bool is_better = cost < escape->best_cost || (escape->best_cost == INFINITY && gap > escape->best_gap);
    if (is_better && may_stop_at(escape, at)) {
        escape->best = at;
        escape->best_cost = cost;
        escape->best_gap = gap;
    }
}

static void walk_to(Escape *escape, Footing from, int node, double cost) {
    const PlatformGraph *graph = escape->view->graph;
    if (node >= graph->first_node[from.platform] && node < graph->first_node[from.platform + 1])
        go_to(escape, from, node, cost,
              fabs(graph->nodes[node].footing.along - from.along) *
                  graph->platforms.items[from.platform].cost);
}

// Returns false if the node was seen before.
static bool mark_seen(Escape *escape, int node) {
    int slot = node % COUNT_OF(escape->seen);
    while (escape->seen[slot] != 0 && escape->seen[slot] != node + 1)
        slot = (slot + 1) % COUNT_OF(escape->seen);
    bool is_new = escape->seen[slot] == 0;
    escape->seen[slot] = node + 1;
    return is_new;
}

Point roaming_flee_goal(Agent *agent, Vec2 threat, double safe, const MoveRequest *watch) {
    SideView *view = side_view_get(agent);
    const PlatformGraph *graph = view->graph;
    Footing from = agent->memory.platform.footing;
    if (from.platform == NONE)
        return motion_point(agent);
    if (graph->platforms.items[from.platform].is_forbidden)
        return side_view_point(
            agent, footing_position(view->platforms, platform_router_way_out(view->router, from)));
    double gap = vec2_distance(agent->motion.at, threat);
    Escape escape = {agent,
                     view,
                     watch,
                     side_view_of(agent->map, threat),
                     safe,
                     subject_of(agent).is_body ? NEAREST_PASS * gap : 0,
                     graph->component[from.platform],
                     .open = &view->queue,
                     .best = side_view_position(agent),
                     .best_cost = INFINITY};
    // Staying is best unless some place is clearly farther from the threat.
    escape.best_gap = may_stop_at(&escape, escape.best) ? gap + STOP_MARGIN * safe : 0;
    escape.open->count = 0;
    int after = platform_graph_node_after(graph, from);
    walk_to(&escape, from, after - 1, 0);
    walk_to(&escape, from, after, 0);
    for (int visits = 0; visits < MAX_VISITS && escape.open->count > 0;) {
        HeapEntry entry = heap_pop(escape.open);
        work_spend(agent->world->work, 8);
        if (entry.key >= escape.best_cost)
            break;
        if (!mark_seen(&escape, entry.item))
            continue;
        visits++;
        PlatformNode node = graph->nodes[entry.item];
        walk_to(&escape, node.footing, entry.item - 1, entry.key);
        walk_to(&escape, node.footing, entry.item + 1, entry.key);
        if (node.is_start)
            go_to(&escape, node.footing, graph->nodes_of[node.edge].end, entry.key,
                  graph->edges[node.edge].cost);
    }
    return side_view_point(agent, escape.best);
}

Vec2 roaming_ground_under(const Agent *agent, Vec3 position) {
    const SideView *view = side_view_get(agent);
    Vec2 at = agent_ground_of(agent, position);
    Footing footing =
        platforms_locate(&view->terrain, view->platforms, side_view_of(agent->map, at), INFINITY);
    return footing.platform == NONE ? at
                                    : side_view_of(agent->map, footing_position(view->platforms, footing));
}

bool roaming_ground_goal(const Agent *agent, Vec2 *goal) {
    const SideView *view = side_view_get(agent);
    Footing from = agent->memory.platform.footing,
            to = platforms_find_below(&view->terrain, view->platforms, side_view_of(agent->map, *goal),
                                      INFINITY);
    if (from.platform == NONE || to.platform == NONE ||
        view->graph->component[from.platform] != view->graph->component[to.platform])
        return false;
    *goal =
        side_view_of(agent->map, footing_position(view->platforms, footing_made_firm(view->platforms, to)));
    return true;
}
