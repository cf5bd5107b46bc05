// Each connected patch of ladder gets evenly spaced vertical lines. A body climbs from where its head touches
// the ladder to where its feet are on the top.
#include "service/nav/platform/ladders.h"

#include <stdlib.h>

// In radii: the least distance between two lines of a wide ladder.
#define LINE_SPACING 8

enum { MAX_LINES = 64 };

typedef struct {
    const Terrain *terrain;
    IntList patch; // triangles
    SpanList heights, clear;
    LIST(Segment) lines;
} LadderFinder;

static bool is_climbed(const Terrain *terrain, int triangle) {
    return mesh_passable(&terrain->map->mesh, triangle, PASS_WALK) &&
           terrain_climbs(terrain, map_area(terrain->map, triangle));
}

static Box list_patch(LadderFinder *finder, int first, bool *is_listed) {
    const Terrain *terrain = finder->terrain;
    const Mesh *mesh = &terrain->map->mesh;
    Box box = EMPTY_BOX;
    finder->patch.count = 0;
    is_listed[first] = true;
    PUSH(terrain->work, &finder->patch, first);
    for (int i = 0; i < finder->patch.count; i++) {
        int triangle = finder->patch.items[i];
        box = box_union(box, mesh_triangle_box(mesh, triangle));
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int twin = mesh->twin[edge];
            if (twin != NONE && !is_listed[twin / 3] && is_climbed(terrain, twin / 3)) {
                is_listed[twin / 3] = true;
                PUSH(terrain->work, &finder->patch, twin / 3);
            }
        }
    }
    return box;
}

static Span heights_in_triangle(const Map *map, int triangle, double x) {
    Span heights = {INFINITY, -INFINITY};
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        Segment line = side_view_of_line(map, edge_segment(&map->mesh, edge));
        if ((line.from.x <= x) == (line.to.x <= x))
            continue;
        double y = line.from.y + (line.to.y - line.from.y) * (x - line.from.x) / (line.to.x - line.from.x);
        heights = (Span){min_of(heights.enter, y), max_of(heights.leave, y)};
    }
    return heights;
}

// Lists the patch's heights at that x, merged and from the lowest.
static void list_heights(LadderFinder *finder, double x) {
    const Terrain *terrain = finder->terrain;
    SpanList *heights = &finder->heights;
    heights->count = 0;
    work_spend(terrain->work, finder->patch.count);
    for (int i = 0; i < finder->patch.count; i++) {
        Span own = heights_in_triangle(terrain->map, finder->patch.items[i], x);
        if (own.enter <= own.leave)
            PUSH(terrain->work, heights, (Span){own.enter - terrain->radius, own.leave + terrain->radius});
    }
    if (heights->count == 0)
        return;
    qsort(heights->items, (size_t)heights->count, sizeof(Span), compare_doubles);
    Span *last = heights->items;
    for (const Span *next = last + 1; next < heights->items + heights->count; next++) {
        if (next->enter <= last->leave)
            last->leave = max_of(last->leave, next->leave);
        else
            *++last = *next;
    }
    heights->count = (int)(last - heights->items) + 1;
}

// Lists the lines at that x, and returns their total length.
static double list_lines(LadderFinder *finder, double x) {
    const Terrain *terrain = finder->terrain;
    double total = 0;
    finder->lines.count = 0;
    list_heights(finder, x);
    for (int i = 0; i < finder->heights.count; i++) {
        Span heights = finder->heights.items[i];
        terrain_clip(terrain, (Segment){{x, heights.enter}, {x, heights.leave}}, BORDERS_BLOCKING,
                     &finder->clear);
        for (int j = 0; j < finder->clear.count; j++) {
            Span part = finder->clear.items[j];
            Segment line = {{x, heights.enter + part.enter}, {x, heights.enter + part.leave}};
            if (part.leave > part.enter + terrain_skin(terrain) && terrain_is_open(terrain, line.from)) {
                PUSH(terrain->work, &finder->lines, line);
                total += part.leave - part.enter;
            }
        }
    }
    return total;
}

// A body that is wider than a ladder on a wall climbs off its middle.
static void add_lines(LadderFinder *finder, double middle, double half_width, PlatformList *list) {
    static const double SHIFTS[] = {0, -0.5, 0.5, -0.99, 0.99};
    const Terrain *terrain = finder->terrain;
    double best = middle, longest = 0;
    for (int i = 0; i < (half_width < terrain->radius ? COUNT_OF(SHIFTS) : 0); i++) {
        double x = middle + SHIFTS[i] * half_width, length = list_lines(finder, x);
        if (length > longest + terrain->radius) {
            longest = length;
            best = x;
        }
    }
    list_lines(finder, best);
    const Area *area = map_area(terrain->map, finder->patch.items[0]);
    for (int i = 0; i < finder->lines.count; i++) {
        Segment line = finder->lines.items[i];
        platform_list_start(terrain->work, list,
                            (Platform){PLATFORM_LADDER, .firm = {0, vec2_distance(line.from, line.to)},
                                       .cost = filter_cost(terrain->filter, area->kind, area->cost),
                                       .speed = area->speed, .half_width = half_width},
                            line.from);
        platform_list_extend(terrain->work, list, line.to);
    }
}

void ladders_find(const Terrain *terrain, PlatformList *list) {
    int count = terrain->map->area_of ? terrain->map->mesh.triangle_count : 0;
    bool *is_listed = NEW(terrain->work, bool, count);
    LadderFinder finder = {.terrain = terrain};
    work_spend(terrain->work, count);
    for (int triangle = 0; triangle < count; triangle++) {
        if (is_listed[triangle] || !is_climbed(terrain, triangle))
            continue;
        Box box = list_patch(&finder, triangle, is_listed);
        double width = box.high.x - box.low.x;
        int lines = (int)clamp(ceil(width / (LINE_SPACING * terrain->radius)), 1, MAX_LINES);
        for (int i = 0; i < lines; i++)
            add_lines(&finder, box.low.x + width * (i + 0.5) / lines, width / lines / 2, list);
    }
}
