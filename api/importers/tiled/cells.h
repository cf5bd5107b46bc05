// Decodes a tile layer's cells: a JSON list, CSV, or base64 with optional zlib, gzip or zstd compression.
#pragma once

#include "api/importers/tiled/model.h"

// Returns the decompressed size that the layer claims, or 0 if it is not compressed.
uint64_t cells_inflated_size(const TiledLayer *layer);

// Returns each cell's gid, row by row, in the job's arena; or NULL if it added a fault.
const uint32_t *cells_decode(Faults *faults, const TiledLayer *layer, const TiledChunk *chunk);

// Consecutive cells of a row, none of them empty.
typedef struct {
    uint32_t gid; // of the first cell
    double column, row;
    int count;
} CellRun;

typedef bool CellRunVisitor(void *context, CellRun run);

// Visits the layer's runs of equal gids or, with `joins_tiles`, of any tiles. Returns false as soon as the
// visitor does, or if it added a fault.
bool cells_visit_runs(Faults *faults, const TiledLayer *layer, bool joins_tiles, CellRunVisitor *visit,
                      void *context);
