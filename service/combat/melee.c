// The skill type `melee`: a swing at the target within an arc, or at every body in a box.
#include "service/combat/aim.h"
#include "service/combat/damage.h"
#include "service/combat/reach.h"
#include "service/pick/subject.h"
#include "service/sense/spatial_index.h"

// In degrees.
#define DEFAULT_ARC 180

static void fill_defaults(Skill *skill, const Stats *stats) {
    (void)stats;
    skill->has_box = skill->box_half > 0;
    skill->arc = skill->arc > 0 ? skill->arc : DEFAULT_ARC;
}

static double max_reach(const Monster *monster, const Skill *skill, double radius) {
    (void)monster, (void)radius;
    return skill->has_box ? fabs(skill->box_ahead) + skill->box_half * M_SQRT2 : INFINITY;
}

static bool is_on_target(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius) {
    (void)agent, (void)radius;
    if (!skill->has_box)
        return aim_is_within(direction, offset, skill->arc / 2);
    double half = skill->box_half + TOLERANCE;
    return fabs(vec2_dot(direction, offset) - skill->box_ahead) <= half &&
           fabs(vec2_cross(direction, offset)) <= half;
}

static const char *blocker(const Agent *agent, const Skill *skill, const Placement *from,
                           const Placement *target) {
    return (skill->has_box ? reach_level_blocker : reach_line_blocker)(agent, skill, from, target);
}

// `offset` starts at the agent's new position for an arc, and at its posted position for a box. Range and
// walls are tested between posted positions.
static void strike(Agent *agent, const Skill *skill, Entity *victim, Vec2 offset) {
    if (!is_on_target(agent, skill, aim_of(agent, skill), offset, victim->radius))
        return;
    Placement from = world_placement(agent->world, agent->self), to = world_placement(agent->world, victim);
    if ((skill->has_box || quantize(point_distance(from.point, to.point)) <= skill->range) &&
        !blocker(agent, skill, &from, &to))
        damage_by_skill(agent, skill, victim);
}

static void strike_box(Agent *agent, const Skill *skill) {
    Vec2 at = agent->self->spot.position, centre = vec2_along(at, agent->memory.facing, skill->box_ahead);
    const EntityList *near =
        spatial_along(agent->world, agent->self->team, reach_stances(skill), (Segment){centre, centre},
                      (skill->box_half + TOLERANCE) * M_SQRT2, false);
    for (int i = 0; i < near->count; i++)
        if (near->items[i] != agent->self && payload_of_skill_affects(agent, skill, near->items[i]))
            strike(agent, skill, near->items[i], vec2_sub(near->items[i]->spot.position, at));
}

static void land(Agent *agent, const Skill *skill) {
    if (skill->has_box)
        strike_box(agent, skill);
    else if (subject_is_live(agent) && subject_of(agent).entity)
        strike(agent, skill, subject_of(agent).entity,
               vec2_sub(subject_of(agent).entity->spot.position, agent->motion.at));
}

const SkillType MELEE_SKILL = {
    "melee",
    {{"box", offsetof(Skill, box_half), .most = MAX_COORDINATE}, {"arc", offsetof(Skill, arc), .most = 360}},
    fill_defaults,
    .is_melee = true,
    .max_reach = max_reach,
    .is_on_target = is_on_target,
    .blocker = blocker,
    .land = land,
};
