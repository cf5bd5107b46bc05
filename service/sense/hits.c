#include "service/sense/hits.h"

#include "service/base/hash.h"
#include "service/combat/effects.h"
#include "service/sense/clue.h"
#include "service/sense/notice.h"
#include "service/sense/stance.h"
#include "service/sense/threat.h"

static void forget_absent_enemies(Agent *agent) {
    const Memory *memory = &agent->memory;
    if (memory->awareness.provokers.count > 0)
        stance_forget_absent(agent);
    if (memory->threats.count > 0 || memory->awareness.whereabouts.count > 0)
        threat_forget_absent(agent);
    AttackerList *attackers = &agent->memory.attackers;
    int kept = 0;
    for (int i = 0; i < attackers->count; i++)
        if (stance_is_living_enemy(agent, world_find_key(agent->world, attackers->items[i].key)))
            attackers->items[kept++] = attackers->items[i];
    attackers->count = kept;
}

static Attacker *find_attacker(const Agent *agent, uint64_t key) {
    const AttackerList *attackers = &agent->memory.attackers;
    for (int i = 0; i < attackers->count; i++)
        if (attackers->items[i].key == key)
            return &attackers->items[i];
    return NULL;
}

// When the list is full, the oldest attacker is evicted, and among equals the attacker with the weakest hit.
static void note_attacker(Agent *agent, Attacker attacker) {
    AttackerList *attackers = &agent->memory.attackers;
    Attacker *slot = find_attacker(agent, attacker.key);
    if (slot) {
        *slot = attacker;
    } else if (attackers->count < MAX_ATTACKERS) {
        PUSH(agent->world->work, attackers, attacker);
    } else {
        slot = attackers->items;
        for (Attacker *other = slot; other < attackers->items + attackers->count; other++)
            if (other->age != slot->age ? other->age > slot->age : other->amount < slot->amount)
                slot = other;
        if (slot->age > 0 || slot->amount < attacker.amount)
            *slot = attacker;
    }
}

// Such a hit comes from where the agent ended the last tick. By now the effect may have gone, and the game
// may have moved the agent.
static bool is_damage_over_time(const Agent *agent, const Entity *source, const Hit *hit) {
    const HurtMemory *hurt = &agent->memory.hurt;
    double near = agent->self->radius;
    return hurt->was_drained && hit->has_position &&
           (memory_is_same_position(hurt->drained_at, hit->position) ||
            vec3_distance(hurt->drained_at, hit->position) <= near) &&
           (!source || vec3_distance(hit->position, source->body->position) > near);
}

// Returns NULL for a hit with no known origin. Damage over time says nothing of where its source is.
static const Vec3 *origin_of(const Agent *agent, const Entity *source, const Hit *hit) {
    if (is_damage_over_time(agent, source, hit))
        return NULL;
    if (hit->has_position)
        return &hit->position;
    return source && source->alive && !source->body->hidden ? &source->body->position : NULL;
}

static void take_hit(Agent *agent, Hit hit) {
    const Entity *source = world_find(agent->world, hit.source);
    if (source == agent->self)
        return;
    notice_startle(agent);
    if (source)
        stance_provoke(agent, source);
    bool is_alive = source && source->alive, is_enemy = stance_is_living_enemy(agent, source);
    uint64_t key = is_alive ? hash_wide_key(hit.source) : 0;
    const Vec3 *origin = origin_of(agent, source, &hit);
    if (origin)
        clue_note(agent, (Clue){CLUE_HIT, *origin, 0, key});
    if (origin && is_enemy && agent->monster->retaliates)
        note_attacker(agent, (Attacker){key, *origin, .amount = hit.amount});
    if (is_enemy)
        threat_add(agent, key, hit.amount, origin);
}

void hits_take(Agent *agent) {
    const PostedAgent *posted = agent->posted;
    HurtMemory *hurt = &agent->memory.hurt;
    hurt->since_think |= posted->hit_count > 0 || (hurt->knows_hp && agent->self->hp < hurt->hp);
    hurt->knows_hp = true;
    hurt->hp = agent->self->hp;
    forget_absent_enemies(agent);
    for (int i = 0; i < posted->hit_count; i++)
        take_hit(agent, posted->hits[i]);
    if (posted->hit_count > 0)
        agent->memory.out_of_combat_for = 0;
}

const Attacker *hits_attacker(const Agent *agent, const Entity *enemy) {
    return agent->memory.attackers.count > 0 ? find_attacker(agent, hash_wide_key(enemy->body->id)) : NULL;
}

void hits_forget_attacker(Agent *agent, const char *id) {
    AttackerList *attackers = &agent->memory.attackers;
    Attacker *attacker = attackers->count > 0 ? find_attacker(agent, hash_wide_key(id)) : NULL;
    if (attacker)
        *attacker = attackers->items[--attackers->count];
}

void hits_forget(Agent *agent) {
    agent->memory.attackers.count = 0;
    threat_forget(agent);
}

void hits_advance_time(Agent *agent) {
    Memory *memory = &agent->memory;
    Duration dt = agent->world->dt;
    int kept = 0;
    // Only `select_target` answers an attacker after the tick of the hit, so other brains keep no attackers.
    for (int i = 0; (agent->monster->keeps & KEEPS_ATTACKERS) && i < memory->attackers.count; i++) {
        Attacker attacker = memory->attackers.items[i];
        attacker.age = duration_add(attacker.age, dt);
        if (attacker.age <= retaliation_time(&agent->stats->senses))
            memory->attackers.items[kept++] = attacker;
    }
    memory->attackers.count = kept;
    memory->hurt.was_drained = agent->world->effects && effects_drain_hp(agent->world, agent->self);
    if (memory->hurt.was_drained)
        memory->hurt.drained_at = agent_world_of(agent, vec2_in_bounds(agent->motion.at));
    threat_advance_time(agent);
}
