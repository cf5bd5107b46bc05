// The differential heuristic (ALT). Each floor vertex stores its walking distance from a few landmarks, for a
// point with every door open. By the triangle inequality, the difference between two places' distances is a
// lower bound on any route between them. Each island has its own landmarks.
#pragma once

#include "service/nav/map.h"

// A longer distance is stored as LANDMARK_FAR, which leaves every bound a lower bound.
enum { LANDMARK_COUNT = 16, LANDMARK_FAR = 32000 };

// In whole units, rounded down. The loops over a row compile to a few vector instructions.
typedef struct {
    int16_t distances[LANDMARK_COUNT];
} LandmarkRow;

struct Landmarks {
    const LandmarkRow *rows; // by floor vertex
    double unit;
};

// The range that a spot's own distances lie in.
typedef struct {
    LandmarkRow least, most;
} LandmarkRange;

static inline LandmarkRange landmarks_range(const Map *map, int triangle, Vec2 position) {
    LandmarkRange range;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const int16_t *row = map->landmarks->rows[map->vertex_at[edge]].distances;
        double distance = vec2_distance(lattice_position(edge_start(&map->mesh, edge)), position);
        int16_t apart = (int16_t)min_of(distance / map->landmarks->unit + 2, LANDMARK_FAR);
        for (int i = 0; i < LANDMARK_COUNT; i++) {
            int16_t least = (int16_t)(row[i] > apart ? row[i] - apart : 0);
            int16_t most = (int16_t)(row[i] < LANDMARK_FAR - apart ? row[i] + apart : LANDMARK_FAR);
            if (edge == 3 * triangle || least > range.least.distances[i])
                range.least.distances[i] = least;
            if (edge == 3 * triangle || most < range.most.distances[i])
                range.most.distances[i] = most;
        }
    }
    return range;
}

// A lower bound on the route between places with those two ranges, on one island.
static inline double landmarks_bound(const Landmarks *landmarks, const LandmarkRow *least,
                                     const LandmarkRow *most, const LandmarkRange *other) {
    int16_t bound = 0;
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        int16_t farther = (int16_t)(least->distances[i] - other->most.distances[i]);
        int16_t nearer = (int16_t)(other->least.distances[i] - most->distances[i]);
        int16_t apart = (int16_t)(farther > nearer ? farther : nearer);
        bound = (int16_t)(apart > bound ? apart : bound);
    }
    return bound * landmarks->unit;
}

static inline double landmarks_bound_from(const Landmarks *landmarks, int vertex,
                                          const LandmarkRange *other) {
    return landmarks_bound(landmarks, &landmarks->rows[vertex], &landmarks->rows[vertex], other);
}
