// Platforms: the lines along which the centre of a body can walk or climb. Ground runs from left to right,
// and a ladder from bottom to top.
#pragma once

#include "service/nav/platform/terrain.h"

// In radii. A body is on the ground from this far in it, as when a game posts feet, to this far above it.
#define MAX_SUNK 1.25
#define MAX_HOVER 0.1

// In radii. Platforms that come this near are joined.
#define JOIN_GAP 0.05

typedef enum { PLATFORM_SOLID, PLATFORM_ONE_WAY, PLATFORM_LADDER_TOP, PLATFORM_LADDER } PlatformKind;

typedef enum { END_JOINED, END_AT_AREA, END_AT_WALL, END_AT_LEDGE } PlatformEnd;

typedef struct {
    Vec2 at;
    double along; // the distance from the platform's first point
    int platform;
} PlatformPoint;

// A platform is all of one kind and in one area. It overhangs a ledge until the body is clear of it, as a box
// collider does. A body passes over the overhang, but has no goal there.
typedef struct {
    PlatformKind kind;
    PlatformEnd ends[2];
    int first, last; // its points; there are at least two
    Span firm;       // the part that is no overhang
    double cost, speed;
    double half_width; // of a ladder
    bool is_forbidden;
} Platform;

typedef struct {
    const Platform *items;
    const PlatformPoint *points;
    int count, point_count;
    BoxTree tree; // item i is the leg from point i; a platform's last point has a leg of no length
    Box box;
    double radius;
    double widest_ladder; // the largest `half_width`
} Platforms;

typedef struct {
    LIST(Platform) items;
    LIST(PlatformPoint) points;
} PlatformList;

// A place on a platform.
typedef struct {
    int platform; // or NONE
    double along;
} Footing;

#define NO_FOOTING ((Footing){NONE, 0})

// Starts a platform at the point. platform_list_extend then adds the others.
void platform_list_start(Work *work, PlatformList *list, Platform platform, Vec2 at);
void platform_list_extend(Work *work, PlatformList *list, Vec2 at);

Platforms platforms_index(Work *work, Arena *arena, const PlatformList *list, double radius);

static inline double platform_length(const Platforms *platforms, int platform) {
    return platforms->points[platforms->items[platform].last].along;
}

static inline bool footing_is_on_ladder(const Platforms *platforms, Footing footing) {
    return platforms->items[footing.platform].kind == PLATFORM_LADDER;
}

// Returns the point that starts the footing's leg.
const PlatformPoint *footing_leg(const Platforms *platforms, Footing footing);

Vec2 footing_position(const Platforms *platforms, Footing footing);

// Returns the nearest footing that is no overhang.
Footing footing_made_firm(const Platforms *platforms, Footing footing);

// Returns the platform's footing at the point's x, or for a ladder at its y; or else at the nearer end.
Footing platforms_project(const Platforms *platforms, int platform, Vec2 point);

// An iterator over the legs that may overlap a box.
typedef struct {
    const Platforms *platforms;
    Box box;
    BoxScan boxes;
} LegScan;

void leg_scan_begin(LegScan *scan, Work *work, const Platforms *platforms, Box box);

// Returns the leg's first point, which its second follows; or NULL at the end.
const PlatformPoint *leg_scan_next(LegScan *scan);

// How far from a point to look for ground.
typedef struct {
    double above_solid, above_one_way, below;
} GroundRange;

// Returns the nearest ground straight above or below the point. `below` may be infinite. Walls are ignored.
Footing platforms_find_ground(Work *work, const Platforms *platforms, Vec2 point, GroundRange range);

// Returns the nearest ladder that the point is on, or within `margin` of.
Footing platforms_find_ladder(Work *work, const Platforms *platforms, Vec2 point, double margin);

// Returns the ground that a body of that radius stands on at the point, or else the ladder that it holds.
Footing platforms_find_foothold(Work *work, const Platforms *platforms, Vec2 point, double radius);

// Returns the ground that the point would fall to, within `depth` and through no wall.
Footing platforms_find_below(const Terrain *terrain, const Platforms *platforms, Vec2 point, double depth);

// Returns the foothold at the point for the terrain's body, or else the ground below.
Footing platforms_locate(const Terrain *terrain, const Platforms *platforms, Vec2 point, double depth);
