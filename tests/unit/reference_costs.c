#include "tests/unit/reference_costs.h"

#include "service/base/heap.h"
#include "service/nav/locate.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"
#include "tests/unit/random_layouts.h"

#include <stdlib.h>

enum { REACH = 4, DIRECTIONS = 48, MAX_CUTS = 256 };

// A line along a border costs as the cheaper side does.
#define BESIDE 1e-5

struct CostReference {
    Work *work;
    const Layout *layout;
    const Map *map;
    const QueryFilter *filter;
    int side; // points along each axis
    int steps[DIRECTIONS];
    float *step_costs; // by point and direction
    double *costs;
};

static double weight_at(const CostReference *reference, Vec2 point) {
    const Layout *layout = reference->layout;
    for (int i = layout->area_count - 1; i >= 0; i--)
        if (polygon_contains(&layout->areas[i].shape, point))
            return filter_cost(reference->filter, layout->areas[i].area.kind, layout->areas[i].area.cost);
    return 1;
}

static double weight_on_floor(const CostReference *reference, Vec2 point) {
    return map_is_floor(reference->map, map_locate(reference->work, reference->map, (Point){point, 0}))
               ? weight_at(reference, point)
               : INFINITY;
}

static double cost_along(const CostReference *reference, Vec2 from, Vec2 to, double beside) {
    Vec2 run = vec2_sub(to, from), aside = vec2_scale(vec2_left_normal(from, to), beside);
    double cuts[MAX_CUTS] = {0, 1}, cost = 0;
    int count = 2;
    for (int i = 0; i < reference->layout->area_count; i++) {
        const Polygon *shape = &reference->layout->areas[i].shape;
        for (int j = 0; j < shape->count; j++) {
            Vec2 start = vec2_sub(shape->points[j], from),
                 side = vec2_sub(shape->points[(j + 1) % shape->count], shape->points[j]);
            double share = vec2_cross(start, side) / vec2_cross(run, side),
                   other = vec2_cross(start, run) / vec2_cross(run, side);
            if (share > 0 && share < 1 && other > -BESIDE && other < 1 + BESIDE && count < MAX_CUTS)
                cuts[count++] = share;
        }
    }
    qsort(cuts, (size_t)count, sizeof *cuts, compare_doubles);
    for (int i = 1; i < count; i++) {
        Vec2 middle = vec2_along(from, run, (cuts[i - 1] + cuts[i]) / 2);
        double weight = beside > 0 ? min_of(weight_on_floor(reference, vec2_add(middle, aside)),
                                            weight_on_floor(reference, vec2_sub(middle, aside)))
                                   : INFINITY;
        cost += (cuts[i] - cuts[i - 1]) * (weight < INFINITY ? weight : weight_at(reference, middle));
    }
    return cost * vec2_length(run);
}

double cost_reference_line(const CostReference *reference, Vec2 from, Vec2 to) {
    return cost_along(reference, from, to, BESIDE);
}

static Vec2 position_of(const CostReference *reference, int point) {
    int row = point / reference->side;
    return (Vec2){(double)(point % reference->side) / POINTS_PER_UNIT, (double)row / POINTS_PER_UNIT};
}

static int point_at(const CostReference *reference, Vec2 at) {
    return (int)lrint(at.y * POINTS_PER_UNIT) * reference->side + (int)lrint(at.x * POINTS_PER_UNIT);
}

static bool are_coprime(int a, int b) {
    return b == 0 ? abs(a) == 1 : are_coprime(b, a % b);
}

// Direction d and direction DIRECTIONS - 1 - d are opposite.
static void list_steps(CostReference *reference) {
    for (int y = -REACH, count = 0; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++)
            if (are_coprime(x, y))
                reference->steps[count++] = y * reference->side + x;
}

CostReference *cost_reference_new(Work *work, const Layout *layout, const Map *map, const QueryFilter *filter,
                                  double radius, int size) {
    CostReference *reference = NEW(work, CostReference, 1);
    int side = size * POINTS_PER_UNIT + 1, count = side * side;
    *reference = (CostReference){work,
                                 layout,
                                 map,
                                 filter,
                                 side,
                                 .step_costs = NEW(work, float, count *DIRECTIONS),
                                 .costs = NEW(work, double, count)};
    list_steps(reference);
    Spot *spots = NEW(work, Spot, count);
    bool *fits = NEW(work, bool, count);
    for (int point = 0; point < count; point++) {
        spots[point] = map_locate(work, map, (Point){position_of(reference, point), 0});
        // A point that is exactly on a wall would be on both of its sides.
        fits[point] = map_body_fits(work, map, spots[point], max_of(radius, BESIDE), NONE);
        for (int way = 0; way < DIRECTIONS; way++)
            reference->step_costs[point * DIRECTIONS + way] = INFINITY;
    }
    for (int point = 0; point < count; point++) {
        for (int way = 0; fits[point] && way < DIRECTIONS / 2; way++) {
            int other = point + reference->steps[way];
            if (other < 0 || abs(other % side - point % side) > REACH || !fits[other])
                continue;
            Segment line = {spots[point].position, spots[other].position};
            if (trace_line(work, &map->mesh, spots[point], spots[other], PASS_WALK) &&
                walls_are_clear(work, map, line, radius))
                reference->step_costs[point * DIRECTIONS + way] =
                    reference->step_costs[(other + 1) * DIRECTIONS - 1 - way] =
                        (float)cost_along(reference, line.from, line.to, 0);
        }
    }
    return reference;
}

static void relax(CostReference *reference, Heap *open, int point, double cost) {
    if (cost < reference->costs[point]) {
        reference->costs[point] = cost;
        heap_push(reference->work, open, cost, point);
    }
}

void cost_reference_search(CostReference *reference, Vec2 start) {
    const Layout *layout = reference->layout;
    for (int point = 0; point < reference->side * reference->side; point++)
        reference->costs[point] = INFINITY;
    Heap open = {0};
    for (relax(reference, &open, point_at(reference, start), 0); open.count > 0;) {
        HeapEntry next = heap_pop(&open);
        if (next.key > reference->costs[next.item])
            continue;
        for (int way = 0; way < DIRECTIONS; way++)
            if (reference->step_costs[next.item * DIRECTIONS + way] < INFINITY)
                relax(reference, &open, next.item + reference->steps[way],
                      next.key + reference->step_costs[next.item * DIRECTIONS + way]);
        for (const Link *link = layout->links; link < layout->links + layout->link_count; link++) {
            int from = point_at(reference, link->from.position), to = point_at(reference, link->to.position);
            if ((from != next.item && (to != next.item || link->one_way)) ||
                filter_forbids(reference->filter, link->kind))
                continue;
            double cost =
                isnan(link->cost) ? vec2_distance(link->from.position, link->to.position) : link->cost;
            relax(reference, &open, from + to - next.item,
                  next.key + filter_cost(reference->filter, link->kind, cost));
        }
    }
}

double cost_reference_to(const CostReference *reference, Vec2 goal) {
    return reference->costs[point_at(reference, goal)];
}
