#include "service/pick/places.h"

#include "service/motion/flight_course.h"
#include "service/motion/move.h"
#include "service/nav/ledges.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"
#include "service/pick/places_exposure.h"
#include "service/pick/places_floor.h"
#include "service/pick/places_shadow.h"
#include "service/pick/places_side.h"

// The lattice has at most this many spacings in the range, and over half as many unless the body is too big.
enum { SPACINGS_IN_RANGE = 8 };
_Static_assert(2 * SPACINGS_IN_RANGE < RASTER_SIDE, "a raster holds the lattice");

enum { EXPANSION_STEPS = 16, RECENT_DETOURS = 8 };

static PlaceList *list_of(const Agent *agent) {
    return agent->world->batch.place_scratch;
}

// A range that takes in more than the whole map is no reason for a coarser lattice.
static void set_range(PlaceList *list, double range) {
    const Map *map = list->agent->map;
    const MapSummary *summary = &map->summary;
    list->range = min_of(range, 4 * MAX_COORDINATE);
    list->bounds = summary->area < INFINITY ? summary->box : ENDLESS_BOX;
    double across = min_of(list->range, box_longer_side(list->bounds));
    // No place follows the shadow that a ledge casts on another storey, so there the lattice must find it.
    double finest = map_is_navmesh(map) && ledges_may_exist(map) ? list->size / 4 : list->size;
    list->spacing = place_list_round_spacing(max_of(across / SPACINGS_IN_RANGE, finest));
    double rise = map_is_navmesh(map) ? list->range + list->altitude : 0,
           level = map_is_navmesh(map) ? list->centre.height : list->agent->motion.height;
    list->heights = (Span){level - rise - TOLERANCE, level + rise + TOLERANCE};
    Box square = box_grown((Box){list->centre.at, list->centre.at}, list->range);
    list->bounds = (Box){box_nearest(list->bounds, square.low), box_nearest(list->bounds, square.high)};
}

static void add_looker(PlaceList *list, const PlaceLooker *given) {
    const Map *map = list->agent->world->map;
    Looker *looker = &list->lookers[list->looker_count++];
    looker->given = *given;
    // On a navmesh the region may be on another storey than a place.
    looker->given.rules_out &= !map_is_navmesh(map);
    places_locate_eye(list->agent, looker);
    visible_region_find(list->work, &map->mesh, looker->eye,
                        (Disc){list->centre.at, list->range + 2 * list->size}, &looker->region);
}

static bool stands_on_floor(const Agent *agent) {
    if (is_platformer(agent))
        return agent->memory.platform.footing.platform != NONE;
    return is_on_x_axis(agent->monster) || is_flyer(agent) || map_is_floor(agent->map, *agent->motion.start);
}

static void add_groups(PlaceList *list) {
    const Agent *agent = list->agent;
    if (stands_on_floor(agent))
        place_list_add(list, motion_point(agent), FIT_YES);
    if (list->items.count > 0)
        list->items.items[0].route = 0;
    if (is_platformer(agent)) {
        places_add_on_platforms(list);
    } else if (is_on_x_axis(agent->monster)) {
        places_add_along_x(list);
    } else {
        places_add_lattice(list);
        places_add_along_walls(list);
        for (int i = 0; i < list->looker_count; i++)
            places_add_shadows(list, &list->lookers[i]);
    }
}

PlaceList *places_list(Agent *agent, const PlaceQuery *query) {
    World *world = agent->world;
    if (!world->batch.place_scratch)
        world->batch.place_scratch = NEW(world->work, PlaceList, 1);
    PlaceList *list = list_of(agent);
    list->agent = agent;
    list->work = world->work;
    list->centre = agent_point_of(agent, query->centre);
    list->size = monster_size(agent->monster);
    // A navmesh is already shrunk by the body's radius, but a place on its very edge could round off it.
    list->inset = max_of(motion_clearance(agent), list->size / 16);
    list->altitude = is_flyer(agent) ? agent->stats->altitude : 0;
    list->items.count = list->place_count = list->edges.count = list->detours.count = list->looker_count = 0;
    set_range(list, query->range);
    for (int i = 0; i < query->looker_count; i++)
        add_looker(list, &query->lookers[i]);
    add_groups(list);
    return list;
}

