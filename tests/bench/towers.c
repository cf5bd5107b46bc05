#include "tests/bench/towers.h"

#include "tests/bench/common.h"

#include <math.h>
#include <stdlib.h>

enum { CREEPS = 2000, TOWERS = 500, LOOSE_TOWERS = 50, SIDE = 120 };

// Sites are this far apart.
enum { PITCH = 2 * TOWER_WIDTH, GAP = 3 * TOWER_WIDTH };

static void add_tower(TowerField *field, GridLevel *cells, int index, Place centre) {
    field->towers[index] = centre;
    level_fill(cells, (int)centre.x - TOWER_WIDTH / 2, (int)centre.y - TOWER_WIDTH / 2, TOWER_WIDTH,
               TOWER_WIDTH, WALL);
}

static double site_coordinate(int number) {
    return PITCH * (number + 0.5);
}

// Returns the first tower that is in a row. Rows are as far apart as spreads them over the field.
static int build_maze(TowerField *field, GridLevel *cells, bool *has_row) {
    int per_row = (field->side - GAP) / TOWER_WIDTH, next = field->tower_count;
    int rows = (field->tower_count - field->loose_count) / per_row;
    for (int row = 0; row < rows; row++) {
        int site_row = (row + 1) * (field->side / PITCH) / (rows + 1);
        has_row[site_row] = true;
        for (int i = 0; i < per_row; i++)
            add_tower(field, cells, --next,
                      (Place){.x = row % 2 * GAP + TOWER_WIDTH * (i + 0.5), .y = site_coordinate(site_row)});
    }
    return next;
}

// The sites come in a random order.
static void list_sites(TowerField *field, const bool *has_row, uint64_t *random) {
    int across = field->side / PITCH;
    field->sites = allocate((size_t)across * (size_t)across, sizeof *field->sites);
    for (int row = 0; row < across - 1; row++) {
        for (int column = 0; column < across && !has_row[row]; column++) {
            int place = random_below(random, ++field->site_count);
            field->sites[field->site_count - 1] = field->sites[place];
            field->sites[place] = (Place){.x = site_coordinate(column), .y = site_coordinate(row)};
        }
    }
}

TowerField towers_new(bool is_maze, int scale, double least_walk) {
    // The side is a whole number of sites, and of Detour's tiles.
    int side = 12 * (int)rint(SIDE / 12.0 * sqrt(scale));
    TowerField field = {.side = side,
                        .towers = allocate((size_t)TOWERS * (size_t)scale, sizeof(Place)),
                        .tower_count = TOWERS * scale,
                        .loose_count = LOOSE_TOWERS * scale,
                        .creeps = allocate((size_t)CREEPS * (size_t)scale, sizeof(Place)),
                        .goal = {.x = side / 2.0, .y = side - 1}};
    GridLevel cells = level_new(side, side, FLOOR);
    bool *has_row = allocate((size_t)side, sizeof *has_row);
    uint64_t random = 1;
    int unplaced = is_maze ? build_maze(&field, &cells, has_row) : field.tower_count;
    list_sites(&field, has_row, &random);
    while (unplaced > 0)
        add_tower(&field, &cells, --unplaced, field.sites[--field.site_count]);
    while (field.creep_count < CREEPS * scale) {
        int x = random_below(&random, side), y = random_below(&random, side);
        if (!level_is_floor(&cells, x, y) || hypot(x - field.goal.x, y - field.goal.y) < least_walk)
            continue;
        field.creeps[field.creep_count++] = (Place){.x = x + 0.5, .y = y + 0.5};
        level_fill(&cells, x, y, 1, 1, WALL);
    }
    free(has_row);
    level_free(&cells);
    return field;
}

void towers_free(TowerField *field) {
    free(field->towers);
    free(field->sites);
    free(field->creeps);
}

Place tower_corner(Place centre, int corner) {
    return (Place){centre.x + TOWER_WIDTH * ((corner == 1 || corner == 2) - 0.5),
                   centre.y + TOWER_WIDTH * ((corner >= 2) - 0.5), centre.height};
}
