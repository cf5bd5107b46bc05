// Compiles a patrol path from JSON.
#include "service/model/path.h"

#include "api/compile/compiler.h"
#include "service/base/hash.h"

typedef struct {
    int mode, start;
    double arrive;
    Duration wait;
    json_t *points;
} PathForm;

static const char *const MODES[] = {[PATH_LOOP] = "loop",
                                    [PATH_ONCE] = "once",
                                    [PATH_PING_PONG] = "ping_pong",
                                    [PATH_RANDOM] = "random",
                                    NULL};
static const char *const STARTS[] = {
    [START_FIRST] = "first", [START_NEAREST] = "nearest", [START_RANDOM] = "random", NULL};

const Field PATH_FIELDS[] = {
    SCHEMA_FIELD,
    FIELD("description", FIELD_TEXT, UNUSED, 0),
    WORD_FIELD("mode", offsetof(PathForm, mode), MODES, 0),
    WORD_FIELD("start", offsetof(PathForm, start), STARTS, 0),
    NUMBER_FIELD("arrive", offsetof(PathForm, arrive), 0, MAX_COORDINATE, 0),
    FIELD("wait", FIELD_SECONDS, offsetof(PathForm, wait), 0),
    FIELD("points", FIELD_LIST, offsetof(PathForm, points), REQUIRED),
    {0},
};

static const Field POINT_FIELDS[] = {
    COORDINATE_FIELD("x", offsetof(PathPoint, position.x)),
    COORDINATE_FIELD("y", offsetof(PathPoint, position.y)),
    COORDINATE_FIELD("z", offsetof(PathPoint, position.z)),
    FIELD("wait", FIELD_SECONDS, offsetof(PathPoint, wait), 0),
    FIELD("facing", FIELD_VECTOR, offsetof(PathPoint, facing), 0),
    {0},
};

const void *path_compile(Faults *faults, Arena *arena, const DocumentSource *source) {
    json_t *root = parse_json(faults, source->body);
    if (!root)
        return NULL;
    PathForm form = {.arrive = 0.5};
    read_object(faults, root, NULL, PATH_FIELDS, &form);
    int count = (int)json_array_size(form.points);
    PathPoint *points = NEW_IN(faults->work, arena, PathPoint, count);
    for (int i = 0; i < count; i++) {
        points[i].wait = form.wait;
        read_object(faults, json_array_get(form.points, (size_t)i), AT_INDEX(AT_KEY(NULL, "points"), i),
                    POINT_FIELDS, &points[i]);
    }
    Path path = {hash_key(source->id), form.mode, form.start, form.arrive, points, count};
    return work_copy_to(faults->work, arena, &path, sizeof path);
}
