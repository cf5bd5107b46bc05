#include "tests/bench/maps.h"

#include "service/base/work.h"
#include "tests/bench/common.h"
#include "tests/bench/grids.h"
#include "tests/bench/outdoors.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *group, *name;
    GridLevel (*make_grid)(int size);
    BenchMap (*make_map)(int size);
    int size;
    int tile_cells; // only where one tile has too many vertices for Recast, or takes it minutes
} Recipe;

static const Recipe RECIPES[] = {
    {"real", .name = "arena"},
    {"real", .name = "den312d"},
    {"real", .name = "ost003d"},
    {"real", .name = "den520d"},
    {"real", .name = "lak303d"},
    {"real", .name = "brc202d"},
    {"real", .name = "orz100d"},
    {"real", .name = "Aftershock"},
    {"generated", "forest-1000", grid_forest, .size = 1000},
    {"generated", "forest-10000", grid_forest, .size = 10000, 388},
    {"generated", "rooms-64", grid_rooms, .size = 8},
    {"generated", "rooms-625", grid_rooms, .size = 25},
    {"generated", "noise", grid_noise, .size = 256},
    {"generated", "rocks-600", .make_map = outdoors_rocks, 600},
    {"other", "hexagons-1000", .make_map = outdoors_hexagons, 1000},
    {"other", "maze", grid_maze, .size = 50},
    {"other", "caves", grid_caves, .size = 256},
    {"other", "city", grid_city, .size = 16},
    {"other", "spiral", grid_spiral, .size = 256, 128},
    {"other", "comb", grid_comb, .size = 256},
    {"other", "field", grid_field, .size = 1024, 256},
};

MapLabel map_label(const BenchMap *map) {
    MapLabel label;
    snprintf(label.text, sizeof label.text, "`%s`", map->name);
    return label;
}

void map_free(BenchMap *map) {
    level_free(&map->grid);
    free(map->document);
    free(map->hexagons);
}

static bool make(BenchMap *map, const char *data, const Recipe *recipe) {
    *map = recipe->make_map ? recipe->make_map(recipe->size) : (BenchMap){.format = "movingai"};
    map->name = recipe->name;
    map->tile_cells = recipe->tile_cells;
    map->is_real = !recipe->make_grid && !recipe->make_map;
    if (recipe->make_grid)
        map->grid = recipe->make_grid(recipe->size);
    return !map->is_real || level_load(&map->grid, data, recipe->name);
}

static bool is_named(const Recipe *recipe, const char *word) {
    return strcmp(word, recipe->name) == 0 || strcmp(word, recipe->group) == 0;
}

static const Recipe *find(const char *word) {
    for (int i = 0; i < COUNT_OF(RECIPES); i++)
        if (is_named(&RECIPES[i], word))
            return &RECIPES[i];
    return NULL;
}

static const Recipe *recipe_of(const char *name) {
    const Recipe *recipe = find(name);
    if (!recipe)
        die(name, "there is no such map");
    return recipe;
}

bool maps_make(BenchMap *map, const char *data, const char *name) {
    return make(map, data, recipe_of(name));
}

bool maps_pick(const BenchOptions *options, const char *name) {
    bool is_picked = options->map_count == 0;
    for (int i = 0; i < options->map_count; i++)
        is_picked |= is_named(recipe_of(name), options->maps[i]);
    return is_picked;
}

bool maps_next(BenchMap *map, const BenchOptions *options, int *next) {
    while (*next < COUNT_OF(RECIPES)) {
        const Recipe *recipe = &RECIPES[(*next)++];
        if (maps_pick(options, recipe->name) && make(map, options->data, recipe))
            return true;
    }
    return false;
}

const char *maps_name(int number) {
    return RECIPES[number].name;
}

bool maps_know(const char *word) {
    return find(word) != NULL;
}

void maps_print_names(void) {
    for (int i = 0; i < COUNT_OF(RECIPES); i++) {
        if (i == 0 || strcmp(RECIPES[i].group, RECIPES[i - 1].group) != 0)
            printf("\n  %s:", RECIPES[i].group);
        printf(" %s", RECIPES[i].name);
    }
    printf("\n");
}
