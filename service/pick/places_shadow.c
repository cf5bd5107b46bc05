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

// A raw level's true corner is sought this many of the bake's radii behind the navmesh's.
enum { CORNER_SEARCH_RADII = 3 };

// As a share of that distance.
#define CORNER_PRECISION 0.025

static double corner_error(const PlaceList *list) {
    const CollisionMesh *collision = list->agent->world->map->collision;
    return collision ? CORNER_SEARCH_RADII *
                           max_of(collision_settings(collision)->radius, list->agent->map->summary.cell)
                     : 0;
}

// Returns the start of the line that runs beside the edge, at that distance into the shadow.
static Vec2 start_beside(const ShadowEdge *edge, double aside) {
    return vec2_along(edge->corner, vec2_left(edge->direction), edge->side * aside);
}

// A navmesh stops short of a raw level's walls, so this moves the edge to where rays find it. Returns false
// if the corner hides no body, as a low wall's does not.
static bool find_true_edge(PlaceList *list, const Looker *looker, double floor, ShadowEdge *edge) {
    World *world = list->agent->world;
    const CollisionMesh *level = world->map->collision;
    Point eye = looker->level_eye;
    double most = corner_error(list), lit = 0, dark = INFINITY,
           head = floor + HEAD_SHARE * world_height_of(world, list->agent->self);
    for (int i = 1; i <= CORNER_SEARCH_RADII || dark < INFINITY; i++) {
        double aside = dark < INFINITY ? (lit + dark) / 2 : most * i / CORNER_SEARCH_RADII;
        Vec2 at = start_beside(edge, aside);
        at = vec2_along(at, vec2_direction(eye.at, at), most);
        *(collision_line_is_open(list->work, level, eye, (Point){at, head}) ? &lit : &dark) = aside;
        if (dark - lit < CORNER_PRECISION * most) {
            edge->corner = start_beside(edge, dark);
            edge->direction = vec2_direction(eye.at, edge->corner);
            return true;
        }
    }
    return false;
}

// Lists the walls that a body could overlap beside that piece of the edge, at either depth.
static void list_walls(PlaceList *list, const ShadowEdge *edge, PlaceSource piece) {
    const Map *map = list->agent->map;
    Vec2 start = start_beside(edge, (ROOMY_DEPTH + TIGHT_DEPTH) / 2 * list->size);
    Segment line = {vec2_along(start, edge->direction, piece.from),
                    vec2_along(start, edge->direction, piece.to)};
    BoxScan scan;
    box_scan_begin(&scan, list->work, &map->wall_tree, line,
                   list->inset + (ROOMY_DEPTH - TIGHT_DEPTH) / 2 * list->size);
    list->walls.count = 0;
    for (int index; (index = box_scan_next(&scan)) != NONE;)
        if (wall_stands(map, &map->walls[index]))
            PUSH(list->work, &list->walls, map->walls[index].line);
}

