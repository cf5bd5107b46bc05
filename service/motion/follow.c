// A follower heads for where its place will be a moment from now, at the speed that would get it there in
// that moment. So it goes at the leader's pace once it is in place, and never has to stop and start.
#include "service/motion/follow.h"

#include "service/motion/approach.h"
#include "service/motion/flight_height.h"
#include "service/motion/formation.h"
#include "service/motion/move.h"
#include "service/motion/platform/roaming.h"
#include "service/motion/turn.h"
#include "service/pick/subject.h"
#include "service/sense/leash.h"

// That moment, in seconds.
#define LOOK_AHEAD 0.5

// In the follower's radii a second. A slower leader stands.
#define STILL_SPEED 0.2

// The gap between the bodies of a leader and a follower that has no place, in the follower's radii.
#define TRAILING_GAP 3

// In the follower's radii: it stops this near to its place, and sets off again from this far.
#define ARRIVE 0.1
#define SET_OFF 1

// In radii. A walker that is this near to its place steps into it without turning. A vehicle stays put.
#define SHUFFLE 3

// The last of the way to a standing leader is walked at this share of the follower's speed.
#define LEAST_THROTTLE 0.25

// In radii. Others may shut a follower out of its place by a standing leader. Within CROWD of the place, it
// stops for good once it has had the time to walk GIVE_UP.
#define CROWD 12
#define GIVE_UP 48

typedef struct {
    Point point;
    double stop_distance;
} Destination;

static Leader leader_of(const Agent *agent) {
    Leader leader = {.point = agent_point_of(agent, subject_of(agent).position),
                     .velocity = subject_velocity(agent),
                     .facing = subject_facing(agent),
                     .touching = monster_size(agent->monster) + subject_radius(agent)};
    if (faces_along_x(agent))
        leader.velocity.y = leader.facing.y = 0;
    leader.pace = vec2_length(leader.velocity);
    if (leader.pace <= STILL_SPEED * monster_size(agent->monster)) {
        leader.velocity = (Vec2){0, 0};
        leader.pace = 0;
    }
    leader.point.at = is_platformer(agent) ? roaming_ground_under(agent, subject_of(agent).position)
                                           : motion_project(agent, leader.point.at);
    return leader;
}

// A search is made only where its answer matters, which is within `farthest`.
static double way_to(Agent *agent, Point goal, double farthest) {
    Vec2 offset = vec2_sub(goal.at, agent->motion.at);
    double straight = vec2_length(offset);
    if (straight >= farthest || faces_along_x(agent))
        return straight;
    Work *work = agent->world->work;
    const Map *map = agent->map;
    bool is_on_its_floor =
        !map_is_navmesh(map) || map_is_same_floor(work, map, motion_spot_at(agent, goal.at),
                                                  map_locate_body(work, map, goal, agent->monster->radius));
    if (is_flyer(agent) && map_is_navmesh(map))
        return is_on_its_floor ? straight : straight + fabs(goal.height - agent->motion.height);
    if (is_on_its_floor &&
        motion_sweep(agent, vec2_unit_or(offset, offset), straight) >= straight - TOLERANCE)
        return straight;
    Point points[2];
    Route route = move_route(agent, goal, points);
    return max_of(route_length(route.points, route.count), straight);
}

// Agents that rest on top of each other still move apart.
static void rest(Agent *agent, double speed) {
    move_to(agent,
            (MoveRequest){motion_point(agent), speed, SHUFFLE * monster_size(agent->monster), .stays = true});
}

// Returns whether the agent is near enough to a standing leader, with `left` still to go.
static bool settles(const Agent *agent, Vec2 goal, double left, double speed, Frame *frame) {
    double size = monster_size(agent->monster);
    bool is_astern = vec2_dot(vec2_sub(goal, agent->motion.at), agent->memory.facing) < 0;
    double near = is_forward_only(agent) && (is_astern || frame->is_at_rest) ? SHUFFLE
                  : frame->is_at_rest                                        ? SET_OFF
                                                                             : ARRIVE;
    bool is_in_place = left <= near * size;
    double spent = ceil(PATIENCE * speed * agent->world->snapshot->dt / (GIVE_UP * size));
    if (is_in_place || subject_of(agent).has_moved)
        frame->patience_used = 0;
    else if (left <= CROWD * size)
        frame->patience_used = (int)min_of(frame->patience_used + spent, PATIENCE);
    return is_in_place || (frame->patience_used == PATIENCE && left <= CROWD * size);
}

