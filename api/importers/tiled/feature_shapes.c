#include "api/importers/tiled/feature_shapes.h"

#include "api/importers/tiled/features.h"

static const Field AREA_PROPERTIES[] = {AREA_EFFECT_FIELDS(0), {0}};

// The cells of one layer that are one-way obstacles, or that are all the same area.
typedef struct {
    bool is_one_way;
    Area area;
    WallBuilder shapes;
} CellGroup;

// The group of a tile, for the layer in which it was last seen. The group is NULL if the tile is skipped.
typedef struct {
    const TiledLayer *layer;
    CellGroup *group;
} TileGroup;

struct CellShapes {
    ColliderCache colliders;
    TileGroup **by_tileset;   // indexed by tileset, then by tile
    TileGroup of_undescribed; // for tiles that no tileset describes
    LIST(CellGroup *) groups; // of the current layer
    json_t *group_by_key;     // indices of `groups`
    uint8_t *grid;            // as Grid.areas
    LIST(Area) legend;
};

static bool read_area(const FeatureBuilder *builder, FeatureSource source, Feature feature, Area *area) {
    *area = PLAIN_AREA;
    area->kind = feature_default_kind(builder->map, source, source.object ? source.object->name : "");
    if (feature != FEATURE_ONE_WAY && !feature_read(builder, source, AREA_PROPERTIES, area))
        return false;
    if (feature == FEATURE_LADDER || feature_of_name(area->kind) == FEATURE_LADDER)
        area->kind = LADDER_KIND;
    return true;
}

// One-way boxes are not joined from row to row, since a platformer can stand on each row.
static bool take_shapes(FeatureBuilder *builder, WallBuilder *shapes, bool is_one_way, Area area) {
    if (shapes->wall_count > 0)
        feature_use_layer(builder, shapes->layer);
    Polygons *polygons = is_one_way ? &builder->one_way : &builder->area_shapes;
    int count_before = polygons->count;
    shapes->corners += builder->corners;
    if (!wall_builder_take_polygons(shapes, !is_one_way, polygons)) {
        polygons->count = count_before;
        return false;
    }
    builder->corners = shapes->corners;
    while (builder->areas.count < builder->area_shapes.count)
        PUSH(builder->faults->work, &builder->areas, area);
    return true;
}

// A ladder's rails may have narrow shapes, but its whole cell is climbed.
static LayerRole role_of(Feature feature, TileFound found) {
    return feature != FEATURE_LADDER && found.tile && found.tile->shapes.count > 0 && !found.tileset->file
               ? WALLS_BY_TILESET
               : WALLS_ALL;
}

// Whole cells are cheap in the grid, but every polygon covers the grid. So once an area is a polygon, the
// areas of later layers are polygons too.
static void use_grid(FeatureBuilder *builder, CellGroup *group) {
    const TiledMap *map = builder->map;
    CellShapes *cells = builder->cells;
    if (group->is_one_way || map->is_infinite || builder->areas.count > 0 ||
        cells->legend.count == MAX_LEGEND_AREAS)
        return;
    if (!cells->grid)
        cells->grid = NEW(builder->faults->work, uint8_t, map->width * map->height);
    PUSH(builder->faults->work, &cells->legend, group->area);
    group->shapes.cells = cells->grid;
    group->shapes.cell_value = (uint8_t)cells->legend.count;
}

// Returns NULL if it added a fault.
static CellGroup *find_group(FeatureBuilder *builder, FeatureSource source, Feature feature) {
    Work *work = builder->faults->work;
    CellShapes *cells = builder->cells;
    CellGroup group = {feature == FEATURE_ONE_WAY, .shapes = feature_begin_shapes(builder, source)};
    if (!read_area(builder, source, feature, &group.area))
        return NULL;
    const char *key = group.is_one_way
                          ? ""
                          : work_format(work, "%a %a %s", group.area.cost, group.area.speed, group.area.kind);
    if (!json_object_get(cells->group_by_key, key)) {
        json_object_set_new_nocheck(cells->group_by_key, key, json_integer(cells->groups.count));
        use_grid(builder, &group);
        PUSH(work, &cells->groups, COPY_TO(work, &work->arena, &group, 1));
    }
    return cells->groups.items[json_integer_value(json_object_get(cells->group_by_key, key))];
}

static TileGroup *group_of_tile(FeatureBuilder *builder, TileFound found) {
    Work *work = builder->faults->work;
    if (!builder->cells) {
        builder->cells = NEW(work, CellShapes, 1);
        builder->cells->by_tileset = NEW(work, TileGroup *, builder->map->tilesets.count);
        builder->cells->group_by_key = json_object();
    }
    if (!found.tile)
        return &builder->cells->of_undescribed;
    TileGroup **all = &builder->cells->by_tileset[found.tileset - builder->map->tilesets.items];
    if (!*all)
        *all = NEW(work, TileGroup, found.tileset->tiles.count);
    return &(*all)[found.tile - found.tileset->tiles.items];
}

