#include "api/importers/tiled/layer_stats.h"

#include "api/importers/tiled/cells.h"
#include "api/importers/tiled/layer_names.h"

// A hand-drawn shape may miss its tile's sides by this fraction of the tile's size.
#define SLACK 0.05

typedef struct {
    bool is_known, is_marked, is_unmarked, collides, is_whole, is_hit_box, is_feature;
} TileTraits;

typedef struct {
    const WallBuilder *builder;
    Work *work;
    TileTraits **by_tileset; // a cache, indexed by tileset and then by tile
    bool counts_uncovered;
    const Box *walls; // the bounding boxes of the walls that are not grid cells
    BoxTree tree;
    uint64_t inflated_size;
} StatsCollector;

static bool fills_tile(const TiledMap *map, const TiledTile *tile, Contour contour) {
    Vec2 size = tile->size.x > 0 && tile->size.y > 0 ? tile->size : map->cell_size;
    Box box = contour_box(contour);
    return contour_is_box(contour) && box.low.x <= SLACK * size.x && box.low.y <= SLACK * size.y &&
           box.high.x >= (1 - SLACK) * size.x && box.high.y >= (1 - SLACK) * size.y;
}

static TileTraits traits_of_tile(Work *work, const TiledMap *map, const TiledTile *tile) {
    TileTraits traits = {true, tile->collides || tile->shapes.count > 0, .collides = tile->collides};
    traits.is_unmarked = !traits.is_marked && !tile->never_collides;
    traits.is_hit_box = traits.is_marked && !tile->collides &&
                        (tile->never_collides || name_is_like_passable(tile->class_name));
    for (int i = 0; i < tile->shapes.count; i++)
        traits.is_whole |= fills_tile(map, tile, contour_of_object(work, &tile->shapes.items[i]));
    return traits;
}

static TileTraits traits_of(const StatsCollector *collector, const TiledLayer *layer, uint32_t gid) {
    const TiledMap *map = collector->builder->map;
    TileFound found = tiled_find_tile(map, gid);
    if (tiled_feature_of_cell(layer, found.tile))
        return (TileTraits){.is_feature = true};
    if (!found.tileset || found.tileset->file)
        return (TileTraits){.is_known = !found.tileset};
    if (!found.tile)
        return (TileTraits){.is_known = true, .is_unmarked = true};
    TileTraits **all = &collector->by_tileset[found.tileset - map->tilesets.items];
    if (!*all)
        *all = NEW(collector->work, TileTraits, found.tileset->tiles.count);
    TileTraits *traits = &(*all)[found.tile - found.tileset->tiles.items];
    if (!traits->is_known)
        *traits = traits_of_tile(collector->work, map, found.tile);
    return *traits;
}

static void index_walls(StatsCollector *collector) {
    const WallBuilder *builder = collector->builder;
    int count = builder->boxes.count + builder->contours.count;
    Box *walls = NEW(collector->work, Box, count);
    for (int i = 0; i < count; i++)
        walls[i] = i < builder->boxes.count ? builder->boxes.items[i]
                                            : contour_box(builder->contours.items[i - builder->boxes.count]);
    collector->walls = walls;
    collector->tree = box_tree_build(collector->work, &collector->work->arena, walls, count);
}

// Whether any wall may overlap the cell-sized square centred on `middle`.
static bool is_covered(const StatsCollector *collector, Vec2 middle) {
    const TiledMap *map = collector->builder->map;
    const uint8_t *cells = collector->builder->cells;
    double column = floor(middle.x / map->cell_size.x), row = floor(middle.y / map->cell_size.y);
    if (cells && (!(column >= 0 && column < map->width && row >= 0 && row < map->height) ||
                  cells[(int)row * map->width + (int)column] == SURFACE_WALL))
        return true;
    Vec2 half = vec2_scale(map->cell_size, 0.5 - SLACK);
    Box box = {vec2_sub(middle, half), vec2_add(middle, half)};
    BoxScan scan;
    box_scan_begin_in(&scan, collector->work, &collector->tree, box);
    for (int wall; (wall = box_scan_next(&scan)) >= 0;)
        if (boxes_overlap(collector->walls[wall], box))
            return true;
    return false;
}

