#include "service/sense/leash.h"

#include "service/base/segment.h"
#include "service/brain/running_return.h"
#include "service/combat/skill_state.h"
#include "service/motion/approach.h"
#include "service/motion/flight_height.h"
#include "service/motion/move.h"

// Allows for the rounding of positions, in `memory` and by the game.
#define SLACK_MARGIN 1.05

// A side-scroller arrives on x alone.
static double distance_to_anchor(const Agent *agent) {
    Vec3 anchor = agent->memory.leash.anchor, position = agent_position(agent);
    return is_on_x_axis(agent->monster) ? fabs(anchor.x - position.x)
                                        : flight_distance_to_ground(agent, anchor);
}

void leash_attach(Agent *agent) {
    LeashMemory *leash = &agent->memory.leash;
    if (leash->attached || !(agent->monster->keeps & KEEPS_LEASH))
        return;
    // The agent stops a little short of home, so a new anchor for each fight would creep toward the enemy.
    bool keeps_anchor = leash->has_anchor && distance_to_anchor(agent) <= leash->slack * SLACK_MARGIN;
    Vec3 anchor = keeps_anchor ? leash->anchor : agent_position(agent);
    if (is_on_x_axis(agent->monster))
        anchor = (Vec3){anchor.x, agent_position(agent).y, agent_position(agent).z};
    *leash = (LeashMemory){.has_anchor = true, .attached = true, .anchor = anchor};
}

// An agent that is shut out of its home also measures from where it was stopped. Otherwise it would stand at
// the door and never fight again.
static double distance_from(const Agent *agent, Vec3 home) {
    const LeashMemory *leash = &agent->memory.leash;
    double distance = flight_distance_to_ground(agent, home);
    return leash->blocked && agent->memory.target.id
               ? min_of(distance, vec3_distance(agent_position(agent), leash->blocked_at))
               : distance;
}

double leash_distance(const Agent *agent) {
    return agent->memory.leash.attached ? distance_from(agent, agent->memory.leash.anchor) : 0;
}

double leash_home_distance(const Agent *agent) {
    return distance_from(agent, agent->memory.home);
}

void leash_release_at(Agent *agent, Vec3 home, double arrive) {
    LeashMemory *leash = &agent->memory.leash;
    if (leash->attached)
        *leash = (LeashMemory){.has_anchor = true, .anchor = home, .slack = arrive, .limit = leash->limit};
}

void leash_note_blocked(Agent *agent) {
    LeashMemory *leash = &agent->memory.leash;
    leash->limit = 0;
    leash->blocked = leash->attached;
    leash->blocked_at = agent_world_of(agent, vec2_in_bounds(agent->motion.at));
}

void leash_note_limit(Agent *agent, Vec3 home, Vec3 position) {
    // The limit is a body's width nearer, so that an enemy who only shuffles about stays beyond it.
    double enemy = vec3_distance(position, home) - 2 * agent->monster->radius;
    agent->memory.leash.limit = max_of(enemy, vec3_distance(agent_position(agent), home));
}

void leash_forget_limit(Agent *agent) {
    if (agent->memory.leash.attached)
        agent->memory.leash.limit = 0;
}

// An alert agent keeps to its limit on the way home too.
static bool has_limit(const Agent *agent) {
    return agent->memory.leash.limit > 0 &&
           (!agent->memory.leash.attached || running_return_is_alert(agent, running_return(agent)));
}

// The last test is for an agent whose patrol has since taken it near the position.
static bool is_past_limit(const Agent *agent, Vec3 position) {
    return vec3_distance(position, agent->memory.leash.anchor) > agent->memory.leash.limit &&
           (agent->memory.leash.attached ||
            distance_to_anchor(agent) < vec3_distance(agent_position(agent), position));
}

// For a position that is near, but beyond a fence or up a long ramp.
static bool is_too_long(const Agent *agent, double way) {
    return way > agent->memory.leash.limit + distance_to_anchor(agent);
}

static bool keep_limit_if(Agent *agent, bool ignores) {
    if (ignores)
        agent->memory.leash.quiet_for = 0;
    return ignores;
}

bool leash_ignores_enemy(Agent *agent, Entity *enemy) {
    if (!has_limit(agent))
        return false;
    Vec3 position = enemy->body->position;
    if (is_past_limit(agent, position))
        return keep_limit_if(agent, true);
    if (skills_have_in_range(agent, vec3_distance(agent_position(agent), position), false))
        return false;
    Placement body = world_placement(agent->world, enemy);
    return keep_limit_if(agent, is_too_long(agent, approach_distance(agent, &body)));
}

bool leash_ignores_clue(Agent *agent, Vec3 position) {
    if (!has_limit(agent))
        return false;
    if (is_past_limit(agent, position))
        return keep_limit_if(agent, true);
    Point points[2];
    Route route = move_route(agent, agent_point_of(agent, position), points);
    return keep_limit_if(agent, is_too_long(agent, route_length(route.points, route.count)));
}

void leash_advance_time(Agent *agent) {
    LeashMemory *leash = &agent->memory.leash;
    if (!has_limit(agent))
        return;
    // A brain with `select_target` looks for enemies only when it thinks.
    if (leash->quiet_for > retaliation_time(&agent->stats->senses) &&
        leash->quiet_for > agent->monster->think_interval)
        leash->limit = 0;
    leash->quiet_for = leash->limit > 0 ? duration_add(leash->quiet_for, agent->world->dt) : 0;
}

void leash_release_if_back(Agent *agent) {
    double near = 2 * monster_size(agent->monster);
    if (leash_awaits_release(agent) && distance_to_anchor(agent) <= near)
        leash_release_at(agent, agent->memory.leash.anchor, near);
}

static Vec2 path_point(const Agent *agent, int index) {
    return motion_project(agent, agent_ground_of(agent, agent->path->points[index].position));
}

void leash_release_if_on_path(Agent *agent) {
    if (!leash_awaits_release(agent))
        return;
    const Path *path = agent->path;
    work_spend(agent->world->work, path->count);
    double near = path->arrive + monster_size(agent->monster);
    bool is_closed = path->mode == PATH_LOOP || path->mode == PATH_RANDOM;
    for (int i = 0; i < path->count; i++) {
        int next = i + 1 < path->count ? i + 1 : is_closed ? 0 : i;
        Segment leg = {path_point(agent, i), path_point(agent, next)};
        if (vec2_distance(segment_nearest(leg, agent->motion.at), agent->motion.at) <= near) {
            leash_release(agent);
            return;
        }
    }
}

void leash_release_if_leaving(Agent *agent) {
    if (!leash_awaits_release(agent))
        return;
    Vec2 anchor = agent_ground_of(agent, agent->memory.leash.anchor);
    if (vec2_distance(agent->motion.at, anchor) >
        vec2_distance(agent_ground_of(agent, agent_position(agent)), anchor))
        leash_release(agent);
}

void leash_release(Agent *agent) {
    if (leash_awaits_release(agent))
        leash_release_at(agent, agent->memory.leash.anchor, 2 * monster_size(agent->monster));
}
