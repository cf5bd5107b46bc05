// Continuous collision detection. In a body's own frame of reference the shot still flies straight, so the
// time of impact is where that line enters the body's cylinder. Times and scores are shares of the step, from
// 0 to 1.
#include "service/combat/shot_sweep.h"

#include "service/combat/impact.h"
#include "service/combat/shot_filter.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/raycast.h"
#include "service/sense/spatial_index.h"

// A relative margin, larger than the error from rounding a squared distance.
#define ROUNDING 1e-7

// Caps the work of one step in a crowd: the bodies that the shot crosses as seen from above, but misses
// because they are hidden, higher or lower.
enum { MAX_MISSES = 64 };

typedef struct {
    BestFirstQuery query;
    ShotStep step;
    const Map *map;
    ShotFilter filter;
    Placement start;
    Vec2 run;
    double rise;
    Raycast wall;
    double end; // the share of the step up to which bodies are tested
    int *misses;
} Sweep;

static Point point_at(const Sweep *sweep, double share) {
    return (Point){vec2_in_bounds(vec2_along(sweep->start.point.at, sweep->run, share)),
                   sweep->start.point.height + sweep->rise * share};
}

static double seconds_at(const Sweep *sweep, double share) {
    return sweep->step.begins + sweep->step.lasts * share;
}

// Returns the part of the step in which the shot, seen from above, is within `radius` of a point that moves
// by `drift` in one step.
static Span span_near(const Sweep *sweep, Vec2 centre, Vec2 drift, double radius) {
    Vec2 from = sweep->start.point.at, run = vec2_sub(sweep->run, drift);
    double length = vec2_length(run);
    if (length < TOLERANCE)
        return vec2_distance(from, centre) <= radius + TOLERANCE / 2 ? (Span){0, sweep->end}
                                                                     : (Span){INFINITY, 0};
    Span near = line_near_point(from, vec2_scale(run, 1 / length), centre, radius);
    if (near.leave < 0 || near.enter > sweep->end * length + TOLERANCE / 2)
        return (Span){INFINITY, 0};
    return (Span){clamp(near.enter / length, 0, sweep->end), min_of(near.leave / length, sweep->end)};
}

// Returns the share at which a ray first enters a circle whose radius grows by `growth` in one step.
static double entry_of_growing(Vec2 offset, Vec2 run, double radius, double growth) {
    double outside = vec2_dot(offset, offset) - radius * radius,
           closing = radius * growth - vec2_dot(offset, run),
           square = closing * closing - (vec2_dot(run, run) - growth * growth) * outside;
    if (outside <= 0)
        return 0;
    return square < 0 || closing + sqrt(square) <= 0 ? INFINITY : outside / (closing + sqrt(square));
}

static bool passes_over_or_under(const Sweep *sweep, const SpatialSummary *summary,
                                 const NodeMotion *motion) {
    const Map *map = sweep->map;
    bool follows_floor = map_is_navmesh(map) && !map->collision && sweep->rise == 0;
    double from = sweep->start.point.height, to = from + sweep->rise * sweep->end;
    double slack = motion->tallest / 2 + TOLERANCE + motion->steepest * seconds_at(sweep, sweep->end) +
                   (follows_floor ? map->floors.highest - map->floors.lowest : 0);
    return min_of(from, to) > summary->highest + slack + motion->tallest ||
           (max_of(from, to) < summary->lowest - slack && !shot_is_in_2d(map, sweep->step.shot));
}

// Returns the shot's placement at that share of the step.
static Placement shot_at(const Sweep *sweep, double share) {
    Work *work = sweep->step.world->work;
    Placement shot = sweep->start;
    shot.point = point_at(sweep, share);
    if (sweep->map->collision)
        return shot;
    if (!map_is_navmesh(sweep->map))
        return raycast_place_shot(work, sweep->map, shot.point);
    Raycast way = share >= min_of(sweep->wall.share, 1)
                      ? sweep->wall
                      : raycast(work, sweep->map, &sweep->start, shot.point);
    shot.spot = way.floor;
    shot.point.height += way.climb;
    return shot;
}

