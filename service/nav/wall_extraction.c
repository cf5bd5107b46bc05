#include "service/base/hash.h"
#include "service/nav/wall_raster.h"
#include "service/nav/walls.h"

enum { CELLS_PER_WALL = 16 };

static bool may_be_wall(const Mesh *mesh, const bool *is_door_outline, int edge) {
    return mesh_is_wall(mesh, edge) || (is_door_outline[edge] && mesh_passable(mesh, edge / 3, PASS_WALK));
}

// Returns, by edge, whether the edge is or may be a wall.
static bool *mark_walls(Work *work, const Mesh *mesh, const bool *is_door_outline, int *count) {
    bool *is_wall = work_bytes(work, 3 * (size_t)mesh->triangle_count);
    int marked = 0;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++)
        marked += is_wall[edge] = may_be_wall(mesh, is_door_outline, edge);
    *count = marked;
    return is_wall;
}

static Wall wall_at(const Mesh *mesh, const bool *is_door_outline, int edge) {
    return (Wall){edge_segment(mesh, edge), edge, is_door_outline[edge] ? WALL_AT_DOOR : WALL_FIXED};
}

// Writes the marked walls, and returns their tree.
static BoxTree write_walls(Work *work, Arena *arena, const Mesh *mesh, const bool *is_door_outline,
                           const bool *is_wall, Wall *walls, int count) {
    Box *boxes = work_bytes(work, (size_t)count * sizeof *boxes);
    const bool *next = is_wall, *end = is_wall + 3 * (size_t)mesh->triangle_count;
    for (int i = 0; i < count; i++, next++) {
        next = *next ? next : memchr(next, true, (size_t)(end - next));
        walls[i] = wall_at(mesh, is_door_outline, (int)(next - is_wall));
        boxes[i] = box_around(walls[i].line);
    }
    return box_tree_build(work, arena, boxes, count);
}

static bool is_kept(const Map *map, const bool *is_door_outline, const bool *is_wall, const Wall *wall) {
    const Mesh *mesh = &map->mesh, *stored = &map->stored->mesh;
    return is_wall[wall->edge] && is_door_outline[wall->edge] == (wall->role == WALL_AT_DOOR) &&
           lattice_equal(edge_start(mesh, wall->edge), edge_start(stored, wall->edge)) &&
           lattice_equal(edge_end(mesh, wall->edge), edge_end(stored, wall->edge));
}

static bool box_holds(Box box, Box inner) {
    return vec2_equal(box_nearest(box, inner.low), inner.low) &&
           vec2_equal(box_nearest(box, inner.high), inner.high);
}

// Keeps the stored map's walls with their tree and grid, and adds the new walls after them. Returns false if
// too much has changed for that to pay.
static bool extend_stored(Work *work, Arena *arena, Map *map, const bool *is_door_outline,
                          const bool *is_wall, int count) {
    const Map *stored = map->stored;
    int before = stored->wall_count, added = count;
    if (before == 0 || count > 2 * before)
        return false;
    bool *is_new = COPY_TO(work, &work->arena, is_wall, 3 * map->mesh.triangle_count);
    for (const Wall *wall = stored->walls; wall < stored->walls + before; wall++) {
        bool stays = is_kept(map, is_door_outline, is_wall, wall);
        is_new[wall->edge] &= !stays;
        added -= stays;
    }
    if (added > before / 2 || count - added < before / 2)
        return false;
    Wall *walls = work_bytes_in(work, arena, (size_t)(before + added) * sizeof *walls);
    BoxTree tree =
        write_walls(work, &work->arena, &map->mesh, is_door_outline, is_new, walls + before, added);
    if (added > 0 && !box_holds(stored->wall_tree.nodes->box, tree.nodes->box))
        return false;
    for (int i = 0; i < before; i++) {
        walls[i] = stored->walls[i];
        walls[i].role = is_wall[walls[i].edge] && !is_new[walls[i].edge] ? walls[i].role : WALL_GONE;
    }
    map->walls = walls;
    map->wall_count = before + added;
    map->wall_tree = box_tree_join(work, arena, &stored->wall_tree, &tree);
    map->wall_grid =
        wall_raster_add(work, arena, &stored->wall_grid, walls, map->wall_tree.items + before, added);
    return true;
}

void walls_extract(Work *work, Arena *arena, Map *map, const bool *is_door_outline) {
    int count;
    const bool *is_wall = mark_walls(work, &map->mesh, is_door_outline, &count);
    map->has_stored_walls = map->stored && extend_stored(work, arena, map, is_door_outline, is_wall, count);
    if (!map->has_stored_walls) {
        Wall *walls = work_bytes_in(work, arena, (size_t)count * sizeof *walls);
        map->wall_tree = write_walls(work, arena, &map->mesh, is_door_outline, is_wall, walls, count);
        map->wall_grid = map->stored ? wall_raster_build(work, arena, walls, &map->wall_tree)
                                     : wall_grid_build(work, arena, walls, &map->wall_tree, CELLS_PER_WALL);
        map->walls = walls;
        map->wall_count = count;
    }
    map->key = hash_bytes(map->walls, (size_t)map->wall_count * sizeof(Wall), 0);
}
