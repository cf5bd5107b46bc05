// A raw level's triangles say exactly where the air is. A plain navmesh has only its floors, so there a
// course is open where sight crosses, and the flyer keeps above both of its ends.
#include "service/nav/flyer.h"

#include "service/base/heap.h"
#include "service/nav/airspace.h"
#include "service/nav/floors.h"
#include "service/nav/ledges.h"
#include "service/nav/level/headroom.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/walls.h"

// Shares of the radius: the half width of the strip that a course needs, and of the square or strip in which
// the flyer looks for ceilings. Both are narrower than the body, since a baked edge is only roughly a radius
// from its wall.
#define COURSE_WIDTH 0.8
#define SHAFT_WIDTH 0.4

// A flyer keeps below this share of the way up to the next floor, so that OVERHEAD_WEIGHT puts it on its own.
#define STOREY_SHARE 0.7

enum { MAX_CEILING_SAMPLES = 8, MAX_LANDINGS_TRIED = 8, LANDING_SEARCHES = 4 };

Flyer flyer_of(Work *work, const Map *map, double radius, double height, double altitude) {
    if (!map->collision)
        return (Flyer){work, map, radius, height, altitude, map->floors.max_step};
    const BuildSettings *build = collision_settings(map->collision);
    double step = headroom_step(build), tallest = build->height - step - 2 * map->floors.tolerance;
    return (Flyer){work, map, min_of(radius, build->radius), clamp(height, step, tallest), altitude, step};
}

static double lift_under_floors(const Flyer *flyer, Point from, Point to, double most) {
    const Map *map = flyer->map;
    Vec2 run = vec2_sub(to.at, from.at);
    int samples = (int)min_of(ceil(vec2_length(run) / floors_overhang(&map->floors)), MAX_CEILING_SAMPLES);
    for (int i = 0; i <= samples && ledges_may_exist(map); i++) {
        double share = i == 0 ? 0 : (double)i / samples,
               floor = from.height + share * (to.height - from.height);
        Point knees = {vec2_along(from.at, run, share), floor + map->floors.max_step};
        FloorsAround around = airspace_floors_around(flyer->work, map, knees);
        // On a crest between the two spots, the floor above is the flyer's own.
        if (around.below == -INFINITY && i > 0 && i < samples)
            continue;
        double storey = around.above - floor;
        most = min_of(most, min_of(STOREY_SHARE * storey, max_of(storey - flyer->height, storey / 4)));
    }
    return most;
}

// The bake has shown that the level's own body fits over the floor, so only the space above that is tested.
double flyer_lift_over(const Flyer *flyer, Point from, Point to, double most) {
    const Map *map = flyer->map;
    most = lift_under_floors(flyer, from, to, most);
    if (!map->collision || most <= flyer->step)
        return most;
    double base = collision_settings(map->collision)->height - flyer->step,
           width = SHAFT_WIDTH * flyer->radius;
    double needed = most + flyer->height - base;
    Vec2 ahead = vec2_scale(vec2_direction(from.at, to.at), width);
    double room = needed <= 0
                      ? needed
                      : headroom_along(flyer->work, map->collision,
                                       (Point){vec2_sub(from.at, ahead), from.height + base},
                                       (Point){vec2_add(to.at, ahead), to.height + base}, width, needed);
    return room >= needed ? most : max_of(base + room - flyer->height - map->floors.tolerance, flyer->step);
}

// On a plain navmesh. A body that was nearer than a step under a floor would count as sunk in it.
static double room_under_floor(const Flyer *flyer) {
    return flyer->step + 2 * flyer->map->floors.tolerance;
}

double flyer_reach_height(const Flyer *flyer, Point from, double wanted) {
    const Map *map = flyer->map;
    if (!map->collision) {
        FloorsAround around = airspace_floors_around(flyer->work, map, from);
        return clamp(wanted, min_of(around.below, from.height),
                     max_of(around.above - room_under_floor(flyer), from.height));
    }
    if (wanted > from.height) {
        double skipped = min_of(flyer->step, flyer->height) / 2,
               needed = wanted - from.height + flyer->height - skipped;
        double room = headroom_at(flyer->work, map->collision, (Point){from.at, from.height + skipped},
                                  SHAFT_WIDTH * flyer->radius, needed);
        return room >= needed ? wanted
                              : max_of(wanted - (needed - room) - map->floors.tolerance, from.height);
    }
    double depth = from.height - wanted + flyer->step;
    double share =
        collision_first_hit(flyer->work, map->collision, from, (Point){from.at, from.height - depth});
    return share == INFINITY ? wanted : min_of(from.height - share * depth + flyer->step, from.height);
}

double flyer_course_lift(const Map *map, int index) {
    double lowest = map->collision ? headroom_step(collision_settings(map->collision)) : map->floors.max_step;
    return lowest + max_of(placement_usual_height(map, 0) - lowest, 0) * index / (COURSE_LIFTS - 1);
}

typedef struct {
    const Flyer *flyer;
    Point end;
    double floor; // that the flyer is leaving
    double top;   // the higher of the two floors
} Course;

static Course course_of(const Flyer *flyer, double floor, Point end) {
    return (Course){flyer, end, floor, max_of(floor, end.height)};
}

