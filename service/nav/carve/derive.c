#include "service/nav/carve/derive.h"

#include "service/base/hash.h"
#include "service/nav/bake/location_grid.h"
#include "service/nav/carve/carver.h"
#include "service/nav/carve/footprints.h"
#include "service/nav/carve/standing_prisms.h"
#include "service/nav/corners.h"
#include "service/nav/doors.h"
#include "service/nav/floors.h"
#include "service/nav/found_links.h"
#include "service/nav/islands.h"
#include "service/nav/links.h"
#include "service/nav/map_cache.h"
#include "service/nav/walls.h"

enum { STEPS_PER_TRIANGLE = 8 };

typedef struct {
    const Map *stored;
    Bytes obstacles; // encoded
} Request;

static Map *copy_of(Work *work, Arena *arena, const Map *map, const Map *stored) {
    Map *copy = COPY_TO(work, arena, map, 1);
    copy->stored = stored;
    copy->landmarks = NULL;
    copy->index_cache = NULL;
    return copy;
}

// Works out all that follows from the surfaces.
static void find_walls_and_corners(Work *work, Arena *arena, Map *map) {
    work_spend(work, STEPS_PER_TRIANGLE * (int64_t)map->mesh.triangle_count);
    const bool *is_door_outline = doors_find_outlines(work, map);
    islands_label(work, arena, map, is_door_outline);
    walls_extract(work, arena, map, is_door_outline);
    islands_build_filters(work, arena, map);
    corners_extract(work, arena, map);
}

static void inherit_areas(Work *work, Arena *arena, Map *map, const int *patches) {
    int *area_of = NEW_IN(work, arena, int, map->mesh.triangle_count);
    for (int triangle = 0; triangle < map->mesh.triangle_count; triangle++)
        area_of[triangle] = map->stored->area_of[patches[triangle]];
    map->area_of = area_of;
}

static void inherit_doors(Work *work, Arena *arena, Map *map, const int *patches) {
    // Each patch has a linked list of its triangles. The links are one more than the triangles' numbers.
    int *first = NEW(work, int, map->stored->mesh.triangle_count),
        *next = NEW(work, int, map->mesh.triangle_count);
    for (int triangle = map->mesh.triangle_count - 1; triangle >= 0; triangle--) {
        next[triangle] = first[patches[triangle]];
        first[patches[triangle]] = triangle + 1;
    }
    Door *doors = COPY_TO(work, arena, map->doors, map->door_count);
    IntList own = {0};
    for (Door *door = doors; door < doors + map->door_count; door++) {
        own.count = 0;
        for (int i = 0; i < door->triangle_count; i++)
            for (int link = first[door->triangles[i]]; link > 0; link = next[link - 1])
                PUSH(work, &own, link - 1);
        work_spend(work, own.count);
        door->triangles = COPY_TO(work, arena, own.items, own.count);
        door->triangle_count = own.count;
    }
    doors_install(work, arena, map, doors, map->door_count);
}

// Any triangle will do for the start of a walk, so the stored grid serves until the mesh has grown much.
static void prepare_location(Work *work, Arena *arena, Map *map) {
    const Mesh *stored = &map->stored->mesh;
    if (map_is_navmesh(map))
        floors_derive(work, arena, &map->mesh, stored, &map->floors);
    else if (map->mesh.triangle_count > stored->triangle_count + stored->triangle_count / 8)
        map->location_grid = location_grid_build_coarse(work, arena, &map->mesh, map->box);
}

static void adopt_mesh(Work *work, Arena *arena, Map *map, Carver *carver) {
    const int *patches;
    map->mesh = carver_finish(carver, &patches);
    if (!map_is_navmesh(map))
        map->box = box_union(map->box, carver->box);
    if (map->area_of)
        inherit_areas(work, arena, map, patches);
    if (map->door_count > 0)
        inherit_doors(work, arena, map, patches);
    prepare_location(work, arena, map);
    find_walls_and_corners(work, arena, map);
    links_install(work, arena, map, map->links, map->link_count);
}

