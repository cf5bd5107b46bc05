// Continuous collision: in a body's own frame the shot still flies straight, so the moment of contact is
// where that line enters the body's cylinder. Scores are shares of the step.
#include "service/combat/flight.h"

#include "service/combat/burst.h"
#include "service/nav/level/scenery.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/raycast.h"
#include "service/sense/crowd.h"

// In radians. A shot that is farther off the line from its origin has been turned by the game.
#define STRAIGHT 1e-3

typedef struct {
    Quest quest;
    Flight flight;
    const Map *map;
    uint64_t team;
    const Entity *source; // or NULL
    Placement start;
    Vec2 run;
    double rise;
    Raycast wall;
    double end; // the share up to which bodies are sought
} Sweep;

static Point point_at(const Sweep *sweep, double share) {
    return (Point){vec2_legal(vec2_along(sweep->start.point.at, sweep->run, share)),
                   sweep->start.point.height + sweep->rise * share};
}

static double seconds_at(const Sweep *sweep, double share) {
    return sweep->flight.begins + sweep->flight.lasts * share;
}

// The shares within which the shot, seen from above, is within `radius` of a point that moves by `drift` in a
// step.
static Span span_near(const Sweep *sweep, Vec2 centre, Vec2 drift, double radius) {
    Vec2 from = sweep->start.point.at, run = vec2_sub(sweep->run, drift);
    double length = vec2_length(run);
    if (length < TOLERANCE)
        return vec2_distance(from, centre) <= radius + TOLERANCE / 2 ? (Span){0, sweep->end}
                                                                     : (Span){INFINITY, 0};
    Span near = line_near_point(from, vec2_scale(run, 1 / length), centre, radius);
    if (near.leave < 0 || near.enter > sweep->end * length + TOLERANCE / 2)
        return (Span){INFINITY, 0};
    return (Span){clamp(near.enter / length, 0, sweep->end), lesser(near.leave / length, sweep->end)};
}

static double bound(const Quest *quest, const Crowd *crowd, int node) {
    const Sweep *sweep = (const Sweep *)quest;
    const CrowdSummary *summary = &crowd->summaries[node];
    if (!teams_have_enemy_of(summary->teams, sweep->team))
        return INFINITY;
    Box box = crowd->tree.nodes[node].box;
    double drift = sweep->flight.velocities->fastest[node] * seconds_at(sweep, sweep->end);
    // Exact for a pile on one spot, which is then passed over as one.
    if (drift == 0 && vec2_equal(box.low, box.high))
        return span_near(sweep, box.low, (Vec2){0, 0}, summary->widest).enter;
    Segment way = {sweep->start.point.at, vec2_along(sweep->start.point.at, sweep->run, sweep->end)};
    double share = box_entry(box_grown(box, summary->widest + drift + TOLERANCE), way);
    return share == INFINITY ? share : share * sweep->end;
}

// The shot that far along, and over what floor.
static Placement shot_at(const Sweep *sweep, double share) {
    Work *work = sweep->flight.world->work;
    Placement shot = sweep->start;
    shot.point = point_at(sweep, share);
    if (sweep->map->scenery)
        return shot;
    if (!map_is_navmesh(sweep->map))
        return raycast_place_shot(work, sweep->map, shot.point);
    Raycast way = share >= lesser(sweep->wall.share, 1)
                      ? sweep->wall
                      : raycast(work, sweep->map, &sweep->start, shot.point);
    shot.spot = way.floor;
    shot.point.height += way.climb;
    return shot;
}

// Where the shot was fired; or where it is, if the game has turned it since.
static Placement origin_of(const Sweep *sweep) {
    World *world = sweep->flight.world;
    Point origin = point_of(sweep->map->plane, sweep->flight.memory->origin);
    Vec2 flown = vec2_sub(sweep->start.point.at, origin.at);
    if (vec2_dot(flown, sweep->run) < 0 ||
        fabs(vec2_cross(flown, sweep->run)) > STRAIGHT * vec2_length(flown) * vec2_length(sweep->run))
        return sweep->start;
    return placement_of(world->work, sweep->map, origin, sweep->source ? sweep->source->radius : 0,
                        sweep->source ? world_height_of(world, sweep->source) : sweep->start.height);
}

// A body's cylinder may poke through a thin wall, or through the floor above. On a navmesh the line of sight
// from the shot's origin has the last word, so whatever a monster sees it can shoot.
static bool is_exposed(const Sweep *sweep, const Placement *shot, double share, const Placement *body) {
    Work *work = sweep->flight.world->work;
    const Map *map = sweep->map;
    if (sweep->flight.shot->through_walls)
        return true;
    if (map->scenery) {
        double height = clamp(shot->point.height - body->point.height, 0, body->height);
        return scenery_line_is_open(work, map->scenery, shot->point,
                                    line_of_sight_mark(work, map, body, height));
    }
    Placement over_floor = *shot;
    over_floor.point.at = map_is_navmesh(map) ? lattice_position(shot->spot.exact) : shot->point.at;
    if (share <= sweep->wall.share && line_of_sight(work, map, &over_floor, 0, body))
        return true;
    if (!map_is_navmesh(map))
        return false;
    Placement origin = origin_of(sweep);
    return line_of_sight(work, map, &origin, 0, body);
}

