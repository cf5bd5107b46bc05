#include "service/pick/places_exposure.h"

#include "service/motion/flight_height.h"
#include "service/motion/motion.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/trace.h"

// A line that only grazes a body does not show it. Grids make such lines common.
#define SHOWING_SHARE (1 - 1e-4)

enum { REGION_TEST_STEPS = 8 };

// As shares of a body's height. A raw level may hide the eyes of a body, and not its head or its legs.
static const double SHOWING_HEIGHTS[] = {HEAD_SHARE, 0.3};

static const int SIDES[] = {0, -1, 1};

bool places_fit(PlaceList *list, int index) {
    PlaceItem *item = &list->items.items[index];
    const Agent *agent = list->agent;
    if (item->fit == FIT_UNKNOWN) {
        Spot spot = map_locate(list->work, agent->map, place_item_point(item));
        item->fit =
            map_body_fits(list->work, agent->map, spot, motion_clearance(agent), NONE) ? FIT_YES : FIT_NO;
    }
    return item->fit == FIT_YES;
}

// A flyer's body starts at its altitude, or under the ceiling. The bake has left a walker room for its head.
static bool shows_on_level(const Agent *agent, Point eye, Point floor, Vec2 aside) {
    Work *work = agent->world->work;
    const CollisionMesh *level = agent->world->map->collision;
    double height = world_height_of(agent->world, agent->self),
           lift = is_flyer(agent) ? agent->stats->altitude : 0;
    bool may_meet_ceiling = lift + height > collision_settings(level)->height;
    for (int i = 0; i < COUNT_OF(SHOWING_HEIGHTS); i++) {
        double rise = lift + SHOWING_HEIGHTS[i] * height,
               part = may_meet_ceiling ? collision_eye_point(work, level, floor, rise).height
                                       : floor.height + rise;
        for (int side = 0; side < COUNT_OF(SIDES); side++)
            if (collision_line_is_open(work, level, eye,
                                       (Point){vec2_along(floor.at, aside, SIDES[side]), part}))
                return true;
    }
    return false;
}

// A navmesh's edges stop sight, so the part of a body that overhangs an edge does not show.
static bool shows_on_navmesh(const Agent *agent, const Placement *looker, const Placement *body, Vec2 aside) {
    Work *work = agent->world->work;
    const Map *map = agent->world->map;
    for (int side = -1; side <= 1 && map_is_transparent(map, body->spot); side += 2) {
        Vec2 from = body->point.at, to = vec2_along(from, aside, side);
        double run = trace_to_wall(work, &map->mesh, body->spot, to, PASS_SIGHT);
        if (run < INFINITY)
            to = vec2_along(from, vec2_direction(from, to), SHOWING_SHARE * run);
        Placement flank = *body;
        flank.spot = map_follow_from(work, map, body->spot, body->point, to);
        flank.point = (Point){to, body->point.height + flank.spot.height - body->spot.height};
        if (line_of_sight(work, map, looker, agent->stats->senses.eye_height, &flank))
            return true;
    }
    return false;
}

Placement places_body_at(const Agent *agent, Point point) {
    World *world = agent->world;
    const Map *map = world->map;
    Placement body =
        placement_of(world->work, map, point, agent->self->radius, world_height_of(world, agent->self));
    if (map_is_navmesh(map) && is_flyer(agent) && !map_is_void(map, body.spot))
        body.point.height = body.spot.height + agent->stats->altitude;
    return body;
}

static bool shows(const Agent *agent, const Looker *looker, Point point) {
    World *world = agent->world;
    const Map *map = world->map;
    const Placement *from = &looker->given.placement;
    double radius = SHOWING_SHARE * monster_size(agent->monster);
    Vec2 aside = vec2_scale(vec2_left_normal(from->point.at, point.at), radius);
    if (map->collision ? shows_on_level(agent, looker->level_eye, point, aside)
                       : !map_is_navmesh(map) && visible_region_meets(world->work, &map->mesh, looker->eye,
                                                                      (Disc){point.at, radius}))
        return true;
    Placement body = places_body_at(agent, point);
    return line_of_sight(world->work, map, from, agent->stats->senses.eye_height, &body) ||
           (map_is_navmesh(map) && !map->collision && shows_on_navmesh(agent, from, &body, aside));
}

void places_locate_eye(const Agent *agent, Looker *looker) {
    World *world = agent->world;
    const Placement *placement = &looker->given.placement;
    looker->eye = line_of_sight_spot(world->work, world->map, placement);
    if (world->map->collision)
        looker->level_eye = collision_eye_point(world->work, world->map->collision, placement->point,
                                                agent->stats->senses.eye_height);
}

bool places_show_listed(PlaceList *list, int index, const Looker *looker) {
    Point point = place_item_point(&list->items.items[index]);
    DiscSight sight = DISC_IN_LINE;
    work_spend(list->work, REGION_TEST_STEPS);
    if (!map_is_navmesh(list->agent->map))
        sight = visible_region_sight_of(&looker->region, (Disc){point.at, SHOWING_SHARE * list->size});
    return sight == DISC_IN_LINE ? shows(list->agent, looker, point) : sight == DISC_IN_SIGHT;
}

bool places_is_exposed(const Agent *agent, const Placement *looker, Point point) {
    Looker located = {.given.placement = *looker};
    places_locate_eye(agent, &located);
    return shows(agent, &located, point);
}

bool places_test_exposure(const Agent *agent, int pick, int index, bool *is_exposed) {
    PlaceList *list = agent->world->batch.place_scratch;
    for (const Looker *looker = list->lookers; looker < list->lookers + list->looker_count; looker++) {
        if (looker->given.pick == pick) {
            *is_exposed = places_show_listed(list, index, looker);
            return true;
        }
    }
    return false;
}
