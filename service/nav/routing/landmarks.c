#include "service/nav/routing/landmarks.h"

// Narrows the range by the triangle inequality, with a vertex that is in sight.
static inline void narrow(LandmarkRange *range, const Landmarks *landmarks, int vertex, double distance) {
    LandmarkRow row = landmarks->rows[vertex];
    int16_t apart = (int16_t)min_of(distance / landmarks->unit + 2, LANDMARK_FAR);
    // GCC does not vectorise the loop once it has unrolled it.
#pragma GCC unroll 1
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        int16_t own = row.distances[i], *least = &range->least.distances[i],
                *most = &range->most.distances[i];
        int16_t below = (int16_t)(own - apart),
                above = (int16_t)(own < LANDMARK_FAR - apart ? own + apart : LANDMARK_FAR);
        *least = (int16_t)(below > *least ? below : *least);
        *most = (int16_t)(above < *most ? above : *most);
    }
}

LandmarkRange landmarks_range(const Map *map, int triangle, Vec2 position) {
    LandmarkRange range;
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        range.least.distances[i] = 0;
        range.most.distances[i] = LANDMARK_FAR;
    }
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        narrow(&range, map->landmarks, map->vertex_at[edge],
               vec2_distance(lattice_position(edge_start(&map->mesh, edge)), position));
    return range;
}

// Landmarks are corners, so the shortest route from a landmark comes last by a corner that is in sight. The
// upper end of the range is then exact, but for rounding.
LandmarkRange landmarks_range_by_sight(Work *work, const Map *map, Spot spot, Visibility *scratch) {
    enum { ROUNDING = 4 };
    LandmarkRange range = landmarks_range(map, spot.triangle, spot.position);
    visibility_corners(work, map->opened ? map->opened : map, spot, scratch);
    work_spend(work, scratch->corners.count);
    for (int i = 0; i < scratch->corners.count; i++) {
        int corner = scratch->corners.items[i];
        narrow(&range, map->landmarks, corner,
               vec2_distance(map->corners[corner].spot.position, spot.position));
    }
    for (int i = 0; i < map->landmarks->count; i++)
        range.least.distances[i] = (int16_t)(range.most.distances[i] - ROUNDING);
    return range;
}