int places_count(const PlaceList *list) {
    return list->items.count;
}

bool places_is_group(const PlaceList *list, int index) {
    return list->items.items[index].source.expand;
}

const Extent *places_extent(const PlaceList *list, int index) {
    return &list->items.items[index].extent;
}

void places_expand(PlaceList *list, int index) {
    PlaceSource source = list->items.items[index].source;
    work_spend(list->work, EXPANSION_STEPS);
    source.expand(list, source);
}

// Returns NULL unless the agent's routes are plain shortest routes over the floor.
static Router *plain_router(const Agent *agent) {
    if (agent->monster->locomotion->find_route || is_flyer(agent))
        return NULL;
    Router *router = motion_router(agent, motion_clearance(agent));
    return router_uses_field(router) ? NULL : router;
}

// By the triangle inequality, a place in plain view of one that is a long way round is a long way round too.
static double bound_by_detours(PlaceList *list, Spot spot, double known) {
    const Agent *agent = list->agent;
    for (int i = list->detours.count - 1; i >= 0 && i >= list->detours.count - RECENT_DETOURS; i--) {
        const Detoured *other = &list->detours.items[i];
        double least = other->least_route - vec2_distance(other->spot.position, spot.position);
        if (least > known && trace_line(list->work, &agent->map->mesh, other->spot, spot, PASS_WALK) &&
            walls_are_clear(list->work, agent->map, (Segment){other->spot.position, spot.position},
                            motion_clearance(agent)))
            return least;
    }
    return known;
}

bool places_find_detour(PlaceList *list, int index) {
    const Agent *agent = list->agent;
    PlaceItem *item = &list->items.items[index];
    Spot from = *agent->motion.start;
    if (!isnan(item->route) || !plain_router(agent) || !map_is_floor(agent->map, from) ||
        !places_fit(list, index))
        return false;
    Spot to = map_locate(list->work, agent->map, place_item_point(item));
    double known = max_of(item->extent.least_route, vec2_distance(from.position, to.position)), least = known;
    if (item->extent.least_route == 0)
        least = router_least_distance(router_map(plain_router(agent)), from.triangle, from.position,
                                      to.triangle, to.position);
    item->extent.least_route = least > known ? least : bound_by_detours(list, to, known);
    return item->extent.least_route > known;
}

static void note_detour(PlaceList *list, Point goal, double route) {
    const Agent *agent = list->agent;
    const Router *router = plain_router(agent);
    double least = router && route < INFINITY ? router_least_for_estimate(router, route) : 0;
    if (least > vec2_distance(agent->motion.at, goal.at))
        PUSH(list->work, &list->detours, (Detoured){map_locate(list->work, agent->map, goal), least});
}

// An estimate also spares the search for the nearest point to a goal that is out of reach.
static double measure_route(Agent *agent, Point goal) {
    Router *router = plain_router(agent);
    if (router)
        return quantize(router_estimate_length(router, motion_point(agent), goal));
    Point points[2], waypoint = agent->motion.waypoint;
    Route route = move_route(agent, goal, points);
    agent->motion.waypoint = waypoint;
    return route.complete ? quantize(route_length(route.points, route.count)) : INFINITY;
}

static double route_to_place(PlaceList *list, int index) {
    Agent *agent = list->agent;
    PlaceItem *item = &list->items.items[index];
    Point goal = place_item_point(item);
    if (!isnan(item->route))
        return item->route;
    item->route = places_fit(list, index)
                      ? max_of(measure_route(agent, goal), quantize(vec2_distance(agent->motion.at, goal.at)))
                      : INFINITY;
    note_detour(list, goal, item->route);
    return item->route;
}

double places_route_distance(Agent *agent, Vec3 position, int index) {
    return index == NONE ? measure_route(agent, agent_point_of(agent, position))
                         : route_to_place(list_of(agent), index);
}

bool places_is_valid(PlaceList *list, int index) {
    return route_to_place(list, index) < INFINITY;
}
