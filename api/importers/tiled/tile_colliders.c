#include "api/importers/tiled/tile_colliders.h"

// A tile's collision shapes, relative to its cell's top left corner.
struct TileCollider {
    bool fills_cell;
    LIST(Box) boxes;
    LIST(Contour) contours;
};

static const TileCollider NOTHING = {0}, WHOLE_CELL = {.fills_cell = true};

static bool check_tileset(const WallBuilder *builder, const TiledTileset *tileset, uint32_t gid) {
    Faults *faults = builder->faults;
    if (tileset && !tileset->file)
        return true;
    const char *layer = faults_quote(faults, builder->layer->name);
    if (!tileset)
        return tiled_refuse(faults, builder->layer->location, "bad_cell",
                            "the layer %s has the tile %u, which is in no tileset", layer, gid & GID_TILE);
    return tiled_refuse(
        faults, tileset->location, "missing_tileset",
        "the walls of the layer %s depend on the tileset %s, which is not in the map; embed it "
        "in Tiled, use \"prowl import\" with that file in place, or name the layers that are "
        "all wall in \"walls\"; %s",
        layer, faults_quote(faults, tileset->file), wall_layers_list(faults, builder->map));
}

static int count_shapes(const TiledTile *tile) {
    return !tile ? 0 : tile->shapes.count > 0 ? tile->shapes.count : tile->collides;
}

static bool is_passable(const ColliderCache *cache, const TiledTile *tile) {
    return cache->obeys_collides_false && tile && tile->never_collides;
}

// Gives one of the tile's shapes, in the coordinates of the tile's image.
static bool shape_of(const WallBuilder *builder, const TiledTile *tile, int index, Contour *contour) {
    Work *work = builder->faults->work;
    const TiledObject *shape = tile->shapes.count > 0 ? &tile->shapes.items[index] : NULL;
    *contour = shape ? contour_of_object(work, shape) : contour_of_box(work, (Box){{0, 0}, tile->size});
    return !shape || !shape->template_file || tiled_refuse_template(builder->faults, shape);
}

// A tileset with no tile size uses the map's cell size.
static Vec2 size_of(const WallBuilder *builder, TileFound found) {
    Vec2 size = found.tile ? found.tile->size : found.tileset->tile_size;
    return size.x > 0 && size.y > 0 ? size : builder->map->cell_size;
}

static bool make_collider(WallBuilder *builder, TileFound found, uint32_t gid, TileCollider *collider) {
    Work *work = builder->faults->work;
    TiledTile tile = *found.tile;
    tile.size = size_of(builder, found);
    Vec2 cell = builder->map->cell_size, frame = found.tileset->is_drawn_at_cell_size ? cell : tile.size;
    Transform2D transform = transform_of_tile(found.tileset, tile.size, gid, frame, (Vec2){0, cell.y});
    for (int i = 0; i < count_shapes(&tile); i++) {
        Contour contour;
        if (!shape_of(builder, &tile, i, &contour) || !wall_builder_count_corners(builder, contour.count))
            return false;
        Box box = contour_box(contour_transform(contour, transform));
        if (!contour_is_box(contour))
            PUSH(work, &collider->contours, contour);
        else if (vec2_equal(box.low, (Vec2){0, 0}) && vec2_equal(box.high, cell))
            collider->fills_cell = true;
        else
            PUSH(work, &collider->boxes, box);
    }
    return true;
}

// Returns NULL if it added a fault.
static const TileCollider *collider_of(ColliderCache *cache, LayerRole role, uint32_t gid) {
    if (role == WALLS_ALL)
        return &WHOLE_CELL;
    WallBuilder *builder = cache->builder;
    Work *work = builder->faults->work;
    TileFound found = tiled_find_tile(builder->map, gid);
    if (!check_tileset(builder, found.tileset, gid))
        return NULL;
    if (is_passable(cache, found.tile))
        return &NOTHING;
    if (count_shapes(found.tile) == 0)
        return role == WALLS_ALL_OR_SHAPES ? &WHOLE_CELL : &NOTHING;
    if (!cache->by_tileset)
        cache->by_tileset = NEW(work, TileCollider **, builder->map->tilesets.count);
    TileCollider ***of_tileset = &cache->by_tileset[found.tileset - builder->map->tilesets.items];
    if (!*of_tileset)
        *of_tileset = NEW(work, TileCollider *, found.tileset->tiles.count * FLIP_COUNT);
    TileCollider **collider =
        &(*of_tileset)[(found.tile - found.tileset->tiles.items) * FLIP_COUNT + (gid >> FLIP_SHIFT)];
    if (*collider)
        return *collider;
    *collider = NEW(work, TileCollider, 1);
    return make_collider(builder, found, gid, *collider) ? *collider : NULL;
}

