#include "service/nav/bake/bake.h"

#include "service/model/copy.h"
#include "service/model/object_index.h"
#include "service/nav/bake/areas.h"
#include "service/nav/bake/link_check.h"
#include "service/nav/bake/location_grid.h"
#include "service/nav/bake/navmesh.h"
#include "service/nav/bake/one_way.h"
#include "service/nav/bake/summary.h"
#include "service/nav/carve/standing_prisms.h"
#include "service/nav/corners.h"
#include "service/nav/doors.h"
#include "service/nav/found_links.h"
#include "service/nav/index/cache.h"
#include "service/nav/islands.h"
#include "service/nav/level/buried.h"
#include "service/nav/level/walkable.h"
#include "service/nav/links.h"
#include "service/nav/map_cache.h"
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

typedef struct {
    Arena *arena;
    const Layout *layout;
    Map *map;
    BakeFault *fault;
} Bake;

static void build_mesh(Work *work, void *context) {
    const Bake *bake = context;
    Map *map = bake->map;
    Layout drawn = *bake->layout;
    *bake->fault = one_way_install(work, bake->arena, &drawn, map);
    if (bake->fault->kind != BAKE_OK)
        return;
    if (drawn.level.indices) {
        map->collision = collision_mesh_new(work, bake->arena, &drawn.level);
        *bake->fault = walkable_bake(work, &drawn.level, map->collision, &drawn.navmesh, &map->summary.cell);
        if (bake->fault->kind != BAKE_OK)
            return;
        drawn.navmesh.margin = drawn.level.build.radius;
    }
    const int *former_index = one_way_remove(work, &drawn);
    BakedMesh baked;
    *bake->fault =
        (drawn.navmesh.indices ? navmesh_build : flat_mesh_build)(work, bake->arena, &drawn, &baked);
    if (bake->fault->kind == BAKE_FLAT_OBSTACLE)
        bake->fault->index = former_index[bake->fault->index];
    if (bake->fault->kind != BAKE_OK)
        return;
    map->plane = drawn.plane;
    map->up = drawn.is_y_down ? -1 : 1;
    map->mesh = baked.mesh;
    map->box = baked.box;
    if (map_is_navmesh(map))
        map->floors = baked.floors;
    else
        map->location_grid = location_grid_build(work, bake->arena, &map->mesh, map->box);
    if (map->collision)
        buried_floor_remove(work, bake->arena, map);
    add_doors(work, bake->arena, &drawn, baked.door_triangles, map);
    areas_install(work, bake->arena, &drawn, baked.area_of, map);
}

static void find_walls(Work *work, void *context) {
    const Bake *bake = context;
    const bool *is_door_outline = doors_find_outlines(work, bake->map);
    islands_label(work, bake->arena, bake->map, is_door_outline);
    walls_extract(work, bake->arena, bake->map, is_door_outline);
    islands_build_filters(work, bake->arena, bake->map);
}

static void find_corners(Work *work, void *context) {
    const Bake *bake = context;
    corners_extract(work, bake->arena, bake->map);
}

static void add_prisms(Work *work, void *context) {
    const Bake *bake = context;
    if (bake->map->collision)
        prisms_install_drawn(work, bake->arena, bake->map, bake->layout);
}

static void add_links(Work *work, void *context) {
    const Bake *bake = context;
    LinkList links = {0};
    *bake->fault = link_check_all(work, bake->map, bake->layout, &links);
    if (bake->fault->kind != BAKE_OK)
        return;
    links_install(work, bake->arena, bake->map, links.items, links.count);
    found_links_add(work, bake->arena, bake->map);
}

static void add_markers(Work *work, void *context) {
    const Bake *bake = context;
    int count = bake->layout->marker_count;
    bake->map->markers =
        object_index_new(work, bake->arena, bake->map->plane,
                         copy_objects(work, bake->arena, bake->layout->markers, count), count);
}

static BakeFaultKind check_counts(const Layout *layout) {
    return layout_is_accepted(layout)           ? BAKE_OK
           : layout->area_count > MAX_AREAS     ? BAKE_TOO_MANY_AREAS
           : layout->link_count > MAX_LINKS     ? BAKE_TOO_MANY_LINKS
           : layout->marker_count > MAX_MARKERS ? BAKE_TOO_MANY_MARKERS
                                                : BAKE_OK;
}

// Each stage frees its scratch memory, since the largest grid's would together pass the limit on an edit.
const Map *bake_map(Work *work, Arena *arena, const Layout *layout, BakeFault *fault) {
    Map *map = NEW_IN(work, arena, Map, 1);
    Bake bake = {arena, layout, map, fault};
    void (*const stages[])(Work *, void *) = {build_mesh, find_walls, find_corners,
                                              add_prisms, add_links,  add_markers};
    *fault = (BakeFault){.kind = check_counts(layout)};
    for (int i = 0; i < COUNT_OF(stages) && fault->kind == BAKE_OK; i++)
        work_run_stage(work, stages[i], &bake);
    if (fault->kind != BAKE_OK)
        return NULL;
    landmarks_select(work, arena, map);
    map->index_cache = index_cache_new(work, arena, map);
    map->cache = map_cache_new(work, arena);
    map_summary_fill(work, arena, map, layout);
    return map;
}
