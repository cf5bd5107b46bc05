#include "service/sense/targeting.h"

#include "service/base/hash.h"
#include "service/combat/effects.h"
#include "service/sense/alarm.h"
#include "service/sense/clue.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/notice.h"
#include "service/sense/sight.h"
#include "service/sense/target.h"
#include "service/sense/threat.h"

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
    if (entity != agent->sense.target) {
        memory->target = (TargetMemory){.id = entity->body->id};
        agent->sense.target_is_ally = false;
    }
    leash_attach(agent);
    agent->sense.target = entity;
    agent->sense.target_visible = visible;
    agent->sense.target_moved |= !memory_is_same_position(memory->target.known_at, position);
    memory->target.known_at = position;
}

// Takes a target whose true position the agent has.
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

// Takes an unseen target that the agent remembers or is told of. However old the position is, the agent gets
// as long to go and look as it would after a hit.
static void take_reported(Agent *agent, Contact contact) {
    const Senses *senses = &agent->stats->senses;
    TargetMemory *target = &agent->memory.target;
    take_unseen(agent, contact.entity, contact.position, contact.age);
    target->known_by_hit = false;
    target->unseen_for = contact.age > 0 ? contact.age : agent->world->dt;
    target->detour = duration_add(target->unseen_for, retaliation_time(senses) - senses->forget_after);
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
    agent->sense.target_visible = agent->sense.target_is_ally = false;
}

bool target_select(Agent *agent, Eligible eligible) {
    return agent->sense.target_forced ? eligible == ELIGIBLE_ALL
                                      : take_contact(agent, preference_best(agent, eligible));
}

static bool is_living_ally(const Agent *agent, const Entity *entity) {
    return entity->alive && contacts_stance(agent, entity) == STANCE_ALLY;
}

// As with `select_target`, the agent starts no fight beyond the end of its leash, unless it is attacked.
bool target_is_eligible(Agent *agent, Contact contact, Eligible eligible) {
    if (eligible == ELIGIBLE_NONE)
        return false;
    if (hits_attacker(agent, contact.entity))
        return true;
    return eligible == ELIGIBLE_ALL &&
           (contact.entity == agent->sense.target || is_living_ally(agent, contact.entity) ||
            !(contact.visible ? leash_ignores_enemy(agent, contact.entity)
                              : leash_ignores_clue(agent, contact.position)));
}

bool target_take(Agent *agent, Contact contact, Eligible eligible) {
    Entity *entity = contact.entity;
    if (agent->sense.target_forced)
        return entity == agent->sense.target;
    if (!target_is_eligible(agent, contact, eligible))
        return false;
    if (contacts_is_sensed(agent, entity))
        take_known(agent, entity, contacts_sees(agent, entity));
    else if (entity != agent->sense.target)
        take_reported(agent, contact);
    agent->memory.target.picked = stance_is_living_enemy(agent, entity) ? PICKED_ENEMY
                                  : entity->alive                       ? PICKED_OTHER
                                                                        : PICKED_DEAD;
    agent->sense.target_is_ally = is_living_ally(agent, entity);
    return true;
}

static Entity *posted_target(Agent *agent) {
    const PostedAgent *posted = agent->posted;
    if (!posted->target)
        return NULL;
    Entity *forced = world_find(agent->world, posted->target);
    if (forced && forced != agent->self)
        return forced;
    world_add_problem(agent->world, PROBLEM_UNKNOWN_TARGET, posted->body.index, posted->target);
    return NULL;
}

// A taunt cannot turn an agent on its own side, or drag it out of a retreat.
static Entity *taunter(Agent *agent, Eligible eligible) {
    Entity *source = agent->world->effects && eligible != ELIGIBLE_NONE
                         ? effects_taunter(agent->world, agent->self)
                         : NULL;
    if (!source || !source->alive || is_living_ally(agent, source))
        return NULL;
    stance_provoke(agent, source);
    return source;
}

