// A point's route through a flow field, as a list.
#pragma once

#include "service/nav/field/flow_field.h"
#include "service/nav/routing/tangents.h"

// A change to a route must save this share of the cost of the legs that it touches.
#define LEAST_SAVING 1e-4

typedef struct {
    Spot spot;
    Turn turn;              // has an edge only at a corner
    const FunnelNode *node; // NULL at the start, and for a bend that the field did not make
} Waypoint;

typedef LIST(Waypoint) Waypoints;

// Lists the start, and the route's nodes from `first`. With a finite `run`, the list may end at a link's
// exit, or once it is long enough for a cached route.
void waypoints_list(const FlowField *field, Spot start, int first, double run, Waypoints *list);

// The spot at a point of the sample's edge.
Spot waypoints_spot_on_border(const FlowField *field, const PortalSample *sample, Vec2 at);

// These are of the body's leg between two waypoints. The cost runs from the middle of one corner's arc to the
// middle of the next.
double waypoints_leg_cost(const FlowField *field, const Waypoint *from, const Waypoint *to);
bool waypoints_leg_is_open(const FlowField *field, const Waypoint *from, const Waypoint *to);

// The cost of the whole route that the list starts.
double waypoints_cost(const FlowField *field, const Waypoints *list);

// Only a flat map has a radius to widen by.
static inline Waypoint waypoint_at(Turn turn) {
    return (Waypoint){.spot.position = turn.position, .turn = turn};
}

static inline bool waypoint_is_at_link(const Waypoint *waypoint) {
    return waypoint->node && (waypoint->node->kind == NODE_AT_LINK || waypoint->node->kind == NODE_AT_EXIT);
}

static inline bool waypoint_is(const Waypoint *waypoint, FunnelNodeKind kind) {
    return waypoint->node && waypoint->node->kind == kind;
}
