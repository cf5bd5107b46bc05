#include "service/nav/platform/terrain.h"

#include "service/nav/locate.h"
#include "service/nav/trace.h"

#include <stdlib.h>
#include <string.h>

// A body that starts or ends on a one-way platform is not stopped by it within this share of its flight.
#define AT_END 1e-3

typedef LIST(Border) BorderList;

static bool is_ladder(const Area *area) {
    return area && strcmp(area->kind, LADDER_KIND) == 0;
}

bool terrain_climbs(const Terrain *terrain, const Area *area) {
    return is_ladder(area) && !filter_forbids(terrain->filter, LADDER_KIND);
}

static void add_one_way_tops(const Terrain *terrain, OneWayPlatform outline, BorderList *borders) {
    const Vec2 *points = outline.points;
    double area = 0;
    work_spend(terrain->work, outline.count);
    for (int i = 2; i < outline.count; i++)
        area += vec2_cross(vec2_sub(points[i - 1], points[0]), vec2_sub(points[i], points[0]));
    for (int i = 0; i < outline.count; i++) {
        Vec2 one = points[i], next = points[(i + 1) % outline.count];
        Segment line =
            side_view_of_line(terrain->map, area > 0 ? (Segment){next, one} : (Segment){one, next});
        if (is_ground(line))
            PUSH(terrain->work, borders, (Border){line, BORDER_ONE_WAY});
    }
}

static void add_area_borders(const Terrain *terrain, int triangle, BorderList *borders) {
    const Map *map = terrain->map;
    const Area *area = map_area(map, triangle);
    work_spend(terrain->work, 1);
    for (int edge = 3 * triangle; area && edge < 3 * triangle + 3; edge++) {
        int twin = edge_cross(&map->mesh, edge, PASS_WALK);
        const Area *beyond = twin == NONE ? area : map_area(map, twin / 3);
        if (beyond == area)
            continue;
        Segment line = side_view_of_line(map, edge_segment(&map->mesh, twin));
        if (!is_ladder(area))
            PUSH(
                terrain->work, borders,
                (Border){line, filter_forbids(terrain->filter, area->kind) ? BORDER_FORBIDDEN : BORDER_AREA});
        else if (!is_ladder(beyond) && is_ground(line) && terrain_climbs(terrain, area))
            PUSH(terrain->work, borders, (Border){line, BORDER_LADDER_TOP});
    }
}

Borders borders_build(const Terrain *terrain, Arena *arena) {
    Work *work = terrain->work;
    const Map *map = terrain->map;
    BorderList borders = {0};
    for (int i = 0; i < map->one_way_platform_count; i++)
        add_one_way_tops(terrain, map->one_way_platforms[i], &borders);
    for (int triangle = 0; map->area_of && triangle < map->mesh.triangle_count; triangle++)
        if (mesh_passable(&map->mesh, triangle, PASS_WALK))
            add_area_borders(terrain, triangle, &borders);
    Box *boxes = NEW(work, Box, borders.count);
    for (int i = 0; i < borders.count; i++)
        boxes[i] = box_around(borders.items[i].line);
    return (Borders){COPY_TO(work, arena, borders.items, borders.count), borders.count,
                     box_tree_build(work, arena, boxes, borders.count)};
}

static Spot locate(const Terrain *terrain, Vec2 point) {
    return map_locate(terrain->work, terrain->map,
                      (Point){vec2_in_bounds(side_view_of(terrain->map, point)), 0});
}

const Area *terrain_area_at(const Terrain *terrain, Vec2 point) {
    const Area *area = terrain->map->area_of ? map_area(terrain->map, locate(terrain, point).triangle) : NULL;
    return is_ladder(area) ? NULL : area;
}

bool terrain_is_open(const Terrain *terrain, Vec2 point) {
    return map_is_floor(terrain->map, locate(terrain, point));
}

bool terrain_is_open_between(const Terrain *terrain, Vec2 from, Vec2 to) {
    Spot start = locate(terrain, from);
    return map_is_floor(terrain->map, start) &&
           trace_line(terrain->work, &terrain->map->mesh, start, locate(terrain, to), PASS_WALK);
}

void border_scan_begin(BorderScan *scan, const Terrain *terrain, Box box, unsigned kinds) {
    const Map *map = terrain->map;
    scan->terrain = terrain;
    scan->box = box;
    scan->kinds = kinds;
    scan->is_past_walls = !(kinds & BORDERS_SOLID);
    if (scan->is_past_walls)
        box_scan_begin_in(&scan->boxes, terrain->work, &terrain->borders->tree, box);
    else
        box_scan_begin_in(&scan->boxes, terrain->work, &map->wall_tree,
                          box_around(side_view_of_line(map, (Segment){box.low, box.high})));
}

