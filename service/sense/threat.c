#include "service/sense/threat.h"

#include "service/base/hash.h"
#include "service/sense/sight.h"
#include "service/sense/stance.h"
#include "service/sense/target.h"

// With no target and no hit for this long, the fight is over.
enum { THREAT_LIFE = 10000000 };

#define MAX_THREAT 1e15

static bool keeps_whereabouts(const Agent *agent) {
    return agent->monster->keeps & KEEPS_THREAT;
}

static KeyedValue *find_threat(const Agent *agent, uint64_t key) {
    const KeyedValues *threats = &agent->memory.threats;
    for (int i = 0; i < threats->count; i++)
        if (threats->items[i].key == key)
            return &threats->items[i];
    return NULL;
}

static double threat_by_key(const Agent *agent, uint64_t key) {
    const KeyedValue *threat = find_threat(agent, key);
    return threat ? threat->value : 0;
}

// When the table is full, the lowest threat is evicted.
static KeyedValue *new_threat(Agent *agent, uint64_t key) {
    KeyedValues *threats = &agent->memory.threats;
    if (threats->count < MAX_THREATS) {
        PUSH(agent->world->work, threats, (KeyedValue){.key = key});
        return &threats->items[threats->count - 1];
    }
    KeyedValue *least = threats->items;
    for (KeyedValue *threat = least; threat < threats->items + threats->count; threat++)
        least = threat->value < least->value ? threat : least;
    *least = (KeyedValue){.key = key};
    return least;
}

static Whereabouts *find_whereabouts(const Agent *agent, uint64_t key) {
    const WhereaboutsList *known = &agent->memory.awareness.whereabouts;
    for (int i = 0; i < known->count; i++)
        if (known->items[i].key == key)
            return &known->items[i];
    return NULL;
}

// When the list is full, newer whereabouts evict the oldest.
static void note_whereabouts(Agent *agent, Whereabouts news) {
    WhereaboutsList *known = &agent->memory.awareness.whereabouts;
    Whereabouts *slot = find_whereabouts(agent, news.key);
    if (slot) {
        *slot = news;
    } else if (known->count < MAX_WHEREABOUTS) {
        PUSH(agent->world->work, known, news);
    } else {
        slot = known->items;
        for (Whereabouts *other = slot; other < known->items + known->count; other++)
            slot = other->age > slot->age ? other : slot;
        if (slot->age > news.age)
            *slot = news;
    }
}

void threat_add(Agent *agent, uint64_t key, double amount, const Vec3 *origin) {
    if (!keeps_threat(agent->monster))
        return;
    KeyedValue *threat = find_threat(agent, key);
    if (!threat && amount <= 0)
        return;
    if (!threat)
        threat = new_threat(agent, key);
    threat->value = quantize(min_of(threat->value + max_of(amount, 0), MAX_THREAT));
    if (origin && keeps_whereabouts(agent))
        note_whereabouts(agent, (Whereabouts){key, *origin, 0});
}

double threat_of(const Agent *agent, const Entity *enemy) {
    return agent->memory.threats.count > 0 ? threat_by_key(agent, hash_wide_key(enemy->body->id)) : 0;
}

const Whereabouts *threat_whereabouts(const Agent *agent, uint64_t key) {
    return find_whereabouts(agent, key);
}

void threat_track(Agent *agent) {
    const KeyedValues *threats = &agent->memory.threats;
    for (int i = 0; keeps_whereabouts(agent) && i < threats->count; i++) {
        uint64_t key = threats->items[i].key;
        Entity *enemy = world_find_key(agent->world, key);
        work_spend(agent->world->work, 8);
        if (enemy == agent->sense.target)
            note_whereabouts(agent, (Whereabouts){key, agent->memory.target.known_at, target_age(agent)});
        else if (sight_sees(agent, enemy, agent->stats->senses.sight))
            note_whereabouts(agent, (Whereabouts){key, enemy->body->position, 0});
    }
}

void threat_forget_absent(Agent *agent) {
    KeyedValues *threats = &agent->memory.threats;
    int kept = 0;
    for (int i = 0; i < threats->count; i++)
        if (stance_is_living_enemy(agent, world_find_key(agent->world, threats->items[i].key)))
            threats->items[kept++] = threats->items[i];
    threats->count = kept;
    WhereaboutsList *known = &agent->memory.awareness.whereabouts;
    kept = 0;
    for (int i = 0; i < known->count; i++)
        if (find_threat(agent, known->items[i].key))
            known->items[kept++] = known->items[i];
    known->count = kept;
}

void threat_forget(Agent *agent) {
    Memory *memory = &agent->memory;
    memory->threats.count = memory->awareness.whereabouts.count = memory->awareness.provokers.count = 0;
}

// A brain can pick a long-lost enemy again and again for its threat, which must not keep the fight going.
static bool is_in_combat(const Agent *agent) {
    const TargetMemory *target = &agent->memory.target;
    return target->id && (!target->picked || (stance_is_living_enemy(agent, agent->sense.target) &&
                                              target_age(agent) <= retaliation_time(&agent->stats->senses)));
}

void threat_advance_time(Agent *agent) {
    Memory *memory = &agent->memory;
    Awareness *awareness = &memory->awareness;
    Duration dt = agent->world->dt;
    for (int i = 0; i < awareness->whereabouts.count; i++)
        awareness->whereabouts.items[i].age = duration_add(awareness->whereabouts.items[i].age, dt);
    bool has_threat = memory->threats.count > 0 || awareness->provokers.count > 0;
    memory->out_of_combat_for =
        has_threat && !is_in_combat(agent) ? duration_add(memory->out_of_combat_for, dt) : 0;
    if (memory->out_of_combat_for > THREAT_LIFE)
        threat_forget(agent);
}
