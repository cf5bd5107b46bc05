// The floor's slope changes only at the edges of triangles. So the heights on both sides of every edge that
// the leg crosses give its exact profile, which the Douglas-Peucker algorithm then simplifies.
#include "service/nav/drape.h"

#include "service/nav/airspace.h"
#include "service/nav/floors.h"
#include "service/nav/locate.h"
#include "service/nav/trace.h"

#include <stdlib.h>

// Crossings closer together than this many floor tolerances count as one.
#define MIN_STRETCH 4

// A smaller difference in height across an edge is not a step.
#define MIN_STEP (DRAPE_TOLERANCE / 16)

// Lists the sorted distances along the leg at which it crosses an edge. Edges of other floors do no harm.
static void list_crossings(Work *work, const Map *map, Segment leg, Drape *drape) {
    const Mesh *mesh = airspace_finest_mesh(map);
    Vec2 direction = vec2_direction(leg.from, leg.to);
    double length = vec2_distance(leg.from, leg.to), margin = map->floors.tolerance;
    drape->crossings.count = 0;
    BoxScan scan;
    box_scan_begin(&scan, work, &airspace_finest_grid(map)->tree, leg, margin);
    for (int triangle; (triangle = box_scan_next(&scan)) != NONE; work_spend(work, 3))
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            Segment line = edge_segment(mesh, edge);
            Vec2 first = vec2_sub(line.from, leg.from), second = vec2_sub(line.to, leg.from);
            double a = vec2_cross(direction, first), b = vec2_cross(direction, second);
            // A leg along a wall may narrowly miss the vertices that it passes.
            double share = a * b < 0 ? a / (a - b) : fabs(a) <= margin ? 0 : NAN;
            double along = vec2_dot(direction, vec2_along(first, vec2_sub(second, first), share));
            if (along > 0 && along < length)
                PUSH(work, &drape->crossings, along);
        }
    if (drape->crossings.count > 1)
        qsort(drape->crossings.items, (size_t)drape->crossings.count, sizeof(double), compare_doubles);
}

// A step in the floor gets two points at one position.
static void add_height(Work *work, PointList *profile, Vec2 at, double height) {
    const Point *last = profile->count > 0 ? &profile->items[profile->count - 1] : NULL;
    if (!last || !vec2_equal(last->at, at) || fabs(last->height - height) > MIN_STEP)
        PUSH(work, profile, ((Point){at, quantize(height)}));
}

static bool is_level_with(double height, Point point) {
    return fabs(height - point.height) <= DRAPE_TOLERANCE;
}

static double height_along(const Mesh *mesh, int edge, double share) {
    return mesh->heights[edge] + share * (mesh->heights[edge_next(edge)] - mesh->heights[edge]);
}

// The edge by which the line leaves a triangle that it crosses, or NONE if the line ends there.
static int edge_toward(const Mesh *mesh, int triangle, Lattice start, Lattice end) {
    int sides[3];
    for (int i = 0; i < 3; i++)
        sides[i] = lattice_side(start, end, edge_start(mesh, 3 * triangle + i));
    int i = 0;
    while (i < 3 && !(sides[i] <= 0 && sides[(i + 1) % 3] > 0))
        i++;
    return i < 3 && edge_side(mesh, 3 * triangle + i, end) < 0 ? 3 * triangle + i : NONE;
}

