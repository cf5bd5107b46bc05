#include "service/nav/ledges.h"

#include "service/nav/floors.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// In overhangs. Both sides of a ledge are shrunk by an agent's radius, and its face may slope.
#define WIDEST_LEDGE 2.5

// In widths of the widest ledge: how far a slanting line may run over a gap.
#define LONGEST_CROSSING 4

enum { MAX_LEDGES = 64 };

typedef struct {
    Work *work;
    const Map *map;
    Ray ray;
    Vec2 direction;
    double length;
    double climb;
} Cast;

double ledges_widest(const Map *map) {
    return WIDEST_LEDGE * floors_overhang(&map->floors);
}

void entry_scan_begin(EntryScan *scan, Work *work, const Map *map, Vec2 from, Vec2 direction, double length) {
    scan->work = work;
    scan->map = map;
    scan->from = from;
    scan->direction = direction;
    scan->length = length;
    box_scan_begin(&scan->walls, work, &map->wall_tree, (Segment){from, vec2_along(from, direction, length)},
                   map->floors.leeway);
}

bool entry_scan_next(EntryScan *scan, FloorEntry *entry) {
    const Map *map = scan->map;
    for (int index; (index = box_scan_next(&scan->walls)) != NONE;) {
        const Wall *wall = &map->walls[index];
        int twin = map->mesh.twin[wall->edge];
        Vec2 normal = wall_normal(wall->line);
        double inward = vec2_dot(normal, scan->direction);
        double width = vec2_dot(normal, vec2_sub(wall->line.from, scan->from));
        if (inward <= 0 || width < -map->floors.leeway || width > inward * scan->length ||
            (twin != NONE && !mesh_admits(&map->mesh, twin / 3, PASS_EYES)))
            continue;
        double distance = greater(width / inward, 0);
        Vec2 crossing = vec2_along(scan->from, scan->direction, distance),
             on_wall = segment_nearest(wall->line, crossing);
        if (vec2_distance(on_wall, crossing) <= map->floors.leeway) {
            *entry = (FloorEntry){floors_spot_at_wall(scan->work, map, wall, on_wall), distance, width};
            return true;
        }
    }
    return false;
}

static bool clears(const Cast *cast, double distance, double floor_height) {
    Ray ray = cast->ray;
    double rise =
        ray.follows_floor ? cast->climb : (ray.to.height - ray.from.height) * distance / cast->length;
    return ray.from.height + rise >= floor_height - cast->map->floors.leeway;
}

// The hole round a tree on a hillside has sides of different heights too, but the slope joins them.
static bool is_same_level(const Map *map, Spot lip, Spot other) {
    Vec2 rise = mesh_slope(&map->mesh, lip.triangle).rise;
    double step = other.height - lip.height, most = map->floors.max_step + map->floors.leeway;
    return fabs(step) <= most || fabs(step - vec2_dot(rise, vec2_sub(other.position, lip.position))) <= most;
}

// The floor that the ray goes on over, having left the floor at `lip`, `done` along. `beyond` is the floor
// just past the lip, if there is any. False at a wall.
static bool cross(const Cast *cast, Spot lip, double done, Spot beyond, FloorEntry *next) {
    const Map *map = cast->map;
    double widest = ledges_widest(map), longest = LONGEST_CROSSING * widest, rest = cast->length - done;
    bool drops = mesh_admits(&map->mesh, beyond.triangle, PASS_EYES) && beyond.height < lip.height &&
                 !is_same_level(map, lip, beyond),
         crosses = false;
    if (!clears(cast, done, lip.height))
        return false;
    EntryScan scan;
    entry_scan_begin(&scan, cast->work, map, lip.position, cast->direction,
                     drops ? greater(rest, longest) : longest);
    for (FloorEntry entry; entry_scan_next(&scan, &entry);) {
        bool is_near = entry.width <= widest && entry.distance <= longest;
        bool is_met = entry.distance <= rest + map->floors.leeway;
        bool is_cleared = clears(cast, done + entry.distance, entry.spot.height);
        // A ray that comes back over the same storey has passed through a wall of that storey.
        if (is_same_level(map, lip, entry.spot) && (is_near || (drops && is_met && is_cleared)))
            return false;
        if (is_near && is_cleared && (!drops || (is_met && entry.spot.height > beyond.height)) &&
            (!crosses || entry.spot.height > next->spot.height)) {
            *next = entry;
            crosses = true;
        }
    }
    if (drops && !crosses)
        *next = (FloorEntry){beyond, .distance = vec2_distance(lip.position, beyond.position)};
    return drops || crosses;
}

RayEnd ledges_cast(Work *work, const Map *map, Spot start, Ray ray) {
    Vec2 run = vec2_sub(ray.to.at, ray.from.at);
    Cast cast = {work, map, ray, vec2_unit_or(run, (Vec2){1, 0}), .length = vec2_length(run)};
    double leeway = map->floors.leeway, done = 0;
    start.position = lattice_position(start.exact);
    for (int ledges = 0;; ledges++) {
        double open = trace_to_wall(work, &map->mesh, start, ray.to.at, PASS_EYES);
        Vec2 last = open == INFINITY ? ray.to.at
                                     : vec2_along(start.position, cast.direction, greater(open - leeway, 0));
        Spot lip = open <= leeway ? start : floors_follow(work, map, start, last);
        lip = lip.triangle == mesh_void(&map->mesh) ? start : lip;
        cast.climb += lip.height - start.height;
        if (open == INFINITY)
            return (RayEnd){INFINITY, lip, cast.climb, false};
        Point probe = {vec2_along(start.position, cast.direction, open + leeway), lip.height};
        Spot beyond = floors_locate_on(work, map, probe, NONE);
        bool is_solid = beyond.triangle != mesh_void(&map->mesh) &&
                        !mesh_admits(&map->mesh, beyond.triangle, PASS_EYES) &&
                        fabs(beyond.height - lip.height) <= map->floors.max_step;
        double at_lip = done + greater(open - leeway, 0);
        FloorEntry next = {lip, .distance = 0};
        if (is_solid || ledges == MAX_LEDGES || !ledges_may_exist(map) ||
            !cross(&cast, lip, at_lip, beyond, &next))
            return (RayEnd){done + open, lip, cast.climb, is_solid};
        done = at_lip + next.distance;
        if (done >= cast.length - leeway)
            return (RayEnd){INFINITY, done <= cast.length + 2 * leeway ? next.spot : lip, cast.climb, false};
        start = next.spot;
    }
}