static void go_to(Agent *agent, const Leader *leader, Destination to, double top_speed, double seconds,
                  Frame *frame) {
    double size = monster_size(agent->monster), straight = vec2_distance(agent->motion.at, to.point.at);
    bool stands = leader->pace == 0;
    double way =
        way_to(agent, to.point, to.stop_distance + max_of(CROWD * size * stands, top_speed * seconds));
    double left = way - to.stop_distance,
           speed = max_of(left / seconds, stands ? LEAST_THROTTLE * top_speed : 0);
    frame->is_at_rest = stands ? settles(agent, to.point.at, left, top_speed, frame) : left <= TOLERANCE;
    if (frame->is_at_rest) {
        rest(agent, LEAST_THROTTLE * top_speed);
        return;
    }
    // Avoidance presses into a crowd once going round has not brought the goal nearer. This goal moves away.
    if (!stands && agent->motion.last_steering.mode >= STEER_PRESSING)
        agent->motion.last_steering = (SteeringState){.velocity = agent->motion.last_steering.velocity};
    // Round a corner, the leader may be nearer than the stop distance and still far to walk.
    double stop_distance = way > straight ? 0 : to.stop_distance + (stands ? ARRIVE * size / 2 : 0);
    MoveRequest request = {
        to.point,        min_of(speed, top_speed), stop_distance,
        .stays = stands, .persists = !stands,      .goal_moves = !stands || subject_of(agent).has_moved};
    frame->is_at_rest = move_to(agent, request) != MOVE_RUNNING && agent->motion.walked == 0;
    frame->patience_used *= stands;
}

// Whether a platformer has only to run to the leader.
static bool shares_ground(const Agent *agent, const Leader *leader) {
    Vec2 offset = vec2_sub(leader->point.at, agent->motion.at);
    return fabs(offset.y) <= fabs(offset.x) + leader->touching &&
           fabs(offset.y) <= (TRAILING_GAP + 1) * leader->touching &&
           agent->monster->locomotion->ground_ahead(agent, agent->motion.at, offset.x < 0 ? -1 : 1,
                                                    fabs(offset.x)) >= fabs(offset.x) - TOLERANCE;
}

// A companion belongs with its leader, wherever its last fight began.
static void move_leash(Agent *agent) {
    if (agent->memory.leash.has_anchor)
        agent->memory.leash.anchor = subject_of(agent).position;
    leash_release(agent);
}

void follow_leader(const ActionContext *context, double speed, double ahead, double right) {
    Agent *agent = context->agent;
    if (subject_of(agent).entity == agent->self)
        return;
    move_leash(agent);
    Leader leader = leader_of(agent);
    double size = monster_size(agent->monster), seconds = max_of(LOOK_AHEAD, agent->world->snapshot->dt);
    bool has_place = !isnan(ahead) || !isnan(right);
    Vec2 place = {isnan(ahead) ? 0 : ahead, isnan(right) || faces_along_x(agent) ? 0 : right};
    place = vec2_in_bounds(place);
    Frame frame = formation_recall(context->active);
    if (has_place)
        formation_turn(agent, &leader, vec2_length(place), &frame);
    if (is_platformer(agent) && !shares_ground(agent, &leader)) {
        frame.is_at_rest = false;
        approach_chase(agent, speed, leader.touching + size, 0);
    } else {
        Spot soon = formation_leader_after(agent, &leader, seconds);
        Destination to = {spot_point(soon), leader.touching + (has_place ? 1 : TRAILING_GAP) * size};
        if (has_place && formation_find_place(agent, &leader, soon, frame.heading, place, &to.point))
            to.stop_distance = 0;
        if (formation_give_way(agent, &leader, soon, vec2_length(place), &to.point))
            to.stop_distance = 0;
        bool shuffles = has_place && leader.pace == 0 && !is_forward_only(agent) &&
                        vec2_distance(agent->motion.at, to.point.at) <= SHUFFLE * size;
        if (speed > 0)
            go_to(agent, &leader, to, speed, seconds, &frame);
        if (frame.is_at_rest || shuffles)
            turn_toward(agent, has_place ? frame.heading : subject_offset(agent));
    }
    formation_store(&frame, context->active);
}
