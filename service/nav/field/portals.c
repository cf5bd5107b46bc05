#include "service/nav/field/portals.h"

#include "service/nav/walls.h"

#include <stdlib.h>

// Among areas, routes bend at samples, so a portal that is long beside its triangles needs more of them. They
// are about SPACING times the thinner triangle's height apart.
enum { MIN_INTERVALS = 2, MAX_INTERVALS = 6, MAX_BORDER_INTERVALS = 24, BISECTIONS = 16 };
#define SPACING 1.0
#define BORDER_SPACING 0.25

// Samples need be no nearer together than this share of the cost from there to the goal.
#define UNNOTICED_SHARE 0.08

// Two parts of an edge are the same if their ends differ by less than this share.
#define SAME_SHARE 1e-6

static double height_over(const Mesh *mesh, int edge, Segment line) {
    return sqrt(segment_distance_sq(line, lattice_position(edge_start(mesh, edge_previous(edge)))));
}

// Returns 0 for a single sample in the middle.
static int count_intervals(const Portals *portals, int edge, Segment line, double share, bool is_border) {
    const TravelCosts *costs = portals->costs;
    const Mesh *mesh = &costs->map->mesh;
    if (!costs->area_costs)
        return MIN_INTERVALS;
    double length = share * vec2_distance(line.from, line.to);
    double unnoticed = UNNOTICED_SHARE * portals->cost_so_far /
                       max_of(travel_weight(costs, edge / 3), travel_weight(costs, mesh->twin[edge] / 3));
    if (length < unnoticed)
        return is_border ? 0 : 1;
    double height = min_of(height_over(mesh, edge, line), height_over(mesh, mesh->twin[edge], line));
    double spacing = max_of((is_border ? BORDER_SPACING : SPACING) * max_of(height, TOLERANCE), unnoticed);
    return (int)clamp(ceil(length / spacing), MIN_INTERVALS,
                      is_border ? MAX_BORDER_INTERVALS : MAX_INTERVALS);
}

static void add_samples(Portals *portals, int edge, Segment line, Span span, bool is_border) {
    Work *work = portals->costs->work;
    int intervals = count_intervals(portals, edge, line, span.leave - span.enter, is_border);
    RESERVE(work, &portals->samples, intervals + 1);
    for (int i = 0; i <= intervals; i++) {
        double share = span.enter + (span.leave - span.enter) * (intervals > 0 ? (double)i / intervals : 0.5);
        Vec2 at = share >= 1 ? line.to : vec2_along(line.from, vec2_sub(line.to, line.from), share);
        portals->samples.items[portals->samples.count++] = (PortalSample){at, INFINITY, NONE, edge, span};
    }
    // A goal that is just inside a costly area is best reached straight across the border.
    Vec2 run = vec2_sub(line.to, line.from);
    double foot = vec2_dot(vec2_sub(portals->goal, line.from), run) / vec2_dot(run, run);
    Vec2 at = vec2_along(line.from, run, foot);
    if (is_border && foot > span.enter && foot < span.leave &&
        vec2_distance_sq(at, portals->goal) < vec2_dot(run, run))
        PUSH(work, &portals->samples, (PortalSample){at, INFINITY, NONE, edge, span});
}

static int compare_spans(const void *a, const void *b) {
    return compare_numbers(((const Span *)a)->enter, ((const Span *)b)->enter);
}

