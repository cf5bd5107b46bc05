// A point's route through a flow field, as a list, and its local refinement.
#pragma once

#include "service/nav/field/flow_field.h"
#include "service/nav/routing/tangents.h"

typedef struct {
    Spot spot;
    Turn turn;              // has an edge only at a corner
    const FunnelNode *node; // NULL at the start, and for a bend that the field did not make
} Waypoint;

typedef LIST(Waypoint) Waypoints;

// Lists the start, and the route's nodes from `first`. With a finite `run`, the list may end at a link's
// exit, or once it is long enough for a cached route.
void waypoints_list(const FlowField *field, Spot start, int first, double run, Waypoints *list);

// A field's routes bend only at vertices and samples. This slides each bend on a border to where Snell's law
// has it, and drops the bends that save nothing.
void waypoints_refine(const FlowField *field, Waypoints *list);

// Widening moves a route by up to its radius, perhaps into a costly area. If `widened`, which is the body's
// way between those two waypoints, is cheaper with a bend at a vertex of that area, this puts its corners and
// that bend between the two, and returns true.
bool waypoints_bend_round_area(const FlowField *field, const TurnList *widened, Waypoints *list, int first,
                               int last);

// The cost of the whole route that the list starts.
double waypoints_cost(const FlowField *field, const Waypoints *list);

static inline bool waypoint_is(const Waypoint *waypoint, FunnelNodeKind kind) {
    return waypoint->node && waypoint->node->kind == kind;
}
