#include "service/motion/motion.h"

#include "service/base/angle.h"
#include "service/motion/turn.h"
#include "service/motion/via.h"
#include "service/nav/floors.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/trace.h"

void motion_locate_start(Agent *agent) {
    const Entity *located = agent->self;
    if (agent->map != agent->world->map) {
        Entity *copy = COPY_TO(agent->world->work, &agent->world->work->arena, agent->self, 1);
        copy->spot = (Spot){agent->motion.at, .height = agent->motion.height};
        world_locate_on(agent->world, agent->map, copy);
        located = copy;
    }
    agent->motion.start = &located->spot;
    agent->motion.room = located->room;
}

double motion_wall_distance(const Agent *agent) {
    Vec2 posted = agent->motion.start->position, at = agent->motion.at;
    return agent->motion.room - (vec2_equal(at, posted) ? 0 : vec2_distance(at, posted));
}

Spot motion_spot_at(const Agent *agent, Vec2 at) {
    // The senses have already located the posted position. On a navmesh their spot differs if the body
    // overhangs an edge.
    Work *work = agent->world->work;
    const Map *map = agent->map;
    const MotionState *motion = &agent->motion;
    if (agent->motion.is_over_gap)
        return placement_locate_flyer(work, map, (Point){at, motion->height + motion->lift});
    if (!map_is_navmesh(map))
        return vec2_equal(at, agent->self->spot.position)
                   ? *motion->start
                   : map_locate(work, map, (Point){at, motion->height});
    Spot from = *motion->start;
    if (!vec2_equal(motion->at, from.position) || motion->height != from.height ||
        !lattice_equal(from.exact, lattice_of(motion->at)))
        from = map_locate(work, map, motion_point(agent));
    return map_follow_from(work, map, from, motion->waypoint, at);
}

Placement motion_placement_at(const Agent *agent, Spot spot) {
    const MotionState *motion = &agent->motion;
    double height = (motion->is_over_gap ? motion->height : spot.height) + motion->lift;
    return (Placement){{spot.position, height},
                       spot,
                       agent->self->radius,
                       world_height_of(agent->world, agent->self),
                       false};
}

Placement motion_placement(const Agent *agent) {
    return agent->motion.walked == 0 ? world_placement(agent->world, agent->self)
                                     : motion_placement_at(agent, motion_spot_at(agent, agent->motion.at));
}

Router *motion_router(const Agent *agent, double radius) {
    return world_router(agent->world, agent->view, radius);
}

Route motion_route(Agent *agent, Point goal) {
    Route route = router_find(motion_router(agent, motion_clearance(agent)), motion_point(agent), goal);
    agent->motion.waypoint = route.points[1];
    return route;
}

void motion_step(Agent *agent, Vec2 direction, double distance, double speed) {
    MotionState *motion = &agent->motion;
    if (distance <= NO_DISTANCE)
        return;
    bool turns =
        fabs(vec2_cross(motion->heading, direction)) > 1e-9 || vec2_dot(motion->heading, direction) <= 0;
    if (motion->walked > 0 && turns)
        via_add_corner(agent);
    Vec2 end = vec2_along(motion->at, direction, distance);
    if (map_is_navmesh(agent->map)) {
        // Snap to the waypoint: only from the exact corner can the agent go on to each floor that meets
        // there.
        end = vec2_distance(end, motion->waypoint.at) <= TOLERANCE ? motion->waypoint.at : end;
        motion->height = motion_spot_at(agent, end).height;
    }
    motion->at = end;
    motion->heading = direction;
    motion->walked += distance;
    motion->steered = true;
    motion->seconds_left = max_of(motion->seconds_left - distance / speed, 0);
    if (!is_forward_only(agent))
        turn_toward(agent, direction);
}

Vec2 motion_velocity(const Agent *agent) {
    Vec2 step = vec2_sub(agent->motion.at, agent->self->spot.position);
    double dt = agent->world->snapshot->dt;
    return vec2_quantize((Vec2){step.x / dt, step.y / dt});
}

void motion_finish(Agent *agent) {
    if (!agent->motion.has_left_ground)
        via_follow_ground(agent);
    agent->memory.steering.velocity = agent->motion.has_left_ground ? (Vec2){0, 0} : motion_velocity(agent);
    if (!agent->motion.uses_cached_route)
        agent->memory.cached_route.key = 0;
}

double motion_stop_distance(const MoveRequest *request, double margins) {
    double reach =
        request->stays ? request->stop_distance * (1 - margins * STOP_MARGIN) : request->stop_distance;
    return range_on_ground(reach, request->height_gap);
}

// Whether the agent may stop at `from`, which is within the stop distance on the ground. It may not on
// another storey, or out of sight.
static bool may_stop_at(const Agent *agent, const MoveRequest *request, Vec2 from) {
    Work *work = agent->world->work;
    const Map *map = agent->world->map;
    if (request->can_stop) {
        Placement self = vec2_equal(from, agent->self->spot.position)
                             ? world_placement(agent->world, agent->self)
                             : motion_placement_at(agent, motion_spot_at(agent, from));
        return request->can_stop(agent, request, &self);
    }
    if (request->target || (!request->needs_sight && !map_is_navmesh(map)))
        return true;
    Placement self = motion_placement_at(agent, motion_spot_at(agent, from));
    Placement goal = {request->goal, map_locate_body(work, map, request->goal, request->stop_distance), 0,
                      self.height, false};
    return map_is_same_floor(work, map, self.spot, goal.spot) &&
           (!request->needs_sight || line_of_sight(work, map, &self, agent->stats->senses.eye_height, &goal));
}

