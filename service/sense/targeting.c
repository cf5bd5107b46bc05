#include "service/sense/targeting.h"

#include "service/base/hash.h"
#include "service/sense/clue.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/sight.h"
#include "service/sense/target.h"

#include <string.h>

static bool has_clue_of_target(const Agent *agent) {
    const Memory *memory = &agent->memory;
    return memory->target.id && memory->clue.kind != CLUE_NONE &&
           memory->clue.source == hash_wide_key(memory->target.id);
}

// A target posted without `max_hp` gets the default, or its current HP if that is more.
static void note_health(TargetMemory *target, const Entity *entity) {
    target->hp = entity->hp == UNKNOWN_HP ? DEFAULT_MAX_HP : entity->hp;
    target->max_hp = entity->max_hp > 0 ? entity->max_hp : max_of(target->hp, DEFAULT_MAX_HP);
}

static void take(Agent *agent, Entity *entity, Vec3 position, bool visible) {
    Memory *memory = &agent->memory;
    if (entity != agent->sense.target)
        memory->target = (TargetMemory){.id = entity->body->id};
    leash_attach(agent);
    agent->sense.target = entity;
    agent->sense.target_visible = visible;
    agent->sense.target_moved |= !memory_is_same_position(memory->target.known_at, position);
    memory->target.known_at = position;
}

// Takes a target that is visible, or forced by the game.
static void take_known(Agent *agent, Entity *entity, bool visible) {
    Memory *memory = &agent->memory;
    take(agent, entity, entity->body->position, visible);
    note_health(&memory->target, entity);
    if (!visible)
        return;
    if ((memory->target.unseen_for > 0 || memory->target.sightings == 0) &&
        memory->target.sightings < MAX_SIGHTING_COUNT)
        memory->target.sightings++;
    memory->target.unseen_for = memory->target.detour = 0;
    memory->target.known_by_hit = false;
    if (memory->clue.kind == CLUE_SIGHTING && has_clue_of_target(agent))
        memory->clue = (Clue){0};
}

// Takes an unseen attacker. The agent knows only where the hit came from, `age` ago.
static void take_unseen(Agent *agent, Entity *entity, Vec3 position, Duration age) {
    TargetMemory *target = &agent->memory.target;
    take(agent, entity, position, false);
    if (target->max_hp == 0)
        target->hp = target->max_hp = entity->max_hp > 0 ? entity->max_hp : DEFAULT_MAX_HP;
    target->unseen_for = duration_add(age, agent->world->dt);
    target->known_by_hit = true;
    target->detour = 0;
}

static bool take_contact(Agent *agent, Contact contact) {
    if (contact.visible)
        take_known(agent, contact.entity, true);
    else if (contact.entity && contact.entity != agent->sense.target)
        take_unseen(agent, contact.entity, contact.position, contact.age);
    return contact.entity;
}

void target_drop(Agent *agent) {
    if (agent->sense.target_forced)
        return;
    if (agent->memory.target.id)
        hits_forget_attacker(agent, agent->memory.target.id);
    agent->memory.target = (TargetMemory){0};
    agent->sense.target = NULL;
    agent->sense.target_visible = false;
}

bool target_select(Agent *agent, Eligible eligible) {
    return agent->sense.target_forced ? eligible == ELIGIBLE_ALL
                                      : take_contact(agent, preference_best(agent, eligible));
}

bool target_take(Agent *agent, Contact contact, Eligible eligible) {
    return agent->sense.target_forced ? contact.entity == agent->sense.target
                                      : eligible == ELIGIBLE_ALL && take_contact(agent, contact);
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

// Call when the target is not seen on this tick.
static void lose_sight(Agent *agent) {
    TargetMemory *target = &agent->memory.target;
    if (!target_is_alive(agent) && has_clue_of_target(agent))
        agent->memory.clue = (Clue){0};
    if (target_is_alive(agent) && !agent->sense.target_forced && target->unseen_for == 0)
        clue_note(agent,
                  (Clue){CLUE_SIGHTING, target->known_at, agent->world->dt, hash_wide_key(target->id)});
    // An edit may have just given the brain a use for the target's HP.
    if (target_is_alive(agent) && target->max_hp == 0)
        note_health(target, agent->sense.target);
    target->unseen_for = duration_add(target->unseen_for, agent->world->dt);
    const Attacker *attacker = target_is_alive(agent) ? hits_attacker(agent, agent->sense.target) : NULL;
    if (attacker && attacker->age == 0 && !agent->sense.target_forced)
        take_unseen(agent, agent->sense.target, attacker->position, 0);
}

void target_sense(Agent *agent, Eligible eligible) {
    TargetMemory *target = &agent->memory.target;
    const Monster *monster = agent->monster;
    Entity *forced = forced_target(agent);
    agent->sense.target_forced = forced;
    agent->sense.target = forced && compare_texts(target->id, forced->body->id) == 0
                              ? forced
                              : world_find(agent->world, target->id);
    Entity *current = forced ? forced : agent->sense.target;
    bool visible = current && sight_sees(agent, current, agent->stats->senses.lose_sight);
    if (target->id && !visible)
        lose_sight(agent);
    if (current && (forced || visible))
        take_known(agent, current, visible);
    if (forced || !monster->targets_automatically)
        return;
    if (!visible && (!target_is_alive(agent) || target_is_overdue(agent)))
        target_drop(agent);
    if (!target->id)
        target_select(agent, eligible);
    else if (eligible == ELIGIBLE_ALL)
        take_contact(agent, preference_rival(agent));
}

void target_report(Agent *agent) {
    const char *before = agent->sense.target_before, *now = agent->memory.target.id;
    if (compare_texts(before, now) == 0)
        return;
    if (before)
        agent_emit(agent, (Event){EVENT_LOST, .target = before, .position = agent_position(agent)});
    if (now)
        agent_emit(agent, (Event){EVENT_SPOTTED, .target = now, .position = agent->memory.target.known_at});
}
