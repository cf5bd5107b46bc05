// A level as its importer understood it, before it is baked into a mesh.
#pragma once

#include "service/model/object.h"
#include "service/nav/map.h"

enum { MAX_GRID_SIDE = 4096, MAX_LEGEND_AREAS = 255 };

enum { MAX_AREAS = 100000, MAX_LINKS = 100000, MAX_ONE_WAY_PLATFORMS = 100000, MAX_MARKERS = 100000 };

// Limits on how often a map's outlines cross. Piled obstacles may cross more than MAX_CROSSINGS times, if
// merging them hides all but MAX_CROSSINGS_OF_A_PILE and one for each of their sides.
enum { MAX_CROSSINGS = 500000, MAX_CROSSINGS_OF_A_PILE = 100000 };

#define MIN_CELL_SIZE 1e-4
#define DEFAULT_MAX_STEP 0.5

// A tile grid. Everything outside it is wall.
typedef struct {
    const uint8_t *cells; // a Surface each, row by row; NULL for no grid
    int width, height;
    Vec2 cell_size, origin;
    const uint8_t *areas; // row by row: one more than an index of `legend`, or 0; NULL if no cell has an area
    const Area *legend;
    int legend_count;
    const bool *one_way; // row by row: whether the cell is part of a OneWayPlatform; NULL if none is
} Grid;

// The cell's corner with the lowest coordinates.
static inline Vec2 grid_corner(const Grid *grid, int column, int row) {
    return vec2_add(grid->origin, (Vec2){column * grid->cell_size.x, row * grid->cell_size.y});
}

// A polygon may wind either way, be concave, or cross itself.
typedef struct {
    const Vec2 *points;
    int count;
    Surface surface;
    double lowest, highest; // the range of the points' heights, which picks a floor of a navmesh
    bool may_be_flat;       // if the polygon has no area, it is skipped instead of being a fault
    bool one_way;           // the obstacle is a OneWayPlatform
} Polygon;

static inline Box polygon_box(const Polygon *polygon) {
    Box box = EMPTY_BOX;
    for (int i = 0; i < polygon->count; i++)
        box = box_with(box, polygon->points[i]);
    return box;
}

static inline bool polygon_is_collinear(const Polygon *polygon) {
    Vec2 along = {0, 0};
    for (int i = 1; i < polygon->count; i++) {
        Vec2 offset = vec2_sub(polygon->points[i], polygon->points[0]);
        if (vec2_cross(along, offset) != 0)
            return false;
        if (along.x == 0 && along.y == 0)
            along = offset;
    }
    return true;
}

// Triangles as an engine exports them: in any order and winding, with their vertices shared or not.
typedef struct {
    const Point *vertices;
    const int *indices; // three for each triangle; NULL for no navmesh
    int index_count;
    double max_step;    // edges that meet from above are joined if their heights differ by no more than this
    bool skips_carving; // the navmesh is known to have no floor lying just under other floor
    double margin;      // doors and obstacles are grown by this
    const int
        *areas; // by triangle: one more than an index of `legend`, or 0; NULL if no triangle has an area
    const Area *legend;
    int legend_count;
} Navmesh;

// The agent for which raw geometry is baked, as in Recast's settings.
typedef struct {
    double height, radius;
    double climb;                      // the highest step
    double slope;                      // the steepest walkable slope, in degrees
    double cell;                       // the width of a voxel; 0 lets the bake choose
    double drop_height, jump_distance; // the limits of the links that the bake finds; 0 finds none
} BuildSettings;

#define DEFAULT_BUILD ((BuildSettings){.height = 2, .radius = 0.5, .climb = DEFAULT_MAX_STEP, .slope = 45})
#define MIN_BUILD_LENGTH 0.001
#define MAX_BUILD_SLOPE 85

// A level's raw triangles. Those that face up run counter-clockwise seen from above.
typedef struct {
    const Point *vertices;
    const int *indices; // three for each triangle; NULL for no raw level
    int vertex_count, index_count;
    BuildSettings build;
} RawLevel;

