#include "service/brain/facts.h"

#include "service/sense/alarm.h"
#include "service/sense/allies.h"
#include "service/sense/clue.h"
#include "service/sense/contacts.h"
#include "service/sense/hearing.h"
#include "service/sense/leash.h"
#include "service/sense/sight.h"

static double distance_to(const Agent *agent, const Entity *entity) {
    return entity ? vec3_distance(agent_position(agent), entity->body->position) : INFINITY;
}

static double self_hurt(Agent *agent) {
    return agent->memory.hurt.since_think;
}

static double self_home_distance(Agent *agent) {
    return leash_home_distance(agent);
}

static double self_leash_distance(Agent *agent) {
    return leash_distance(agent);
}

static double self_age(Agent *agent) {
    return duration_seconds(agent->memory.clocks.age);
}

static double self_fight_time(Agent *agent) {
    return duration_seconds(agent->memory.clocks.fight_time);
}

static double self_suspicion(Agent *agent) {
    return contacts_suspicion(agent);
}

static double time_step(Agent *agent) {
    return agent->world->snapshot->dt;
}

static double target_unseen_for(Agent *agent) {
    return duration_seconds(agent->memory.target.unseen_for);
}

static double target_sightings(Agent *agent) {
    return agent->memory.target.sightings;
}

static double sees_enemy(Agent *agent) {
    return sight_best_enemy(agent, RANK_BY_DISTANCE) != NULL;
}

static double hears_enemy(Agent *agent) {
    return agent->sense.heard && (agent->sense.heard->body->id || hearing_nearest(agent, HEAR_ENEMIES));
}

// The target has a sight range of its own, so the count depends on which enemy that is.
static double enemy_count(Agent *agent) {
    CachedFact *count = &agent->brain.enemy_count;
    if (!count->is_valid || count->entity != agent->sense.target)
        *count = (CachedFact){true, agent->sense.target, .value = sight_count_enemies(agent)};
    return count->value;
}

static double distance_to_enemy(Agent *agent) {
    return distance_to(agent, sight_best_enemy(agent, RANK_BY_DISTANCE));
}

static double ally_count(Agent *agent) {
    return allies_count(agent);
}

static double distance_to_ally(Agent *agent) {
    return distance_to(agent, allies_nearest(agent));
}

static double clue_age(Agent *agent) {
    Clue clue = clue_newest(agent);
    return clue.kind != CLUE_NONE ? duration_seconds(clue.age) : INFINITY;
}

static double is_alarmed(Agent *agent) {
    return alarm_reaches(agent);
}

static double state_time(Agent *agent) {
    return duration_seconds(agent->brain.tested_state->time);
}

static double state_done(Agent *agent) {
    return agent->brain.tested_state->result == STATUS_SUCCESS;
}

static double state_failed(Agent *agent) {
    return agent->brain.tested_state->result == STATUS_FAILURE;
}

const Fact FACTS[] = {
    {"self.hurt", self_hurt, .is_truth = true, .keeps = KEEPS_HURT},
    {"self.home_distance", .read = self_home_distance},
    {"self.leash_distance", self_leash_distance, .keeps = KEEPS_LEASH},
    {"self.age", self_age, .keeps = KEEPS_AGE},
    {"self.fight_time", self_fight_time, .keeps = KEEPS_FIGHT_TIME},
    {"self.suspicion", .read = self_suspicion},
    {"dt", .read = time_step},
    {"target.unseen_for", .read = target_unseen_for},
    {"target.sightings", target_sightings, .keeps = KEEPS_SIGHTINGS},
    {"enemy.visible", sees_enemy, .is_truth = true},
    {"enemy.heard", hears_enemy, .is_truth = true},
    {"enemy.count", .read = enemy_count},
    {"enemy.distance", .read = distance_to_enemy},
    {"ally.count", .read = ally_count},
    {"ally.distance", .read = distance_to_ally},
    {"clue.age", clue_age, .keeps = KEEPS_CLUE},
    {"alarm.active", is_alarmed, .is_truth = true},
    {"state.time", state_time, .needs_transition = true, .keeps = KEEPS_STATE_TIME},
    {"state.done", state_done, .is_truth = true, .needs_transition = true},
    {"state.failed", state_failed, .is_truth = true, .needs_transition = true},
    {0},
};
