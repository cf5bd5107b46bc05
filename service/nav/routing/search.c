#include "service/nav/routing/search.h"

#include "service/base/angle.h"
#include "service/base/heap.h"
#include "service/base/paged_array.h"
#include "service/nav/routing/cone.h"
#include "service/nav/routing/cost.h"
#include "service/nav/routing/landmarks.h"
#include "service/nav/visibility.h"
#include "service/nav/walls.h"

#include <stdlib.h>
#define EXCESS_WEIGHT (getenv_w())
static double getenv_w(void) {
    static double w;
    if (!w)
        w = getenv("W") ? atof(getenv("W")) : 0.04;
    return w;
}

// The heuristic is not weighted within this many triangles' widths of the goal. So a short route is exact,
// and a walker that asks again on each tick never turns back.
#define EXACT_RANGE 8

// More than rounding can add to a bound. The goal waits this long in the queue, for routes that tie with it.
#define ROUNDING_SLACK 1e-5

enum { STEPS_PER_ROOT = 12, STEPS_PER_BOUND = 6 };

typedef struct {
    Turn turn;
    Vec2 heading; // on arrival
    int64_t cost;
    uint64_t tie_breaker;
    int parent;
    int key;        // its place in `rivals`
    int next_rival; // or NONE
    bool is_dominated;
} Root;

typedef struct {
    ViewCone view;
    int root;
} QueuedCone;

struct Search {
    Work *work;
    const Map *map;
    double cost_per_unit, unit_per_cost, exact_range;
    LIST(Root) roots; // the start is the first
    LIST(QueuedCone) cones;
    ViewConeList stack;
    Heap open; // twice the index of a root, or one more than twice the index of a cone
    PagedArray
        rivals; // by corner and side: the newest root that was accepted there; stale entries are told by key

    SearchQuery query;
    double excess_weight;
    LandmarkRange goal_range;
    int goal_vertex; // the floor vertex that the goal is exactly on, or NONE
    int found;
    double *distances; // by floor vertex, in a search with no goal; else NULL
};

// The root whose cones are being followed.
typedef struct {
    int index;
    Root root;
    Lattice eye;
    double length; // of the route to the root
    TautRegion region;
} Expansion;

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

static double priority_of(const Search *search, double length, double rest) {
    return length + rest + search->excess_weight * max_of(rest - search->exact_range, 0);
}

static double arc_length(const Search *search, Vec2 from, Vec2 to) {
    return angle_between(from, to) * (search->query.radius / DEGREES_PER_RADIAN);
}

// Whether `one` is no worse than `other`, which is at the same corner. Two arrivals of a disc are compared as
// if both had gone on to the same heading.
static bool is_no_worse(const Search *search, const Root *one, const Root *other) {
    if (search->query.radius == 0 || one->turn.edge == NONE)
        return one->cost != other->cost ? one->cost < other->cost : one->tie_breaker <= other->tie_breaker;
    return (double)(one->cost - other->cost) * search->unit_per_cost +
               one->turn.side * arc_length(search, one->heading, other->heading) <=
           TOLERANCE;
}

static int *rivals_of(Search *search, int key) {
    int *first = paged_array_at(search->work, search->rivals, key);
    if (*first != NONE && (*first >= search->roots.count || search->roots.items[*first].key != key))
        *first = NONE;
    return first;
}

// Another wall may cut a corner's arc in pieces, and a root competes only on its own piece.
static bool competes(const Search *search, const Root *one, const Root *other) {
    return !one->is_dominated && one->turn.edge == other->turn.edge &&
           arc_is_clear(search->work, search->map, one->turn, one->heading, other->heading,
                        search->query.radius);
}

static bool is_dominated(Search *search, const Root *root) {
    const Root *roots = search->roots.items;
    for (int rival = *rivals_of(search, root->key); rival != NONE; rival = roots[rival].next_rival)
        if (is_no_worse(search, &roots[rival], root) && competes(search, &roots[rival], root))
            return true;
    return false;
}