bool border_scan_next(BorderScan *scan, Border *border) {
    const Terrain *terrain = scan->terrain;
    for (int index; !scan->is_past_walls && (index = box_scan_next(&scan->boxes)) != NONE;) {
        const Wall *wall = &terrain->map->walls[index];
        *border = (Border){side_view_of_line(terrain->map, wall->line), BORDER_WALL};
        if (boxes_overlap(scan->box, box_around(border->line)) && wall_stands(terrain->map, wall))
            return true;
    }
    if (scan->kinds == BORDERS_SOLID)
        return false;
    if (!scan->is_past_walls)
        border_scan_begin(scan, terrain, scan->box, scan->kinds & ~(unsigned)BORDERS_SOLID);
    for (int index; (index = box_scan_next(&scan->boxes)) != NONE;) {
        *border = terrain->borders->items[index];
        if (scan->kinds & 1U << border->kind)
            return true;
    }
    return false;
}

static bool next_within(BorderScan *scan, Segment way, double reach, Border *border) {
    while (border_scan_next(scan, border))
        if (segments_within(way, border->line, reach))
            return true;
    return false;
}

bool terrain_is_clear(const Terrain *terrain, Segment way, double radius, unsigned kinds) {
    BorderScan scan;
    Border border;
    border_scan_begin(&scan, terrain, box_grown(box_around(way), radius), kinds);
    return !next_within(&scan, way, radius - terrain_skin(terrain), &border);
}

Sweep terrain_sweep(const Terrain *terrain, Vec2 from, Vec2 direction, double distance, unsigned kinds) {
    double radius = terrain->radius;
    Segment way = {from, vec2_along(from, direction, distance)};
    Sweep sweep = {.run = distance};
    BorderScan scan;
    border_scan_begin(&scan, terrain, box_grown(box_around(way), radius), kinds);
    for (Border border; next_within(&scan, way, radius - terrain_skin(terrain), &border);) {
        double run = max_of(line_near_segment(from, direction, border.line, radius).enter, 0);
        Vec2 at = vec2_along(from, direction, run);
        Vec2 normal = vec2_unit_or(vec2_sub(at, segment_nearest(border.line, at)), wall_normal(border.line));
        if (run < sweep.run && vec2_dot(normal, direction) < -TOLERANCE)
            sweep = (Sweep){run, normal};
    }
    return sweep;
}

void terrain_clip(const Terrain *terrain, Segment way, unsigned kinds, SpanList *clear) {
    double radius = terrain->radius, length = vec2_distance(way.from, way.to);
    Vec2 direction = vec2_direction(way.from, way.to);
    BorderScan scan;
    border_scan_begin(&scan, terrain, box_grown(box_around(way), radius), kinds);
    clear->count = 0;
    for (Border border; next_within(&scan, way, radius - terrain_skin(terrain), &border);)
        PUSH(terrain->work, clear, line_near_segment(way.from, direction, border.line, radius));
    PUSH(terrain->work, clear, (Span){length, INFINITY});
    qsort(clear->items, (size_t)clear->count, sizeof *clear->items, compare_doubles);
    // The blocked parts are replaced by the gaps between them. A body that just fits has a gap of no length.
    int count = 0;
    double start = 0;
    for (int i = 0; i < clear->count; i++) {
        Span blocked = clear->items[i];
        if (blocked.enter >= start - TOLERANCE && start <= length)
            clear->items[count++] = (Span){start, max_of(blocked.enter, start)};
        start = max_of(start, blocked.leave);
    }
    clear->count = count;
}

static double meet_wall(const Terrain *terrain, const Parabola *curve, Span times, Segment wall,
                        bool takes_any) {
    double skin = terrain_skin(terrain);
    work_spend(terrain->work, 2);
    return parabola_meets_wall(curve, &(ContactQuery){times, terrain->radius - 4 * skin, skin, takes_any},
                               wall);
}

double terrain_contact(const Terrain *terrain, const Parabola *curve, Span times, Segment wall) {
    return meet_wall(terrain, curve, times, wall, false);
}

bool terrain_stops(const Terrain *terrain, const Parabola *curve, Border border) {
    if (!(BORDERS_ONE_WAY & 1U << border.kind))
        return meet_wall(terrain, curve, (Span){0, 1}, border.line, true) < INFINITY;
    double time = parabola_crosses(curve, border.line, terrain->radius);
    // An arc may come to its end so flatly that it touches the platform long before.
    return time >= AT_END && time <= 1 - AT_END &&
           parabola_at(curve, time).y > parabola_at(curve, 1).y + terrain_skin(terrain);
}
