#include "service/nav/islands.h"

static int find_set(int *parent, int item) {
    for (; parent[item] != item; item = parent[item])
        parent[item] = parent[parent[item]];
    return item;
}

void islands_join_regions(Work *work, Arena *arena, Map *map) {
    const Regions *regions = &map->regions;
    work_spend(work, regions->count + regions->border_count);
    int *parent = work_bytes(work, (size_t)regions->count * sizeof *parent);
    for (int i = 0; i < regions->count; i++)
        parent[i] = mesh_passable(&map->mesh, regions->items[i].triangle, PASS_WALK) ? i : NONE;
    for (const RegionBorder *border = regions->borders; border < regions->borders + regions->border_count;
         border++) {
        if (parent[border->one] == NONE || parent[border->other] == NONE)
            continue;
        int one = find_set(parent, border->one), other = find_set(parent, border->other);
        parent[one > other ? one : other] = one > other ? other : one;
    }
    // A region's parent comes before the region, and so is numbered first.
    int *islands = NEW_IN(work, arena, int, regions->count);
    map->island_count = 0;
    for (int i = 0; i < regions->count; i++)
        islands[i] = parent[i] == NONE ? NONE : parent[i] == i ? map->island_count++ : islands[parent[i]];
    WallFilter *filters = NEW_IN(work, arena, WallFilter, map->island_count);
    for (int i = 0; i < regions->count; i++) {
        WallFilter own = regions->items[i].filter;
        if (parent[i] == i)
            filters[islands[i]] = own;
        else if (parent[i] != NONE)
            filters[islands[i]].box = box_union(filters[islands[i]].box, own.box);
    }
    map->island_of_region = islands;
    map->islands = filters;
}

void islands_label(Work *work, Arena *arena, Map *map, const bool *is_door_outline) {
    const Mesh *mesh = &map->mesh;
    bool *blocked = NEW(work, bool, 3 * mesh->triangle_count);
    bool *listed = NEW(work, bool, mesh->triangle_count);
    int *region_of = NEW_IN(work, arena, int, mesh->triangle_count);
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++)
        blocked[edge] = is_door_outline[edge] || edge_cross(mesh, edge, PASS_WALK) == NONE;
    IntList triangles = {0};
    LIST(Region) regions = {0};
    for (int first = 0; first < mesh->triangle_count; first++) {
        if (!mesh_passable(mesh, first, PASS_WALK)) {
            region_of[first] = NONE;
        } else if (!listed[first]) {
            mesh_flood_fill(work, mesh, blocked, first, listed, &triangles);
            for (int i = 0; i < triangles.count; i++)
                region_of[triangles.items[i]] = regions.count;
            PUSH(work, &regions, (Region){{EMPTY_BOX, 0}, first});
        }
    }
    LIST(RegionBorder) borders = {0};
    for (int edge = 0; (map->door_count > 0 || map->area_of) && edge < 3 * mesh->triangle_count; edge++) {
        int twin = is_door_outline[edge] ? edge_cross(mesh, edge, PASS_WALK) : NONE;
        if (twin > edge && region_of[edge / 3] != NONE)
            PUSH(work, &borders, (RegionBorder){region_of[edge / 3], region_of[twin / 3]});
    }
    map->regions =
        (Regions){region_of, COPY_TO(work, arena, regions.items, regions.count),
                  COPY_TO(work, arena, borders.items, borders.count), regions.count, borders.count};
    islands_join_regions(work, arena, map);
}

void islands_build_filters(Work *work, Arena *arena, Map *map) {
    const BoxTree *tree = &map->wall_tree;
    Region *regions = map->regions.items;
    int *sizes = NEW(work, int, map->island_count);
    for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++) {
        if (wall->role == WALL_GONE)
            continue;
        Box *box = &regions[map->regions.of_triangle[wall->edge / 3]].filter.box;
        *box = box_with(*box, wall->line.from);
        sizes[map_island(map, wall->edge / 3)]++;
    }
    uint64_t *bits = NEW(work, uint64_t, map->island_count);
    for (int i = 0, large = 0; i < map->island_count; i++)
        bits[i] = wall_filter_bit(sizes[i], map->wall_count, &large);
    for (int i = 0; i < map->regions.count; i++)
        regions[i].filter.bits = bits[map->island_of_region[i]];
    uint64_t *under = NEW_IN(work, arena, uint64_t, tree->node_count);
    for (int index = tree->node_count - 1; index >= 0; index--) {
        const BoxNode *node = &tree->nodes[index];
        if (node->second)
            under[index] = under[index + 1] | under[node->second];
        for (int i = node->first; !node->second && i < node->first + node->count; i++)
            if (map->walls[tree->items[i]].role != WALL_GONE)
                under[index] |= bits[map_island(map, map->walls[tree->items[i]].edge / 3)];
    }
    map->island_bits = under;
    islands_join_regions(work, arena, map);
}
