#include "tests/bench/outdoors.h"

#include "tests/bench/common.h"

#include <math.h>
#include <stdlib.h>

enum { SEED = 7, GROUND_SIDE = 200, QUAD = 4, GROUND_VERTICES = GROUND_SIDE / QUAD + 1 };

Place hexagon_corner(Hexagon hexagon, int corner) {
    double angle = hexagon.angle + corner * 2 * M_PI / HEXAGON_CORNERS;
    return (Place){rint(1000 * (hexagon.x + hexagon.radius * cos(angle))) / 1000,
                   rint(1000 * (hexagon.y + hexagon.radius * sin(angle))) / 1000, 0};
}

// Also walls the grid's cells that are within `margin` of a hexagon or of the edge.
static Hexagon *scatter(GridLevel *grid, int side, int count, const double radii[2], double margin) {
    Hexagon *hexagons = allocate((size_t)count, sizeof *hexagons);
    uint64_t random = SEED;
    *grid = level_new(side, side, WALL);
    level_fill(grid, 1, 1, side - 2, side - 2, FLOOR);
    for (Hexagon *hexagon = hexagons; hexagon < hexagons + count; hexagon++) {
        hexagon->x = random_between(&random, 0, side);
        hexagon->y = random_between(&random, 0, side);
        hexagon->radius = random_between(&random, radii[0], radii[1]);
        hexagon->angle = random_between(&random, 0, M_PI);
        double reach = hexagon->radius + margin;
        int x = (int)floor(hexagon->x - reach), y = (int)floor(hexagon->y - reach);
        level_fill(grid, x, y, (int)ceil(hexagon->x + reach) - x, (int)ceil(hexagon->y + reach) - y, WALL);
    }
    level_find_region(grid);
    return hexagons;
}

BenchMap outdoors_hexagons(int count) {
    int side = (int)rint(sqrt(60.0 * count));
    BenchMap map = {.hexagon_count = count};
    map.hexagons = scatter(&map.grid, side, count, (double[]){0.3, 0.7}, 0.1);
    FILE *out = text_open(&map.document);
    fprintf(out,
            "{\"plane\":\"xy\",\"bounds\":[{},{\"x\":%d},{\"x\":%d,\"y\":%d},{\"y\":%d}],\"obstacles\":[",
            side, side, side, side);
    for (int i = 0; i < count; i++) {
        fprintf(out, "%s{\"points\":[", i > 0 ? "," : "");
        for (int corner = 0; corner < HEXAGON_CORNERS; corner++) {
            Place at = hexagon_corner(map.hexagons[i], corner);
            fprintf(out, "%s{\"x\":%.3f,\"y\":%.3f}", corner > 0 ? "," : "", at.x, at.y);
        }
        fputs("]}", out);
    }
    fputs("]}", out);
    fclose(out);
    return map;
}

static double rolling_ground(double x, double y) {
    return 2 * sin(x / 17) * cos(y / 23) + sin((x + y) / 11);
}

static void write_vertex(FILE *out, Place at, double above_ground) {
    fprintf(out, "v %.3f %.3f %.3f\n", at.x, rolling_ground(at.x, at.y) + above_ground, at.y);
}

static void write_ground(FILE *out) {
    for (int y = 0; y <= GROUND_SIDE; y += QUAD)
        for (int x = 0; x <= GROUND_SIDE; x += QUAD)
            write_vertex(out, (Place){x, y, 0}, 0);
    for (int row = 0; row + 1 < GROUND_VERTICES; row++) {
        for (int column = 0; column + 1 < GROUND_VERTICES; column++) {
            int near = row * GROUND_VERTICES + column + 1, far = near + GROUND_VERTICES;
            fprintf(out, "f %d %d %d\nf %d %d %d\n", near, far, far + 1, near, far + 1, near + 1);
        }
    }
}

// A pyramid whose base is sunk in the ground, and whose sides are too steep to climb.
static void write_rock(FILE *out, Hexagon base) {
    for (int corner = 0; corner < HEXAGON_CORNERS; corner++)
        write_vertex(out, hexagon_corner(base, corner), -0.2);
    write_vertex(out, (Place){base.x, base.y, 0}, 2 + 2 * base.radius);
    for (int corner = 0; corner < HEXAGON_CORNERS; corner++)
        fprintf(out, "f %d -1 %d\n", corner - HEXAGON_CORNERS - 1,
                (corner + 1) % HEXAGON_CORNERS - HEXAGON_CORNERS - 1);
}

BenchMap outdoors_rocks(int count) {
    BenchMap map = {.format = "level-obj"};
    Hexagon *rocks = scatter(&map.grid, GROUND_SIDE, count, (double[]){0.5, 2}, 1);
    map.grid.ground = rolling_ground;
    FILE *out = text_open(&map.document);
    write_ground(out);
    for (int i = 0; i < count; i++)
        write_rock(out, rocks[i]);
    fclose(out);
    free(rocks);
    return map;
}
