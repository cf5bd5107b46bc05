// A flat map seen from the side, for one body. All of nav/platform/ works in this view, in which up is +y.
#pragma once

#include "service/nav/platform/arc.h"
#include "service/nav/query_filter.h"
#include "service/nav/walls.h"

// The steepest ground, as its rise over its run: a little over 60 degrees. So a disc rolls up a step of half
// its radius.
#define MAX_GROUND_SLOPE 1.75

typedef enum {
    BORDER_WALL,
    BORDER_FORBIDDEN, // of an area that the body keeps out of
    BORDER_ONE_WAY,   // the top of a one-way obstacle
    BORDER_LADDER_TOP,
    BORDER_AREA, // of any other area
} BorderKind;

// Sets of kinds.
enum {
    BORDERS_SOLID = 1 << BORDER_WALL,
    BORDERS_BLOCKING = BORDERS_SOLID | 1 << BORDER_FORBIDDEN,
    BORDERS_ONE_WAY = 1 << BORDER_ONE_WAY | 1 << BORDER_LADDER_TOP,
};

// Open space is on the line's left.
typedef struct {
    Segment line;
    BorderKind kind;
} Border;

// The borders that are not the map's walls.
typedef struct {
    const Border *items;
    int count;
    BoxTree tree;
} Borders;

typedef struct {
    Work *work;
    const Map *map;
    const QueryFilter *filter;
    const Borders *borders;
    double radius;
} Terrain;

// Converts a ground point to the side view, or back.
static inline Vec2 side_view_of(const Map *map, Vec2 point) {
    return (Vec2){point.x, point.y * map->up};
}

static inline Segment side_view_of_line(const Map *map, Segment line) {
    return map->up > 0 ? line : (Segment){side_view_of(map, line.to), side_view_of(map, line.from)};
}

static inline bool is_ground(Segment line) {
    return line.to.x > line.from.x &&
           fabs(line.to.y - line.from.y) <= MAX_GROUND_SLOPE * (line.to.x - line.from.x);
}

// A body that overlaps a border by no more than this only touches it.
static inline double terrain_skin(const Terrain *terrain) {
    return 1e-4 * terrain->radius + TOLERANCE;
}

Borders borders_build(const Terrain *terrain, Arena *arena);

// Whether the area, which may be NULL, is a ladder that the body climbs.
bool terrain_climbs(const Terrain *terrain, const Area *area);

// Returns the area at the point, unless it is a ladder; or NULL.
const Area *terrain_area_at(const Terrain *terrain, Vec2 point);

// Whether no wall is at the point, or on the line between two.
bool terrain_is_open(const Terrain *terrain, Vec2 point);
bool terrain_is_open_between(const Terrain *terrain, Vec2 from, Vec2 to);

// An iterator over the borders of some kinds that may overlap a box.
typedef struct {
    const Terrain *terrain;
    Box box;
    unsigned kinds;
    bool is_past_walls;
    BoxScan boxes;
} BorderScan;

void border_scan_begin(BorderScan *scan, const Terrain *terrain, Box box, unsigned kinds);
bool border_scan_next(BorderScan *scan, Border *border);

// Whether a disc of that radius can go along the way.
bool terrain_is_clear(const Terrain *terrain, Segment way, double radius, unsigned kinds);

typedef struct {
    double run;  // how far the body gets
    Vec2 normal; // of the border that stops it; zero if none does
} Sweep;

// A border that the body already overlaps stops it only from going deeper.
Sweep terrain_sweep(const Terrain *terrain, Vec2 from, Vec2 direction, double distance, unsigned kinds);

typedef LIST(Span) SpanList;

// Lists the parts of the way on which no border overlaps the body, as distances from its start.
void terrain_clip(const Terrain *terrain, Segment way, unsigned kinds, SpanList *clear);

// Returns the first time in `times` at which the wall stops a body on the curve, or infinity.
double terrain_contact(const Terrain *terrain, const Parabola *curve, Span times, Segment wall);

// Whether the border stops a body anywhere on the curve.
bool terrain_stops(const Terrain *terrain, const Parabola *curve, Border border);
