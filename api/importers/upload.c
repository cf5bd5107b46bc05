#include "api/importers/upload.h"

#include "api/wire/enum_words.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    UploadParams upload;
    int plane;
    const char *axes;
} UploadForm;

typedef struct {
    Importer *import;
    Plane plane;
    const Field *fields;
} MapFormat;

// clang-format off
#define COMMON_PARAMS \
    WORD_FIELD("plane", offsetof(UploadForm, plane), PLANE_WORDS, 0), \
    NUMBER_FIELD("scale", offsetof(UploadForm, upload.scale), MIN_CELL_SIZE, MAX_COORDINATE, 0)
#define AXES_FIELD FIELD("axes", FIELD_TEXT, offsetof(UploadForm, axes), 0)
// clang-format on

static const Field GRID_FIELDS[] = {COMMON_PARAMS, {0}};

static const Field TILED_FIELDS[] = {
    COMMON_PARAMS,
    FIELD("walls", FIELD_TEXT, offsetof(UploadForm, upload.walls), 0),
    FIELD("shapes", FIELD_TEXT, offsetof(UploadForm, upload.shapes), 0),
    {0},
};

static const Field NAVMESH_FIELDS[] = {
    COMMON_PARAMS,
    AXES_FIELD,
    NUMBER_FIELD("max_step", offsetof(UploadForm, upload.max_step), 0, MAX_COORDINATE, 0),
    {0},
};

static const Field LEVEL_FIELDS[] = {
    COMMON_PARAMS, AXES_FIELD, BUILD_FIELDS(offsetof(UploadForm, upload.build)), {0}};

static const char *const FORMAT_WORDS[] = {"movingai", "tiled", "navmesh-obj", "level-obj", "godot", NULL};

static const MapFormat FORMATS[] = {
    {import_movingai, PLANE_XY, GRID_FIELDS},       {import_tiled, PLANE_XY, TILED_FIELDS},
    {import_navmesh_obj, PLANE_XZ, NAVMESH_FIELDS}, {import_level_obj, PLANE_XZ, LEVEL_FIELDS},
    {import_godot, PLANE_XZ, NAVMESH_FIELDS},
};

static bool is_of_any_format(const char *name) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (reader_find_field(FORMATS[i].fields, name))
            return true;
    return false;
}

const char *upload_encode_params(const json_t *object) {
    return object ? json_dumps(object, JSON_COMPACT | JSON_SORT_KEYS) : "{}";
}

bool upload_has_param(const json_t *query) {
    for (void *entry = json_object_iter((json_t *)query); entry;
         entry = json_object_iter_next((json_t *)query, entry))
        if (is_of_any_format(json_object_iter_key(entry)))
            return true;
    return false;
}

static void read_parameter(Faults *faults, int format, const char *name, json_t *value, UploadForm *form) {
    const Field *field = reader_find_field(FORMATS[format].fields, name);
    const JsonPath *path = AT_KEY(&QUERY, name);
    if (!field && is_of_any_format(name)) {
        REFUSE(faults, NULL, "conflict", "%s is not for the format \"%s\"", faults_subject(faults, path),
               FORMAT_WORDS[format]);
    } else if (!field) {
        reader_refuse_field(faults, path, FORMATS[format].fields);
    } else if (reader_is_omitted(value)) {
        return;
    } else if (field->kind != FIELD_NUMBER) {
        read_value(faults, value, path, field, form);
    } else if (!json_is_string(value)) {
        reader_refuse_type(faults, value, path, "text");
    } else {
        char *end;
        double number = strtod(json_string_value(value), &end);
        if (!*end && field_in_range(field, number))
            *(double *)((char *)form + field->offset) = number;
        else
            REFUSE(faults, NULL, "out_of_range", "%s must be a number from %g to %s, not %s",
                   faults_subject(faults, path), field->min,
                   field->max == MAX_COORDINATE ? "1e7" : work_format(faults->work, "%g", field->max),
                   faults_quote(faults, json_string_value(value)));
    }
}

// A "+" in a query arrives as a space.
static void read_axes(Faults *faults, const char *text, Axes *axes) {
    const char *next = text;
    unsigned used = 0;
    for (int i = 0; i < 3; i++) {
        next += strspn(next, " +");
        axes->sign[i] = *next == '-' ? -1 : 1;
        next += *next == '-';
        int axis = tolower((unsigned char)*next) - 'x';
        if (axis < 0 || axis > 2 || next[1] != (i < 2 ? ',' : '\0'))
            break;
        axes->from[i] = axis;
        used |= 1U << axis;
        next += 2;
    }
    if (used != 7)
        REFUSE(faults, NULL, "unknown_word",
               "the query parameter \"axes\" must name each of x, y and z once, such as \"-x,y,z\" or "
               "\"x,z,y\", not %s",
               faults_quote(faults, text));
}

bool upload_read_params(Faults *faults, const char *format, const char *parameters, UploadParams *upload) {
    int index = 0;
    json_t *given = parse_json(faults, bytes_of_text(parameters)), *value;
    if (!given || !read_value(faults, json_string_nocheck(format), AT_KEY(&QUERY, "format"),
                              &(Field)WORD_FIELD("format", 0, FORMAT_WORDS, 0), &index))
        return false;
    UploadForm form = {
        {.scale = 1, .max_step = DEFAULT_MAX_STEP, .build = DEFAULT_BUILD}, FORMATS[index].plane, "x,y,z"};
    const char *name;
    json_object_foreach (given, name, value)
        read_parameter(faults, index, name, value, &form);
    Axes axes;
    read_axes(faults, form.axes, &axes);
    // The file is still imported after a wrong parameter, so that its own mistakes are reported too.
    form.upload.axes = faults->count == 0 ? axes : (Axes){{0, 1, 2}, {1, 1, 1}};
    form.upload.plane = form.plane;
    form.upload.format = index;
    form.upload.has_max_step = json_object_get(given, "max_step");
    *upload = form.upload;
    return true;
}

bool upload_import(Faults *faults, const char *format, const char *parameters, Bytes file, Layout *layout) {
    UploadParams upload;
    if (!upload_read_params(faults, format, parameters, &upload))
        return false;
    layout->plane = upload.plane;
    return !parse_refuse_utf16(faults, file) &&
           FORMATS[upload.format].import(faults, file, &upload, layout) && faults->count == 0;
}
