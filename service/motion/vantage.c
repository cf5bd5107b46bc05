// The search samples rings of points round the target, from the inside out. The rings do not turn with the
// agent, so the choice is stable from tick to tick without being remembered, and agents of one monster share
// a search.
#include "service/motion/vantage.h"

#include "service/base/angle.h"
#include "service/combat/reach.h"
#include "service/motion/motion.h"
#include "service/nav/floors.h"

enum { RINGS = 12, SPOKES = 64, MAX_SEARCHES_KEPT = 32 };

// All that a search depends on, besides the monster.
typedef struct {
    Point target, from;
    double target_radius, target_height, own_height, least, eye_height;
    Purpose purpose;
} VantageKey;

typedef struct {
    const Monster *monster;
    VantageKey key;
    bool is_found;
    Point point;
} VantageSearch;

struct VantageCache {
    VantageSearch searches[MAX_SEARCHES_KEPT];
    int count;
};

static bool is_same(const VantageKey *a, const VantageKey *b) {
    return vec2_equal(a->target.at, b->target.at) && a->target.height == b->target.height &&
           vec2_equal(a->from.at, b->from.at) && a->from.height == b->from.height &&
           a->target_radius == b->target_radius && a->target_height == b->target_height &&
           a->own_height == b->own_height && a->least == b->least && a->eye_height == b->eye_height &&
           a->purpose == b->purpose;
}

// The last ring is at the limit of the range, since a point that is barely in range may be the only point.
static double ring_radius(Span band, int ring) {
    return band.enter + (band.leave - band.enter) * (1 - 2 * STOP_MARGIN) * (ring + 1) / RINGS;
}

static bool lands_from(const Agent *agent, Spot spot, const Placement *target) {
    Placement self = motion_placement_at(agent, spot);
    return reach_any_skill(agent, &self, target);
}

// A side-scroller has only two points on each ring, and tries the point on its own side first.
static bool search_on_x(Agent *agent, const Placement *target, Span band, Point *found) {
    Vec2 at = agent->motion.at;
    double side =
        at.x != target->point.at.x ? copysign(1, at.x - target->point.at.x) : -agent->memory.facing.x;
    for (int i = 0; i < 2 * RINGS; i++) {
        Vec2 point = vec2_in_bounds(
            (Vec2){target->point.at.x + (i % 2 ? -side : side) * ring_radius(band, i / 2), at.y});
        double run = fabs(point.x - at.x);
        if (motion_sweep(agent, (Vec2){copysign(1, point.x - at.x), 0}, run) < run)
            continue;
        Spot spot = motion_spot_at(agent, point);
        if (lands_from(agent, spot, target)) {
            *found = spot_point(spot);
            return true;
        }
    }
    return false;
}

static bool search_rings(Agent *agent, const Placement *target, Point from, Span band, Point *found) {
    Work *work = agent->world->work;
    const Map *map = agent->map;
    double clearance = motion_clearance(agent);
    int island = map_island(map, map_locate(work, map, from).triangle);
    Vec2 spokes[SPOKES];
    for (int i = 0; i < SPOKES; i++)
        spokes[i] = i < SPOKES / 4 ? angle_rotate((Vec2){1, 0}, 360.0 * i / SPOKES)
                                   : vec2_left(spokes[i - SPOKES / 4]);
    for (int i = 0; island != NONE && i < RINGS * SPOKES; i++) {
        Vec2 at =
            vec2_in_bounds(vec2_along(target->point.at, spokes[i % SPOKES], ring_radius(band, i / SPOKES)));
        Spot spot = map_is_navmesh(map)
                        ? floors_locate_on(work, map, (Point){at, target->point.height}, island)
                        : map_locate(work, map, (Point){at, from.height});
        if (map_body_fits(work, map, spot, clearance, island) && lands_from(agent, spot, target) &&
            router_distance(motion_router(agent, clearance), from, spot_point(spot), INFINITY) < INFINITY) {
            *found = spot_point(spot);
            return true;
        }
    }
    return false;
}

bool vantage_find(Agent *agent, const Placement *target, Point from, double least, Point *found) {
    Span band = reach_of_skills(agent, target->radius);
    band = (Span){max_of(band.enter, least), min_of(band.leave, MAX_COORDINATE)};
    if (band.enter >= band.leave)
        return false;
    if (is_on_x_axis(agent->monster))
        return search_on_x(agent, target, band, found);
    // Agents whose skills have formulas each have their own ranges.
    if (agent->combat.own_skills)
        return search_rings(agent, target, from, band, found);
    World *world = agent->world;
    if (!world->batch.vantages)
        world->batch.vantages = NEW(world->work, VantageCache, 1);
    VantageCache *cache = world->batch.vantages;
    VantageKey key = {target->point,
                      from,
                      target->radius,
                      target->height,
                      world_height_of(world, agent->self),
                      least,
                      agent->stats->senses.eye_height,
                      reach_purpose(agent)};
    VantageSearch *search = cache->searches,
                  *end = search + (cache->count < MAX_SEARCHES_KEPT ? cache->count : MAX_SEARCHES_KEPT);
    while (search < end && (search->monster != agent->monster || !is_same(&search->key, &key)))
        search++;
    if (search == end) {
        search = &cache->searches[cache->count++ % MAX_SEARCHES_KEPT];
        *search = (VantageSearch){agent->monster, .key = key};
        search->is_found = search_rings(agent, target, from, band, &search->point);
    }
    *found = search->point;
    return search->is_found;
}
