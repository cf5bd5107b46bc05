#include "service/nav/ledges.h"

#include "service/nav/floors.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// In units of floors_overhang. Both sides of a ledge are shrunk by an agent's radius, and its face may slope.
#define WIDEST_LEDGE 2.5

// How far a slanting line may run over a gap, in units of ledges_widest.
#define LONGEST_CROSSING 4

// In the same units. A narrower hole in an upper storey is a wall, even though there is floor under it.
#define NARROWEST_HALL 3

enum { MAX_LEDGES = 64 };

typedef struct {
    Work *work;
    const Map *map;
    LedgeRay ray;
    Vec2 direction;
    double length;
    double climb;
} LedgeCast;

double ledges_widest(const Map *map) {
    return WIDEST_LEDGE * floors_overhang(&map->floors);
}

double ledges_longest(const Map *map) {
    return LONGEST_CROSSING * ledges_widest(map);
}

void entry_scan_begin(EntryScan *scan, Work *work, const Map *map, Vec2 from, Vec2 direction, double length) {
    scan->work = work;
    scan->map = map;
    scan->from = from;
    scan->direction = direction;
    scan->length = length;
    box_scan_begin(&scan->walls, work, &map->wall_tree, (Segment){from, vec2_along(from, direction, length)},
                   map->floors.tolerance);
}

bool entry_scan_next(EntryScan *scan, FloorEntry *entry) {
    const Map *map = scan->map;
    for (int index; (index = box_scan_next(&scan->walls)) != NONE;) {
        const Wall *wall = &map->walls[index];
        int twin = map->mesh.twin[wall->edge];
        Vec2 normal = wall_normal(wall->line);
        double inward = vec2_dot(normal, scan->direction);
        double width = vec2_dot(normal, vec2_sub(wall->line.from, scan->from));
        if (!wall_stands(map, wall) || inward <= 0 || width < -map->floors.tolerance ||
            width > inward * scan->length ||
            (twin != NONE && !mesh_passable(&map->mesh, twin / 3, PASS_SIGHT)))
            continue;
        double distance = max_of(width / inward, 0);
        Vec2 crossing = vec2_along(scan->from, scan->direction, distance),
             on_wall = segment_nearest(wall->line, crossing);
        if (vec2_distance(on_wall, crossing) <= map->floors.tolerance) {
            *entry = (FloorEntry){floors_spot_at_wall(scan->work, map, wall, on_wall), distance, width};
            return true;
        }
    }
    return false;
}

static bool clears(const LedgeCast *cast, double distance, double floor_height) {
    LedgeRay ray = cast->ray;
    double rise =
        ray.follows_floor ? cast->climb : (ray.to.height - ray.from.height) * distance / cast->length;
    return ray.from.height + rise >= floor_height - cast->map->floors.tolerance;
}

// The hole round a tree on a hillside also has sides of different heights, but the slope joins them, so it is
// no ledge. Within the hole, the ground may bend from the slope of one side to that of the other.
static bool is_same_level(const LedgeCast *cast, Spot lip, Spot other) {
    const Map *map = cast->map;
    double step = other.height - lip.height, most = map->floors.max_step + map->floors.tolerance;
    if (fabs(step) <= most)
        return true;
    Vec2 gap = vec2_sub(other.position, lip.position);
    double by_lip = vec2_dot(floors_gradient_at(cast->work, map, lip), gap),
           by_other = vec2_dot(floors_gradient_at(cast->work, map, other), gap);
    return step >= min_of(by_lip, by_other) - most && step <= max_of(by_lip, by_other) + most;
}

// Whether `other` is within a ledge's width of the edge by which the ray left the floor at `lip`.
static bool is_beside_edge(const LedgeCast *cast, Spot lip, Spot other) {
    WallScan scan;
    wall_scan_begin_at(&scan, cast->work, cast->map, lip.position, 2 * cast->map->floors.tolerance);
    for (const Wall *wall; (wall = wall_scan_next(&scan));)
        if (vec2_distance(segment_nearest(wall->line, other.position), other.position) <=
            ledges_widest(cast->map))
            return true;
    return false;
}

// Whether the ray continues over `entry` rather than `other`. Of stacked floors it takes the highest that it
// clears, and otherwise the nearest.
static bool comes_first(const LedgeCast *cast, double rest, FloorEntry entry, FloorEntry other) {
    double step = entry.spot.height - other.spot.height;
    bool are_stacked = fabs(step) > cast->map->floors.max_step &&
                       max_of(entry.distance, other.distance) <= min_of(rest, ledges_longest(cast->map));
    return are_stacked ? step > 0 : entry.distance < other.distance;
}

