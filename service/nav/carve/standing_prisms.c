#include "service/nav/carve/standing_prisms.h"

#include "service/nav/doors.h"
#include "service/nav/floors.h"

// The mesh may be a step above the level's own floor.
Prism prism_standing(Work *work, Arena *arena, const Map *map, const Polygon *shape, Span floor) {
    const BuildSettings *build = collision_settings(map->collision);
    if (floor.enter > floor.leave)
        floor = (Span){shape->lowest, shape->lowest};
    return (Prism){COPY_TO(work, arena, shape->points, shape->count), shape->count,
                   floor.enter - build->climb, max_of(floor.leave + build->height, shape->highest)};
}

static Span floor_under(Work *work, const Map *map, const Door *door) {
    Span floor = EMPTY_SPAN;
    for (int i = 0; i < 3 * door->triangle_count; i++) {
        int triangle = door->triangles[i / 3];
        double height = floors_height_in(work, map, triangle,
                                         lattice_position(edge_start(&map->mesh, 3 * triangle + i % 3)));
        floor = span_with(floor, height);
    }
    return floor;
}

static Span floor_at_corners(Work *work, const Map *map, const Polygon *shape) {
    Span floor = EMPTY_SPAN;
    for (int i = 0; i < 2 * shape->count; i++) {
        Point corner = {shape->points[i / 2], i % 2 ? shape->highest : shape->lowest};
        Spot spot = floors_locate(work, map, corner, floors_overhang(&map->floors));
        floor = map_is_void(map, spot) ? floor : span_with(floor, spot.height);
    }
    return floor;
}

void prisms_install_drawn(Work *work, Arena *arena, Map *map, const Layout *layout) {
    Prism *doors = NEW_IN(work, arena, Prism, map->door_count);
    for (int i = 0; i < layout->door_count; i++) {
        const LayoutDoor *drawn = &layout->doors[i];
        const Door *door = doors_find(map, drawn->id);
        doors[door - map->doors] =
            prism_standing(work, arena, map, &drawn->shape, floor_under(work, map, door));
    }
    Prism *walls = NEW_IN(work, arena, Prism, layout->obstacle_count);
    int count = 0;
    for (int i = 0; i < layout->obstacle_count; i++) {
        const Polygon *shape = &layout->obstacles[i];
        if (shape->surface == SURFACE_WALL && !shape->one_way)
            walls[count++] = prism_standing(work, arena, map, shape, floor_at_corners(work, map, shape));
    }
    map->collision =
        collision_with_prisms(work, arena, map->collision, PRISMS_OF_DOORS, doors, map->door_count);
    map->collision = collision_with_prisms(work, arena, map->collision, PRISMS_STORED, walls, count);
}
