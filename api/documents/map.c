// A map from any format: import it, then bake it.
#include "api/documents/importers.h"
#include "api/documents/kinds.h"
#include "service/nav/bake/bake.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int plane;
    const char *scale;
} Upload;

const char *const PLANE_WORDS[] = {[PLANE_XY] = "xy", [PLANE_XZ] = "xz", NULL};

static const Field FORMAT_FIELD =
    WORD_FIELD("format", UNUSED, WORDS("movingai"), WORDS("tiled", "navmesh-obj", "level-obj", "godot"), 0);

static const Field UPLOAD_FIELDS[] = {
    WORD_FIELD("plane", offsetof(Upload, plane), PLANE_WORDS, NULL, 0),
    FIELD("scale", FIELD_TEXT, offsetof(Upload, scale), 0),
    {0},
};

bool importer_check_grid_size(Faults *faults, const Place *place, size_t width, size_t height) {
    bool fits = width <= MAX_GRID_SIDE && height <= MAX_GRID_SIDE;
    if (!fits)
        REFUSE(faults, place, "limit", "a map may be at most 4,096 by 4,096 cells, not %zu by %zu", width,
               height);
    return fits;
}

static bool read_scale(Faults *faults, const char *text, double *scale) {
    char *end;
    *scale = strtod(text, &end);
    bool ok = !*end && *scale >= MIN_CELL_SIZE && *scale <= MAX_COORDINATE;
    if (!ok)
        REFUSE(faults, NULL, "out_of_range",
               "the query parameter \"scale\" must be a number from 0.0001 to 1e7, not %s",
               faults_quote(faults, text));
    return ok;
}

static bool import_upload(Faults *faults, const StoredDocument *source, Layout *layout) {
    Upload upload = {PLANE_XY, "1"};
    json_t *parameters = parse_json(faults, (Bytes){source->parameters, strlen(source->parameters)});
    if (!parameters ||
        !read_value(faults, json_string_nocheck(source->format), AT_KEY(&QUERY, "format"), &FORMAT_FIELD,
                    NULL) ||
        !read_object(faults, parameters, &QUERY, UPLOAD_FIELDS, &upload))
        return false;
    layout->plane = upload.plane;
    return read_scale(faults, upload.scale, &layout->grid.cell_size) &&
           import_movingai(faults, source->body, &layout->grid);
}

static bool check_grid_reach(Faults *faults, const Place *place, const Grid *grid) {
    Vec2 far = vec2_along(grid->origin, (Vec2){grid->width, grid->height}, grid->cell_size);
    bool fits = greater(far.x, far.y) <= MAX_COORDINATE;
    if (!fits)
        REFUSE(faults, place, "limit", "the grid reaches to %.10g; the limit on a coordinate is 1e7",
               greater(far.x, far.y));
    return fits;
}

static void refuse_bake(Faults *faults, BakeFault fault, Plane plane) {
    const char *axes = plane == PLANE_XY ? "x and y" : "x and z";
    switch (fault.kind) {
    case BAKE_FLAT_BOUNDS:
        REFUSE(faults, AT_KEY(NULL, "bounds"), "no_area", "the bounds enclose no area on %s", axes);
        break;
    case BAKE_FLAT_NAVMESH:
        REFUSE(faults, AT_KEY(NULL, "navmesh"), "no_area",
               "no triangle of the navmesh has any area on %s; is \"plane\" right?", axes);
        break;
    case BAKE_FLAT_OBSTACLE:
        REFUSE(faults, AT_KEY(AT_INDEX(AT_KEY(NULL, "obstacles"), fault.index), "points"), "no_area",
               "the obstacle encloses no area on %s; a wall needs some thickness", axes);
        break;
    case BAKE_FLAT_DOOR:
        REFUSE(faults, AT_KEY(AT_INDEX(AT_KEY(NULL, "doors"), fault.index), "points"), "no_area",
               "the door encloses no area on %s; a door needs some thickness", axes);
        break;
    case BAKE_NO_FLOOR: REFUSE(faults, NULL, "no_floor", "the map has no floor"); break;
    default:
        REFUSE(faults, NULL, "bad_geometry", "the map's outlines cross in a way that could not be untangled");
        break;
    }
}

const void *map_compile(Faults *faults, Arena *arena, const StoredDocument *source) {
    Layout layout = {0};
    bool imported =
        source->format ? import_upload(faults, source, &layout) : import_json(faults, source->body, &layout);
    if (!imported || !check_grid_reach(faults, source->format ? NULL : AT_KEY(NULL, "grid"), &layout.grid))
        return NULL;
    BakeFault fault;
    const Map *map = bake_map(faults->work, arena, &layout, &fault);
    if (!map)
        refuse_bake(faults, fault, layout.plane);
    return map;
}
