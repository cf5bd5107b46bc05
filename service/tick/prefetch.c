#include "service/tick/prefetch.h"

static inline void prefetch(const void *start, size_t size) {
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 32
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
    __asm__ volatile(""); // without this, GCC finds no effect and drops the calls
}

// Prefetches the first and last bytes of an array, unless the array is empty.
static inline void prefetch_items(const void *start, size_t size) {
    if (size == 0)
        return;
    __builtin_prefetch(start);
    __builtin_prefetch((const char *)start + size - 1);
    __asm__ volatile("");
}

// A software pipeline: each stage follows a pointer that an earlier call has prefetched.
void prefetch_for_thinking(const World *world, const Agent *agents, Entity *const *entities, int count) {
    if (count <= 4)
        return;
    prefetch(&agents[2], sizeof(Agent));
    prefetch(entities[4], sizeof(Entity));
    prefetch(entities[3]->body, sizeof(PostedAgent));
    const PostedAgent *later = &world->snapshot->agents[entities[2]->body->index],
                      *next = &world->snapshot->agents[entities[1]->body->index];
    __builtin_prefetch(later->body.variables);
    __builtin_prefetch(later->body.id);
    prefetch_items(later->memory.data, later->memory.size);
    if (next->body.variable_count > 0)
        __builtin_prefetch(next->body.variables->name);
}

void prefetch_for_acting(Agent *const *agents, int count) {
    if (count <= 2)
        return;
    prefetch(agents[2], sizeof(Agent));
    const Agent *next = agents[1];
    prefetch(next->self, sizeof(Entity));
    prefetch(next->posted, sizeof(PostedAgent));
    prefetch(next->decision, sizeof(Decision));
    prefetch_items(next->memory.brain.running.items,
                   (size_t)next->memory.brain.running.count * sizeof(ActiveNode));
    prefetch_items(next->memory.variables.items, (size_t)next->memory.variables.count * sizeof(KeyedValue));
    __builtin_prefetch(next->memory.target.id);
    __builtin_prefetch(next->memory.ready_in);
    if (next->memory.picks.own && next->monster->pick_count > 0)
        prefetch(next->memory.picks.own, (size_t)next->monster->pick_count * sizeof(OwnPick));
}

void prefetch_for_writing(const Decision *decisions, int count) {
    if (count <= 8)
        return;
    prefetch(&decisions[8], sizeof(Decision));
    prefetch_items(decisions[4].memory.data, decisions[4].memory.size);
}
