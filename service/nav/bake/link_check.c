#include "service/nav/bake/link_check.h"

#include "service/nav/links.h"
#include "service/nav/locate.h"
#include "service/nav/walls.h"

// The nearest floor within `reach`, or else the spot itself.
static Spot nearest_floor(Work *work, const Map *map, Spot spot, double reach) {
    Spot best = spot;
    WallScan scan;
    wall_scan_begin_at(&scan, work, map, spot.position, reach + TOLERANCE);
    double least = INFINITY;
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Vec2 at = segment_nearest(wall->line, spot.position);
        if (vec2_distance(at, spot.position) >= least)
            continue;
        least = vec2_distance(at, spot.position);
        best = map_locate(work, map, (Point){at, spot.height});
        // Rounding can leave a point of a slanted wall just inside the wall.
        if (!map_is_floor(map, best))
            best = map_locate(
                work, map,
                (Point){vec2_along(at, vec2_left_normal(wall->line.from, wall->line.to), TOLERANCE),
                        spot.height});
    }
    return map_is_floor(map, best) ? best : spot;
}

static Spot place_end(Work *work, const Map *map, Spot end, double reach) {
    Spot spot = links_locate_end(work, map, end);
    return map_is_floor(map, spot) || map_is_navmesh(map) || reach == 0
               ? spot
               : nearest_floor(work, map, spot, reach);
}

static BakeFaultKind fault_of(const Map *map, const Link *link) {
    double length =
        map_is_navmesh(map) ? link_length(link) : vec2_distance(link->from.position, link->to.position);
    return !map_is_floor(map, link->from) ? BAKE_LINK_FROM_OFF_FLOOR
           : !map_is_floor(map, link->to) ? BAKE_LINK_TO_OFF_FLOOR
           : length <= TOLERANCE          ? BAKE_LINK_OF_NO_LENGTH
                                          : BAKE_OK;
}

BakeFault link_check_all(Work *work, const Map *map, const Layout *layout, LinkList *links) {
    for (int i = 0; i < layout->link_count; i++) {
        Link link = layout->links[i];
        link.kind = link.kind ? link.kind : "";
        link.from = place_end(work, map, link.from, layout->link_reach);
        link.to = place_end(work, map, link.to, layout->link_reach);
        BakeFaultKind fault = fault_of(map, &link);
        if (fault == BAKE_OK)
            PUSH(work, links, link);
        else if (!layout->drops_bad_links && !layout_is_accepted(layout))
            return (BakeFault){fault, .index = i};
    }
    return (BakeFault){.kind = BAKE_OK};
}
