#include "service/motion/avoidance/neighbours.h"

#include "service/base/angle.h"
#include "service/base/hash.h"
#include "service/motion/avoidance/nearest.h"
#include "service/nav/corners.h"
#include "service/nav/trace.h"

// Moving agents within this share of the contact distance may pass through each other. Otherwise the middle
// of a pile could not move until all the rest had.
#define MERGED 0.6

// An agent with all its neighbours within this share of the contact distance is in a pile, and keeps no gap
// from unlisted agents.
#define PILED_UP 0.85

// After this many full waits, an agent passes through even oncoming agents that have not waited.
enum { ONE_SIDED_WAITS = 3 };

// The delay, in microseconds, after which a starving agent passes through others.
enum { PASS_AFTER = 10000000 };

// An agent is passing through another that is not oncoming while it is within this many contact distances.
#define PASSING_RANGE 1.1

// A step with too many agents in range to check is halved, up to this many times.
enum { MAX_HALVINGS = 3 };

// The result of a batch's last neighbours_find, with the arguments that gave it.
struct NeighbourCache {
    const Collider *self;
    double range, run;
    enum { CORNER_UNKNOWN, CORNER_NEAR, CORNER_FAR } corner;
    Neighbours near;
};

// Whether the agent could meet an unseen agent round a corner within this tick.
static bool is_near_a_corner(const Agent *agent) {
    NeighbourCache *cache = agent->world->batch.neighbour_cache;
    if (cache->corner == CORNER_UNKNOWN) {
        Vec2 at = cache->self->at;
        double reach = 2 * (cache->run + cache->self->radius);
        WallScan scan;
        wall_scan_begin_at(&scan, agent->world->work, agent->map, at, reach);
        const Wall *wall = wall_scan_next(&scan);
        Corner scratch;
        while (wall &&
               (vec2_distance(wall->line.to, at) > reach || !corner_after_wall(agent->map, wall, &scratch)))
            wall = wall_scan_next(&scan);
        cache->corner = wall ? CORNER_NEAR : CORNER_FAR;
    }
    return cache->corner == CORNER_NEAR;
}

typedef enum { WALLED_OFF, ROUND_A_CORNER, IN_THE_OPEN } Separation;

// The map whose walls keep two bodies apart. The edge of a forbidden area does not, and a flyer reaches over
// low walls.
static const Map *map_between(const Agent *agent, const Collider *other) {
    return agent->monster->mode == MODE_FLY               ? agent->map
           : other->is_selective && collider_flies(other) ? other->agent->map
                                                          : agent->world->map;
}

// Whether the two agents are on one floor with no wall between them, or might meet round a corner.
static Separation separation_of(const Agent *agent, const Collider *other) {
    const Collider *self = agent->self->collider;
    const Spot *from = &self->entity->spot, *to = &other->entity->spot;
    if (world_rooms_meet(self->at, self->room, other->at, other->room) || from->triangle == to->triangle ||
        trace_line(agent->world->work, &map_between(agent, other)->mesh, *from, *to, PASS_WALK))
        return IN_THE_OPEN;
    return is_near_a_corner(agent) ? ROUND_A_CORNER : WALLED_OFF;
}

// A random direction for each agent, so that agents on the very same spot spread out evenly.
static Vec2 escape_direction(const Agent *agent) {
    return angle_rotate((Vec2){1, 0}, 360 * hash_fraction(agent_random_stream(agent), 0));
}

static Vec2 toward_same_spot(const Agent *agent, const Collider *other) {
    return vec2_direction(escape_direction(agent),
                          collider_is_ally(other) ? (Vec2){0, 0} : escape_direction(other->agent));
}

static double allowance_of(const Collider *self, const Neighbour *neighbour, double dt) {
    const Collider *other = neighbour->collider;
    double gap = max_of(neighbour->distance - MIN_SPACING * neighbour->touching, 0);
    if (!other->gives_way)
        return gap;
    if (!other->stands && neighbour->distance < MERGED * neighbour->touching)
        return INFINITY;
    // A follower needs more of the gap than its leader does.
    double drift = vec2_dot(vec2_add(self->velocity, other->velocity), neighbour->toward) * dt;
    return clamp((gap + drift) / 2, MIN_GAP_SHARE * gap, (1 - MIN_GAP_SHARE) * gap);
}

// Either both agents have waited out a deadlock, or one has waited much longer while others kept changing
// places in front of it.
static bool are_deadlocked(const Collider *one, const Collider *other) {
    bool have_waited = (one->deadlock_wait >= FULL_WAIT && other->deadlock_wait >= FULL_WAIT) ||
                       one->deadlock_wait >= ONE_SIDED_WAITS * FULL_WAIT ||
                       other->deadlock_wait >= ONE_SIDED_WAITS * FULL_WAIT;
    return have_waited && colliders_are_opposed(one, other);
}

// Whether traffic has held the agent so long that it passes through the other. Only one of a pair does so.
// The other still avoids it, which keeps the overlap short.
static bool starves_behind(const Collider *self, const Collider *other) {
    if (!self->starves || other->heading == 0 || self->delay < PASS_AFTER)
        return false;
    return !other->starves || self->delay > other->delay ||
           (self->delay == other->delay && collider_has_priority(self, other));
}

// Whether the agent has yet to get past an ally that it has waited for.
static bool is_passing_ally(const Collider *self, const Collider *ally, double touching) {
    Vec2 offset = vec2_sub(ally->at, self->at);
    return vec2_length(offset) <
           (vec2_dot(offset, self->course) > 0 ? HEAD_ON_RANGE : PASSING_RANGE) * touching;
}

