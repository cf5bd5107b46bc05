#include "service/sense/target.h"

#include "service/base/hash.h"
#include "service/sense/clue.h"
#include "service/sense/hits.h"
#include "service/sense/sight.h"

#include <string.h>

static bool has_clue_of_target(const Agent *agent) {
    const Mind *mind = &agent->mind;
    return mind->target.id && mind->clue.kind != CLUE_NONE &&
           mind->clue.source == hash_wide_key(mind->target.id);
}

// A target posted without `max_hp` has a monster's default, or the HP that it has if that is more.
static void note_health(TargetMind *target, const Entity *entity) {
    target->hp = entity->hp == UNKNOWN_HP ? DEFAULT_MAX_HP : entity->hp;
    target->max_hp = entity->max_hp > 0 ? entity->max_hp : greater(target->hp, DEFAULT_MAX_HP);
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
    agent->target_moved |= !mind_is_same_place(mind->target.known_at, entity->body->position);
    mind->target.known_at = entity->body->position;
    note_health(&mind->target, entity);
    if (visible)
        mind->target.unseen_for = 0;
    if (visible && mind->clue.kind == CLUE_SIGHTING && has_clue_of_target(agent))
        mind->clue = (Clue){0};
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
    // Among enemies that have done it no harm, threat goes by distance.
    Entity *enemy = hits_worst_threat(agent, NULL);
    if (!enemy)
        enemy = sight_best_enemy(agent,
                                 agent->monster->prefers == PREFER_WEAKEST ? RANK_BY_HP : RANK_BY_DISTANCE);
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

// The target was not seen on this tick.
static void lose_sight(Agent *agent) {
    TargetMind *target = &agent->mind.target;
    if (!target_is_alive(agent) && has_clue_of_target(agent))
        agent->mind.clue = (Clue){0};
    if (target_is_alive(agent) && !agent->target_forced && target->unseen_for == 0)
        clue_note(agent,
                  (Clue){CLUE_SIGHTING, target->known_at, agent->world->dt, hash_wide_key(target->id)});
    // An edit may have given it its first use for the target's HP.
    if (target_is_alive(agent) && target->max_hp == 0)
        note_health(target, agent->target);
    target->unseen_for = duration_add(target->unseen_for, agent->world->dt);
}

void target_sense(Agent *agent, bool may_take) {
    TargetMind *target = &agent->mind.target;
    const Monster *monster = agent->monster;
    Entity *forced = forced_target(agent);
    agent->target_forced = forced;
    agent->target = forced && compare_texts(target->id, forced->body->id) == 0
                        ? forced
                        : world_find(agent->world, target->id);
    Entity *current = forced ? forced : agent->target;
    bool visible = current && sight_sees(agent, current, monster->senses.lose_sight);
    if (target->id && !visible)
        lose_sight(agent);
    if (current && (forced || visible))
        take(agent, current, visible);
    if (forced || !monster->takes_targets_itself)
        return;
    if (visible) {
        Entity *rival = may_take ? hits_worst_threat(agent, current) : NULL;
        if (rival)
            take(agent, rival, true);
        return;
    }
    if (!target_is_alive(agent) || target->unseen_for > monster->senses.forget_after)
        target_drop(agent);
    if (may_take)
        target_select(agent);
}

void target_report(Agent *agent) {
    const char *before = agent->target_before, *now = agent->mind.target.id;
    if (compare_texts(before, now) == 0)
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

double target_touching(const Agent *agent) {
    return agent->monster->radius + (agent->target ? agent->target->radius : DEFAULT_RADIUS);
}
