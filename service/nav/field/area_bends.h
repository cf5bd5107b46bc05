// A body passes a corner a radius away from where a point does, and so may enter a costly area that the
// point's route only touches. A bend on the area's border leads the body out again.
#pragma once

#include "service/nav/field/waypoints.h"

// Adds a bend to each leg at a corner that is cheaper with one.
void area_bends_add(const FlowField *field, Waypoints *list);

// `widened` is the body's way between those two waypoints. If it is cheaper with a bend, this puts its
// corners and that bend between the two, and returns true.
bool area_bends_add_to_widened(const FlowField *field, const TurnList *widened, Waypoints *list, int first,
                               int last);

// How many bends the list may gain. It is 0 if none can help.
int area_bends_limit(const FlowField *field, const Waypoints *list);

// The cost of a leg of a widened route, with the bend that area_bends_add_to_widened() would give the leg.
double area_bends_leg_cost(const FlowField *field, Waypoint from, Waypoint to);
