#include "service/combat/melee.h"

#include "service/sense/crowd.h"
#include "service/sense/target.h"

static void hurt(Agent *agent, const Skill *skill, Entity *victim) {
    if (victim->team != agent->self->team)
        agent_emit(agent,
                   (Event){EVENT_DAMAGE, .target = victim->body->id, .name = skill->name, .has_amount = true,
                           .amount = skill->damage, .position = victim->body->position});
}

static void strike_box(Agent *agent, const Skill *skill) {
    Vec2 facing = agent->mind.facing,
         centre = vec2_along(agent->self->spot.position, facing, skill->box_ahead);
    double half = skill->box_half + TOLERANCE;
    Box around = box_grown((Box){centre, centre}, half * (fabs(facing.x) + fabs(facing.y)));
    const EntityList *near = crowd_enemies_in(agent->world, agent->self, around);
    for (int i = 0; i < near->count; i++) {
        Vec2 offset = vec2_sub(near->items[i]->spot.position, centre);
        if (fabs(vec2_dot(facing, offset)) <= half && fabs(vec2_cross(facing, offset)) <= half)
            hurt(agent, skill, near->items[i]);
    }
}

void melee_strike(Agent *agent, const Skill *skill) {
    if (skill->has_box)
        strike_box(agent, skill);
    else if (target_is_alive(agent) &&
             vec3_distance(agent_position(agent), agent->target->body->position) <= skill->range &&
             world_line_is_open(agent->world, agent->self, agent->target))
        hurt(agent, skill, agent->target);
}
