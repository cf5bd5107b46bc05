// The library of maps that the benchmarks run on: the real maps, and seeded maps that are generated in code.
#pragma once

#include "tests/bench/level.h"
#include "tests/bench/options.h"

enum { HEXAGON_CORNERS = 6, REAL_MAPS = 8 };

typedef struct {
    double x, y, radius, angle;
} Hexagon;

typedef struct {
    const char *name;
    bool is_real;
    GridLevel grid;     // if the map has hexagons or rocks, the cells that are well clear of them
    const char *format; // the upload's format, or NULL for JSON
    char *document;     // NULL if the grid's text is the document
    Hexagon *hexagons;  // obstacles on a floor of the grid's size
    int hexagon_count;
    int tile_cells; // the side of Detour's tiles; 0 for one tile, on which Detour is quickest
} BenchMap;

static inline const char *map_document(const BenchMap *map) {
    return map->document ? map->document : map->grid.text;
}

// A raw level has heights, and lies on the xz plane.
static inline bool map_is_raw(const BenchMap *map) {
    return map->grid.ground != NULL;
}

typedef struct {
    char text[32];
} MapLabel;

// The name as a table shows it.
MapLabel map_label(const BenchMap *map);

void map_free(BenchMap *map);

// If a real map's file is absent, prints a note and returns false.
bool maps_make(BenchMap *map, const char *data, const char *name);

bool maps_pick(const BenchOptions *options, const char *name);

// Makes the next map that the options pick, or returns false. `*next` starts at 0.
bool maps_next(BenchMap *map, const BenchOptions *options, int *next);

// The real maps come first.
const char *maps_name(int number);

// Whether the word names a map or a group.
bool maps_know(const char *word);
void maps_print_names(void);
