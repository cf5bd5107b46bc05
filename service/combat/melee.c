#include "service/combat/melee.h"

#include "service/combat/damage.h"
#include "service/sense/crowd.h"
#include "service/sense/target.h"

static void strike_box(Agent *agent, const Skill *skill) {
    Vec2 facing = agent->mind.facing,
         centre = vec2_along(agent->self->spot.position, facing, skill->box_ahead);
    double half = skill->box_half + TOLERANCE;
    const EntityList *near =
        crowd_enemies_along(agent->world, agent->self->team, world_spot(agent->world, agent->self),
                            (Segment){centre, centre}, half * M_SQRT2, false);
    for (int i = 0; i < near->count; i++) {
        Vec2 offset = vec2_sub(near->items[i]->spot.position, centre);
        if (fabs(vec2_dot(facing, offset)) <= half && fabs(vec2_cross(facing, offset)) <= half)
            damage_by_skill(agent, skill, near->items[i]);
    }
}

void melee_strike(Agent *agent, const Skill *skill) {
    if (skill->has_box)
        strike_box(agent, skill);
    else if (target_is_alive(agent) &&
             vec3_distance(agent_position(agent), agent->target->body->position) <= skill->range &&
             world_line_is_open(agent->world, agent->self, agent->target))
        damage_by_skill(agent, skill, agent->target);
}
