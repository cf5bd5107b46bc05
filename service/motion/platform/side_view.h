// The level as one monster finds it from the side, for one batch of a tick.
#pragma once

#include "service/base/heap.h"
#include "service/motion/motion.h"
#include "service/nav/platform/search.h"

typedef struct VantageMemo VantageMemo;

typedef struct {
    const Monster *monster;
    const QueryFilter *filter;
    double jump_height, jump_distance;
    const PlatformGraph *graph;
    const Platforms *platforms;
    Terrain terrain;
    bool has_doors_to_open;
    PlatformRouter *router;
    VantageMemo *vantages; // made on first use
    Heap queue;            // scratch for a search
} SideView;

// For a monster that is no platformer, the graph has only the ground, with no regard to areas.
SideView *side_view_get(const Agent *agent);

PlatformBody side_view_body(const Monster *monster);

// Whether a platformer that is put at one point can get to the other.
bool side_view_connects(Work *work, const PlatformLevel *level, const Monster *monster, Vec2 from, Vec2 to);

static inline Vec2 side_view_position(const Agent *agent) {
    return side_view_of(agent->map, agent->motion.at);
}

static inline Point side_view_point(const Agent *agent, Vec2 at) {
    return (Point){side_view_of(agent->map, at), agent->motion.height};
}

// Returns where the agent stands or climbs, or else where it will land.
Footing side_view_next_footing(const Agent *agent, const SideView *view);

// Moves the agent straight to the point. It neither turns nor spends time.
void side_view_step(Agent *agent, Vec2 to);

// Sets the decision's `link`, unless the agent has been on one of the map's links in this tick.
void side_view_report(Agent *agent, const char *kind, double progress);
