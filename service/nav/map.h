// A baked map: the mesh, and what is derived from it. Any thread may query it at any time.
#pragma once

#include "service/base/box_tree.h"
#include "service/nav/area.h"
#include "service/nav/mesh.h"
#include "service/nav/triangle_grid.h"
#include "service/nav/wall_filter.h"
#include "service/nav/wall_grid.h"

#define MAX_RADIUS 1e6

// In degrees. At a navmesh corner that turns by more than this, one direction may lead onto two floors.
#define HAIRPIN 179

// A reflex vertex of the floor, or a vertex where its edge runs straight on. Shortest routes bend only at
// corners. The normals point into the floor, and turn clockwise from `normal_before` to `normal_after`.
typedef struct {
    Spot spot;
    Vec2 normal_before, normal_after;
    double turn;     // in degrees; over 180 where a ramp leaves a floor that runs on under it
    float clearance; // no wall that the corner faces is nearer
    int edge;        // an edge that leaves the corner, and names it
} Corner;

enum { VERTEX_ON_WALL = 1, VERTEX_AT_CLOSED_DOOR = 2 };

// Connected floor that no door's outline crosses.
typedef struct {
    WallFilter filter;
    int triangle; // any of its triangles
} Region;

typedef struct {
    int one, other;
} RegionBorder;

typedef struct {
    const int *of_triangle; // NONE off the floor
    Region *items;
    const RegionBorder *borders;
    int count, border_count;
} Regions;

// Point location by "jump and walk": for each cell of a coarse grid, a triangle from which mesh_walk_to soon
// reaches any point of the cell.
typedef struct {
    GridLayout layout;
    const int *triangles;
} LocationGrid;

// What point location needs on a navmesh.
typedef struct {
    TriangleGrid grid;
    double tolerance; // a point this near to the floor is on it
    double max_step;
    double lowest, highest;
    Mesh detail; // finer triangles with the true heights; empty if the mesh's own heights are true
    TriangleGrid detail_grid;
    // On a derived map, `grid` is the stored map's. This lists the triangles that differ from the stored
    // ones.
    TriangleGrid carved_grid;
} Floors;

// How far the height is above the highest floor or below the lowest.
static inline double floors_distance_beyond(const Floors *floors, double height) {
    return fabs(height - clamp(height, floors->lowest, floors->highest));
}

// A door's outline is part of the mesh, so closing the door only changes these triangles' surface.
typedef struct {
    const char *id;
    const int *triangles;
    int triangle_count;
} Door;

typedef struct {
    const char *id;
    const char *kind; // "" if the link has none
    Spot from, to;
    bool one_way;
    bool is_found;  // found in the geometry, and not placed by a designer. A flyer flies across such a link.
    double seconds; // to cross; NAN for the link's length at the agent's speed
    double cost;    // NAN for the link's length
} Link;

// `code` is twice the link's index, and one more for its `to`.
typedef struct {
    int triangle, code;
} LinkEnd;

// The outline of a one-way obstacle. It is no part of the mesh.
typedef struct {
    const Vec2 *points;
    int count;
} OneWayPlatform;

enum { MAX_LAYERS_NAMED = 100, MAX_LAYER_NAME_BYTES = 128 };

// The facts that a designer checks, to see that a map was imported as meant.
typedef struct {
    Box box;             // round the grid or the bounds, or else round everything in the map
    double area;         // the floor's horizontal area; infinite if the floor has no edge
    double cell;         // the voxel width at which a raw level was baked, or 0
    const char **layers; // the names of the first layers, cut short if they are long
    int layer_count;
} MapSummary;

typedef struct Landmarks Landmarks;
typedef struct IndexCache IndexCache;
typedef struct MapCache MapCache;
typedef struct CollisionMesh CollisionMesh;

typedef struct Map {
    Plane plane;
    Mesh mesh;
    Box box;                        // round the map's outline
    LocationGrid location_grid;     // only for a flat mesh
    Floors floors;                  // only for a navmesh
    const CollisionMesh *collision; // only for a level that was baked from raw geometry; else NULL
    MapSummary summary;
    const Door *doors; // sorted by id
    int door_count;
    const Door *const *doors_by_id; // a hash table
    const Area *areas;
    const int *area_of; // by triangle: an index of `areas`, or NONE. It is NULL if the map has no areas.
    const Link *links;  // sorted by id
    const LinkEnd *link_ends; // sorted by triangle, and ended by one beyond every triangle
    const OneWayPlatform *one_way_platforms;
    const struct ObjectIndex *markers; // or NULL
    int area_count, link_count, one_way_platform_count;
    double up; // in a side view: 1 if the ground plane's second axis points up, and -1 if down
    Regions regions;

    const Wall *walls;
    int wall_count;
    uint64_t key; // a hash of the walls
    BoxTree wall_tree;
    WallGrid wall_grid;
    const uint64_t *island_bits; // by node of `wall_tree`: the filter bits of the islands under it

    // These describe the floor with every door open. corners.h allows for closed doors.
    const int *vertex_at;  // by edge: the floor vertex at its start; NONE off the floor
    const Corner *corners; // the first floor vertices
    int vertex_count, corner_count;
    int hole_count;             // the obstacles that have floor all round them
    const Landmarks *landmarks; // NULL for a derived map, as is `index_cache`
    IndexCache *index_cache;
    MapCache *cache; // shared with every copy and derived map

    // A derived map has a request's obstacles carved into it, or is a flyer's.
    const struct Map *stored; // the map that it was derived from; NULL if this is that map
    bool has_stored_walls;    // `walls` starts with that map's, and each cell of the grid lists those first
    uint64_t obstacles_key;   // a hash of the obstacles; 0 with none

    // Closing doors changes these, and the mesh's surfaces.
    const struct Map *opened;    // the same map with all doors open; NULL if this is that map
    uint64_t doors_key;          // a hash of the set of closed doors; 0 if none is
    const bool *closed_links;    // by link; NULL if none is closed
    const uint8_t *vertex_flags; // by floor vertex
    const int *island_of_region;
    const WallFilter *islands;
    int island_count;
} Map;

static inline bool map_is_navmesh(const Map *map) {
    return map->mesh.heights;
}

// The distance that a body keeps from walls. A navmesh is already shrunk by the body's radius.
static inline double map_clearance(const Map *map, double radius) {
    return map_is_navmesh(map) ? 0 : radius;
}

static inline bool map_is_floor(const Map *map, Spot spot) {
    return mesh_passable(&map->mesh, spot.triangle, PASS_WALK);
}

// Returns NULL for plain ground.
static inline const Area *map_area(const Map *map, int triangle) {
    return map->area_of && map->area_of[triangle] != NONE ? &map->areas[map->area_of[triangle]] : NULL;
}

// Returns NONE off the floor.
static inline int map_island(const Map *map, int triangle) {
    int region = map->regions.of_triangle[triangle];
    return region == NONE ? NONE : map->island_of_region[region];
}

// Whether the wall bounds the floor, with the doors as they are.
static inline bool wall_stands(const Map *map, const Wall *wall) {
    return wall->role == WALL_FIXED || (wall->role == WALL_AT_DOOR && mesh_is_wall(&map->mesh, wall->edge));
}

static inline bool map_is_transparent(const Map *map, Spot spot) {
    return mesh_passable(&map->mesh, spot.triangle, PASS_SIGHT);
}

// Whether the spot is off every floor of a navmesh.
static inline bool map_is_void(const Map *map, Spot spot) {
    return spot.triangle == mesh_void(&map->mesh);
}

static inline Point spot_point(Spot spot) {
    return (Point){spot.position, spot.height};
}
