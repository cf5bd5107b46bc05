#include "service/nav/bake/bake.h"

#include "service/nav/bake/location_grid.h"
#include "service/nav/bake/navmesh.h"
#include "service/nav/bake/summary.h"
#include "service/nav/corners.h"
#include "service/nav/doors.h"
#include "service/nav/index/cache.h"
#include "service/nav/islands.h"
#include "service/nav/level/buried.h"
#include "service/nav/level/walkable.h"
#include "service/nav/routing/landmark_selection.h"
#include "service/nav/walls.h"

static void add_doors(Work *work, Arena *arena, const Layout *layout, const IntList *door_triangles,
                      Map *map) {
    Door *doors = NEW_IN(work, arena, Door, layout->door_count);
    for (int i = 0; i < layout->door_count; i++)
        doors[i] = (Door){work_copy_text(work, arena, layout->doors[i].id),
                          COPY_TO(work, arena, door_triangles[i].items, door_triangles[i].count),
                          door_triangles[i].count};
    doors_install(work, arena, map, doors, layout->door_count);
}

static void derive_from_mesh(Work *work, Arena *arena, Map *map) {
    const bool *is_door_outline = doors_find_outlines(work, map);
    islands_label(work, arena, map, is_door_outline);
    walls_extract(work, arena, map, is_door_outline);
    islands_build_filters(work, arena, map);
    corners_extract(work, arena, map);
    landmarks_select(work, arena, map);
    map->index_cache = index_cache_new(work, arena, map);
}

const Map *bake_map(Work *work, Arena *arena, const Layout *layout, BakeFault *fault) {
    Map *map = NEW_IN(work, arena, Map, 1);
    Layout drawn = *layout;
    if (layout->level.indices) {
        map->collision = collision_mesh_new(work, arena, &layout->level);
        *fault = walkable_bake(work, &layout->level, map->collision, &drawn.navmesh, &map->summary.cell);
        if (fault->kind != BAKE_OK)
            return NULL;
    }
    BakedMesh baked;
    *fault = (drawn.navmesh.indices ? navmesh_build : flat_mesh_build)(work, arena, &drawn, &baked);
    if (fault->kind != BAKE_OK)
        return NULL;
    map->plane = layout->plane;
    map->mesh = baked.mesh;
    map->box = baked.box;
    if (map_is_navmesh(map))
        map->floors = baked.floors;
    else
        map->location_grid = location_grid_build(work, arena, &map->mesh, map->box);
    if (map->collision)
        buried_floor_remove(work, arena, map);
    add_doors(work, arena, layout, baked.door_triangles, map);
    derive_from_mesh(work, arena, map);
    map_summary_fill(work, arena, map, layout);
    return map;
}
