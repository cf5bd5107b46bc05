#include "service/nav/bake/one_way.h"

typedef LIST(OneWayPlatform) Platforms;

static void add_runs(Work *work, Arena *arena, const Grid *grid, int row, Platforms *platforms) {
    const bool *cells = grid->one_way + (size_t)row * (size_t)grid->width;
    for (int column = 0; column < grid->width; column++) {
        if (!cells[column])
            continue;
        int first = column;
        while (column < grid->width && cells[column])
            column++;
        const Vec2 corners[] = {grid_corner(grid, first, row), grid_corner(grid, column, row),
                                grid_corner(grid, column, row + 1), grid_corner(grid, first, row + 1)};
        PUSH(work, platforms, (OneWayPlatform){COPY_TO(work, arena, corners, 4), 4});
    }
}

BakeFault one_way_install(Work *work, Arena *arena, const Layout *layout, Map *map) {
    Platforms platforms = {0};
    int most = layout_is_accepted(layout) ? INT32_MAX : MAX_ONE_WAY_PLATFORMS;
    for (int row = 0; layout->grid.one_way && row < layout->grid.height && platforms.count <= most; row++)
        add_runs(work, arena, &layout->grid, row, &platforms);
    for (int i = 0; i < layout->obstacle_count; i++) {
        const Polygon *shape = &layout->obstacles[i];
        if (!shape->one_way)
            continue;
        if (!polygon_is_collinear(shape))
            PUSH(work, &platforms,
                 (OneWayPlatform){COPY_TO(work, arena, shape->points, shape->count), shape->count});
        else if (!shape->may_be_flat)
            return (BakeFault){BAKE_FLAT_OBSTACLE, .index = i};
    }
    if (platforms.count > most)
        return (BakeFault){.kind = BAKE_TOO_MANY_PLATFORMS};
    if (platforms.count > 0)
        map->one_way_platforms = COPY_TO(work, arena, platforms.items, platforms.count);
    map->one_way_platform_count = platforms.count;
    return (BakeFault){.kind = BAKE_OK};
}

const int *one_way_remove(Work *work, Layout *layout) {
    Polygon *kept = NEW(work, Polygon, layout->obstacle_count);
    int *former_index = NEW(work, int, layout->obstacle_count), count = 0;
    for (int i = 0; i < layout->obstacle_count; i++) {
        if (layout->obstacles[i].one_way)
            continue;
        former_index[count] = i;
        kept[count++] = layout->obstacles[i];
    }
    layout->obstacles = kept;
    layout->obstacle_count = count;
    return former_index;
}
