#include "service/nav/area_walk.h"

#include "service/nav/locate.h"

// Where the line leaves the mesh by rounding, the walk skips this share of the line.
#define SKIPPED_SHARE (1.0 / 64)

enum { MAX_EMPTY_PIECES = 64 };

static int locate(const AreaWalk *walk, double distance) {
    double share = walk->length > 0 ? distance / walk->length : 0;
    Point point = {vec2_along(walk->from.at, walk->direction, distance),
                   walk->from.height + share * (walk->to.height - walk->from.height)};
    return map_locate_body(walk->work, walk->map, point, walk->margin).triangle;
}

AreaWalk area_walk_begin(Work *work, const Map *map, Point from, Point to, double margin) {
    AreaWalk walk = {
        work, map, from, to, vec2_direction(from.at, to.at), vec2_distance(from.at, to.at), .margin = margin};
    walk.triangle = locate(&walk, min_of(walk.length / 2, 10 * TOLERANCE));
    return walk;
}

// Returns the edge by which the line leaves the triangle, or NONE. An edge that the line only grazes is no
// exit.
static int find_exit(const AreaWalk *walk, double *distance) {
    int exit = NONE;
    *distance = walk->length;
    for (int edge = 3 * walk->triangle; edge < 3 * walk->triangle + 3; edge++) {
        Segment line = edge_segment(&walk->map->mesh, edge);
        Vec2 run = vec2_sub(line.to, line.from);
        double depth = vec2_cross(run, vec2_sub(walk->from.at, line.from)),
               rate = vec2_cross(run, walk->direction);
        if (rate < 0 && depth + rate * walk->length < -TOLERANCE * (fabs(run.x) + fabs(run.y)) &&
            depth / -rate < *distance) {
            *distance = depth / -rate;
            exit = edge;
        }
    }
    return exit;
}

static const Area *area_beside(const AreaWalk *walk, double end) {
    const Mesh *mesh = &walk->map->mesh;
    const Area *own = map_area(walk->map, walk->triangle);
    for (int edge = 3 * walk->triangle; edge < 3 * walk->triangle + 3; edge++) {
        int twin = edge_cross(mesh, edge, PASS_WALK);
        if (twin == NONE || map_area(walk->map, twin / 3) == own)
            continue;
        Segment line = edge_segment(mesh, edge);
        if (max_of(segment_distance_sq(line, vec2_along(walk->from.at, walk->direction, walk->done)),
                   segment_distance_sq(line, vec2_along(walk->from.at, walk->direction, end))) <=
            walk->margin * walk->margin)
            return map_area(walk->map, twin / 3);
    }
    return own;
}

static bool is_lost(const AreaWalk *walk) {
    return walk->triangle == NONE ||
           (map_is_navmesh(walk->map) && walk->triangle == mesh_void(&walk->map->mesh));
}

bool area_walk_next(AreaWalk *walk, AreaPiece *piece) {
    if (walk->done >= walk->length)
        return false;
    for (int tries = 0; tries < MAX_EMPTY_PIECES && !is_lost(walk); tries++) {
        double end;
        int exit = find_exit(walk, &end), twin = exit == NONE ? NONE : walk->map->mesh.twin[exit];
        bool is_empty = end <= walk->done;
        work_spend(walk->work, 4);
        if (!is_empty) {
            *piece = (AreaPiece){end - walk->done, walk->triangle, map_area(walk->map, walk->triangle),
                                 area_beside(walk, end)};
            // Rounding may put a line along a wall just inside the wall.
            if (!mesh_passable(&walk->map->mesh, walk->triangle, PASS_WALK))
                piece->area = piece->beside;
            walk->done = end;
        }
        walk->triangle = twin == NONE ? NONE : twin / 3;
        if (!is_empty)
            return true;
    }
    double end = min_of(walk->done + SKIPPED_SHARE * walk->length, walk->length);
    walk->triangle = locate(walk, end);
    const Area *area = map_area(walk->map, walk->triangle);
    *piece = (AreaPiece){end - walk->done, walk->triangle, area, area};
    walk->done = end;
    return true;
}
