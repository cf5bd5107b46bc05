#include "service/combat/reach.h"

#include "service/combat/aim.h"
#include "service/combat/lead.h"
#include "service/motion/flight_height.h"
#include "service/nav/line_of_sight.h"
#include "service/pick/subject.h"

Placement reach_subject(const Agent *agent) {
    World *world = agent->world;
    Entity *target = subject_of(agent).entity;
    if (target && subject_of(agent).is_located)
        return world_placement(world, target);
    double radius = subject_radius(agent);
    return placement_of(world->work, world->map, agent_point_of(agent, subject_of(agent).position), radius,
                        target ? world_height_of(world, target) : placement_usual_height(world->map, radius));
}

const char *reach_line_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                               const Placement *to) {
    World *world = agent->world;
    return skill->through_walls ||
                   line_of_sight(world->work, world->map, from, agent->stats->senses.eye_height, to)
               ? NULL
               : "it has no open line to the target";
}

const char *reach_level_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                                const Placement *to) {
    return placements_are_level(from, to) ? reach_line_blocker(agent, skill, from, to)
                                          : "the target is too far above or below it";
}

double reach_unlimited(const Monster *monster, const Skill *skill, double radius) {
    (void)monster, (void)skill, (void)radius;
    return INFINITY;
}

static double farthest_of(const Monster *monster, const Skill *skill, double radius) {
    return min_of(skill->range, skill->type->max_reach(monster, skill, radius));
}

const char *reach_blocker(const Agent *agent, const Skill *skill, const Placement *from,
                          const Placement *target) {
    Vec2 offset = vec2_sub(target->point.at, from->point.at);
    double distance = quantize(point_distance(from->point, target->point));
    if (distance > farthest_of(agent->monster, skill, target->radius))
        return REACH_OUT_OF_RANGE;
    if (distance < skill->min_range)
        return REACH_TOO_NEAR;
    if (!aim_is_possible(agent, skill, offset, target->radius))
        return skill->has_box ? "the target is outside the skill's box"
                              : "it cannot aim that far off its axis";
    return skill->type->blocker(agent, skill, from, target);
}

bool reach_is_aimed(const Agent *agent, const Skill *skill) {
    Vec2 offset = lead_offset(agent, skill), direction = aim_predict(agent, skill, offset);
    if (!skill->type->is_on_target(agent, skill, direction, offset, subject_radius(agent)))
        return false;
    // A line that is slightly off may meet a corner which the true line passes.
    return !skill->type->is_clear_along ||
           vec2_distance(direction, aim_ideal(agent, skill, offset)) <= TOLERANCE / 1000 ||
           skill->type->is_clear_along(agent, skill, direction);
}

Purpose reach_purpose(const Agent *agent) {
    if (!subject_is_target(agent)) {
        Subject subject = subject_of(agent);
        if (!subject.is_body || subject.is_corpse)
            return FOR_NOTHING;
        if (subject.entity &&
            relations_stance(agent->world, agent->self->team, subject.entity->team) == STANCE_ALLY)
            return FOR_SUPPORT;
    }
    return agent->monster->is_npc ? FOR_NOTHING : FOR_ATTACK;
}

bool reach_any_skill(const Agent *agent, const Placement *from, const Placement *target) {
    Purpose purpose = reach_purpose(agent);
    for (int i = 0; purpose != FOR_NOTHING && i < agent->combat.skill_count;
         i++, work_spend(agent->world->work, 2)) {
        const Skill *skill = &agent->combat.skills[i];
        if (!reach_serves(skill, purpose))
            continue;
        Placement self = flight_placement_to_strike(agent, from, target, skill);
        if (!reach_blocker(agent, skill, &self, target))
            return true;
    }
    return false;
}

double reach_ahead_of_target(const Agent *agent, const Skill *skill) {
    if (!(skill->type->is_melee || skill->type->lands_on_subject) || skill->has_box || skill->moving ||
        skill->is_blind || skill->windup == 0)
        return INFINITY;
    Vec2 velocity = subject_velocity(agent), offset = subject_offset(agent);
    // The agent cannot close in on a target that is as fast as itself.
    if (vec2_dot(velocity, offset) <= 0 || vec2_length(velocity) >= agent->stats->speed)
        return INFINITY;
    double gain =
        vec2_length(vec2_along(offset, velocity, duration_seconds(skill->windup))) - vec2_length(offset);
    return max_of(skill->range - gain, subject_touching(agent));
}

Span reach_of_skills(const Agent *agent, double radius) {
    Purpose purpose = reach_purpose(agent);
    Span all = {INFINITY, 0};
    for (int i = 0; i < agent->combat.skill_count; i++) {
        const Skill *skill = &agent->combat.skills[i];
        if (!reach_serves(skill, purpose))
            continue;
        Span own = {skill->min_range, farthest_of(agent->monster, skill, radius)};
        if (skill->has_box)
            own = (Span){max_of(skill->box_ahead - skill->box_half, own.enter),
                         min_of(own.leave, skill->box_ahead + skill->box_half)};
        if (own.enter < own.leave)
            all = (Span){min_of(all.enter, own.enter), max_of(all.leave, own.leave)};
    }
    return all;
}
