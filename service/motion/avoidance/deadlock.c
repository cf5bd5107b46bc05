#include "service/motion/avoidance/deadlock.h"

#include "service/motion/avoidance/arrival.h"

// In the agent's radii. Headings are taken this far along the route, which tells agents that meet head on
// from agents that turn into the same door.
#define LOOK_AHEAD 4

// Walls within this many of the agent's radii can cause a deadlock.
#define NEAR_WALL 2

enum { MAX_WALLS = 16 };

// The timer's rate where two agents could pass each other. Such a jam nearly always clears by itself.
#define WIDE_PASSAGE_RATE 0.2

// A full wait is MIN_WAIT seconds, or the time to walk WAIT_RADII radii if that is longer.
#define MIN_WAIT 3.0
#define WAIT_RADII 12

// In the agent's radii. The wait restarts once the agent is FREED_BY nearer to its goal, or DRIVEN_OFF
// farther.
#define FREED_BY 1
#define DRIVEN_OFF 12

int heading_along(Route route, double distance) {
    Vec2 ahead = route.points[0].at;
    for (int i = 1; i < route.count && distance > 0; i++) {
        Vec2 leg = vec2_sub(route.points[i].at, ahead);
        ahead = vec2_along(ahead, vec2_unit_or(leg, leg), min_of(distance, vec2_length(leg)));
        distance -= vec2_length(leg);
    }
    return steering_heading_of(vec2_sub(ahead, route.points[0].at));
}

// Returns NULL if no neighbour is coming the other way.
static const Collider *nearest_oncoming(const Agent *agent, const Neighbours *near, double run) {
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++)
        if (other->distance < HEAD_ON_RANGE * other->touching + run &&
            colliders_are_opposed(agent->self->collider, other->collider))
            return other->collider;
    return NULL;
}

static bool faces(Segment wall, Segment other) {
    Vec2 normal = wall_normal(wall);
    return vec2_dot(normal, wall_normal(other)) < -0.5 &&
           max_of(vec2_dot(normal, vec2_sub(other.from, wall.from)),
                  vec2_dot(normal, vec2_sub(other.to, wall.from))) > 0;
}

// The rate at which the deadlock timer runs: 1 where two agents cannot pass, and 0 in the open.
static double deadlock_rate(const Agent *agent, const Collider *other) {
    double size = monster_size(agent->monster), touching = agent->monster->radius + other->radius;
    double width = touching + map_clearance(agent->map, touching) - TOLERANCE;
    Segment walls[MAX_WALLS];
    int count = 0;
    WallScan scan;
    wall_scan_begin_at(&scan, agent->world->work, agent->map, agent->motion.at, NEAR_WALL * size);
    for (const Wall *wall; count < MAX_WALLS && (wall = wall_scan_next(&scan)); walls[count++] = wall->line)
        for (int i = 0; i < count; i++)
            if (faces(wall->line, walls[i]) && segments_within(wall->line, walls[i], width))
                return 1;
    return count > 0 ? WIDE_PASSAGE_RATE : 0;
}

// Returns NULL if no ally is close ahead on the route.
static const Collider *ally_ahead(Route route, const Neighbours *near) {
    for (const Neighbour *other = near->items; other < neighbours_end(near); other++)
        if (collider_is_ally(other->collider) && !other->hidden &&
            other->distance < HEAD_ON_RANGE * other->touching &&
            steering_headings_apart(heading_along(route, other->distance),
                                    steering_heading_of(other->toward)) <= HEADINGS / 4)
            return other->collider;
    return NULL;
}

// The timer's rate behind an ally. Unlike an agent, an ally may block the way in the open: allies may stand
// in a ring, or run on the spot on the agent's goal.
static double rate_behind_ally(Agent *agent, const MoveRequest *request, Route route,
                               const Neighbours *near) {
    const Collider *ally = near->any_ally ? ally_ahead(route, near) : NULL;
    if (!ally)
        return 0;
    if (agent->memory.steering.mode >= STEER_PRESSING && !arrival_is_crowded(agent, request, route))
        return 1;
    return max_of(deadlock_rate(agent, ally), !ally->stands && !request->persists ? WIDE_PASSAGE_RATE : 0);
}

bool deadlock_update(Agent *agent, const MoveRequest *request, Route route, const Neighbours *near) {
    const SteeringState *last = &agent->motion.last_steering;
    SteeringState *steering = &agent->memory.steering;
    double size = monster_size(agent->monster), dt = agent->world->snapshot->dt;
    steering->heading = heading_along(route, LOOK_AHEAD * size);
    const Collider *other = nearest_oncoming(agent, near, request->speed * dt);
    double ally_share = rate_behind_ally(agent, request, route, near);
    double share = max_of(other ? deadlock_rate(agent, other) : 0, ally_share);
    // Only progress beyond the deadlock's start counts, or two agents could push each other to and fro for
    // ever. The timer is never reset halfway through passing.
    double gained = last->deadlock_at - steering->route_left;
    if (!near->is_passing_through &&
        (last->deadlock_at == 0 || gained > FREED_BY * size || gained < -DRIVEN_OFF * size)) {
        steering->deadlock_at = share > 0 ? steering->route_left : 0;
        steering->deadlock_wait = 0;
        return ally_share > 0;
    }
    double wait = max_of(MIN_WAIT, WAIT_RADII * size / request->speed);
    steering->deadlock_at = last->deadlock_at;
    steering->deadlock_wait =
        (int)min_of(last->deadlock_wait + ceil(FULL_WAIT * share * dt / wait), MAX_DEADLOCK_WAIT);
    return ally_share > 0;
}
