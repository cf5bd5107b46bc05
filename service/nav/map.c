#include "service/nav/map.h"

#include "service/nav/doors.h"
#include "service/nav/graph_cache.h"
#include "service/nav/grid.h"
#include "service/nav/index/indexer.h"
#include "service/nav/islands.h"
#include "service/nav/shapes.h"
#include "service/nav/trace.h"
#include "service/nav/triangulate.h"
#include "service/nav/walls.h"

#include <stdlib.h>
#include <string.h>

// The middle of the region's fattest triangle: no rounding can put that in another region.
static Vec2 point_well_inside(const Mesh *mesh, const IntList *region) {
    Vec2 best = {0, 0};
    double best_width = -1;
    for (int i = 0; i < region->count; i++) {
        Segment base = edge_segment(mesh, 3 * region->items[i]);
        Vec2 apex = lattice_position(edge_start(mesh, 3 * region->items[i] + 2));
        Vec2 a = vec2_sub(base.to, base.from), b = vec2_sub(apex, base.from);
        double width = vec2_cross(a, b) / (vec2_length(a) + vec2_length(b));
        if (i == 0 || width > best_width) {
            best_width = width;
            best = vec2_along(base.from, vec2_add(a, b), 1.0 / 3);
        }
    }
    return best;
}

// Gives each triangle its surface, and lists it under the doors that cover it. False if there is no floor.
static bool label_regions(Work *work, Arena *arena, Map *map, const bool *on_outline, const Grid *grid,
                          Shapes *shapes, IntList *under_door) {
    int count = map->mesh.triangle_count;
    uint8_t *surfaces = NEW_IN(work, arena, uint8_t, count);
    bool *listed = NEW(work, bool, count), has_floor = false;
    IntList region = {0};
    for (int first = 0; first < count; first++) {
        if (listed[first])
            continue;
        mesh_list_region(work, &map->mesh, on_outline, first, listed, &region);
        Vec2 inside = point_well_inside(&map->mesh, &region);
        Surface of_grid = grid->cells ? grid_surface_at(grid, inside) : SURFACE_FLOOR;
        Surface of_shapes = shapes ? shapes_surface_at(shapes, inside) : SURFACE_FLOOR;
        for (int i = 0; i < region.count; i++)
            surfaces[region.items[i]] = (uint8_t)(of_grid > of_shapes ? of_grid : of_shapes);
        has_floor |= surfaces[first] == SURFACE_FLOOR;
        const IntList *doors = shapes ? shapes_doors_at(shapes, inside) : &(IntList){0};
        for (int door = 0; door < doors->count; door++)
            for (int i = 0; i < region.count; i++)
                PUSH(work, &under_door[doors->items[door]], region.items[i]);
    }
    map->mesh.surface = surfaces;
    return has_floor;
}

static Signposts plant_signposts(Work *work, Arena *arena, const Mesh *mesh, Box box) {
    Vec2 size = vec2_sub(box.high, box.low);
    double cells = mesh->triangle_count;
    Signposts posts = {.origin = box.low,
                       .cell_size = greater(sqrt(size.x * size.y / cells), box_longer_side(box) / cells)};
    posts.columns = (int)(size.x / posts.cell_size) + 1;
    posts.rows = (int)(size.y / posts.cell_size) + 1;
    int *triangles = NEW_IN(work, arena, int, posts.columns *posts.rows);
    for (int row = 0, cell = 0; row < posts.rows; row++) {
        for (int column = 0; column < posts.columns; column++, cell++) {
            Vec2 middle = vec2_along(box.low, (Vec2){column + 0.5, row + 0.5}, posts.cell_size);
            int neighbour = column > 0 ? triangles[cell - 1] : row > 0 ? triangles[cell - posts.columns] : 0;
            triangles[cell] = mesh_walk_to(work, mesh, neighbour, lattice_of(box_nearest(box, middle)));
        }
    }
    posts.triangles = triangles;
    return posts;
}

static Box box_round(const Outline *outline) {
    Box box = outline->points.count > 0 ? EMPTY_BOX : (Box){{0, 0}, {1, 1}};
    for (int i = 0; i < outline->points.count; i++)
        box = box_with(box, lattice_position(outline->points.items[i]));
    return box;
}

static int compare_doors(const void *a, const void *b) {
    return strcmp(((const Door *)a)->id, ((const Door *)b)->id);
}

static Box box_of_triangles(const Mesh *mesh, const IntList *triangles) {
    Box box = EMPTY_BOX;
    for (int i = 0; i < triangles->count; i++)
        box = box_joined(box, mesh_triangle_box(mesh, triangles->items[i]));
    return box;
}

