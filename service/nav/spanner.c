// The search is A* over triangles, with one point in each. It may overestimate a way, which only keeps a
// link.
#include "service/nav/spanner.h"

#include "service/base/heap.h"

// A search that has not found a way after this many triangles takes it that there is none.
enum { MAX_VISITS = 512 };

typedef struct {
    Vec2 at;
    double walked, estimate;
    int search;    // the number of the last search that came here
    int last_exit; // one more than an index of `exits`, or 0
} TriangleLabel;

// One direction of a kept link.
typedef struct {
    Vec2 from;
    Spot to;
    double length;
    int previous; // the same triangle's, counted as `last_exit` is
} Exit;

typedef struct {
    Work *work;
    const Mesh *mesh;
    TriangleLabel *labels;
    LIST(Exit) exits;
    Heap open;
    int search;
    Vec2 goal;
    double longest;
} Spanner;

static void reach(Spanner *spanner, int triangle, Vec2 at, double walked) {
    TriangleLabel *label = &spanner->labels[triangle];
    double estimate = walked + vec2_distance(at, spanner->goal);
    work_spend(spanner->work, 2);
    if (estimate > spanner->longest ||
        (label->search == spanner->search && estimate >= label->estimate - TOLERANCE))
        return;
    *label = (TriangleLabel){at, walked, estimate, spanner->search, label->last_exit};
    heap_push(spanner->work, &spanner->open, estimate, triangle);
}

// The point of the edge that makes the way from `from` to `goal` shortest.
static Vec2 best_crossing(Segment edge, Vec2 from, Vec2 goal) {
    Vec2 run = vec2_sub(edge.to, edge.from);
    double near = fabs(vec2_cross(run, vec2_sub(from, edge.from))),
           far = fabs(vec2_cross(run, vec2_sub(goal, edge.from)));
    return segment_nearest(edge, vec2_along(from, vec2_sub(goal, from), near > 0 ? near / (near + far) : 0));
}

static void expand(Spanner *spanner, int triangle) {
    TriangleLabel here = spanner->labels[triangle];
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        int twin = edge_cross(spanner->mesh, edge, PASS_WALK);
        if (twin == NONE)
            continue;
        Vec2 at = best_crossing(edge_segment(spanner->mesh, edge), here.at, spanner->goal);
        reach(spanner, twin / 3, at, here.walked + vec2_distance(here.at, at));
    }
    for (int next = here.last_exit; next > 0 && spanner->exits.items;) {
        const Exit *exit = &spanner->exits.items[next - 1];
        reach(spanner, exit->to.triangle, exit->to.position,
              here.walked + vec2_distance(here.at, exit->from) + exit->length);
        next = exit->previous;
    }
}

static bool has_way(Spanner *spanner, Spot from, Spot to) {
    spanner->search++;
    spanner->goal = to.position;
    spanner->open.count = 0;
    reach(spanner, from.triangle, from.position, 0);
    for (int visits = 0; visits < MAX_VISITS && spanner->open.count > 0; visits++) {
        HeapEntry next = heap_pop(&spanner->open);
        if (next.item == to.triangle)
            return true;
        if (next.key == spanner->labels[next.item].estimate)
            expand(spanner, next.item);
    }
    return false;
}

static void add_exit(Spanner *spanner, Spot from, Spot to, double length) {
    int *last = &spanner->labels[from.triangle].last_exit;
    PUSH(spanner->work, &spanner->exits, ((Exit){from.position, to, length, *last}));
    *last = spanner->exits.count;
}

LinkList spanner_choose(Work *work, const Map *map, const Link *candidates, int count, SpannerBound bound) {
    Spanner spanner = {work, &map->mesh, .labels = NEW(work, TriangleLabel, map->mesh.triangle_count)};
    LinkList kept = {0};
    for (int i = 0; i < count; i++) {
        const Link *link = &candidates[i];
        double length = link_length(link);
        spanner.longest = bound.stretch * length + bound.slack;
        if (has_way(&spanner, link->from, link->to) &&
            (link->one_way || has_way(&spanner, link->to, link->from)))
            continue;
        PUSH(work, &kept, *link);
        add_exit(&spanner, link->from, link->to, length);
        if (!link->one_way)
            add_exit(&spanner, link->to, link->from, length);
    }
    return kept;
}
