#include "service/motion/flight.h"

#include "service/motion/motion.h"
#include "service/motion/via.h"
#include "service/nav/airspace.h"
#include "service/nav/floors.h"

// A flyer that must duck goes this share of its radius lower, or a rounded position could make it duck for
// ever.
#define CEILING_MARGIN 0.05

// The game may have pushed or teleported the flyer since the last tick.
static bool is_on_course(const Agent *agent, const FlightCourse *course) {
    double near = monster_size(agent->monster);
    return segment_distance_sq((Segment){course->from.at, course->to.at}, agent->motion.at) <= near * near;
}

static void set_floor(Agent *agent, double floor) {
    MotionState *motion = &agent->motion;
    motion->flight->floor = floor;
    motion->at = motion->flight->position.at;
    motion->height = map_is_navmesh(agent->map) ? floor : motion->flight->position.height;
    motion->lift = motion->flight->position.height - motion->height;
    motion->waypoint = motion_point(agent);
}

// Over a gap, the end of the flyer's course stands for its floor. With no floor and no course, it is in a
// wall.
static Spot find_floor(Agent *agent) {
    FlightState *flight = agent->motion.flight;
    const FlightCourse *course = &agent->memory.course;
    Spot floor = airspace_floor_under(agent->world->work, agent->map, flight->position);
    agent->motion.is_over_gap = map_is_void(agent->map, floor) && course->is_set;
    set_floor(agent, agent->motion.is_over_gap ? course->to.height : floor.height);
    return floor;
}

void flight_begin_tick(Agent *agent) {
    FlightState *flight = agent->motion.flight = NEW(agent->world->work, FlightState, 1);
    FlightCourse *course = &agent->memory.course;
    flight->position = motion_point(agent);
    course->is_set = course->is_set && map_is_navmesh(agent->map) && is_on_course(agent, course);
    if (!map_is_navmesh(agent->map) || agent->memory.crossing.stage == LINK_ENTERED) {
        flight->floor = flight_floor(agent);
        return;
    }
    if (!map_is_void(agent->map, find_floor(agent)) || course->is_set)
        return;
    Flyer flyer = flight_flyer(agent);
    Point landing;
    if (flyer_find_landing(&flyer, flight->position, &landing)) {
        *course = (FlightCourse){true, false, {agent->motion.at, landing.height}, landing};
        find_floor(agent);
        return;
    }
    // A flyer that is sunk in the ground comes up through it.
    Spot floor = map_locate(flyer.work, flyer.map, flight->position);
    flight->is_in_wall = !map_is_floor(flyer.map, floor) ||
                         fabs(floor.height - flight->position.height) > floors_overhang(&flyer.map->floors);
    if (!flight->is_in_wall)
        set_floor(agent, floor.height);
}

// Whether the way from `first` to `last` passes through `middle`.
static bool is_in_line(Point first, Point middle, Point last) {
    double before = point_distance(first, middle), after = point_distance(middle, last);
    double share = before > 0 ? before / (before + after) : 0;
    Point on_line = {vec2_along(first.at, vec2_sub(last.at, first.at), share),
                     first.height + share * (last.height - first.height)};
    return point_distance(on_line, middle) <= TOLERANCE;
}

static void extend_trail(Agent *agent, Point to) {
    FlightState *flight = agent->motion.flight;
    PointList *trail = &flight->trail;
    to.height = clamp(to.height, -MAX_COORDINATE, MAX_COORDINATE);
    if (vec2_equal(to.at, flight->position.at) && to.height == flight->position.height)
        return;
    if (trail->count == 0)
        PUSH(agent->world->work, trail, flight->position);
    if (trail->count > 1 && is_in_line(trail->items[trail->count - 2], flight->position, to))
        trail->count--;
    PUSH(agent->world->work, trail, to);
    flight->position = to;
}

Spot flight_move(Agent *agent, Point to, double seconds) {
    MotionState *motion = &agent->motion;
    motion->walked += vec2_distance(motion->at, to.at);
    motion->flight->walked = motion->walked;
    motion->flight->seconds += seconds;
    motion->seconds_left = max_of(motion->seconds_left - seconds, 0);
    extend_trail(agent, to);
    return find_floor(agent);
}

// Goes toward a height at the flyer's climb rate, while it goes on to `at` in that time.
static void climb(Agent *agent, Vec2 at, double wanted, double seconds) {
    Point from = agent->motion.flight->position;
    double most = flight_climb_rate(agent) * seconds;
    extend_trail(agent, (Point){at, clamp(wanted, from.height - most, from.height + most)});
}

// Over a floor, the flyer's ceiling is the one that it had on its way there.
static void hover(Agent *agent, double seconds) {
    FlightState *flight = agent->motion.flight;
    Point here = flight->position, floor = {here.at, flight->floor};
    double wanted = flight_wanted_height(agent, here.at, floor.height);
    if (map_is_navmesh(agent->map) && wanted != here.height) {
        Flyer flyer = flight_flyer(agent);
        wanted = agent->motion.is_over_gap
                     ? flyer_reach_height(&flyer, here, wanted)
                     : floor.height + flyer_lift_over(&flyer, floor, floor, wanted - floor.height);
    }
    climb(agent, here.at, wanted, seconds);
}

// How high over the floor the flyer may be, to get under whatever it could meet before it has time to sink.
static double lift_ahead(const Agent *agent, const Flyer *flyer, Spot from, Vec2 direction, double speed,
                         double most) {
    double distance = most * speed / flight_climb_rate(agent) + speed * FLIGHT_STEP + flyer->radius;
    distance = floors_sweep(flyer->work, flyer->map, from, direction, distance);
    Spot ahead = floors_follow(flyer->work, flyer->map, from, vec2_along(from.position, direction, distance));
    return map_is_void(flyer->map, ahead) ? most
                                          : flyer_lift_over(flyer, spot_point(from), spot_point(ahead), most);
}