// Walks from triangle to triangle between `start` and `end`, which is far quicker than a trace. Returns false
// if the walk leaves the mesh, or is on another floor than the leg's ends.
static bool walk_profile(Work *work, const Map *map, int triangle, Lattice start, Lattice end, Point from,
                         Point to, PointList *profile) {
    const Mesh *mesh = airspace_finest_mesh(map);
    Vec2 run = vec2_sub(to.at, from.at);
    Point last = {from.at, slope_height(mesh_slope(mesh, triangle), from.at)};
    if (!is_level_with(last.height, from))
        return false;
    profile->count = 0;
    for (int edge; (edge = edge_toward(mesh, triangle, start, end)) != NONE; work_spend(work, 4)) {
        int twin = mesh->twin[edge];
        if (twin == NONE)
            return false;
        Segment line = edge_segment(mesh, edge);
        Vec2 across = vec2_sub(line.to, line.from);
        double share = clamp(vec2_cross(run, vec2_sub(from.at, line.from)) / vec2_cross(run, across), 0, 1);
        Vec2 at = vec2_along(line.from, across, share);
        if (vec2_distance(at, last.at) >= MIN_STRETCH * map->floors.tolerance) {
            add_height(work, profile, last.at, last.height);
            add_height(work, profile, last.at = at, height_along(mesh, edge, share));
        }
        last.height = height_along(mesh, twin, 1 - share);
        triangle = twin / 3;
    }
    double height = slope_height(mesh_slope(mesh, triangle), to.at);
    add_height(work, profile, last.at, last.height);
    add_height(work, profile, to.at, height);
    return mesh_contains(mesh, triangle, end) && is_level_with(height, to) &&
           is_level_with(profile->items->height, from);
}

// The walk keeps a little inside the leg's ends, which are often corners of the mesh. Rounding can take a leg
// along a wall off the mesh, so lines slightly to each side are tried too.
static bool find_profile_by_walking(Work *work, const Map *map, Point from, Point to, PointList *profile) {
    static const int SIDES[] = {0, -1, 1};
    Vec2 ahead = vec2_scale(vec2_direction(from.at, to.at), map->floors.tolerance);
    for (int i = 0; i < COUNT_OF(SIDES); i++) {
        Vec2 aside = vec2_scale(vec2_left(ahead), SIDES[i]);
        Vec2 first = vec2_along(vec2_add(from.at, aside), ahead, MIN_STRETCH / 2.0);
        Lattice start = lattice_of(first),
                end = lattice_of(vec2_along(vec2_add(to.at, aside), ahead, -MIN_STRETCH / 2.0));
        BoxScan scan;
        triangle_grid_scan(&scan, work, airspace_finest_grid(map), first);
        for (int triangle; (triangle = box_scan_next(&scan)) != NONE;)
            if (mesh_contains(airspace_finest_mesh(map), triangle, start) &&
                walk_profile(work, map, triangle, start, end, from, to, profile))
                return true;
    }
    return false;
}

// A point on an edge may be on either floor, so each stretch is sampled at its thirds and extrapolated.
// Returns the profile's error in height at the leg's end, or infinity if the leg leaves the mesh.
static double trace_profile(Work *work, const Map *map, Spot spot, Spot end, bool is_exact, Drape *drape) {
    Vec2 from = spot.position, start = from, direction = vec2_direction(from, end.position);
    double length = vec2_distance(from, end.position), shortest = MIN_STRETCH * map->floors.tolerance;
    double reached = 0, height = spot.height;
    drape->profile.count = 0;
    add_height(work, &drape->profile, from, height);
    for (int i = 0; i <= drape->crossings.count; i++) {
        bool is_last = i == drape->crossings.count;
        double along = is_last ? length : drape->crossings.items[i], third = (along - reached) / 3;
        if (!is_last && (along < reached + shortest || along > length - shortest))
            continue;
        Vec2 inside = vec2_along(start, direction, third);
        Spot early = is_exact ? floors_follow(work, map, spot, inside)
                              : floors_follow_toward(work, map, spot, spot_point(end), inside);
        spot = floors_follow(work, map, early, vec2_along(inside, direction, third));
        if (map_is_void(map, spot))
            return INFINITY;
        add_height(work, &drape->profile, start, 2 * early.height - spot.height);
        start = is_last ? end.position : vec2_along(from, direction, along);
        height = 2 * spot.height - early.height;
        add_height(work, &drape->profile, start, height);
        reached = along;
    }
    add_height(work, &drape->profile, end.position, end.height);
    return fabs(height - end.height);
}