// Finds the floor over which the ray continues after it leaves the floor at `lip`, at the distance `done`.
// `beyond` is the floor just past the lip, or the void. Returns false if the edge is a wall.
static bool cross(const LedgeCast *cast, Spot lip, double done, Spot beyond, FloorEntry *next) {
    const Map *map = cast->map;
    double widest = ledges_widest(map), longest = ledges_longest(map),
           rest = cast->length - done + map->floors.tolerance;
    bool drops = map_is_transparent(map, beyond) && beyond.height < lip.height &&
                 !is_same_level(cast, lip, beyond),
         crosses = false;
    if (!clears(cast, done, lip.height))
        return false;
    double open_below =
        drops ? trace_to_wall(cast->work, &map->mesh, beyond, cast->ray.to.at, PASS_SIGHT) : 0;
    // The distance at which the ray comes back over its own storey, which would make the gap a wall.
    double wall = INFINITY;
    EntryScan scan;
    entry_scan_begin(&scan, cast->work, map, lip.position, cast->direction,
                     drops ? max_of(rest, longest) : longest);
    for (FloorEntry entry; entry_scan_next(&scan, &entry);) {
        bool is_near =
            entry.distance <= longest && (entry.width <= widest || is_beside_edge(cast, lip, entry.spot));
        bool is_cleared = clears(cast, done + entry.distance, entry.spot.height);
        bool is_over_drop =
            drops && is_cleared && entry.distance <= rest && entry.spot.height > beyond.height;
        bool is_across_hall = is_over_drop && entry.distance < open_below;
        if ((is_near || (is_over_drop && entry.width <= NARROWEST_HALL * widest)) &&
            is_same_level(cast, lip, entry.spot))
            // A ray that leaves by a corner touches the corner's other edge at once, which does not count.
            wall = entry.distance > map->floors.tolerance ? min_of(wall, entry.distance) : wall;
        else if ((is_across_hall || (is_near && (drops ? is_over_drop : is_cleared))) &&
                 (!crosses || comes_first(cast, rest, entry, *next))) {
            *next = entry;
            crosses = true;
        }
    }
    // Floor that starts well before the wall's far side is a real landing, and not floor seen under the wall.
    bool has_floor_first = crosses && next->distance + floors_overhang(&map->floors) / 2 < wall &&
                           (wall > rest || next->spot.height > lip.height);
    if (wall < INFINITY && !has_floor_first)
        return false;
    if (drops && !crosses)
        *next = (FloorEntry){beyond, .distance = vec2_distance(lip.position, beyond.position)};
    return drops || crosses;
}

LedgeHit ledges_cast(Work *work, const Map *map, Spot start, LedgeRay ray) {
    Vec2 run = vec2_sub(ray.to.at, ray.from.at);
    LedgeCast cast = {work, map, ray, vec2_unit_or(run, (Vec2){1, 0}), .length = vec2_length(run)};
    double tolerance = map->floors.tolerance, done = 0;
    start.position = lattice_position(start.exact);
    for (int ledges = 0;; ledges++) {
        double open = trace_to_wall(work, &map->mesh, start, ray.to.at, PASS_SIGHT);
        Vec2 last = open == INFINITY
                        ? ray.to.at
                        : vec2_along(start.position, cast.direction, max_of(open - tolerance, 0));
        Spot lip = open <= tolerance ? start : floors_follow(work, map, start, last);
        lip = map_is_void(map, lip) ? start : lip;
        cast.climb += lip.height - start.height;
        if (open == INFINITY)
            return (LedgeHit){INFINITY, lip, cast.climb, false};
        Point probe = {vec2_along(start.position, cast.direction, open + tolerance), lip.height};
        Spot beyond = floors_locate_on(work, map, probe, NONE);
        bool is_solid = !map_is_void(map, beyond) && !map_is_transparent(map, beyond) &&
                        fabs(beyond.height - lip.height) <= map->floors.max_step;
        double at_lip = done + max_of(open - tolerance, 0);
        FloorEntry next = {lip, .distance = 0};
        if (is_solid || ledges == MAX_LEDGES || !ledges_may_exist(map) ||
            !cross(&cast, lip, at_lip, beyond, &next))
            return (LedgeHit){done + open, lip, cast.climb, is_solid};
        done = at_lip + next.distance;
        if (done >= cast.length - tolerance)
            return (LedgeHit){INFINITY, done <= cast.length + 2 * tolerance ? next.spot : lip, cast.climb,
                              false};
        start = next.spot;
    }
}
