// The reference for a level of raw geometry: Detour, on the same polygons that Recast bakes for Prowl.
#pragma once

#include "api/base/faults.h"
#include "service/base/bytes.h"
#include "service/nav/level/voxels.h"
#include "tests/peer/tiles.h"

typedef struct {
    Layout layout;
    Voxels voxels;
    DetourTiles *tiles;
} DetourLevel;

// `parameters` is an upload's parameters, as a JSON object. The result lasts as long as the job. Any failure
// ends the program.
DetourLevel *detour_level_bake(Faults *faults, const char *name, Bytes file, const char *parameters);
DetourLevel *detour_level_load(Faults *faults, const char *path, const char *parameters);

Point detour_level_point(const DetourLevel *peer, Voxel voxel);

// Runs the function as a job with no limits, and returns an exit status.
int peer_run_job(void (*function)(Faults *, void *), void *context);
