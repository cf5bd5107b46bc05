// The importers: each turns one map format into a Layout, and returns false if it added a fault.
#pragma once

#include "api/wire/json/reader.h"
#include "service/nav/bake/layout.h"

// For each of the game's axes: the file's axis that it comes from, and a sign.
typedef struct {
    int from[3];
    double sign[3];
} Axes;

// Each format accepts some of these. The rest keep their defaults.
typedef struct {
    int format; // an index into FORMATS
    Plane plane;
    double scale;
    const char *walls, *shapes; // comma-separated layer names, or NULL
    Axes axes;
    double max_step;
    bool has_max_step; // `max_step` was given explicitly
    BuildSettings build;
} UploadParams;

#define PLAIN_AREA ((Area){"", 1, 1})
#define PLAIN_LINK ((Link){.kind = "", .seconds = NAN, .cost = NAN})
#define MAX_LINK_COST 1e7

// Rows of field tables that several formats share. `base` is the offset of the BuildSettings, Area or Link.
// clang-format off
#define BUILD_FIELDS(base) \
    NUMBER_FIELD("height", (base) + offsetof(BuildSettings, height), MIN_BUILD_LENGTH, MAX_COORDINATE, 0), \
    NUMBER_FIELD("radius", (base) + offsetof(BuildSettings, radius), 0, MAX_COORDINATE, 0), \
    NUMBER_FIELD("climb", (base) + offsetof(BuildSettings, climb), 0, MAX_COORDINATE, 0), \
    NUMBER_FIELD("slope", (base) + offsetof(BuildSettings, slope), 0, MAX_BUILD_SLOPE, 0), \
    NUMBER_FIELD("cell", (base) + offsetof(BuildSettings, cell), MIN_BUILD_LENGTH, MAX_COORDINATE, 0), \
    NUMBER_FIELD("drop_height", (base) + offsetof(BuildSettings, drop_height), 0, MAX_COORDINATE, 0), \
    NUMBER_FIELD("jump_distance", (base) + offsetof(BuildSettings, jump_distance), 0, MAX_COORDINATE, 0)
#define AREA_EFFECT_FIELDS(base) \
    NAME_FIELD("kind", (base) + offsetof(Area, kind), 0), \
    NUMBER_FIELD("cost", (base) + offsetof(Area, cost), 1, MAX_AREA_COST, 0), \
    NUMBER_FIELD("speed", (base) + offsetof(Area, speed), MIN_AREA_SPEED, MAX_AREA_SPEED, 0)
#define LINK_CROSSING_FIELDS(base) \
    FIELD("one_way", FIELD_BOOL, (base) + offsetof(Link, one_way), 0), \
    NUMBER_FIELD("seconds", (base) + offsetof(Link, seconds), 0, MAX_SECONDS, 0), \
    NUMBER_FIELD("cost", (base) + offsetof(Link, cost), 0, MAX_LINK_COST, 0)
// clang-format on

// Checks the limit on a grid's size, which all formats share.
static inline bool importer_check_grid_size(Faults *faults, const JsonPath *path, size_t width,
                                            size_t height) {
    bool fits = width <= MAX_GRID_SIDE && height <= MAX_GRID_SIDE;
    if (!fits)
        REFUSE(faults, path, "limit", "a map may be at most 4,096 by 4,096 cells, not %zu by %zu", width,
               height);
    return fits;
}

bool import_json(Faults *faults, Bytes text, Layout *layout);

// The caller has set the layout's plane, and has checked that the file is not UTF-16.
typedef bool Importer(Faults *faults, Bytes file, const UploadParams *upload, Layout *layout);

Importer import_movingai, import_tiled, import_navmesh_obj, import_level_obj, import_godot;

extern const Field MAP_FIELDS[];
