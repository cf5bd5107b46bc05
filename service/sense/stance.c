#include "service/sense/stance.h"

#include "service/base/hash.h"

static bool has_key(const KeyList *keys, uint64_t key) {
    for (int i = 0; i < keys->count; i++)
        if (keys->items[i] == key)
            return true;
    return false;
}

bool stance_is_provoked_by(const Agent *agent, const Entity *neutral) {
    const KeyList *provokers = &agent->memory.awareness.provokers;
    return provokers->count > 0 && has_key(provokers, hash_wide_key(neutral->body->id));
}

void stance_provoke(Agent *agent, const Entity *other) {
    KeyList *provokers = &agent->memory.awareness.provokers;
    if (!other->alive || contacts_stance(agent, other) != STANCE_NEUTRAL)
        return;
    // When the list is full, the oldest is evicted.
    if (provokers->count == MAX_PROVOKERS)
        memmove(provokers->items, provokers->items + 1, (size_t)--provokers->count * sizeof(uint64_t));
    PUSH(agent->world->work, provokers, hash_wide_key(other->body->id));
}

void stance_forget_absent(Agent *agent) {
    KeyList *provokers = &agent->memory.awareness.provokers;
    int kept = 0;
    for (int i = 0; i < provokers->count; i++) {
        const Entity *other = world_find_key(agent->world, provokers->items[i]);
        if (other && other->alive && relations_match(agent->world, agent->self->team, other->team, NEUTRALS))
            provokers->items[kept++] = provokers->items[i];
    }
    provokers->count = kept;
}
