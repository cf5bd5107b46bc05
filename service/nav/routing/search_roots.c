#include "service/nav/routing/search_roots.h"

#include "service/base/angle.h"
#include "service/nav/routing/cost.h"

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

void root_offer(Search *search, const Expansion *from, ViewCone cone, const Corner *corner, int vertex,
                int side) {
    double radius = search->query.radius;
    const Root *parent = &from->root;
    Turn turn = corner ? turn_at_corner(corner, side, radius) : turn_at_end(search->query.goal.position);
    Tangent leg = tangent_between(parent->turn, turn, radius);
    work_spend(search->work, STEPS_PER_TRIANGLE);
    if (leg.length < 0 || !turn_is_taut(parent->turn, parent->heading, leg.heading) ||
        (corner && side != 0 && !corner_faces(corner, turn_normal(side, leg.heading), TAUT_SLACK)))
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
                 0,
                 from->index,
                 corner ? 2 * vertex + (radius > 0 && side > 0) : 2 * search->map->vertex_count,
                 NONE,
                 false};
    double length = (double)root.cost * search->unit_per_cost, rest = 0;
    root.estimate = length;
    if (corner && !search->distances) {
        double straight = vec2_distance(turn_point(turn, leg.heading, radius), search->query.goal.position);
        double walked = landmarks_bound_from(search->map->landmarks, vertex, &search->goal_range);
        rest = max_of(straight, walked);
        root.estimate += max_of(straight, walked - radius);
    }
    if (root.estimate > search->query.longest || is_dominated(search, &root))
        return;
    work_spend(search->work, STEPS_PER_ROOT);
    PUSH(search->work, &search->roots, root);
    if (radius == 0)
        accept(search, search->roots.count - 1);
    heap_push(search->work, &search->open,
              corner ? search_priority(search, length, rest, root.estimate) : length + ROUNDING_SLACK,
              2 * (search->roots.count - 1));
}

bool root_confirm(Search *search, int index) {
    const Root *root = &search->roots.items[index], *parent = &search->roots.items[root->parent];
    double radius = search->query.radius;
    if (parent->is_dominated || is_dominated(search, root) ||
        tangent_find_obstruction(search->query.tangents, parent->turn, root->turn, root->heading) ||
        !arc_is_clear(search->work, search->map, parent->turn, parent->heading, root->heading, radius))
        return false;
    accept(search, index);
    return true;
}