bool motion_has_arrived(const Agent *agent, const MoveRequest *request) {
    return vec2_distance(agent->motion.at, request->goal.at) <=
               motion_stop_distance(request, 0.5) + TOLERANCE &&
           may_stop_at(agent, request, agent->motion.at);
}

double motion_arrival_within(const Agent *agent, const MoveRequest *request, Vec2 direction, double run) {
    Vec2 from = agent->motion.at;
    Span near = line_near_point(from, direction, request->goal.at, motion_stop_distance(request, 1));
    double early = max_of(near.enter, 0), late = min_of(near.leave, run);
    if (early > late)
        return INFINITY;
    if (may_stop_at(agent, request, vec2_along(from, direction, early)))
        return early;
    if (!may_stop_at(agent, request, vec2_along(from, direction, late)))
        return INFINITY;
    // The goal comes into view round a corner. Bisect for that point, and stop a margin past it.
    double farthest = late, margin = request->stop_distance * STOP_MARGIN;
    while (late - early > margin / 16 + TOLERANCE) {
        double middle = (early + late) / 2;
        if (may_stop_at(agent, request, vec2_along(from, direction, middle)))
            late = middle;
        else
            early = middle;
    }
    return min_of(late + margin, farthest);
}

bool motion_step_until_arrived(Agent *agent, const MoveRequest *request, Vec2 direction, double run,
                               double speed) {
    double arrival = run > 0 ? motion_arrival_within(agent, request, direction, run) : INFINITY;
    motion_step(agent, direction, min_of(arrival, run), speed);
    return arrival < INFINITY;
}

MoveResult motion_step_off_route(Agent *agent, const MoveRequest *request, Vec2 direction, double run) {
    if (motion_step_until_arrived(agent, request, direction, run, request->speed))
        return MOVE_ARRIVED;
    agent->motion.seconds_left = 0;
    agent->motion.steered = true;
    return MOVE_RUNNING;
}

MoveResult motion_follow(Agent *agent, const MoveRequest *request, Route route) {
    MotionState *motion = &agent->motion;
    motion->cramped |= route.cramped;
    for (int i = 1; i < route.count; i++) {
        motion->waypoint = route.points[i];
        Vec2 offset = vec2_sub(route.points[i].at, motion->at);
        double length = vec2_length(offset), range = request->speed * motion->seconds_left;
        if (length <= NO_DISTANCE)
            continue;
        Vec2 direction = vec2_unit_or(offset, motion->heading);
        double arrival =
            motion_arrival_within(agent, request, direction, min_of(length, range + NO_DISTANCE));
        if (arrival < INFINITY) {
            motion_step(agent, direction, arrival, request->speed);
            return MOVE_ARRIVED;
        }
        if (length > range + NO_DISTANCE) {
            motion_step(agent, direction, range, request->speed);
            motion->seconds_left = 0;
            return MOVE_RUNNING;
        }
        motion_step(agent, direction, length, request->speed);
    }
    return MOVE_BLOCKED;
}

static double legal_run(Vec2 from, Vec2 direction, double distance) {
    return max_of(min_of(distance, min_of(distance_to_bounds(from.x, direction.x),
                                          distance_to_bounds(from.y, direction.y))),
                  0);
}

// No wall is nearer to `from` than `room`.
static double sweep_walls(const Agent *agent, Spot from, double room, Vec2 direction, double distance) {
    Work *work = agent->world->work;
    const Map *map = agent->map;
    if (map_is_navmesh(map))
        return floors_sweep(work, map, from, direction, distance);
    double run =
        walls_sweep(work, map, (Segment){from.position, vec2_along(from.position, direction, distance)},
                    motion_clearance(agent));
    // An agent exactly on a wall's edge is on neither side of the wall, so the line is also traced through
    // the mesh.
    bool open =
        (room > 0 && room * room > 4 * TOLERANCE * distance) ||
        trace_line(work, &map->mesh, from,
                   map_locate(work, map, (Point){vec2_along(from.position, direction, run), from.height}),
                   PASS_WALK);
    return !open ? 0 : run > distance - TOLERANCE / 10 ? distance : run;
}

double motion_sweep(Agent *agent, Vec2 direction, double distance) {
    distance = legal_run(agent->motion.at, direction, distance);
    return distance == 0 || motion_has_room(agent, distance)
               ? distance
               : sweep_walls(agent, motion_spot_at(agent, agent->motion.at), motion_wall_distance(agent),
                             direction, distance);
}

double motion_sweep_from(const Agent *agent, Spot from, Vec2 direction, double distance) {
    distance = legal_run(from.position, direction, distance);
    return distance == 0 ? 0 : sweep_walls(agent, from, 0, direction, distance);
}

bool motion_jitter(Agent *agent, const MoveRequest *request, Vec2 *direction, double length) {
    double run = request->speed * agent->motion.seconds_left;
    if (request->jitter == 0 || run >= length ||
        vec2_distance(agent->motion.at, request->goal.at) <= run + request->stop_distance)
        return false;
    Vec2 jittered = angle_rotate(*direction, request->jitter);
    if (motion_sweep(agent, jittered, run) < run)
        return false;
    *direction = jittered;
    return true;
}