// Whether the body can go straight up or down between the heights.
static bool has_shaft(const Flyer *flyer, Vec2 at, double one, double other) {
    Point base = {at, min_of(one, other)};
    if (!flyer->map->collision)
        return airspace_floors_around(flyer->work, flyer->map, base).above >=
               max_of(one, other) + room_under_floor(flyer);
    double needed = fabs(one - other) + flyer->height;
    return headroom_at(flyer->work, flyer->map->collision, base, SHAFT_WIDTH * flyer->radius, needed) >=
           needed;
}

// On a plain navmesh, the ground may be solid under both ends, and under any floor that sight passes over.
static bool can_sweep(const Course *course, Point from, Point to) {
    const Flyer *flyer = course->flyer;
    const Map *map = flyer->map;
    if (vec2_distance(from.at, to.at) <= TOLERANCE)
        return has_shaft(flyer, to.at, from.height, to.height);
    if (map->collision)
        return collision_line_is_open(flyer->work, map->collision, from, to) &&
               headroom_along(flyer->work, map->collision, from, to, COURSE_WIDTH * flyer->radius,
                              flyer->height) >= flyer->height;
    double lowest = min_of(from.height, to.height), sight = course->top + placement_usual_height(map, 0);
    return lowest >= course->top &&
           !airspace_has_floor_over(flyer->work, map, from, to, room_under_floor(flyer), sight);
}

// Returns a height over the end that the flyer can reach in a straight line and come down from, or NAN.
static double find_line(const Course *course, Point from) {
    Point end = course->end;
    double lowest = end.height + course->flyer->step;
    double heights[] = {end.height + course->flyer->altitude, from.height, lowest};
    for (int i = 0; i < COUNT_OF(heights); i++)
        if (heights[i] >= lowest - TOLERANCE && can_sweep(course, from, (Point){end.at, heights[i]}) &&
            has_shaft(course->flyer, end.at, lowest, heights[i]))
            return heights[i];
    return NAN;
}

// Returns a height straight over or under the flyer from which it has a line to the end, or NAN.
static double find_start(const Course *course, Point from) {
    const Flyer *flyer = course->flyer;
    // On a raw level, feet may be sunk in a stair.
    double feet = flyer->map->collision ? max_of(from.height, course->floor + flyer->step) : from.height;
    for (int i = -1; i < COURSE_LIFTS; i++) {
        double height =
            course->top + (i < 0 ? max_of(flyer->altitude, flyer->step) : flyer_course_lift(flyer->map, i));
        if (height != from.height && !isnan(find_line(course, (Point){from.at, height})) &&
            has_shaft(flyer, from.at, feet, height))
            return height;
    }
    return NAN;
}

bool flyer_has_course(const Flyer *flyer, Point from, double floor, Point end) {
    const Map *map = flyer->map;
    Course course = course_of(flyer, floor, end);
    return (map->collision || (ledges_may_exist(map) &&
                               line_of_sight_between(flyer->work, map, (Point){from.at, floor}, end))) &&
           (!isnan(find_line(&course, from)) || !isnan(find_start(&course, from)));
}

static double toward(double from, double to, double most) {
    return clamp(to, from - most, from + most);
}

bool flyer_step_on_course(const Flyer *flyer, Point from, double floor, Point end, CourseStep step,
                          Point *to) {
    Course course = course_of(flyer, floor, end);
    // Of these, the second keeps the flyer from sinking and rising by turns over a low wall.
    double heights[] = {toward(from.height, step.height, step.climb), from.height};
    for (int i = 0; i < (heights[0] == heights[1] ? 1 : 2); i++) {
        *to = (Point){step.at, heights[i]};
        if (can_sweep(&course, from, *to) && !isnan(find_line(&course, *to)))
            return true;
    }
    double height = find_line(&course, from), rise = height - from.height;
    if (!isnan(height)) {
        double length = vec2_distance(from.at, end.at);
        double share = min_of(length > 0 ? vec2_distance(from.at, step.at) / length : 1,
                              rise != 0 ? step.climb / fabs(rise) : 1);
        *to = (Point){vec2_along(from.at, vec2_sub(end.at, from.at), share), from.height + share * rise};
        return true;
    }
    height = find_start(&course, from);
    *to = (Point){from.at, toward(from.height, height, step.climb)};
    return !isnan(height);
}

bool flyer_find_landing(const Flyer *flyer, Point from, Point *landing) {
    const Map *map = flyer->map;
    Point under = {from.at, from.height - flyer->altitude};
    double searched = 0, reach = 2 * floors_overhang(&map->floors);
    for (int search = 0; search < (map->collision ? LANDING_SEARCHES : 1); search++) {
        PointList edges = {0};
        Heap nearest = {0};
        WallScan scan;
        wall_scan_begin_at(&scan, flyer->work, map, from.at, reach);
        for (const Wall *wall; (wall = wall_scan_next(&scan)); work_spend(flyer->work, 8)) {
            Spot edge = floors_spot_at_wall(flyer->work, map, wall, segment_nearest(wall->line, from.at));
            if (vec2_distance(edge.position, from.at) < searched)
                continue;
            heap_push(flyer->work, &nearest, point_distance(under, spot_point(edge)), edges.count);
            PUSH(flyer->work, &edges, spot_point(edge));
        }
        for (int i = 0; i < MAX_LANDINGS_TRIED && edges.items && nearest.count > 0; i++) {
            *landing = edges.items[heap_pop(&nearest).item];
            if (!map->collision || flyer_has_course(flyer, from, landing->height, *landing))
                return true;
        }
        searched = reach;
        reach *= 4;
    }
    return false;
}
