// Imports Prowl's own JSON map format.
#include "api/importers/importers.h"
#include "api/importers/json_grid.h"
#include "api/wire/enum_words.h"
#include "api/wire/snapshot_json.h"

// Either axis name means the ground plane's second axis.
enum { UP_PLUS_Y, UP_MINUS_Y, UP_PLUS_Z, UP_MINUS_Z };

static const char *const UP_WORDS[] = {"+y", "-y", "+z", "-z", NULL};

typedef struct {
    json_t *vertices, *indices;
} TrianglesForm;

typedef struct {
    int plane, up;
    json_t *bounds, *obstacles, *doors, *areas, *links, *markers;
    GridForm grid;
    TrianglesForm navmesh, level;
    double max_step;
    BuildSettings build;
} MapForm;

typedef struct {
    json_t *points;
    bool see_through, one_way;
} ObstacleForm;

typedef struct {
    const char *id;
    json_t *points;
} DoorForm;

typedef struct {
    json_t *points;
    Area area;
} AreaForm;

typedef struct {
    Link link;
    Vec3 from, to;
} LinkForm;

static const Field GRID_FIELDS[] = {
    FIELD("rows", FIELD_LIST, offsetof(MapForm, grid.rows), REQUIRED),
    NUMBER_FIELD("cell", offsetof(MapForm, grid.cell), MIN_CELL_SIZE, MAX_COORDINATE, 0),
    FIELD("origin", FIELD_VECTOR, offsetof(MapForm, grid.origin), 0),
    FIELD("legend", FIELD_OBJECT, offsetof(MapForm, grid.legend), 0),
    {0},
};

static const Field NAVMESH_FIELDS[] = {
    FIELD("vertices", FIELD_LIST, offsetof(MapForm, navmesh.vertices), REQUIRED),
    FIELD("indices", FIELD_LIST, offsetof(MapForm, navmesh.indices), REQUIRED),
    NUMBER_FIELD("max_step", offsetof(MapForm, max_step), 0, MAX_COORDINATE, 0),
    {0},
};

static const Field LEVEL_FIELDS[] = {
    FIELD("vertices", FIELD_LIST, offsetof(MapForm, level.vertices), REQUIRED),
    FIELD("indices", FIELD_LIST, offsetof(MapForm, level.indices), REQUIRED),
    BUILD_FIELDS(offsetof(MapForm, build)),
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
    GROUP_FIELD("level", LEVEL_FIELDS),
    FIELD("areas", FIELD_LIST, offsetof(MapForm, areas), 0),
    FIELD("links", FIELD_LIST, offsetof(MapForm, links), 0),
    FIELD("markers", FIELD_LIST, offsetof(MapForm, markers), 0),
    WORD_FIELD("up", offsetof(MapForm, up), UP_WORDS, 0),
    {0},
};

static const Field OBSTACLE_FIELDS[] = {
    FIELD("points", FIELD_LIST, offsetof(ObstacleForm, points), REQUIRED),
    FIELD("see_through", FIELD_BOOL, offsetof(ObstacleForm, see_through), 0),
    FIELD("one_way", FIELD_BOOL, offsetof(ObstacleForm, one_way), 0),
    {0},
};

static const Field DOOR_FIELDS[] = {
    NAME_FIELD("id", offsetof(DoorForm, id), REQUIRED),
    FIELD("points", FIELD_LIST, offsetof(DoorForm, points), REQUIRED),
    {0},
};

static const Field AREA_FIELDS[] = {
    FIELD("points", FIELD_LIST, offsetof(AreaForm, points), REQUIRED),
    AREA_EFFECT_FIELDS(offsetof(AreaForm, area)),
    {0},
};