// Only a root whose route is known to be clear may displace its rivals.
static void accept(Search *search, int index) {
    Root *roots = search->roots.items, *root = &roots[index];
    int *first = rivals_of(search, root->key);
    for (int *link = first; *link != NONE;) {
        Root *rival = &roots[*link];
        rival->is_dominated = competes(search, rival, root);
        if (rival->is_dominated)
            *link = rival->next_rival;
        else
            link = &rival->next_rival;
    }
    root->next_rival = *first;
    *first = index;
}

// A quick test of the two corners that a leg is likeliest to graze.
static bool grazes_cone(const Search *search, ViewCone cone, Vec2 start, Tangent leg) {
    int vertices[2] = {cone.right_blocked ? cone.right : NONE, cone.left_blocked ? cone.left : NONE};
    for (int i = 0; i < 2; i++) {
        if (vertices[i] == NONE)
            continue;
        Vec2 offset =
            vec2_sub(offset_between((Lattice){0, 0}, search->map->mesh.vertices[vertices[i]]), start);
        double ahead = vec2_dot(leg.heading, offset);
        if (fabs(vec2_cross(leg.heading, offset)) < search->query.radius - 2 * TOLERANCE && ahead > 0 &&
            ahead < leg.length)
            return true;
    }
    return false;
}

// Queues a root for the leg to a corner, or to the goal if `corner` is NULL, if the route is taut.
static void offer(Search *search, const Expansion *from, ViewCone cone, const Corner *corner, int vertex,
                  int side) {
    double radius = search->query.radius;
    const Root *parent = &from->root;
    Turn turn = corner ? turn_at_corner(corner, side, radius) : turn_at_end(search->query.goal.position);
    Tangent leg = tangent_between(parent->turn, turn, radius);
    work_spend(search->work, 2);
    if (leg.length < 0 || !turn_is_taut(parent->turn, parent->heading, leg.heading) ||
        (side != 0 && !corner_faces(corner, turn_normal(side, leg.heading), TAUT_SLACK)))
        return;
    if (radius > 0) {
        if (grazes_cone(search, cone, turn_point(parent->turn, leg.heading, radius), leg))
            return;
        leg.length += parent->turn.side != 0 ? fabs(arc_length(search, parent->heading, leg.heading)) : 0;
    }
    Root root = {turn,
                 leg.heading,
                 parent->cost + cost_of_leg(leg.length, search->cost_per_unit),
                 parent->tie_breaker + (corner ? cost_tie_breaker(vertex) : 0),
                 from->index,
                 corner ? 2 * vertex + (radius > 0 && side > 0) : 2 * search->map->vertex_count,
                 NONE,
                 false};
    double length = (double)root.cost * search->unit_per_cost, rest = 0;
    if (corner && !search->distances)
        rest = max_of(vec2_distance(turn_point(turn, leg.heading, radius), search->query.goal.position),
                      landmarks_bound_from(search->map->landmarks, vertex, &search->goal_range));
    if (length + rest > search->query.longest || is_dominated(search, &root))
        return;
    work_spend(search->work, STEPS_PER_ROOT);
    PUSH(search->work, &search->roots, root);
    if (radius == 0)
        accept(search, search->roots.count - 1);
    heap_push(search->work, &search->open,
              corner ? priority_of(search, length, rest) : length + ROUNDING_SLACK,
              2 * (search->roots.count - 1));
}

static void offer_goal(Search *search, const Expansion *from, ViewCone cone) {
    offer(search, from, cone, NULL, NONE, 0);
}

// Closed doors may part the floor round one vertex.
static bool is_goal_at(const Search *search, int leaving) {
    Fan fan = fan_around(&search->map->mesh, leaving / 3, search->query.goal.exact, PASS_WALK);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;)
        if (triangle == search->query.goal.triangle)
            return true;
    return false;
}

