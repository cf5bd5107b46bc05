#include "tests/bench/grids.h"

#include "tests/bench/common.h"

#include <math.h>
#include <stdlib.h>

// Trips come from a series with another seed, so that they bear no relation to the walls.
enum { SEED = 7 };

static GridLevel finished(GridLevel level) {
    level_find_region(&level);
    return level;
}

static GridLevel scatter(int side, int walls) {
    GridLevel level = level_new(side, side, FLOOR);
    for (uint64_t random = SEED; walls > 0;) {
        int cell = random_below(&random, side * side);
        walls -= level_is_floor(&level, cell % side, cell / side);
        level_fill(&level, cell % side, cell / side, 1, 1, WALL);
    }
    return level;
}

GridLevel grid_forest(int trees) {
    return finished(scatter((int)rint(sqrt(60.0 * trees)), trees));
}

GridLevel grid_noise(int side) {
    return finished(scatter(side, side * side / 5));
}

GridLevel grid_rooms(int rooms_across) {
    enum { ROOM = ROOM_PITCH - 1 };
    GridLevel level = level_new(rooms_across * ROOM_PITCH - 1, rooms_across * ROOM_PITCH - 1, WALL);
    uint64_t random = SEED;
    for (int y = 0; y < level.height; y += ROOM_PITCH) {
        for (int x = 0; x < level.width; x += ROOM_PITCH) {
            level_fill(&level, x, y, ROOM, ROOM, FLOOR);
            level_fill(&level, x + ROOM, y + random_below(&random, ROOM - DOORWAY + 1), 1, DOORWAY, FLOOR);
            level_fill(&level, x + random_below(&random, ROOM - DOORWAY + 1), y + ROOM, DOORWAY, 1, FLOOR);
        }
    }
    return finished(level);
}

// A depth-first search that takes its turns at random.
GridLevel grid_maze(int junctions_across) {
    enum { PASSAGE = 3, PITCH = PASSAGE + 1 };
    static const int STEPS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int side = junctions_across * PITCH - 1, depth = 1;
    GridLevel level = level_new(side, side, WALL);
    int *stack = allocate((size_t)junctions_across * (size_t)junctions_across, sizeof *stack);
    level_fill(&level, 0, 0, PASSAGE, PASSAGE, FLOOR);
    for (uint64_t random = SEED; depth > 0;) {
        int x = stack[depth - 1] % side, y = stack[depth - 1] / side, choices[4], count = 0;
        for (int i = 0; i < 4; i++) {
            int next_x = x + PITCH * STEPS[i][0], next_y = y + PITCH * STEPS[i][1];
            if (next_x >= 0 && next_y >= 0 && next_x < side && next_y < side &&
                !level_is_floor(&level, next_x, next_y))
                choices[count++] = i;
        }
        if (count == 0) {
            depth--;
            continue;
        }
        const int *step = STEPS[choices[random_below(&random, count)]];
        for (int i = 1; i <= PITCH; i++)
            level_fill(&level, x + i * step[0], y + i * step[1], PASSAGE, PASSAGE, FLOOR);
        stack[depth++] = (y + PITCH * step[1]) * side + x + PITCH * step[0];
    }
    free(stack);
    return finished(level);
}

// A cell becomes wall if most of the nine cells round it are.
GridLevel grid_caves(int side) {
    enum { ROUNDS = 5, WALL_PERCENT = 45 };
    GridLevel level = scatter(side, side * side * WALL_PERCENT / 100);
    for (int round = 0; round < ROUNDS; round++) {
        GridLevel next = level_new(side, side, FLOOR);
        for (int cell = 0; cell < side * side; cell++) {
            int x = cell % side, y = cell / side, walls = 0;
            for (int i = 0; i < 9; i++)
                walls += !level_is_floor(&level, x + i % 3 - 1, y + i / 3 - 1);
            level_fill(&next, x, y, 1, 1, walls >= 5 ? WALL : FLOOR);
        }
        level_free(&level);
        level = next;
    }
    return finished(level);
}

GridLevel grid_city(int blocks_across) {
    enum { LOT = 8, LOTS = 3, STREET = 4, PITCH = LOT * LOTS + STREET, EMPTY_LOT_ODDS = 8 };
    GridLevel level = level_new(blocks_across * PITCH + STREET, blocks_across * PITCH + STREET, FLOOR);
    uint64_t random = SEED;
    for (int row = 0; row < blocks_across * LOTS; row++) {
        for (int column = 0; column < blocks_across * LOTS; column++) {
            int left = random_below(&random, 2), top = random_below(&random, 2);
            int width = LOT - left - random_below(&random, 2), height = LOT - top - random_below(&random, 2);
            if (random_below(&random, EMPTY_LOT_ODDS) > 0)
                level_fill(&level, column * LOT + (column / LOTS + 1) * STREET + left,
                           row * LOT + (row / LOTS + 1) * STREET + top, width, height, WALL);
        }
    }
    return finished(level);
}

GridLevel grid_spiral(int side) {
    enum { PITCH = 10, PASSAGE = 7 };
    GridLevel level = level_new(side, side, WALL);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            double across = x - side / 2.0, down = y - side / 2.0, radius = hypot(across, down);
            double turns = atan2(down, across) / (2 * M_PI) + 1;
            if (radius < side / 2.0 && fmod(radius + PITCH * turns, PITCH) < PASSAGE)
                level_fill(&level, x, y, 1, 1, FLOOR);
        }
    }
    return finished(level);
}

GridLevel grid_comb(int side) {
    enum { PITCH = 4, STREET = 6 };
    GridLevel level = level_new(side, side, FLOOR);
    uint64_t random = SEED;
    for (int x = PITCH - 1; x < side; x += PITCH) {
        level_fill(&level, x, 0, 1, side, WALL);
        level_fill(&level, x, side / 2 - random_below(&random, STREET), 1, STREET, FLOOR);
    }
    return finished(level);
}

GridLevel grid_field(int side) {
    enum { BUILDINGS = 40, SMALLEST = 4, SIZES = 20 };
    GridLevel level = level_new(side, side, FLOOR);
    uint64_t random = SEED;
    for (int i = 0; i < BUILDINGS; i++) {
        int x = random_below(&random, side), y = random_below(&random, side);
        int width = SMALLEST + random_below(&random, SIZES), height = SMALLEST + random_below(&random, SIZES);
        level_fill(&level, x, y, width, height, WALL);
    }
    return finished(level);
}
