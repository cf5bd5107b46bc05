#include "service/pick/places.h"

#include "service/motion/flight_course.h"
#include "service/motion/move.h"
#include "service/nav/line_of_sight.h"
#include "service/pick/places_exposure.h"
#include "service/pick/places_floor.h"
#include "service/pick/places_shadow.h"
#include "service/pick/places_side.h"
#include "service/pick/subject.h"

// The lattice has at most this many spacings in the range, and over half as many unless the body is too big.
enum { SPACINGS_IN_RANGE = 8 };

static PlaceList *list_of(const Agent *agent) {
    return agent->world->batch.place_scratch;
}

// A range that takes in more than the whole map is no reason for a coarser lattice.
static void set_range(PlaceList *list, double range) {
    const MapSummary *summary = &list->agent->map->summary;
    list->range = min_of(range, 4 * MAX_COORDINATE);
    list->bounds = summary->area < INFINITY ? summary->box : ENDLESS_BOX;
    double across = min_of(list->range, box_longer_side(list->bounds));
    list->spacing = place_list_round_spacing(max_of(across / SPACINGS_IN_RANGE, list->size));
    Box square = box_grown((Box){list->centre.at, list->centre.at}, list->range);
    list->bounds = (Box){box_nearest(list->bounds, square.low), box_nearest(list->bounds, square.high)};
}

static void add_looker(PlaceList *list, const Placement *placement) {
    const Map *map = list->agent->world->map;
    Looker *looker = &list->lookers[list->looker_count++];
    looker->placement = *placement;
    looker->eye = line_of_sight_spot(list->work, map, placement);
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
        for (int i = 0; i < list->looker_count; i++)
            places_add_shadows(list, &list->lookers[i]);
        places_add_lattice(list);
        places_add_along_walls(list);
    }
}

Places places_list(Agent *agent, Vec3 centre, double range) {
    World *world = agent->world;
    if (!world->batch.place_scratch)
        world->batch.place_scratch = NEW(world->work, PlaceList, 1);
    PlaceList *list = list_of(agent);
    list->agent = agent;
    list->work = world->work;
    list->centre = agent_point_of(agent, centre);
    list->size = monster_size(agent->monster);
    // A navmesh is already shrunk by the body's radius, but a place on its very edge could round off it.
    list->inset = max_of(motion_clearance(agent), list->size / 16);
    list->items.count = list->edges.count = list->looker_count = list->positions.count = 0;
    if (!(range >= 0))
        return (Places){0};
    set_range(list, range);
    Subject target = subject_of_pick(agent, PICK_TARGET);
    if (target.exists) {
        Placement looker = placement_of(world->work, world->map, agent_point_of(agent, target.position),
                                        DEFAULT_RADIUS, placement_usual_height(world->map, 0));
        add_looker(list, &looker);
    }
    add_groups(list);
    int count = 0;
    for (int i = 0; i < list->items.count; i++)
        if (list->items.items[i].source.expand)
            list->items.items[i].source.expand(list, list->items.items[i].source);
    for (int i = 0; i < list->items.count; i++) {
        PlaceItem item = list->items.items[i];
        if (item.source.expand)
            continue;
        list->items.items[count++] = item;
        PUSH(list->work, &list->positions, world_of(world->map->plane, item.box.low, item.height));
    }
    return (Places){list->positions.items, count};
}

// The router's own distance spares the search for the nearest point to a goal that is out of reach. With a
// flow field, though, it is a cost and not a length.
static double measure_route(Agent *agent, Point goal) {
    if (!agent->monster->locomotion->find_route && !is_flyer(agent)) {
        Router *router = motion_router(agent, motion_clearance(agent));
        if (!router_uses_field(router))
            return quantize(router_distance(router, motion_point(agent), goal, INFINITY));
    }
    Point points[2], waypoint = agent->motion.waypoint;
    Route route = move_route(agent, goal, points);
    agent->motion.waypoint = waypoint;
    return route.complete ? quantize(route_length(route.points, route.count)) : INFINITY;
}

double places_route_distance(Agent *agent, Vec3 position, int index) {
    Point goal = agent_point_of(agent, position);
    if (index == NONE)
        return measure_route(agent, goal);
    PlaceList *list = list_of(agent);
    PlaceItem *item = &list->items.items[index];
    if (isnan(item->route))
        item->route = places_fit(list, index) ? max_of(measure_route(agent, goal),
                                                       quantize(vec2_distance(agent->motion.at, goal.at)))
                                              : INFINITY;
    return item->route;
}

bool places_is_valid(Agent *agent, int index) {
    return places_route_distance(agent, list_of(agent)->positions.items[index], index) < INFINITY;
}

bool places_is_exposed(Agent *agent, const Placement *looker, Vec3 position, int index) {
    PlaceList *list = list_of(agent);
    for (int i = 0; index != NONE && i < list->looker_count; i++)
        if (spots_equal(list->lookers[i].placement.spot, looker->spot))
            return places_show_listed(list, index, &list->lookers[i]);
    return places_show_body(agent, looker, line_of_sight_spot(agent->world->work, agent->world->map, looker),
                            agent_point_of(agent, position));
}
