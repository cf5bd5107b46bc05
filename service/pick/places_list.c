#include "service/pick/places_list.h"

#include "service/nav/floors.h"

bool place_list_reaches(const PlaceList *list, Box box) {
    return vec2_distance_sq(box_nearest(box, list->centre.at), list->centre.at) <= list->range * list->range;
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
    PUSH(list->work, &list->items, (PlaceItem){{{at, at}, {height, height}, 0}, .fit = fit, .route = NAN});
}

void place_list_add_group(PlaceList *list, Box box, PlaceSource source) {
    if (place_list_reaches(list, box) && list->items.count - list->place_count < MAX_PLACE_GROUPS)
        PUSH(list->work, &list->items, (PlaceItem){{box, list->heights, 0}, .source = source});
}

void place_list_add_on_floors(PlaceList *list, Vec2 at) {
    const Agent *agent = list->agent;
    if (!map_is_navmesh(agent->map)) {
        place_list_add(list, (Point){at, agent->motion.height}, FIT_UNKNOWN);
    } else if (place_list_reaches(list, (Box){at, at})) {
        floors_list_at(list->work, agent->map, vec2_quantize(at), &list->floors);
        for (int i = 0; i < list->floors.count; i++)
            place_list_add(list, list->floors.items[i], FIT_YES);
    }
}

bool place_list_rules_out_point(const PlaceList *list, Vec2 at) {
    for (const Looker *looker = list->lookers; looker < list->lookers + list->looker_count; looker++)
        if (looker->given.rules_out && visible_region_contains(&looker->region, at))
            return true;
    return false;
}

bool place_list_rules_out(const PlaceList *list, Box box) {
    for (const Looker *looker = list->lookers; looker < list->lookers + list->looker_count; looker++)
        if (looker->given.rules_out && visible_region_covers(&looker->region, box))
            return true;
    return false;
}

double place_list_round_spacing(double least) {
    int exponent;
    return frexp(least, &exponent) == 0.5 ? least : ldexp(1, exponent);
}
