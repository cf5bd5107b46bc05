#include "api/importers/json_grid.h"

#include <stdlib.h>
#include <unistr.h>

enum { ASCII_COUNT = 128, BUILT_IN_COUNT = 3, MAX_CHARACTERS_NAMED = 20 };

static const char BUILT_IN[] = ".#~";

typedef struct {
    Area area;
    bool see_through, one_way;
} LegendForm;

// What a character of a row stands for.
typedef struct {
    ucs4_t character;
    uint8_t surface, area; // as in a Grid
    bool one_way;
} CellType;

typedef struct {
    CellType types[BUILT_IN_COUNT + MAX_LEGEND_AREAS]; // sorted by character
    int type_count;
    const CellType *by_ascii[ASCII_COUNT];
    Area areas[MAX_LEGEND_AREAS];
    int area_count;
    bool has_one_way;
    const char *names; // the characters, for a message
} Legend;

// The arrays of a Grid. `areas` and `one_way` are NULL unless the legend needs them.
typedef struct {
    uint8_t *surfaces, *areas;
    bool *one_way;
} Cells;

static const Field LEGEND_FIELDS[] = {
    AREA_EFFECT_FIELDS(offsetof(LegendForm, area)),
    FIELD("see_through", FIELD_BOOL, offsetof(LegendForm, see_through), 0),
    FIELD("one_way", FIELD_BOOL, offsetof(LegendForm, one_way), 0),
    {0},
};

static int compare_types(const void *left, const void *right) {
    const CellType *a = left, *b = right;
    return (a->character > b->character) - (a->character < b->character);
}

// Returns false if the key cannot be a character of the legend.
static bool read_key(Faults *faults, const char *key, const JsonPath *path, ucs4_t *character) {
    int length = u8_strmbtouc(character, (const uint8_t *)key);
    if (length <= 0 || key[length]) {
        REFUSE(faults, path, "bad_cell", "a legend's key must be a single character, not %s",
               faults_quote(faults, key));
        return false;
    }
    bool is_built_in = strchr(BUILT_IN, key[0]);
    if (is_built_in)
        REFUSE(faults, path, "bad_cell",
               "a legend cannot redefine \"%s\", since \".\", \"#\" and \"~\" have fixed meanings", key);
    return !is_built_in;
}

static void read_entry(Faults *faults, const char *key, json_t *value, const JsonPath *path, Legend *legend) {
    LegendForm form = {.area = PLAIN_AREA};
    CellType type = {0};
    bool has_key = read_key(faults, key, path, &type.character);
    read_object(faults, value, path, LEGEND_FIELDS, &form);
    if (!has_key)
        return;
    if (form.see_through && form.one_way)
        REFUSE(faults, path, "conflict",
               "a cell cannot be both \"see_through\", which stops every walker, and \"one_way\"");
    type.surface = form.see_through ? SURFACE_SEE_THROUGH : SURFACE_FLOOR;
    type.one_way = form.one_way;
    legend->has_one_way |= form.one_way;
    if (*form.area.kind || form.area.cost != 1 || form.area.speed != 1) {
        legend->areas[legend->area_count++] = form.area;
        type.area = (uint8_t)legend->area_count;
    }
    legend->types[legend->type_count++] = type;
}

static const char *name_characters(Faults *faults, const Legend *legend) {
    const char *names = "";
    for (int i = 0; i < legend->type_count && i < MAX_CHARACTERS_NAMED; i++) {
        uint8_t text[8] = {0};
        u8_uctomb(text, legend->types[i].character, sizeof text - 1);
        const char *separator = i == 0 ? "" : i + 1 == legend->type_count ? " and " : ", ";
        names = work_format(faults->work, "%s%s%s", names, separator, faults_quote(faults, (char *)text));
    }
    return legend->type_count > MAX_CHARACTERS_NAMED ? work_format(faults->work, "%s and more", names)
                                                     : names;
}

