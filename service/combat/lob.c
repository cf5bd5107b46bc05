// One parabola leaves `position` at `velocity` and is at `lands_at` after `life`. So a lob needs no other
// state, and the length of a tick does not change its arc.
#include "service/combat/lob.h"

#include "service/combat/impact.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/raycast.h"

// How high an arc rises, as a share of its length. It is that of a throw at 45 degrees.
#define USUAL_RISE 0.25

// How far a chord may cut the arc, as a share of a body's usual height.
#define MAX_CHORD_ERROR 0.005

enum { MAX_FLATTENINGS = 3, MAX_CHORDS = 32 };

static Vec3 along(Vec3 from, Vec3 way, double factor) {
    return (Vec3){from.x + way.x * factor, from.y + way.y * factor, from.z + way.z * factor};
}

// From where a straight flight would end, to where the lob does.
static Vec3 drop_of(const Projectile *shot) {
    return along(vec3_sub(shot->lands_at, shot->position), shot->velocity, -shot->life);
}

static Vec3 in_bounds(Vec3 vector) {
    return vec3_quantize((Vec3){clamp(vector.x, -MAX_COORDINATE, MAX_COORDINATE),
                                clamp(vector.y, -MAX_COORDINATE, MAX_COORDINATE),
                                clamp(vector.z, -MAX_COORDINATE, MAX_COORDINATE)});
}

Vec3 lob_position_after(const Projectile *shot, double seconds) {
    if (seconds >= shot->life)
        return shot->lands_at;
    double share = seconds / shot->life;
    return in_bounds(along(along(shot->position, shot->velocity, seconds), drop_of(shot), share * share));
}

double lob_seconds_to_muzzle(const World *world, const Projectile *shot) {
    double length = vec2_length(ground_of(world->map->plane, vec3_sub(shot->lands_at, shot->position)));
    return shot->muzzle < length ? shot->life * shot->muzzle / length : shot->life;
}

// Returns the time within `seconds` at which a wall stops the lob, or infinity. Not for a bare navmesh.
static double find_wall(World *world, const Projectile *shot, double seconds) {
    const Map *map = world->map;
    Point drop = point_of(map->plane, drop_of(shot));
    double bend = vec2_length((Vec2){vec2_length(drop.at), map->collision ? drop.height : 0}),
           error = MAX_CHORD_ERROR * placement_usual_height(map, 0),
           share = seconds < shot->life ? seconds / shot->life : 1;
    int chords = (int)clamp(ceil(share * sqrt(bend / (4 * error))), 1, MAX_CHORDS);
    Point from = point_of(map->plane, shot->position);
    for (int i = 0; i < chords; i++) {
        Point to = point_of(map->plane, lob_position_after(shot, seconds * (i + 1) / chords));
        Placement start = raycast_place_shot(world->work, map, from);
        double hit = raycast(world->work, map, &start, to).share;
        // The floor at the very end is where the lob was meant to burst.
        if (hit < INFINITY &&
            (seconds < shot->life || i + 1 < chords || (1 - hit) * point_distance(from, to) > error))
            return seconds * (i + hit) / chords;
        from = to;
    }
    return INFINITY;
}

static bool is_bare_navmesh(const Map *map) {
    return map_is_navmesh(map) && !map->collision;
}

static void set_rise(Projectile *shot, Vec3 up, double share) {
    Vec3 way = vec3_sub(shot->lands_at, shot->position);
    double rise = share * vec3_distance(shot->lands_at, shot->position);
    shot->velocity = in_bounds(vec3_scale(along(way, up, 4 * rise), 1 / max_of(shot->life, TOLERANCE)));
}

void lob_launch(World *world, Projectile *shot, Vec3 up) {
    bool may_meet_ceiling = !shot->through_walls && !is_bare_navmesh(world->map) &&
                            (world->map->collision || height_of(world->map->plane, up) == 0);
    for (int i = 0; may_meet_ceiling && i <= MAX_FLATTENINGS; i++) {
        set_rise(shot, up, i < MAX_FLATTENINGS ? USUAL_RISE / (1 << i) : 0);
        if (find_wall(world, shot, shot->life) == INFINITY)
            return;
    }
    set_rise(shot, up, USUAL_RISE);
}

