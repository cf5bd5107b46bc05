#include "service/nav/doors.h"

#include "service/base/hash.h"
#include "service/nav/islands.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/links.h"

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
    for (int edge = 0; map->area_of && edge < 3 * mesh->triangle_count; edge++) {
        int twin = edge_cross(mesh, edge, PASS_WALK), area = map->area_of[edge / 3];
        is_outline[edge] |= twin == NONE ? area != NONE : map->area_of[twin / 3] != area;
    }
    return is_outline;
}

const Door *doors_find(const Map *map, const char *id) {
    return map->doors_by_id[slot_for(map, id)];
}

bool doors_can_close(const Map *map, const char *id) {
    return doors_find(map, id) || links_find(map, id);
}

// A copy of a map, which is made when the first thing in it closes.
typedef struct {
    Work *work;
    const Map *original;
    Map *map;
    uint8_t *surfaces, *flags;
} Closing;

static void begin_closing(Closing *closing) {
    Work *work = closing->work;
    const Map *map = closing->original;
    if (closing->map)
        return;
    work_spend(work, map->mesh.triangle_count / TRIANGLES_PER_STEP);
    closing->map = COPY_TO(work, &work->arena, map, 1);
    closing->map->opened = map->opened ? map->opened : map;
    closing->map->mesh.surface = closing->surfaces =
        COPY_TO(work, &work->arena, map->mesh.surface, map->mesh.triangle_count);
    closing->map->vertex_flags = closing->flags =
        COPY_TO(work, &work->arena, map->vertex_flags, map->vertex_count);
}

static void close_triangle(const Closing *closing, int triangle, Surface surface) {
    uint8_t *own = &closing->surfaces[triangle];
    for (int edge = 3 * triangle; *own == SURFACE_FLOOR && edge < 3 * triangle + 3; edge++)
        closing->flags[closing->map->vertex_at[edge]] |= VERTEX_AT_CLOSED_DOOR;
    *own = *own > surface ? *own : (uint8_t)surface;
}

static const Map *end_closing(const Closing *closing) {
    if (!closing->map)
        return closing->original;
    islands_join_regions(closing->work, &closing->work->arena, closing->map);
    return closing->map;
}

const Map *doors_close(Work *work, const Map *map, const char *const *ids, int count) {
    Closing closing = {work, .original = map};
    bool *is_closed = NULL; // by door, and then by link
    for (int i = 0; i < count; i++) {
        const Door *door = doors_find(map, ids[i]);
        const Link *link = door ? NULL : links_find(map, ids[i]);
        if (!door && !link)
            continue;
        if (!is_closed) {
            begin_closing(&closing);
            is_closed = NEW(work, bool, map->door_count + map->link_count);
            closing.map->closed_links = is_closed + map->door_count;
        }
        ptrdiff_t index = door ? door - map->doors : map->door_count + (link - map->links);
        if (is_closed[index])
            continue;
        is_closed[index] = true;
        closing.map->doors_key += hash_number(0, (uint64_t)index);
        work_spend(work, 1 + (door ? door->triangle_count : 0));
        for (int j = 0; door && j < door->triangle_count; j++)
            close_triangle(&closing, door->triangles[j], SURFACE_WALL);
    }
    if (is_closed && map->collision)
        closing.map->collision = collision_close_doors(work, map->collision, is_closed);
    return end_closing(&closing);
}

const Map *doors_close_areas(Work *work, const Map *map, const QueryFilter *filter) {
    Closing closing = {work, .original = map};
    bool *is_forbidden = NEW(work, bool, map->area_count);
    work_spend(work, (int64_t)map->area_count * filter->forbidden_count);
    for (int i = 0; map->area_of && i < map->area_count; i++) {
        is_forbidden[i] = filter_forbids(filter, map->areas[i].kind);
        if (is_forbidden[i]) {
            begin_closing(&closing);
            closing.map->doors_key += hash_number(1, (uint64_t)i);
        }
    }
    for (int triangle = 0; closing.map && triangle < map->mesh.triangle_count; triangle++)
        if (map->area_of[triangle] != NONE && is_forbidden[map->area_of[triangle]])
            close_triangle(&closing, triangle, SURFACE_SEE_THROUGH);
    return end_closing(&closing);
}
