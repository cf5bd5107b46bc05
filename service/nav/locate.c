#include "service/nav/locate.h"

#include "service/nav/floors.h"
#include "service/nav/walls.h"

static Spot locate_on_flat(Work *work, const Map *map, Point point) {
    const GridLayout *grid = &map->location_grid.layout;
    int column = (int)clamp((point.at.x - grid->origin.x) / grid->cell_size, 0, grid->columns - 1);
    int row = (int)clamp((point.at.y - grid->origin.y) / grid->cell_size, 0, grid->rows - 1);
    Spot spot = {point.at, lattice_of(point.at), .height = point.height};
    int start = map->location_grid.triangles[row * grid->columns + column];
    spot.triangle = mesh_walk_to(work, &map->mesh, start, spot.exact);
    if (map_is_floor(map, spot))
        return spot;
    Fan fan = fan_around(&map->mesh, spot.triangle, spot.exact, PASS_ANY);
    for (int triangle; (triangle = fan_next(&fan)) != NONE; work_spend(work, 1))
        if (map->mesh.surface[triangle] < map->mesh.surface[spot.triangle])
            spot.triangle = triangle;
    return spot;
}

Spot map_locate_body(Work *work, const Map *map, Point point, double radius) {
    return map_is_navmesh(map) ? floors_locate(work, map, point, radius) : locate_on_flat(work, map, point);
}

Spot map_locate(Work *work, const Map *map, Point point) {
    return map_locate_body(work, map, point, 0);
}

Spot map_follow_from(Work *work, const Map *map, Spot from, Point waypoint, Vec2 to) {
    if (vec2_equal(from.position, to))
        return from;
    return vec2_distance(to, waypoint.at) <= TOLERANCE ? map_locate(work, map, (Point){to, waypoint.height})
                                                       : floors_follow_toward(work, map, from, waypoint, to);
}

Spot map_follow(Work *work, const Map *map, Point from, Point waypoint, Vec2 to) {
    return map_is_navmesh(map) ? map_follow_from(work, map, map_locate(work, map, from), waypoint, to)
                               : map_locate(work, map, (Point){to, from.height});
}

bool map_body_fits(Work *work, const Map *map, Spot spot, double radius, int island) {
    return map_is_floor(map, spot) && (island == NONE || map_island(map, spot.triangle) == island) &&
           walls_are_clear(work, map, (Segment){spot.position, spot.position}, map_clearance(map, radius));
}

bool map_is_same_floor(Work *work, const Map *map, Spot a, Spot b) {
    return !map_is_navmesh(map) || floors_are_same(work, map, a, b);
}
