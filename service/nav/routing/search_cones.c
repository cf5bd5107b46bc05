#include "service/nav/routing/search_cones.h"

#include "service/nav/routing/search_roots.h"

static void offer_goal(Search *search, const Expansion *from, ViewCone cone) {
    root_offer(search, from, cone, NULL, NONE, 0);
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
        root_offer(search, from, cone, corner, vertex, 0);
        return;
    }
    // A leg can touch the corner only if it comes from behind one of its walls, or near enough.
    double before = vec2_dot(corner->normal_before, offset), after = vec2_dot(corner->normal_after, offset);
    double slack = 2 * search->query.radius + TAUT_SLACK * (fabs(offset.x) + fabs(offset.y));
    if (before >= -slack && after <= slack)
        root_offer(search, from, cone, corner, vertex, 1);
    if (before <= slack && after >= -slack)
        root_offer(search, from, cone, corner, vertex, -1);
}

// Returns false if the cone, which is about to cross its edge, is dropped or must wait in the queue.
static bool is_cone_due(Search *search, const Expansion *from, ViewCone cone) {
    const Map *map = search->map;
    work_spend(search->work, STEPS_PER_BOUND);
    Window window = window_of(&map->mesh, from->eye, cone, &from->region);
    if (window.from > window.to)
        return false;
    int right = map->vertex_at[cone.edge], left = map->vertex_at[edge_next(cone.edge)];
    if (search->distances)
        return !window_is_dominated(window, search->distances[right] - from->length + ROUNDING_SLACK,
                                    search->distances[left] - from->length + ROUNDING_SLACK);
    WindowBound straight = window_bound_to_point(window, offset_between(from->eye, search->query.goal.exact));
    WindowBound walked =
        window_bound_by_ends(window, landmarks_bound_from(map->landmarks, right, &search->goal_range),
                             landmarks_bound_from(map->landmarks, left, &search->goal_range));
    WindowBound bound = straight.run + straight.rest > walked.run + walked.rest ? straight : walked;
    // The disc's centre passes a radius away from the root's corner, and from the next corner.
    double estimate = from->length + bound.run + bound.rest - 2 * search->query.radius;
    double priority = search_priority(search, from->length + bound.run, bound.rest, estimate);
    if (estimate > search->query.longest + ROUNDING_SLACK)
        return false;
    if (search->open.count == 0 || priority <= search->open.items[0].key)
        return true;
    PUSH(search->work, &search->cones, (QueuedCone){cone, from->index, estimate});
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
            if (past_left == 0 && !cone.left_blocked && is_corner_at(map, left_edge)) {
                cone.left = apex;
                cone.left_blocked = true;
            }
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
    for (int triangle; (triangle = fan_next(&fan)) != NONE; work_spend(search->work, STEPS_PER_TRIANGLE)) {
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
    int8_t side = from->root.turn.side;
    int leaving = from->root.turn.edge;
    for (int twin; side < 0 && (twin = edge_cross(mesh, leaving, PASS_WALK)) != NONE;)
        leaving = edge_next(twin);
    for (bool is_first = true;; is_first = false, work_spend(search->work, STEPS_PER_TRIANGLE)) {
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

void cones_expand_root(Search *search, int index) {
    Expansion from = expansion_of(search, index);
    Turn turn = from.root.turn;
    if (turn.side == 0)
        look_all_round(search, &from, turn.edge == NONE ? search->query.start.triangle : turn.edge / 3);
    else
        look_round_corner(search, &from);
    follow_stacked_cones(search, &from);
}

void cones_resume(Search *search, QueuedCone cone) {
    Expansion from = expansion_of(search, cone.root);
    follow_cone(search, &from, cone.view, true);
    follow_stacked_cones(search, &from);
}
