#include "service/motion/walk.h"

#include "service/nav/trace.h"
#include "service/nav/walls.h"

// As a share of the reach.
#define HAIR 1e-3

// Even a monster of radius 0 keeps this far from walls, so that rounding its position never puts it in one.
#define LEAST_CLEARANCE (10 * SMALLEST_RADIUS)

#define NO_DISTANCE 1e-9

static double clearance_of(const Agent *agent) {
    return greater(agent->monster->radius, LEAST_CLEARANCE);
}

void walk_face(Agent *agent, Vec2 direction) {
    if (agent->monster->on_x_alone)
        direction.y = 0;
    agent->mind.facing = vec2_unit_or(direction, agent->mind.facing);
}

static void note_corner(Agent *agent) {
    World *world = agent->world;
    Plane plane = world->map->plane;
    if (world->reply->via.count == MAX_VIA)
        work_give_up(world->work, WORK_PAST_OUTPUT_LIMIT);
    if (agent->decision->via_count++ == 0)
        agent->decision->first_via = world->reply->via.count;
    PUSH(world->work, &world->reply->via,
         world_of(plane, vec2_tidy(agent->stride.at), height_of(plane, agent_position(agent))));
}

static void step(Agent *agent, Vec2 direction, double distance, double speed) {
    Stride *stride = &agent->stride;
    if (distance <= NO_DISTANCE)
        return;
    bool turns =
        fabs(vec2_cross(stride->heading, direction)) > 1e-9 || vec2_dot(stride->heading, direction) < 0;
    if (stride->walked > 0 && turns)
        note_corner(agent);
    stride->at = vec2_along(stride->at, direction, distance);
    stride->heading = direction;
    stride->walked += distance;
    stride->seconds_left = greater(stride->seconds_left - distance / speed, 0);
    walk_face(agent, direction);
}

static double ground_reach(const Errand *errand, double hairs) {
    double reach = errand->stays ? errand->reach * (1 - hairs * HAIR) : errand->reach;
    return sqrt(greater(reach * reach - errand->height_gap * errand->height_gap, 0));
}

static bool has_view(const Agent *agent, const Errand *errand, Vec2 from) {
    Work *work = agent->world->work;
    const Map *map = agent->world->map;
    return !errand->in_sight || trace_line(work, &map->mesh, map_locate(work, map, from),
                                           map_locate(work, map, errand->goal), PASS_EYES);
}

static bool has_arrived(const Agent *agent, const Errand *errand) {
    return vec2_distance(agent->stride.at, errand->goal) <= ground_reach(errand, 0.5) + TOLERANCE &&
           has_view(agent, errand, agent->stride.at);
}

// How far along the direction it arrives; infinite if not within `run`.
static double arrival_within(const Agent *agent, const Errand *errand, Vec2 direction, double run) {
    Vec2 from = agent->stride.at;
    Span near = line_near_point(from, direction, errand->goal, ground_reach(errand, 1));
    double early = greater(near.enter, 0), late = lesser(near.leave, run);
    if (early > late)
        return INFINITY;
    if (has_view(agent, errand, vec2_along(from, direction, early)))
        return early;
    if (!has_view(agent, errand, vec2_along(from, direction, late)))
        return INFINITY;
    // The goal comes into view round a corner. It stops a hair after that.
    double farthest = late, hair = errand->reach * HAIR;
    while (late - early > hair / 16 + TOLERANCE) {
        double middle = (early + late) / 2;
        if (has_view(agent, errand, vec2_along(from, direction, middle)))
            late = middle;
        else
            early = middle;
    }
    return lesser(late + hair, farthest);
}

// Blocked, here, only means that it came to the route's end without arriving.
static WalkResult follow(Agent *agent, const Errand *errand, Route route) {
    Stride *stride = &agent->stride;
    stride->cramped |= route.cramped;
    for (int i = 1; i < route.count; i++) {
        Vec2 offset = vec2_sub(route.points[i], stride->at);
        double length = vec2_length(offset), range = errand->speed * stride->seconds_left;
        if (length <= NO_DISTANCE)
            continue;
        Vec2 direction = vec2_unit_or(offset, stride->heading);
        double arrival = arrival_within(agent, errand, direction, lesser(length, range + NO_DISTANCE));
        if (arrival < INFINITY) {
            step(agent, direction, arrival, errand->speed);
            return WALK_ARRIVED;
        }
        if (length > range + NO_DISTANCE) {
            step(agent, direction, range, errand->speed);
            stride->seconds_left = 0;
            return WALK_UNDER_WAY;
        }
        step(agent, direction, length, errand->speed);
    }
    return WALK_BLOCKED;
}

// False if it is still on its way out.
static bool leave_wall(Agent *agent, double speed) {
    World *world = agent->world;
    if (agent->stride.walked > 0 || map_is_floor(world->map, world_spot(world, agent->self)))
        return true;
    // A side-scroller leaves its line no farther than it must.
    double clearance = agent->monster->on_x_alone ? LEAST_CLEARANCE : clearance_of(agent);
    Route route = router_find_room(world->router, agent->stride.at, clearance);
    Errand errand = {.goal = route.points[route.count - 1], .speed = speed};
    return follow(agent, &errand, route) != WALK_UNDER_WAY;
}

void walk_out_of_wall(Agent *agent) {
    agent->stride.seconds_left = agent->world->snapshot->dt;
    leave_wall(agent, agent->monster->speed);
}

// A side-scroller's route is straight, and ends at the first wall.
static WalkResult slide(Agent *agent, const Errand *errand) {
    Work *work = agent->world->work;
    const Map *map = agent->world->map;
    Vec2 from = agent->stride.at;
    double run = walls_free_run(work, map, (Segment){from, errand->goal}, clearance_of(agent));
    Vec2 points[2] = {from, {from.x + copysign(run, errand->goal.x - from.x), from.y}};
    // One that stands right on a wall's edge has no side of it to keep to, so its way is traced as well.
    if (!trace_line(work, &map->mesh, map_locate(work, map, from), map_locate(work, map, points[1]),
                    PASS_FEET))
        return WALK_BLOCKED;
    return follow(agent, errand, (Route){.points = points, .count = 2});
}

WalkResult walk_to(Agent *agent, Errand errand) {
    bool on_x_alone = agent->monster->on_x_alone;
    if (on_x_alone) {
        if (!leave_wall(agent, errand.speed))
            return WALK_UNDER_WAY;
        errand.goal.y = agent->stride.at.y;
        errand.height_gap = 0;
    }
    if (has_arrived(agent, &errand))
        return WALK_ARRIVED;
    if (agent->stride.seconds_left == 0)
        return WALK_UNDER_WAY;
    WalkResult result =
        on_x_alone
            ? slide(agent, &errand)
            : follow(agent, &errand,
                     router_find(agent->world->router, agent->stride.at, errand.goal, clearance_of(agent)));
    if (result != WALK_BLOCKED)
        return result;
    // The least clearance is not the designer's, so it does not keep an agent from a goal on a wall's edge.
    errand.reach += 2 * LEAST_CLEARANCE;
    errand.stays = false;
    return has_arrived(agent, &errand) ? WALK_ARRIVED : WALK_BLOCKED;
}
