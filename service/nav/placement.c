#include "service/nav/placement.h"

#include "service/nav/airspace.h"
#include "service/nav/floors.h"
#include "service/nav/ledges.h"
#include "service/nav/level/collision_mesh.h"

#define USUAL_HEIGHT 2

// The margin of a body's hit range, as a share of its height. A tall monster aims at the very top of a body,
// and feet sink into stairs.
#define COLLISION_MARGIN 0.1

double placement_usual_height(const Map *map, double radius) {
    return max_of(map->collision ? collision_settings(map->collision)->height : USUAL_HEIGHT, 2 * radius);
}

double placement_overhang(const Map *map, double radius) {
    return max_of(radius, floors_overhang(&map->floors)) + TOLERANCE;
}

Placement placement_of(Work *work, const Map *map, Point point, double radius, double height) {
    return (Placement){point, map_locate_body(work, map, point, placement_overhang(map, radius)), radius,
                       height, false};
}

Spot placement_locate_flyer(Work *work, const Map *map, Point point) {
    Spot floor = airspace_floor_under(work, map, point);
    return map_is_void(map, floor) ? floors_locate(work, map, point, ledges_widest(map)) : floor;
}

double placement_past_edge(const Map *map, const Placement *body) {
    return map_is_void(map, body->spot) ? INFINITY
                                        : vec2_distance(body->point.at, lattice_position(body->spot.exact));
}

// Only a raw level requires bodies to be posted by their feet. Elsewhere the position may be a body's middle.
Span placement_heights(const Map *map, const Placement *body) {
    double posted = body->point.height, top = posted + body->height;
    if (map->collision)
        return (Span){posted - COLLISION_MARGIN * body->height, top + COLLISION_MARGIN * body->height};
    double feet = posted - body->height / 2;
    if (map_is_navmesh(map))
        feet = max_of(feet, min_of(posted, body->spot.height) - map->floors.max_step);
    return (Span){feet - TOLERANCE, top + TOLERANCE};
}
