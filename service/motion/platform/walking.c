#include "service/motion/platform/walking.h"

#include "service/motion/avoidance/queue.h"
#include "service/motion/door_opening.h"
#include "service/motion/platform/queueing.h"
#include "service/motion/turn.h"

// The share of its speed at which an agent backs away from another.
#define BACKING_SPEED 0.5

// The straight part of a platform that lies ahead.
typedef struct {
    Vec2 direction; // on the ground plane
    double end;     // along the platform
} Leg;

static Leg leg_toward(const SideView *view, Footing from, double along) {
    const PlatformPoint *first = &view->platforms->points[view->platforms->items[from.platform].first];
    bool is_forward = along > from.along;
    const PlatformPoint *leg = footing_leg(view->platforms, from);
    while (!is_forward && leg > first && leg->along >= from.along)
        leg--;
    Vec2 direction = vec2_scale(vec2_direction(leg->at, leg[1].at), is_forward ? 1 : -1);
    return (Leg){side_view_of(view->terrain.map, direction),
                 is_forward ? min_of(leg[1].along, along) : max_of(leg->along, along)};
}

static void step(Agent *agent, const SideView *view, Leg leg, double run) {
    Footing *footing = &agent->memory.platform.footing;
    double length = fabs(leg.end - footing->along);
    footing->along = run >= length ? leg.end : footing->along + copysign(run, leg.end - footing->along);
    side_view_step(agent, footing_position(view->platforms, *footing));
}

// Returns the door that stops the agent within `run`, and shortens the run to it; or NULL.
static const Door *find_door(const Agent *agent, const SideView *view, Leg leg, double *run) {
    if (!view->has_doors_to_open)
        return NULL;
    double free =
        terrain_sweep(&view->terrain, side_view_position(agent), side_view_of(agent->map, leg.direction),
                      *run + JOIN_GAP * view->terrain.radius, BORDERS_SOLID)
            .run;
    // The door that the agent stands on is as near as the one that it has met, so the search starts a little
    // ahead.
    double ahead = free + JOIN_GAP * view->terrain.radius;
    const Door *door =
        free < *run
            ? door_opening_find_at(
                  agent, (Point){vec2_along(agent->motion.at, leg.direction, ahead), agent->motion.height}, 0)
            : NULL;
    *run = door ? free : *run;
    return door;
}

static void back_away(Agent *agent, const SideView *view, double side, double distance, double speed) {
    Footing *footing = &agent->memory.platform.footing;
    if (footing_is_on_ladder(view->platforms, *footing) || view->has_doors_to_open)
        return;
    double run = min_of(distance, BACKING_SPEED * speed * agent->motion.seconds_left);
    Footing behind =
        footing_made_firm(view->platforms, (Footing){footing->platform, footing->along - side * run});
    while (side * (footing->along - behind.along) > 0)
        step(agent, view, leg_toward(view, *footing, behind.along), INFINITY);
}

void walking_make_room(Agent *agent, const SideView *view, double speed, bool is_at_exit) {
    Vec2 at = agent->motion.at, facing = agent->turn.want;
    double room = queueing_room(agent, facing, speed * agent->world->snapshot->dt, is_at_exit ? &at : NULL);
    if (room < 0)
        back_away(agent, view, facing.x, -room, speed);
}

void walking_report_climb(Agent *agent, const SideView *view, Footing footing) {
    double share = footing.along / platform_length(view->platforms, footing.platform);
    side_view_report(agent, LADDER_KIND,
                     agent->memory.platform.stance == STANCE_CLIMBING_UP ? share : 1 - share);
}

// Returns how far along the leg the request is met, or infinity.
static double find_arrival(Agent *agent, const MoveRequest *request, Leg leg, double run, bool is_last) {
    double arrival = run > 0 ? motion_arrival_within(agent, request, leg.direction, run) : INFINITY;
    double to_crowd = is_last && leg.direction.x != 0
                          ? queue_distance_to_crowd(agent, request, copysign(1, leg.direction.x))
                          : INFINITY;
    return to_crowd <= run + TOLERANCE ? min_of(arrival, to_crowd > TOLERANCE ? to_crowd : 0) : arrival;
}

