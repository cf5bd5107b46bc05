#include "service/nav/field/gaps.h"

#include "service/nav/corners.h"
#include "service/nav/walls.h"

// The sine by which a gap may be off a corner's normals.
#define FACING_SLACK 1e-6

// Whether more than a point of the gap is in the triangle, edges included.
static bool runs_through(const Mesh *mesh, int triangle, Gap gap, double width) {
    Span inside = {0, width};
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        Segment line = edge_segment(mesh, edge);
        Vec2 inward = wall_normal(line);
        double start = vec2_dot(inward, vec2_sub(gap.start, line.from)),
               rate = vec2_dot(inward, gap.direction);
        if (max_of(fabs(start), fabs(start + rate * width)) <= TOLERANCE)
            continue;
        Span span = span_between(start, rate, 0, INFINITY);
        inside = (Span){max_of(inside.enter, span.enter), min_of(inside.leave, span.leave)};
    }
    return inside.leave - inside.enter > TOLERANCE;
}

static bool touches(const Mesh *mesh, int edge, Gap gap, double width) {
    return segments_within(edge_segment(mesh, edge),
                           (Segment){gap.start, vec2_along(gap.start, gap.direction, width)}, TOLERANCE);
}

// A flood fill over the triangles that the gap touches. `seen` is scratch memory.
static void add_gap(Gaps *gaps, const Mesh *mesh, int first_triangle, Gap gap, double width, IntList *seen) {
    seen->count = 0;
    PUSH(gaps->work, seen, first_triangle);
    for (int i = 0; i < seen->count; i++) {
        int triangle = seen->items[i];
        work_spend(gaps->work, 16 + seen->count / 4);
        if (runs_through(mesh, triangle, gap, width)) {
            int *first = paged_array_at(gaps->work, gaps->first, triangle);
            gap.next = *first;
            PUSH(gaps->work, &gaps->items, gap);
            *first = gaps->items.count;
        }
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int twin = edge_cross(mesh, edge, PASS_WALK);
            for (int j = 0; j < seen->count && twin != NONE; j++)
                twin = seen->items[j] == twin / 3 ? NONE : twin;
            if (twin != NONE && touches(mesh, edge, gap, width))
                PUSH(gaps->work, seen, twin / 3);
        }
    }
}

static void add_gaps_of_corner(Gaps *gaps, const Map *map, const Corner *corner, double radius,
                               IntList *seen) {
    Vec2 start = corner->spot.position;
    WallScan scan;
    wall_scan_begin_at(&scan, gaps->work, map, start, 2 * radius - 4 * TOLERANCE);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Vec2 end = segment_nearest(wall->line, start), run = vec2_sub(end, start);
        double width = vec2_length(run);
        // A wall's start is the end of the wall before it.
        if (width > TOLERANCE && corner_faces(corner, run, FACING_SLACK * width) &&
            (!vec2_equal(end, wall->line.from) || !is_corner_at(map, wall->edge)))
            add_gap(gaps, &map->mesh, corner->edge / 3, (Gap){start, .direction = vec2_scale(run, 1 / width)},
                    width, seen);
    }
}

// The disc's centre cannot pass between a wall and a border that is under a radius away, so it must cross the
// border.
static void add_gaps_of_border(Gaps *gaps, const Map *map, const Wall *border, double radius, IntList *seen) {
    WallScan scan;
    wall_scan_begin(&scan, gaps->work, map, border->line, radius - TOLERANCE);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Segment lines[] = {{border->line.from, segment_nearest(wall->line, border->line.from)},
                           {segment_nearest(border->line, wall->line.to), wall->line.to}};
        for (const Segment *line = lines; line < lines + COUNT_OF(lines); line++) {
            double width = vec2_distance(line->from, line->to);
            if (width > TOLERANCE && width < radius - TOLERANCE)
                add_gap(gaps, &map->mesh, border->edge / 3,
                        (Gap){line->from, .direction = vec2_direction(line->from, line->to)}, width, seen);
        }
    }
}

static bool is_border(const TravelCosts *costs, const Wall *wall) {
    const Mesh *mesh = &costs->map->mesh;
    int twin = edge_cross(mesh, wall->edge, PASS_WALK);
    return twin != NONE && mesh_passable(mesh, wall->edge / 3, PASS_WALK) &&
           travel_weight(costs, wall->edge / 3) < travel_weight(costs, twin / 3);
}

Gaps gaps_find(const TravelCosts *costs) {
    const Map *map = costs->map;
    double radius = costs->radius;
    Gaps gaps = {costs->work, .first = paged_array_new(costs->work, (size_t)map->mesh.triangle_count)};
    IntList seen = {0};
    work_spend(costs->work, radius > 0 ? map->wall_count : 0);
    for (int i = 0; radius > 0 && i < map->wall_count; i++) {
        const Wall *wall = &map->walls[i];
        Corner scratch;
        const Corner *corner = wall_stands(map, wall) ? corner_after_wall(map, wall, &scratch) : NULL;
        if (corner && corner->clearance < 2 * radius)
            add_gaps_of_corner(&gaps, map, corner, radius, &seen);
        if (wall->role == WALL_AT_DOOR && costs->area_costs && is_border(costs, wall))
            add_gaps_of_border(&gaps, map, wall, radius, &seen);
    }
    return gaps;
}

static double side_of(const Gap *gap, Vec2 point) {
    return vec2_cross(gap->direction, vec2_sub(point, gap->start));
}

Span gaps_clip(const Gaps *gaps, int triangle, Vec2 point, Segment line) {
    Span part = {0, 1};
    for (int next = *paged_array_at(gaps->work, gaps->first, triangle); next != 0;
         work_spend(gaps->work, 1)) {
        const Gap *gap = &gaps->items.items[next - 1];
        next = gap->next;
        double sign = copysign(1, side_of(gap, point)), from = sign * side_of(gap, line.from),
               to = sign * side_of(gap, line.to);
        if (max_of(from, to) <= TOLERANCE)
            return (Span){0, 0};
        if (from < -TOLERANCE)
            part.enter = max_of(part.enter, from / (from - to));
        if (to < -TOLERANCE)
            part.leave = min_of(part.leave, from / (from - to));
    }
    return part;
}

bool gaps_part(const Gaps *gaps, int triangle, Vec2 one, Vec2 other) {
    if (!gaps_are_in(gaps, triangle))
        return false;
    Span part = gaps_clip(gaps, triangle, one, (Segment){other, other});
    return part.enter >= part.leave;
}
