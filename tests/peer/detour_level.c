#include "tests/peer/detour_level.h"

#include "api/base/job.h"
#include "api/importers/upload.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *path, const char *failure) {
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", path, failure);
    exit(EXIT_FAILURE);
}

static Bytes read_file(Work *work, const char *path) {
    FILE *file = fopen(path, "rb");
    require(file, path, "it cannot be opened");
    char *text = work_bytes(work, MAX_MAP_BYTES);
    Bytes bytes = {text, fread(text, 1, MAX_MAP_BYTES, file)};
    fclose(file);
    return bytes;
}

static void add_tile(void *tiles, int column, int row, const RecastTile *tile) {
    detour_tiles_add(tiles, column, row, tile);
}

static void free_tiles(void *tiles) {
    detour_tiles_free(tiles);
}

DetourLevel *detour_level_bake(Faults *faults, const char *name, Bytes file, const char *parameters) {
    Work *work = faults->work;
    DetourLevel *peer = NEW(work, DetourLevel, 1);
    const RawLevel *level = &peer->layout.level;
    require(upload_import(faults, "level-obj", parameters, file, &peer->layout) &&
                voxels_choose(work, level, &peer->voxels).kind == BAKE_OK,
            name, "it is refused");
    peer->tiles = detour_tiles_new(&peer->voxels.settings, peer->voxels.columns * peer->voxels.rows);
    work_defer(work, &work->arena, free_tiles, peer->tiles);
    require(voxels_bake(work, level, &peer->voxels, add_tile, peer->tiles).kind == BAKE_OK, name,
            "it does not bake");
    return peer;
}

DetourLevel *detour_level_load(Faults *faults, const char *path, const char *parameters) {
    return detour_level_bake(faults, path, read_file(faults->work, path), parameters);
}

Point detour_level_point(const DetourLevel *peer, Voxel voxel) {
    const Voxels *voxels = &peer->voxels;
    return (Point){vec2_along(voxels->origin.at, (Vec2){voxel.at[0], voxel.at[2]}, voxels->cell),
                   voxels->origin.height + voxel.at[1] * voxels->cell};
}

int peer_run_job(void (*function)(Faults *, void *), void *context) {
    Work work = {.arena = {.limit = SIZE_MAX / 2}, .steps_left = INT64_MAX};
    parse_setup();
    bool finished = job_run(&(Faults){.work = &work}, function, context);
    arena_release(&work.arena);
    return finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