// Adds the collider's walls to `count` consecutive cells of a row.
static bool place_collider(WallBuilder *builder, const TileCollider *collider, double column, double row,
                           int count) {
    Work *work = builder->faults->work;
    bool ok = !collider->fills_cell || wall_builder_add_cells(builder, column, row, count);
    Vec2 size = builder->map->cell_size;
    for (int i = 0; i < collider->boxes.count; i++) {
        for (int cell = 0; ok && cell < count; cell++) {
            Vec2 corner = {(column + cell) * size.x, row * size.y};
            Box box = collider->boxes.items[i];
            work_spend(work, 1);
            ok = wall_builder_add_box(builder, (Box){vec2_add(corner, box.low), vec2_add(corner, box.high)});
        }
    }
    for (int i = 0; i < collider->contours.count; i++)
        for (int cell = 0; ok && cell < count; cell++)
            ok = wall_builder_add_wall(
                builder,
                contour_transform(contour_copy(work, collider->contours.items[i]),
                                  transform_translation((Vec2){(column + cell) * size.x, row * size.y})));
    return ok;
}

bool tile_colliders_add_run(ColliderCache *cache, LayerRole role, CellRun run) {
    const TileCollider *collider = collider_of(cache, role, run.gid);
    return collider && place_collider(cache->builder, collider, run.column, run.row, run.count);
}

typedef struct {
    ColliderCache *cache;
    LayerRole role;
} WallLayer;

static bool add_unless_feature(void *context, CellRun run) {
    const WallLayer *walls = context;
    const WallBuilder *builder = walls->cache->builder;
    return (builder->map->has_feature_tiles &&
            tiled_feature_of_cell(builder->layer, tiled_find_tile(builder->map, run.gid).tile)) ||
           tile_colliders_add_run(walls->cache, walls->role, run);
}

bool tile_colliders_add_layer(ColliderCache *cache, LayerRole role) {
    const WallBuilder *builder = cache->builder;
    bool joins_tiles = role == WALLS_ALL && !builder->map->has_feature_tiles;
    return cells_visit_runs(builder->faults, builder->layer, joins_tiles, add_unless_feature,
                            &(WallLayer){cache, role});
}

// Transforms a contour from a tile object's image to its layer's coordinates.
static Contour place_on_object(const TiledObject *object, const TiledTileset *tileset, Vec2 tile_size,
                               Contour contour) {
    Vec2 frame = {object->size.x ? object->size.x : tile_size.x,
                  object->size.y ? object->size.y : tile_size.y};
    Vec2 corner = {-tileset->anchor.x * frame.x, (1 - tileset->anchor.y) * frame.y};
    contour_transform(contour, transform_of_tile(tileset, tile_size, object->gid, frame, corner));
    return contour_transform(contour, transform_of_object(object));
}

bool tile_colliders_add_object(const ColliderCache *cache, LayerRole role) {
    WallBuilder *builder = cache->builder;
    TileFound found = tiled_find_tile(builder->map, builder->object->gid);
    if (!check_tileset(builder, found.tileset, builder->object->gid))
        return false;
    TiledTile tile = found.tile ? *found.tile : (TiledTile){0};
    tile.size = size_of(builder, found);
    tile.collides |= role == WALLS_ALL_OR_SHAPES;
    for (int i = 0; !is_passable(cache, &tile) && i < count_shapes(&tile); i++) {
        Contour contour;
        if (!shape_of(builder, &tile, i, &contour) ||
            !wall_builder_add_wall(builder,
                                   place_on_object(builder->object, found.tileset, tile.size, contour)))
            return false;
    }
    return true;
}

static bool tile_object_rectangle(WallBuilder *builder, Contour *contour) {
    static const TiledTileset USUAL = {.anchor = {0, 1}};
    const TiledObject *object = builder->object;
    TileFound found = tiled_find_tile(builder->map, object->gid);
    bool has_size = object->size.x != 0 && object->size.y != 0;
    if (!has_size && !check_tileset(builder, found.tileset, object->gid))
        return false;
    bool is_known = found.tileset && !found.tileset->file;
    Vec2 size = is_known ? size_of(builder, found) : builder->map->cell_size;
    *contour = place_on_object(object, is_known ? found.tileset : &USUAL, size,
                               contour_of_box(builder->faults->work, (Box){{0, 0}, size}));
    return true;
}

bool tile_colliders_outline_object(WallBuilder *builder, Contour *contour) {
    const TiledObject *object = builder->object;
    if (object->template_file)
        return tiled_refuse_template(builder->faults, object);
    if (object->gid & GID_TILE)
        return tile_object_rectangle(builder, contour);
    *contour = contour_of_object(builder->faults->work, object);
    return true;
}
