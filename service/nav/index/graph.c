#include "service/nav/index/graph.h"

#include "service/base/angle.h"
#include "service/nav/routing/cost.h"
#include "service/nav/visibility.h"

// In degrees. Narrower sectors make the index larger and quicker.
#define WIDEST_SECTOR 30.0
#define SAME_ANGLE 1e-6

enum { MAX_EDGES = 8 << 20 };

static int count_sectors(const Corner *corner) {
    return (int)max_of(ceil((corner->turn - SAME_ANGLE) / WIDEST_SECTOR), 1);
}

Sectors sectors_build(Work *work, Arena *arena, const Map *map) {
    int *first = NEW_IN(work, arena, int, map->corner_count + 1);
    for (int i = 0; i < map->corner_count; i++)
        first[i + 1] = first[i] + count_sectors(&map->corners[i]);
    int count = first[map->corner_count];
    if (2 * count > MAX_GRAPH_VERTICES)
        work_abort(work, WORK_PAST_MEMORY_LIMIT);
    SectorCorner *corners = NEW_IN(work, arena, SectorCorner, count);
    Sector *sectors = NEW_IN(work, arena, Sector, count);
    for (int i = 0; i < map->corner_count; i++) {
        const Corner *corner = &map->corners[i];
        Vec2 before = corner->normal_before;
        for (int sector = first[i]; sector < first[i + 1]; before = sectors[sector++].after) {
            double left = corner->turn * (first[i + 1] - 1 - sector) / (first[i + 1] - first[i]);
            sectors[sector] = (Sector){before, angle_rotate(corner->normal_after, left)};
            corners[sector] = (SectorCorner){corner->spot.position, i, corner->edge};
        }
    }
    return (Sectors){first, corners, sectors, count};
}

typedef LIST(GraphEdge) EdgeList;

static void add_edges(Work *work, const Map *map, const Sectors *sectors, int vertex, const IntList *in_view,
                      EdgeList *edges) {
    SectorCorner own = sectors->corners[vertex / 2];
    int next = vertex % 2 ? vertex - 2 : vertex + 2;
    if (next >= 0 && next < 2 * sectors->count && sectors->corners[next / 2].corner == own.corner)
        PUSH(work, edges, (GraphEdge){0, next});
    work_spend(work, in_view->count);
    for (const int *far = in_view->items; far < in_view->items + in_view->count; far++) {
        Vec2 position = map->corners[*far].spot.position;
        if (*far == own.corner || !arrives_at(sectors, vertex_reversed(vertex), position))
            continue;
        for (int other = 2 * sectors->first_of_corner[*far]; other < 2 * sectors->first_of_corner[*far + 1];
             other++)
            if (arrives_at(sectors, other, own.position))
                PUSH(work, edges,
                     (GraphEdge){cost_of_leg(vec2_distance(own.position, position), cost_per_unit(map)),
                                 other});
    }
}

Graph graph_build(Work *work, const Map *map, const Sectors *sectors, const atomic_bool *unwanted) {
    int *start = NEW(work, int, 2 * sectors->count + 1);
    EdgeList edges = {0};
    Visibility view = {0};
    // These are walked by pointer, and nothing may be added to NULL, not even 0.
    RESERVE(work, &edges, 1);
    RESERVE(work, &view.corners, 1);
    for (int corner = 0, vertex = 0; corner < map->corner_count; corner++) {
        visibility_corners(work, map, map->corners[corner].spot, &view);
        for (; vertex < 2 * sectors->first_of_corner[corner + 1]; start[++vertex] = edges.count)
            add_edges(work, map, sectors, vertex, &view.corners, &edges);
        if (edges.count > MAX_EDGES || *unwanted)
            work_abort(work, WORK_PAST_MEMORY_LIMIT);
    }
    return (Graph){sectors->corners, 2 * sectors->count, start, edges.items};
}

const bool *graph_find_dead_ends(Work *work, const Graph *graph) {
    bool *is_dead_end = NEW(work, bool, graph->vertex_count);
    for (int i = 0; i < graph->vertex_count; i++) {
        // Against the vertex's way round, so that the next sector of its corner is known.
        int vertex = i % 2 ? i : graph->vertex_count - 2 - i;
        is_dead_end[vertex] = true;
        for (const GraphEdge *edge = &graph->edges[graph->start[vertex]];
             edge < &graph->edges[graph->start[vertex + 1]]; edge++)
            is_dead_end[vertex] &= edge->cost == 0 && is_dead_end[edge->vertex];
    }
    return is_dead_end;
}
