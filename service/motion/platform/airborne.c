// Positions are functions of the time in the air, so the length of a tick changes nothing.
#include "service/motion/platform/airborne.h"

#include "service/motion/turn.h"

#define FALL_KIND "fall"

// In radii: how far `via` may cut an arc, and how far off its arc a game may post an agent without knocking
// it off.
#define MAX_CHORD_ERROR 0.02
#define MAX_DISPLACEMENT 1

// The share of its radius that a body must have clear to fly on.
#define LEAST_ROOM 0.98

enum { MAX_CHORDS = 64, MAX_SLIDES = 64 };

// The time in the air is counted at this gravity, and runs faster under a stronger one. So a gravity that
// changes in mid-air leaves the body on its arc.
static double base_gravity(const Agent *agent) {
    return agent->monster->base_stats.gravity;
}

static void come_to_rest(Agent *agent, const SideView *view, Footing footing) {
    PlatformMemory *own = &agent->memory.platform;
    bool is_on_ladder = footing.platform != NONE && footing_is_on_ladder(view->platforms, footing);
    own->stance = is_on_ladder ? STANCE_CLIMBING_UP : STANCE_STANDING;
    own->seconds = 0;
    own->footing = footing;
}

static void stay_airborne(Agent *agent, const SideView *view) {
    PlatformMemory *own = &agent->memory.platform;
    own->seconds = min_of(own->seconds + agent->motion.seconds_left, MAX_COORDINATE);
    agent->motion.seconds_left = 0;
    agent->motion.is_held = true;
    airborne_report(agent, view);
}

// Moves the agent down the steep wall that it rests on, by at most `most`. Returns how far it went.
static double slide(Agent *agent, const SideView *view, Vec2 normal, double most) {
    Vec2 at = side_view_position(agent), downhill = {normal.x < 0 ? -normal.y : normal.y, -fabs(normal.x)};
    double run = min_of(most, max_of(view->terrain.radius / 2, most / 8));
    run = terrain_sweep(&view->terrain, at, downhill, run, BORDERS_SOLID).run;
    if (run < min_of(most, terrain_skin(&view->terrain)))
        return 0;
    side_view_step(agent, vec2_along(at, downhill, run));
    return run;
}

static void end_fall(Agent *agent, const SideView *view, Footing footing, double fallen) {
    PlatformMemory *own = &agent->memory.platform;
    double seconds = sqrt(own->seconds * own->seconds + 2 * fallen / base_gravity(agent)) - own->seconds;
    agent->motion.seconds_left = max_of(agent->motion.seconds_left - seconds, 0);
    if (own->seconds > 0 || fallen > terrain_skin(&view->terrain))
        side_view_report(agent, FALL_KIND, 1);
    come_to_rest(agent, view, footing);
}

static void fall(Agent *agent, const SideView *view) {
    PlatformMemory *own = &agent->memory.platform;
    double seconds = agent->motion.seconds_left, radius = view->terrain.radius, hover = MAX_HOVER * radius;
    double drop = min_of(base_gravity(agent) * seconds * (own->seconds + seconds / 2),
                         side_view_position(agent).y + MAX_COORDINATE);
    own->stance = STANCE_FALLING;
    double left = drop;
    for (int i = 0; i < MAX_SLIDES; i++) {
        Vec2 at = side_view_position(agent);
        Footing ground = platforms_find_ground(agent->world->work, view->platforms, at,
                                               (GroundRange){MAX_SUNK * radius, hover, left + TOLERANCE});
        Vec2 end =
            ground.platform == NONE ? (Vec2){at.x, at.y - left} : footing_position(view->platforms, ground);
        double depth = max_of(at.y - end.y, 0);
        Sweep sweep = terrain_sweep(&view->terrain, at, (Vec2){0, -1}, depth, BORDERS_SOLID);
        if (ground.platform != NONE && sweep.run >= depth - hover) {
            side_view_step(agent, end);
            end_fall(agent, view, ground, drop - left + depth);
            return;
        }
        side_view_step(agent, (Vec2){at.x, at.y - sweep.run});
        left -= sweep.run;
        if (left <= 0 || sweep.run == depth)
            break;
        double slid = slide(agent, view, sweep.normal, left);
        if (slid == 0) {
            end_fall(agent, view, NO_FOOTING, drop - left);
            return;
        }
        left -= slid;
    }
    stay_airborne(agent, view);
}

// Returns the time at which a wall that the arc was not planned for stops the body, or infinity.
static double find_contact(const SideView *view, const Parabola *curve, Span times) {
    Segment chord = {parabola_at(curve, times.enter), parabola_at(curve, times.leave)};
    double half = (times.leave - times.enter) / 2, first = INFINITY, radius = view->terrain.radius;
    Box box = box_grown(box_around(chord), radius);
    box.high.y += curve->sag * half * half;
    BorderScan scan;
    border_scan_begin(&scan, &view->terrain, box, BORDERS_SOLID);
    for (Border wall; border_scan_next(&scan, &wall);)
        first = segment_distance_sq(wall.line, chord.from) < LEAST_ROOM * LEAST_ROOM * radius * radius
                    ? times.enter
                    : min_of(first, terrain_contact(&view->terrain, curve, times, wall.line));
    return first;
}