WalkResult walking_go(Agent *agent, const SideView *view, const MoveRequest *request, double along,
                      const PlatformEdge *exit) {
    PlatformMemory *own = &agent->memory.platform;
    MotionState *motion = &agent->motion;
    double speed = request->speed * view->platforms->items[own->footing.platform].speed;
    bool climbs = footing_is_on_ladder(view->platforms, own->footing);
    // Nobody takes turns where ground only changes its kind or its area.
    bool takes_turns =
        exit && (exit->kind != EDGE_JOIN || climbs || footing_is_on_ladder(view->platforms, exit->to));
    Vec2 exit_at =
        takes_turns ? side_view_of(agent->map, footing_position(view->platforms, exit->from)) : (Vec2){0};
    while (fabs(along - own->footing.along) > TOLERANCE) {
        work_spend(agent->world->work, 4);
        Leg leg = leg_toward(view, own->footing, along);
        bool is_forward = along > own->footing.along;
        double length = fabs(leg.end - own->footing.along), range = speed * motion->seconds_left;
        double room = queueing_room(agent, leg.direction, request->speed * agent->world->snapshot->dt,
                                    takes_turns ? &exit_at : NULL);
        double run = clamp(room, 0, length <= range + NO_DISTANCE ? length : range);
        const Door *door = find_door(agent, view, leg, &run);
        double arrival = find_arrival(agent, request, leg, run, !exit);
        run = min_of(run, arrival);
        if (run > NO_DISTANCE || run == length) {
            step(agent, view, leg, run);
            motion->seconds_left = speed > 0 ? max_of(motion->seconds_left - run / speed, 0) : 0;
            motion->steered = true;
            if (climbs) {
                own->stance = is_forward ? STANCE_CLIMBING_UP : STANCE_CLIMBING_DOWN;
                walking_report_climb(agent, view, own->footing);
            }
        }
        if (arrival < INFINITY)
            return WALK_ARRIVED;
        turn_toward(agent, leg.direction);
        queueing_declare(agent, leg.direction);
        if (room < 0)
            back_away(agent, view, is_forward ? 1 : -1, -room, speed);
        if (door)
            door_opening_wait(agent, door);
        if (run < length)
            return WALK_UNFINISHED;
    }
    return WALK_ENDED;
}

void walking_take_join(Agent *agent, const SideView *view, const PlatformEdge *join) {
    PlatformMemory *own = &agent->memory.platform;
    if (stance_is_climbing(own->stance))
        side_view_report(agent, LADDER_KIND, 1);
    own->stance = STANCE_STANDING;
    own->footing = join->to;
    side_view_step(agent, footing_position(view->platforms, join->to));
}

static double firm_end(const SideView *view, int platform, double side) {
    Span firm = view->platforms->items[platform].firm;
    return side > 0 ? firm.leave : firm.enter;
}

// Returns the join by which the ground goes on from that end of the platform, or NULL.
static const PlatformEdge *find_onward_join(const SideView *view, int platform, double side) {
    const PlatformGraph *graph = view->graph;
    Footing end = {platform, firm_end(view, platform, side)};
    double x = footing_position(view->platforms, end).x, gap = JOIN_GAP * view->terrain.radius;
    for (int i = platform_graph_node_after(graph, (Footing){platform, end.along - gap});
         i < graph->first_node[platform + 1] && graph->nodes[i].footing.along <= end.along + gap; i++) {
        const PlatformEdge *edge = graph->nodes[i].is_start ? &graph->edges[graph->nodes[i].edge] : NULL;
        if (!edge || edge->kind != EDGE_JOIN || footing_is_on_ladder(view->platforms, edge->to))
            continue;
        Footing far_end = {edge->to.platform, firm_end(view, edge->to.platform, side)};
        if (side * (footing_position(view->platforms, far_end).x - x) > 0)
            return edge;
    }
    return NULL;
}

// Finds the next leg of firm ground toward that side, which may move the footing to the next platform.
static bool find_next_leg(const SideView *view, Footing *footing, double side, Leg *leg) {
    work_spend(view->terrain.work, 4);
    while (side * (firm_end(view, footing->platform, side) - footing->along) <= 0) {
        const PlatformEdge *join = find_onward_join(view, footing->platform, side);
        if (!join)
            return false;
        *footing = join->to;
    }
    *leg = leg_toward(view, *footing, firm_end(view, footing->platform, side));
    return true;
}

double walking_dash(Agent *agent, const SideView *view, double side, double distance) {
    Footing *footing = &agent->memory.platform.footing;
    double left = distance;
    for (Leg leg; left > 0 && find_next_leg(view, footing, side, &leg);) {
        double run = min_of(left, fabs(leg.end - footing->along));
        const Door *door = find_door(agent, view, leg, &run);
        step(agent, view, leg, run);
        left -= run;
        if (door)
            break;
    }
    return distance - left;
}

double walking_level_run(const SideView *view, Footing from, double side, double distance) {
    Vec2 start = footing_position(view->platforms, from);
    double run = 0;
    for (Leg leg; run < distance && find_next_leg(view, &from, side, &leg);) {
        from.along = leg.end;
        Vec2 at = footing_position(view->platforms, from);
        if (fabs(at.y - start.y) > MAX_HOVER * view->terrain.radius)
            break;
        run = side * (at.x - start.x);
    }
    return min_of(run, distance);
}