// Flies from over one spot of the floor to over the next. If a ceiling is in the way, the flyer spends the
// rest of the time that it is catching up on in sinking, and this returns false.
static bool step_over_floor(Agent *agent, Spot from, Spot to, double seconds, double seconds_left) {
    FlightState *flight = agent->motion.flight;
    Flyer flyer = flight_flyer(agent);
    double lift = flight->position.height - from.height;
    double wanted = flight_wanted_height(agent, to.position, to.height) - to.height;
    double most = max_of(max_of(lift, flight->position.height - to.height), wanted);
    double ceiling = flyer_lift_over(&flyer, spot_point(from), spot_point(to), most);
    if (ceiling < most && lift > ceiling + flyer.map->floors.tolerance) {
        climb(agent, from.position, from.height + max_of(ceiling - CEILING_MARGIN * flyer.radius, 0),
              seconds_left);
        return false;
    }
    double speed = vec2_distance(from.position, to.position) / max_of(seconds, TOLERANCE);
    wanted = lift_ahead(agent, &flyer, to, vec2_direction(from.position, to.position), speed,
                        min_of(wanted, ceiling));
    // The floor may rise faster than the flyer climbs, and a ceiling may fall faster than it sinks.
    double change = flight_climb_rate(agent) * seconds, height = flight->position.height;
    height = clamp(to.height + wanted, height - change, height + change);
    double least = min_of(min_of(lift, wanted), flyer.step);
    extend_trail(agent,
                 (Point){to.position, clamp(height, to.height + max_of(least, 0), to.height + ceiling)});
    flight->floor = to.height;
    return true;
}

// Flies the straight leg to a corner of the agent's way, which takes that long.
static bool follow_leg(Agent *agent, Point corner, double seconds, double until) {
    FlightState *flight = agent->motion.flight;
    Work *work = agent->world->work;
    const Map *map = agent->map;
    Vec2 start = flight->position.at, run = vec2_sub(corner.at, start);
    Spot from = map_is_navmesh(map) ? map_locate(work, map, (Point){start, flight->floor}) : (Spot){0};
    double longest = map_is_navmesh(map) ? floors_overhang(&map->floors) : INFINITY;
    int steps = (int)clamp(ceil(max_of(seconds / FLIGHT_STEP, vec2_length(run) / longest) - TOLERANCE), 1,
                           MAX_FLIGHT_STEPS);
    for (int i = 1; i <= steps; i++, work_spend(work, 4)) {
        Vec2 at = i < steps ? vec2_along(start, run, (double)i / steps) : corner.at;
        Spot to = map_is_navmesh(map) ? map_follow_from(work, map, from, corner, at) : from;
        if (!map_is_navmesh(map) || !map_is_floor(map, from) || !map_is_floor(map, to)) {
            // There is no ceiling on a flat map, or for a flyer on its way out of a wall.
            flight->floor = map_is_navmesh(map) ? to.height : flight->floor;
            double wanted = flight_wanted_height(agent, at, flight->floor);
            climb(agent, at, map_is_navmesh(map) ? flight->position.height : wanted, seconds / steps);
        } else if (!step_over_floor(agent, from, to, seconds / steps, until - flight->seconds)) {
            return false;
        }
        flight->seconds += seconds / steps;
        flight->walked += vec2_length(run) / steps;
        from = to;
    }
    return true;
}

bool flight_catch_up(Agent *agent, double seconds) {
    MotionState *motion = &agent->motion;
    FlightState *flight = motion->flight;
    Decision *decision = agent->decision;
    double length = motion->walked - flight->walked, time = max_of(seconds - flight->seconds, 0);
    bool is_free = true;
    for (int i = 0; length > NO_DISTANCE && is_free && i <= decision->via.count; i++) {
        Point corner = motion_point(agent);
        if (i < decision->via.count) {
            corner = agent_point_of(agent, decision->via.items[i]);
            corner.height -= motion->lift;
        }
        double run = vec2_distance(flight->position.at, corner.at);
        if (run > TOLERANCE || i == decision->via.count)
            is_free = follow_leg(agent, corner, max_of(time * run / length, TOLERANCE), seconds);
    }
    if (length <= NO_DISTANCE && time > TOLERANCE && !flight->is_in_wall)
        hover(agent, time);
    decision->via.count = 0;
    if (is_free)
        flight->walked = motion->walked;
    motion->walked = flight->walked;
    motion->uses_cached_route &= is_free;
    flight->seconds = seconds;
    set_floor(agent, flight->floor);
    return is_free;
}

bool flight_has_landed(Agent *agent) {
    MotionState *motion = &agent->motion;
    return flight_catch_up(agent, agent->world->snapshot->dt - motion->seconds_left) &&
           motion->lift <= agent->map->floors.tolerance;
}

void flight_follow_link(Agent *agent) {
    MotionState *motion = &agent->motion;
    FlightState *flight = motion->flight;
    extend_trail(agent, motion_point(agent));
    set_floor(agent, flight_floor(agent));
    agent->motion.is_over_gap = agent->memory.course.is_set = false;
    flight->seconds = agent->world->snapshot->dt - motion->seconds_left;
    flight->walked = motion->walked;
    agent->decision->via.count = 0;
}

void flight_end_tick(Agent *agent) {
    const FlightState *flight = agent->motion.flight;
    flight_descend_for_skills(agent);
    flight_catch_up(agent, agent->world->snapshot->dt);
    for (int i = 1; i + 1 < flight->trail.count; i++)
        via_add(agent, flight->trail.items[i]);
    agent->motion.height = quantize(flight->position.height);
    agent->motion.lift = 0;
}
