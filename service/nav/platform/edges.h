// The ways from one platform to another.
#pragma once

#include "service/nav/platform/platforms.h"

#define JUMP_KIND "jump"
#define DROP_KIND "drop"

typedef enum { EDGE_JOIN, EDGE_ARC, EDGE_LINK } EdgeKind;

typedef struct {
    EdgeKind kind;
    Footing from, to;
    double cost;
    double rise; // of an arc
    int link;    // an index of the map's links
    bool is_reversed;
} PlatformEdge;

typedef LIST(PlatformEdge) EdgeList;

// A place from which arcs were sought, with the arcs that were found.
typedef struct {
    Vec2 at;
    int role;   // tells apart the origins at one place
    Box extent; // the arcs depend on nothing outside this
    int first_edge, edge_count;
} JumpOrigin;

typedef struct {
    const JumpOrigin *items; // sorted by place and role
    int count;
} JumpOrigins;

// Adds an edge each way wherever two platforms meet, but none into a forbidden area from outside.
void edges_add_joins(Work *work, const Platforms *platforms, EdgeList *edges);

// Adds the map's own links. The body enters a link from no farther than `reach` below its end.
void edges_add_links(const Terrain *terrain, const Platforms *platforms, double reach, EdgeList *edges);
