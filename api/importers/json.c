// Imports Prowl's own JSON map format.
#include "api/importers/importers.h"
#include "api/wire/enum_words.h"

typedef struct {
    int plane;
    json_t *bounds, *obstacles, *doors, *rows, *vertices, *indices;
    double cell, max_step;
    Vec3 origin;
} MapForm;

typedef struct {
    json_t *points;
    bool see_through;
} ObstacleForm;

typedef struct {
    const char *id;
    json_t *points;
} DoorForm;

static const Field GRID_FIELDS[] = {
    FIELD("rows", FIELD_LIST, offsetof(MapForm, rows), REQUIRED),
    NUMBER_FIELD("cell", offsetof(MapForm, cell), MIN_CELL_SIZE, MAX_COORDINATE, 0),
    FIELD("origin", FIELD_VECTOR, offsetof(MapForm, origin), 0),
    {0},
};

static const Field NAVMESH_FIELDS[] = {
    FIELD("vertices", FIELD_LIST, offsetof(MapForm, vertices), REQUIRED),
    FIELD("indices", FIELD_LIST, offsetof(MapForm, indices), REQUIRED),
    NUMBER_FIELD("max_step", offsetof(MapForm, max_step), 0, MAX_COORDINATE, 0),
    {0},
};

const Field MAP_FIELDS[] = {
    SCHEMA_FIELD,
    FIELD("description", FIELD_TEXT, UNUSED, 0),
    WORD_FIELD("plane", offsetof(MapForm, plane), PLANE_WORDS, REQUIRED),
    FIELD("bounds", FIELD_LIST, offsetof(MapForm, bounds), 0),
    GROUP_FIELD("grid", GRID_FIELDS),
    FIELD("obstacles", FIELD_LIST, offsetof(MapForm, obstacles), 0),
    GROUP_FIELD("navmesh", NAVMESH_FIELDS),
    FIELD("doors", FIELD_LIST, offsetof(MapForm, doors), 0),
    {0},
};

static const Field OBSTACLE_FIELDS[] = {
    FIELD("points", FIELD_LIST, offsetof(ObstacleForm, points), REQUIRED),
    FIELD("see_through", FIELD_BOOL, offsetof(ObstacleForm, see_through), 0),
    {0},
};

static const Field DOOR_FIELDS[] = {
    NAME_FIELD("id", offsetof(DoorForm, id), REQUIRED),
    FIELD("points", FIELD_LIST, offsetof(DoorForm, points), REQUIRED),
    {0},
};

static Polygon read_polygon(Faults *faults, json_t *list, const JsonPath *path, Plane plane,
                            Surface surface) {
    int count = (int)json_array_size(list), faults_before = faults->count;
    if (list && count < 3)
        REFUSE(faults, path, "no_area", "an outline needs at least 3 points, not %d", count);
    Vec2 *points = NEW(faults->work, Vec2, count);
    Polygon polygon = {points, count, surface, .lowest = INFINITY, .highest = -INFINITY};
    for (int i = 0; i < count; i++) {
        Vec3 point;
        read_vector(faults, json_array_get(list, (size_t)i), AT_INDEX(path, i), &point);
        points[i] = ground_of(plane, point);
        polygon.lowest = min_of(polygon.lowest, height_of(plane, point));
        polygon.highest = max_of(polygon.highest, height_of(plane, point));
    }
    // A polygon with faults is dropped, so that later checks do not report it again.
    return faults->count == faults_before ? polygon : (Polygon){0};
}

static void read_row(Faults *faults, json_t *row, const JsonPath *path, size_t width, uint8_t *cells) {
    static const char LETTERS[] = {
        [SURFACE_FLOOR] = '.', [SURFACE_SEE_THROUGH] = '~', [SURFACE_WALL] = '#', '\0'};
    const char *text = NULL;
    if (!read_value(faults, row, path, &(Field){.kind = FIELD_TEXT}, &text))
        return;
    size_t known = strspn(text, LETTERS);
    if (text[known]) {
        int length = 1;
        while ((text[known + (size_t)length] & 0xc0) == 0x80)
            length++;
        REFUSE(faults, path, "bad_cell",
               "column %zu: unknown cell \"%.*s\"; a row holds \".\", \"#\" and \"~\"", known + 1, length,
               text + known);
        faults_locate_last(faults, 0, (int)known + 1);
    } else if (known != width) {
        REFUSE(faults, path, "ragged_rows", "this row has %zu cells, but the first has %zu", known, width);
    } else {
        for (size_t i = 0; i < width; i++)
            cells[i] = (uint8_t)(strchr(LETTERS, text[i]) - LETTERS);
    }
}

