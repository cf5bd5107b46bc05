// Routes over areas and links, and on a derived map. A flow field gives a point's route, which is then
// refined, and widened for the body.
#pragma once

#include "service/nav/field/flow_field.h"
#include "service/nav/field/waypoints.h"
#include "service/nav/routing/planner.h"
#include "service/nav/routing/route_leg.h"

// Enough for the ring of goals that `flee` tries, and for the nearest points round a goal that is walled off.
enum { FIELDS_KEPT = 32 };

// Set the first two members, and zero the rest.
typedef struct {
    TravelCosts *costs;
    Planner *planner; // for the stretches that widening cannot mend
    Gaps gaps;
    FlowField fields[FIELDS_KEPT];
    int fields_begun;
    bool is_goal_common; // the caller may set this, to have the field from the map's cache
    FlowField shared;
    Waypoints waypoints, rival;
    TurnList pending, widened;
    PointList stretch;
} FieldPlanner;

// Returns false if there is no route. With a finite `run`, the leg may be truncated beyond that length.
bool field_planner_find(FieldPlanner *planner, Spot start, Spot end, double run, RouteLeg *leg);

// The cost of a point's route, or infinity if that is not under `most`.
double field_planner_cost(FieldPlanner *planner, Spot start, Spot end, double most);

// A quick test: if true, an earlier search has shown that no route leads from the start to the end.
bool field_planner_rules_out(FieldPlanner *planner, Spot start, Spot end);
