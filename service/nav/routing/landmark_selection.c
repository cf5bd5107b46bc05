#include "service/nav/routing/landmark_selection.h"

#include "service/nav/routing/landmarks.h"
#include "service/nav/routing/search.h"

// About a second. A huge map gets as many landmarks as fit in this, and routes are still right with none.
#define MAX_STEPS ((int64_t)200 * 1000 * 1000)

typedef struct {
    Work work;
    const Map *map;
    Landmarks *landmarks;
    LandmarkRow *rows;
} Selection;

// Lists each island's corner that is farthest from the landmarks so far.
static void find_farthest(Work *work, const Map *map, const double *nearest, int *of_island,
                          IntList *corners) {
    for (int island = 0; island < map->island_count; island++)
        of_island[island] = NONE;
    for (int corner = 0; corner < map->corner_count; corner++) {
        int *best = &of_island[map_island(map, map->corners[corner].spot.triangle)];
        if (*best == NONE || nearest[corner] > nearest[*best])
            *best = corner;
    }
    corners->count = 0;
    for (int island = 0; island < map->island_count; island++)
        if (of_island[island] != NONE && nearest[of_island[island]] > 0)
            PUSH(work, corners, of_island[island]);
}

// No two corners are farther apart than twice the farthest is from the first landmark.
static double unit_for(const Map *map, const double *distances) {
    double farthest = TOLERANCE;
    for (int corner = 0; corner < map->corner_count; corner++)
        farthest = distances[corner] < INFINITY ? max_of(farthest, distances[corner]) : farthest;
    return 2 * farthest / LANDMARK_FAR;
}

static void select_all(void *context) {
    Selection *selection = context;
    Work *work = &selection->work;
    const Map *map = selection->map;
    double *nearest = NEW(work, double, map->corner_count), *distances = NEW(work, double, map->vertex_count);
    for (int corner = 0; corner < map->corner_count; corner++)
        nearest[corner] = INFINITY;
    int *of_island = NEW(work, int, map->island_count);
    Search *search = search_new(work, map);
    IntList sources = {0};
    for (int landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
        find_farthest(work, map, nearest, of_island, &sources);
        search_distances(search, &sources, distances);
        if (landmark == 0)
            selection->landmarks->unit = unit_for(map, distances);
        double per_unit = 1 / selection->landmarks->unit;
        for (int vertex = 0; vertex < map->vertex_count; vertex++)
            selection->rows[vertex].distances[landmark] =
                (int16_t)min_of(distances[vertex] * per_unit, LANDMARK_FAR);
        for (int corner = 0; corner < map->corner_count; corner++)
            nearest[corner] = min_of(nearest[corner], distances[corner]);
    }
}

// The selection is a job of its own, so that it adds no way for a bake to be refused.
void landmarks_select(Work *work, Arena *arena, Map *map) {
    LandmarkRow *rows = NEW_IN(work, arena, LandmarkRow, map->vertex_count);
    Landmarks *landmarks = NEW_IN(work, arena, Landmarks, 1);
    *landmarks = (Landmarks){rows, 1};
    map->landmarks = landmarks;
    Selection selection = {{.arena = {.limit = SIZE_MAX / 2}, .steps_left = MAX_STEPS}, map, landmarks, rows};
    WorkOutcome outcome = work_run(&selection.work, select_all, &selection);
    arena_release(&selection.work.arena);
    if (outcome == WORK_OUT_OF_MEMORY)
        work_abort(work, outcome);
}
