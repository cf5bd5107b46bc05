// A monster's speed, turning and senses.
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

// Speed, turning and senses. The engine reads them only through Agent.stats, which points to the monster's
// `base_stats`.
typedef struct {
    double speed, turn_rate, turn_ease;
    Senses senses;
} Stats;

typedef struct StatFormulas StatFormulas;
