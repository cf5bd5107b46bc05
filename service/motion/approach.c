#include "service/motion/approach.h"

#include "service/combat/reach.h"
#include "service/motion/flee.h"
#include "service/motion/flight_height.h"
#include "service/motion/move.h"
#include "service/motion/platform/platformer.h"
#include "service/motion/turn.h"
#include "service/motion/vantage.h"
#include "service/nav/line_of_sight.h"
#include "service/pick/subject.h"
#include "service/sense/sight.h"

// The agent closes in by ANTICIPATION times the distance that the target will gain by the next think, so that
// a retreating target is still in range then. The agent keeps at least LEAST_KEPT of the distance.
#define ANTICIPATION 1.5
#define LEAST_KEPT 0.1

// A target that moves more than this many times as fast as the agent cannot be kept in range.
#define OUTRUN 2

// How far past the near edge of a melee box, or past `min_range`, the agent keeps its target, as a share of
// the band in which it can hit.
#define INTO_BAND 0.1

// A chase of an ally stops at this share of a heal's range, so that the ally may move a little in the windup.
#define SUPPORT_SHARE 0.8

// How long `keep_distance` waits at its least distance for a hidden target to show again.
enum { PEEK = 1000000 };

// A side-scroller measures on x alone.
static double ground_gap(const Agent *agent, Vec2 from, const Placement *target) {
    return is_on_x_axis(agent->monster) ? fabs(target->point.at.x - from.x)
                                        : vec2_distance(from, target->point.at);
}

// Whether the two are level, or differ in height by no more than `reach`. In a side view, y is a height too.
static bool is_level(const Agent *agent, const Placement *self, const Placement *target, double reach) {
    return (placements_are_level(self, target) || fabs(target->point.height - self->point.height) <= reach) &&
           (!is_on_x_axis(agent->monster) ||
            fabs(target->point.at.y - self->point.at.y) <= max_of(reach, self->height));
}

static bool has_line(const Agent *agent, const MoveRequest *request, const Placement *self) {
    World *world = agent->world;
    Placement from = flight_placement_to_stop(agent, self, request->target, request->stop_distance);
    return is_level(agent, &from, request->target, request->stop_distance) &&
           line_of_sight(world->work, world->map, &from, agent->stats->senses.eye_height, request->target);
}

// A platformer with skills does not stop on another platform, from which it may see a target that it cannot
// aim at.
static bool is_on_other_platform(const Agent *agent, const Placement *self, const Placement *target) {
    return is_platformer(agent) && reach_of_skills(agent, target->radius).enter < INFINITY &&
           fabs(target->point.at.y - self->point.at.y) > self->radius + target->radius + TOLERANCE;
}

// For a position that is already within the request's stop distance on the ground.
static bool can_stop(const Agent *agent, const MoveRequest *request, const Placement *self) {
    return (!is_on_other_platform(agent, self, request->target) && has_line(agent, request, self)) ||
           reach_any_skill(agent, self, request->target);
}

static MoveRequest request_toward(const Agent *agent, const Placement *target, double speed, double reach,
                                  bool counts_height) {
    Point goal = {motion_project(agent, target->point.at), target->point.height};
    double height_gap = is_on_x_axis(agent->monster) ? 0
                        : is_flyer(agent)            ? flight_gap_at_stop(agent, target, reach)
                        : counts_height              ? goal.height - agent->motion.height
                                                     : 0;
    return (MoveRequest){goal,
                         speed,
                         reach,
                         height_gap,
                         .stays = true,
                         .persists = true,
                         .goal_moves = subject_of(agent).has_moved,
                         .target = target,
                         .can_stop = can_stop};
}

static Point end_of(const Agent *agent, Route route, const Placement *target) {
    double height = !map_is_navmesh(agent->world->map)                ? agent->motion.height
                    : route.complete && !is_on_x_axis(agent->monster) ? target->spot.height
                                                                      : route.points[route.count - 1].height;
    return (Point){route.end, height};
}

