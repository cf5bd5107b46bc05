#include "service/nav/level/buried.h"

#include "service/nav/islands.h"
#include "service/nav/level/collision_mesh.h"

typedef struct {
    Box box;
    double lowest;
    bool is_open;
} IslandInfo;

// The rays avoid the axes and the diagonals, along which a level's edges tend to lie.
static const Vec2 OUTWARD = {0.9263, 0.3768};

// Whether the triangle is inside a solid. A thin deck covers floor too, so rays must leave a solid on all
// four sides as well as upward.
static bool is_enclosed(Work *work, const Map *map, int triangle, double reach) {
    const BuildSettings *build = collision_settings(map->collision);
    Segment base = edge_segment(&map->mesh, 3 * triangle);
    Vec2 apex = lattice_position(edge_start(&map->mesh, 3 * triangle + 2));
    Vec2 at = vec2_along(vec2_along(apex, vec2_sub(base.from, apex), 0.31), vec2_sub(base.to, apex), 0.36);
    Point floor = {at, slope_height_within(mesh_slope(&map->mesh, triangle), at)};
    Point middle = {at, floor.height + build->height / 2};
    Vec2 direction = OUTWARD;
    for (int i = 0; i < 4; i++, direction = vec2_left(direction))
        if (collision_depth(work, map->collision, middle,
                            (Point){vec2_along(at, direction, reach), middle.height}) <= 0)
            return false;
    return collision_depth(work, map->collision, middle, (Point){at, 2 * MAX_COORDINATE}) > 0;
}

static IslandInfo *classify_islands(Work *work, const Map *map) {
    IslandInfo *islands = NEW(work, IslandInfo, map->island_count);
    for (int i = 0; i < map->island_count; i++)
        islands[i] = (IslandInfo){EMPTY_BOX, INFINITY, false};
    for (int triangle = 0; triangle < mesh_void(&map->mesh); triangle++) {
        if (!mesh_passable(&map->mesh, triangle, PASS_WALK))
            continue;
        IslandInfo *island = &islands[map_island(map, triangle)];
        island->box = box_union(island->box, mesh_triangle_box(&map->mesh, triangle));
        island->lowest = min_of(island->lowest, mesh_slope(&map->mesh, triangle).lowest);
    }
    const BuildSettings *build = collision_settings(map->collision);
    for (int triangle = 0; triangle < mesh_void(&map->mesh); triangle++) {
        if (!mesh_passable(&map->mesh, triangle, PASS_WALK))
            continue;
        IslandInfo *island = &islands[map_island(map, triangle)];
        // The rays go just far enough to leave the solid, since farther on they could meet the back of open
        // ground.
        double reach = 2 * (box_longer_side(island->box) + build->height) + 4 * build->radius;
        island->is_open = island->is_open || !is_enclosed(work, map, triangle, reach);
    }
    return islands;
}

void buried_floor_remove(Work *work, Arena *arena, Map *map) {
    islands_label(work, &work->arena, map, NEW(work, bool, 3 * map->mesh.triangle_count));
    const IslandInfo *islands = classify_islands(work, map);
    double lowest_open = INFINITY;
    for (int i = 0; i < map->island_count; i++)
        lowest_open = min_of(lowest_open, islands[i].is_open ? islands[i].lowest : INFINITY);
    uint8_t *surfaces = work_copy_to(work, arena, map->mesh.surface, (size_t)map->mesh.triangle_count);
    // An enclosed island with no open floor as low as itself is kept: it is a room that was modelled as a
    // solid.
    for (int triangle = 0; triangle < mesh_void(&map->mesh); triangle++) {
        if (!mesh_passable(&map->mesh, triangle, PASS_WALK))
            continue;
        const IslandInfo *island = &islands[map_island(map, triangle)];
        if (!island->is_open && lowest_open < island->lowest + collision_settings(map->collision)->height / 2)
            surfaces[triangle] = SURFACE_WALL;
    }
    map->mesh.surface = surfaces;
}
