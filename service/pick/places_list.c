#include "service/pick/places_list.h"

#include "service/nav/floors.h"
#include "service/nav/locate.h"

bool place_list_reaches(const PlaceList *list, Box box) {
    return vec2_distance_sq(box_nearest(box, list->centre.at), list->centre.at) <= list->range * list->range;
}

// A compound literal would first be zeroed whole, which takes longer than the rest of this.
static void add_item(PlaceList *list, Box box, Span heights, PlaceSource source, Fit fit) {
    RESERVE(list->work, &list->items, 1);
    PlaceItem *item = &list->items.items[list->items.count++];
    item->extent = (Extent){box, heights, 0};
    item->source = source;
    item->fit = fit;
    item->route = NAN;
}

void place_list_add(PlaceList *list, Point point, Fit fit) {
    double rise = map_is_navmesh(list->agent->map)
                      ? max_of(fabs(point.height - list->centre.height) - list->altitude, 0)
                      : 0;
    if (vec2_distance_sq(point.at, list->centre.at) + rise * rise > list->range * list->range ||
        !vec2_equal(point.at, vec2_in_bounds(point.at)) || list->place_count == MAX_PLACES)
        return;
    list->place_count++;
    Vec2 at = vec2_quantize(point.at);
    double height = quantize(point.height);
    add_item(list, (Box){at, at}, (Span){height, height}, (PlaceSource){0}, fit);
}

void place_list_add_group(PlaceList *list, Box box, PlaceSource source) {
    if (place_list_reaches(list, box) && list->items.count - list->place_count < MAX_PLACE_GROUPS)
        add_item(list, box, list->heights, source, FIT_UNKNOWN);
}

void place_list_add_on_floors(PlaceList *list, Vec2 at, Fit fit) {
    const Agent *agent = list->agent;
    if (!map_is_navmesh(agent->map)) {
        place_list_add(list, (Point){at, agent->motion.height}, fit);
    } else if (place_list_reaches(list, (Box){at, at})) {
        floors_list_at(list->work, agent->map, vec2_quantize(at), &list->floors);
        for (int i = 0; i < list->floors.count; i++)
            place_list_add(list, list->floors.items[i], FIT_YES);
    }
}

bool place_list_is_in_wall(PlaceList *list, Vec2 at, int *triangle) {
    const Map *map = list->agent->map;
    if (map_is_navmesh(map))
        return false;
    *triangle = *triangle == NONE ? map_locate(list->work, map, (Point){at, 0}).triangle
                                  : mesh_walk_to(list->work, &map->mesh, *triangle, lattice_of(at));
    return !mesh_passable(&map->mesh, *triangle, PASS_WALK);
}

bool place_list_rules_out_point(const PlaceList *list, Vec2 at) {
    for (const Looker *looker = list->lookers; looker < list->lookers + list->looker_count; looker++)
        if (looker->given.rules_out && visible_region_contains(&looker->region, at))
            return true;
    return false;
}

// A body that touches a wall in sight shows.
bool place_list_rules_out_wall(const PlaceList *list, const Wall *wall) {
    const Map *map = list->agent->map;
    if (map->stored || map->mesh.origin != list->agent->world->map->mesh.origin)
        return false;
    for (const Looker *looker = list->lookers; looker < list->lookers + list->looker_count; looker++)
        if (looker->given.rules_out && visible_region_has_wall(&looker->region, wall->edge))
            return true;
    return false;
}

double place_list_round_spacing(double least) {
    int exponent;
    return frexp(least, &exponent) == 0.5 ? least : ldexp(1, exponent);
}
