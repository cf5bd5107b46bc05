// One tick's working state. Entities are the world as it was posted, and no agent's decision changes them.
#pragma once

#include "service/memory/mind.h"
#include "service/nav/route.h"
#include "service/path.h"
#include "service/reply.h"

typedef struct Crowd Crowd;
typedef struct NodeMarks NodeMarks;

// An agent or a target, as others sense it.
typedef struct {
    const Body *body;
    uint64_t team;
    double radius;
    bool alive;
    Spot spot; // its triangle is NONE until world_spot is asked
} Entity;

typedef struct {
    Work *work;
    const Snapshot *snapshot;
    const Map *map;
    Duration dt;
    Entity *entities; // in order of id, so the lower address is the lower id
    int entity_count;
    Router *router;
    Crowd *crowd;     // made on first use
    NodeMarks *marks; // likewise
    Reply *reply;
} World;

// This tick's movement so far.
typedef struct {
    Vec2 at;
    Vec2 heading;
    double walked, seconds_left;
    bool cramped;
} Stride;

// The last search for the nearest enemy that an agent sees, other than `target`.
typedef struct {
    bool taken;
    const Entity *target;
    Entity *nearest;
} Glance;

typedef struct {
    World *world;
    const PostedAgent *posted;
    Entity *self;
    const Monster *monster;
    const Path *path; // or NULL
    Mind mind;
    Vec2 posted_facing;
    const char *target_before; // as the tick began
    Entity *target;            // NULL too if the target has left the snapshot
    bool target_forced, target_visible;
    Glance glance;
    Duration spare; // left of the last tick when its wait or skill ended; NEVER if none did
    bool respawned;
    Stride stride;
    Decision *decision;
} Agent;

// Every entity, with an agent's radius still to be set from its monster.
void world_populate(World *world);

// NULL if there is none.
Entity *world_find(const World *world, const char *id);

Spot world_spot(World *world, Entity *entity);

// Whether no wall stands between the two.
bool world_line_is_open(World *world, Entity *from, Entity *to);

void world_add_problem(World *world, ProblemCode code, int index, const char *subject);

// Fills in the event's source.
void agent_emit(Agent *agent, Event event);

// In [0, 1), and the same for one `purpose` until the agent's `draws` moves on.
double agent_chance(const Agent *agent, uint64_t purpose);

// In [0, 1), anew each time.
double agent_draw(Agent *agent);

double agent_max_hp(const Agent *agent);

// Succeeds, and passes what is left of the tick on to the next wait or skill, so that `dt` slows neither.
Status agent_end_timed_action(Agent *agent, Duration spare);

static inline Vec3 agent_position(const Agent *agent) {
    return agent->posted->body.position;
}

static inline Vec2 agent_ground_of(const Agent *agent, Vec3 point) {
    return ground_of(agent->world->map->plane, point);
}
