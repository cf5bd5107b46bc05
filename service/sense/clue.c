#include "service/sense/clue.h"

#include "service/base/hash.h"
#include "service/sense/alarm.h"
#include "service/sense/hearing.h"
#include "service/sense/leash.h"

void clue_note(Agent *agent, Clue clue) {
    const Clue *own = &agent->memory.clue;
    // When a hit and a noise come in one tick, the hit is the better clue.
    bool keeps_own =
        own->kind != CLUE_NONE &&
        (own->age < clue.age || (own->age == 0 && own->kind == CLUE_HIT && clue.kind != CLUE_HIT));
    if ((agent->monster->keeps & KEEPS_CLUE) && !keeps_own)
        agent->memory.clue = clue;
}

void clue_sense(Agent *agent) {
    const Entity *heard = agent->sense.heard = hearing_nearest(agent, HEAR_ALL);
    if (heard && !leash_ignores_clue(agent, heard->body->position))
        clue_note(agent, (Clue){CLUE_NOISE, heard->body->position, 0,
                                heard->body->id ? hash_wide_key(heard->body->id) : 0});
    if (agent->monster->keeps & KEEPS_CLUE)
        alarm_sense(agent);
    if (agent->sense.alarm && leash_ignores_clue(agent, agent->sense.alarm->position))
        alarm_mark_handled(agent, false);
}

void clue_forget(Agent *agent) {
    alarm_mark_handled(agent, clue_newest(agent).kind != CLUE_ALARM);
    agent->memory.clue = (Clue){0};
}

void clue_forget_all(Agent *agent) {
    alarm_mark_handled(agent, true);
    agent->memory.clue = (Clue){0};
}

void clue_advance_time(Agent *agent) {
    Memory *memory = &agent->memory;
    if (!(agent->monster->keeps & KEEPS_CLUE)) {
        memory->clue = (Clue){0};
        memory->alarm = (AlarmMemory){.handled_age = NEVER};
    }
    memory->clue.age = duration_add(memory->clue.age, agent->world->dt);
    if (memory->alarm.handled_age != NEVER)
        memory->alarm.handled_age = duration_add(memory->alarm.handled_age, agent->world->dt);
}
