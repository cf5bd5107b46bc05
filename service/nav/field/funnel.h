// The funnel algorithm (Lee and Preparata, 1984), over a tree of taut routes that all end at one goal. Many
// funnels share the tree, so a funnel is only three of its nodes.
#pragma once

#include "service/nav/map.h"

typedef enum {
    NODE_AT_VERTEX, // `place` is an edge that leaves the vertex
    NODE_AT_BORDER, // `place` is the sample of a portal between two costs
    NODE_AT_LINK,   // `place` is the arc that starts here
    NODE_AT_EXIT,   // `place` is the arc that ends here
    NODE_AT_GOAL,
} FunnelNodeKind;

// A point at which a route may bend, and the route from there to the goal.
typedef struct {
    Vec2 at;
    Vec2 heading; // from the parent to here; zero if the route need not be smooth at this node
    double cost, length;
    float leg; // the distance to the parent
    int parent, place;
    uint8_t kind;
    int8_t parent_side; // 1 or -1 for the way that the route turns round a wall at the parent; else 0
} FunnelNode;

// `left` and `right` are the ends of a portal, looking away from the goal. Their routes meet at `apex`.
typedef struct {
    int left, right, apex;
} Funnel;

// Returns the last node of the chain that the point is beyond, or the apex. `side` is 1 for the left chain.
static inline int funnel_search_chain(const FunnelNode *nodes, int node, int apex, Vec2 point, double side) {
    for (; node > apex; node = nodes[node].parent) {
        Vec2 from = nodes[nodes[node].parent].at, run = vec2_sub(nodes[node].at, from);
        // A point on the chain's own leg is not beyond it, however it was rounded.
        if (side * vec2_cross(run, vec2_sub(point, from)) > TOLERANCE * (fabs(run.x) + fabs(run.y)))
            return node;
    }
    return apex;
}

// For a point beyond the portal: returns the node that its taut route goes to first. `side` becomes 1 if that
// node is on the left chain, -1 if on the right, and 0 if it is the apex.
static inline int funnel_tangent(const FunnelNode *nodes, Funnel funnel, Vec2 point, int *side) {
    int node = funnel_search_chain(nodes, funnel.right, funnel.apex, point, -1);
    *side = -1;
    if (node != funnel.apex)
        return node;
    node = funnel_search_chain(nodes, funnel.left, funnel.apex, point, 1);
    *side = node != funnel.apex;
    return node;
}

// How much longer than a point's a disc's route is, for turning at the node to that heading. It is the arc,
// and the slant of a leg between two turns to opposite sides.
static inline double funnel_widening(const FunnelNode *node, Vec2 heading, int side, double radius) {
    double square = vec2_distance_sq(node->heading, heading);
    double angle = sqrt(square) * (1 + square * (1.0 / 24 + square / 40));
    return radius * (angle + (node->parent_side == -side ? radius / max_of(node->leg / 2, radius) : 0));
}
