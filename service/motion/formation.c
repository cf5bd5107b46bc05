#include "service/motion/formation.h"

#include "service/base/angle.h"
#include "service/motion/flight_height.h"
#include "service/nav/trace.h"

// A leader that stands turns its frame only once it has faced one way, to within STEADY_DEGREES, for
// STEADY_TIME milliseconds. So followers do not run round a player who is looking about.
#define STEADY_DEGREES 10
enum { STEADY_TIME = 1000, BEARINGS = 360 };

// A wall pushes a place back by these shares of the width that it takes away. They differ, so that two who
// walk abreast go through a door one after the other.
#define FILE_LEFT 0.5
#define FILE_RIGHT 1.25

// A place that walls have pushed within this many contact distances of the leader is given up.
#define LEAST_SPACING 1.25

// In contact distances: how far from a moving leader's line of travel a follower passes it, and how far along
// that line it crosses.
#define LANE_WIDTH 1.5
#define LANE_LENGTH 2.5

static int take_digit(Duration *number, int base) {
    int digit = (int)(*number % base);
    *number /= base;
    return digit;
}

Frame formation_recall(const ActiveNode *active) {
    Duration clock = active->clock;
    Frame frame = {.heading = vec2_unit_or(active->goal, (Vec2){0, 0})};
    frame.is_at_rest = take_digit(&clock, 2);
    frame.patience_used = take_digit(&clock, PATIENCE + 1);
    frame.steady_for = take_digit(&clock, STEADY_TIME + 1);
    frame.bearing = take_digit(&clock, BEARINGS);
    return frame;
}

void formation_store(const Frame *frame, ActiveNode *active) {
    Duration clock = (Duration)frame->bearing * (STEADY_TIME + 1) + frame->steady_for;
    active->clock = (clock * (PATIENCE + 1) + frame->patience_used) * 2 + frame->is_at_rest;
    active->goal = frame->heading;
    active->has_goal = !vec2_equal(frame->heading, (Vec2){0, 0});
}

static void watch_facing(const Agent *agent, Vec2 facing, Frame *frame) {
    if (fabs(angle_between(angle_rotate((Vec2){1, 0}, frame->bearing), facing)) <= STEADY_DEGREES) {
        frame->steady_for =
            (int)min_of(frame->steady_for + ceil(1000 * agent->world->snapshot->dt), STEADY_TIME);
        return;
    }
    frame->bearing = ((int)rint(angle_between((Vec2){1, 0}, facing)) + BEARINGS) % BEARINGS;
    frame->steady_for = frame->patience_used = 0;
}

// A moving leader's frame turns with the distance that it travels, so that no place swings faster than the
// leader walks.
void formation_turn(const Agent *agent, const Leader *leader, double reach, Frame *frame) {
    Vec2 none = {0, 0}, want = vec2_unit_or(leader->facing, vec2_unit_or(leader->velocity, none));
    if (vec2_equal(want, none))
        return;
    frame->heading = vec2_unit_or(frame->heading, want);
    watch_facing(agent, want, frame);
    if (leader->pace == 0) {
        if (frame->steady_for == STEADY_TIME)
            frame->heading = want;
        return;
    }
    double radians = leader->pace * agent->world->snapshot->dt / max_of(reach, leader->touching);
    double angle = angle_between(frame->heading, want), most = radians * DEGREES_PER_RADIAN;
    frame->heading = angle_rotate(frame->heading, clamp(angle * (1 - exp_decay(2 * radians)), -most, most));
}

// Moves the spot as far as the agent could walk straight, up to `distance`. Returns how far that is.
static double slide(const Agent *agent, Spot *spot, Vec2 direction, double distance) {
    if (distance < 0)
        return slide(agent, spot, vec2_scale(direction, -1), -distance);
    if (distance == 0 || !map_is_floor(agent->map, *spot))
        return 0;
    const Locomotion *locomotion = agent->monster->locomotion;
    double run = is_platformer(agent) ? distance : motion_sweep_from(agent, *spot, direction, distance);
    if (faces_along_x(agent))
        run = locomotion->ground_ahead(agent, spot->position, direction.x, run);
    Point end = {vec2_in_bounds(vec2_along(spot->position, direction, run)), spot->height};
    *spot = map_is_navmesh(agent->map) ? map_follow_from(agent->world->work, agent->map, *spot, end, end.at)
                                       : map_locate(agent->world->work, agent->map, end);
    return run;
}