// From the foot of a ramp, one direction leads both up the ramp and under it. floors_follow_toward allows for
// rounding along a wall, but can choose wrongly for a leg that only nears a wall. An exact trace then
// decides.
static bool find_profile_by_tracing(Work *work, const Map *map, Spot start, Spot end, Drape *drape) {
    drape->is_traced = true;
    list_crossings(work, map, (Segment){start.position, end.position}, drape);
    double miss = trace_profile(work, map, start, end, false, drape);
    if (miss <= DRAPE_TOLERANCE || !map_is_floor(map, start))
        return miss < INFINITY;
    Fan fan = fan_around(&map->mesh, start.triangle, start.exact, PASS_WALK);
    for (Spot side = start; (side.triangle = fan_next(&fan)) != NONE;)
        if (trace_line(work, &map->mesh, side, end, PASS_WALK))
            return trace_profile(work, map, side, end, true, drape) < miss ||
                   trace_profile(work, map, start, end, false, drape) < INFINITY;
    return miss < INFINITY;
}

// Ends that are already at the floor's height need not be located.
static bool find_profile(Work *work, const Map *map, Point from, Point to, Drape *drape) {
    if (find_profile_by_walking(work, map, from, to, &drape->profile))
        return true;
    Spot start = map_locate(work, map, from), end = map_locate(work, map, to);
    return !map_is_void(map, start) && !map_is_void(map, end) &&
           (find_profile_by_walking(work, map, spot_point(start), spot_point(end), &drape->profile) ||
            find_profile_by_tracing(work, map, start, end, drape));
}

// The point between `first` and `last` that is farthest in height from their line, or NONE if all are within
// DRAPE_TOLERANCE.
static int worst_between(Work *work, const Point *profile, int first, int last) {
    Point from = profile[first], to = profile[last];
    double length = vec2_distance(from.at, to.at), most = DRAPE_TOLERANCE;
    int worst = NONE;
    work_spend(work, (last - first) / 4);
    for (int i = first + 1; i < last && length > 0; i++) {
        double share = vec2_distance(from.at, profile[i].at) / length;
        double gap = fabs(from.height + share * (to.height - from.height) - profile[i].height);
        if (gap > most) {
            most = gap;
            worst = i;
        }
    }
    return worst;
}

static void douglas_peucker(Work *work, Drape *drape) {
    IntList *ends = &drape->ends;
    ends->count = drape->chosen.count = 0;
    PUSH(work, ends, drape->profile.count - 1);
    for (int first = 0; ends->count > 0;) {
        int worst = worst_between(work, drape->profile.items, first, ends->items[ends->count - 1]);
        if (worst != NONE) {
            PUSH(work, ends, worst);
        } else {
            first = ends->items[--ends->count];
            PUSH(work, &drape->chosen, first);
        }
    }
}

// Drops needless points. All of a plateau is equally far from the line, so Douglas-Peucker may have chosen a
// point in its middle.
static void keep_needed_points(Work *work, const Map *map, Drape *drape) {
    const int *chosen = drape->chosen.items;
    for (int i = 0, last = 0; i + 1 < drape->chosen.count; i++) {
        if (worst_between(work, drape->profile.items, last, chosen[i + 1]) == NONE)
            continue;
        last = chosen[i];
        Point point = drape->profile.items[last];
        double on_edge = drape->is_traced ? map_locate(work, map, point).height : point.height;
        point.height = fabs(on_edge - point.height) <= MIN_STEP ? on_edge : point.height;
        PUSH(work, &drape->points, point);
    }
}

void drape_leg(Work *work, const Map *map, Point from, Point to, Drape *drape) {
    drape->points.count = 0;
    drape->is_traced = false;
    if (!map_is_navmesh(map) || map->floors.highest - map->floors.lowest <= DRAPE_TOLERANCE ||
        vec2_distance(from.at, to.at) <= MIN_STRETCH * map->floors.tolerance ||
        !find_profile(work, map, from, to, drape))
        return;
    douglas_peucker(work, drape);
    keep_needed_points(work, map, drape);
}
