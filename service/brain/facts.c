#include "service/brain/facts.h"

#include "service/base/angle.h"
#include "service/sense/sight.h"
#include "service/sense/target.h"

static double self_hp(Agent *agent) {
    return isnan(agent->posted->body.hp) ? agent_max_hp(agent) : agent->posted->body.hp;
}

static double self_hp_ratio(Agent *agent) {
    return self_hp(agent) / agent_max_hp(agent);
}

static double self_home_distance(Agent *agent) {
    return vec3_distance(agent_position(agent), agent->mind.home);
}

static double self_leash_distance(Agent *agent) {
    return agent->mind.target.id ? vec3_distance(agent_position(agent), agent->mind.leash) : 0;
}

static double has_target(Agent *agent) {
    return agent->mind.target.id != NULL;
}

static double has_living_target(Agent *agent) {
    return target_is_alive(agent);
}

static double sees_target(Agent *agent) {
    return agent->target_visible;
}

static double distance_to_target(Agent *agent) {
    return target_distance(agent);
}

static double angle_to_target(Agent *agent) {
    return agent->mind.target.id ? tidy(fabs(angle_between(agent->posted_facing, target_offset(agent))))
                                 : INFINITY;
}

static double target_unseen_for(Agent *agent) {
    return duration_seconds(agent->mind.target.unseen_for);
}

static double sees_enemy(Agent *agent) {
    return sight_nearest_enemy(agent) != NULL;
}

static double distance_to_enemy(Agent *agent) {
    const Entity *enemy = sight_nearest_enemy(agent);
    return enemy ? vec3_distance(agent_position(agent), enemy->body->position) : INFINITY;
}

const Fact FACTS[] = {
    {"self.hp", self_hp},
    {"self.hp_ratio", self_hp_ratio},
    {"self.home_distance", self_home_distance},
    {"self.leash_distance", self_leash_distance},
    {"target.exists", has_target},
    {"target.alive", has_living_target},
    {"target.visible", sees_target},
    {"target.distance", distance_to_target},
    {"target.angle", angle_to_target},
    {"target.unseen_for", target_unseen_for},
    {"enemy.visible", sees_enemy},
    {"enemy.distance", distance_to_enemy},
    {"self.hurt", NULL},
    {"target.route_distance", NULL},
    {"target.reachable", NULL},
    {"target.hp", NULL},
    {"target.hp_ratio", NULL},
    {"enemy.heard", NULL},
    {"enemy.count", NULL},
    {"ally.count", NULL},
    {"ally.distance", NULL},
    {"clue.exists", NULL},
    {"clue.distance", NULL},
    {"clue.age", NULL},
    {"alarm.active", NULL},
    {"state.time", NULL},
    {"state.done", NULL},
    {"state.failed", NULL},
    {NULL, NULL},
};
