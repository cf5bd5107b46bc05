#include "service/motion/door_opening.h"

#include "service/nav/doors.h"
#include "service/nav/floors.h"

// A body that has run into a door is within this share of its size from it.
#define TOUCHING 1e-3

// Of overlapping doors, returns the door with the lowest id.
static const Door *closed_door_over(const Agent *agent, int triangle) {
    const MapChanges *changes = &agent->world->changes;
    const Door *found = NULL;
    for (int i = 0; i < changes->closed_door_count; i++) {
        const Door *door = doors_find(agent->map, changes->closed_doors[i]);
        work_spend(agent->world->work, 1 + (door ? door->triangle_count / 8 : 0));
        for (int j = 0; door && (!found || door < found) && j < door->triangle_count; j++)
            if (door->triangles[j] == triangle)
                found = door;
    }
    return found;
}

const Door *door_opening_find_at(const Agent *agent, Point point, double reach) {
    const Map *map = agent->map, *opened = agent->view->for_routes;
    int nearest = NONE;
    double least = INFINITY;
    WallScan scan;
    wall_scan_begin_at(&scan, agent->world->work, map, point.at, motion_clearance(agent) + reach);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        int beyond = edge_cross(&opened->mesh, wall->edge, PASS_WALK);
        double distance = sqrt(segment_distance_sq(wall->line, point.at));
        if (beyond != NONE && map_is_navmesh(map))
            distance += floors_gap(slope_height_within(mesh_slope(&map->mesh, wall->edge / 3), point.at),
                                   point.height);
        if (beyond != NONE && distance < least) {
            least = distance;
            nearest = beyond / 3;
        }
    }
    return nearest == NONE ? NULL : closed_door_over(agent, nearest);
}

const Door *door_opening_find(const Agent *agent, Route route, double most, double *distance) {
    double reach = TOUCHING * monster_size(agent->monster);
    *distance = 0;
    if (agent->view->for_routes->doors_key == agent->map->doors_key || motion_has_room(agent, most))
        return NULL;
    for (int i = 1; i < route.count && *distance < most && !route_has_link_at(route, i - 1); i++) {
        Point from = route.points[i - 1], to = route.points[i];
        Vec2 direction = vec2_direction(from.at, to.at);
        double length = min_of(vec2_distance(from.at, to.at), most - *distance);
        double run =
            motion_sweep_from(agent, map_locate(agent->world->work, agent->map, from), direction, length);
        // A side-scroller's route ends at the first wall.
        if (run < length || (is_on_x_axis(agent->monster) && !route.complete && length < most - *distance)) {
            Point stop = spot_point(
                map_follow(agent->world->work, agent->map, from, to, vec2_along(from.at, direction, run)));
            const Door *door = door_opening_find_at(agent, stop, reach);
            if (door) {
                *distance += run;
                return door;
            }
        }
        *distance += length;
    }
    return NULL;
}

const Door *door_opening_find_at_exit(const Agent *agent, Point exit) {
    if (agent->view->for_routes->doors_key == agent->map->doors_key)
        return NULL;
    Spot spot = map_locate(agent->world->work, agent->view->for_routes, exit);
    return map_is_floor(agent->map, spot) ? door_opening_find_at(agent, exit, -TOLERANCE)
                                          : closed_door_over(agent, spot.triangle);
}

void door_opening_wait(Agent *agent, const Door *door) {
    agent_emit(agent, (Event){EVENT_OPEN_DOOR, .name = door->id,
                              .position = agent_world_of(agent, agent->motion.at)});
    agent->motion.seconds_left = 0;
    agent->motion.steered = true;
    if (agent->explanation)
        agent->explanation->waits_for = door->id;
}
