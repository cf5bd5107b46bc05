// Aiming: where a skill points, now and after turning. Offsets are on the ground, from the agent to the
// target.
#pragma once

#include "service/combat/skill_type.h"
#include "service/motion/locomotion.h"

// Whether the turret aims the skill. A box and a dash always go by the body's facing.
static inline bool aim_uses_turret(const Agent *agent, const Skill *skill) {
    return agent->monster->has_turret && !skill->type->dash && !skill->has_box;
}

// Returns where the skill points now.
static inline Vec2 aim_of(const Agent *agent, const Skill *skill) {
    return aim_uses_turret(agent, skill) ? agent->memory.aim : agent->memory.facing;
}

// The body of a side-scroller or a platformer points only along x.
static inline bool aim_is_tied_to_axis(const Agent *agent, const Skill *skill) {
    return faces_along_x(agent) && !aim_uses_turret(agent, skill);
}

// Returns where the skill would point, given all the time that it needs.
Vec2 aim_ideal(const Agent *agent, const Skill *skill, Vec2 offset);

// Whether `direction` is within that many degrees of `offset`.
bool aim_is_within(Vec2 direction, Vec2 offset, double degrees);

// Whether a ray along `direction` passes within `width` of `offset`.
bool aim_passes_within(Vec2 direction, Vec2 offset, double width);

// Whether `direction` is near enough to `offset` for a skill that needs no true aim. Only a hostile skill
// needs the agent to face its subject.
bool aim_is_for_casting(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset);

// The share of a body's width that a straight attack aims within, so that the attack does more than graze.
static inline double aim_share_of_width(const Agent *agent, const Skill *skill) {
    return aim_is_tied_to_axis(agent, skill) ? 1 : 0.5;
}

// Returns where the skill would point when its aim is fixed, if the skill started on this tick.
Vec2 aim_predict(const Agent *agent, const Skill *skill, Vec2 offset);

// Whether the skill can be on target, now or after turning.
bool aim_is_possible(const Agent *agent, const Skill *skill, Vec2 offset, double radius);
