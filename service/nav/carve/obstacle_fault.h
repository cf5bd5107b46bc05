// The check of an obstacle that a game has posted.
#pragma once

#include "service/nav/obstacle.h"

typedef enum {
    OBSTACLE_OK,
    OBSTACLE_NO_SHAPE,    // it has neither points nor a position
    OBSTACLE_TWO_SHAPES,  // it has points, and also a position or a radius
    OBSTACLE_NO_POSITION, // it has only a radius
    OBSTACLE_BAD_RADIUS,  // the radius is not from MIN_OBSTACLE_RADIUS to MAX_RADIUS
    OBSTACLE_NO_AREA,     // the points enclose no area on the ground plane
} ObstacleFault;

#define MIN_OBSTACLE_RADIUS 1e-6

// The obstacle's coordinates must be in bounds.
ObstacleFault obstacle_fault(Plane plane, const Obstacle *obstacle);
