#include "service/nav/routing/landmark_selection.h"

#include "service/nav/routing/landmarks.h"
#include "service/nav/routing/search.h"

// About a second. A huge map gets as many landmarks as fit in this, and routes are still right with none.
#define MAX_STEPS ((int64_t)250 * 1000 * 1000)

// In open country landmarks are slowest to make, and of least use. So selection stops after the fewest,
// unless that share of the corners is that much farther to walk to than in a straight line.
enum { FEWEST = 3 };
#define DETOUR_SHARE 0.02
#define DETOUR_RATIO 1.05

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

static bool shows_detours(const Map *map, const int *of_island, const double *distances) {
    int detours = 0;
    for (int corner = 0; corner < map->corner_count; corner++) {
        Spot spot = map->corners[corner].spot,
             source = map->corners[of_island[map_island(map, spot.triangle)]].spot;
        detours += distances[corner] > DETOUR_RATIO * vec2_distance(spot.position, source.position);
    }
    return detours > DETOUR_SHARE * map->corner_count;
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
    Landmarks *landmarks = selection->landmarks;
    for (int landmark = 0; landmark < (landmarks->show_detours ? LANDMARK_COUNT : FEWEST);
         landmarks->count = ++landmark) {
        find_farthest(work, map, nearest, of_island, &sources);
        double turning = search_distances(search, &sources, distances);
        landmarks->turning += (turning - landmarks->turning) / (landmark + 1);
        landmarks->show_detours |= shows_detours(map, of_island, distances);
        if (landmark == 0)
            landmarks->unit = unit_for(map, distances);
        double per_unit = 1 / landmarks->unit;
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
    *landmarks = (Landmarks){rows, .unit = 1};
    map->landmarks = landmarks;
    Selection selection = {{.arena = {.limit = SIZE_MAX / 2}, .steps_left = MAX_STEPS}, map, landmarks, rows};
    WorkOutcome outcome = work_run(&selection.work, select_all, &selection);
    arena_release(&selection.work.arena);
    if (outcome == WORK_OUT_OF_MEMORY)
        work_abort(work, outcome);
}
