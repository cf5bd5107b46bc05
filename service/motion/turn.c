#include "service/motion/turn.h"

#include "service/base/angle.h"
#include "service/combat/lead.h"
#include "service/combat/skill_state.h"
#include "service/motion/locomotion.h"
#include "service/pick/subject.h"

static Vec2 facing_along(const Agent *agent, Vec2 direction, Vec2 otherwise) {
    if (faces_along_x(agent))
        direction.y = 0;
    return vec2_unit_or(direction, otherwise);
}

void turn_begin(Agent *agent, Vec2 posted) {
    Memory *memory = &agent->memory;
    memory->facing = facing_along(agent, posted, facing_along(agent, memory->facing, (Vec2){1, 0}));
    if (memory->brain.monster_hash == 0 && !memory->death.dead)
        memory->aim = memory->facing;
    agent->turn = (TurnState){
        .want = memory->facing, .posted_facing = memory->facing, .seconds_left = agent->world->snapshot->dt};
}

void turn_toward(Agent *agent, Vec2 direction) {
    if (agent->turn.mode == FACE_MOVEMENT)
        agent->turn.want = facing_along(agent, direction, agent->turn.want);
}

static void set_mode(Agent *agent, FacingMode mode) {
    if (subject_of(agent).exists && mode > agent->turn.mode) {
        agent->turn.mode = mode;
        agent->turn.pick = agent->picks.on;
    }
}

void turn_watch_target(Agent *agent) {
    set_mode(agent, FACE_TARGET);
}

void turn_aim_at_target(Agent *agent) {
    set_mode(agent, FACE_AIM);
}

// A running skill keeps the turret.
void turn_face_subject(Agent *agent) {
    if (!agent->monster->has_turret)
        turn_watch_target(agent);
    else if (!agent->memory.skill.running)
        agent->turn.turret_pick = agent->picks.on;
}

void turn_lock(Agent *agent, Vec2 direction) {
    agent->turn.mode = FACE_LOCKED;
    agent->turn.want = agent->memory.facing = facing_along(agent, direction, agent->memory.facing);
}

void turn_lock_turret(Agent *agent, Vec2 direction) {
    agent->turn.turret_locked = true;
    agent->memory.aim = direction;
}

// The turn is at the full rate until the exponential ease is slower, and then follows the ease. The closed
// form gives the same curve at any `dt`.
static double degrees_within(const Stats *stats, double left, double seconds) {
    double rate = stats->turn_rate, ease = stats->turn_ease;
    if (ease == 0)
        return rate > 0 ? rate * seconds : INFINITY;
    double at_rate = rate > 0 ? clamp((left - rate / ease) / rate, 0, seconds) : 0;
    return left - (left - rate * at_rate) * exp_decay(ease * (seconds - at_rate));
}

// Turns `direction` toward `want`, and returns the time taken.
static double turn(const Stats *stats, Vec2 *direction, Vec2 want, double seconds, double boost) {
    if (stats->turn_rate == 0 && stats->turn_ease == 0) {
        *direction = want;
        return 0;
    }
    double angle = angle_between(*direction, want),
           most = degrees_within(stats, fabs(angle) + boost, seconds);
    if (fabs(angle) <= most) {
        *direction = want;
        return angle == 0 ? 0 : seconds * fabs(angle) / most;
    }
    *direction = angle_rotate(*direction, copysign(most, angle));
    return seconds;
}

// An eased turn lags behind a target that circles, so a skill that waits for its aim would wait for ever.
// Returns the extra degrees that make up for the lag.
static double aim_boost(const Agent *agent) {
    if (agent->stats->turn_ease == 0 || !agent->memory.skill.running || agent->memory.skill.landed)
        return 0;
    Vec2 offset = subject_offset(agent);
    double dt = agent->world->snapshot->dt;
    return fabs(angle_between(vec2_along(offset, subject_velocity(agent), -dt), offset)) /
           (1 - exp_decay(agent->stats->turn_ease * dt) + TOLERANCE);
}

Vec2 turn_predict(const Agent *agent, Vec2 direction, Vec2 want, double seconds) {
    turn(agent->stats, &direction, want, seconds, aim_boost(agent));
    return direction;
}

double turn_steer(Agent *agent, Vec2 direction, double seconds, double boost) {
    TurnState *turning = &agent->turn;
    if (turning->mode == FACE_LOCKED)
        return 0;
    if (turning->mode == FACE_AIM) {
        int own = subject_switch(agent, turning->pick);
        direction = lead_offset(agent, skill_running(agent));
        boost += aim_boost(agent);
        subject_switch(agent, own);
    }
    turning->want = vec2_unit_or(direction, turning->want);
    double taken = turn(agent->stats, &agent->memory.facing, turning->want,
                        min_of(seconds, turning->seconds_left), boost);
    turning->seconds_left -= taken;
    return taken;
}

// The turret follows a living target, and otherwise returns to rest along the body.
static void turn_turret(Agent *agent, bool was_at_rest) {
    Memory *memory = &agent->memory;
    if (subject_is_live(agent))
        turn(agent->stats, &memory->aim,
             vec2_unit_or(lead_offset(agent, lead_skill_of_turret(agent)), memory->aim),
             agent->world->snapshot->dt, aim_boost(agent));
    else if (was_at_rest)
        memory->aim = memory->facing;
    else
        turn(agent->stats, &memory->aim, memory->facing, agent->world->snapshot->dt, 0);
}

void turn_finish(Agent *agent) {
    const Monster *monster = agent->monster;
    TurnState *turning = &agent->turn;
    int own = subject_switch(agent, turning->pick);
    // A vehicle that has driven faces the way that it went.
    if (!is_forward_only(agent) || !agent->motion.steered) {
        if (turning->mode != FACE_MOVEMENT && turning->mode != FACE_LOCKED && subject_of(agent).exists)
            turning->want = facing_along(
                agent, lead_offset(agent, turning->mode == FACE_AIM ? skill_running(agent) : NULL),
                turning->want);
        if (is_on_x_axis(monster))
            agent->memory.facing = turning->want;
        else
            turn(agent->stats, &agent->memory.facing, turning->want, turning->seconds_left,
                 turning->mode == FACE_AIM ? aim_boost(agent) : 0);
    }
    subject_switch(agent, turning->turret_pick);
    if (monster->has_turret && !turning->turret_locked)
        turn_turret(agent, vec2_distance(agent->memory.aim, agent->turn.posted_facing) < 1e-4);
    subject_switch(agent, own);
}