// Whether the request is satisfied at the route's end, if not before.
static bool ends_in_reach(const Agent *agent, const MoveRequest *request, Route route) {
    const Placement *target = request->target;
    Point end = end_of(agent, route, target);
    bool is_at_target = vec2_equal(end.at, target->point.at);
    // A resumed partial route gives the goal as its end. The true end was tested when the route was found.
    if (is_at_target && (!route.complete || fabs(end.height - target->point.height) <= TOLERANCE))
        return true;
    Placement self = motion_placement_at(agent, map_locate(agent->world->work, agent->map, end));
    return ground_gap(agent, end.at, target) <= request->stop_distance + 2 * LEAST_CLEARANCE
               ? can_stop(agent, request, &self)
               : reach_any_skill(agent, &self, target);
}

static bool can_attack_here(Agent *agent, const Placement *target) {
    Placement self = motion_placement(agent);
    return reach_any_skill(agent, &self, target);
}

// The agent can get no nearer to the target than the end of its route, so the search starts at that distance.
static bool find_vantage(Agent *agent, const Placement *target, Route route, Point *found) {
    if (is_platformer(agent))
        return platformer_find_vantage(agent, target, found);
    Point end = end_of(agent, route, target);
    double least = map_is_navmesh(agent->world->map) ? 0 : ground_gap(agent, end.at, target);
    return vantage_find(agent, target, end, least, found);
}

static MoveResult move_to_vantage(Agent *agent, const MoveRequest *request, Point vantage) {
    MoveResult result =
        move_to(agent, (MoveRequest){vantage, request->speed, .persists = true, .goal_moves = true});
    return result == MOVE_RUNNING                    ? result
           : can_attack_here(agent, request->target) ? MOVE_ARRIVED
                                                     : MOVE_BLOCKED;
}

// For a route whose end is no use for attacking.
static MoveResult find_fallback(Agent *agent, MoveRequest request, Route route) {
    // If the route were cached, the next tick would resume it and trust its end.
    agent->motion.uses_cached_route = false;
    if (can_attack_here(agent, request.target))
        return MOVE_ARRIVED;
    Point vantage;
    if (find_vantage(agent, request.target, route, &vantage))
        return move_to_vantage(agent, &request, vantage);
    // Under a target that is out of reach overhead, stop at the same distance as for a target on the ground.
    if (route.complete)
        request.can_stop = NULL;
    return move_to(agent, request) == MOVE_RUNNING ? MOVE_RUNNING : MOVE_BLOCKED;
}

static MoveResult approach(Agent *agent, MoveRequest request) {
    if (motion_has_arrived(agent, &request))
        return move_to(agent, request);
    Point points[2];
    Route route;
    // A platformer finds its own fallback as it moves.
    if (!is_platformer(agent)) {
        route = move_plan(agent, &request, points);
        if (!ends_in_reach(agent, &request, route))
            return find_fallback(agent, request, route);
        request.route = &route;
    }
    MoveResult result = move_to(agent, request);
    return result == MOVE_BLOCKED && can_attack_here(agent, request.target) ? MOVE_ARRIVED : result;
}

static double with_anticipation(const Agent *agent, double distance, double speed) {
    Vec2 velocity = subject_velocity(agent), offset = subject_offset(agent);
    if (vec2_equal(velocity, (Vec2){0, 0}) || vec2_length(velocity) > OUTRUN * speed)
        return distance;
    // An npc's swings count too, though it never uses them.
    Purpose purpose = reach_purpose(agent) == FOR_SUPPORT ? FOR_SUPPORT : FOR_ATTACK;
    for (int i = 0; i < agent->combat.skill_count; i++) {
        const Skill *skill = &agent->combat.skills[i];
        if (reach_serves(skill, purpose) && distance <= skill->range)
            distance = min_of(distance, reach_ahead_of_target(agent, skill));
    }
    double gain = vec2_length(vec2_along(offset, velocity, agent->world->snapshot->dt)) - vec2_length(offset);
    return max_of(distance - ANTICIPATION * max_of(gain, 0), LEAST_KEPT * distance);
}

