// A grid in the form of a Moving AI map, and random trips across it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FLOOR = '.', WALL = '@' };

typedef struct {
    char *text; // the whole file
    char *cells;
    int width, height;
    int *region; // the cells of the largest connected floor
    int region_size;
    uint64_t random;
    double (*ground)(double x, double y); // the floor's height; NULL if the level is flat
} GridLevel;

typedef struct {
    double x, y, height;
} Place;

typedef struct {
    Place from, to;
} Trip;

// If the file is absent, prints a note and returns false.
bool level_load(GridLevel *level, const char *data, const char *name);

// A level whose cells are all `cell`. After drawing on it, call level_find_region.
GridLevel level_new(int width, int height, char cell);

// Sets a rectangle of cells, as far as it lies on the level.
void level_fill(GridLevel *level, int x, int y, int width, int height, char cell);

void level_find_region(GridLevel *level);

// Tiles copies of the level in a grid, with corridors that join their largest regions.
GridLevel level_repeat(const GridLevel *level, int columns, int rows);

// One of the eight ways to turn or mirror the level, of which 0 changes nothing.
GridLevel level_mirror(const GridLevel *level, int way);

void level_free(GridLevel *level);

bool level_is_floor(const GridLevel *level, int x, int y);

// These pick random points of the largest region, rounded to a thousandth, and at least `margin` inside their
// cells.
Place level_random_place(GridLevel *level, double margin);
Trip level_random_trip(GridLevel *level, double margin);
