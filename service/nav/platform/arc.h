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

typedef struct {
    Span times;
    double reach;
    double slack;   // a time may be early by this much distance
    bool takes_any; // any time of contact will do, which is quicker to find than the first
} ContactQuery;

// Returns the first time at which the curve comes within reach of the wall, from the wall's left; or
// infinity.
double parabola_meets_wall(const Parabola *curve, const ContactQuery *query, Segment wall);

// Returns the time at which the curve passes `height` above the line from its left side, or infinity.
double parabola_crosses(const Parabola *curve, Segment line, double height);
