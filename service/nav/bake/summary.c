#include "service/nav/bake/summary.h"

#include "service/model/object_index.h"

static double area_of(const Mesh *mesh, int triangle) {
    Lattice first = edge_start(mesh, 3 * triangle);
    // A flat mesh ends only at its frame, so floor that reaches the frame is endless.
    for (int edge = 3 * triangle; !mesh->heights && edge < 3 * triangle + 3; edge++)
        if (mesh->twin[edge] == NONE)
            return INFINITY;
    return vec2_cross(lattice_offset(first, edge_start(mesh, 3 * triangle + 1)),
                      lattice_offset(first, edge_start(mesh, 3 * triangle + 2))) /
           (2 * LATTICE_PER_UNIT * LATTICE_PER_UNIT);
}

// On endless ground, links, markers and one-way platforms may lie beyond every outline of the mesh.
static Box box_of_everything(const Map *map) {
    enum { FRAME_TRIANGLES = 2 };
    if (map_is_navmesh(map))
        return map->box;
    Box box = map->mesh.triangle_count > FRAME_TRIANGLES ? map->box : EMPTY_BOX;
    for (int i = 0; i < map->link_count; i++)
        box = box_with(box_with(box, map->links[i].from.position), map->links[i].to.position);
    for (int i = 0; i < map->one_way_platform_count; i++)
        for (int point = 0; point < map->one_way_platforms[i].count; point++)
            box = box_with(box, map->one_way_platforms[i].points[point]);
    // A lone marker would make a box with no size.
    if (map->markers)
        box = box_union(box, box_grown(map->markers->tree.nodes->box, 1));
    return box.low.x <= box.high.x ? box : map->box;
}

void map_summary_fill(Work *work, Arena *arena, Map *map, const Layout *layout) {
    MapSummary *summary = &map->summary;
    const Grid *grid = &layout->grid;
    summary->box = grid->cells ? (Box){grid->origin, grid_corner(grid, grid->width, grid->height)}
                   : layout->bounds.count > 0 ? polygon_box(&layout->bounds)
                                              : box_of_everything(map);
    for (int triangle = 0; triangle < map->mesh.triangle_count; triangle++)
        summary->area += mesh_passable(&map->mesh, triangle, PASS_WALK) ? area_of(&map->mesh, triangle) : 0;
    summary->layer_count = layout->layer_count < MAX_LAYERS_NAMED ? layout->layer_count : MAX_LAYERS_NAMED;
    summary->layers = NEW_IN(work, arena, const char *, summary->layer_count);
    for (int i = 0; i < summary->layer_count; i++)
        summary->layers[i] =
            work_copy_text(work, arena, work_format(work, "%.*s", MAX_LAYER_NAME_BYTES, layout->layers[i]));
}
