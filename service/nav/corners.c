#include "service/nav/corners.h"

#include "service/base/angle.h"

// The sine by which a wall may be off a corner's normals and still count toward its clearance.
#define FACING_SLACK 0.01

// Rotates clockwise through the floor, to the next edge that leaves the same vertex. Returns NONE at a wall.
static int next_leaving(const Mesh *mesh, int leaving) {
    int twin = edge_cross(mesh, leaving, PASS_WALK);
    return twin == NONE ? NONE : edge_next(twin);
}

// Rotates the other way as far as the floor goes. Returns the edge that ends at the vertex there, or NONE if
// the floor goes all the way round.
static int wall_before(const Mesh *mesh, int leaving) {
    for (int edge = leaving;;) {
        int twin = edge_cross(mesh, edge_previous(edge), PASS_WALK);
        if (twin == NONE)
            return edge_previous(edge);
        if (twin == leaving)
            return NONE;
        edge = twin;
    }
}

// How far the floor's boundary turns away from the floor at the end of this wall, in degrees. On a navmesh
// the floor round a vertex can add up to more than a full circle.
static double turn_after(const Mesh *mesh, int wall) {
    double turn = -180;
    for (int leaving = edge_next(wall); leaving != NONE; leaving = next_leaving(mesh, leaving)) {
        Segment out = edge_segment(mesh, leaving), in = edge_segment(mesh, edge_previous(leaving));
        turn += fabs(angle_between(vec2_sub(out.to, out.from), vec2_sub(in.from, in.to)));
    }
    return turn;
}

bool corner_measure(const Mesh *mesh, int leaving, Corner *corner) {
    int wall = wall_before(mesh, leaving);
    if (wall == NONE || !mesh_is_wall(mesh, wall))
        return false;
    int after = leaving;
    for (int next; (next = next_leaving(mesh, after)) != NONE;)
        after = next;
    double winding = mesh->heights ? turn_after(mesh, wall) : 0;
    if (winding <= HAIRPIN && edge_side(mesh, wall, edge_end(mesh, after)) > 0)
        return false;
    *corner = (Corner){mesh_vertex_spot(mesh, edge_next(wall)), wall_normal(edge_segment(mesh, wall)),
                       wall_normal(edge_segment(mesh, after)), .edge = edge_next(wall)};
    corner->turn =
        winding > HAIRPIN ? winding : fabs(angle_between(corner->normal_after, corner->normal_before));
    return true;
}

bool vertex_is_on_wall(const Map *map, int leaving) {
    int vertex = map->vertex_at[leaving];
    return (map->vertex_flags[vertex] & VERTEX_ON_WALL) ||
           (vertex_is_at_closed_door(map, vertex) && wall_before(&map->mesh, leaving) != NONE);
}

// Every door counts as closed, so the result is a lower bound whichever doors are. The walls before
// `first_wall` are known to be no nearer than `known`.
static float measure_clearance(const Map *map, const Corner *corner, int first_wall, double known) {
    WallsAround around = wall_grid_around(&map->wall_grid, corner->spot.position);
    double clearance = clamp(around.reach, 0, known);
    for (int i = around.count - 1; i >= 0 && around.walls[i] >= first_wall; i--) {
        Vec2 gap = segment_gap(map->walls[around.walls[i]].line, corner->spot.position);
        double width = vec2_length(gap);
        clearance =
            min_of(clearance, choose((int)(width > 0) & corner_faces(corner, gap, FACING_SLACK * width),
                                     width, INFINITY));
    }
    return (float)clearance;
}

// Returns, by vertex of a derived map's mesh, whether a triangle at the vertex differs from the stored one.
static const bool *find_changed_vertices(Work *work, const Map *map) {
    const Mesh *mesh = &map->mesh, *stored = &map->stored->mesh;
    bool *is_changed = NEW(work, bool, mesh->vertex_count);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++)
        if (triangle >= stored->triangle_count || mesh->surface[triangle] != stored->surface[triangle] ||
            !mesh_has_same_triangle(mesh, stored, triangle))
            for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
                is_changed[mesh->origin[edge]] = true;
    return is_changed;
}

// Returns false if the wall ends at no corner. `is_changed` is NULL unless the stored map's corners may be
// copied.
static bool find_corner_after(const Map *map, const Wall *wall, const bool *is_changed, Corner *corner) {
    int leaving = edge_next(wall->edge);
    if (is_changed && !is_changed[map->mesh.origin[leaving]]) {
        const Corner *stored = corner_at(map->stored, leaving, corner);
        if (stored) {
            *corner = *stored;
            corner->clearance = measure_clearance(map, corner, map->stored->wall_count, stored->clearance);
        }
        return stored;
    }
    if (!corner_measure(&map->mesh, leaving, corner))
        return false;
    corner->clearance = measure_clearance(map, corner, 0, 2 * MAX_COORDINATE);
    return true;
}

static void number_vertex(const Mesh *mesh, int *vertex_at, int first, int number) {
    for (int edge = first; edge != NONE && vertex_at[edge] == NONE; edge = next_leaving(mesh, edge))
        vertex_at[edge] = number;
}

// By Euler's formula.
static int count_holes(const Map *map) {
    const Mesh *mesh = &map->mesh;
    int twice = 2 * (map->island_count - map->vertex_count);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        int count = 1;
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            count += mesh->twin[edge] == NONE ? 1 : !mesh_passable(mesh, mesh->twin[edge] / 3, PASS_WALK);
        twice += count * mesh_passable(mesh, triangle, PASS_WALK);
    }
    return twice / 2;
}

void corners_extract(Work *work, Arena *arena, Map *map) {
    const Mesh *mesh = &map->mesh;
    int edge_count = 3 * mesh->triangle_count, count = 0;
    int *vertex_at = NEW_IN(work, arena, int, edge_count);
    for (int edge = 0; edge < edge_count; edge++)
        vertex_at[edge] = NONE;
    // In the order of the tree of walls, so that corners that are near on the map are near in memory.
    Corner *corners = work_bytes(work, (size_t)map->wall_count * sizeof *corners);
    const bool *is_changed = map->has_stored_walls ? find_changed_vertices(work, map) : NULL;
    for (int i = 0; i < map->wall_count; i++) {
        const Wall *wall = &map->walls[map->wall_tree.items[i]];
        if (wall_stands(map, wall) && find_corner_after(map, wall, is_changed, &corners[count]))
            number_vertex(mesh, vertex_at, edge_next(wall->edge), count++);
    }
    map->corners = COPY_TO(work, arena, corners, count);
    map->corner_count = count;
    for (int edge = 0; edge < edge_count; edge++) {
        if (vertex_at[edge] != NONE || !mesh_passable(mesh, edge / 3, PASS_WALK))
            continue;
        int wall = wall_before(mesh, edge);
        number_vertex(mesh, vertex_at, wall == NONE ? edge : edge_next(wall), count++);
    }
    uint8_t *flags = NEW_IN(work, arena, uint8_t, count);
    for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++)
        if (wall_stands(map, wall))
            flags[vertex_at[wall->edge]] = VERTEX_ON_WALL;
    map->vertex_at = vertex_at;
    map->vertex_flags = flags;
    map->vertex_count = count;
    map->hole_count = count_holes(map);
}
