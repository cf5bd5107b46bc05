#include "service/nav/routing/search.h"

#include "service/base/angle.h"
#include "service/nav/routing/cost.h"
#include "service/nav/routing/search_cones.h"
#include "service/nav/routing/search_roots.h"

// No route is longer than the shortest by more than this share. The polyline round its arcs adds 0.9% at
// most.
#define MAX_EXCESS 0.04

// The landmarks' bound is a point's. A disc's route is longer by about its radius for each radian that it
// turns, and turns about twice as much. The weight makes up for that, up to where the mean excess would near
// 1%.
#define TURNING_WEIGHT 2
#define MAX_WEIGHT 0.08

// A route that is shorter than this many triangles' widths is the shortest, since that costs little.
#define EXACT_RANGE 8

Search *search_new(Work *work, const Map *map) {
    Search *search = NEW(work, Search, 1);
    Vec2 size = vec2_sub(map->box.high, map->box.low);
    *search = (Search){work,
                       map,
                       cost_per_unit(map),
                       1 / cost_per_unit(map),
                       EXACT_RANGE * sqrt(size.x * size.y / map->mesh.triangle_count),
                       .rivals = paged_array_new(work, 2 * (size_t)map->vertex_count + 1)};
    return search;
}

static double estimate_of(const Search *search, int item) {
    return item % 2 ? search->cones.items[item / 2].estimate : search->roots.items[item / 2].estimate;
}

// Orders the queue by unweighted bounds, and keeps only what could lead to a route that is much shorter than
// the route to that goal.
static void begin_verifying(Search *search, int goal) {
    double length = search->roots.items[goal].estimate + ROUNDING_SLACK;
    search->is_verifying = true;
    search->excess_weight = MAX_EXCESS;
    int count = search->open.count;
    search->open.count = 0;
    work_spend(search->work, count);
    for (int i = 0; i < count; i++) {
        int item = search->open.items[i].item;
        double priority = search_priority(search, 0, 0, estimate_of(search, item));
        if (priority < length)
            heap_push(search->work, &search->open, priority, item);
    }
    heap_push(search->work, &search->open, length, 2 * goal);
}

SearchStatus search_continue(Search *search, int64_t steps) {
    for (int64_t before = search->work->steps_left; search->open.count > 0;) {
        if (before - search->work->steps_left > steps)
            return SEARCH_UNFINISHED;
        int item = heap_pop(&search->open).item,
            index = item % 2 ? search->cones.items[item / 2].root : item / 2;
        const Root *root = &search->roots.items[index];
        work_spend(search->work, STEPS_PER_ROOT);
        if (root->is_dominated)
            continue;
        if (item % 2) {
            cones_resume(search, search->cones.items[item / 2]);
        } else if (search->query.radius > 0 && index != search->found && !root_confirm(search, index)) {
            continue;
        } else if (root->turn.edge == NONE) {
            search->found = index;
            if (search->is_verifying)
                return SEARCH_FOUND;
            begin_verifying(search, index);
        } else if (!search->distances || (double)root->cost * search->unit_per_cost <=
                                             search->distances[root->key / 2] + ROUNDING_SLACK) {
            cones_expand_root(search, index);
        }
    }
    return SEARCH_FAILED;
}

static void reset(Search *search, const SearchQuery *query, double *distances) {
    search->query = *query;
    search->distances = distances;
    search->goal_vertex = search->found = NONE;
    search->is_verifying = query->is_exact;
    search->roots.count = search->cones.count = search->stack.count = search->open.count = 0;
    PUSH(search->work, &search->roots,
         (Root){turn_at_end(query->start.position), .parent = NONE, .key = NONE});
}

void search_begin(Search *search, const SearchQuery *query) {
    const Map *map = search->map;
    reset(search, query, NULL);
    search->excess_weight = query->is_exact
                                ? 0
                                : min_of(MAX_EXCESS + TURNING_WEIGHT * query->radius *
                                                          (map->landmarks ? map->landmarks->turning : 0),
                                         MAX_WEIGHT);
    // A point's exact route is the same with any heuristic, and a short search costs less than the better
    // one.
    bool is_short = query->is_exact && query->radius == 0 && query->longest < search->exact_range;
    if (map->landmarks)
        search->goal_range =
            map->landmarks->show_detours && !is_short
                ? landmarks_range_by_sight(search->work, map, query->goal, &search->goal_view)
                : landmarks_range(map, query->goal.triangle, query->goal.position);
    for (int edge = 3 * query->goal.triangle; edge < 3 * query->goal.triangle + 3; edge++)
        if (lattice_equal(edge_start(&map->mesh, edge), query->goal.exact))
            search->goal_vertex = map->vertex_at[edge];
    cones_expand_root(search, 0);
}

void search_list_turns(const Search *search, TurnList *turns) {
    const Root *roots = search->roots.items;
    int count = 0;
    for (int index = search->found; index != NONE; index = roots[index].parent)
        count++;
    turns->count = 0;
    RESERVE(search->work, turns, count);
    turns->count = count;
    for (int index = search->found; index != NONE; index = roots[index].parent)
        turns->items[--count] = roots[index].turn;
}

double search_distances(Search *search, const IntList *corners, double *distances) {
    const Map *map = search->map;
    for (int vertex = 0; vertex < map->vertex_count; vertex++)
        distances[vertex] = INFINITY;
    reset(search, &(SearchQuery){.goal.triangle = NONE, .longest = INFINITY, .is_exact = true}, distances);
    for (int i = 0; i < corners->count; i++) {
        int corner = corners->items[i];
        distances[corner] = 0;
        PUSH(search->work, &search->roots,
             (Root){turn_at_corner(&map->corners[corner], 0, 0), .parent = NONE, .key = 2 * corner,
                    .next_rival = NONE});
        heap_push(search->work, &search->open, 0, 2 * (search->roots.count - 1));
    }
    search_continue(search, INT64_MAX);
    const Root *roots = search->roots.items;
    double *turned = NEW(search->work, double, search->roots.count), degrees = 0, length = TOLERANCE;
    for (int i = corners->count + 1; i < search->roots.count; i++) {
        turned[i] =
            turned[roots[i].parent] + fabs(angle_between(roots[roots[i].parent].heading, roots[i].heading));
        degrees += turned[i];
        length += roots[i].estimate;
    }
    return degrees / DEGREES_PER_RADIAN / length;
}