// Returns where the shot was fired; or where the shot is now, if the game has turned it since.
static Placement origin_of(const Sweep *sweep) {
    World *world = sweep->step.world;
    Point origin = point_of(sweep->map->plane, sweep->step.memory->origin);
    Vec2 flown = vec2_sub(sweep->start.point.at, origin.at);
    if (vec2_dot(flown, sweep->run) < 0 ||
        fabs(vec2_cross(flown, sweep->run)) > STRAIGHT * vec2_length(flown) * vec2_length(sweep->run))
        return sweep->start;
    return placement_of(
        world->work, sweep->map, origin, sweep->filter.source ? sweep->filter.source->radius : 0,
        sweep->filter.source ? world_height_of(world, sweep->filter.source) : sweep->start.height);
}

// Once past a navmesh's edge, the shot may be inside a real wall, or behind a wall.
static bool has_passed_edge(const Sweep *sweep, double share) {
    return share > sweep->wall.share || (sweep->step.memory->passed_edge && map_is_navmesh(sweep->map));
}

// A body's cylinder may poke through a thin wall, or through the floor above. On a navmesh, the line of sight
// from the shot's origin decides, so that a monster can shoot whatever it sees.
static bool is_exposed(const Sweep *sweep, const Placement *shot, double share, const Placement *body) {
    Work *work = sweep->step.world->work;
    const Map *map = sweep->map;
    if (sweep->step.shot->through_walls)
        return true;
    if (map->collision) {
        double height = clamp(shot->point.height - body->point.height, 0, body->height);
        return collision_line_is_open(work, map->collision, shot->point,
                                      line_of_sight_aim_point(work, map, body, height));
    }
    Placement over_floor = *shot;
    over_floor.point.at = map_is_navmesh(map) ? lattice_position(shot->spot.exact) : shot->point.at;
    if (!has_passed_edge(sweep, share) && line_of_sight(work, map, &over_floor, 0, body))
        return true;
    if (!map_is_navmesh(map))
        return false;
    Placement origin = origin_of(sweep);
    return line_of_sight(work, map, &origin, 0, body);
}

// `near` is the part of the step in which the shot is within the body's radius on the ground.
static double contact_within(const Sweep *sweep, Entity *entity, Vec3 velocity, Span near) {
    World *world = sweep->step.world;
    Placement shot = shot_at(sweep, near.enter),
              body = world_placement_after(world, entity, velocity, seconds_at(sweep, near.enter));
    Span heights = impact_heights(world, sweep->step.shot, entity, &body);
    Span level = span_between(shot.point.height,
                              sweep->rise - height_of(sweep->map->plane, velocity) * sweep->step.lasts,
                              heights.enter, heights.leave);
    double share = near.enter + max_of(level.enter, 0);
    if (level.leave < 0 || share > max_of(near.leave, near.enter))
        return INFINITY;
    if (share > near.enter) {
        shot = shot_at(sweep, share);
        body = world_placement_after(world, entity, velocity, seconds_at(sweep, share));
    }
    return is_exposed(sweep, &shot, share, &body) ? share : INFINITY;
}

static double contact(const Sweep *sweep, Entity *entity, Vec3 velocity) {
    Point speed = point_of(sweep->map->plane, velocity);
    Span near = span_near(sweep, vec2_along(entity->spot.position, speed.at, sweep->step.begins),
                          vec2_scale(speed.at, sweep->step.lasts), entity->radius);
    if (near.enter == INFINITY || near.enter > sweep->query.best_score || *sweep->misses >= MAX_MISSES)
        return INFINITY;
    double share = contact_within(sweep, entity, velocity, near);
    *sweep->misses += share == INFINITY;
    return share;
}