// For a vertex that has come into view, at the start of `leaving`.
static void offer_vertex(Search *search, const Expansion *from, ViewCone cone, int leaving) {
    const Map *map = search->map;
    int vertex = map->vertex_at[leaving];
    Vec2 offset = offset_between(from->eye, edge_start(&map->mesh, leaving));
    if (!taut_region_holds(&from->region, offset))
        return;
    if (search->distances) {
        double length = from->length + vec2_length(offset);
        if (length > search->distances[vertex] + ROUNDING_SLACK)
            return;
        search->distances[vertex] = min_of(search->distances[vertex], length);
    }
    if (vertex == search->goal_vertex && is_goal_at(search, leaving))
        offer_goal(search, from, cone);
    Corner scratch;
    const Corner *corner = corner_at(map, leaving, &scratch);
    if (!corner)
        return;
    if (corner->turn > HAIRPIN && search->query.radius == 0) {
        offer(search, from, cone, corner, vertex, 0);
        return;
    }
    // A leg can touch the corner only if it comes from behind one of its walls, or near enough.
    double before = vec2_dot(corner->normal_before, offset), after = vec2_dot(corner->normal_after, offset);
    double slack = 2 * search->query.radius + TAUT_SLACK * (fabs(offset.x) + fabs(offset.y));
    if (before >= -slack && after <= slack)
        offer(search, from, cone, corner, vertex, 1);
    if (before <= slack && after >= -slack)
        offer(search, from, cone, corner, vertex, -1);
}

// The priority of a cone that is about to cross its edge, or infinity if the cone is of no use.
static double cone_priority(const Search *search, const Expansion *from, ViewCone cone) {
    const Map *map = search->map;
    work_spend(search->work, STEPS_PER_BOUND);
    Window window = window_of(&map->mesh, from->eye, cone, &from->region);
    if (window.from > window.to)
        return INFINITY;
    int right = map->vertex_at[cone.edge], left = map->vertex_at[edge_next(cone.edge)];
    if (search->distances)
        return window_is_dominated(window, search->distances[right] - from->length + ROUNDING_SLACK,
                                   search->distances[left] - from->length + ROUNDING_SLACK)
                   ? INFINITY
                   : -INFINITY;
    WindowBound straight = window_bound_to_point(window, offset_between(from->eye, search->query.goal.exact));
    WindowBound walked =
        window_bound_by_ends(window, landmarks_bound_from(map->landmarks, right, &search->goal_range),
                             landmarks_bound_from(map->landmarks, left, &search->goal_range));
    WindowBound bound = straight.run + straight.rest > walked.run + walked.rest ? straight : walked;
    return from->length + bound.run + bound.rest > search->query.longest + ROUNDING_SLACK
               ? INFINITY
               : priority_of(search, from->length + bound.run, bound.rest);
}

// Returns false if the cone is dropped, or must wait in the queue.
static bool is_cone_due(Search *search, const Expansion *from, ViewCone cone) {
    double priority = cone_priority(search, from, cone);
    if (priority == INFINITY)
        return false;
    if (search->open.count == 0 || priority <= search->open.items[0].key)
        return true;
    PUSH(search->work, &search->cones, (QueuedCone){cone, from->index});
    heap_push(search->work, &search->open, priority, 2 * (search->cones.count - 1) + 1);
    return false;
}