static double contact(const Sweep *sweep, Entity *entity, Vec3 velocity) {
    World *world = sweep->flight.world;
    Point speed = point_of(sweep->map->plane, velocity);
    if (entity->team == sweep->team || entity == sweep->source)
        return INFINITY;
    Span near = span_near(sweep, vec2_along(entity->spot.position, speed.at, sweep->flight.begins),
                          vec2_scale(speed.at, sweep->flight.lasts), entity->radius);
    if (near.enter == INFINITY || near.enter > sweep->quest.best_score)
        return INFINITY;
    Placement shot = shot_at(sweep, near.enter),
              body = world_placement_after(world, entity, velocity, seconds_at(sweep, near.enter));
    Span heights = placement_heights(sweep->map, &body);
    Span level = span_between(shot.point.height, sweep->rise - speed.height * sweep->flight.lasts,
                              heights.enter, heights.leave);
    double share = near.enter + greater(level.enter, 0);
    if (level.leave < 0 || share > greater(near.leave, near.enter))
        return INFINITY;
    if (share > near.enter)
        shot = shot_at(sweep, share);
    return is_exposed(sweep, &shot, share, &body) ? share : INFINITY;
}

static double score(const Quest *quest, Entity *entity) {
    const Sweep *sweep = (const Sweep *)quest;
    return contact(sweep, entity,
                   sweep->flight.velocities->of_entity[entity - sweep->flight.world->entities]);
}

static Sweep sweep_of(Flight flight, Vec3 from) {
    World *world = flight.world;
    const Map *map = world->map;
    Sweep sweep = {{bound, score, .best_score = INFINITY},
                   flight,
                   map,
                   world_team(flight.shot->team),
                   world_find(world, flight.shot->source),
                   .run = ground_of(map->plane, flight.step),
                   .rise = height_of(map->plane, flight.step)};
    Point point = point_of(map->plane, from);
    // Before it has flown, a shot is on the floor of whoever fired it.
    sweep.start = map_is_navmesh(map) && !map->scenery && vec3_distance(from, flight.memory->origin) == 0
                      ? placement_of(world->work, map, point, sweep.source ? sweep.source->radius : 0,
                                     placement_usual_height(map, 0))
                      : raycast_place_shot(world->work, map, point);
    sweep.wall = flight.shot->through_walls && (map->scenery || !map_is_navmesh(map))
                     ? (Raycast){INFINITY, sweep.start.spot, 0, false}
                     : raycast(world->work, map, &sweep.start, point_at(&sweep, 1));
    sweep.end = flight.shot->through_walls ? 1 : lesser(sweep.wall.share, 1);
    return sweep;
}

static Vec3 position_of(const Sweep *sweep, Point point) {
    point.height = clamp(point.height, -MAX_COORDINATE, MAX_COORDINATE);
    return vec3_tidy(world_of(sweep->map->plane, point.at, point.height));
}

// `struck` is NULL at a wall.
static void burst_at(const Sweep *sweep, double share, Entity *struck) {
    World *world = sweep->flight.world;
    Placement shot = shot_at(sweep, share);
    Burst burst = {sweep->flight.shot,
                   sweep->flight.memory,
                   position_of(sweep, shot.point),
                   seconds_at(sweep, share),
                   struck,
                   sweep->source,
                   .centre = shot};
    // The splash spreads from a hair short of a wall, so that it starts on the shot's side.
    double length = point_distance(sweep->start.point, point_at(sweep, 1));
    if (!struck && length > 0)
        burst.centre = shot_at(sweep, greater(share - BURST_RECOIL * shot.height / length, 0));
    if (map_is_navmesh(sweep->map) && !sweep->map->scenery) {
        burst.centre.spot =
            struck && share > sweep->wall.share ? world_spot(world, struck) : burst.centre.spot;
        burst.centre.point.at = lattice_position(burst.centre.spot.exact);
    }
    burst_land(world, sweep->flight.velocities, &burst);
}

bool flight_sweep(Flight flight) {
    World *world = flight.world;
    Vec3 from = flight.shot->position;
    double legal = lesser(lesser(1, span_legal(from.x, flight.step.x)),
                          lesser(span_legal(from.y, flight.step.y), span_legal(from.z, flight.step.z)));
    flight.step = vec3_scale(flight.step, legal);
    flight.lasts *= legal;
    Sweep sweep = sweep_of(flight, from);
    bool is_stopped = sweep.wall.share < INFINITY && !flight.shot->through_walls;
    // A navmesh's edge lets a shot by on its way to a body that stands past the edge, or on a balcony.
    if (is_stopped && !sweep.wall.is_solid)
        sweep.end = flight.steps_left;
    Entity *struck = crowd_best(world, crowd_of(world), &sweep.quest);
    if (struck ? sweep.quest.best_score <= 1 : is_stopped) {
        burst_at(&sweep, struck ? sweep.quest.best_score : sweep.wall.share, struck);
        return false;
    }
    Point end = point_at(&sweep, 1);
    end.height += sweep.wall.climb;
    flight.shot->position = position_of(&sweep, end);
    return legal == 1;
}

bool flight_sweep_back(Flight flight, Entity *body, Vec3 velocity) {
    Plane plane = flight.world->map->plane;
    Vec3 from = vec3_sub(flight.shot->position, flight.step);
    // Most shots have passed nowhere near, and need no ray cast.
    Vec2 drift = vec2_scale(ground_of(plane, velocity), flight.lasts),
         at = ground_of(plane, flight.shot->position);
    Segment seen_by_body = {vec2_add(ground_of(plane, from), drift), at};
    if (segment_square_to(seen_by_body, body->spot.position) > body->radius * body->radius ||
        greater(fabs(from.x), greater(fabs(from.y), fabs(from.z))) > MAX_COORDINATE)
        return true;
    Sweep sweep = sweep_of(flight, from);
    double share = contact(&sweep, body, velocity);
    if (share < INFINITY)
        burst_at(&sweep, share, body);
    return share == INFINITY;
}
