#include "service/pick/places_side.h"

#include "service/motion/platform/side_view.h"

// Places along a line are this many times closer than the lattice's, since a line has far fewer.
enum { FINER = 4 };

static double spacing_of(const PlaceList *list) {
    return place_list_round_spacing(max_of(list->spacing / FINER, list->size / 2));
}

void places_add_along_x(PlaceList *list) {
    Agent *agent = list->agent;
    double spacing = spacing_of(list), first = ceil(list->bounds.low.x / spacing);
    for (int i = 0; (first + i) * spacing <= list->bounds.high.x; i++) {
        Vec2 at = {(first + i) * spacing, agent->motion.at.y};
        // The route decides whether the body fits, since it may stand sunk in the ground.
        if (map_is_navmesh(agent->map))
            place_list_add_on_floors(list, at, FIT_UNKNOWN);
        else
            place_list_add(list, (Point){at, agent->motion.height}, FIT_YES);
    }
}

static void add_footing(PlaceList *list, const Platforms *platforms, Footing footing) {
    place_list_add(list, side_view_point(list->agent, footing_position(platforms, footing)), FIT_YES);
}

// `index` is the leg's first point. The ends of a platform are places too, since walls and ledges are there.
static void expand_leg(PlaceList *list, PlaceSource source) {
    const Platforms *platforms = side_view_get(list->agent)->platforms;
    const PlatformPoint *leg = &platforms->points[source.index];
    Span firm = platforms->items[leg->platform].firm;
    Span near = line_near_point(leg->at, vec2_direction(leg->at, leg[1].at),
                                side_view_of(list->agent->map, list->centre.at), list->range);
    double from = max_of(firm.enter, leg->along + max_of(near.enter, 0)),
           to = min_of(firm.leave, min_of(leg->along + near.leave, leg[1].along));
    if (from > to)
        return;
    double spacing = spacing_of(list), first = floor(from / spacing) + 1;
    if (from == firm.enter)
        add_footing(list, platforms, (Footing){leg->platform, from});
    for (int i = 0; (first + i) * spacing <= to; i++)
        add_footing(list, platforms, (Footing){leg->platform, (first + i) * spacing});
    if (to == firm.leave)
        add_footing(list, platforms, (Footing){leg->platform, to});
}

// As with `wander` and `flee`, a place is one that the agent can come back from.
void places_add_on_platforms(PlaceList *list) {
    const Agent *agent = list->agent;
    const SideView *view = side_view_get(agent);
    Footing from = side_view_next_footing(agent, view);
    if (from.platform == NONE)
        return;
    Vec2 centre = side_view_of(agent->map, list->centre.at);
    LegScan scan;
    leg_scan_begin(&scan, list->work, view->platforms, box_grown((Box){centre, centre}, list->range));
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        const Platform *platform = &view->platforms->items[leg->platform];
        if (platform->kind == PLATFORM_LADDER || platform->is_forbidden ||
            view->graph->component[leg->platform] != view->graph->component[from.platform])
            continue;
        Box box = box_around(side_view_of_line(agent->map, (Segment){leg->at, leg[1].at}));
        place_list_add_group(list, box_grown(box, TOLERANCE),
                             (PlaceSource){expand_leg, .index = (int)(leg - view->platforms->points)});
    }
}
