#include "service/motion/platform/destination.h"

#include "service/combat/reach.h"
#include "service/pick/subject.h"

// For this long after a target leaves the ground, the agent waits to see where it lands.
enum { LONGEST_JUMP = 1500000 };

// A vantage point is sought at this many places across the reach of the agent's skills.
enum { VANTAGE_SAMPLES = 24, VANTAGES_KEPT = 16 };

// All that a search for a vantage point depends on, besides the monster.
typedef struct {
    double component, x, y, height, radius, body_height, own_height;
} VantageKey;

struct VantageMemo {
    VantageKey key;
    Footing found;
};

static Footing foothold_of(const Agent *agent, const SideView *view, Vec2 at, double radius) {
    return platforms_find_foothold(agent->world->work, view->platforms, at,
                                   max_of(radius, view->terrain.radius));
}

// Returns where the agent's target last stood, if that was only just now.
static Footing find_takeoff(const Agent *agent, const SideView *view, double radius) {
    const PlatformMemory *own = &agent->memory.platform;
    if (compare_texts(agent->sense.target_before, agent->memory.target.id) != 0 ||
        own->target_airborne_for > LONGEST_JUMP)
        return NO_FOOTING;
    if (own->target_airborne_for > 0)
        return foothold_of(agent, view, own->target_ground, radius);
    Vec3 before = agent->sense.target_was_at;
    return isnan(before.x)
               ? NO_FOOTING
               : foothold_of(agent, view, side_view_of(agent->map, agent_ground_of(agent, before)), radius);
}

void destination_watch_target(Agent *agent, const SideView *view) {
    PlatformMemory *own = &agent->memory.platform;
    Footing takeoff = NO_FOOTING;
    if (agent->memory.target.id && (agent->sense.target_moved || own->target_airborne_for > 0)) {
        Vec2 at = side_view_of(agent->map, agent_ground_of(agent, agent->memory.target.known_at));
        if (foothold_of(agent, view, at, subject_radius(agent)).platform == NONE)
            takeoff = find_takeoff(agent, view, subject_radius(agent));
    }
    own->target_airborne_for =
        takeoff.platform == NONE ? 0 : duration_add(own->target_airborne_for, agent->world->dt);
    if (takeoff.platform != NONE)
        own->target_ground = vec2_in_bounds(footing_position(view->platforms, takeoff));
}

static GoalFooting locate_goal(const Agent *agent, const SideView *view, Footing from, Vec2 goal,
                               const Placement *target) {
    const Platforms *platforms = view->platforms;
    double radius = target ? target->radius : 0;
    Vec2 at = side_view_of(agent->map, goal);
    Footing foothold = foothold_of(agent, view, at, radius);
    if (foothold.platform != NONE)
        return (GoalFooting){foothold, false};
    Footing below = platforms_find_below(&view->terrain, platforms, at, INFINITY);
    bool is_own_target = target && agent->memory.target.id &&
                         vec2_equal(goal, agent_ground_of(agent, agent->memory.target.known_at));
    Footing takeoff = is_own_target ? find_takeoff(agent, view, radius) : NO_FOOTING;
    if (takeoff.platform != NONE) {
        bool is_over_takeoff =
            below.platform != NONE && (below.platform == takeoff.platform ||
                                       fabs(footing_position(platforms, below).y -
                                            footing_position(platforms, takeoff).y) <= view->terrain.radius);
        return (GoalFooting){is_over_takeoff ? below : takeoff, true};
    }
    // A point high over a pit is no reason to go down into it.
    bool is_high =
        below.platform != NONE && at.y - footing_position(platforms, below).y >
                                      agent->stats->jump_height + 2 * view->terrain.radius + radius;
    if (is_high &&
        (target || view->graph->component[below.platform] != view->graph->component[from.platform]))
        return (GoalFooting){NO_FOOTING, false};
    return (GoalFooting){below, false};
}

