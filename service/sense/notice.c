#include "service/sense/notice.h"

#include "service/base/hash.h"
#include "service/sense/clue.h"
#include "service/sense/leash.h"
#include "service/sense/sight.h"
#include "service/sense/stance.h"
#include "service/sense/target.h"

// From this much suspicion, what is in view is a clue.
enum { GLIMPSE = FULL_SUSPICION / 2 };

static bool is_fighting(const Agent *agent) {
    return agent->sense.is_startled || agent->memory.attackers.count > 0 ||
           (stance_is_living_enemy(agent, agent->sense.target) &&
            (target_is_located(agent) || !target_is_overdue(agent)));
}

// Returns this tick's part of a change from none to full that takes `whole` microseconds. It is rounded up,
// so that the change is never a tick late.
static int step_of(const Agent *agent, double whole) {
    double dt = (double)agent->world->dt;
    return whole <= dt ? FULL_SUSPICION : (int)ceil(FULL_SUSPICION * dt / whole - 1e-6);
}

static double time_to_notice(const Agent *agent, const Entity *enemy) {
    const Senses *senses = &agent->stats->senses;
    double distance = sight_apparent_distance(agent, enemy);
    return distance > 0 ? (double)senses->notice_time * min_of(distance / senses->sight, 1) : 0;
}

void notice_update(Agent *agent) {
    int *suspicion = &agent->memory.awareness.suspicion;
    if (is_fighting(agent)) {
        *suspicion = FULL_SUSPICION;
        return;
    }
    const Entity *enemy = sight_most_exposed(agent);
    *suspicion += enemy ? step_of(agent, time_to_notice(agent, enemy))
                        : -step_of(agent, (double)retaliation_time(&agent->stats->senses));
    *suspicion = (int)clamp(*suspicion, 0, FULL_SUSPICION);
    if (enemy && *suspicion >= GLIMPSE && *suspicion < FULL_SUSPICION &&
        !leash_ignores_clue(agent, enemy->body->position))
        clue_note(agent, (Clue){CLUE_SIGHTING, enemy->body->position, 0, hash_wide_key(enemy->body->id)});
}
