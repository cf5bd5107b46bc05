#include "service/prefetch.h"

static inline void prefetch(const void *start, size_t size) {
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 32
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
    __asm__ volatile(""); // or GCC finds that the callers have no effect, and drops them
}

// Each step follows a pointer that the step before has fetched.
void prefetch_for_thinking(const World *world, const Agent *agents, Entity *const *entities, int count) {
    if (count <= 3)
        return;
    prefetch(&agents[2], sizeof(Agent));
    prefetch(entities[3], sizeof(Entity));
    prefetch(entities[2]->body, sizeof(PostedAgent));
    __builtin_prefetch(world->snapshot->agents[entities[1]->body->index].memory.data);
}

void prefetch_for_acting(Agent *const *agents, int count) {
    if (count <= 2)
        return;
    prefetch(agents[2], sizeof(Agent));
    const Agent *next = agents[1];
    prefetch(next->self, sizeof(Entity));
    prefetch(next->posted, sizeof(PostedAgent));
    prefetch(next->decision, sizeof(Decision));
    __builtin_prefetch(next->mind.brain.running.items);
    __builtin_prefetch(next->mind.variables.items);
    __builtin_prefetch(next->mind.target.id);
}
