#include "tests/bench/detour.h"

#include "tests/bench/common.h"
#include "tests/bench/detour_mesh.h"
#include "tests/bench/job.h"
#include "tests/peer/detour_level.h"

#include <stdlib.h>

// A raw level's mesh lasts as long as the job that baked it.
struct RawMesh {
    Work work;
};

typedef struct {
    Detour *detour;
    const BenchMap *map;
} RawBake;

static void bake_raw(Faults *faults, void *context) {
    const RawBake *bake = context;
    const DetourLevel *level =
        detour_level_bake(faults, bake->map->name, bytes_of_text(bake->map->document), "{}");
    Point origin = level->voxels.origin;
    bake->detour->mesh = detour_tiles_mesh(level->tiles);
    bake->detour->origin = (Place){origin.at.x, origin.at.y, origin.height};
    bake->detour->unit = level->voxels.cell;
}

Detour *detour_new(const BenchMap *map) {
    Detour *detour = allocate(1, sizeof *detour);
    if (map_is_raw(map)) {
        detour->raw = allocate(1, sizeof *detour->raw);
        job_run_and_keep(&detour->raw->work, map->name, bake_raw, &(RawBake){detour, map});
    } else {
        *detour = (Detour){detour_mesh_bake(map), .unit = 1};
    }
    return detour;
}

void detour_free(Detour *detour) {
    if (detour->raw)
        arena_release(&detour->raw->work.arena);
    else
        detour_mesh_free(detour->mesh);
    free(detour->raw);
    free(detour);
}

void detour_position(const Detour *detour, Place place, float position[3]) {
    position[0] = (float)((place.x - detour->origin.x) / detour->unit);
    position[1] = (float)((place.height - detour->origin.height) / detour->unit);
    position[2] = (float)((place.y - detour->origin.y) / detour->unit);
}

double detour_route(Detour *detour, Trip trip) {
    float from[3], to[3];
    detour_position(detour, trip.from, from);
    detour_position(detour, trip.to, to);
    return detour_mesh_route(detour->mesh, from, to, (float)(1 / detour->unit)) * detour->unit;
}
