#include "service/sense/hits.h"

#include "service/base/hash.h"
#include "service/sense/clue.h"
#include "service/sense/sight.h"

// How far a rival must pass the target's threat.
#define LEAD_IN_REACH 1.1
#define LEAD_BEYOND 1.3

#define MAX_THREAT 1e15

static Tally *find_grudge(const Agent *agent, uint64_t key) {
    const TallyList *grudges = &agent->mind.grudges;
    for (int i = 0; i < grudges->count; i++)
        if (grudges->items[i].key == key)
            return &grudges->items[i];
    return NULL;
}

// With too many, the least gives way.
static Tally *new_grudge(Agent *agent, uint64_t key) {
    TallyList *grudges = &agent->mind.grudges;
    if (grudges->count < MAX_GRUDGES) {
        PUSH(agent->world->work, grudges, (Tally){.key = key});
        return &grudges->items[grudges->count - 1];
    }
    Tally *least = grudges->items;
    for (Tally *grudge = least; grudge < grudges->items + grudges->count; grudge++)
        least = grudge->value < least->value ? grudge : least;
    *least = (Tally){.key = key};
    return least;
}

static void drop_grudges_against_the_gone(Agent *agent) {
    TallyList *grudges = &agent->mind.grudges;
    int kept = 0;
    for (int i = 0; i < grudges->count; i++) {
        const Entity *enemy = world_find_key(agent->world, grudges->items[i].key);
        if (enemy && enemy->alive && enemy->team != agent->self->team)
            grudges->items[kept++] = grudges->items[i];
    }
    grudges->count = kept;
}

static void take_hit(Agent *agent, Hit hit) {
    const Entity *source = world_find(agent->world, hit.source);
    if (!source || !source->alive || source == agent->self)
        return;
    uint64_t key = hash_wide_key(hit.source);
    clue_note(agent, (Clue){CLUE_HIT, source->body->position, 0, key});
    if (agent->monster->prefers != PREFER_THREAT || source->team == agent->self->team || hit.amount <= 0)
        return;
    Tally *grudge = find_grudge(agent, key);
    if (!grudge)
        grudge = new_grudge(agent, key);
    grudge->value = tidy(lesser(grudge->value + hit.amount, MAX_THREAT));
}

void hits_take(Agent *agent) {
    const PostedAgent *posted = agent->posted;
    HurtMind *hurt = &agent->mind.hurt;
    hurt->since_think |= posted->hit_count > 0 || (hurt->knows_hp && agent->self->hp < hurt->hp);
    hurt->knows_hp = true;
    hurt->hp = agent->self->hp;
    drop_grudges_against_the_gone(agent);
    for (int i = 0; i < posted->hit_count; i++)
        take_hit(agent, posted->hits[i]);
}

static double threat_of(const Agent *agent, const Entity *enemy) {
    const Tally *grudge = find_grudge(agent, hash_wide_key(enemy->body->id));
    return grudge ? grudge->value : 0;
}

static bool is_in_melee_reach(const Agent *agent, const Entity *enemy) {
    const Monster *monster = agent->monster;
    double distance = vec3_distance(agent_position(agent), enemy->body->position);
    for (int i = 0; i < monster->skill_count; i++)
        if (monster->skills[i].type == SKILL_MELEE && distance <= monster->skills[i].range)
            return true;
    return false;
}

Entity *hits_worst_threat(Agent *agent, const Entity *rival_of) {
    const TallyList *grudges = &agent->mind.grudges;
    const Senses *senses = &agent->monster->senses;
    double to_pass = rival_of && grudges->count > 0 ? threat_of(agent, rival_of) : 0, most = 0;
    Entity *worst = NULL;
    for (int i = 0; i < grudges->count; i++) {
        double threat = grudges->items[i].value;
        Entity *enemy = world_find_key(agent->world, grudges->items[i].key);
        if (threat < most || (threat == most && (!worst || enemy > worst)) ||
            threat <= tidy(to_pass * (is_in_melee_reach(agent, enemy) ? LEAD_IN_REACH : LEAD_BEYOND)) ||
            !sight_sees(agent, enemy, enemy == agent->target ? senses->lose_sight : senses->sight))
            continue;
        worst = enemy;
        most = threat;
    }
    return worst;
}
