#include "api/importers/tiled/wall_builder.h"

#include <stdlib.h>

// A bake's polygon union takes up to a millisecond for each shape. Boxes count as shapes only after joining.
enum { MAX_SHAPES = 25000, MAX_CORNERS = 400000, MAX_BOXES = 2000000 };

WallBuilder wall_builder_begin_shapes(Faults *faults, const TiledMap *map, double scale) {
    return (WallBuilder){faults, map, scale, .cell_value = SURFACE_WALL, .extent = EMPTY_BOX};
}

WallBuilder wall_builder_begin(Faults *faults, const TiledMap *map, double scale) {
    WallBuilder builder = wall_builder_begin_shapes(faults, map, scale);
    if (!map->is_infinite) {
        builder.cells = NEW(faults->work, uint8_t, map->width * map->height);
        builder.extent = (Box){{0, 0}, {map->width * map->cell_size.x, map->height * map->cell_size.y}};
    }
    return builder;
}

static bool refuse_for_size(const WallBuilder *builder) {
    return tiled_refuse(
        builder->faults, builder->layer ? builder->layer->location : (TiledLocation){0}, "limit",
        "the map passes the limit of 25,000 shapes or 400,000 corners; whole cells of a finite "
        "map do not count");
}

bool wall_builder_count_corners(WallBuilder *builder, int corners) {
    builder->corners += corners;
    return (builder->corners <= MAX_CORNERS &&
            builder->contours.count + builder->doors.count <= MAX_SHAPES) ||
           refuse_for_size(builder);
}

bool wall_builder_move_to_map(WallBuilder *builder, Vec2 *point) {
    *point = vec2_add(*point, builder->layer->offset);
    builder->extent = box_with(builder->extent, *point);
    if (fabs(point->x * builder->scale) <= MAX_COORDINATE &&
        fabs(point->y * builder->scale) <= MAX_COORDINATE)
        return true;
    Faults *faults = builder->faults;
    return tiled_refuse(faults, builder->object ? builder->object->location : builder->layer->location,
                        "limit", "%s in the layer %s reaches past the limit on a coordinate, 1e7",
                        builder->object ? tiled_describe(faults, builder->object) : "a tile",
                        faults_quote(faults, builder->layer->name));
}

static bool move_contour_to_map(WallBuilder *builder, Contour contour) {
    for (int i = 0; i < contour.count; i++)
        if (!wall_builder_move_to_map(builder, &contour.points[i]))
            return false;
    return wall_builder_count_corners(builder, contour.is_closed ? contour.count : 4 * contour.count);
}

// Extends `box` over `next`, if `next` spans the same rows and starts inside or touching `box`.
static bool join_along_x(Box *box, Box next) {
    bool joins = box->low.y == next.low.y && box->high.y == next.high.y && box->low.x <= next.low.x &&
                 next.low.x <= box->high.x;
    if (joins)
        box->high.x = max_of(box->high.x, next.high.x);
    return joins;
}

bool wall_builder_add_box(WallBuilder *builder, Box box) {
    builder->wall_count++;
    if (!wall_builder_move_to_map(builder, &box.low) || !wall_builder_move_to_map(builder, &box.high))
        return false;
    if (builder->boxes.count == 0 || !join_along_x(&builder->boxes.items[builder->boxes.count - 1], box))
        PUSH(builder->faults->work, &builder->boxes, box);
    return builder->boxes.count <= MAX_BOXES || refuse_for_size(builder);
}

bool wall_builder_add_cells(WallBuilder *builder, double column, double row, int count) {
    const TiledMap *map = builder->map;
    Vec2 size = map->cell_size,
         shift = {builder->layer->offset.x / size.x, builder->layer->offset.y / size.y};
    if (!builder->cells || shift.x != floor(shift.x) || shift.y != floor(shift.y))
        return wall_builder_add_box(
            builder, (Box){{column * size.x, row * size.y}, {(column + count) * size.x, (row + 1) * size.y}});
    builder->wall_count++;
    int from = (int)clamp(column + shift.x, 0, map->width),
        to = (int)clamp(column + shift.x + count, 0, map->width);
    if (row + shift.y >= 0 && row + shift.y < map->height)
        memset(builder->cells + (int)(row + shift.y) * map->width + from, builder->cell_value,
               (size_t)(to - from));
    return true;
}

