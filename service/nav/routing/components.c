#include "service/nav/routing/components.h"

#include "service/nav/corners.h"

enum { STEPS_PER_EDGE = 16, EDGES_PER_BOX = 16 };

static bool is_too_narrow(const Components *components, Vec2 from, Vec2 to) {
    return vec2_distance(from, to) < 2 * components->radius - 4 * TOLERANCE;
}

static bool is_open(const Components *components, int edge) {
    const Map *map = components->map;
    if (edge_cross(&map->mesh, edge, PASS_WALK) == NONE)
        return false;
    Segment line = edge_segment(&map->mesh, edge);
    return !is_too_narrow(components, line.from, line.to) || !vertex_is_on_wall(map, edge) ||
           !vertex_is_on_wall(map, edge_next(edge));
}

// Whether the edge is a wall with too narrow a gap to the vertex that faces it. The gap, which runs from the
// wall to that vertex, then parts the triangle's other two edges.
static bool find_gap(const Components *components, int edge, Segment *gap) {
    const Mesh *mesh = &components->map->mesh;
    if (!mesh_is_wall(mesh, edge))
        return false;
    gap->to = lattice_position(edge_start(mesh, edge_previous(edge)));
    gap->from = segment_nearest(edge_segment(mesh, edge), gap->to);
    return is_too_narrow(components, gap->from, gap->to) &&
           vertex_is_on_wall(components->map, edge_previous(edge));
}

// Returns an edge by which the disc may leave the spot's triangle, or NONE.
static int exit_from(const Components *components, Spot spot) {
    bool is_cut_off[3] = {false};
    for (int i = 0; i < 3; i++) {
        Segment gap;
        if (find_gap(components, 3 * spot.triangle + i, &gap)) {
            bool is_before = vec2_cross(vec2_sub(gap.to, gap.from), vec2_sub(spot.position, gap.from)) > 0;
            is_cut_off[(i + (is_before ? 1 : 2)) % 3] = true;
        }
    }
    for (int i = 0; i < 3; i++)
        if (!is_cut_off[i] && is_open(components, 3 * spot.triangle + i))
            return 3 * spot.triangle + i;
    return NONE;
}

// Returns the flood that has reached the edge, or NULL.
static ComponentFlood *flood_at(Components *components, int edge) {
    int index = components->floods.count > 0
                    ? *paged_array_at(components->work, components->flood_at, edge) - 1
                    : NONE;
    if (index == NONE)
        return NULL;
    while (components->floods.items[index].joined_to != index)
        index = components->floods.items[index].joined_to;
    return &components->floods.items[index];
}

static bool has_ended(const ComponentFlood *flood) {
    return flood && flood->next == flood->frontier.count;
}

static void reach(Components *components, ComponentFlood *flood, int edge) {
    int sides[2] = {edge, components->map->mesh.twin[edge]};
    for (int i = 0; i < 2; i++) {
        *paged_array_at(components->work, components->flood_at, sides[i]) = flood->joined_to + 1;
        PUSH(components->work, &flood->frontier, sides[i]);
    }
}

static void begin_flood(Components *components, int edge) {
    if (flood_at(components, edge))
        return;
    if (components->floods.count == 0)
        components->flood_at =
            paged_array_new(components->work, 3 * (size_t)components->map->mesh.triangle_count);
    ComponentFlood flood = {components->floods.count, .box = EMPTY_BOX};
    PUSH(components->work, &components->floods, flood);
    reach(components, &components->floods.items[flood.joined_to], edge);
}

// Returns the flood that takes in the other.
static ComponentFlood *join(Components *components, ComponentFlood *one, ComponentFlood *other) {
    ComponentFlood *larger = one->size > other->size ? one : other, *smaller = larger == one ? other : one;
    for (int i = smaller->next; i < smaller->frontier.count; i++)
        PUSH(components->work, &larger->frontier, smaller->frontier.items[i]);
    larger->size += smaller->size;
    larger->box = box_union(larger->box, smaller->box);
    smaller->joined_to = larger->joined_to;
    return larger;
}

// Crosses the triangle of the next edge of the frontier.
static void spread(Components *components, ComponentFlood *flood) {
    int entered = flood->frontier.items[flood->next++];
    int onward[2] = {edge_next(entered), edge_previous(entered)};
    work_spend(components->work, STEPS_PER_EDGE);
    flood->size++;
    flood->box = box_union(flood->box, mesh_triangle_box(&components->map->mesh, entered / 3));
    for (int i = 0; i < 2; i++) {
        Segment gap;
        ComponentFlood *owner = flood_at(components, onward[i]);
        if (owner == flood || !is_open(components, onward[i]) || find_gap(components, onward[1 - i], &gap))
            continue;
        if (owner)
            flood = join(components, flood, owner);
        else
            reach(components, flood, onward[i]);
    }
}

bool components_may_join(Components *components, Spot a, Spot b, int64_t steps) {
    if (a.triangle == b.triangle || (steps == 0 && components->floods.count == 0))
        return true;
    int from_a = exit_from(components, a), from_b = exit_from(components, b);
    if (from_a == NONE || from_b == NONE)
        return false;
    for (;; steps -= STEPS_PER_EDGE) {
        ComponentFlood *one = flood_at(components, from_a), *other = flood_at(components, from_b);
        if (one && one == other)
            return true;
        if (has_ended(one) || has_ended(other))
            return false;
        if (steps <= 0)
            return true;
        if (one && other)
            spread(components, one->size < other->size ? one : other);
        else
            begin_flood(components, one ? from_b : from_a);
    }
}

Box components_box(Components *components, Spot spot) {
    int exit = exit_from(components, spot);
    if (exit == NONE)
        return mesh_triangle_box(&components->map->mesh, spot.triangle);
    begin_flood(components, exit);
    for (int i = 0; i < EDGES_PER_BOX && !has_ended(flood_at(components, exit)); i++)
        spread(components, flood_at(components, exit));
    const ComponentFlood *flood = flood_at(components, exit);
    return has_ended(flood) ? flood->box : ENDLESS_BOX;
}