static Placement place_on_floor(World *world, Vec3 position) {
    return placement_of(world->work, world->map, point_of(world->map->plane, position), DEFAULT_RADIUS,
                        placement_usual_height(world->map, 0));
}

// A navmesh does not say which of its edges are walls, so a lob gets to any point that can be seen from where
// it was fired. Returns the time within `seconds` at which it is stopped, or infinity, and sets `floor`.
static double find_navmesh_wall(World *world, const Projectile *shot, const ShotMemory *memory,
                                double seconds, Spot *floor) {
    const Map *map = world->map;
    Placement origin = place_on_floor(world, memory->origin), landing = place_on_floor(world, shot->lands_at);
    if (line_of_sight(world->work, map, &origin, 0, &landing))
        return INFINITY;
    Raycast way = raycast(world->work, map, &origin, (Point){landing.point.at, origin.point.height});
    double beyond = (1 - min_of(way.share, 1)) * vec2_distance(origin.point.at, landing.point.at),
           left = vec2_distance(ground_of(map->plane, shot->position), landing.point.at);
    // A wall that is behind the lob has come since it passed.
    if (way.share == INFINITY || left == 0 || beyond > left + TOLERANCE)
        return INFINITY;
    double time = shot->life * max_of(1 - beyond / left, 0);
    *floor = way.floor;
    return time <= seconds ? time : INFINITY;
}

// The splash spreads from just short of a wall, so that it starts on the lob's side. Except on a raw level a
// wall has no top, and the lob falls at its foot.
static void stop_at_wall(World *world, const Projectile *shot, double time, Spot floor, Impact *impact) {
    const Map *map = world->map;
    double speed = vec3_distance(shot->position, shot->lands_at) / max_of(shot->life, TOLERANCE);
    double back = SPLASH_OFFSET * placement_usual_height(map, 0) / max_of(speed, TOLERANCE);
    Point end = point_of(map->plane, lob_position_after(shot, time)),
          centre = point_of(map->plane, lob_position_after(shot, max_of(time - back, 0)));
    if (!map->collision)
        end.height = centre.height =
            map_is_navmesh(map) ? floor.height : height_of(map->plane, shot->lands_at);
    impact->position = vec3_quantize(world_of(map->plane, end.at, end.height));
    impact->centre = raycast_place_shot(world->work, map, centre);
}

bool lob_fly(World *world, const Velocities *velocities, Projectile *shot, const ShotMemory *memory,
             double seconds, bool is_instant) {
    const Map *map = world->map;
    seconds = shot->life - seconds < TOLERANCE ? shot->life : seconds;
    Spot floor = {0};
    double wall = shot->through_walls    ? INFINITY
                  : is_bare_navmesh(map) ? find_navmesh_wall(world, shot, memory, seconds, &floor)
                                         : find_wall(world, shot, seconds);
    if (wall == INFINITY && seconds < shot->life) {
        Vec3 velocity = along(shot->velocity, drop_of(shot), 2 * seconds / (shot->life * shot->life));
        shot->position = lob_position_after(shot, seconds);
        shot->velocity = in_bounds(velocity);
        shot->life = quantize(shot->life - seconds);
        return true;
    }
    Impact impact = {shot, memory, shot->lands_at, is_instant ? world->snapshot->dt : min_of(wall, seconds),
                     .struck = NULL};
    if (wall < INFINITY)
        stop_at_wall(world, shot, wall, floor, &impact);
    else
        impact.centre = is_bare_navmesh(map)
                            ? place_on_floor(world, shot->lands_at)
                            : raycast_place_shot(world->work, map, point_of(map->plane, shot->lands_at));
    impact.struck = impact_find_body(world, velocities, &impact);
    impact_resolve(world, velocities, &impact);
    return false;
}
