#include "service/sense/target.h"

#include "service/sense/sight.h"

#include <string.h>

static bool same_id(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void take(Agent *agent, Entity *entity, bool visible) {
    Mind *mind = &agent->mind;
    if (entity != agent->target) {
        mind->has_leash = true;
        mind->leash = agent_position(agent);
        mind->target = (TargetMind){.id = entity->body->id};
    }
    agent->target = entity;
    agent->target_visible = visible;
    mind->target.known_at = entity->body->position;
    if (visible)
        mind->target.unseen_for = 0;
}

void target_drop(Agent *agent) {
    if (agent->target_forced)
        return;
    agent->mind.target = (TargetMind){0};
    agent->target = NULL;
    agent->target_visible = false;
}

bool target_select(Agent *agent) {
    if (agent->target_forced)
        return true;
    Entity *enemy = sight_nearest_enemy(agent);
    if (enemy)
        take(agent, enemy, true);
    return enemy;
}

static Entity *forced_target(Agent *agent) {
    const PostedAgent *posted = agent->posted;
    if (!posted->target)
        return NULL;
    Entity *forced = world_find(agent->world, posted->target);
    if (forced && forced != agent->self)
        return forced;
    world_add_problem(agent->world, PROBLEM_UNKNOWN_TARGET, posted->body.index, posted->target);
    return NULL;
}

void target_sense(Agent *agent, bool may_take) {
    TargetMind *target = &agent->mind.target;
    const Senses *senses = &agent->monster->senses;
    Entity *forced = forced_target(agent);
    if (forced && same_id(target->id, forced->body->id))
        agent->target = forced;
    else if (target->id)
        agent->target = world_find(agent->world, target->id);

    Entity *current = forced ? forced : agent->target;
    bool visible = current && sight_sees(agent, current, senses->lose_sight);
    if (target->id)
        target->unseen_for = duration_add(target->unseen_for, agent->world->dt);
    agent->target_forced = forced;
    if (current && (forced || visible)) {
        take(agent, current, visible);
        return;
    }
    if (!agent->monster->takes_targets_itself)
        return;
    if (!target_is_alive(agent) || target->unseen_for > senses->forget_after)
        target_drop(agent);
    if (may_take)
        target_select(agent);
}

void target_report(Agent *agent) {
    const char *before = agent->target_before, *now = agent->mind.target.id;
    if (same_id(before, now))
        return;
    if (before)
        agent_emit(agent, (Event){EVENT_LOST, .target = before, .position = agent_position(agent)});
    if (now)
        agent_emit(agent, (Event){EVENT_SPOTTED, .target = now, .position = agent->mind.target.known_at});
}

double target_distance(const Agent *agent) {
    return agent->mind.target.id ? vec3_distance(agent_position(agent), agent->mind.target.known_at)
                                 : INFINITY;
}

Vec2 target_offset(const Agent *agent) {
    return vec2_sub(agent_ground_of(agent, agent->mind.target.known_at), agent->stride.at);
}