// Fills in `neighbour`. Returns false if the agent ignores the other.
static bool make_neighbour(const Agent *agent, const Collider *other, Neighbour *neighbour) {
    const Collider *self = agent->self->collider;
    // An agent may keep an ally as its target while it walks elsewhere, and must then steer round the ally.
    bool is_target = other->entity == agent->sense.target &&
                     !(collider_is_ally(other) && agent->motion.approach == INFINITY);
    double touching = self->radius + other->radius;
    if ((is_target && agent->motion.approach < MIN_SPACING * touching) || touching == 0)
        return false;
    if (self->deadlock_wait >= FULL_WAIT && collider_is_ally(other) &&
        is_passing_ally(self, other, touching)) {
        agent->world->batch.neighbour_cache->near.is_passing_through = true;
        return false;
    }
    if (are_deadlocked(self, other) || starves_behind(self, other)) {
        agent->world->batch.neighbour_cache->near.is_passing_through |=
            vec2_distance(self->at, other->at) <
            (colliders_are_opposed(self, other) ? HEAD_ON_RANGE : PASSING_RANGE) * touching;
        return false;
    }
    Separation separation = separation_of(agent, other);
    if (separation == WALLED_OFF)
        return false;
    Vec2 offset = vec2_sub(other->at, self->at);
    double distance = vec2_length(offset);
    *neighbour = (Neighbour){other, .distance = distance, .touching = touching,
                             .hidden = is_target || separation == ROUND_A_CORNER};
    neighbour->toward =
        distance > NO_DISTANCE ? vec2_scale(offset, 1 / distance) : toward_same_spot(agent, other);
    neighbour->allowance = allowance_of(self, neighbour, agent->world->snapshot->dt);
    return true;
}

static double safe_run(const Collider *self, const Nearest *search) {
    if (search->count == MAX_NEIGHBOURS) {
        const Collider *last = search->found[MAX_NEIGHBOURS - 1].collider;
        if (vec2_distance(self->at, last->at) < PILED_UP * (self->radius + last->radius))
            return INFINITY;
    }
    return MIN_GAP_SHARE * max_of(search->limit - MIN_SPACING * self->radius, 0);
}

const Neighbours *neighbours_find(Agent *agent, double range, double run) {
    BatchState *batch = &agent->world->batch;
    if (!batch->neighbour_cache)
        batch->neighbour_cache = NEW(agent->world->work, NeighbourCache, 1);
    NeighbourCache *cache = batch->neighbour_cache;
    const Collider *self = agent->self->collider;
    Neighbours *near = &cache->near;
    if (cache->self == self && cache->range == range && cache->run == run)
        return near;
    cache->self = self;
    cache->range = range;
    cache->run = run;
    cache->corner = CORNER_UNKNOWN;
    Nearest search;
    nearest_colliders(agent->world, agent->world->colliders->index,
                      (NearestQuery){self->at, self->radius + range, MAX_NEIGHBOURS, self}, &search);
    near->count = 0;
    near->is_passing_through = near->any_stands = near->any_ally = false;
    for (int i = 0; i < search.count; i++)
        near->count += make_neighbour(agent, search.found[i].collider, &near->items[near->count]);
    for (int i = 0; i < near->count; i++) {
        near->any_stands |= near->items[i].collider->stands && !near->items[i].hidden;
        near->any_ally |= collider_is_ally(near->items[i].collider);
    }
    near->safe_run = safe_run(self, &search);
    return near;
}

static double run_allowed(const Agent *agent, const Neighbour *neighbour, Vec2 direction, double distance) {
    double rate = vec2_dot(neighbour->toward, direction), left = neighbour_allowance_left(agent, neighbour);
    return rate * distance > left + NO_DISTANCE ? left / rate : distance;
}

// Shortens the step for agents that are not in `near`. Returns false if there are too many to check.
static bool check_unlisted(Agent *agent, const Neighbours *near, Vec2 direction, double *distance) {
    const Collider *self = agent->self->collider;
    Vec2 step = vec2_sub(vec2_along(agent->motion.at, direction, *distance), self->at);
    double length = vec2_length(step), scale = 1 / (2 * MIN_GAP_SHARE);
    if (length <= near->safe_run + NO_DISTANCE)
        return true;
    // Every agent whose allowance the step could exceed reaches into this circle.
    NearestQuery query = {vec2_along(self->at, step, scale), self->radius + scale * length, MAX_FOUND, self};
    Nearest search;
    nearest_colliders(agent->world, agent->world->colliders->index, query, &search);
    if (search.count == MAX_FOUND)
        return false;
    Neighbour neighbour;
    for (int i = 0; i < search.count; i++)
        if (make_neighbour(agent, search.found[i].collider, &neighbour))
            *distance = run_allowed(agent, &neighbour, direction, *distance);
    return true;
}

double neighbours_sweep(Agent *agent, const Neighbours *near, Vec2 direction, double distance) {
    for (int i = 0; i < near->count; i++)
        distance = run_allowed(agent, &near->items[i], direction, distance);
    double safe =
        clamp(near->safe_run - vec2_distance(agent->motion.at, agent->self->spot.position), 0, distance);
    for (int halvings = 0; halvings <= MAX_HALVINGS && distance > safe; halvings++) {
        if (check_unlisted(agent, near, direction, &distance))
            return distance;
        distance /= 2;
    }
    return safe;
}