GoalFooting destination_of_goal(const Agent *agent, const SideView *view, Footing from, Vec2 goal,
                                const Placement *target) {
    GoalFooting found = locate_goal(agent, view, from, goal, target);
    if (found.footing.platform != NONE)
        found.footing = view->platforms->items[found.footing.platform].is_forbidden
                            ? NO_FOOTING
                            : footing_made_firm(view->platforms, found.footing);
    return found;
}

static bool hits_from(const Agent *agent, Vec2 at, const Placement *target) {
    Placement self =
        motion_placement_at(agent, map_locate(agent->world->work, agent->map, side_view_point(agent, at)));
    return reach_any_skill(agent, &self, target);
}

static Footing search_vantage(const Agent *agent, const SideView *view, int component,
                              const Placement *target) {
    Span band = reach_of_skills(agent, target->radius);
    Vec2 centre = side_view_of(agent->map, target->point.at);
    double reach = min_of(band.leave, MAX_COORDINATE) * (1 - STOP_MARGIN), least = INFINITY;
    Footing best = NO_FOOTING;
    LegScan scan;
    leg_scan_begin(&scan, agent->world->work, view->platforms, box_grown((Box){centre, centre}, reach));
    for (const PlatformPoint *leg; band.enter < band.leave && (leg = leg_scan_next(&scan));) {
        Span near = line_near_point(leg->at, vec2_direction(leg->at, leg[1].at), centre, reach);
        near = (Span){max_of(near.enter, 0), min_of(near.leave, leg[1].along - leg->along)};
        if (view->graph->component[leg->platform] != component || near.enter > near.leave)
            continue;
        int steps = 1 + (int)((near.leave - near.enter) / (2 * reach) * VANTAGE_SAMPLES);
        // The last sample is the leg's nearest to the target, which on a ladder is level with it.
        for (int i = 0; i <= steps + 1; i++) {
            Footing footing = i > steps ? platforms_project(view->platforms, leg->platform, centre)
                                        : (Footing){leg->platform, leg->along + near.enter +
                                                                       (near.leave - near.enter) * i / steps};
            footing = footing_made_firm(view->platforms, footing);
            Vec2 at = footing_position(view->platforms, footing);
            if (vec2_distance(at, centre) < least && hits_from(agent, at, target)) {
                least = vec2_distance(at, centre);
                best = footing;
            }
        }
    }
    return best;
}

static bool is_same(const VantageKey *a, const VantageKey *b) {
    return a->component == b->component && a->x == b->x && a->y == b->y && a->height == b->height &&
           a->radius == b->radius && a->body_height == b->body_height && a->own_height == b->own_height;
}

Footing destination_find_vantage(const Agent *agent, SideView *view, Footing from, const Placement *target) {
    int component = view->graph->component[from.platform];
    if (!view->vantages)
        view->vantages = NEW(agent->world->work, VantageMemo, VANTAGES_KEPT);
    VantageMemo *memo = &view->vantages[component % VANTAGES_KEPT];
    VantageKey key = {component + 1,
                      target->point.at.x,
                      target->point.at.y,
                      target->point.height - agent->motion.height,
                      target->radius,
                      target->height,
                      world_height_of(agent->world, agent->self)};
    if (!is_same(&memo->key, &key))
        *memo = (VantageMemo){key, search_vantage(agent, view, component, target)};
    return memo->found;
}

Footing destination_short_of_goal(const Agent *agent, SideView *view, Footing from, Vec2 goal,
                                  const Placement *target) {
    if (view->platforms->items[from.platform].is_forbidden)
        return platform_router_way_out(view->router, from);
    if (target && hits_from(agent, footing_position(view->platforms, from), target))
        return from;
    Footing vantage = target ? destination_find_vantage(agent, view, from, target) : NO_FOOTING;
    return vantage.platform != NONE
               ? vantage
               : platform_router_nearest(view->router, from, side_view_of(agent->map, goal));
}
