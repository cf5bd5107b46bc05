// A flyer's part of an agent. On a navmesh, MotionState's `height` is that of the floor under a flyer, and
// its `lift` is the rest.
#pragma once

#include "service/base/vec.h"

// A straight way through the air, which may leave a navmesh's floor. Its ends have the heights of floors.
typedef struct {
    bool is_set;
    bool is_link; // the course is part of a route, and does not lead to the goal itself
    Point from, to;
} FlightCourse;

// A target to come down to. The flyer is at most `gap` above or below it at `distance` on the ground.
typedef struct {
    bool is_set;
    Point target;
    double gap, distance;
    double slope; // of the glide, from farther out
} FlightDescent;

// The flight so far in this tick.
typedef struct {
    Point position;  // where the flyer is after `seconds`. Its Locomotion may since have moved on.
    double floor;    // the height of the floor at `position`
    double seconds;  // of the tick
    double walked;   // MotionState's, at `position`
    PointList trail; // the posted position and every turn, up to `position`; empty if it has not moved
    bool is_in_wall;
    FlightDescent descent;
} FlightState;