static void hang_doors(Work *work, Arena *arena, const Layout *layout, const IntList *under_door, Map *map) {
    Door *doors = NEW_IN(work, arena, Door, layout->door_count);
    for (int i = 0; i < layout->door_count; i++)
        doors[i] =
            (Door){work_copy_text(work, arena, layout->doors[i].id),
                   work_copy_to(work, arena, under_door[i].items, (size_t)under_door[i].count * sizeof(int)),
                   under_door[i].count, box_of_triangles(&map->mesh, &under_door[i])};
    qsort(doors, (size_t)layout->door_count, sizeof *doors, compare_doors);
    map->doors = doors;
    map->door_count = layout->door_count;
    map->door_cache = door_cache_new(work, arena, map->mesh.triangle_count);
}

void map_derive_from_surfaces(Work *work, Arena *arena, Map *map, GraphBudget *budget) {
    islands_label(work, arena, map);
    walls_extract(work, arena, map);
    islands_chart(work, arena, map);
    map->graphs = graph_cache_new(work, arena, map, budget);
}

static void demand_index(void *context) {
    Work *work = ((void **)context)[0];
    const Map *map = ((void **)context)[1];
    indexer_demand(work, graph_cache_indexer(graph_cache_take(work, map->graphs, 0)));
}

// In a job of its own, which lets go of the graph before the map can be freed.
static void build_index(Work *work, Map *map) {
    Work side = {.arena = {.limit = work->arena.limit}};
    WorkOutcome outcome = work_run(&side, demand_index, (void *[]){&side, map});
    arena_release(&side.arena);
    if (outcome != WORK_DONE)
        work_give_up(work, outcome);
}

const Map *map_bake(Work *work, Arena *arena, const Layout *layout, BakeFault *fault) {
    Outline outline = {0};
    if (layout->grid.cells)
        grid_outline(work, &layout->grid, &outline);
    Shapes *shapes = NULL;
    if (layout->bounds.count > 0 || layout->obstacle_count > 0 || layout->door_count > 0) {
        shapes = shapes_outline(work, layout, &outline, fault);
        if (!shapes)
            return NULL;
    }
    Map *map = NEW_IN(work, arena, Map, 1);
    const bool *on_outline = triangulate(work, arena, &outline, &map->mesh);
    IntList *under_door = NEW(work, IntList, layout->door_count);
    if (!on_outline || !label_regions(work, arena, map, on_outline, &layout->grid, shapes, under_door)) {
        *fault = (BakeFault){.kind = on_outline ? BAKE_NO_FLOOR : BAKE_TANGLED};
        return NULL;
    }
    map->plane = layout->plane;
    map->box = box_round(&outline);
    map->signposts = plant_signposts(work, arena, &map->mesh, map->box);
    hang_doors(work, arena, layout, under_door, map);
    map_derive_from_surfaces(work, arena, map, NEW_IN(work, arena, GraphBudget, 1));
    build_index(work, map);
    *fault = (BakeFault){.kind = BAKE_OK};
    return map;
}

Spot map_locate(Work *work, const Map *map, Vec2 point) {
    const Signposts *posts = &map->signposts;
    int column = (int)clamp((point.x - posts->origin.x) / posts->cell_size, 0, posts->columns - 1);
    int row = (int)clamp((point.y - posts->origin.y) / posts->cell_size, 0, posts->rows - 1);
    Spot spot = {point, lattice_of(point), posts->triangles[row * posts->columns + column]};
    spot.triangle = mesh_walk_to(work, &map->mesh, spot.triangle, spot.exact);
    if (map_is_floor(map, spot))
        return spot;
    Fan fan = fan_around(&map->mesh, spot.triangle, spot.exact, PASS_ANY);
    for (int triangle; (triangle = fan_next(&fan)) != NONE; work_spend(work, 1))
        if (map->mesh.surface[triangle] < map->mesh.surface[spot.triangle])
            spot.triangle = triangle;
    return spot;
}

bool map_line_is_open(Work *work, const Map *map, Vec2 from, Vec2 to, Passer passer) {
    return trace_line(work, &map->mesh, map_locate(work, map, from), map_locate(work, map, to), passer);
}

bool map_has_room(Work *work, const Map *map, Vec2 point, double radius, int island) {
    Spot spot = map_locate(work, map, point);
    return map_is_floor(map, spot) && (island == NONE || map->island[spot.triangle] == island) &&
           walls_leave_room(work, map, (Segment){point, point}, radius);
}
