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
