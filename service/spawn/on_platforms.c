// The group is centred on the ground under its position, and keeps to platforms that a body can go to from
// there and come back from. Agents are scattered within the spread, or stand in rows if they do not all fit
// so.
#include "service/spawn/on_platforms.h"

#include "service/base/hash.h"
#include "service/base/heap.h"
#include "service/motion/platform/side_view.h"

enum { MAX_TRIES = 256 };

// Makes up for rounding, so that neighbours in a row do not overlap.
#define ROW_MARGIN (10 * TOLERANCE)

typedef struct {
    Occupancy *taken;
    PlatformSpawn request;
    const PlatformGraph *graph;
    Terrain terrain;
    Footing centre;
    int placed;
} GroundSpawner;

// One end of a row that grows along a platform.
typedef struct {
    Footing footing;
    double side;
} RowEnd;

static bool is_standable(const Platforms *platforms, Footing footing) {
    return footing.platform != NONE && !footing_is_on_ladder(platforms, footing) &&
           !platforms->items[footing.platform].is_forbidden;
}

static Footing find_centre(const GroundSpawner *spawner, Vec2 at) {
    const Platforms *platforms = &spawner->graph->platforms;
    Footing best = platforms_find_foothold(spawner->taken->work, platforms, at, platforms->radius);
    if (!is_standable(platforms, best))
        best = platforms_find_below(&spawner->terrain, platforms, at, INFINITY);
    if (is_standable(platforms, best))
        return footing_made_firm(platforms, best);
    double least = spawner->request.reach;
    best = NO_FOOTING;
    LegScan scan;
    leg_scan_begin(&scan, spawner->taken->work, platforms, box_grown((Box){at, at}, least));
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        Footing near = footing_made_firm(platforms, platforms_project(platforms, leg->platform, at));
        double distance = vec2_distance(footing_position(platforms, near), at);
        if (is_standable(platforms, near) && distance < least) {
            least = distance;
            best = near;
        }
    }
    return best;
}

// Returns the body in the way, or else places an agent and returns NULL.
static const Disc *try_place(GroundSpawner *spawner, Footing footing) {
    Occupancy *taken = spawner->taken;
    Vec2 at = vec2_quantize(side_view_of(taken->map, footing_position(&spawner->graph->platforms, footing)));
    Point point = {vec2_in_bounds(at), height_of(taken->map->plane, spawner->request.group->position)};
    Disc disc = {map_locate(taken->work, taken->map, point), spawner->request.monster->radius};
    work_spend(taken->work, 8);
    const Disc *occupant = occupancy_find(taken, disc);
    if (!occupant)
        occupancy_add(taken, disc);
    spawner->placed += !occupant;
    return occupant;
}

static void scatter(GroundSpawner *spawner) {
    const PlatformGraph *graph = spawner->graph;
    const Group *group = spawner->request.group;
    Vec2 centre = footing_position(&graph->platforms, spawner->centre);
    uint64_t stream = spawner->request.stream;
    for (uint64_t tries = 0, draws = 0;
         group->spread > 0 && spawner->placed < group->count && tries < MAX_TRIES; draws += 2, tries++) {
        Vec2 offset = {2 * hash_fraction(stream, draws) - 1, 2 * hash_fraction(stream, draws + 1) - 1};
        Vec2 point = vec2_along(centre, offset, group->spread);
        Footing footing = platforms_find_ground(spawner->taken->work, &graph->platforms, point,
                                                (GroundRange){.below = 2 * group->spread});
        if (is_standable(&graph->platforms, footing) &&
            footing_made_firm(&graph->platforms, footing).along == footing.along &&
            graph->component[footing.platform] == graph->component[spawner->centre.platform] &&
            vec2_distance(footing_position(&graph->platforms, footing), centre) <= group->spread &&
            !try_place(spawner, footing))
            tries = 0;
    }
}

static void fill_rows(GroundSpawner *spawner) {
    Work *work = spawner->taken->work;
    const PlatformGraph *graph = spawner->graph;
    const Platforms *platforms = &graph->platforms;
    Vec2 centre = footing_position(platforms, spawner->centre);
    double radius = spawner->request.monster->radius;
    LIST(RowEnd) ends = {0};
    Heap queue = {0};
    for (int i = graph->component_head[graph->component[spawner->centre.platform]]; i != NONE;
         i = graph->next_in_component[i], work_spend(work, 8)) {
        Footing start = footing_made_firm(platforms, platforms_project(platforms, i, centre));
        for (int side = -1; side <= 1 && is_standable(platforms, start); side += 2) {
            heap_push(work, &queue, vec2_distance(footing_position(platforms, start), centre), ends.count);
            PUSH(work, &ends, (RowEnd){start, side});
        }
    }
    while (spawner->placed < spawner->request.group->count && queue.count > 0) {
        int index = heap_pop(&queue).item;
        RowEnd *end = &ends.items[index];
        const Disc *occupant = try_place(spawner, end->footing);
        double step = 2 * radius;
        if (occupant) {
            Vec2 other = side_view_of(spawner->taken->map, occupant->centre.position);
            step = max_of(line_near_point(footing_position(platforms, end->footing), (Vec2){end->side, 0},
                                          other, radius + occupant->radius)
                              .leave,
                          platforms->radius / 16);
        }
        end->footing.along += end->side * (step + ROW_MARGIN);
        if (footing_made_firm(platforms, end->footing).along == end->footing.along)
            heap_push(work, &queue, vec2_distance(footing_position(platforms, end->footing), centre), index);
    }
}

int on_platforms_place(Occupancy *taken, const Encounter *encounter, PlatformSpawn request) {
    const Map *map = taken->map;
    PlatformBody body = side_view_body(request.monster);
    PlatformLevel level = {map, map, encounter->obstacles, encounter->obstacle_count};
    const PlatformGraph *graph = platform_graph_get(taken->work, &level, &body);
    GroundSpawner spawner = {taken, request, graph,
                             .terrain = {taken->work, map, body.filter, &graph->borders, body.radius}};
    spawner.centre = find_centre(&spawner, side_view_of(map, ground_of(map->plane, request.group->position)));
    if (spawner.centre.platform == NONE)
        return NONE;
    int before = taken->discs.count;
    if (!request.in_rows)
        scatter(&spawner);
    if (spawner.placed < request.group->count) {
        // Scattered agents leave gaps, so all of the group stands in the rows.
        occupancy_truncate(taken, before);
        spawner.placed = 0;
        fill_rows(&spawner);
    }
    return spawner.placed;
}
