// Statistics on each layer's tiles, from which ambiguity.h judges whether the walls are clear.
#pragma once

#include "api/importers/tiled/wall_builder.h"

// Counts of the tiles in a layer's cells and of its visible tile objects. A tile is *marked* if it has
// collision shapes or a true "collides". It is *unmarked* if it has no shapes and no "collides" at all.
typedef struct {
    int64_t total;   // those tiles, plus other objects except doors and patrols; features never count
    int64_t unknown; // their tileset is not embedded in the map
    int64_t marked;
    int64_t colliding;   // marked by "collides"
    int64_t whole;       // marked by a shape that fills the tile
    int64_t hit_boxes;   // have shapes, but a false "collides" or their class says that they are passable
    int64_t uncovered;   // marked, but touching none of the builder's walls
    int64_t marked_edge; // these two count only tile objects, and tiles beside an empty cell
    int64_t unmarked_edge;
} LayerStats;

// Returns the statistics of each layer. Call it before wall_builder_finish. A layer that cannot be decoded
// counts as empty.
const LayerStats *layer_stats_collect(const WallBuilder *builder, bool counts_uncovered);
