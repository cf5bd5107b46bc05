#include "service/combat/aim.h"

#include "service/base/angle.h"
#include "service/motion/turn.h"

// In degrees. The tolerance is more than the rounding of a direction in `memory`.
#define ANGLE_TOLERANCE 1e-3

// In degrees, to either side.
#define CASTING_ANGLE 10

Vec2 aim_ideal(const Agent *agent, const Skill *skill, Vec2 offset) {
    if (aim_is_tied_to_axis(agent, skill))
        offset.y = 0;
    return vec2_unit_or(offset, aim_of(agent, skill));
}

bool aim_is_within(Vec2 direction, Vec2 offset, double degrees) {
    // The first test avoids computing an angle for most agents, which turn at once.
    return (vec2_dot(direction, offset) >= 0 && fabs(vec2_cross(direction, offset)) <= TOLERANCE) ||
           fabs(angle_between(direction, offset)) <= degrees + ANGLE_TOLERANCE;
}

bool aim_passes_within(Vec2 direction, Vec2 offset, double width) {
    return (vec2_dot(direction, offset) >= 0 && fabs(vec2_cross(direction, offset)) <= width) ||
           aim_is_within(direction, offset, 0);
}

bool aim_is_for_casting(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset) {
    return !skill->is_hostile ||
           aim_is_within(direction, offset, aim_is_tied_to_axis(agent, skill) ? 90 : CASTING_ANGLE);
}

// A head start may take up to a tick off the windup, but the agent always has the first tick to turn in.
Vec2 aim_predict(const Agent *agent, const Skill *skill, Vec2 offset) {
    Duration dt = agent->world->dt, turning = skill->windup - skill->lock - dt;
    Vec2 ideal = aim_ideal(agent, skill, offset);
    return aim_is_tied_to_axis(agent, skill)
               ? ideal
               : turn_predict(agent, aim_of(agent, skill), ideal,
                              turning > dt ? duration_seconds(turning) : agent->world->snapshot->dt);
}

// A box behind the body is on target only until the body has turned.
bool aim_is_possible(const Agent *agent, const Skill *skill, Vec2 offset, double radius) {
    return skill->type->is_on_target(agent, skill, aim_ideal(agent, skill, offset), offset, radius) ||
           (skill->box_ahead < 0 &&
            skill->type->is_on_target(agent, skill, aim_predict(agent, skill, offset), offset, radius));
}