// Returns NULL if the legend is too long to read.
static const Legend *read_legend(Faults *faults, json_t *object, const JsonPath *path) {
    if (json_object_size(object) > MAX_LEGEND_AREAS) {
        REFUSE(faults, path, "limit", "the legend has %zu characters, and the limit is %d",
               json_object_size(object), MAX_LEGEND_AREAS);
        return NULL;
    }
    static const Surface SURFACES[] = {SURFACE_FLOOR, SURFACE_WALL, SURFACE_SEE_THROUGH};
    Legend *legend = NEW(faults->work, Legend, 1);
    for (int i = 0; i < BUILT_IN_COUNT; i++)
        legend->types[legend->type_count++] = (CellType){(ucs4_t)BUILT_IN[i], .surface = SURFACES[i]};
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        read_entry(faults, key, value, AT_KEY(path, key), legend);
    legend->names = name_characters(faults, legend);
    qsort(legend->types, (size_t)legend->type_count, sizeof(CellType), compare_types);
    for (const CellType *type = legend->types; type < legend->types + legend->type_count; type++)
        if (type->character < ASCII_COUNT)
            legend->by_ascii[type->character] = type;
    return legend;
}

// Sets `length` to the bytes of the character that starts the text. Returns NULL if the character is unknown.
static const CellType *find_type(const Legend *legend, const uint8_t *text, int *length) {
    *length = 1;
    if (*text < ASCII_COUNT)
        return legend->by_ascii[*text];
    CellType wanted = {0};
    *length = u8_strmbtouc(&wanted.character, text);
    return bsearch(&wanted, legend->types, (size_t)legend->type_count, sizeof wanted, compare_types);
}

static void read_row(Faults *faults, json_t *row, const JsonPath *path, const Legend *legend, size_t width,
                     Cells cells) {
    const char *text = NULL;
    if (!read_value(faults, row, path, &(Field){.kind = FIELD_TEXT}, &text))
        return;
    size_t column = 0, first = path->index * width;
    for (int length; *text; text += length, column++) {
        const CellType *type = find_type(legend, (const uint8_t *)text, &length);
        if (!type) {
            REFUSE(faults, path, "bad_cell", "column %zu: unknown cell \"%.*s\"; a row holds %s", column + 1,
                   length, text, legend->names);
            faults_locate_last(faults, 0, (int)column + 1);
            return;
        }
        if (column >= width)
            continue;
        cells.surfaces[first + column] = type->surface;
        if (cells.areas)
            cells.areas[first + column] = type->area;
        if (cells.one_way)
            cells.one_way[first + column] = type->one_way;
    }
    if (column != width)
        REFUSE(faults, path, "ragged_rows", "this row has %zu cells, but the first has %zu", column, width);
}

Grid json_grid_read(Faults *faults, const GridForm *form, Plane plane) {
    Work *work = faults->work;
    const JsonPath *of_grid = AT_KEY(NULL, "grid"), *of_rows = AT_KEY(of_grid, "rows");
    Bytes first_row = reader_bytes(json_array_get(form->rows, 0));
    size_t height = json_array_size(form->rows),
           width = first_row.size > 0 ? u8_mbsnlen((const uint8_t *)first_row.data, first_row.size) : 0;
    const Legend *legend = read_legend(faults, form->legend, AT_KEY(of_grid, "legend"));
    if (!importer_check_grid_size(faults, of_rows, width, height) || !legend)
        return (Grid){0};
    Cells cells = {NEW(work, uint8_t, width * height),
                   legend->area_count > 0 ? NEW(work, uint8_t, width * height) : NULL,
                   legend->has_one_way ? NEW(work, bool, width *height) : NULL};
    for (size_t i = 0; i < height; i++)
        read_row(faults, json_array_get(form->rows, i), AT_INDEX(of_rows, i), legend, width, cells);
    return (Grid){.cells = cells.surfaces,
                  .width = (int)width,
                  .height = (int)height,
                  .cell_size = {form->cell, form->cell},
                  .origin = ground_of(plane, form->origin),
                  .areas = cells.areas,
                  .legend = legend->areas,
                  .legend_count = legend->area_count,
                  .one_way = cells.one_way};
}