// For an agent that has arrived and is in range, but cannot attack: a fence blocks its rush, or it stands too
// near for its box.
static bool find_better_position(Agent *agent, const MoveRequest *request, Span skills, Point *found) {
    const Placement *target = request->target;
    double gap = ground_gap(agent, agent->motion.at, target);
    if (request->stop_distance < skills.enter || gap > skills.leave || !subject_is_live(agent) ||
        can_attack_here(agent, target))
        return false;
    // From the target's exact centre, keep going in the same direction.
    Vec2 onward = vec2_unit_or(agent->motion.last_steering.velocity, vec2_scale(agent->memory.facing, -1));
    Vec2 back = vec2_unit_or(vec2_sub(agent->motion.at, request->goal.at), onward);
    double run = (skills.enter + min_of(request->stop_distance, skills.leave)) / 2 - gap;
    if (gap < skills.enter && motion_sweep(agent, back, run) >= run) {
        Placement behind =
            motion_placement_at(agent, motion_spot_at(agent, vec2_along(agent->motion.at, back, run)));
        *found = behind.point;
        if (reach_any_skill(agent, &behind, target))
            return true;
    }
    Point points[2];
    // From a position beyond the stop distance, the chase would only bring the agent back.
    return find_vantage(agent, target, move_route(agent, request->goal, points), found) &&
           ground_gap(agent, found->at, target) <= request->stop_distance;
}

// A side-scroller cannot aim steeply, so it must keep back from a target that is off its line.
static double reach_on_x(Agent *agent, const Placement *target, double reach) {
    Point vantage;
    if (fabs(target->point.at.y - agent->motion.at.y) <= target->radius ||
        !vantage_find(agent, target, motion_point(agent), 0, &vantage))
        return reach;
    return max_of(reach, ground_gap(agent, vantage.at, target) * (1 + 2 * STOP_MARGIN));
}

static MoveResult chase(Agent *agent, MoveRequest request, Span skills) {
    Point better;
    if (motion_has_arrived(agent, &request))
        return find_better_position(agent, &request, skills, &better)
                   ? move_to_vantage(agent, &request, better)
                   : move_to(agent, request);
    MoveResult result = approach(agent, request);
    return result == MOVE_ARRIVED && find_better_position(agent, &request, skills, &better) ? MOVE_RUNNING
                                                                                            : result;
}

// Whether the agent must walk up to the last known position. Keeping a distance from a position that the
// target has left would never show where the target went.
static bool must_search(const Agent *agent) {
    const Senses *senses = &agent->stats->senses;
    return !subject_of(agent).is_located && subject_of(agent).is_body && subject_is_live(agent) &&
           (!subject_is_target(agent) || agent->memory.target.known_by_hit ||
            subject_distance(agent) < senses->lose_sight);
}

static MoveResult search(Agent *agent, const Placement *target, double speed, double most, double jitter) {
    MoveRequest request =
        request_toward(agent, target, speed, min_of(most, monster_size(agent->monster)), false);
    request.jitter = jitter;
    request.can_stop = has_line;
    MoveResult result = move_to(agent, request);
    Placement self = motion_placement(agent);
    request.stop_distance = agent->self->radius + target->radius;
    if (result != MOVE_RUNNING)
        turn_toward(agent, subject_offset(agent));
    return result == MOVE_BLOCKED && ground_gap(agent, self.point.at, target) <= request.stop_distance &&
                   has_line(agent, &request, &self)
               ? MOVE_ARRIVED
               : result;
}

// When the agent's own route has taken the last known position out of view, that time does not count toward
// forgetting the target.
static void note_detour(Agent *agent, const Placement *target) {
    TargetMemory *known = &agent->memory.target;
    if (!subject_is_target(agent) || target_is_located(agent) || known->known_by_hit ||
        agent->motion.walked == 0)
        return;
    if (!sight_covers(agent, target))
        known->detour = duration_add(known->detour, agent->world->dt);
}

static double nearest_of(Span skills) {
    return skills.enter > 0 ? skills.enter + INTO_BAND * (skills.leave - skills.enter) : 0;
}

// Returns the shortest range of the agent's heals and buffs.
static double range_of_support(const Agent *agent) {
    double least = INFINITY;
    for (int i = 0; i < agent->combat.skill_count; i++)
        if (agent->combat.skills[i].supports)
            least = min_of(least, agent->combat.skills[i].range);
    return least;
}