// A raw level's mesh keeps the body's radius from its walls, and so must keep it from obstacles too.
static void carve_all(Work *work, Arena *arena, Map *map, PolygonList solids) {
    int point_count = 0;
    for (int i = 0; i < solids.count; i++)
        point_count += solids.items[i].count;
    Carver carver;
    carver_begin(&carver, work, arena, map->stored, point_count);
    PolygonList pieces = {0};
    LIST(Prism) prisms = {0};
    for (const Polygon *solid = solids.items; solid < solids.items + solids.count; solid++) {
        pieces.count = 0;
        footprint_grow(work, solid, map->collision ? collision_settings(map->collision)->radius : 0, &pieces);
        Span floor = EMPTY_SPAN;
        for (int i = 0; i < pieces.count; i++) {
            Span under = carver_add(&carver, &pieces.items[i]);
            floor = (Span){min_of(floor.enter, under.enter), max_of(floor.leave, under.leave)};
        }
        if (map->collision && solid->surface == SURFACE_WALL)
            PUSH(work, &prisms, prism_standing(work, arena, map, solid, floor));
    }
    if (prisms.count > 0)
        map->collision =
            collision_with_prisms(work, arena, map->collision, PRISMS_POSTED,
                                  COPY_TO(work, arena, prisms.items, prisms.count), prisms.count);
    if (carver.box.low.x <= carver.box.high.x)
        adopt_mesh(work, arena, map, &carver);
}

// Appends the one-way obstacles to the map's, and returns the rest.
static PolygonList take_one_way(Work *work, Arena *arena, Map *map, PolygonList all) {
    LIST(OneWayPlatform) added = {0};
    PolygonList solids = {all.items, 0, all.capacity};
    for (const Polygon *polygon = all.items; polygon < all.items + all.count; polygon++) {
        if (polygon->one_way)
            PUSH(work, &added,
                 (OneWayPlatform){COPY_TO(work, arena, polygon->points, polygon->count), polygon->count});
        else
            solids.items[solids.count++] = *polygon;
    }
    if (added.count == 0)
        return solids;
    int before = map->one_way_platform_count;
    OneWayPlatform *platforms = NEW_IN(work, arena, OneWayPlatform, before + added.count);
    for (int i = 0; i < before + added.count; i++)
        platforms[i] = i < before ? map->one_way_platforms[i] : added.items[i - before];
    map->one_way_platforms = platforms;
    map->one_way_platform_count += added.count;
    return solids;
}

static const void *build_for_walker(Work *work, Arena *arena, void *context) {
    const Request *request = context;
    const Map *stored = request->stored;
    Map *map = copy_of(work, arena, stored, stored);
    map->obstacles_key = hash_bytes(request->obstacles.data, request->obstacles.size, 0) | 1;
    PolygonList solids = take_one_way(work, arena, map, footprints_decode(work, request->obstacles));
    if (solids.count > 0)
        carve_all(work, arena, map, solids);
    bool differs = map->mesh.surface != stored->mesh.surface || map->collision != stored->collision ||
                   map->one_way_platforms != stored->one_way_platforms;
    return differs ? map : stored;
}

static const Map *walker_map(Work *work, Arena *holder, Request *request) {
    return request->obstacles.size == 0 ? request->stored
                                        : map_cache_get_for(work, holder, request->stored, request->obstacles,
                                                            build_for_walker, request);
}

static void open_see_through(Work *work, Arena *arena, Map *map) {
    const Mesh *mesh = &map->mesh;
    uint8_t *surfaces = NEW_IN(work, arena, uint8_t, mesh->triangle_count);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++)
        surfaces[triangle] = mesh_passable(mesh, triangle, PASS_SIGHT) ? SURFACE_FLOOR : SURFACE_WALL;
    map->mesh.surface = surfaces;
    find_walls_and_corners(work, arena, map);
}

static const void *build_for_flyer(Work *work, Arena *arena, void *context) {
    const Map *walked = walker_map(work, arena, context);
    const Map *stored = ((const Request *)context)->stored;
    LinkList found = found_links_for_flyers(work, stored), links = {0};
    bool has_see_through =
        memchr(walked->mesh.surface, SURFACE_SEE_THROUGH, (size_t)walked->mesh.triangle_count);
    if (!has_see_through && found.count == 0)
        return walked;
    Map *map = copy_of(work, arena, walked, stored);
    if (has_see_through)
        open_see_through(work, arena, map);
    for (int i = 0; i < map->link_count + found.count; i++)
        PUSH(work, &links, i < map->link_count ? map->links[i] : found.items[i - map->link_count]);
    links_install(work, arena, map, links.items, links.count);
    return map;
}

const Map *map_derive(Work *work, const Map *stored, const Obstacle *obstacles, int count, bool for_flyer) {
    if (count == 0 && !for_flyer)
        return stored;
    Request request = {stored, footprints_encode(work, stored->plane, obstacles, count)};
    return for_flyer ? map_cache_get(work, stored, request.obstacles, build_for_flyer, &request)
                     : walker_map(work, &work->arena, &request);
}
