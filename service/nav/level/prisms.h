// Raycasts against upright prisms, which stand for obstacles and doors on a raw level.
#pragma once

#include "service/base/box_tree.h"

typedef struct {
    const Vec2 *points; // the outline, which may be concave or cross itself
    int count;
    double bottom, top;
} Prism;

// A zeroed set is empty.
typedef struct {
    const Prism *items;
    BoxTree tree;
} PrismSet;

// The prisms must last as long as `arena`.
PrismSet prisms_index(Work *work, Arena *arena, const Prism *prisms, int count);

// The ray covers from + t * (to - from), for t within `range`. Returns the t of its first hit, or infinity.
// `stands` says which prisms count, unless it is NULL.
double prisms_first_hit(Work *work, const PrismSet *set, const bool *stands, Point from, Point to,
                        Span range);
