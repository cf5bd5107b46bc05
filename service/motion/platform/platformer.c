// A route is a walk to the first edge of the monster's graph, then that edge, and so on. The agent remembers
// only the next edge, and searches again when it has changed platforms or its goal has. A navmesh has no side
// view, so there the agent walks.
#include "service/motion/platform/platformer.h"

#include "service/base/hash.h"
#include "service/combat/reach.h"
#include "service/motion/link_crossing.h"
#include "service/motion/move.h"
#include "service/motion/platform/airborne.h"
#include "service/motion/platform/destination.h"
#include "service/motion/platform/queueing.h"
#include "service/motion/platform/recovery.h"
#include "service/motion/platform/walking.h"

// Caps the edges taken in one tick. Only links that take no time, or a very long tick, get this far.
enum { MAX_EDGES_IN_TICK = 4096 };

// In radii: a body that is posted this deep in the ground is posted by its feet.
#define SUNK_TO_FEET 0.75

// Finds the agent's footing and puts the agent on it, or else lets it fall, or leave the wall that it is in.
static void find_footing(Agent *agent, const SideView *view) {
    PlatformMemory *own = &agent->memory.platform;
    Work *work = agent->world->work;
    Vec2 at = side_view_position(agent);
    own->footing = stance_is_climbing(own->stance)
                       ? platforms_find_ladder(work, view->platforms, at, MAX_HOVER * view->terrain.radius)
                       : NO_FOOTING;
    if (own->footing.platform == NONE && !stance_is_airborne(own->stance)) {
        own->footing = platforms_find_foothold(work, view->platforms, at, view->terrain.radius);
        bool climbs = own->footing.platform != NONE && footing_is_on_ladder(view->platforms, own->footing);
        own->stance = climbs ? STANCE_CLIMBING_UP : STANCE_STANDING;
    }
    if (own->footing.platform != NONE) {
        Vec2 exact = footing_position(view->platforms, own->footing);
        if (vec2_distance(exact, at) > TOLERANCE)
            agent->motion.at = side_view_of(agent->map, exact);
    } else if (!terrain_is_open(&view->terrain, at) ||
               (!stance_is_airborne(own->stance) && recovery_is_squeezed(agent, view))) {
        own->stance = STANCE_STANDING;
        own->seconds = 0;
        recovery_leave_wall(agent, view);
    } else {
        airborne_continue(agent, view);
    }
}

static void before_actions(Agent *agent) {
    PlatformMemory *own = &agent->memory.platform;
    own->footing = NO_FOOTING;
    if (!is_platformer(agent) || agent->motion.is_held) {
        own->stance = STANCE_STANDING;
        return;
    }
    find_footing(agent, side_view_get(agent));
    agent->motion.seconds_held = agent->world->snapshot->dt - agent->motion.seconds_left;
}

// Returns whether a route exists. `edge` gets its first edge, or NONE.
static bool plan(Agent *agent, const SideView *view, Footing goal, int *edge) {
    PlatformMemory *own = &agent->memory.platform;
    const PlatformGraph *graph = view->graph;
    double parts[] = {own->footing.platform, goal.platform, platform_graph_node_after(graph, goal)};
    uint32_t key = (uint32_t)(hash_numbers(parts, COUNT_OF(parts), graph->key) % MAX_PLAN_KEY) + 1;
    *edge = own->plan_edge;
    bool is_known = key == own->plan_key && *edge < graph->edge_count &&
                    graph->edges[*edge].from.platform == own->footing.platform;
    if (!is_known && !platform_router_find(view->router, own->footing, goal, edge))
        return false;
    own->keeps_plan = *edge != NONE;
    own->plan_key = own->keeps_plan ? key : 0;
    own->plan_edge = own->keeps_plan ? *edge : 0;
    return true;
}

static void explain_route(Agent *agent, const SideView *view, Footing goal, bool is_cut_off) {
    Explanation *explanation = agent->explanation;
    explanation->is_goal_cut_off = is_cut_off;
    explanation->links.count = 0;
    int edge;
    platform_router_find(view->router, agent->memory.platform.footing, goal, &edge);
    for (; edge != NONE; edge = platform_router_next(view->router, edge))
        if (view->graph->edges[edge].kind == EDGE_LINK)
            PUSH(agent->world->work, &explanation->links,
                 agent->map->links[view->graph->edges[edge].link].id);
}

// Returns false if the agent must wait.
static bool take_edge(Agent *agent, const SideView *view, const PlatformEdge *edge, double speed) {
    PlatformMemory *own = &agent->memory.platform;
    Arc arc = {footing_position(view->platforms, edge->from), footing_position(view->platforms, edge->to),
               edge->rise};
    if (edge->kind == EDGE_JOIN) {
        walking_take_join(agent, view, edge);
    } else if (agent->motion.seconds_left == 0 || speed == 0) {
        return false;
    } else if (edge->kind == EDGE_LINK) {
        own->stance = STANCE_STANDING;
        own->footing = NO_FOOTING;
        link_crossing_begin(agent, &agent->map->links[edge->link], edge->is_reversed, speed);
        if (!agent->motion.is_held)
            find_footing(agent, view);
    } else if (queueing_blocks_landing(agent, side_view_of(agent->map, arc.to))) {
        if (agent->memory.steering.heading == 0)
            queueing_declare(agent, agent->turn.want);
        walking_make_room(agent, view, speed, true);
        return false;
    } else {
        airborne_launch(agent, view, arc, edge->to);
    }
    agent->motion.steered = true;
    return true;
}

