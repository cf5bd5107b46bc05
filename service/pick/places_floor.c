#include "service/pick/places_floor.h"

#include "service/nav/corners.h"
#include "service/pick/places_shadow.h"

// A group is this many spacings across. Of walls that all lie within one spacing, only a few get places.
enum { GROUP_SPACINGS = 4, WALLS_PER_SPACING = 4 };

// `from` and `to` are the point's coordinates.
static void expand_point(PlaceList *list, PlaceSource point) {
    place_list_add_on_floors(list, (Vec2){point.from, point.to}, FIT_UNKNOWN);
}

// On a navmesh, even the heights of the floors at a point are worth putting off.
static void add_point(PlaceList *list, Vec2 at) {
    if (map_is_navmesh(list->agent->map))
        place_list_add_group(list, box_grown((Box){at, at}, TOLERANCE),
                             (PlaceSource){expand_point, .from = at.x, .to = at.y});
    else
        place_list_add_on_floors(list, at, FIT_UNKNOWN);
}

static bool is_wanted(const PlaceList *list, Vec2 at) {
    return place_list_reaches(list, (Box){at, at}) && !place_list_rules_out_point(list, at);
}

static Vec2 point_of_block(const PlaceList *list, PlaceSource block, unsigned points) {
    int bit = __builtin_ctz(points), column = bit % GROUP_SPACINGS, row = bit / GROUP_SPACINGS;
    return vec2_along((Vec2){block.from, block.to}, (Vec2){column, row}, list->spacing);
}

// `from` and `to` are the coordinates of the block's corner. `index` has a bit for each point that is wanted.
static void expand_block(PlaceList *list, PlaceSource block) {
    int triangle = NONE;
    for (unsigned points = (unsigned)block.index; points; points &= points - 1) {
        Vec2 at = point_of_block(list, block, points);
        if (!place_list_is_in_wall(list, at, &triangle))
            add_point(list, at);
    }
}

static void add_block(PlaceList *list, const Raster *wanted, Vec2 first, int column, int row) {
    unsigned points = 0, columns = 0;
    for (int i = 0; i < GROUP_SPACINGS; i++) {
        unsigned in_row = wanted->rows[row + i] >> column & ((1U << GROUP_SPACINGS) - 1);
        points |= in_row << i * GROUP_SPACINGS;
        columns |= in_row;
    }
    if (!points)
        return;
    Vec2 corner = vec2_along(first, (Vec2){column, row}, list->spacing);
    int first_row = __builtin_ctz(points) / GROUP_SPACINGS,
        last_row = (31 - __builtin_clz(points)) / GROUP_SPACINGS;
    Box box = {vec2_along(corner, (Vec2){__builtin_ctz(columns), first_row}, list->spacing),
               vec2_along(corner, (Vec2){31 - __builtin_clz(columns), last_row}, list->spacing)};
    place_list_add_group(list, box, (PlaceSource){expand_block, (int)points, corner.x, corner.y});
}

static Raster points_in_range(const PlaceList *list, Vec2 first) {
    Raster raster = {0};
    double last = min_of((list->bounds.high.x - first.x) / list->spacing, RASTER_SIDE - 1);
    for (int row = 0; row < RASTER_SIDE && first.y + row * list->spacing <= list->bounds.high.y; row++) {
        Span near = line_near_point((Vec2){first.x, first.y + row * list->spacing}, (Vec2){1, 0},
                                    list->centre.at, list->range + TOLERANCE);
        near = (Span){max_of(near.enter / list->spacing, 0), min_of(near.leave / list->spacing, last)};
        if (near.enter <= near.leave)
            raster.rows[row] = (2U << (int)near.leave) - (1U << (int)ceil(near.enter));
    }
    return raster;
}

