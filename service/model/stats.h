// The numbers of a monster's movement and senses.
#pragma once

#include "service/base/duration.h"

typedef struct {
    double sight, lose_sight, near;
    double fov;
    Vec2 cone_edge; // the left edge of the view cone, for an agent that faces +x
    bool through_walls;
    double eye_height;
    double hearing;
    Duration forget_after;
    Duration notice_time; // to spot an enemy at the edge of sight
} Senses;

// The engine reads these only through Agent.stats, which points to the monster's `base_stats` unless an
// expression or an effect changes them.
typedef struct {
    double speed;        // with effects
    double own_speed;    // without them
    double speed_factor; // of the effects, for any other speed. A stun does not count.
    double turn_rate, turn_ease;
    double altitude;                            // for MODE_FLY
    double gravity, jump_height, jump_distance; // for MODE_PLATFORM
    Senses senses;
    bool is_stunned;
} Stats;

typedef struct StatFormulas StatFormulas;
