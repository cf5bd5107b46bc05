#include "service/sense/preference.h"

#include "service/combat/skill_state.h"
#include "service/motion/approach.h"
#include "service/pick/subject.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/sight.h"
#include "service/sense/threat.h"

// A rival's threat must pass the target's by this factor: the first within melee range, the second beyond it.
#define LEAD_IN_REACH 1.1
#define LEAD_BEYOND 1.3

// An attacker at less than this share of the target's distance can replace the target. With no margin, two
// enemies that attack in turn could swap for ever.
#define MUCH_NEARER 0.5

// A target that is unseen for no longer than this has only ducked out of sight.
enum { SHORT_LOSS = 2000000 };

// Caps the enemies that are tested against the leash, since each test may cost a route.
enum { MAX_IGNORED = 8 };

// A brain may keep threat only to read it.
static bool goes_by_threat(const Agent *agent) {
    return agent->monster->prefers == PREFER_THREAT && agent->memory.threats.count > 0;
}

static double distance_to(const Agent *agent, Contact contact) {
    return vec3_distance(agent_position(agent), contact.position);
}

// Whether the agent can get to attack the enemy. This costs a route, so test it last. Always true for an npc.
static bool can_reach(Agent *agent, Contact contact) {
    World *world = agent->world;
    if (agent->monster->is_npc)
        return true;
    Placement enemy = placement_of(world->work, world->map, agent_point_of(agent, contact.position),
                                   contact.entity->radius, world_height_of(world, contact.entity));
    return approach_distance(agent, &enemy) < INFINITY;
}

static Contact seen(Entity *enemy) {
    return enemy ? (Contact){enemy, enemy->body->position, .visible = true} : (Contact){0};
}

static Contact current_target(const Agent *agent) {
    const TargetMemory *target = &agent->memory.target;
    return (Contact){agent->sense.target, target->known_at, agent->sense.target_visible, target->unseen_for};
}

// Locates an enemy that has hurt the agent: by sight, or else by a hit at most `within` ago.
static Contact locate(Agent *agent, Entity *enemy, Duration within) {
    const Senses *senses = &agent->stats->senses;
    if (enemy == agent->sense.target)
        return agent->sense.target_visible || !target_is_overdue(agent) ? current_target(agent)
                                                                        : (Contact){0};
    if (sight_sees(agent, enemy,
                   agent->monster->retaliates ? max_of(senses->sight, senses->lose_sight) : senses->sight))
        return seen(enemy);
    const Attacker *attacker = hits_attacker(agent, enemy);
    return attacker && attacker->age <= within ? (Contact){enemy, attacker->position, false, attacker->age}
                                               : (Contact){0};
}

// Considers the attackers of the last `within`, other than `except`.
static Contact nearest_attacker(Agent *agent, Duration within, const Entity *except, bool in_reach) {
    const AttackerList *attackers = &agent->memory.attackers;
    Contact best = {0};
    for (int i = 0; i < attackers->count; i++) {
        Entity *enemy = world_find_key(agent->world, attackers->items[i].key);
        if (enemy == except || attackers->items[i].age > within)
            continue;
        Contact contact = locate(agent, enemy, within);
        if (!contact.entity)
            continue;
        int order = best.entity ? compare_numbers(distance_to(agent, contact), distance_to(agent, best)) : -1;
        if ((order < 0 || (order == 0 && enemy < best.entity)) && (!in_reach || can_reach(agent, contact)))
            best = contact;
    }
    return best;
}

static double lead_needed_by(const Agent *agent, Contact rival) {
    return skills_have_in_range(agent, distance_to(agent, rival), true) ? LEAD_IN_REACH : LEAD_BEYOND;
}

// Returns the located enemy with the most threat, among those whose threat passes `to_pass` by enough.
static Contact worst_threat(Agent *agent, Duration within, double to_pass, bool in_reach) {
    const KeyedValues *threats = &agent->memory.threats;
    Contact worst = {0};
    double most = to_pass;
    for (int i = 0; i < threats->count; i++) {
        double threat = threats->items[i].value;
        Entity *enemy = world_find_key(agent->world, threats->items[i].key);
        if (threat < most || (threat == most && (!worst.entity || enemy > worst.entity)))
            continue;
        Contact contact = locate(agent, enemy, within);
        if (!contact.entity || threat <= quantize(to_pass * lead_needed_by(agent, contact)) ||
            (in_reach && !can_reach(agent, contact)))
            continue;
        worst = contact;
        most = threat;
    }
    return worst;
}

static bool is_nearer(const Agent *agent, Entity *enemy, Entity *other) {
    int order = compare_numbers(distance_to(agent, seen(enemy)), distance_to(agent, seen(other)));
    return order ? order < 0 : enemy < other;
}

