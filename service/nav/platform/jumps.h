// Finds the jumps and drops between platforms.
#pragma once

#include "service/nav/platform/edges.h"

// The arcs of the same body on the same map, before obstacles and doors changed it.
typedef struct {
    const Platforms *platforms;
    const PlatformEdge *edges;
    JumpOrigins origins;
    const Box *changes;
    int change_count;
    BoxTree change_tree;
} KnownJumps;

typedef struct {
    const Terrain *terrain;
    const Platforms *platforms;
    double height, distance; // the body's limits
    const KnownJumps *known; // or NULL
} JumpQuery;

// Adds the arcs to `edges`, which already has the joins. The result is in `arena`.
JumpOrigins jumps_find(const JumpQuery *query, Arena *arena, EdgeList *edges);

// Finds a jump to a platform from a point that is on none. Returns NO_FOOTING if there is no such jump.
Footing jumps_find_escape(const JumpQuery *query, Vec2 from, Arc *arc);
