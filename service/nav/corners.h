// The floor's vertices, and the corners among them. A mesh vertex at which two floors touch is a separate
// floor vertex on each.
#pragma once

#include "service/nav/map.h"

// Numbers the floor's vertices, corners first, with every door open. The map must already have its walls.
void corners_extract(Work *work, Arena *arena, Map *map);

// Works out the corner at the edge's start from the mesh. Returns false if the vertex is no corner.
bool corner_measure(const Mesh *mesh, int leaving, Corner *corner);

// Whether closed doors may have changed the floor round that floor vertex.
static inline bool vertex_is_at_closed_door(const Map *map, int vertex) {
    return map->opened && (map->vertex_flags[vertex] & VERTEX_AT_CLOSED_DOOR);
}

// Returns the corner at the start of an edge of the floor, or NULL. The result may be stored in `scratch`.
static inline const Corner *corner_at(const Map *map, int leaving, Corner *scratch) {
    int vertex = map->vertex_at[leaving];
    if (vertex_is_at_closed_door(map, vertex))
        return corner_measure(&map->mesh, leaving, scratch) ? scratch : NULL;
    return vertex < map->corner_count ? &map->corners[vertex] : NULL;
}

static inline bool is_corner_at(const Map *map, int leaving) {
    Corner scratch;
    return corner_at(map, leaving, &scratch);
}

static inline const Corner *corner_after_wall(const Map *map, const Wall *wall, Corner *scratch) {
    return corner_at(map, edge_next(wall->edge), scratch);
}

// Whether a wall meets the edge's start.
bool vertex_is_on_wall(const Map *map, int leaving);

// Whether the direction is between the corner's normals, give or take that sine.
static inline bool corner_faces(const Corner *corner, Vec2 direction, double slack) {
    return (int)(vec2_cross(corner->normal_before, direction) <= slack) &
           (vec2_cross(direction, corner->normal_after) <= slack) &
           (vec2_dot(direction, vec2_add(corner->normal_before, corner->normal_after)) >= -slack);
}
