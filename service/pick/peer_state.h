// What an agent may read of another agent's `memory`: as it was posted, so that the order of thinking changes
// nothing.
#pragma once

#include "service/pick/pick_scratch.h"

// For an entity that has a monster. Its `memory` is unpacked on first use.
const PeerState *peer_state(World *world, const Entity *entity);
