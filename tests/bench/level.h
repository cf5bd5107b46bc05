// A Moving AI map, and random trips across it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *text; // the whole file
    const char *cells;
    int width, height;
    int *mainland; // the cells of its largest connected floor
    int mainland_count;
    uint64_t random;
} Level;

typedef struct {
    double from_x, from_y, to_x, to_y;
} Trip;

// False, having said so, if the file is absent.
bool level_load(Level *level, const char *folder, const char *name);

// A grid of copies, with a corridor between them that joins their mainlands.
Level level_repeat(const Level *level, int columns, int rows);

void level_free(Level *level);

bool level_is_floor(const Level *level, int x, int y);

// Between random places of the mainland, to a thousandth, at least `margin` inside their cells.
Trip level_random_trip(Level *level, double margin);
