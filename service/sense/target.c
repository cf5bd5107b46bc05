#include "service/sense/target.h"

bool target_is_overdue(const Agent *agent) {
    const TargetMemory *target = &agent->memory.target;
    // The tick of a hit counts toward `unseen_for`, but the agent always has that tick to react in.
    return target->known_by_hit
               ? target->unseen_for - agent->world->dt > retaliation_time(&agent->stats->senses)
               : target->unseen_for - target->detour > agent->stats->senses.forget_after;
}