bool wall_builder_add_wall(WallBuilder *builder, Contour contour) {
    builder->wall_count++;
    PUSH(builder->faults->work, &builder->contours, contour);
    return move_contour_to_map(builder, contour);
}

bool wall_builder_add_door(WallBuilder *builder, Contour contour) {
    PUSH(builder->faults->work, &builder->doors, (DoorContour){builder->object, contour, NULL});
    return move_contour_to_map(builder, contour);
}

static int compare_by_rows(const void *left, const void *right) {
    const Box *a = left, *b = right;
    return a->low.y != b->low.y     ? compare_numbers(a->low.y, b->low.y)
           : a->high.y != b->high.y ? compare_numbers(a->high.y, b->high.y)
                                    : compare_numbers(a->low.x, b->low.x);
}

// Joins boxes along x, and returns how many remain.
static int join_in_rows(Box *boxes, int count) {
    if (count > 1)
        qsort(boxes, (size_t)count, sizeof *boxes, compare_by_rows);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (kept == 0 || !join_along_x(&boxes[kept - 1], boxes[i]))
            boxes[kept++] = boxes[i];
    return kept;
}

static void transpose(Box *boxes, int count) {
    for (int i = 0; i < count; i++)
        boxes[i] = (Box){{boxes[i].low.y, boxes[i].low.x}, {boxes[i].high.y, boxes[i].high.x}};
}

static int join_in_columns(Box *boxes, int count) {
    transpose(boxes, count);
    count = join_in_rows(boxes, count);
    transpose(boxes, count);
    return count;
}

static void add_polygons(const WallBuilder *builder, Contour contour, Polygons *polygons) {
    Work *work = builder->faults->work;
    double scale = builder->scale,
           half_width = thicken_half_width(scale, box_longer_side(builder->extent) * scale);
    contour = contour_transform(contour_copy(work, contour), (Transform2D){{scale, 0}, {0, scale}, {0, 0}});
    thicken_add_walls(work, contour, half_width, polygons);
}

bool wall_builder_take_polygons(WallBuilder *builder, bool joins_rows, Polygons *polygons) {
    Work *work = builder->faults->work;
    int box_count = join_in_rows(builder->boxes.items, builder->boxes.count);
    if (joins_rows)
        box_count = join_in_columns(builder->boxes.items, box_count);
    for (int i = 0; i < box_count && i <= MAX_SHAPES; i++)
        PUSH(work, &builder->contours, contour_of_box(work, builder->boxes.items[i]));
    if (!wall_builder_count_corners(builder, 4 * box_count))
        return false;
    for (int i = 0; i < builder->contours.count; i++)
        add_polygons(builder, builder->contours.items[i], polygons);
    builder->boxes.count = builder->contours.count = 0;
    return polygons->count <= MAX_SHAPES || refuse_for_size(builder);
}

bool wall_builder_finish(WallBuilder *builder, Layout *layout) {
    Work *work = builder->faults->work;
    const TiledMap *map = builder->map;
    builder->layer = NULL;
    Polygons obstacles = {0};
    if (!wall_builder_take_polygons(builder, true, &obstacles))
        return false;
    LayoutDoor *doors = NEW(work, LayoutDoor, builder->doors.count);
    int shape_count = obstacles.count;
    for (int i = 0; i < builder->doors.count; i++) {
        Polygons parts = {0};
        add_polygons(builder, builder->doors.items[i].contour, &parts);
        doors[i] = (LayoutDoor){builder->doors.items[i].id, parts.items[0], parts.items + 1, parts.count - 1};
        shape_count += parts.count;
    }
    if (shape_count > MAX_SHAPES)
        return refuse_for_size(builder);
    if (builder->cells)
        layout->grid = (Grid){builder->cells, map->width, map->height,
                              .cell_size = vec2_scale(map->cell_size, builder->scale)};
    layout->obstacles = obstacles.items;
    layout->obstacle_count = obstacles.count;
    layout->doors = doors;
    layout->door_count = builder->doors.count;
    return true;
}