// The bound is in the frame of the node's mean velocity, so a crowd that moves together is culled as if it
// stood still.
static double bound(const BestFirstQuery *query, const SpatialIndex *spatial, int node) {
    const Sweep *sweep = (const Sweep *)query;
    const ShotStep *step = &sweep->step;
    const SpatialSummary *summary = &spatial->summaries[node];
    const NodeMotion *motion = &step->velocities->of_node[node];
    if (*sweep->misses >= MAX_MISSES ||
        !teams_match(step->world, summary->teams, sweep->filter.team, sweep->filter.stances) ||
        passes_over_or_under(sweep, summary, motion))
        return INFINITY;
    // Identical bodies on one spot are hit or missed together.
    if (motion->pile)
        return contact(sweep, motion->pile,
                       step->velocities->of_entity[motion->pile - step->world->entities]);
    Box box = spatial->tree.nodes[node].box;
    Vec2 mean = vec2_scale(vec2_add(motion->velocities.low, motion->velocities.high), 0.5),
         from = vec2_along(sweep->start.point.at, mean, -step->begins),
         run = vec2_along(sweep->run, mean, -step->lasts);
    double spread = vec2_distance(mean, motion->velocities.high),
           reach = summary->widest + spread * step->begins + TOLERANCE, growth = spread * step->lasts;
    double by_box = box_entry(box_grown(box, reach + growth * sweep->end),
                              (Segment){from, vec2_along(from, run, sweep->end)});
    if (by_box == INFINITY)
        return INFINITY;
    Vec2 centre = vec2_scale(vec2_add(box.low, box.high), 0.5), offset = vec2_sub(from, centre);
    double radius = reach + vec2_distance(centre, box.high) + ROUNDING * vec2_length(offset),
           share = max_of(by_box * sweep->end, entry_of_growing(offset, run, radius, growth));
    return share > sweep->end ? INFINITY : share;
}

static bool can_hit(const Sweep *sweep, const Entity *entity) {
    return shot_filter_stops(sweep->step.world, &sweep->filter, entity);
}

static double score(const BestFirstQuery *query, Entity *entity) {
    const Sweep *sweep = (const Sweep *)query;
    if (!can_hit(sweep, entity))
        return INFINITY;
    return contact(sweep, entity, sweep->step.velocities->of_entity[entity - sweep->step.world->entities]);
}

static Sweep sweep_of(ShotStep step, Vec3 from, int *misses) {
    World *world = step.world;
    const Map *map = world->map;
    Sweep sweep = {{bound, score, .best_score = INFINITY},
                   step,
                   map,
                   shot_filter_of(world, step.shot, step.memory),
                   .run = ground_of(map->plane, step.step),
                   .rise = height_of(map->plane, step.step),
                   .misses = misses};
    Point point = point_of(map->plane, from);
    // A shot that has not flown yet is on its shooter's floor.
    sweep.start =
        map_is_navmesh(map) && !map->collision && vec3_distance(from, step.memory->origin) == 0
            ? placement_of(world->work, map, point, sweep.filter.source ? sweep.filter.source->radius : 0,
                           placement_usual_height(map, 0))
            : raycast_place_shot(world->work, map, point);
    sweep.wall = step.shot->through_walls && (map->collision || !map_is_navmesh(map))
                     ? (Raycast){INFINITY, sweep.start.spot, 0, false}
                     : raycast(world->work, map, &sweep.start, point_at(&sweep, 1));
    sweep.end = step.shot->through_walls ? 1 : min_of(sweep.wall.share, 1);
    return sweep;
}

static Vec3 position_of(const Sweep *sweep, Point point) {
    point.height = clamp(point.height, -MAX_COORDINATE, MAX_COORDINATE);
    return vec3_quantize(world_of(sweep->map->plane, point.at, point.height));
}

