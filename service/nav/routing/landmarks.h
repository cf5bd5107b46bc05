// The differential heuristic (ALT). Each floor vertex stores its walking distance from a few landmarks, for a
// point with every door open. By the triangle inequality, the difference between two places' distances is a
// lower bound on any route between them. Each island has its own landmarks.
#pragma once

#include "service/nav/visibility.h"

// A longer distance is stored as LANDMARK_FAR, which leaves every bound a lower bound.
enum { LANDMARK_COUNT = 16, LANDMARK_FAR = 32000 };

// In whole units, rounded down. The loops over a row compile to a few vector instructions.
typedef struct {
    int16_t distances[LANDMARK_COUNT];
} LandmarkRow;

struct Landmarks {
    const LandmarkRow *rows; // by floor vertex
    int count;               // the other columns are 0
    double unit;
    double turning;    // how much shortest routes turn, in radians for each unit of length
    bool show_detours; // if not, the straight line is nearly as good a bound
};

// The range that a spot's own distances lie in.
typedef struct {
    LandmarkRow least, most;
} LandmarkRange;

// For a point in or near the triangle.
LandmarkRange landmarks_range(const Map *map, int triangle, Vec2 position);

// A far narrower range, for the cost of finding the corners in sight.
LandmarkRange landmarks_range_by_sight(Work *work, const Map *map, Spot spot, Visibility *scratch);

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

// `landmarks` is NULL on a derived map.
static inline double landmarks_bound_from(const Landmarks *landmarks, int vertex,
                                          const LandmarkRange *other) {
    return landmarks ? landmarks_bound(landmarks, &landmarks->rows[vertex], &landmarks->rows[vertex], other)
                     : 0;
}