static MoveResult keep_going(Agent *agent) {
    agent->motion.seconds_left = 0;
    agent->motion.steered = true;
    return MOVE_RUNNING;
}

static MoveResult follow_route(Agent *agent, SideView *view, const MoveRequest *posted) {
    PlatformMemory *own = &agent->memory.platform;
    GoalFooting goal = destination_of_goal(agent, view, own->footing, posted->goal.at, posted->target);
    int edge;
    bool is_cut_off = goal.footing.platform == NONE || !plan(agent, view, goal.footing, &edge);
    Footing end = is_cut_off
                      ? destination_short_of_goal(agent, view, own->footing, posted->goal.at, posted->target)
                      : goal.footing;
    if (agent->explanation)
        explain_route(agent, view, end, is_cut_off);
    // A goal in the air is reached on the ground below it.
    MoveRequest request = *posted;
    bool ends_at_goal = !is_cut_off && !request.target;
    if (ends_at_goal)
        request.goal.at = side_view_of(agent->map, footing_position(view->platforms, end));
    for (int i = 0; i < MAX_EDGES_IN_TICK && own->footing.platform != NONE; i++) {
        if (motion_has_arrived(agent, &request))
            return MOVE_ARRIVED;
        if (!plan(agent, view, end, &edge))
            return MOVE_BLOCKED;
        const PlatformEdge *exit = edge == NONE ? NULL : &view->graph->edges[edge];
        WalkResult walk = walking_go(agent, view, &request, exit ? exit->from.along : end.along, exit);
        if (walk == WALK_ARRIVED || (walk == WALK_ENDED && !exit && ends_at_goal))
            return MOVE_ARRIVED;
        if (walk == WALK_ENDED && !exit && (is_cut_off || !goal.may_change))
            return MOVE_BLOCKED;
        if (walk == WALK_UNFINISHED || !exit || !take_edge(agent, view, exit, request.speed))
            break;
    }
    return keep_going(agent);
}

static MoveResult advance(Agent *agent, const MoveRequest *request) {
    if (!is_platformer(agent))
        return WALKER.advance(agent, request);
    SideView *view = side_view_get(agent);
    if (agent->memory.platform.footing.platform != NONE)
        return follow_route(agent, view, request);
    if (agent->motion.walked > 0 || recovery_jump_free(agent, view))
        return keep_going(agent);
    if (agent->explanation)
        agent->explanation->is_goal_cut_off = true;
    return MOVE_BLOCKED;
}

static MoveResult stay(Agent *agent, const MoveRequest *request) {
    if (!is_platformer(agent))
        return WALKER.stay(agent, request);
    if (request->target && agent->motion.walked == 0 && agent->memory.platform.footing.platform != NONE)
        walking_make_room(agent, side_view_get(agent), request->speed, false);
    return motion_has_arrived(agent, request) ? MOVE_ARRIVED : keep_going(agent);
}

static void leave_forbidden_area(Agent *agent, SideView *view) {
    Footing footing = agent->memory.platform.footing;
    if (footing.platform == NONE || !view->platforms->items[footing.platform].is_forbidden)
        return;
    Vec2 goal = footing_position(view->platforms, platform_router_way_out(view->router, footing));
    follow_route(agent, view, &(MoveRequest){side_view_point(agent, goal), .speed = agent->stats->speed});
}

// A game's own physics may rest a body a little off the ground, and some games post feet. Such an agent stays
// put.
static void settle(Agent *agent, const SideView *view) {
    Vec2 posted = agent_ground_of(agent, agent_position(agent));
    Vec2 shift = side_view_of(agent->map, vec2_sub(agent->motion.at, posted));
    double radius = view->terrain.radius;
    if (fabs(shift.x) <= MAX_HOVER * radius &&
        (shift.y <= MAX_HOVER * radius || shift.y >= SUNK_TO_FEET * radius))
        agent->motion.at = posted;
    else
        agent->motion.walked = vec2_length(shift);
}

static void after_actions(Agent *agent) {
    PlatformMemory *own = &agent->memory.platform;
    if (!is_platformer(agent))
        return;
    SideView *view = side_view_get(agent);
    if (agent->motion.walked == 0 && !agent->motion.is_held)
        leave_forbidden_area(agent, view);
    if (agent->motion.walked == 0)
        settle(agent, view);
    if (stance_is_climbing(own->stance) && !agent->decision->link.kind)
        walking_report_climb(agent, view, own->footing);
    if (!own->keeps_plan || agent->motion.is_held)
        own->plan_key = 0;
    destination_watch_target(agent, view);
}

