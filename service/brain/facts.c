#include "service/brain/facts.h"

#include "service/base/angle.h"
#include "service/combat/reach.h"
#include "service/motion/approach.h"
#include "service/motion/flight_height.h"
#include "service/pick/subject.h"
#include "service/sense/alarm.h"
#include "service/sense/allies.h"
#include "service/sense/clue.h"
#include "service/sense/hearing.h"
#include "service/sense/leash.h"
#include "service/sense/sight.h"

static double distance_to(const Agent *agent, const Entity *entity) {
    return entity ? vec3_distance(agent_position(agent), entity->body->position) : INFINITY;
}

static double cached_fact(Agent *agent, CachedFact *survey, double (*measure)(Agent *)) {
    if (!survey->is_valid || survey->target != agent->sense.target)
        *survey = (CachedFact){true, agent->sense.target, measure(agent)};
    return survey->value;
}

static double self_hp(Agent *agent) {
    return agent->self->hp;
}

static double self_hp_ratio(Agent *agent) {
    return agent->self->hp / agent->self->max_hp;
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

static double has_target(Agent *agent) {
    return agent->memory.target.id != NULL;
}

static double has_living_target(Agent *agent) {
    return target_is_alive(agent);
}

static double sees_target(Agent *agent) {
    return agent->sense.target_visible;
}

static double distance_to_target(Agent *agent) {
    return subject_distance(agent);
}

static double angle_to_target(Agent *agent) {
    return agent->memory.target.id
               ? quantize(fabs(angle_between(agent->turn.posted_facing, subject_offset(agent))))
               : INFINITY;
}

static double measure_route(Agent *agent) {
    Placement target = reach_subject(agent);
    return approach_distance(agent, &target);
}

static double route_to_target(Agent *agent) {
    return agent->memory.target.id ? cached_fact(agent, &agent->brain.route_to_target, measure_route)
                                   : INFINITY;
}

static double reaches_target(Agent *agent) {
    return route_to_target(agent) < INFINITY;
}

static double speed_of_target(Agent *agent) {
    return subject_speed(agent);
}

static double target_unseen_for(Agent *agent) {
    return duration_seconds(agent->memory.target.unseen_for);
}

static double target_sightings(Agent *agent) {
    return agent->memory.target.sightings;
}

static double target_hp(Agent *agent) {
    return target_is_alive(agent) ? agent->memory.target.hp : 0;
}

static double target_hp_ratio(Agent *agent) {
    double ratio = target_hp(agent) / agent->memory.target.max_hp;
    return isfinite(ratio) ? ratio : 0;
}

static double sees_enemy(Agent *agent) {
    return sight_best_enemy(agent, RANK_BY_DISTANCE) != NULL;
}

static double hears_enemy(Agent *agent) {
    return agent->sense.heard && (agent->sense.heard->body->id || hearing_nearest(agent, HEAR_ENEMIES));
}

static double count_enemies(Agent *agent) {
    return sight_count_enemies(agent);
}

static double enemy_count(Agent *agent) {
    return cached_fact(agent, &agent->brain.enemy_count, count_enemies);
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

static double has_clue(Agent *agent) {
    return clue_newest(agent).kind != CLUE_NONE;
}

static double distance_to_clue(Agent *agent) {
    return has_clue(agent) ? flight_distance_to_ground(agent, clue_newest(agent).position) : INFINITY;
}

static double clue_age(Agent *agent) {
    return has_clue(agent) ? duration_seconds(clue_newest(agent).age) : INFINITY;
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
    {"self.hp", .read = self_hp},
    {"self.hp_ratio", .read = self_hp_ratio},
    {"self.hurt", self_hurt, .is_truth = true, .keeps = KEEPS_HURT},
    {"self.home_distance", .read = self_home_distance},
    {"self.leash_distance", self_leash_distance, .keeps = KEEPS_LEASH},
    {"target.exists", has_target, .is_truth = true},
    {"target.alive", has_living_target, .is_truth = true},
    {"target.visible", sees_target, .is_truth = true},
    {"target.distance", .read = distance_to_target},
    {"target.angle", .read = angle_to_target},
    {"target.speed", .read = speed_of_target},
    {"target.route_distance", .read = route_to_target},
    {"target.reachable", reaches_target, .is_truth = true},
    {"target.unseen_for", .read = target_unseen_for},
    {"target.sightings", target_sightings, .keeps = KEEPS_SIGHTINGS},
    {"target.hp", target_hp, .keeps = KEEPS_TARGET_HP},
    {"target.hp_ratio", target_hp_ratio, .keeps = KEEPS_TARGET_HP},
    {"enemy.visible", sees_enemy, .is_truth = true},
    {"enemy.heard", hears_enemy, .is_truth = true},
    {"enemy.count", .read = enemy_count},
    {"enemy.distance", .read = distance_to_enemy},
    {"ally.count", .read = ally_count},
    {"ally.distance", .read = distance_to_ally},
    {"clue.exists", has_clue, .is_truth = true, .keeps = KEEPS_CLUE},
    {"clue.distance", distance_to_clue, .keeps = KEEPS_CLUE},
    {"clue.age", clue_age, .keeps = KEEPS_CLUE},
    {"alarm.active", is_alarmed, .is_truth = true},
    {"state.time", state_time, .needs_transition = true, .keeps = KEEPS_STATE_TIME},
    {"state.done", state_done, .is_truth = true, .needs_transition = true},
    {"state.failed", state_failed, .is_truth = true, .needs_transition = true},
    {0},
};
