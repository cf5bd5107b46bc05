#include "service/pick/published.h"

#include "service/pick/reservations.h"
#include "service/pick/token_pools.h"

void published_build(World *world, Agent *agents, int count) {
    // A paused tick leaves `memory` as it was, so it settles nothing.
    count = world->snapshot->paused ? 0 : count;
    world->published = NEW(world->work, Published, 1);
    world->published->pools = token_pools_grant(world, agents, count);
    world->published->reserved = reservations_settle(world, agents, count);
}

const PublishedState *published_state(World *world, const Entity *entity) {
    Work *work = world->work;
    PickScratch *scratch = pick_scratch(world);
    if (!scratch->states)
        scratch->states = NEW(work, const PublishedState *, world->entity_count);
    const PublishedState **slot = &scratch->states[entity - world->entities];
    if (*slot)
        return *slot;
    Bytes bytes = world->snapshot->agents[entity->body->index].memory;
    Memory memory = memory_new(work, entity->monster, entity->body->position);
    PublishedState state = {.facing = memory.facing};
    work_spend(work, (int64_t)bytes.size);
    if (bytes.size > 0 && memory_unpack(work, entity->monster, bytes, &memory))
        state = (PublishedState){memory.facing, memory.variables};
    return *slot = COPY_TO(work, &work->arena, &state, 1);
}
