#include "service/motion/link_crossing.h"

#include "service/base/hash.h"
#include "service/motion/flight.h"
#include "service/motion/turn.h"
#include "service/motion/via.h"
#include "service/nav/field/travel_costs.h"

// A game that has put the agent this many monster sizes off the link has taken it elsewhere.
#define MAX_DISPLACEMENT 6

// An agent is clear of the queue at a link's exit after walking this many monster sizes, or after MAX_BEHIND.
#define QUEUE_LENGTH 12
enum { MAX_BEHIND = 3000000 };

static uint32_t key_of(const Link *link) {
    return (uint32_t)(hash_bytes(link->id, strlen(link->id), 0) % MAX_LINK_KEY);
}

const Link *link_crossing_link(const Agent *agent) {
    const LinkCrossing *crossing = &agent->memory.crossing;
    const Map *map = agent->map;
    if (crossing->stage == LINK_NONE)
        return NULL;
    if (crossing->index < map->link_count && key_of(&map->links[crossing->index]) == crossing->key)
        return &map->links[crossing->index];
    work_spend(agent->world->work, map->link_count);
    for (const Link *link = map->links; link < map->links + map->link_count; link++)
        if (key_of(link) == crossing->key)
            return link;
    return NULL;
}

void link_crossing_approach(Agent *agent, const Link *link, bool is_reversed) {
    agent->memory.crossing =
        (LinkCrossing){LINK_AHEAD, (int)(link - agent->map->links), key_of(link), .is_reversed = is_reversed};
    agent->motion.approaches_link = true;
}

static Point point_at(const Agent *agent, Point from, Point to, double progress) {
    if (!map_is_navmesh(agent->map))
        from.height = to.height = agent->motion.height;
    return progress >= 1 ? to
                         : (Point){vec2_along(from.at, vec2_sub(to.at, from.at), progress),
                                   from.height + progress * (to.height - from.height)};
}

// Where the link's end is for the agent's body. An obstacle on the end does not stop a crossing.
static Point end_of(const Agent *agent, const Link *link, bool is_to) {
    Spot end = is_to ? link->to : link->from;
    link_fit_end(agent->world->work, agent->map, motion_clearance(agent), &end);
    return spot_point(end);
}

// A body that is rooted on a link still gets to the end.
static double pace_factor(const Agent *agent) {
    return agent->stats->speed_factor > TOLERANCE ? agent->stats->speed_factor : 1;
}

static void advance(Agent *agent, const Link *link, Point from, Point to) {
    MotionState *motion = &agent->motion;
    LinkCrossing *crossing = &agent->memory.crossing;
    double length = point_distance(point_at(agent, from, to, 0), point_at(agent, from, to, 1));
    double whole = isnan(link->seconds) ? length / (crossing->speed * pace_factor(agent)) : link->seconds;
    double needed = (1 - crossing->progress) * whole, seconds = min_of(needed, motion->seconds_left);
    double progress = needed <= motion->seconds_left + NO_DISTANCE ? 1 : crossing->progress + seconds / whole;
    Point end = point_at(agent, from, to, progress);
    if (motion->walked > 0)
        via_add_corner(agent);
    // A teleport covers no distance, but an agent that has not walked is reported where it was posted.
    motion->walked += max_of(whole > 0 ? (progress - crossing->progress) * length : 0, NO_DISTANCE / 10);
    motion->at = end.at;
    motion->height = end.height;
    motion->waypoint = end;
    motion->heading = (Vec2){0, 0};
    motion->seconds_left -= seconds;
    motion->steered = motion->has_left_ground = true;
    motion->is_held = progress < 1;
    turn_toward(agent, vec2_unit_or(vec2_sub(to.at, from.at), agent->memory.facing));
    crossing->progress = progress;
    if (is_flyer(agent))
        flight_follow_link(agent);
    agent->decision->link = (LinkProgress){link->id, link->kind, quantize(progress)};
    if (progress == 1)
        *crossing =
            (LinkCrossing){LINK_BEHIND, crossing->index, crossing->key, .is_reversed = crossing->is_reversed};
}

void link_crossing_begin(Agent *agent, const Link *link, bool is_reversed, double speed) {
    link_crossing_approach(agent, link, is_reversed);
    agent->memory.crossing.stage = LINK_ENTERED;
    agent->memory.crossing.speed = clamp(speed / pace_factor(agent), MIN_LINK_SPEED, MAX_COORDINATE);
    agent->memory.cached_route.key = 0;
    advance(agent, link, end_of(agent, link, is_reversed), end_of(agent, link, !is_reversed));
}

void link_crossing_continue(Agent *agent) {
    LinkCrossing *crossing = &agent->memory.crossing;
    if (crossing->stage != LINK_ENTERED)
        return;
    const Link *link = link_crossing_link(agent);
    if (link) {
        Point from = end_of(agent, link, crossing->is_reversed),
              to = end_of(agent, link, !crossing->is_reversed);
        double off = vec2_distance(point_at(agent, from, to, crossing->progress).at, agent->motion.at);
        if (off <=
            MAX_DISPLACEMENT * monster_size(agent->monster) + crossing->speed * agent->world->snapshot->dt) {
            advance(agent, link, from, to);
            agent->motion.seconds_held = agent->world->snapshot->dt - agent->motion.seconds_left;
            return;
        }
    }
    *crossing = (LinkCrossing){0};
}

void link_crossing_report(Agent *agent) {
    const Link *link = agent->memory.crossing.stage == LINK_ENTERED ? link_crossing_link(agent) : NULL;
    if (link)
        agent->decision->link =
            (LinkProgress){link->id, link->kind, quantize(agent->memory.crossing.progress)};
}

void link_crossing_end_tick(Agent *agent) {
    LinkCrossing *crossing = &agent->memory.crossing;
    if (crossing->stage == LINK_BEHIND)
        crossing->waited = duration_add(crossing->waited, agent->world->dt);
    bool is_clear = crossing->stage == LINK_BEHIND &&
                    (crossing->waited > MAX_BEHIND ||
                     duration_seconds(crossing->waited - agent->world->dt) * agent->stats->speed >
                         QUEUE_LENGTH * monster_size(agent->monster));
    if (is_clear || (crossing->stage == LINK_AHEAD && !agent->motion.approaches_link))
        *crossing = (LinkCrossing){0};
}
