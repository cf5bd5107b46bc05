#include "service/nav/routing/planner.h"

#include "service/nav/routing/widen.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// No route is shorter than a point's with every door open. So a widened route that is within this ratio of
// that is within it of the shortest.
#define MAX_WIDENING 1.0499

// A disc's search stops at doubling intervals, to spend a share of its steps on proving the goal out of
// reach.
enum { FIRST_INTERVAL = 8192, BACKWARD_INTERVAL = 16 * FIRST_INTERVAL, PROOF_SHARE = 16 };

static Search *begin_search(const Planner *planner, Search **search, const Map *map, SearchQuery query) {
    if (!*search)
        *search = search_new(planner->work, map);
    search_begin(*search, &query);
    return *search;
}

// The flood is quick. The backward search is for a goal behind a gap that the flood misses.
static bool search_route(Planner *planner, SearchQuery query, TurnList *turns) {
    Searches *searches = planner->searches;
    Search *forward = begin_search(planner, &searches->forward, planner->map, query);
    SearchStatus status, backward = SEARCH_UNFINISHED;
    for (int64_t steps = query.radius > 0 ? FIRST_INTERVAL : INT64_MAX;
         (status = search_continue(forward, steps)) == SEARCH_UNFINISHED; steps *= 2) {
        if (!components_may_join(&planner->components, query.start, query.goal, steps / PROOF_SHARE))
            return false;
        if (steps == BACKWARD_INTERVAL)
            begin_search(planner, &searches->backward, planner->map,
                         (SearchQuery){query.goal, query.start, query.radius, query.longest, query.is_exact,
                                       query.tangents});
        if (steps >= BACKWARD_INTERVAL && backward == SEARCH_UNFINISHED &&
            (backward = search_continue(searches->backward, steps / PROOF_SHARE)) == SEARCH_FAILED)
            return false;
    }
    if (status == SEARCH_FOUND)
        search_list_turns(forward, turns);
    return status == SEARCH_FOUND;
}

static bool set_straight(Work *work, Spot start, Spot end, TurnList *turns) {
    turns->count = 0;
    PUSH(work, turns, turn_at_end(start.position));
    PUSH(work, turns, turn_at_end(end.position));
    return true;
}

// The shortest route for a point with every door open, which is not straight. The index and the search find
// the same route.
static bool find_point_route(Planner *planner, Spot start, Spot end, TurnList *turns) {
    Work *work = planner->work;
    const Map *map = planner->map->opened ? planner->map->opened : planner->map;
    if (!planner->lookup)
        planner->lookup = index_cache_open(work, map->index_cache);
    if (planner->lookup)
        return index_lookup_route(planner->lookup, start, end, turns);
    int64_t steps_before = work->steps_left;
    Search *search = begin_search(planner, &planner->searches->on_open_map, map,
                                  (SearchQuery){start, end, 0, INFINITY, true, NULL});
    bool is_found = search_continue(search, INT64_MAX) == SEARCH_FOUND;
    if (is_found)
        search_list_turns(search, turns);
    index_cache_note_search(map->index_cache, steps_before - work->steps_left);
    return is_found;
}

// Whether a point's route keeps away from every closed door.
static bool avoids_doors(const Planner *planner, Spot start, Spot end, const TurnList *turns) {
    const Map *map = planner->map;
    for (int i = 1; map->opened && i < turns->count; i++) {
        int edge = turns->items[i].edge;
        Spot next = edge == NONE ? end : mesh_vertex_spot(&map->mesh, edge);
        if ((edge != NONE && vertex_is_at_closed_door(map, map->vertex_at[edge])) ||
            !trace_line(planner->work, &map->mesh, start, next, PASS_WALK))
            return false;
        start = next;
    }
    return true;
}

static void list_points(const Planner *planner, Spot start, Spot end, const TurnList *list,
                        PointList *points) {
    turns_list_points(planner->work, planner->map, planner->radius, spot_point(start), spot_point(end), list,
                      points);
}

// Gives each of a point's turns its side, and returns the route's length.
static double prepare_to_widen(const Planner *planner, TurnList *turns) {
    const Map *map = planner->map;
    double length = 0;
    for (Turn *turn = turns->items + 1; turn < turns->items + turns->count; turn++) {
        Vec2 run = vec2_sub(turn->position, turn[-1].position);
        length += vec2_length(run);
        if (turn->edge == NONE)
            break;
        const Corner *corner = &map->corners[map->vertex_at[turn->edge]];
        Vec2 across = vec2_sub(turn[1].position, turn[-1].position);
        *turn = turn_beside(corner, vec2_cross(run, across), across, planner->radius);
        turn->is_pinched |= vertex_is_at_closed_door(map, map->vertex_at[turn->edge]);
    }
    return length;
}

static bool follow_point_route(Planner *planner, Spot start, Spot end, bool is_in_view, TurnList *result,
                               PointList *points) {
    const Map *map = planner->map;
    TurnList *turns = planner->radius == 0 ? result : &planner->point_turns;
    is_in_view =
        is_in_view || (map->opened && trace_line(planner->work, &map->opened->mesh, start, end, PASS_WALK));
    if (!(is_in_view ? set_straight(planner->work, start, end, turns)
                     : find_point_route(planner, start, end, turns)))
        return false;
    double least = planner->radius == 0 ? INFINITY : prepare_to_widen(planner, turns);
    if (!(planner->radius == 0 ? avoids_doors(planner, start, end, turns)
                               : widen_route(&planner->tangents, turns, result)))
        return false;
    list_points(planner, start, end, result, points);
    // With no obstacle to go round, all routes are one route pulled taut. A closed door may be an obstacle.
    return planner->radius == 0 || (map->hole_count == 0 && !map->opened) ||
           route_length(points->items, points->count) <= MAX_WIDENING * least + planner->slack;
}

bool planner_find(Planner *planner, Spot start, Spot end, double longest, TurnList *turns,
                  PointList *points) {
    Work *work = planner->work;
    const Map *map = planner->map;
    if (map_island(map, start.triangle) != map_island(map, end.triangle))
        return false;
    bool is_in_view = trace_line(work, &map->mesh, start, end, PASS_WALK);
    if (is_in_view && walls_are_clear(work, map, (Segment){start.position, end.position}, planner->radius)) {
        set_straight(work, start, end, turns);
    } else {
        if (!components_may_join(&planner->components, start, end, 0))
            return false;
        bool is_exact = planner->is_exact || longest < INFINITY;
        if (longest == INFINITY && (planner->radius == 0 || !is_exact) && map->index_cache &&
            index_suits(map) && follow_point_route(planner, start, end, is_in_view, turns, points))
            return true;
        if (!search_route(planner,
                          (SearchQuery){start, end, planner->radius, longest, is_exact, &planner->tangents},
                          turns))
            return false;
    }
    list_points(planner, start, end, turns, points);
    return true;
}

bool planner_search(Planner *planner, Spot start, Spot end, TurnList *turns, PointList *points) {
    if (!search_route(planner,
                      (SearchQuery){start, end, planner->radius, INFINITY, false, &planner->tangents}, turns))
        return false;
    list_points(planner, start, end, turns, points);
    return true;
}