static MoveResult close_in(Agent *agent, Placement target, double speed, double stop_at, double jitter) {
    if (must_search(agent))
        return search(agent, &target, speed, isnan(stop_at) ? INFINITY : stop_at, jitter);
    Span skills = reach_of_skills(agent, target.radius);
    if (isnan(stop_at) && reach_purpose(agent) == FOR_SUPPORT && skills.enter < INFINITY)
        stop_at = max_of(SUPPORT_SHARE * min_of(range_of_support(agent), skills.leave), nearest_of(skills));
    bool has_stop_at = !isnan(stop_at);
    double reach =
        has_stop_at ? with_anticipation(agent, stop_at, speed) : agent->self->radius + target.radius;
    if (skills.enter < INFINITY && (!has_stop_at || stop_at >= skills.enter)) {
        double nearest = nearest_of(skills);
        reach = has_stop_at ? max_of(reach, min_of(nearest, stop_at))
                            : max_of(min_of(reach, with_anticipation(agent, skills.leave, speed)), nearest);
        reach = is_on_x_axis(agent->monster) ? reach_on_x(agent, &target, reach) : reach;
    }
    // A `stop_at` is measured in 3D. The default stop distance is measured on the ground.
    MoveRequest request = request_toward(agent, &target, speed, reach, has_stop_at);
    request.jitter = jitter;
    MoveResult result = chase(agent, request, skills);
    if (result != MOVE_RUNNING)
        turn_toward(agent, subject_offset(agent));
    return result;
}

MoveResult approach_chase(Agent *agent, double speed, double stop_at, double jitter) {
    Placement target = reach_subject(agent);
    MoveResult result = close_in(agent, target, speed, stop_at, jitter);
    note_detour(agent, &target);
    return result;
}

// Going nearer at once would make the agent turn back each time the target peeked out.
static bool waits_for_peek(const Agent *agent, double speed, double least) {
    const TargetMemory *known = &agent->memory.target;
    return subject_is_target(agent) && least > 0 && !known->known_by_hit && known->unseen_for <= PEEK &&
           flee_gap(agent) < least + speed * agent->world->snapshot->dt;
}

static MoveResult keep_distance(Agent *agent, Placement target, double speed, double least, double most) {
    Placement self = motion_placement(agent);
    if (must_search(agent) && waits_for_peek(agent, speed, least)) {
        turn_watch_target(agent);
        return MOVE_ARRIVED;
    }
    if (must_search(agent))
        return search(agent, &target, speed, most, 0);
    // The agent stops a margin inside each end of the band, so the band must be wider than those margins.
    least = min_of(least, most * (1 - 4 * STOP_MARGIN));
    double gap = flee_gap(agent),
           no_limit = 2 * max_of(point_distance(self.point, target.point), least) + target.radius;
    most = max_of(with_anticipation(agent, min_of(most, no_limit), speed), least / (1 - 4 * STOP_MARGIN));
    MoveRequest request = request_toward(agent, &target, speed, most, true);
    if (gap < least) {
        MoveResult result = flee_walk(agent, least, speed, &request);
        self = motion_placement(agent);
        if (result != MOVE_BLOCKED || can_stop(agent, &request, &self)) {
            turn_watch_target(agent);
            return result;
        }
    }
    MoveResult result = approach(agent, request);
    // A turret follows the target anyway.
    if (result != MOVE_RUNNING && !agent->monster->has_turret)
        turn_toward(agent, subject_offset(agent));
    return result;
}

MoveResult approach_keep_distance(Agent *agent, double speed, double least, double most) {
    Placement target = reach_subject(agent);
    MoveResult result = keep_distance(agent, target, speed, least, most);
    note_detour(agent, &target);
    return result;
}

double approach_distance(Agent *agent, const Placement *body) {
    if (is_platformer(agent))
        return platformer_distance(agent, body);
    MoveRequest request = request_toward(agent, body, 0, agent->self->radius + body->radius, false);
    Point points[2], vantage;
    Route route = move_route(agent, request.goal, points);
    if (!ends_in_reach(agent, &request, route)) {
        if (can_attack_here(agent, body))
            return quantize(ground_gap(agent, agent->motion.at, body));
        if (!find_vantage(agent, body, route, &vantage))
            return INFINITY;
        route = move_route(agent, vantage, points);
    }
    return quantize(route_length(route.points, route.count) + ground_gap(agent, route.end, body));
}