// Follows a cone until walls end it. A cone is bounded only where it would fork, since walking on is cheaper
// than the bound. As in visibility.c, a cone holds its right ray unless a corner blocks it, and not its left.
static void follow_cone(Search *search, const Expansion *from, ViewCone cone, bool is_due) {
    const Map *map = search->map;
    const Mesh *mesh = &map->mesh;
    int steps = 1;
    for (int entered; (entered = edge_cross(mesh, cone.edge, PASS_WALK)) != NONE; steps++, is_due = false) {
        int right_edge = edge_next(entered), left_edge = edge_previous(entered),
            apex = mesh->origin[left_edge];
        int past_left = lattice_side(from->eye, mesh->vertices[cone.left], mesh->vertices[apex]);
        int past_right =
            past_left >= 0 ? 1 : lattice_side(from->eye, mesh->vertices[cone.right], mesh->vertices[apex]);
        bool forks = past_left < 0 && past_right > 0 && edge_cross(mesh, right_edge, PASS_WALK) != NONE &&
                     edge_cross(mesh, left_edge, PASS_WALK) != NONE;
        if (forks && !is_due && !is_cone_due(search, from, cone))
            break;
        if (entered / 3 == search->query.goal.triangle &&
            cone_holds(mesh, from->eye, cone, search->query.goal.exact))
            offer_goal(search, from, cone);
        if (past_left >= 0) {
            cone.left_blocked |= past_left == 0 && is_corner_at(map, left_edge);
            cone.edge = right_edge;
            continue;
        }
        cone.edge = left_edge;
        if (past_right < 0 || (past_right == 0 && cone.right_blocked))
            continue;
        offer_vertex(search, from, cone, left_edge);
        bool is_corner = is_corner_at(map, left_edge);
        ViewCone right = {right_edge, cone.right, apex, cone.right_blocked, is_corner};
        cone.right = apex;
        cone.right_blocked = is_corner;
        if (past_right == 0 || edge_cross(mesh, right_edge, PASS_WALK) == NONE)
            continue;
        // The side toward the goal goes first, since what it finds spares the other side.
        bool is_right_first =
            !forks || lattice_side(from->eye, mesh->vertices[apex], search->query.goal.exact) < 0;
        if (forks)
            PUSH(search->work, &search->stack, is_right_first ? cone : right);
        if (is_right_first)
            cone = right;
    }
    work_spend(search->work, 2 * (int64_t)steps);
}

static void follow_stacked_cones(Search *search, const Expansion *from) {
    while (search->stack.count > 0)
        follow_cone(search, from, search->stack.items[--search->stack.count], false);
}

// For an edge that faces the root, in a triangle that contains the root.
static void look_through(Search *search, const Expansion *from, int edge, bool offers_end) {
    const Map *map = search->map;
    int next = edge_next(edge);
    offer_vertex(search, from, (ViewCone){0}, edge);
    if (offers_end)
        offer_vertex(search, from, (ViewCone){0}, next);
    if (edge_cross(&map->mesh, edge, PASS_WALK) != NONE)
        PUSH(search->work, &search->stack,
             (ViewCone){edge, map->mesh.origin[edge], map->mesh.origin[next], is_corner_at(map, edge),
                        is_corner_at(map, next)});
}

static void look_all_round(Search *search, const Expansion *from, int first_triangle) {
    const Mesh *mesh = &search->map->mesh;
    Fan fan = fan_around(mesh, first_triangle, from->eye, PASS_WALK);
    for (int triangle; (triangle = fan_next(&fan)) != NONE; work_spend(search->work, 4)) {
        if (triangle == search->query.goal.triangle)
            offer_goal(search, from, (ViewCone){0});
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            if (edge_side(mesh, edge, from->eye) > 0)
                look_through(search, from, edge,
                             edge_side(mesh, edge_next(edge), from->eye) == 0 &&
                                 edge_cross(mesh, edge_next(edge), PASS_WALK) == NONE);
    }
}

// Rotates from the wall that the route turns toward, back to where the route would no longer be taut.
static void look_round_corner(Search *search, const Expansion *from) {
    const Mesh *mesh = &search->map->mesh;
    int side = from->root.turn.side, leaving = from->root.turn.edge;
    for (int twin; side < 0 && (twin = edge_cross(mesh, leaving, PASS_WALK)) != NONE;)
        leaving = edge_next(twin);
    for (bool is_first = true;; is_first = false, work_spend(search->work, 4)) {
        int far = edge_next(leaving), arriving = edge_previous(leaving);
        if (leaving / 3 == search->query.goal.triangle)
            offer_goal(search, from, (ViewCone){0});
        look_through(search, from, far, side > 0 && is_first);
        int twin = edge_cross(mesh, side > 0 ? leaving : arriving, PASS_WALK);
        Vec2 last_ray = offset_between(from->eye, edge_start(mesh, side > 0 ? far : arriving));
        if (twin == NONE || taut_region_ends_at(&from->region, last_ray)) {
            if (side < 0)
                offer_vertex(search, from, (ViewCone){0}, arriving);
            return;
        }
        leaving = side > 0 ? edge_next(twin) : twin;
    }
}

