// A whole flow field that ticks and their threads share through the map's cache, for a goal that a crowd
// walks to.
#pragma once

#include "service/nav/field/flow_field.h"

// Returns the field, searched to its end. It lasts as long as the job, and flow_field_begin must not be
// called on it.
FlowField shared_field_get(const TravelCosts *costs, const Gaps *gaps, Spot goal);