static Contact nearest_not_ignored(Agent *agent) {
    const EntityList *enemies = sight_all_enemies(agent);
    Entity *last = NULL;
    for (int tries = 0; tries < MAX_IGNORED && tries < enemies->count; tries++) {
        Entity *next = NULL;
        work_spend(agent->world->work, enemies->count);
        for (int i = 0; i < enemies->count; i++)
            if ((!last || is_nearer(agent, last, enemies->items[i])) &&
                (!next || is_nearer(agent, enemies->items[i], next)))
                next = enemies->items[i];
        if (!next || !leash_ignores_enemy(agent, next))
            return seen(next);
        last = next;
    }
    return (Contact){0};
}

// With no threat to go by, a monster that prefers threat takes the nearest enemy.
static Contact best_in_sight(Agent *agent) {
    Contact best = seen(
        sight_best_enemy(agent, agent->monster->prefers == PREFER_WEAKEST ? RANK_BY_HP : RANK_BY_DISTANCE));
    return best.entity && leash_ignores_enemy(agent, best.entity) ? nearest_not_ignored(agent) : best;
}

// If the agent cannot get to attack `other`, returns an attacker that it can get to.
static Contact attacker_in_reach(Agent *agent, Duration within, Contact other) {
    return nearest_attacker(agent, within, other.entity, false).entity && !can_reach(agent, other)
               ? nearest_attacker(agent, within, other.entity, true)
               : (Contact){0};
}

static bool has_target_ducked(const Agent *agent) {
    const TargetMemory *target = &agent->memory.target;
    return !agent->sense.target_visible && target_is_alive(agent) && !target->known_by_hit &&
           (!target->picked || contacts_stance(agent, agent->sense.target) == STANCE_ENEMY) &&
           target->unseen_for <= SHORT_LOSS && !target_is_overdue(agent);
}

Contact preference_best(Agent *agent, Eligible eligible) {
    if (eligible == ELIGIBLE_NONE)
        return (Contact){0};
    Contact best = goes_by_threat(agent) ? worst_threat(agent, MAX_DURATION, 0, false) : (Contact){0};
    if (!best.entity && eligible == ELIGIBLE_ALL) {
        best = best_in_sight(agent);
        if (best.entity && has_target_ducked(agent))
            best = current_target(agent);
    }
    if (agent->memory.attackers.count == 0)
        return best;
    if (!best.entity)
        best = nearest_attacker(agent, MAX_DURATION, NULL, false);
    Contact instead = best.entity ? attacker_in_reach(agent, MAX_DURATION, best) : best;
    return instead.entity ? instead : best;
}

// Whether the target has been unseen for more than a moment, and the agent is not on its way to look.
static bool is_target_lost(const Agent *agent) {
    return !agent->sense.target_visible && agent->memory.target.unseen_for > SHORT_LOSS &&
           vec2_dot(agent->memory.steering.velocity, subject_offset(agent)) <= 0;
}

// The agent never leaves a reachable target for an unreachable threat, which would undo attacker_in_reach.
static Contact rival_by_threat(Agent *agent, Contact target, double threat) {
    Contact rival = worst_threat(agent, 0, threat, false);
    return !rival.entity || can_reach(agent, rival) || !can_reach(agent, target)
               ? rival
               : worst_threat(agent, 0, threat, true);
}

static Contact rival_by_hit(Agent *agent, Contact target, double threat) {
    Contact attacker = nearest_attacker(agent, 0, target.entity, false);
    if (!attacker.entity || is_target_lost(agent))
        return attacker;
    // An npc fears the nearest danger, seen or not.
    double share = agent->monster->is_npc ? 1 : MUCH_NEARER;
    bool is_engaged = target.visible && skills_have_in_range(agent, distance_to(agent, target), false);
    bool is_preferred = attacker.visible && agent->monster->prefers == PREFER_NEAREST;
    if (threat == 0 && distance_to(agent, attacker) < share * distance_to(agent, target) &&
        (agent->monster->is_npc || is_preferred || !is_engaged) && can_reach(agent, attacker))
        return attacker;
    return attacker_in_reach(agent, 0, target);
}

// The brain's choice stands, unless the agent is attacked while it fights nobody, or cannot fight its target.
static Contact rival_of_picked(Agent *agent, Contact target) {
    if (agent->memory.attackers.count == 0 || agent->sense.target_is_ally)
        return (Contact){0};
    return !stance_is_living_enemy(agent, target.entity) || is_target_lost(agent)
               ? nearest_attacker(agent, 0, target.entity, false)
               : attacker_in_reach(agent, 0, target);
}

Contact preference_rival(Agent *agent) {
    Contact target = current_target(agent), rival = {0};
    if (agent->memory.target.picked)
        return rival_of_picked(agent, target);
    double threat = goes_by_threat(agent) ? threat_of(agent, target.entity) : 0;
    if (goes_by_threat(agent))
        rival = rival_by_threat(agent, target, threat);
    if (!rival.entity && agent->memory.attackers.count > 0)
        rival = rival_by_hit(agent, target, threat);
    return !rival.entity && threat == 0 && is_target_lost(agent) ? best_in_sight(agent) : rival;
}
