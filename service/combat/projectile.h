// Projectiles: leaving the muzzle, flying, bursting.
#pragma once

#include "service/world.h"

// From where the agent stands once it has moved.
void projectile_fire(Agent *agent, const Skill *skill);

// Moves those that were posted. The ones that fly on go in the reply.
void projectiles_fly(World *world);

// Makes what `projectile_fire` would make on first use.
void projectiles_index(World *world);
