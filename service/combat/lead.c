#include "service/combat/lead.h"

#include "service/combat/skill_state.h"
#include "service/motion/locomotion.h"
#include "service/pick/subject.h"

// A shot leaves at the end of a tick. An aim that locks must allow for the rest of the windup too.
static double seconds_to_launch(const Agent *agent, const Skill *skill) {
    Duration dt = agent->world->dt, left = skill->lock > 0 ? skill->windup : 0;
    if (skill_is_running(agent, skill))
        left -= agent->memory.skill.elapsed;
    Duration ticks = left > dt ? (left + dt - 1) / dt : 1;
    return (double)ticks * agent->world->snapshot->dt;
}

// Solves |offset + velocity t| = muzzle + speed t. If the shot cannot catch up, returns the time that it
// takes to where the subject is now.
static double seconds_to_meet(const Skill *skill, Vec2 offset, double height_gap, Vec2 velocity) {
    double distance = vec2_length((Vec2){vec2_length(offset), height_gap});
    if (distance <= skill->muzzle)
        return 0;
    double outside = distance * distance - skill->muzzle * skill->muzzle,
           closing = skill->muzzle * skill->speed - vec2_dot(offset, velocity),
           square =
               closing * closing + (skill->speed * skill->speed - vec2_dot(velocity, velocity)) * outside;
    return square >= 0 && closing + sqrt(square) > 0 ? outside / (closing + sqrt(square))
                                                     : (distance - skill->muzzle) / skill->speed;
}

Vec2 lead_shift(const Agent *agent, const Skill *skill) {
    Vec2 velocity = subject_velocity(agent);
    // A jump does not go on rising.
    velocity.y = is_platformer(agent) ? 0 : velocity.y;
    double dt = agent->world->snapshot->dt, launch = seconds_to_launch(agent, skill);
    double flight =
        seconds_to_meet(skill, vec2_along(subject_offset(agent), velocity, launch),
                        skill->lobs ? 0 : agent_height_gap(agent, subject_of(agent).position), velocity);
    return vec2_scale(velocity, dt + skill->lead * (launch - dt + min_of(flight, skill->life)));
}

Vec2 lead_offset(const Agent *agent, const Skill *skill) {
    Vec2 offset = subject_offset(agent);
    return skill && skill->lead > 0 ? vec2_add(offset, lead_shift(agent, skill)) : offset;
}

const Skill *lead_skill_of_turret(const Agent *agent) {
    if (agent->memory.skill.running)
        return skill_running(agent);
    for (int i = 0; i < agent->combat.skill_count; i++)
        if (agent->combat.skills[i].lead > 0)
            return &agent->combat.skills[i];
    return NULL;
}