static Expansion expansion_of(const Search *search, int index) {
    Root root = search->roots.items[index];
    return (Expansion){index, root,
                       root.turn.edge == NONE ? search->query.start.exact
                                              : edge_start(&search->map->mesh, root.turn.edge),
                       (double)root.cost * search->unit_per_cost,
                       taut_region_of(root.turn.side, root.heading, search->query.radius)};
}

static void expand_root(Search *search, int index) {
    Expansion from = expansion_of(search, index);
    Turn turn = from.root.turn;
    if (turn.side == 0)
        look_all_round(search, &from, turn.edge == NONE ? search->query.start.triangle : turn.edge / 3);
    else
        look_round_corner(search, &from);
    follow_stacked_cones(search, &from);
}

static bool disc_reaches(Search *search, int index) {
    const Root *root = &search->roots.items[index], *parent = &search->roots.items[root->parent];
    double radius = search->query.radius;
    if (parent->is_dominated || is_dominated(search, root) ||
        !walls_are_clear(search->work, search->map,
                         tangent_segment(parent->turn, root->turn, root->heading, radius), radius) ||
        !arc_is_clear(search->work, search->map, parent->turn, parent->heading, root->heading, radius))
        return false;
    accept(search, index);
    return true;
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
            Expansion from = expansion_of(search, index);
            follow_cone(search, &from, search->cones.items[item / 2].view, true);
            follow_stacked_cones(search, &from);
        } else if (search->query.radius > 0 && !disc_reaches(search, index)) {
            continue;
        } else if (root->turn.edge == NONE) {
            search->found = index;
            return SEARCH_FOUND;
        } else if (!search->distances || (double)root->cost * search->unit_per_cost <=
                                             search->distances[root->key / 2] + ROUNDING_SLACK) {
            expand_root(search, index);
        }
    }
    return SEARCH_FAILED;
}

static void reset(Search *search, const SearchQuery *query, double *distances) {
    search->query = *query;
    search->distances = distances;
    search->goal_vertex = NONE;
    search->roots.count = search->cones.count = search->stack.count = search->open.count = 0;
    PUSH(search->work, &search->roots,
         (Root){turn_at_end(query->start.position), .parent = NONE, .key = NONE});
}

void search_begin(Search *search, const SearchQuery *query) {
    const Map *map = search->map;
    reset(search, query, NULL);
    search->excess_weight = query->is_exact ? 0 : EXCESS_WEIGHT;
    search->goal_range = landmarks_range(map, query->goal.triangle, query->goal.position);
    for (int edge = 3 * query->goal.triangle; edge < 3 * query->goal.triangle + 3; edge++)
        if (lattice_equal(edge_start(&map->mesh, edge), query->goal.exact))
            search->goal_vertex = map->vertex_at[edge];
    expand_root(search, 0);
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

void search_distances(Search *search, const IntList *corners, double *distances) {
    const Map *map = search->map;
    for (int vertex = 0; vertex < map->vertex_count; vertex++)
        distances[vertex] = INFINITY;
    reset(search, &(SearchQuery){.goal.triangle = NONE, .longest = INFINITY}, distances);
    for (int i = 0; i < corners->count; i++) {
        int corner = corners->items[i];
        distances[corner] = 0;
        PUSH(search->work, &search->roots,
             (Root){turn_at_corner(&map->corners[corner], 0, 0), .parent = NONE, .key = 2 * corner,
                    .next_rival = NONE});
        heap_push(search->work, &search->open, 0, 2 * (search->roots.count - 1));
    }
    search_continue(search, INT64_MAX);
}