static const Field LINK_FIELDS[] = {
    NAME_FIELD("id", offsetof(LinkForm, link.id), REQUIRED),
    FIELD("from", FIELD_VECTOR, offsetof(LinkForm, from), REQUIRED),
    FIELD("to", FIELD_VECTOR, offsetof(LinkForm, to), REQUIRED),
    NAME_FIELD("kind", offsetof(LinkForm, link.kind), 0),
    LINK_CROSSING_FIELDS(offsetof(LinkForm, link)),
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

// Reads the `vertices` and `indices` of the group at `path`, as a raw level with no settings yet.
static RawLevel read_triangles(Faults *faults, const TrianglesForm *form, const JsonPath *path, Plane plane) {
    const JsonPath *of_vertices = AT_KEY(path, "vertices"), *of_indices = AT_KEY(path, "indices");
    int vertex_count = (int)json_array_size(form->vertices), count = (int)json_array_size(form->indices);
    Point *vertices = NEW(faults->work, Point, vertex_count);
    for (int i = 0; i < vertex_count; i++) {
        Vec3 vertex;
        read_vector(faults, json_array_get(form->vertices, (size_t)i), AT_INDEX(of_vertices, i), &vertex);
        vertices[i] = point_of(plane, vertex);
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
    return (RawLevel){vertices, indices, vertex_count, .index_count = count};
}

// On the plane xz, a face that points up runs clockwise on the ground's two axes, so its winding is reversed.
static RawLevel read_level(Faults *faults, const MapForm *form) {
    RawLevel level = read_triangles(faults, &form->level, AT_KEY(NULL, "level"), form->plane);
    int *indices = NEW(faults->work, int, level.index_count);
    for (int i = 0; i < level.index_count - level.index_count % 3; i++)
        indices[i] = level.indices[form->plane == PLANE_XZ ? i - i % 3 + (3 - i % 3) % 3 : i];
    level.indices = indices;
    level.build = form->build;
    return level;
}

static void read_ground(Faults *faults, const MapForm *form, Layout *layout) {
    if (!!form->bounds + !!form->grid.rows + !!form->navmesh.vertices + !!form->level.vertices > 1)
        REFUSE(faults,
               AT_KEY(NULL, form->level.vertices     ? "level"
                            : form->navmesh.vertices ? "navmesh"
                                                     : "grid"),
               "conflict", "a map has at most one of \"bounds\", \"grid\", \"navmesh\" and \"level\"");
    if (form->navmesh.vertices) {
        RawLevel read = read_triangles(faults, &form->navmesh, AT_KEY(NULL, "navmesh"), form->plane);
        layout->navmesh =
            (Navmesh){read.vertices, read.indices, read.index_count, .max_step = form->max_step};
    }
    if (form->level.vertices)
        layout->level = read_level(faults, form);
    if (form->grid.rows)
        layout->grid = json_grid_read(faults, &form->grid, form->plane);
    layout->bounds = read_polygon(faults, form->bounds, AT_KEY(NULL, "bounds"), form->plane, SURFACE_FLOOR);
}

static void read_up(Faults *faults, const MapForm *form, Layout *layout) {
    if (form->up >= UP_PLUS_Z && form->plane == PLANE_XY &&
        !faults_exist_under(faults, AT_KEY(NULL, "plane")))
        REFUSE(faults, AT_KEY(NULL, "up"), "conflict",
               "\"up\" is for a side view, so it must lie in the plane \"xy\"; use \"+y\" or \"-y\"");
    layout->is_y_down = form->up == UP_MINUS_Y || form->up == UP_MINUS_Z;
}

static void read_obstacles(Faults *faults, json_t *list, Layout *layout) {
    const JsonPath *all = AT_KEY(NULL, "obstacles");
    const ObstacleForm *forms = read_list(faults, list, all, OBSTACLE_FIELDS, sizeof *forms);
    layout->obstacle_count = (int)json_array_size(list);
    Polygon *obstacles = NEW(faults->work, Polygon, layout->obstacle_count);
    for (int i = 0; i < layout->obstacle_count; i++) {
        obstacles[i] = read_polygon(faults, forms[i].points, AT_KEY(AT_INDEX(all, i), "points"),
                                    layout->plane, forms[i].see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL);
        obstacles[i].one_way = forms[i].one_way;
    }
    layout->obstacles = obstacles;
}

static void read_doors(Faults *faults, json_t *list, json_t *ids, Layout *layout) {
    const JsonPath *all = AT_KEY(NULL, "doors");
    const DoorForm *forms = read_list(faults, list, all, DOOR_FIELDS, sizeof *forms);
    layout->door_count = (int)json_array_size(list);
    LayoutDoor *doors = NEW(faults->work, LayoutDoor, layout->door_count);
    for (int i = 0; i < layout->door_count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        reader_check_unique(faults, ids, forms[i].id, AT_KEY(path, "id"), "door");
        doors[i] =
            (LayoutDoor){forms[i].id, .shape = read_polygon(faults, forms[i].points, AT_KEY(path, "points"),
                                                            layout->plane, SURFACE_WALL)};
    }
    layout->doors = doors;
}

static void read_areas(Faults *faults, json_t *list, Layout *layout) {
    const JsonPath *all = AT_KEY(NULL, "areas");
    layout->area_count = (int)json_array_size(list);
    LayoutArea *areas = NEW(faults->work, LayoutArea, layout->area_count);
    for (int i = 0; i < layout->area_count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        AreaForm form = {.area = PLAIN_AREA};
        read_object(faults, json_array_get(list, (size_t)i), path, AREA_FIELDS, &form);
        areas[i] = (LayoutArea){form.area, read_polygon(faults, form.points, AT_KEY(path, "points"),
                                                        layout->plane, SURFACE_FLOOR)};
    }
    layout->areas = areas;
}

static Spot link_end(Plane plane, Vec3 end) {
    return (Spot){ground_of(plane, end), .height = height_of(plane, end)};
}

static void read_links(Faults *faults, json_t *list, json_t *ids, Layout *layout) {
    const JsonPath *all = AT_KEY(NULL, "links");
    layout->link_count = (int)json_array_size(list);
    Link *links = NEW(faults->work, Link, layout->link_count);
    for (int i = 0; i < layout->link_count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        LinkForm form = {.link = PLAIN_LINK};
        read_object(faults, json_array_get(list, (size_t)i), path, LINK_FIELDS, &form);
        reader_check_unique(faults, ids, form.link.id, AT_KEY(path, "id"), "door or link");
        links[i] = form.link;
        links[i].from = link_end(layout->plane, form.from);
        links[i].to = link_end(layout->plane, form.to);
    }
    layout->links = links;
}

static void read_markers(Faults *faults, json_t *list, Layout *layout) {
    const JsonPath *all = AT_KEY(NULL, "markers");
    layout->marker_count = (int)json_array_size(list);
    Object *markers = NEW(faults->work, Object, layout->marker_count);
    json_t *ids = json_object();
    for (int i = 0; i < layout->marker_count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        read_object_and_arrays(faults, json_array_get(list, (size_t)i), path, BOUNDED_OBJECT_FIELDS,
                               &markers[i]);
        reader_check_unique(faults, ids, markers[i].id, AT_KEY(path, "id"), "marker");
    }
    layout->markers = markers;
}

bool import_json(Faults *faults, Bytes text, Layout *layout) {
    json_t *root = parse_json_within(faults, text, MAX_MAP_ELEMENTS);
    if (!root)
        return false;
    if (json_object_get(root, "layers") && json_object_get(root, "tilewidth")) {
        REFUSE(faults, NULL, "wrong_type", "this is a Tiled map; add ?format=tiled");
        return false;
    }
    MapForm form = {.grid.cell = 1, .max_step = DEFAULT_MAX_STEP, .build = DEFAULT_BUILD};
    read_object(faults, root, NULL, MAP_FIELDS, &form);
    layout->plane = form.plane;
    read_up(faults, &form, layout);
    read_ground(faults, &form, layout);
    read_obstacles(faults, form.obstacles, layout);
    json_t *ids = json_object();
    read_doors(faults, form.doors, ids, layout);
    read_areas(faults, form.areas, layout);
    read_links(faults, form.links, ids, layout);
    read_markers(faults, form.markers, layout);
    return faults->count == 0;
}
