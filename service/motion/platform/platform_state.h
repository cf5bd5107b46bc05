// What a platformer remembers between ticks. Positions are in the side view, in which up is +y.
#pragma once

#include "service/base/duration.h"
#include "service/nav/platform/platforms.h"

typedef enum {
    STANCE_STANDING,
    STANCE_CLIMBING_UP,
    STANCE_CLIMBING_DOWN,
    STANCE_FALLING,
    STANCE_ARC_TO_GROUND,
    STANCE_ARC_TO_LADDER,
    STANCES
} Stance;

enum { MAX_PLAN_KEY = (1 << 28) - 1 };

typedef struct {
    Stance stance;
    Arc arc;
    double seconds; // since the arc began; in a fall, since the body would have been at rest

    uint32_t plan_key; // a hash of the graph, the agent's platform and the goal; 0 with no plan
    int plan_edge;     // the edge by which to leave the platform

    Duration target_airborne_for; // 0 unless the target has just left the ground
    Vec2 target_ground;           // where it did

    // These last one tick.
    Footing footing; // none in the air, or in a wall
    bool keeps_plan;
} PlatformMemory;

static inline bool stance_is_climbing(Stance stance) {
    return stance == STANCE_CLIMBING_UP || stance == STANCE_CLIMBING_DOWN;
}

static inline bool stance_is_airborne(Stance stance) {
    return stance >= STANCE_FALLING;
}

static inline bool stance_is_on_arc(Stance stance) {
    return stance == STANCE_ARC_TO_GROUND || stance == STANCE_ARC_TO_LADDER;
}