// Lists the ends of the route's edges. The points last as long as the job.
static Route list_route(const Agent *agent, const SideView *view, Footing from, Footing end, bool complete) {
    Work *work = agent->world->work;
    PointList points = {0};
    PUSH(work, &points, motion_point(agent));
    int edge;
    platform_router_find(view->router, from, end, &edge);
    for (; edge != NONE; edge = platform_router_next(view->router, edge), work_spend(work, 2)) {
        const PlatformEdge *next = &view->graph->edges[edge];
        PUSH(work, &points, side_view_point(agent, footing_position(view->platforms, next->from)));
        PUSH(work, &points, side_view_point(agent, footing_position(view->platforms, next->to)));
    }
    PUSH(work, &points, side_view_point(agent, footing_position(view->platforms, end)));
    return (Route){points.items, points.count, complete, .end = points.items[points.count - 1].at};
}

static Footing find_reachable(const Agent *agent, const SideView *view, Footing from, Vec2 goal,
                              const Placement *target) {
    Footing end = destination_of_goal(agent, view, from, goal, target).footing;
    int edge;
    return end.platform != NONE && platform_router_find(view->router, from, end, &edge) ? end : NO_FOOTING;
}

static Route find_route(Agent *agent, Point goal, Point points[2]) {
    if (!is_platformer(agent))
        return motion_route(agent, goal);
    SideView *view = side_view_get(agent);
    Footing from = side_view_next_footing(agent, view);
    if (from.platform == NONE) {
        points[0] = points[1] = motion_point(agent);
        return (Route){points, 2, .end = points[1].at};
    }
    Footing end = find_reachable(agent, view, from, goal.at, NULL);
    bool complete = end.platform != NONE;
    return list_route(agent, view, from,
                      complete ? end : destination_short_of_goal(agent, view, from, goal.at, NULL), complete);
}

double platformer_distance(Agent *agent, const Placement *body) {
    SideView *view = side_view_get(agent);
    Footing from = side_view_next_footing(agent, view);
    Footing end = from.platform == NONE ? from : find_reachable(agent, view, from, body->point.at, body);
    if (end.platform == NONE) {
        Placement self = motion_placement(agent);
        if (reach_any_skill(agent, &self, body))
            return quantize(vec2_distance(agent->motion.at, body->point.at));
        end = from.platform == NONE ? from : destination_find_vantage(agent, view, from, body);
    }
    if (end.platform == NONE)
        return INFINITY;
    Route route = list_route(agent, view, from, end, true);
    return quantize(route_length(route.points, route.count) + vec2_distance(route.end, body->point.at));
}

bool platformer_find_vantage(Agent *agent, const Placement *target, Point *found) {
    SideView *view = side_view_get(agent);
    Footing from = side_view_next_footing(agent, view);
    Footing vantage = from.platform == NONE ? from : destination_find_vantage(agent, view, from, target);
    if (vantage.platform != NONE)
        *found = side_view_point(agent, footing_position(view->platforms, vantage));
    return vantage.platform != NONE;
}

static double ground_ahead(const Agent *agent, Vec2 from, double side, double distance) {
    if (!is_platformer(agent))
        return distance;
    const SideView *view = side_view_get(agent);
    Footing footing =
        platforms_locate(&view->terrain, view->platforms, side_view_of(agent->map, from), INFINITY);
    return footing.platform == NONE || footing_is_on_ladder(view->platforms, footing)
               ? 0
               : walking_level_run(view, footing, side, distance);
}

double platformer_dash(Agent *agent, double side, double distance) {
    const SideView *view = side_view_get(agent);
    Footing footing = agent->memory.platform.footing;
    return footing.platform == NONE || footing_is_on_ladder(view->platforms, footing)
               ? 0
               : walking_dash(agent, view, side, distance);
}

void platformer_report(Agent *agent) {
    const PlatformMemory *own = &agent->memory.platform;
    if (own->stance == STANCE_STANDING)
        return;
    const SideView *view = side_view_get(agent);
    if (!stance_is_climbing(own->stance)) {
        airborne_report(agent, view);
        return;
    }
    Footing ladder = platforms_find_ladder(agent->world->work, view->platforms, side_view_position(agent),
                                           MAX_HOVER * view->terrain.radius);
    if (ladder.platform != NONE)
        walking_report_climb(agent, view, ladder);
}

void platformer_fall_dead(Agent *agent) {
    PlatformMemory *own = &agent->memory.platform;
    const SideView *view = side_view_get(agent);
    Vec2 at = side_view_position(agent);
    double sunk = MAX_SUNK * view->terrain.radius;
    GroundRange range = {sunk, sunk, MAX_HOVER * view->terrain.radius};
    if ((stance_is_airborne(own->stance) ||
         platforms_find_ground(agent->world->work, view->platforms, at, range).platform == NONE) &&
        terrain_is_open(&view->terrain, at))
        airborne_continue(agent, view);
}

const Locomotion PLATFORMER = {.in_side_view = true,
                               .find_route = find_route,
                               .advance = advance,
                               .stay = stay,
                               .before_actions = before_actions,
                               .after_actions = after_actions,
                               .ground_ahead = ground_ahead};
