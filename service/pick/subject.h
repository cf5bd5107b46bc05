// The subject of an action: the pick that its `on` names, which is the target by default.
#pragma once

#include "service/sense/target.h"

Subject subject_of_place(Vec3 position);
Subject subject_of_object(const Object *object, Vec3 position);
Subject subject_of_body(Entity *entity, Vec3 position, bool is_located);

// Returns a hash of the id, or of a place's position. It is never 0.
uint64_t subject_key(const Subject *subject);

// For one of the brain's own picks, or PICK_KEPT.
static inline OwnPick *subject_own_pick(const Agent *agent, int pick) {
    return pick == PICK_KEPT ? agent->memory.skill.kept : &agent->memory.picks.own[pick - FIRST_OWN_PICK];
}

// For any pick but the target.
Subject subject_of_other_pick(const Agent *agent, int pick);

static inline Subject subject_of_pick(const Agent *agent, int pick) {
    if (pick != PICK_TARGET)
        return subject_of_other_pick(agent, pick);
    const TargetMemory *target = &agent->memory.target;
    return (Subject){.entity = agent->sense.target,
                     .id = target->id,
                     .position = target->known_at,
                     .was_at = agent->sense.target_was_at,
                     .exists = target->id != NULL,
                     .is_body = true,
                     .is_live = target_is_alive(agent),
                     .is_located = target_is_located(agent),
                     .has_moved = agent->sense.target_moved};
}

static inline Subject subject_of(const Agent *agent) {
    return subject_of_pick(agent, agent->picks.on);
}

// Makes the pick the subject, and returns the pick that was.
static inline int subject_switch(Agent *agent, int pick) {
    int before = agent->picks.on;
    agent->picks.on = pick;
    return before;
}

static inline bool subject_is_target(const Agent *agent) {
    return agent->picks.on == PICK_TARGET;
}

static inline bool subject_is_live(const Agent *agent) {
    return subject_of(agent).is_live;
}

// An object or a place has no radius.
static inline double subject_radius(const Agent *agent) {
    Subject subject = subject_of(agent);
    return subject.entity ? subject.entity->radius : subject.is_body ? DEFAULT_RADIUS : 0;
}

// Returns the distance to the subject's last known position; infinity with no subject.
double subject_distance(const Agent *agent);

// Returns the vector on the ground to that position.
Vec2 subject_offset(const Agent *agent);

// Returns the subject's velocity on the ground: as posted, or else from its movement since the last tick.
// Zero unless the subject is located.
Vec2 subject_velocity(const Agent *agent);

// Returns the subject's speed in 3D, likewise.
double subject_speed(const Agent *agent);

// Returns the direction on the ground in which the subject faces, as the agent knows it; zero if it has none.
// This function is in observations.c.
Vec2 subject_facing(const Agent *agent);

// Returns the distance at which the agent's and the subject's bodies touch.
double subject_touching(const Agent *agent);
