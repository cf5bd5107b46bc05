// The way round one corner for a body of some radius.
//
// The true way is an arc. A bend is a chain of lines that touch that arc from outside, so it never cuts
// the corner and is at most 0.9% longer. Its nodes, where those lines meet, are where routes turn.
#pragma once

#include "service/nav/map.h"

enum { MAX_BEND_NODES = 64 };

// How far a node can be from its corner, in radii.
#define BEND_REACH 1.0125

typedef struct {
    Vec2 position;
    Vec2 normal_after; // of the line to the next node
    bool has_room;
} BendNode;

typedef struct {
    int64_t steps; // that it took to build
    int count;
    BendNode nodes[];
} Bend;

static inline size_t bend_size(int node_count) {
    return sizeof(Bend) + (size_t)node_count * sizeof(BendNode);
}

// `bend` has room for MAX_BEND_NODES.
void bend_build(Work *work, const Map *map, const Corner *corner, double radius, Bend *bend);

// A quick test: false if no taut line from `point` touches any bend of this radius at the corner.
bool bend_may_be_touched(const Corner *corner, double radius, Vec2 point);

// The nodes, a bit each, at which a taut line from `point` touches the bend.
uint64_t bend_touched_nodes(const Bend *bend, const Corner *corner, double radius, Vec2 point);
