#include "service/nav/carve/base.h"

#include "service/base/hash.h"
#include "service/nav/map_cache.h"

// Gives each vertex of a navmesh one number, in all the triangles that are joined round it.
static void weld_vertices(Work *work, Arena *arena, Mesh *mesh) {
    int edge_count = 3 * mesh->triangle_count;
    int *origin = NEW_IN(work, arena, int, edge_count);
    bool *is_numbered = NEW(work, bool, edge_count);
    LIST(Lattice) vertices = {0};
    for (int first = 0; first < edge_count; first++) {
        if (is_numbered[first])
            continue;
        for (int edge = mesh_first_leaving(mesh, first); edge != NONE && !is_numbered[edge];
             edge = mesh->twin[edge_previous(edge)]) {
            is_numbered[edge] = true;
            origin[edge] = vertices.count;
        }
        PUSH(work, &vertices, edge_start(mesh, first));
    }
    mesh->origin = origin;
    mesh->vertices = COPY_TO(work, arena, vertices.items, vertices.count);
    mesh->vertex_count = vertices.count;
}

// Returns, by triangle, a hash of its area and its doors.
static const uint64_t *hash_contents(Work *work, const Map *map) {
    uint64_t *hashes = NEW(work, uint64_t, map->mesh.triangle_count);
    for (int triangle = 0; map->area_of && triangle < map->mesh.triangle_count; triangle++)
        hashes[triangle] = (uint64_t)map->area_of[triangle];
    for (int door = 0; door < map->door_count; door++)
        for (int i = 0; i < map->doors[door].triangle_count; i++)
            hashes[map->doors[door].triangles[i]] += hash_number(0, (uint64_t)door);
    return hashes;
}

// Takes in the triangle's heights, if it lies in the plane.
static bool extend_plane(const Mesh *mesh, int triangle, Slope *plane) {
    Slope wider = *plane;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        double height = mesh->heights[edge];
        if (fabs(slope_height(*plane, lattice_position(edge_start(mesh, edge))) - height) > TOLERANCE)
            return false;
        wider.lowest = min_of(wider.lowest, height);
        wider.highest = max_of(wider.highest, height);
    }
    *plane = wider;
    return true;
}

static void find_patches(Work *work, Arena *arena, const Map *map, CarvingBase *base) {
    const Mesh *mesh = &base->mesh;
    const uint64_t *contents = hash_contents(work, map);
    int *patch_of = NEW_IN(work, arena, int, mesh->triangle_count);
    Slope *planes = mesh->heights ? NEW_IN(work, arena, Slope, mesh->triangle_count) : NULL;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++)
        patch_of[triangle] = NONE;
    IntList stack = {0};
    for (int first = 0; first < mesh->triangle_count; first++) {
        if (patch_of[first] != NONE)
            continue;
        patch_of[first] = first;
        if (planes)
            planes[first] = mesh_slope(mesh, first);
        PUSH(work, &stack, first);
        while (stack.count > 0) {
            const int *twins = &mesh->twin[3 * stack.items[--stack.count]];
            for (int i = 0; i < 3; i++) {
                int next = twins[i] / 3;
                if (twins[i] != NONE && patch_of[next] == NONE && contents[next] == contents[first] &&
                    (!planes || extend_plane(mesh, next, &planes[first]))) {
                    patch_of[next] = first;
                    PUSH(work, &stack, next);
                }
            }
        }
    }
    base->patch_of = patch_of;
    base->planes = planes;
}

static const void *build(Work *work, Arena *arena, void *context) {
    const Map *map = *(const Map **)context;
    CarvingBase *base = NEW_IN(work, arena, CarvingBase, 1);
    Mesh *mesh = &base->mesh;
    *mesh = map->mesh;
    work_spend(work, mesh->triangle_count);
    if (mesh->heights) {
        mesh->triangle_count--;
        weld_vertices(work, arena, mesh);
    }
    find_patches(work, arena, map, base);
    int *labels = NEW_IN(work, arena, int, mesh->triangle_count);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++)
        labels[triangle] =
            label_of(mesh->heights ? triangle : base->patch_of[triangle], mesh->surface[triangle]);
    int *leaving = NEW_IN(work, arena, int, mesh->vertex_count);
    bool *fixed = NEW_IN(work, arena, bool, 3 * mesh->triangle_count);
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        leaving[mesh->origin[edge]] = edge;
        fixed[edge] = mesh->twin[edge] == NONE || labels[edge / 3] != labels[mesh->twin[edge] / 3];
    }
    base->labels = labels;
    base->leaving = leaving;
    base->fixed = fixed;
    return base;
}

const CarvingBase *carving_base_of(Work *work, const Map *stored) {
    return map_cache_get(work, stored, (Bytes){0}, build, (void *)&stored);
}
