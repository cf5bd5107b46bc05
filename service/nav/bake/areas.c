#include "service/nav/bake/areas.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Area area;
    int number;
} NumberedArea;

static Area area_numbered(const Layout *layout, int number) {
    int legend_count = layout_legend_count(layout);
    const Area *legend = layout->grid.legend_count > 0 ? layout->grid.legend : layout->navmesh.legend;
    Area area = number < legend_count ? legend[number] : layout->areas[number - legend_count].area;
    area.kind = area.kind ? area.kind : "";
    return area;
}

static int compare_areas(const Area *a, const Area *b) {
    return a->cost != b->cost     ? compare_numbers(a->cost, b->cost)
           : a->speed != b->speed ? compare_numbers(a->speed, b->speed)
                                  : strcmp(a->kind, b->kind);
}

static int compare_numbered(const void *left, const void *right) {
    const NumberedArea *a = left, *b = right;
    int order = compare_areas(&a->area, &b->area);
    return order != 0 ? order : a->number - b->number;
}

const int *areas_find_first_equal(Work *work, const Layout *layout) {
    int count = layout_count_areas(layout);
    NumberedArea *sorted = NEW(work, NumberedArea, count);
    for (int i = 0; i < count; i++)
        sorted[i] = (NumberedArea){area_numbered(layout, i), i};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_numbered);
    int *first_equal = NEW(work, int, count);
    for (int i = 0, first = 0; i < count; i++) {
        if (compare_areas(&sorted[first].area, &sorted[i].area) != 0)
            first = i;
        first_equal[sorted[i].number] = sorted[first].number;
    }
    return first_equal;
}

void areas_install(Work *work, Arena *arena, const Layout *layout, int *area_of, Map *map) {
    if (!area_of)
        return;
    int count = layout_count_areas(layout), *index_of = NEW(work, int, count);
    bool *is_used = NEW(work, bool, count);
    for (int triangle = 0; triangle < map->mesh.triangle_count; triangle++) {
        if (!mesh_passable(&map->mesh, triangle, PASS_SIGHT))
            area_of[triangle] = NONE;
        if (area_of[triangle] != NONE)
            is_used[area_of[triangle]] = true;
    }
    LIST(Area) used = {0};
    for (int number = 0; number < count; number++) {
        if (!is_used[number])
            continue;
        index_of[number] = used.count;
        Area area = area_numbered(layout, number);
        PUSH(work, &used, (Area){work_copy_text(work, arena, area.kind), area.cost, area.speed});
    }
    if (used.count == 0)
        return;
    for (int triangle = 0; triangle < map->mesh.triangle_count; triangle++)
        if (area_of[triangle] != NONE)
            area_of[triangle] = index_of[area_of[triangle]];
    map->areas = COPY_TO(work, arena, used.items, used.count);
    map->area_count = used.count;
    map->area_of = area_of;
}