bool feature_shapes_add_run(FeatureBuilder *builder, TileFound found, CellRun run) {
    Feature feature = tiled_feature_of_cell(builder->layer, found.tile);
    TileGroup *known = group_of_tile(builder, found);
    if (known->layer != builder->layer) {
        FeatureSource source = {builder->layer, NULL, found.tile, {run.column, run.row}};
        *known = (TileGroup){builder->layer, find_group(builder, source, feature)};
        if (!known->group && !feature_skip(builder, NULL))
            return false;
    }
    if (!known->group)
        return true;
    builder->cells->colliders.builder = &known->group->shapes;
    return tile_colliders_add_run(&builder->cells->colliders, role_of(feature, found), run);
}

bool feature_shapes_end_layer(FeatureBuilder *builder) {
    CellShapes *cells = builder->cells;
    if (!cells)
        return true;
    for (int i = 0; i < cells->groups.count; i++) {
        CellGroup *group = cells->groups.items[i];
        if (!take_shapes(builder, &group->shapes, group->is_one_way, group->area))
            return false;
    }
    cells->groups.count = 0;
    json_object_clear(cells->group_by_key);
    return true;
}

// A ladder that is drawn as a line is one cell wide.
static bool add_ladder_line(WallBuilder *shapes, Contour line) {
    for (int i = 0; i + 1 < line.count; i++) {
        Vec2 from = line.points[i], to = line.points[i + 1];
        if (vec2_equal(from, to))
            continue;
        Vec2 side = vec2_scale(vec2_left(vec2_unit_or(vec2_sub(to, from), (Vec2){0, 1})),
                               shapes->map->cell_size.x / 2);
        Vec2 ring[] = {vec2_sub(from, side), vec2_sub(to, side), vec2_add(to, side), vec2_add(from, side)};
        if (!wall_builder_add_wall(shapes,
                                   contour_copy(shapes->faults->work, (Contour){ring, COUNT_OF(ring), true})))
            return false;
    }
    return true;
}

// Adds nothing if the outline does not have the extent that the feature needs.
static bool add_outline(WallBuilder *shapes, Feature feature, Contour contour) {
    if (feature == FEATURE_ONE_WAY)
        return box_longer_side(contour_box(contour)) == 0 || wall_builder_add_wall(shapes, contour);
    // A designer may close a polyline by ending it where it starts.
    contour.is_closed |= vec2_equal(contour.points[0], contour.points[contour.count - 1]);
    Vec2 ends[2];
    if (thicken_is_line(contour, thicken_half_width(1, 0), ends))
        contour = (Contour){ends, COUNT_OF(ends), false};
    if (contour.is_closed)
        return wall_builder_add_wall(shapes, contour);
    return feature != FEATURE_LADDER || add_ladder_line(shapes, contour);
}

bool feature_shapes_add_object(FeatureBuilder *builder, const TiledObject *object) {
    FeatureSource source = feature_source_of(builder->map, builder->layer, object);
    WallBuilder shapes = feature_begin_shapes(builder, source);
    Contour contour;
    bool is_outlined =
        !object->template_file &&
                role_of(object->feature, tiled_find_tile(builder->map, object->gid)) != WALLS_ALL
            ? tile_colliders_add_object(&(ColliderCache){.builder = &shapes}, WALLS_BY_TILESET)
            : tile_colliders_outline_object(&shapes, &contour) &&
                  add_outline(&shapes, object->feature, contour);
    if (!is_outlined)
        return false;
    // A layer of features may also hold the game's own points.
    if (shapes.wall_count == 0)
        return !feature_is_by_class(builder->map, source) ||
               feature_refuse(
                   builder->faults, source, "no_area",
                   object->feature == FEATURE_AREA
                       ? "is an area, but encloses nothing; draw it as a rectangle, an ellipse or a polygon"
                       : "has no size; draw it as a rectangle, a polygon or a line");
    Area area;
    return read_area(builder, source, object->feature, &area) &&
           take_shapes(builder, &shapes, object->feature == FEATURE_ONE_WAY, area);
}

void feature_shapes_finish(FeatureBuilder *builder, Layout *layout) {
    Work *work = builder->faults->work;
    if (builder->cells && builder->cells->grid) {
        layout->grid.areas = builder->cells->grid;
        layout->grid.legend = builder->cells->legend.items;
        layout->grid.legend_count = builder->cells->legend.count;
    }
    LayoutArea *areas = NEW(work, LayoutArea, builder->areas.count);
    for (int i = 0; i < builder->areas.count; i++) {
        areas[i] = (LayoutArea){builder->areas.items[i], builder->area_shapes.items[i]};
        areas[i].shape.may_be_flat = true;
    }
    layout->areas = areas;
    layout->area_count = builder->areas.count;
    if (builder->one_way.count == 0)
        return;
    for (int i = 0; i < builder->one_way.count; i++)
        builder->one_way.items[i].one_way = builder->one_way.items[i].may_be_flat = true;
    for (int i = 0; i < layout->obstacle_count; i++)
        PUSH(work, &builder->one_way, layout->obstacles[i]);
    layout->obstacles = builder->one_way.items;
    layout->obstacle_count = builder->one_way.count;
}
