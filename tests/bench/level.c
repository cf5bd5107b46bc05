#include "tests/bench/level.h"

#include "tests/bench/common.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_HEADER_BYTES = 64 };

bool level_is_floor(const GridLevel *level, int x, int y) {
    return x >= 0 && y >= 0 && x < level->width && y < level->height &&
           strchr(".GS", level->cells[y * (level->width + 1) + x]);
}

// A breadth-first flood fill: lists the floor cells that are connected to `first`, and returns their count.
static int flood(const GridLevel *level, int first, bool *seen, int *cells) {
    int count = 0;
    seen[cells[count++] = first] = true;
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 4; side++) {
            int x = cells[i] % level->width + (side == 0) - (side == 1);
            int y = cells[i] / level->width + (side == 2) - (side == 3);
            if (level_is_floor(level, x, y) && !seen[y * level->width + x])
                seen[cells[count++] = y * level->width + x] = true;
        }
    }
    return count;
}

void level_find_region(GridLevel *level) {
    size_t size = (size_t)level->width * (size_t)level->height;
    bool *seen = allocate(size, sizeof *seen);
    int *cells = allocate(size, sizeof *cells);
    level->region = allocate(size, sizeof *cells);
    for (int cell = 0; cell < (int)size; cell++) {
        bool is_new = !seen[cell] && level_is_floor(level, cell % level->width, cell / level->width);
        int count = is_new ? flood(level, cell, seen, cells) : 0;
        if (count > level->region_size)
            memcpy(level->region, cells, (size_t)(level->region_size = count) * sizeof *cells);
    }
    free(seen);
    free(cells);
}

static GridLevel level_of(char *text) {
    char *start = strstr(text, "\nmap\n");
    if (!start)
        die("a level", "not a Moving AI map");
    GridLevel level = {text, start + strlen("\nmap\n"), .random = 1};
    level.width = (int)strcspn(level.cells, "\n");
    level.height = ((int)strlen(level.cells) + 1) / (level.width + 1);
    level_find_region(&level);
    return level;
}

GridLevel level_new(int width, int height, char cell) {
    size_t size = (size_t)(width + 1) * (size_t)height;
    char *text = allocate(size + MAX_HEADER_BYTES, 1);
    char *cells = text + sprintf(text, "type octile\nheight %d\nwidth %d\nmap\n", height, width);
    GridLevel level = {text, memset(cells, '\n', size), width, height, .random = 1};
    level_fill(&level, 0, 0, width, height, cell);
    return level;
}

void level_fill(GridLevel *level, int x, int y, int width, int height, char cell) {
    for (int row = y < 0 ? 0 : y; row < y + height && row < level->height; row++)
        for (int column = x < 0 ? 0 : x; column < x + width && column < level->width; column++)
            level->cells[row * (level->width + 1) + column] = cell;
}

bool level_load(GridLevel *level, const char *data, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/movingai/%s.map", data, name);
    FILE *file = fopen(path, "r");
    if (!file) {
        printf("Skipped: %s: %s. Set DATA to a folder that has movingai/.\n", path, strerror(errno));
        return false;
    }
    char *text = allocate(MAX_FILE_BYTES, 1);
    text[fread(text, 1, MAX_FILE_BYTES - 1, file)] = '\0';
    fclose(file);
    *level = level_of(text);
    return true;
}

// Clears a copy's middle row and column from its edges inward, as far as its largest region.
static void open_gates(const GridLevel *level, char *corner, int row_bytes) {
    int reach[4] = {level->width, 0, level->height, 0};
    for (int i = 0; i < level->region_size; i++) {
        int x = level->region[i] % level->width, y = level->region[i] / level->width;
        bool in_row = y == level->height / 2, in_column = x == level->width / 2;
        reach[0] = in_row && x < reach[0] ? x : reach[0];
        reach[1] = in_row && x > reach[1] ? x : reach[1];
        reach[2] = in_column && y < reach[2] ? y : reach[2];
        reach[3] = in_column && y > reach[3] ? y : reach[3];
    }
    for (int x = 0; x < level->width; x++)
        if (x < reach[0] || x > reach[1])
            corner[level->height / 2 * row_bytes + x] = '.';
    for (int y = 0; y < level->height; y++)
        if (y < reach[2] || y > reach[3])
            corner[y * row_bytes + level->width / 2] = '.';
}

GridLevel level_repeat(const GridLevel *level, int columns, int rows) {
    GridLevel tiled = level_new(columns * level->width, rows * level->height, WALL);
    int row_bytes = tiled.width + 1;
    for (int copy = 0; copy < columns * rows; copy++) {
        char *corner =
            tiled.cells + copy / columns * level->height * row_bytes + copy % columns * level->width;
        for (int y = 0; y < level->height; y++)
            memcpy(corner + y * row_bytes, level->cells + y * (level->width + 1), (size_t)level->width);
        open_gates(level, corner, row_bytes);
    }
    level_find_region(&tiled);
    return tiled;
}

GridLevel level_mirror(const GridLevel *level, int way) {
    bool flips_x = way & 1, flips_y = way & 2, swaps = way & 4;
    GridLevel copy =
        level_new(swaps ? level->height : level->width, swaps ? level->width : level->height, WALL);
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
            if (level_is_floor(level, flips_x ? level->width - 1 - x : x,
                               flips_y ? level->height - 1 - y : y))
                level_fill(&copy, swaps ? y : x, swaps ? x : y, 1, 1, FLOOR);
    level_find_region(&copy);
    return copy;
}

void level_free(GridLevel *level) {
    free(level->text);
    free(level->region);
}

static double random_coordinate(GridLevel *level, int cell, double margin) {
    return rint(random_between(&level->random, cell + margin, cell + 1 - margin) * 1000) / 1000;
}

Place level_random_place(GridLevel *level, double margin) {
    int cell = level->region[random_below(&level->random, level->region_size)];
    Place place = {.x = random_coordinate(level, cell % level->width, margin)};
    place.y = random_coordinate(level, cell / level->width, margin);
    place.height = level->ground ? rint(level->ground(place.x, place.y) * 1000) / 1000 : 0;
    return place;
}

Trip level_random_trip(GridLevel *level, double margin) {
    Place from = level_random_place(level, margin);
    return (Trip){from, level_random_place(level, margin)};
}
