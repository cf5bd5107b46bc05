// One agent during one tick. Each module declares its own part of the struct, in its *_state.h.
#pragma once

#include "service/memory/memory.h"

struct Agent {
    World *world;
    const PostedAgent *posted;
    Entity *self;
    const Monster *monster;    // NULL if the monster or the path is unknown, and then the agent only stands
    const Stats *stats;        // for this tick. Read them here, never from the monster.
    const QueryFilter *filter; // the monster's, with this tick's `costs`
    const Path *path;          // or NULL
    const MapView *view;       // set with `monster`
    const Map *map;            // where the agent may move. Its triangles are those of the world's map.
    Memory memory;
    SenseState sense;
    BrainState brain;
    PickState picks;
    CombatState combat;
    MotionState motion;
    TurnState turn;
    bool respawned;
    Decision *decision;
    Explanation *explanation; // NULL unless the snapshot asks to explain
};

// Adds an event to the reply, with the agent as its source.
void agent_emit(Agent *agent, Event event);

// Random numbers are counter-based: a hash of this stream and the agent's `draws`. The stream depends only on
// the snapshot's seed and the agent's id.
uint64_t agent_random_stream(const Agent *agent);

// Returns a number in [0, 1), which stays the same for one `purpose` until `draws` advances.
double agent_random(const Agent *agent, uint64_t purpose);

// Returns a new number in [0, 1), and advances `draws`.
double agent_next_random(Agent *agent);

// Ends an action with success. `leftover` is the unused part of the tick, which goes to the next wait or
// skill so that a long `dt` slows neither.
Status agent_end_timed_action(const Agent *agent, ActiveNode *active, Duration leftover);

static inline Vec3 agent_position(const Agent *agent) {
    return agent->posted->body.position;
}

static inline Vec2 agent_ground_of(const Agent *agent, Vec3 point) {
    return ground_of(agent->world->map->plane, point);
}

static inline Point agent_point_of(const Agent *agent, Vec3 point) {
    return point_of(agent->world->map->plane, point);
}

// Returns the world position of a ground point, at the agent's current height.
static inline Vec3 agent_world_of(const Agent *agent, Vec2 point) {
    return world_of(agent->world->map->plane, vec2_quantize(point),
                    agent->motion.height + agent->motion.lift);
}

static inline double agent_height_gap(const Agent *agent, Vec3 point) {
    Plane plane = agent->world->map->plane;
    return height_of(plane, point) - height_of(plane, agent_position(agent));
}
