#include "service/nav/doors.h"

#include "service/base/hash.h"
#include "service/nav/islands.h"

#include <stdlib.h>

// Copying this many triangles' surfaces is about a step.
enum { TRIANGLES_PER_STEP = 64 };

static int compare_doors(const void *a, const void *b) {
    return strcmp(((const Door *)a)->id, ((const Door *)b)->id);
}

static size_t count_slots(const Map *map) {
    return (size_t)4 << (31 - __builtin_clz((unsigned)map->door_count | 1));
}

// Linear probing. Returns the slot of the door with that id, or else an empty slot.
static size_t slot_for(const Map *map, const char *id) {
    size_t mask = count_slots(map) - 1, slot = hash_bytes(id, strlen(id), 0) & mask;
    while (map->doors_by_id[slot] && strcmp(map->doors_by_id[slot]->id, id) != 0)
        slot = (slot + 1) & mask;
    return slot;
}

void doors_install(Work *work, Arena *arena, Map *map, Door *doors, int count) {
    qsort(doors, (size_t)count, sizeof *doors, compare_doors);
    map->doors = doors;
    map->door_count = count;
    const Door **by_id = NEW_IN(work, arena, const Door *, count_slots(map));
    map->doors_by_id = by_id;
    for (int i = 0; i < count; i++)
        by_id[slot_for(map, doors[i].id)] = &doors[i];
}

const bool *doors_find_outlines(Work *work, const Map *map) {
    const Mesh *mesh = &map->mesh;
    bool *is_outline = NEW(work, bool, 3 * mesh->triangle_count);
    bool *is_inside = NEW(work, bool, map->door_count > 0 ? mesh->triangle_count : 0);
    for (const Door *door = map->doors; door < map->doors + map->door_count; door++) {
        for (int i = 0; i < door->triangle_count; i++)
            is_inside[door->triangles[i]] = true;
        for (int i = 0; i < 3 * door->triangle_count; i++) {
            int edge = 3 * door->triangles[i / 3] + i % 3, twin = mesh->twin[edge];
            if (twin == NONE)
                is_outline[edge] = true;
            else if (!is_inside[twin / 3] || !mesh_passable(mesh, twin / 3, PASS_WALK))
                is_outline[edge] = is_outline[twin] = true;
        }
        for (int i = 0; i < door->triangle_count; i++)
            is_inside[door->triangles[i]] = false;
    }
    return is_outline;
}

const Door *doors_find(const Map *map, const char *id) {
    return map->doors_by_id[slot_for(map, id)];
}

const Map *doors_close(Work *work, const Map *map, const char *const *ids, int count) {
    Map *closed = NULL;
    uint8_t *surfaces = NULL, *flags = NULL;
    bool *is_closed = NULL;
    for (int i = 0; i < count; i++) {
        const Door *door = doors_find(map, ids[i]);
        if (!door)
            continue;
        if (!closed) {
            work_spend(work, map->mesh.triangle_count / TRIANGLES_PER_STEP);
            closed = COPY_TO(work, &work->arena, map, 1);
            closed->opened = map;
            closed->mesh.surface = surfaces =
                COPY_TO(work, &work->arena, map->mesh.surface, map->mesh.triangle_count);
            closed->vertex_flags = flags = COPY_TO(work, &work->arena, map->vertex_flags, map->vertex_count);
            is_closed = NEW(work, bool, map->door_count);
        }
        if (is_closed[door - map->doors])
            continue;
        is_closed[door - map->doors] = true;
        closed->doors_key += hash_number(0, (uint64_t)(door - map->doors));
        work_spend(work, 1 + door->triangle_count);
        for (const int *triangle = door->triangles; triangle < door->triangles + door->triangle_count;
             triangle++) {
            for (int edge = 3 * *triangle; surfaces[*triangle] == SURFACE_FLOOR && edge < 3 * *triangle + 3;
                 edge++)
                flags[map->vertex_at[edge]] |= VERTEX_AT_CLOSED_DOOR;
            surfaces[*triangle] = SURFACE_WALL;
        }
    }
    if (!closed)
        return map;
    islands_join_regions(work, &work->arena, closed);
    return closed;
}