static void count_tile(const StatsCollector *collector, TileTraits traits, bool is_on_edge, Vec2 middle,
                       LayerStats *stats) {
    stats->total += !traits.is_feature;
    stats->unknown += !traits.is_known && !traits.is_feature;
    stats->marked += traits.is_marked;
    stats->colliding += traits.collides;
    stats->whole += traits.is_whole;
    stats->hit_boxes += traits.is_hit_box;
    stats->uncovered += collector->counts_uncovered && traits.is_marked && !traits.is_hit_box &&
                        !is_covered(collector, middle);
    stats->marked_edge += is_on_edge && traits.is_marked;
    stats->unmarked_edge += is_on_edge && traits.is_unmarked;
}

// Cells outside the chunk do not count as empty.
static bool is_beside_empty(const TiledChunk *chunk, const uint32_t *gid, int column, int row) {
    return (column > 0 && !(gid[-1] & GID_TILE)) || (column + 1 < chunk->width && !(gid[1] & GID_TILE)) ||
           (row > 0 && !(gid[-chunk->width] & GID_TILE)) ||
           (row + 1 < chunk->height && !(gid[chunk->width] & GID_TILE));
}

static void count_cells(const StatsCollector *collector, const TiledLayer *layer, const TiledChunk *chunk,
                        LayerStats *stats) {
    const uint32_t *gid = cells_decode(&(Faults){.work = collector->work}, layer, chunk);
    Vec2 size = collector->builder->map->cell_size;
    uint32_t last = 0;
    TileTraits traits = {0};
    for (int row = 0; gid && row < chunk->height && chunk->width > 0; row++) {
        work_spend(collector->work, chunk->width);
        for (int column = 0; column < chunk->width; column++, gid++) {
            if (!(*gid & GID_TILE))
                continue;
            if (*gid != last)
                traits = traits_of(collector, layer, last = *gid);
            Vec2 middle = {(chunk->column + column + 0.5) * size.x, (chunk->row + row + 0.5) * size.y};
            count_tile(collector, traits, is_beside_empty(chunk, gid, column, row),
                       vec2_add(middle, layer->offset), stats);
        }
    }
}

// Returns the point where a tile object such as a tree stands: half a cell above the middle of its bottom
// edge.
static Vec2 foot_of(const TiledMap *map, const TiledObject *object) {
    const TiledTileset *tileset = tiled_find_tile(map, object->gid).tileset;
    Vec2 anchor = tileset ? tileset->anchor : (Vec2){0, 1};
    Vec2 size = object->size.x != 0 && object->size.y != 0 ? object->size : map->cell_size;
    Vec2 foot = {(0.5 - anchor.x) * size.x, (1 - anchor.y) * size.y - map->cell_size.y / 2};
    contour_transform((Contour){&foot, 1, false}, transform_of_object(object));
    return foot;
}

static LayerStats collect_layer(StatsCollector *collector, const TiledLayer *layer) {
    const TiledMap *map = collector->builder->map;
    LayerStats stats = {0};
    bool fits = collector->inflated_size + cells_inflated_size(layer) <= MAX_MAP_BYTES;
    collector->inflated_size += fits ? cells_inflated_size(layer) : 0;
    for (int i = 0; fits && i < layer->chunks.count; i++)
        count_cells(collector, layer, &layer->chunks.items[i], &stats);
    for (int i = 0; i < layer->objects.count; i++) {
        const TiledObject *object = &layer->objects.items[i];
        if (object->feature || tiled_has_class(map, object, "door") || tiled_has_class(map, object, "patrol"))
            continue;
        if (!(object->gid & GID_TILE) || !object->is_visible) {
            stats.total++;
            continue;
        }
        TileTraits traits = traits_of(collector, layer, object->gid);
        traits.is_hit_box |=
            traits.is_marked && !traits.collides && name_is_like_passable(object->class_name);
        count_tile(collector, traits, true, vec2_add(foot_of(map, object), layer->offset), &stats);
    }
    return stats;
}

const LayerStats *layer_stats_collect(const WallBuilder *builder, bool counts_uncovered) {
    const TiledMap *map = builder->map;
    Work *work = builder->faults->work;
    StatsCollector collector = {builder, work, NEW(work, TileTraits *, map->tilesets.count),
                                .counts_uncovered = counts_uncovered};
    if (counts_uncovered)
        index_walls(&collector);
    LayerStats *layer_stats = NEW(work, LayerStats, map->layers.count);
    // Visible layers are counted first, since they matter most and the limit on decompressed data is shared.
    for (int is_visible = 1; is_visible >= 0; is_visible--)
        for (int i = 0; i < map->layers.count; i++)
            if (map->layers.items[i].is_visible == is_visible && !map->layers.items[i].feature)
                layer_stats[i] = collect_layer(&collector, &map->layers.items[i]);
    return layer_stats;
}
