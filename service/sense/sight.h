// Sight: range, view cone and line of sight. Searches for enemies are branch and bound over the spatial
// index.
#pragma once

#include "service/tick/agent.h"

typedef enum { RANK_BY_DISTANCE, RANK_BY_APPARENT_DISTANCE, RANK_BY_HP, RANK_NONE } Ranking;

typedef struct {
    Vec3 centre;
    double radius;
} Sphere;

// Returns the distance divided by the body's visibility. Sight compares this with each of its ranges.
double sight_apparent_distance(const Agent *agent, const Entity *other);

// Whether the agent sees `other` within `range`. The dead, the hidden and unnoticed enemies are never seen.
bool sight_sees(Agent *agent, Entity *other, double range);

bool sight_sees_corpse(Agent *agent, Entity *corpse, double range);

// Whether the agent sees a body that is, or is about to be, its target. A target needs no noticing.
bool sight_sees_as_target(Agent *agent, Entity *target);

// Whether the agent would see its target, if the target stood there.
bool sight_covers(Agent *agent, const Placement *place);

// Returns the nearest or the weakest visible enemy, or NULL. A tie goes to the lowest id.
Entity *sight_best_enemy(Agent *agent, Ranking ranking);

// Lists the visible enemies, in no order. The list lasts until the next query of the spatial index.
const EntityList *sight_all_enemies(Agent *agent);

// These two likewise list the visible bodies in the region, and maybe some outside it. The target is left
// out.
const EntityList *sight_list(Agent *agent, TeamStance stance, Sphere region);
const EntityList *sight_list_corpses(Agent *agent, Sphere region);

// Returns the enemy in view with the least apparent distance, noticed or not, other than the target; or NULL.
Entity *sight_most_exposed(Agent *agent);

// Counts the visible enemies, faster than listing them.
int sight_count_enemies(Agent *agent);
