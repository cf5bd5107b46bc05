// A wall that lasts for one request, as a game posts it.
#pragma once

#include "service/base/vec.h"

enum { MAX_POSTED_OBSTACLES = 10000 };

// A polygon if it has points, and otherwise a circle.
typedef struct {
    const char *id; // the game's own name for the obstacle, or NULL. It changes no reply.
    const Vec3 *points;
    int point_count;
    Vec3 position;
    bool has_position;
    double radius;
    bool see_through;
    bool one_way; // the obstacle blocks nothing, but a platformer can stand on its top
} Obstacle;

static inline bool obstacle_is_in_bounds(const Obstacle *obstacle) {
    for (int i = 0; i < obstacle->point_count; i++)
        if (!vec3_is_in_bounds(obstacle->points[i]))
            return false;
    return vec3_is_in_bounds(obstacle->position);
}
