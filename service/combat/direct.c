// The skill type `direct`: lands on its subject at once, as a heal, a curse or a hitscan shot does.
#include "service/combat/aim.h"
#include "service/combat/damage.h"
#include "service/combat/reach.h"
#include "service/pick/subject.h"

static void fill_defaults(Skill *skill, const Stats *stats) {
    (void)skill, (void)stats;
}

// A locked aim is a line that the target can step out of.
static bool is_on_target(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius) {
    return skill->lock > 0 && !aim_is_tied_to_axis(agent, skill)
               ? aim_passes_within(direction, offset, aim_share_of_width(agent, skill) * radius)
               : aim_is_for_casting(agent, skill, direction, offset);
}

static bool is_meant_for(const Agent *agent, const Skill *skill, const Entity *body) {
    return skill->lands_on_anyone || payload_of_skill_affects(agent, skill, body);
}

static const char *start_blocker(const Agent *agent, const Skill *skill) {
    const Entity *body = subject_of(agent).entity;
    if (!body || !body->alive || is_meant_for(agent, skill, body))
        return NULL;
    return skill->payload.affects == AFFECTS_ALLIES ? "the skill affects only allies"
                                                    : "the skill affects only enemies";
}

static bool reaches(const Agent *agent, const Skill *skill, Entity *body) {
    Placement from = world_placement(agent->world, agent->self), to = world_placement(agent->world, body);
    Vec2 offset = vec2_sub(to.point.at, agent->motion.at), aim = aim_of(agent, skill);
    bool is_dodged = skill->lock > 0 &&
                     !(aim_is_tied_to_axis(agent, skill) ? aim_is_for_casting(agent, skill, aim, offset)
                                                         : aim_passes_within(aim, offset, body->radius));
    return !is_dodged && quantize(point_distance(from.point, to.point)) <= skill->range &&
           !reach_line_blocker(agent, skill, &from, &to);
}

static void land(Agent *agent, const Skill *skill) {
    Entity *body = subject_of(agent).entity;
    if (body && body->alive && is_meant_for(agent, skill, body) &&
        (body == agent->self || reaches(agent, skill, body)))
        payload_of_skill_deliver(agent, skill, body);
}

const SkillType DIRECT_SKILL = {
    "direct",
    .fill_defaults = fill_defaults,
    .waits_for_aim = true,
    .needs_no_range = true,
    .lands_on_subject = true,
    .max_reach = reach_unlimited,
    .is_on_target = is_on_target,
    .blocker = reach_line_blocker,
    .start_blocker = start_blocker,
    .land = land,
};