void places_add_lattice(PlaceList *list) {
    double spacing = list->spacing;
    Vec2 first = {ceil(list->bounds.low.x / spacing) * spacing, ceil(list->bounds.low.y / spacing) * spacing};
    Raster wanted = points_in_range(list, first);
    for (const Looker *looker = list->lookers; looker < list->lookers + list->looker_count; looker++)
        if (looker->given.rules_out)
            visible_region_erase(&looker->region, &wanted, first, spacing);
    for (int row = 0; row < RASTER_SIDE; row += GROUP_SPACINGS)
        for (int column = 0; column < RASTER_SIDE; column += GROUP_SPACINGS)
            add_block(list, &wanted, first, column, row);
}

static void add_beside(PlaceList *list, Vec2 at, Vec2 normal) {
    at = vec2_along(at, normal, list->inset);
    if (is_wanted(list, at))
        add_point(list, at);
}

// The wall is cut into equal pieces, and each has a place at its middle.
static void add_along(PlaceList *list, Segment wall) {
    double length = vec2_distance(wall.from, wall.to), pieces = ceil(length / list->spacing);
    Vec2 direction = vec2_direction(wall.from, wall.to), normal = vec2_left(direction);
    Span near = line_near_point(vec2_along(wall.from, normal, list->inset), direction, list->centre.at,
                                list->range - TOLERANCE);
    near = (Span){max_of(near.enter, 0), min_of(near.leave, length)};
    if (near.enter >= near.leave)
        return;
    double step = length / pieces, first = (ceil(near.enter / step - 0.5) + 0.5) * step;
    int count = (int)floor((near.leave - first) / step) + 1;
    for (int i = 0; i < count; i++)
        add_beside(list, vec2_along(wall.from, direction, first + i * step), normal);
    // The only cover may be a sliver between this wall and the edge of the range.
    if (list->looker_count > 0 && near.enter > 0)
        add_beside(list, vec2_along(wall.from, direction, near.enter), normal);
    if (list->looker_count > 0 && near.leave < length)
        add_beside(list, vec2_along(wall.from, direction, near.leave), normal);
}

static void add_at_corner(PlaceList *list, const Corner *corner) {
    Vec2 before = corner->normal_before;
    add_beside(list, corner->spot.position,
               vec2_unit_or(vec2_add(before, corner->normal_after), vec2_scale(vec2_left(before), -1)));
    places_add_behind_corner(list, corner);
}

static void expand_walls(PlaceList *list, PlaceSource group);

static void add_walls_under(PlaceList *list, int index, double largest) {
    const BoxNode *node = &list->agent->map->wall_tree.nodes[index];
    Box box = box_grown(node->box, list->wall_reach);
    work_spend(list->work, 1);
    if (!node->second || box_longer_side(node->box) <= largest) {
        place_list_add_group(list, box, (PlaceSource){expand_walls, .index = index});
    } else if (place_list_reaches(list, box)) {
        add_walls_under(list, index + 1, largest);
        add_walls_under(list, node->second, largest);
    }
}

// `index` is a node of the map's tree of walls.
static void expand_walls(PlaceList *list, PlaceSource group) {
    const Map *map = list->agent->map;
    const BoxNode *node = &map->wall_tree.nodes[group.index];
    if (node->second && box_longer_side(node->box) > list->spacing) {
        add_walls_under(list, group.index + 1, INFINITY);
        add_walls_under(list, node->second, INFINITY);
        return;
    }
    int stride = (node->count + WALLS_PER_SPACING - 1) / WALLS_PER_SPACING;
    for (int i = 0; i < node->count; i += stride) {
        const Wall *wall = &map->walls[map->wall_tree.items[node->first + i]];
        if (!wall_stands(map, wall) || place_list_rules_out_wall(list, wall))
            continue;
        add_along(list, wall->line);
        Corner scratch;
        const Corner *corner = corner_after_wall(map, wall, &scratch);
        if (corner)
            add_at_corner(list, corner);
    }
}

void places_add_along_walls(PlaceList *list) {
    list->wall_reach = max_of(list->inset, places_reach_behind_corner(list)) + TOLERANCE;
    if (list->agent->map->wall_tree.node_count > 0)
        add_walls_under(list, 0, GROUP_SPACINGS * list->spacing);
}
