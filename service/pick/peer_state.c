#include "service/pick/peer_state.h"

const PeerState *peer_state(World *world, const Entity *entity) {
    Work *work = world->work;
    PickScratch *scratch = pick_scratch(world);
    if (!scratch->states)
        scratch->states = NEW(work, const PeerState *, world->entity_count);
    const PeerState **slot = &scratch->states[entity - world->entities];
    if (*slot)
        return *slot;
    Bytes bytes = world->snapshot->agents[entity->body->index].memory;
    Memory memory = memory_new(work, entity->monster, entity->body->position);
    PeerState state = {.facing = memory.facing};
    work_spend(work, (int64_t)bytes.size);
    if (bytes.size > 0 && memory_unpack(work, entity->monster, bytes, &memory))
        state = (PeerState){memory.facing, memory.steering.velocity, memory.variables};
    return *slot = COPY_TO(work, &work->arena, &state, 1);
}