// `struck` is NULL at a wall.
static void impact_at(const Sweep *sweep, double share, Entity *struck) {
    World *world = sweep->step.world;
    Placement shot = shot_at(sweep, share);
    Impact impact = {
        sweep->step.shot, sweep->step.memory, position_of(sweep, shot.point), seconds_at(sweep, share),
        struck,           .centre = shot};
    // The splash spreads from just short of a wall, so that the splash starts on the shot's side.
    double length = point_distance(sweep->start.point, point_at(sweep, 1));
    if (!struck && length > 0)
        impact.centre = shot_at(sweep, max_of(share - SPLASH_OFFSET * shot.height / length, 0));
    if (map_is_navmesh(sweep->map) && !sweep->map->collision) {
        if (struck && share > sweep->wall.share) {
            Placement body = world_placement_after(
                world, struck, sweep->step.velocities->of_entity[struck - world->entities], impact.seconds);
            Spot under = line_of_sight_spot(world->work, sweep->map, &body);
            impact.centre.spot = under.triangle == mesh_void(&sweep->map->mesh) ? impact.centre.spot : under;
        }
        impact.centre.point.at = lattice_position(impact.centre.spot.exact);
    }
    Placement origin;
    if (has_passed_edge(sweep, share) && !sweep->map->collision) {
        origin = origin_of(sweep);
        impact.origin = &origin;
    }
    impact_resolve(world, sweep->step.velocities, &impact);
}

// A navmesh's edge lets a shot pass on its way to a body beyond the edge, or on a balcony. An obstacle or a
// door lets the shot only into its margin.
static double end_past_wall(const Sweep *sweep) {
    const Map *map = sweep->map;
    double length = vec2_length(sweep->run);
    if (!map_is_navmesh(map) || map->collision || length < TOLERANCE)
        return sweep->end;
    return min_of(sweep->step.steps_left,
                  sweep->wall.is_solid ? sweep->end + ledges_longest(map) / length : INFINITY);
}

bool shot_sweep(ShotStep step) {
    World *world = step.world;
    Vec3 from = step.shot->position;
    double legal =
        min_of(min_of(1, distance_to_bounds(from.x, step.step.x)),
               min_of(distance_to_bounds(from.y, step.step.y), distance_to_bounds(from.z, step.step.z)));
    step.step = vec3_scale(step.step, legal);
    step.lasts *= legal;
    Sweep sweep = sweep_of(step, from, &(int){0});
    bool is_stopped = sweep.wall.share < INFINITY && !step.shot->through_walls;
    if (is_stopped)
        sweep.end = end_past_wall(&sweep);
    Entity *struck = spatial_best(world, spatial_index(world), &sweep.query);
    if (struck ? sweep.query.best_score <= 1 : is_stopped) {
        impact_at(&sweep, struck ? sweep.query.best_score : sweep.wall.share, struck);
        return false;
    }
    step.memory->passed_edge |= is_stopped;
    Point end = point_at(&sweep, 1);
    end.height += sweep.wall.climb;
    step.shot->position = position_of(&sweep, end);
    return legal == 1;
}

bool shot_sweep_back(ShotStep step, Entity *body, Vec3 velocity) {
    Plane plane = step.world->map->plane;
    Vec3 from = vec3_sub(step.shot->position, step.step);
    // Most shots have passed nowhere near, and need no ray cast.
    Vec2 drift = vec2_scale(ground_of(plane, velocity), step.lasts),
         at = ground_of(plane, step.shot->position);
    Segment seen_by_body = {vec2_add(ground_of(plane, from), drift), at};
    if (segment_distance_sq(seen_by_body, body->spot.position) > body->radius * body->radius ||
        max_of(fabs(from.x), max_of(fabs(from.y), fabs(from.z))) > MAX_COORDINATE)
        return true;
    Sweep sweep = sweep_of(step, from, &(int){0});
    // The shot has already made this step, so walls do not matter.
    sweep.end = 1;
    double share = can_hit(&sweep, body) ? contact(&sweep, body, velocity) : INFINITY;
    if (share < INFINITY)
        impact_at(&sweep, share, body);
    return share == INFINITY;
}
