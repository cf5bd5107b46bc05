// Reads an agent's clue. clue.h changes the clue.
#pragma once

#include "service/tick/agent.h"

// Returns the newer of the agent's own clue and its alarm; the kind is CLUE_NONE if it has neither.
static inline Clue clue_newest(const Agent *agent) {
    const Clue *own = &agent->memory.clue;
    const Alarm *alarm = agent->sense.alarm;
    if (!alarm || (own->kind != CLUE_NONE && own->age <= duration_of(alarm->age)))
        return *own;
    return (Clue){CLUE_ALARM, alarm->position, duration_of(alarm->age), 0};
}
