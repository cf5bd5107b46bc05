// The parabola of a jump or a drop. Its shape does not depend on gravity, which only sets its duration.
#pragma once

#include "service/base/box_tree.h"

// Up is +y. `rise` is the height of the apex above `from`, and is 0 for a drop.
typedef struct {
    Vec2 from, to;
    double rise;
} Arc;

// The position at time t, from 0 to 1, is from + velocity * t - (0, sag * t * t).
typedef struct {
    Vec2 from, velocity;
    double sag;
    Box box;
} Parabola;

Parabola parabola_of(Arc arc);

static inline Vec2 parabola_at(const Parabola *curve, double time) {
    return (Vec2){curve->from.x + curve->velocity.x * time,
                  curve->from.y + (curve->velocity.y - curve->sag * time) * time};
}

static inline double parabola_seconds(const Parabola *curve, double gravity) {
    return sqrt(2 * curve->sag / gravity);
}

// Returns the first time in `times` at which the curve comes within `reach` of the wall, from the wall's
// left, or infinity. The time may be early by as much as is `slack` in distance.
double parabola_meets_wall(const Parabola *curve, Span times, Segment wall, double reach, double slack);

// Returns the time at which the curve passes `height` above the line from its left side, or infinity.
double parabola_crosses(const Parabola *curve, Segment line, double height);