static Grid read_grid(Faults *faults, const MapForm *form) {
    const JsonPath *path = AT_KEY(AT_KEY(NULL, "grid"), "rows");
    size_t height = json_array_size(form->rows), width = json_string_length(json_array_get(form->rows, 0));
    if (!importer_check_grid_size(faults, path, width, height))
        return (Grid){0};
    uint8_t *cells = NEW(faults->work, uint8_t, width * height);
    for (size_t i = 0; i < height; i++)
        read_row(faults, json_array_get(form->rows, i), AT_INDEX(path, i), width, cells + i * width);
    return (Grid){cells,
                  (int)width,
                  (int)height,
                  {form->cell, form->cell},
                  .origin = ground_of(form->plane, form->origin)};
}

static Navmesh read_navmesh(Faults *faults, const MapForm *form) {
    const JsonPath *of_vertices = AT_KEY(AT_KEY(NULL, "navmesh"), "vertices");
    const JsonPath *of_indices = AT_KEY(AT_KEY(NULL, "navmesh"), "indices");
    int vertex_count = (int)json_array_size(form->vertices), count = (int)json_array_size(form->indices);
    Point *vertices = NEW(faults->work, Point, vertex_count);
    for (int i = 0; i < vertex_count; i++) {
        Vec3 vertex;
        read_vector(faults, json_array_get(form->vertices, (size_t)i), AT_INDEX(of_vertices, i), &vertex);
        vertices[i] = point_of(form->plane, vertex);
    }
    if (count % 3 != 0)
        REFUSE(faults, of_indices, "ragged_indices",
               "a triangle takes 3 indices, and %d is not a multiple of 3", count);
    int *indices = NEW(faults->work, int, count);
    for (int i = 0; i < count; i++) {
        double index = 0;
        if (!read_value(faults, json_array_get(form->indices, (size_t)i), AT_INDEX(of_indices, i),
                        &(Field)NUMBER_FIELD("index", 0, -INFINITY, INFINITY, INTEGER), &index))
            continue;
        if (index >= 0 && index < vertex_count)
            indices[i] = (int)index;
        else
            REFUSE(faults, AT_INDEX(of_indices, i), "out_of_range",
                   "there is no vertex %.15g; they are numbered from 0 to %d", index, vertex_count - 1);
    }
    return (Navmesh){vertices, indices, count, .max_step = form->max_step};
}

static void read_doors(Faults *faults, json_t *list, Layout *layout) {
    const JsonPath *all = AT_KEY(NULL, "doors");
    const DoorForm *forms = read_list(faults, list, all, DOOR_FIELDS, sizeof *forms);
    layout->door_count = (int)json_array_size(list);
    LayoutDoor *doors = NEW(faults->work, LayoutDoor, layout->door_count);
    json_t *ids = json_object();
    for (int i = 0; i < layout->door_count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        reader_check_unique(faults, ids, forms[i].id, AT_KEY(path, "id"), "door");
        doors[i] =
            (LayoutDoor){forms[i].id, .shape = read_polygon(faults, forms[i].points, AT_KEY(path, "points"),
                                                            layout->plane, SURFACE_WALL)};
    }
    layout->doors = doors;
}

bool import_json(Faults *faults, Bytes text, Layout *layout) {
    json_t *root = parse_json_within(faults, text, MAX_MAP_ELEMENTS);
    if (!root)
        return false;
    if (json_object_get(root, "layers") && json_object_get(root, "tilewidth")) {
        REFUSE(faults, NULL, "wrong_type", "this is a Tiled map; add ?format=tiled");
        return false;
    }
    MapForm form = {.cell = 1, .max_step = DEFAULT_MAX_STEP};
    read_object(faults, root, NULL, MAP_FIELDS, &form);
    layout->plane = form.plane;
    if (!!form.bounds + !!form.rows + !!form.vertices > 1)
        REFUSE(faults, AT_KEY(NULL, form.vertices ? "navmesh" : "grid"), "conflict",
               "a map has at most one of \"bounds\", \"grid\" and \"navmesh\"");
    if (form.vertices)
        layout->navmesh = read_navmesh(faults, &form);
    if (form.rows)
        layout->grid = read_grid(faults, &form);
    layout->bounds = read_polygon(faults, form.bounds, AT_KEY(NULL, "bounds"), form.plane, SURFACE_FLOOR);

    const JsonPath *path = AT_KEY(NULL, "obstacles");
    const ObstacleForm *drawn = read_list(faults, form.obstacles, path, OBSTACLE_FIELDS, sizeof *drawn);
    layout->obstacle_count = (int)json_array_size(form.obstacles);
    Polygon *obstacles = NEW(faults->work, Polygon, layout->obstacle_count);
    for (int i = 0; i < layout->obstacle_count; i++)
        obstacles[i] = read_polygon(faults, drawn[i].points, AT_KEY(AT_INDEX(path, i), "points"), form.plane,
                                    drawn[i].see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL);
    layout->obstacles = obstacles;
    read_doors(faults, form.doors, layout);
    return faults->count == 0;
}