// Like `slide`, but glances off walls, since a leader seldom walks exactly along a corridor.
static void glide(const Agent *agent, Spot *spot, Vec2 direction, double distance) {
    static const double GLANCES[] = {10, -10, 30, -30};
    Vec2 way = vec2_scale(direction, distance < 0 ? -1 : 1);
    double left = fabs(distance) - slide(agent, spot, way, fabs(distance));
    for (int i = 0; i < 2 * COUNT_OF(GLANCES) && left > TOLERANCE && !faces_along_x(agent); i++)
        left -= slide(agent, spot, angle_rotate(way, GLANCES[i % COUNT_OF(GLANCES)]), left);
}

Spot formation_leader_after(const Agent *agent, const Leader *leader, double seconds) {
    Spot spot = map_locate_body(agent->world->work, agent->map, leader->point, leader->touching);
    if (!map_is_floor(agent->map, spot))
        return (Spot){leader->point.at, spot.exact, spot.triangle, leader->point.height};
    glide(agent, &spot, vec2_unit_or(leader->velocity, leader->velocity), leader->pace * seconds);
    return spot;
}

// The plane xz is seen from +y, and the plane xy with the map's `up` at the top.
static Vec2 right_of(const Map *map, Vec2 heading) {
    return vec2_scale(vec2_left(heading), map->plane == PLANE_XZ ? 1 : -map->up);
}

bool formation_find_place(const Agent *agent, const Leader *leader, Spot origin, Vec2 heading, Vec2 place,
                          Point *found) {
    heading = faces_along_x(agent) ? (Vec2){heading.x < 0 ? -1 : 1, 0} : vec2_unit_or(heading, (Vec2){1, 0});
    Vec2 right = right_of(agent->map, heading);
    Spot spot = origin;
    glide(agent, &spot, heading, place.x);
    double lost = fabs(place.y) - slide(agent, &spot, right, place.y);
    if (lost > TOLERANCE)
        glide(agent, &spot, heading, -lost * (place.y < 0 ? FILE_LEFT : FILE_RIGHT));
    double distance = vec2_distance(spot.position, origin.position);
    if (distance < min_of(LEAST_SPACING * leader->touching, vec2_length(place)) - TOLERANCE ||
        vec2_length(place) == 0)
        return false;
    *found = spot_point(spot);
    return true;
}

// In the leader's direction of travel: ahead in x, and left in y.
static Vec2 along_course(Vec2 course, Vec2 offset) {
    return (Vec2){vec2_dot(course, offset), vec2_cross(course, offset)};
}

static bool has_open_line(const Agent *agent, const Leader *leader) {
    Spot spot = motion_spot_at(agent, agent->motion.at);
    Work *work = agent->world->work;
    return trace_line(work, &agent->map->mesh, spot,
                      map_locate_body(work, agent->map, leader->point, leader->touching), PASS_WALK);
}

bool formation_give_way(const Agent *agent, const Leader *leader, Spot origin, double reach, Point *goal) {
    if (leader->pace == 0 || faces_along_x(agent) || is_flyer(agent))
        return false;
    Vec2 course = vec2_scale(leader->velocity, 1 / leader->pace), left = vec2_left(course);
    Vec2 own = along_course(course, vec2_sub(agent->motion.at, leader->point.at)),
         wanted = along_course(course, vec2_sub(goal->at, origin.position));
    double touching = leader->touching, width = LANE_WIDTH * touching, length = LANE_LENGTH * touching,
           lead = vec2_distance(origin.position, leader->point.at), side = own.y < 0 ? -1 : 1;
    bool is_behind = own.x<-touching, wants_front = wanted.x> touching;
    if (side * wanted.y >= touching ||
        (wants_front ? own.x > touching : is_behind && (wanted.x < -touching || side * wanted.y >= 0)) ||
        vec2_length(own) > reach + 2 * length + lead || !has_open_line(agent, leader))
        return false;
    // A follower in front waits to be passed, rather than walk back.
    double ahead = wants_front ? wanted.x : max_of(min_of(wanted.x, -length), own.x - lead);
    Spot spot = origin;
    glide(agent, &spot, course, ahead);
    double aside = is_behind && !wants_front ? wanted.y : side * width;
    if (slide(agent, &spot, left, aside) < touching && own.x > 0 && fabs(own.y) < touching) {
        spot = origin;
        glide(agent, &spot, course, max_of(reach, length));
    }
    *goal = spot_point(spot);
    return true;
}
