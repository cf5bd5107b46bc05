#include "service/nav/field/shared_field.h"

#include "service/nav/map_cache.h"

typedef struct {
    const TravelCosts *costs;
    Spot goal;
} Request;

// Keeps only what a query reads.
static const void *build(Work *work, Arena *arena, void *context) {
    const Request *request = context;
    const Map *map = request->costs->map;
    TravelCosts costs = travel_costs_new(work, map, request->costs->filter, request->costs->radius);
    Gaps gaps = gaps_find(&costs);
    FlowField field = {&costs, .gaps = &gaps}, *kept = NEW_IN(work, arena, FlowField, 1);
    flow_field_begin(&field, request->goal, NULL);
    flow_field_finish(&field);
    kept->goal = field.goal;
    kept->nodes.items = COPY_TO(work, arena, field.nodes.items, kept->nodes.count = field.nodes.count);
    kept->labels.items = COPY_TO(work, arena, field.labels.items, field.labels.count);
    kept->portals.samples.items =
        COPY_TO(work, arena, field.portals.samples.items, costs.area_costs ? field.portals.samples.count : 0);
    kept->listed = paged_array_copy(work, arena, field.listed, (size_t)map->mesh.triangle_count);
    return kept;
}

FlowField shared_field_get(const TravelCosts *costs, const Gaps *gaps, Spot goal) {
    const Map *map = costs->map;
    struct {
        uint64_t obstacles, doors, filter;
        double radius;
        Vec2 goal;
        double height;
        int64_t triangle;
    } key = {map->obstacles_key, map->doors_key, filter_key(costs->filter), costs->radius, goal.position,
             goal.height,        goal.triangle};
    FlowField field = *(const FlowField *)map_cache_get(
        costs->work, map, (Bytes){(const char *)&key, sizeof key}, build, &(Request){costs, goal});
    field.costs = field.portals.costs = costs;
    field.gaps = gaps;
    return field;
}