static void add_border_samples(Portals *portals, int edge, Segment line, Span part) {
    const TravelCosts *costs = portals->costs;
    double length = vec2_distance(line.from, line.to), free_from = part.enter;
    Vec2 direction = vec2_direction(line.from, line.to);
    portals->blocked.count = 0;
    if (costs->radius > 0) {
        WallScan scan;
        wall_scan_begin(&scan, costs->work, costs->map, line, costs->radius - TOLERANCE);
        for (const Wall *wall; (wall = wall_scan_next(&scan)); work_spend(costs->work, 8)) {
            Span span = line_near_segment(line.from, direction, wall->line, costs->radius);
            PUSH(costs->work, &portals->blocked, (Span){span.enter / length, span.leave / length});
        }
    }
    PUSH(costs->work, &portals->blocked, (Span){part.leave, INFINITY});
    qsort(portals->blocked.items, (size_t)portals->blocked.count, sizeof(Span), compare_spans);
    for (int i = 0; i < portals->blocked.count && free_from < INFINITY; i++) {
        Span span = portals->blocked.items[i];
        if (free_from <= span.enter + TOLERANCE / 2 / length)
            add_samples(portals, edge, line, (Span){free_from, max_of(span.enter, free_from)}, true);
        free_from = max_of(free_from, span.leave);
    }
}

static bool is_in(Box box, Vec2 point) {
    return boxes_overlap(box, (Box){point, point});
}

static Span clip_to_box(Box box, Segment line, Span part) {
    if (is_in(box, line.from) && is_in(box, line.to))
        return part;
    Span across = span_between(line.from.x, line.to.x - line.from.x, box.low.x, box.high.x),
         along = span_between(line.from.y, line.to.y - line.from.y, box.low.y, box.high.y);
    Span inside = {max_of(part.enter, max_of(across.enter, along.enter)),
                   min_of(part.leave, min_of(across.leave, along.leave))};
    return inside.enter < inside.leave ? inside : part;
}

const Portal *portals_find(Portals *portals, int edge, Span part, double cost_so_far) {
    const TravelCosts *costs = portals->costs;
    const Mesh *mesh = &costs->map->mesh;
    int twin = mesh->twin[edge];
    if (twin < edge)
        return portals_find(portals, twin, (Span){1 - part.leave, 1 - part.enter}, cost_so_far);
    if (!portals->of_edge.pages)
        portals->of_edge = paged_array_new(costs->work, 3 * (size_t)mesh->triangle_count);
    int *first = paged_array_at(costs->work, portals->of_edge, edge);
    for (int next = *first; next != 0; next = portals->items.items[next - 1].next) {
        const Portal *portal = &portals->items.items[next - 1];
        if (fabs(portal->part.enter - part.enter) < SAME_SHARE &&
            fabs(portal->part.leave - part.leave) < SAME_SHARE)
            return portal;
    }
    portals->cost_so_far = cost_so_far;
    Portal portal = {part, edge, portals->samples.count, .next = *first};
    Segment line = edge_segment(mesh, edge);
    if (travel_weight(costs, edge / 3) != travel_weight(costs, twin / 3))
        add_border_samples(portals, edge, line, part);
    else
        add_samples(portals, edge, line, clip_to_box(portals->box, line, part), false);
    portal.sample_count = portals->samples.count - portal.first_sample;
    PUSH(costs->work, &portals->items, portal);
    *first = portals->items.count;
    return &portals->items.items[*first - 1];
}

// By bisection on the derivative.
Vec2 portals_refract(const Portals *portals, const PortalSample *sample, Vec2 from, double weight, Vec2 to,
                     double other_weight) {
    Segment line = edge_segment(&portals->costs->map->mesh, sample->edge);
    Vec2 run = vec2_sub(line.to, line.from), at = line.from;
    Span left = sample->free;
    work_spend(portals->costs->work, BISECTIONS);
    for (int i = 0; i < BISECTIONS; i++) {
        double share = (left.enter + left.leave) / 2;
        at = vec2_along(line.from, run, share);
        double slope = weight * vec2_dot(run, vec2_sub(at, from)) * vec2_distance(at, to) +
                       other_weight * vec2_dot(run, vec2_sub(at, to)) * vec2_distance(at, from);
        *(slope > 0 ? &left.leave : &left.enter) = share;
    }
    return at;
}

void portals_clear(Portals *portals) {
    for (int i = 0; i < portals->items.count; i++)
        *paged_array_at(portals->costs->work, portals->of_edge, portals->items.items[i].edge) = 0;
    portals->items.count = portals->samples.count = 0;
}