// Lists the parts of a line on which the body would overlap one of those walls, in order.
static void list_blocked(PlaceList *list, Vec2 start, Vec2 direction, Span along) {
    double clearance = list->inset - TOLERANCE / 2;
    list->spans.count = 0;
    for (int i = 0; i < list->walls.count; i++) {
        if (segment_is_beside_line(list->walls.items[i], start, direction, clearance))
            continue;
        Span blocked = line_near_segment(start, direction, list->walls.items[i], clearance);
        if (blocked.enter >= along.leave || blocked.leave <= along.enter)
            continue;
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
static void add_on_stretch(PlaceList *list, const ShadowEdge *edge, PlaceSource piece, Vec2 start,
                           Span free) {
    double from = free.enter, to = free.leave;
    place_list_add_on_floors(list, vec2_along(start, edge->direction, from), FIT_YES);
    if (to - from > list->spacing)
        place_list_add_on_floors(list, vec2_along(start, edge->direction, (from + to) / 2), FIT_YES);
    if (from < to && (to < piece.to || to >= edge->length))
        place_list_add_on_floors(list, vec2_along(start, edge->direction, to), FIT_YES);
}

// A stretch that is clear of the walls' faces is all on the floor, or all inside a wall. Returns whether
// the first stretch has places.
static bool add_at_depth(PlaceList *list, const ShadowEdge *edge, PlaceSource piece, double depth) {
    Vec2 start = start_beside(edge, depth * list->size);
    Span near = line_near_point(start, edge->direction, list->centre.at, list->range - TOLERANCE);
    Span along = {max_of(near.enter, piece.from), min_of(near.leave, piece.to)};
    if (along.enter > along.leave)
        return false;
    list_blocked(list, start, edge->direction, along);
    double from = along.enter;
    int triangle = NONE, first = list->items.count;
    bool starts_in_wall = false;
    for (int i = 0; i <= list->spans.count && from <= along.leave; i++) {
        double to = i < list->spans.count ? min_of(list->spans.items[i].enter, along.leave) : along.leave;
        if (from <= to && place_list_is_in_wall(list, vec2_along(start, edge->direction, from), &triangle))
            starts_in_wall |= first == list->items.count;
        else if (from <= to)
            add_on_stretch(list, edge, piece, start, (Span){from, to});
        from = i < list->spans.count ? max_of(from, list->spans.items[i].leave) : from;
    }
    return !starts_in_wall && first < list->items.count;
}

// Cover from two lookers may be a small patch, whose corners are where the edges of their shadows cross.
static void add_at_crossings(PlaceList *list, LookersEdge source, PlaceSource piece) {
    double aside = TIGHT_DEPTH * list->size;
    Vec2 start = start_beside(&source.edge, aside);
    work_spend(list->work, list->edges.count);
    for (const LookersEdge *other = list->edges.items; other < list->edges.items + list->edges.count;
         other++) {
        double slant = vec2_cross(source.edge.direction, other->edge.direction);
        if (other->looker <= source.looker || slant == 0)
            continue;
        Vec2 offset = vec2_sub(start_beside(&other->edge, aside), start);
        double along = vec2_cross(offset, other->edge.direction) / slant,
               along_other = vec2_cross(offset, source.edge.direction) / slant;
        if (along >= piece.from && along <= piece.to && along_other >= 0 && along_other <= other->edge.length)
            place_list_add_on_floors(list, vec2_along(start, source.edge.direction, along), FIT_UNKNOWN);
    }
}

// `index` is the edge's, and `from` and `to` are distances along it.
static void expand_piece(PlaceList *list, PlaceSource piece) {
    LookersEdge source = list->edges.items[piece.index];
    int first = list->items.count;
    list_walls(list, &source.edge, piece);
    if (!add_at_depth(list, &source.edge, piece, ROOMY_DEPTH) || !places_is_cover(list, first, source.looker))
        add_at_depth(list, &source.edge, piece, TIGHT_DEPTH);
    if (list->looker_count > 1)
        add_at_crossings(list, source, piece);
    Vec2 peek = start_beside(&source.edge, -ROOMY_DEPTH * list->size);
    if (piece.from == 0 && !place_list_rules_out_point(list, peek))
        place_list_add_on_floors(list, peek, FIT_UNKNOWN);
}

static void add_pieces(PlaceList *list, LookersEdge source) {
    ShadowEdge edge = source.edge;
    double margin = ROOMY_DEPTH * list->size + TOLERANCE, step = PIECE_SPACINGS * list->spacing;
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

// `index` is the edge's, and `from` is the height of the floor at its corner, roughly.
static void expand_raw_edge(PlaceList *list, PlaceSource group) {
    LookersEdge source = list->edges.items[group.index];
    Spot floor = map_locate_body(list->work, list->agent->world->map, (Point){source.edge.corner, group.from},
                                 list->size);
    if (find_true_edge(list, source.looker, floor.height, &source.edge))
        add_pieces(list, source);
}

static void add_edge(PlaceList *list, LookersEdge source, double floor) {
    if (!list->agent->world->map->collision) {
        add_pieces(list, source);
        return;
    }
    // Moving the corner swings the edge round the looker.
    ShadowEdge edge = source.edge;
    double distance = vec2_distance(source.looker->given.placement.point.at, edge.corner) + TOLERANCE,
           margin = corner_error(list) * (1 + edge.length / distance) + ROOMY_DEPTH * list->size;
    Box box = box_around((Segment){edge.corner, vec2_along(edge.corner, edge.direction, edge.length)});
    PUSH(list->work, &list->edges, source);
    place_list_add_group(list, box_grown(box, margin),
                         (PlaceSource){expand_raw_edge, list->edges.count - 1, .from = floor});
}

void places_add_shadows(PlaceList *list, const Looker *looker) {
    for (int i = 0; i < looker->region.sectors.count; i++) {
        ShadowEdge edge;
        // No body can cross a shorter edge.
        if (visible_region_shadow_edge(&looker->region, i, &edge) && edge.length >= list->inset)
            add_edge(list, (LookersEdge){edge, looker}, looker->eye.height);
    }
}

static double length_behind_corner(const PlaceList *list) {
    return list->spacing + corner_error(list);
}

double places_reach_behind_corner(const PlaceList *list) {
    const Map *map = list->agent->world->map;
    bool is_needed =
        list->looker_count > 0 && map_is_navmesh(map) && (map->collision || ledges_may_exist(map));
    return is_needed ? length_behind_corner(list) + ROOMY_DEPTH * list->size + corner_error(list) : 0;
}

void places_add_behind_corner(PlaceList *list, const Corner *corner) {
    for (int i = 0; i < list->looker_count && places_reach_behind_corner(list) > 0; i++) {
        Vec2 at = corner->spot.position,
             direction = vec2_direction(list->lookers[i].given.placement.point.at, at);
        bool is_before_lit = vec2_dot(corner->normal_before, direction) < 0;
        if (is_before_lit == (vec2_dot(corner->normal_after, direction) < 0))
            continue;
        ShadowEdge edge = {at, direction, length_behind_corner(list), is_before_lit ? -1 : 1};
        add_edge(list, (LookersEdge){edge, &list->lookers[i]}, corner->spot.height);
    }
}
