// A raw level's triangles say exactly where the air is. A plain navmesh has only its floors, so there a
// course is open where sight crosses, and the flyer keeps above every floor on the way.
#include "service/nav/flyer.h"

#include "service/base/heap.h"
#include "service/nav/airspace.h"
#include "service/nav/floors.h"
#include "service/nav/found_links.h"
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

double flyer_reach_height(const Flyer *flyer, Point from, double wanted) {
    const Map *map = flyer->map;
    if (!map->collision) {
        FloorsAround around = airspace_floors_around(flyer->work, map, from);
        return clamp(wanted, min_of(around.below, from.height),
                     max_of(around.above - flyer->height, from.height));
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

// Whether the body can go straight up or down between the heights.
static bool has_shaft(const Flyer *flyer, Vec2 at, double one, double other) {
    double needed = fabs(one - other) + flyer->height;
    return headroom_at(flyer->work, flyer->map->collision, (Point){at, min_of(one, other)},
                       SHAFT_WIDTH * flyer->radius, needed) >= needed;
}

static bool can_sweep(const Flyer *flyer, Point from, Point to) {
    const CollisionMesh *collision = flyer->map->collision;
    if (vec2_distance(from.at, to.at) <= TOLERANCE)
        return has_shaft(flyer, to.at, from.height, to.height);
    return collision_line_is_open(flyer->work, collision, from, to) &&
           headroom_along(flyer->work, collision, from, to, COURSE_WIDTH * flyer->radius, flyer->height) >=
               flyer->height;
}

// Returns a height over the end that the flyer can reach in a straight line and come down from, or NAN.
static double find_line(const Flyer *flyer, Point from, Point end) {
    double lowest = end.height + flyer->step;
    double heights[] = {end.height + flyer->altitude, from.height, lowest};
    for (int i = 0; i < COUNT_OF(heights); i++)
        if (heights[i] >= lowest - TOLERANCE && can_sweep(flyer, from, (Point){end.at, heights[i]}) &&
            has_shaft(flyer, end.at, lowest, heights[i]))
            return heights[i];
    return NAN;
}

// Returns a height straight over or under the flyer from which it has a line to the end, or NAN. These
// include each height at which a found link may be open.
static double find_start(const Flyer *flyer, Point from, double floor, Point end) {
    double top = max_of(floor, end.height);
    for (int i = -1; i < FOUND_LINK_LIFTS; i++) {
        double height = top + (i < 0 ? max_of(flyer->altitude, flyer->step) : found_link_lift(flyer->map, i));
        if (height != from.height && !isnan(find_line(flyer, (Point){from.at, height}, end)) &&
            has_shaft(flyer, from.at, max_of(from.height, floor + flyer->step), height))
            return height;
    }
    return NAN;
}

// The highest floor that sight from `top` could pass over at that point. The flyer must be above it.
static double floor_to_clear(const Flyer *flyer, Vec2 at, double top) {
    double head = placement_usual_height(flyer->map, 0) - flyer->map->floors.tolerance;
    return airspace_floors_around(flyer->work, flyer->map, (Point){at, top + STOREY_SHARE * head}).below;
}

bool flyer_has_course(const Flyer *flyer, Point from, double floor, Point end) {
    const Map *map = flyer->map;
    if (map->collision)
        return !isnan(find_line(flyer, from, end)) || !isnan(find_start(flyer, from, floor, end));
    double top = max_of(floor, end.height), step = map->floors.max_step;
    return ledges_may_exist(map) && line_of_sight_between(flyer->work, map, (Point){from.at, floor}, end) &&
           floor_to_clear(flyer, from.at, top) <= floor + step &&
           floor_to_clear(flyer, end.at, top) <= end.height + step;
}

static double toward(double from, double to, double most) {
    return clamp(to, from - most, from + most);
}

// The flyer keeps above both ends' floors, and above any floor on the way. It climbs before it meets one.
static Point step_over_navmesh(const Flyer *flyer, Point from, double floor, Point end, CourseStep step) {
    double top = max_of(floor, end.height), under = floor_to_clear(flyer, step.at, top);
    double lift = flyer_lift_over(flyer, (Point){from.at, top}, (Point){step.at, top}, INFINITY);
    double wanted =
        max_of(clamp(step.height, top + flyer->step, top + lift), under + min_of(flyer->step, lift));
    double height = flyer_reach_height(flyer, from, toward(from.height, wanted, step.climb));
    bool must_climb = from.height < (under == -INFINITY ? top : under) && height > from.height;
    return must_climb ? (Point){from.at, height}
                      : (Point){step.at, flyer_reach_height(flyer, (Point){step.at, from.height}, height)};
}

bool flyer_step_on_course(const Flyer *flyer, Point from, double floor, Point end, CourseStep step,
                          Point *to) {
    if (!flyer->map->collision) {
        *to = step_over_navmesh(flyer, from, floor, end, step);
        return true;
    }
    // Of these, the second keeps the flyer from sinking and rising by turns over a low wall.
    double heights[] = {toward(from.height, step.height, step.climb), from.height};
    for (int i = 0; i < (heights[0] == heights[1] ? 1 : 2); i++) {
        *to = (Point){step.at, heights[i]};
        if (can_sweep(flyer, from, *to) && !isnan(find_line(flyer, *to, end)))
            return true;
    }
    double height = find_line(flyer, from, end), rise = height - from.height;
    if (!isnan(height)) {
        double length = vec2_distance(from.at, end.at);
        double share = min_of(length > 0 ? vec2_distance(from.at, step.at) / length : 1,
                              rise != 0 ? step.climb / fabs(rise) : 1);
        *to = (Point){vec2_along(from.at, vec2_sub(end.at, from.at), share), from.height + share * rise};
        return true;
    }
    height = find_start(flyer, from, floor, end);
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