typedef struct {
    const char *id;
    Polygon shape;
    const Polygon *more; // further parts of the same door
    int more_count;
} LayoutDoor;

// Parts are numbered from 0 to `more_count`, inclusive.
static inline const Polygon *door_part(const LayoutDoor *door, int part) {
    return part == 0 ? &door->shape : &door->more[part - 1];
}

static inline Box door_box(const LayoutDoor *door) {
    Box box = EMPTY_BOX;
    for (int part = 0; part <= door->more_count; part++)
        box = box_union(box, polygon_box(door_part(door, part)));
    return box;
}

// Where areas overlap, the later area applies. A grid's or navmesh's legend comes before all of them.
typedef struct {
    Area area;
    Polygon shape;
} LayoutArea;

// A layout has at most one of a grid, bounds, a navmesh and a raw level. With none, the ground has no edge.
typedef struct {
    Plane plane;
    Grid grid;
    Polygon bounds;
    Navmesh navmesh;
    RawLevel level;
    const Polygon *obstacles;
    int obstacle_count;
    const LayoutDoor *doors; // with unique ids
    int door_count;
    const LayoutArea *areas;
    int area_count;
    const Link *links; // with ids that are unique among links and doors; see links_install
    int link_count;
    const char *const *link_sources; // by link: words for its place in a file, for messages; or NULL
    double link_reach;               // on a flat map, a link's end in a wall moves to floor that is this near
    bool drops_bad_links;  // a link with no length, or an end off the floor, is left out instead of being a
                           // fault
    const Object *markers; // with unique ids
    int marker_count;
    bool is_y_down;            // in a side view, the ground plane's second axis points down
    const char *const *layers; // the names of the file's parts that were used
    int layer_count;
    bool is_stored; // the map is already in the store, so no limit on crossings may keep it from loading
    // A store has accepted the map before, so its importer does not question which parts are walls.
    bool was_accepted;
} Layout;

// No check on areas, links, markers or one-way platforms refuses such a map, which may be older than it.
static inline bool layout_is_accepted(const Layout *layout) {
    return layout->is_stored || layout->was_accepted;
}

static inline int layout_legend_count(const Layout *layout) {
    return layout->grid.legend_count + layout->navmesh.legend_count;
}

static inline int layout_count_areas(const Layout *layout) {
    return layout_legend_count(layout) + layout->area_count;
}

typedef enum {
    BAKE_OK,
    BAKE_FLAT_BOUNDS,
    BAKE_FLAT_NAVMESH,
    BAKE_FLAT_OBSTACLE,
    BAKE_FLAT_DOOR,
    BAKE_FLAT_AREA,
    BAKE_LINK_FROM_OFF_FLOOR,
    BAKE_LINK_TO_OFF_FLOOR,
    BAKE_LINK_OF_NO_LENGTH,
    BAKE_TOO_MANY_AREAS,
    BAKE_TOO_MANY_LINKS,
    BAKE_TOO_MANY_MARKERS,
    BAKE_TOO_MANY_PLATFORMS,
    BAKE_NO_FLOOR,
    BAKE_TANGLED,
    BAKE_TOO_MANY_CROSSINGS,

    // These are only for raw geometry.
    BAKE_NOTHING_FLAT,
    BAKE_UPSIDE_DOWN,
    BAKE_NO_ROOM,
    BAKE_TOO_WIDE,
    BAKE_TOO_HIGH,
    BAKE_CELL_TOO_FINE,
    BAKE_TOO_MUCH_SURFACE,
    BAKE_TOO_MANY_LAYERS,
    BAKE_RECAST_FAILED,
} BakeFaultKind;

typedef struct {
    BakeFaultKind kind;
    union {
        int index;   // of the obstacle, door, area or link at fault
        double size; // the size that is too great
        Vec2 near;   // where the bake failed
    };
} BakeFault;
