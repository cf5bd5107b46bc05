#include "service/motion/patrol.h"

#include "service/motion/move.h"
#include "service/motion/turn.h"

// Caps the points reached in one tick, beyond one lap. Only a path whose points nearly touch gets this far.
enum { MAX_EXTRA_POINTS = 1024 };

// An agent that is within reach of every point stands still. A random patrol may need a few laps to draw a
// point that is not within reach.
enum { MAX_LAPS_IN_PLACE = 16 };

// The wait after two unreachable points in a row, so that an agent in a small cell does not pace wildly.
enum { SHUT_IN_WAIT = 1000000 };

static int nearest_point(const Agent *agent) {
    const Path *path = agent->path;
    work_spend(agent->world->work, path->count);
    int nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < path->count; i++) {
        Vec2 offset = vec2_sub(agent_ground_of(agent, path->points[i].position), agent->motion.at);
        double climb =
            map_is_navmesh(agent->world->map) ? agent_height_gap(agent, path->points[i].position) : 0;
        double distance = quantize(
            is_on_x_axis(agent->monster) ? fabs(offset.x) : sqrt(vec2_dot(offset, offset) + climb * climb));
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static int first_point(Agent *agent) {
    switch (agent->path->start) {
    case START_NEAREST: return nearest_point(agent);
    case START_RANDOM: return (int)(agent_next_random(agent) * agent->path->count);
    default: return 0;
    }
}

// For a path of two points or more.
static void turn_for_next_point(Agent *agent) {
    const Path *path = agent->path;
    PatrolMemory *patrol = &agent->memory.patrol;
    int motion = 1;
    if (path->mode == PATH_RANDOM) {
        motion += (int)(agent_next_random(agent) * (path->count - 1));
    } else if (path->mode == PATH_PING_PONG) {
        patrol->backward = patrol->backward ? patrol->point > 0 : patrol->point == path->count - 1;
        motion = patrol->backward ? -1 : 1;
    }
    patrol->point = (patrol->point + motion) % path->count;
    patrol->finished = false;
}

// Returns false if the wait outlasts the tick.
static bool spend_wait(Agent *agent) {
    MotionState *motion = &agent->motion;
    Duration *wait = &agent->memory.patrol.wait;
    if (*wait == 0)
        return true;
    Duration left = agent->world->dt - duration_of(agent->world->snapshot->dt - motion->seconds_left);
    if (*wait >= left) {
        *wait -= left;
        motion->seconds_left = 0;
    } else {
        motion->seconds_left = max_of(motion->seconds_left - duration_seconds(*wait), 0);
        *wait = 0;
    }
    return *wait == 0;
}

static bool has_facing(const PathPoint *point) {
    return point->facing.x != 0 || point->facing.y != 0 || point->facing.z != 0;
}

// A fight may have drawn the agent away before its wait was over.
static void face_if_at(Agent *agent, const PathPoint *point) {
    Vec2 at = motion_project(agent, agent_ground_of(agent, point->position));
    if (has_facing(point) &&
        vec2_distance(agent->motion.at, at) <= agent->path->arrive + 2 * monster_size(agent->monster))
        turn_toward(agent, agent_ground_of(agent, point->facing));
}

Status patrol_walk(Agent *agent, double speed) {
    const Path *path = agent->path;
    PatrolMemory *patrol = &agent->memory.patrol;
    if (patrol->path != path->key)
        *patrol = (PatrolMemory){.path = path->key, .point = first_point(agent)};
    else if (patrol->point >= path->count) // an edit has removed the point
        *patrol = (PatrolMemory){.path = path->key, .point = nearest_point(agent)};

    int reached_in_place = 0;
    for (int reached = 0;
         reached < path->count + MAX_EXTRA_POINTS && reached_in_place < MAX_LAPS_IN_PLACE * path->count;
         reached++) {
        const PathPoint *point = &path->points[patrol->point];
        if (patrol->finished)
            face_if_at(agent, point);
        if (!spend_wait(agent))
            break;
        work_spend(agent->world->work, 4);
        bool is_last = path->count == 1 || (path->mode == PATH_ONCE && patrol->point == path->count - 1);
        if (patrol->finished && !is_last && has_facing(point)) {
            turn_for_next_point(agent);
            continue;
        }
        double walked_before = agent->motion.walked;
        MoveResult result = move_to(agent, (MoveRequest){agent_point_of(agent, point->position), speed,
                                                         path->arrive, .stays = is_last});
        if (result != MOVE_RUNNING && is_last)
            face_if_at(agent, point);
        if (result == MOVE_RUNNING || (is_last && path->mode != PATH_ONCE))
            break;
        if (is_last && patrol->finished)
            return STATUS_SUCCESS;
        if (is_last || (result == MOVE_ARRIVED && point->wait > 0 && has_facing(point)))
            patrol->finished = true;
        else
            turn_for_next_point(agent);
        patrol->wait = result == MOVE_ARRIVED ? point->wait : patrol->was_blocked ? SHUT_IN_WAIT : 0;
        patrol->was_blocked = result == MOVE_BLOCKED;
        reached_in_place =
            agent->motion.walked > walked_before || patrol->wait > 0 ? 0 : reached_in_place + 1;
    }
    return STATUS_RUNNING;
}
