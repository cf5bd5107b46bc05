#include "service/pick/places_shadow.h"

#include "service/nav/ledges.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/walls.h"
#include "service/pick/places_exposure.h"

// In radii, from a shadow's edge to the body's centre. A roomy place is still hidden after the looker takes a
// step, or if the agent stops a little short.
#define ROOMY_DEPTH 1.5
#define TIGHT_DEPTH 1.0

// An edge is cut into groups of this many spacings.
enum { PIECE_SPACINGS = 2 };

// A raw level's true corner is behind the navmesh's, by the radius that it was baked for.
static double corner_error(const PlaceList *list) {
    const CollisionMesh *collision = list->agent->world->map->collision;
    return collision ? collision_settings(collision)->radius : 0;
}

// Returns the start of the line that runs beside the edge, at that depth in the shadow.
static Vec2 start_at_depth(const PlaceList *list, const ShadowEdge *edge, double depth) {
    double aside = depth * list->size + (depth > 0 ? corner_error(list) : 0);
    return vec2_along(edge->corner, vec2_left(edge->direction), edge->side * aside);
}

// Lists the parts of a line on which the body would overlap a wall, in order.
static void list_blocked(PlaceList *list, Vec2 start, Vec2 direction, Span along) {
    double clearance = list->inset - TOLERANCE / 2;
    list->spans.count = 0;
    WallScan scan;
    wall_scan_begin(
        &scan, list->work, list->agent->map,
        (Segment){vec2_along(start, direction, along.enter), vec2_along(start, direction, along.leave)},
        clearance);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Span blocked = line_near_segment(start, direction, wall->line, clearance);
        PUSH(list->work, &list->spans, blocked);
        int at = list->spans.count - 1;
        for (; at > 0 && list->spans.items[at - 1].enter > blocked.enter; at--)
            list->spans.items[at] = list->spans.items[at - 1];
        list->spans.items[at] = blocked;
        work_spend(list->work, 4 + (list->spans.count - at) / 8);
    }
}

// Shadows widen with distance, so if any point of a free stretch is hidden, its far end is. That end is left
// out only if the next piece starts there.
static void add_at_depth(PlaceList *list, const ShadowEdge *edge, PlaceSource piece, double depth) {
    Vec2 start = start_at_depth(list, edge, depth);
    Span near = line_near_point(start, edge->direction, list->centre.at, list->range - TOLERANCE);
    Span along = {max_of(near.enter, piece.from), min_of(near.leave, piece.to)};
    if (along.enter > along.leave)
        return;
    list_blocked(list, start, edge->direction, along);
    double from = along.enter;
    for (int i = 0; i <= list->spans.count && from <= along.leave; i++) {
        double to = i < list->spans.count ? min_of(list->spans.items[i].enter, along.leave) : along.leave;
        if (from <= to)
            place_list_add_on_floors(list, vec2_along(start, edge->direction, from));
        if (to - from > list->spacing)
            place_list_add_on_floors(list, vec2_along(start, edge->direction, (from + to) / 2));
        if (from < to && (to < piece.to || to >= edge->length))
            place_list_add_on_floors(list, vec2_along(start, edge->direction, to));
        from = i < list->spans.count ? max_of(from, list->spans.items[i].leave) : from;
    }
}

// `index` is the edge's, and `from` and `to` are distances along it.
static void expand_piece(PlaceList *list, PlaceSource piece) {
    LookersEdge source = list->edges.items[piece.index];
    int first = list->items.count;
    add_at_depth(list, &source.edge, piece, ROOMY_DEPTH);
    if (first == list->items.count || !places_is_cover(list, first, source.looker))
        add_at_depth(list, &source.edge, piece, TIGHT_DEPTH);
    if (piece.from == 0)
        place_list_add_on_floors(list, start_at_depth(list, &source.edge, -ROOMY_DEPTH));
}

static void add_pieces(PlaceList *list, LookersEdge source) {
    ShadowEdge edge = source.edge;
    double margin = ROOMY_DEPTH * list->size + corner_error(list) + TOLERANCE,
           step = PIECE_SPACINGS * list->spacing;
    Span near = line_near_point(edge.corner, edge.direction, list->centre.at, list->range + margin);
    near = (Span){max_of(near.enter, 0), min_of(near.leave, edge.length)};
    if (near.enter > near.leave)
        return;
    PUSH(list->work, &list->edges, source);
    double first = floor(near.enter / step);
    for (int i = 0; (first + i) * step < near.leave; i++) {
        double from = (first + i) * step, to = min_of(from + step, edge.length);
        Segment piece = {vec2_along(edge.corner, edge.direction, from),
                         vec2_along(edge.corner, edge.direction, to)};
        place_list_add_group(list, box_grown(box_around(piece), margin),
                             (PlaceSource){expand_piece, list->edges.count - 1, from, to});
    }
}

void places_add_shadows(PlaceList *list, const Looker *looker) {
    for (int i = 0; i < looker->region.sectors.count; i++) {
        ShadowEdge edge;
        // No body can cross a shorter edge.
        if (visible_region_shadow_edge(&looker->region, i, &edge) && edge.length >= list->inset)
            add_pieces(list, (LookersEdge){edge, looker});
    }
}

double places_reach_behind_corner(const PlaceList *list) {
    const Map *map = list->agent->world->map;
    bool is_needed =
        list->looker_count > 0 && map_is_navmesh(map) && (map->collision || ledges_may_exist(map));
    return is_needed ? list->spacing + ROOMY_DEPTH * list->size + corner_error(list) : 0;
}

void places_add_behind_corner(PlaceList *list, const Corner *corner) {
    for (int i = 0; i < list->looker_count && places_reach_behind_corner(list) > 0; i++) {
        Vec2 at = corner->spot.position, direction = vec2_direction(list->lookers[i].placement.point.at, at);
        bool is_before_lit = vec2_dot(corner->normal_before, direction) < 0;
        if (is_before_lit == (vec2_dot(corner->normal_after, direction) < 0))
            continue;
        ShadowEdge edge = {at, direction, list->spacing, is_before_lit ? -1 : 1};
        add_at_depth(list, &edge, (PlaceSource){.to = edge.length}, ROOMY_DEPTH);
    }
}