static void step_along(Agent *agent, const SideView *view, const Parabola *curve, Span times) {
    double length = times.leave - times.enter;
    int chords = (int)clamp(ceil(length * sqrt(curve->sag / (4 * MAX_CHORD_ERROR * view->terrain.radius))), 1,
                            MAX_CHORDS);
    work_spend(agent->world->work, chords);
    for (int i = 1; i <= chords; i++)
        side_view_step(agent, parabola_at(curve, times.enter + length * i / chords));
}

static Footing find_landing(const Agent *agent, const SideView *view) {
    const PlatformMemory *own = &agent->memory.platform;
    double hover = MAX_HOVER * view->terrain.radius;
    return own->stance == STANCE_ARC_TO_LADDER
               ? platforms_find_ladder(agent->world->work, view->platforms, own->arc.to, hover)
               : platforms_find_ground(agent->world->work, view->platforms, own->arc.to,
                                       (GroundRange){hover, hover, hover});
}

static const char *kind_of(Arc arc) {
    return arc.rise > 0 ? JUMP_KIND : DROP_KIND;
}

static void follow_arc(Agent *agent, const SideView *view) {
    PlatformMemory *own = &agent->memory.platform;
    MotionState *motion = &agent->motion;
    Parabola curve = parabola_of(own->arc);
    double whole = max_of(parabola_seconds(&curve, base_gravity(agent)), NO_DISTANCE);
    double end = own->seconds + motion->seconds_left;
    Span times = {min_of(own->seconds / whole, 1), end >= whole - NO_DISTANCE ? 1 : end / whole};
    bool is_knocked_off = vec2_distance(parabola_at(&curve, times.enter), side_view_position(agent)) >
                          MAX_DISPLACEMENT * view->terrain.radius;
    double contact = is_knocked_off ? times.enter : find_contact(view, &curve, times);
    times.leave = min_of(times.leave, contact);
    if (times.leave > times.enter)
        step_along(agent, view, &curve, times);
    if (fabs(curve.velocity.x) > JOIN_GAP * view->terrain.radius)
        turn_toward(agent, (Vec2){curve.velocity.x, 0});
    if (times.leave < 1 && contact == INFINITY) {
        stay_airborne(agent, view);
        return;
    }
    motion->seconds_left = max_of(motion->seconds_left - (times.leave - times.enter) * whole, 0);
    Footing landing = contact == INFINITY ? find_landing(agent, view) : NO_FOOTING;
    if (landing.platform != NONE) {
        side_view_step(agent, footing_position(view->platforms, landing));
        side_view_report(agent, kind_of(own->arc), 1);
        come_to_rest(agent, view, landing);
        return;
    }
    double apex = curve.sag > 0 ? curve.velocity.y / (2 * curve.sag) : 0;
    own->seconds = max_of(times.leave - apex, 0) * whole;
    fall(agent, view);
}

void airborne_launch(Agent *agent, const SideView *view, Arc arc, Footing landing) {
    PlatformMemory *own = &agent->memory.platform;
    own->stance =
        footing_is_on_ladder(view->platforms, landing) ? STANCE_ARC_TO_LADDER : STANCE_ARC_TO_GROUND;
    own->arc = (Arc){vec2_in_bounds(arc.from), vec2_in_bounds(arc.to), arc.rise};
    own->seconds = 0;
    airborne_continue(agent, view);
}

void airborne_continue(Agent *agent, const SideView *view) {
    agent->memory.platform.footing = NO_FOOTING;
    double pace = sqrt(agent->stats->gravity / base_gravity(agent));
    agent->motion.seconds_left *= pace;
    if (stance_is_on_arc(agent->memory.platform.stance))
        follow_arc(agent, view);
    else
        fall(agent, view);
    agent->motion.seconds_left /= pace;
}

// A fall with no ground below makes no progress.
void airborne_report(Agent *agent, const SideView *view) {
    const PlatformMemory *own = &agent->memory.platform;
    double gravity = base_gravity(agent), whole = INFINITY;
    if (stance_is_on_arc(own->stance)) {
        Parabola curve = parabola_of(own->arc);
        whole = parabola_seconds(&curve, gravity);
    } else {
        Vec2 at = side_view_position(agent);
        Footing ground =
            platforms_find_ground(agent->world->work, view->platforms, at, (GroundRange){.below = INFINITY});
        if (ground.platform != NONE)
            whole = sqrt(own->seconds * own->seconds +
                         2 * max_of(at.y - footing_position(view->platforms, ground).y, 0) / gravity);
    }
    side_view_report(agent, stance_is_on_arc(own->stance) ? kind_of(own->arc) : FALL_KIND,
                     whole > 0 ? min_of(own->seconds / whole, 1) : 0);
}
