// The status effects on each body.
#pragma once

#include "service/tick/world.h"

// Whether the snapshot has an effect on the entity, whose name has that hash_wide_key.
bool effects_has(const World *world, const Entity *entity, uint64_t key);

// Returns the source of a taunt on the entity, or NULL.
Entity *effects_taunter(World *world, const Entity *entity);