// Call when the target is not seen on this tick.
static void lose_sight(Agent *agent) {
    TargetMemory *target = &agent->memory.target;
    if (!target_is_alive(agent) && has_clue_of_target(agent))
        agent->memory.clue = (Clue){0};
    if (target_is_alive(agent) && !target_is_located(agent) && target->unseen_for == 0)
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

// Whether the snapshot's relations have made peace with a target that the agent took for an enemy.
static bool is_at_peace(const Agent *agent) {
    const Entity *target = agent->sense.target;
    return agent->world->relations && target && agent->memory.target.picked <= PICKED_ENEMY &&
           target->alive && target->team != agent->self->team &&
           contacts_stance(agent, target) != STANCE_ENEMY;
}

static void sense_picked(Agent *agent) {
    const Entity *target = agent->sense.target;
    agent->sense.target_is_ally = target && is_living_ally(agent, target);
    if (agent->memory.target.picked == PICKED_DEAD && target_is_alive(agent))
        agent->memory.target.picked = PICKED_OTHER;
}

static void sense_current(Agent *agent, Entity *forced) {
    TargetMemory *target = &agent->memory.target;
    agent->sense.target_forced = forced;
    agent->sense.target = forced && compare_texts(target->id, forced->body->id) == 0
                              ? forced
                              : world_find(agent->world, target->id);
    if (is_at_peace(agent))
        target_drop(agent);
    if (target->picked)
        sense_picked(agent);
    Entity *current = forced ? forced : agent->sense.target;
    bool visible = current && (target->picked == PICKED_DEAD && !forced
                                   ? sight_sees_corpse(agent, current, agent->stats->senses.lose_sight)
                                   : sight_sees_as_target(agent, current));
    if (target->id && !visible)
        lose_sight(agent);
    if (current && (forced || visible || agent->sense.target_is_ally))
        take_known(agent, current, visible);
}

static bool has_lost_target(const Agent *agent) {
    bool is_there =
        agent->memory.target.picked == PICKED_DEAD ? agent->sense.target != NULL : target_is_alive(agent);
    return !target_is_located(agent) && (!is_there || target_is_overdue(agent));
}

static void choose_automatically(Agent *agent, Eligible eligible) {
    if (has_lost_target(agent))
        target_drop(agent);
    if (!agent->memory.target.id)
        target_select(agent, eligible);
    else if (eligible == ELIGIBLE_ALL)
        take_contact(agent, preference_rival(agent));
}

// A call passes on the age of the caller's knowledge, so that two agents cannot keep a lost target alive by
// calling each other.
static void answer_call(Agent *agent) {
    bool has_target = !has_lost_target(agent) && agent->memory.target.id;
    const PostedCall *posted = alarm_call_for_help(agent, has_target ? agent->sense.target : NULL);
    if (!posted)
        return;
    Contact contact = {posted->target, posted->call.known_at, false,
                       duration_add(posted->call.known_ago, agent->world->dt)};
    if (contact.age > retaliation_time(&agent->stats->senses) ||
        (has_target ? contact.age >= target_age(agent) : leash_ignores_clue(agent, contact.position)))
        return;
    stance_provoke(agent, contact.entity);
    notice_startle(agent);
    if (sight_sees_as_target(agent, contact.entity))
        take_known(agent, contact.entity, true);
    else
        take_reported(agent, contact);
}

void target_sense(Agent *agent, Eligible eligible) {
    Entity *posted = posted_target(agent), *forced = posted ? posted : taunter(agent, eligible);
    sense_current(agent, forced);
    notice_sense(agent);
    if (!forced && agent->monster->targets_automatically)
        choose_automatically(agent, eligible);
    if (agent->world->snapshot->alarm_count > 0 && eligible == ELIGIBLE_ALL && !target_is_located(agent))
        answer_call(agent);
    if (agent->memory.threats.count > 0)
        threat_track(agent);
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
