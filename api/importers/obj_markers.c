#include "api/importers/obj_markers.h"

#include "api/importers/tiled/unique_id.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistr.h>

#define PREFIX "prowl:"

// A door's box may reach up to the floor above, so the top of a marker's height is left out.
#define HEIGHT_SHARE 0.9

enum { MAX_MARKER_BYTES = 1024 };

typedef enum { MARKER_DOOR, MARKER_OBSTACLE, MARKER_AREA, MARKER_LINK } MarkerType;

typedef struct {
    const char *name; // up to its closing parenthesis
    LineReader line;  // where it is named
    bool is_object;
    MarkerType type;
    const char *id;
    bool see_through;
    Area area;
    Link link;
} Marker;

struct Markers {
    Faults *faults;
    const MeshBuilder *mesh;
    Layout *layout;
    json_t *ids;
    LIST(LayoutDoor) doors;
    LIST(Polygon) obstacles;
    LIST(LayoutArea) areas;
    LIST(Link) links;
    LIST(const char *) link_sources;

    // These are for the open marker, whose `name` is NULL if there is none.
    Marker open;
    IntList face_corners, face_ends, line_corners;
};

static const char *const TYPE_WORDS[] = {"door", "obstacle", "area", "link", NULL};

// The first field of each table may be given without its name.
static const Field *const TYPE_FIELDS[] = {
    [MARKER_DOOR] = (const Field[]){NAME_FIELD("id", offsetof(Marker, id), 0), {0}},
    [MARKER_OBSTACLE] =
        (const Field[]){FIELD("see_through", FIELD_BOOL, offsetof(Marker, see_through), 0), {0}},
    [MARKER_AREA] = (const Field[]){AREA_EFFECT_FIELDS(offsetof(Marker, area)), {0}},
    [MARKER_LINK] = (const Field[]){NAME_FIELD("id", offsetof(Marker, id), 0),
                                    NAME_FIELD("kind", offsetof(Marker, link.kind), 0),
                                    LINK_CROSSING_FIELDS(offsetof(Marker, link)),
                                    {0}},
};

Markers *markers_new(Faults *faults, const MeshBuilder *mesh, Layout *layout) {
    Markers *markers = NEW(faults->work, Markers, 1);
    *markers = (Markers){faults, mesh, layout, .ids = json_object()};
    return markers;
}

bool markers_are_open(const Markers *markers) {
    return markers->open.name;
}

// Returns true if the fault is excused.
static bool refuse(const Markers *markers, const Marker *marker, const char *code, const char *detail) {
    return layout_is_accepted(markers->layout) ||
           lines_refuse(&marker->line, 422, 0, code,
                        work_format(markers->faults->work, "in the object %s, %s",
                                    faults_quote(markers->faults, marker->name), detail));
}

// Exporters write a name's spaces as underscores.
static char *trim(char *text) {
    text += strspn(text, " \t_");
    for (char *end = text + strlen(text); end > text && strchr(" \t_", end[-1]);)
        *--end = '\0';
    return text;
}

static char *lower_case(char *text) {
    for (char *next = text; *next; next++)
        *next = (char)tolower((unsigned char)*next);
    return text;
}

static json_t *value_for(const Field *field, char *text) {
    double number;
    if (field && field->kind == FIELD_NUMBER && word_to_number(bytes_of_text(text), &number) &&
        isfinite(number))
        return json_real(number);
    if (field && field->kind == FIELD_BOOL &&
        (strcmp(lower_case(text), "true") == 0 || strcmp(text, "false") == 0))
        return json_boolean(*text == 't');
    return json_string_nocheck(text);
}

// Converts "mud, cost=3" or "up, one_way" to an object that the fields can read.
static json_t *parse_arguments(Work *work, char *text, const Field *fields) {
    json_t *object = json_object();
    for (char *argument; (argument = strsep(&text, ","));) {
        char *word = trim(strsep(&argument, "=")), *key = lower_case(work_format(work, "%s", word));
        const Field *field = reader_find_field(fields, key);
        bool is_flag = field && field->kind == FIELD_BOOL;
        if (argument)
            json_object_set_new_nocheck(object, key, value_for(field, trim(argument)));
        else if (*word && !is_flag && json_object_size(object) == 0 && fields->kind == FIELD_TEXT)
            json_object_set_new_nocheck(object, fields->name, json_string_nocheck(word));
        else if (*word)
            json_object_set_new_nocheck(object, key, json_true());
    }
    return object;
}

// Returns the start of the name, up to the closing parenthesis if there is one, or NULL if it is no marker's.
// Editors add suffixes after that, such as ".001" or the name of the mesh.
static char *marker_name(Work *work, Bytes name) {
    size_t end = strlen(PREFIX);
    if (name.size < end || !bytes_equal_nocase((Bytes){name.data, end}, PREFIX))
        return NULL;
    char *text = work_format(work, "%.*s", name.size < MAX_MARKER_BYTES ? (int)name.size : MAX_MARKER_BYTES,
                             name.data);
    while (isalpha((unsigned char)text[end]))
        end++;
    if (text[end + strspn(text + end, " _")] != '(')
        return NULL;
    if (strchr(text, ')'))
        strchr(text, ')')[1] = '\0';
    return text;
}

// Reads the marker's type and arguments from its name, and adds any fault to `faults`.
static void parse_name(Faults *faults, Marker *marker) {
    char *arguments = work_format(faults->work, "%s", marker->name + strlen(PREFIX)),
         *close = strchr(arguments, ')');
    if (!close || u8_check((const uint8_t *)arguments, strlen(arguments))) {
        REFUSE(faults, NULL, "syntax", "the name %s", close ? "is not UTF-8" : "has no closing parenthesis");
        return;
    }
    *close = '\0';
    int type = 0;
    if (!read_value(faults, json_string_nocheck(lower_case(trim(strsep(&arguments, "(")))),
                    AT_KEY(NULL, "marker"), &(Field)WORD_FIELD("marker", 0, TYPE_WORDS, 0), &type))
        return;
    marker->type = type;
    read_object(faults, parse_arguments(faults->work, arguments, TYPE_FIELDS[type]), NULL, TYPE_FIELDS[type],
                marker);
}

// Andrew's monotone chain algorithm.
static Polygon convex_hull(Work *work, Polygon cloud) {
    Vec2 *sorted = COPY_TO(work, &work->arena, cloud.points, cloud.count),
         *hull = NEW(work, Vec2, 2 * cloud.count);
    qsort(sorted, (size_t)cloud.count, sizeof *sorted, vec2_compare);
    int count = 0;
    for (int pass = 0; pass < 2; pass++, count--) {
        for (int i = 0, first = count; i < cloud.count; i++) {
            Vec2 point = sorted[pass == 0 ? i : cloud.count - 1 - i];
            while (count >= first + 2 && lattice_side(lattice_of(hull[count - 2]),
                                                      lattice_of(hull[count - 1]), lattice_of(point)) <= 0)
                count--;
            hull[count++] = point;
        }
    }
    cloud.points = hull;
    cloud.count = count;
    return cloud;
}

// The corners of all the open marker's faces, with the heights that choose its floor.
static Polygon corners_of_faces(const Markers *markers) {
    const IntList *corners = &markers->face_corners;
    Vec2 *points = NEW(markers->faults->work, Vec2, corners->count);
    Polygon all = {points, corners->count, .lowest = INFINITY, .highest = -INFINITY, .may_be_flat = true};
    for (int i = 0; i < corners->count; i++) {
        Point vertex = markers->mesh->vertices.items[corners->items[i]];
        points[i] = vertex.at;
        all.lowest = min_of(all.lowest, vertex.height);
        all.highest = max_of(all.highest, vertex.height);
    }
    all.highest = all.lowest + HEIGHT_SHARE * (all.highest - all.lowest);
    return all;
}

static bool add_shape(Markers *markers, const Marker *marker) {
    Work *work = markers->faults->work;
    Polygon all = corners_of_faces(markers);
    if (polygon_is_collinear(&all))
        return refuse(markers, marker, "no_area",
                      "no face has any area seen from above; use a box or a level plane");
    all.surface = marker->see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL;
    if (marker->type == MARKER_DOOR)
        PUSH(work, &markers->doors, (LayoutDoor){marker->id, .shape = convex_hull(work, all)});
    if (marker->type == MARKER_OBSTACLE)
        PUSH(work, &markers->obstacles, convex_hull(work, all));
    for (int i = 0, first = 0; marker->type == MARKER_AREA && i < markers->face_ends.count;
         first = markers->face_ends.items[i++]) {
        Polygon face = all;
        face.points += first;
        face.count = markers->face_ends.items[i] - first;
        if (!polygon_is_collinear(&face))
            PUSH(work, &markers->areas, (LayoutArea){marker->area, face});
    }
    return true;
}

// An exporter keeps the order of vertices, but not the direction of edges.
static bool add_link(Markers *markers, const Marker *marker) {
    Work *work = markers->faults->work;
    const IntList *corners = &markers->line_corners;
    if (corners->count < 2)
        return refuse(markers, marker, "no_length",
                      "there is no line; a link is two vertices, joined by an edge that is part of no face");
    int first = corners->items[0], last = first;
    for (int i = 1; i < corners->count; i++) {
        first = corners->items[i] < first ? corners->items[i] : first;
        last = corners->items[i] > last ? corners->items[i] : last;
    }
    Point from = markers->mesh->vertices.items[first], to = markers->mesh->vertices.items[last];
    Link link = marker->link;
    link.id = marker->id;
    link.from = (Spot){from.at, .height = from.height};
    link.to = (Spot){to.at, .height = to.height};
    PUSH(work, &markers->links, link);
    PUSH(work, &markers->link_sources,
         work_format(work, "the object %s, on line %d,", faults_quote(markers->faults, marker->name),
                     marker->line.number));
    return true;
}

static bool close_marker(Markers *markers) {
    Marker marker = markers->open;
    markers->open.name = NULL;
    if (!marker.name)
        return true;
    if (marker.id && json_object_get(markers->ids, marker.id))
        return refuse(markers, &marker, "duplicate", "the id is that of an earlier door or link");
    if (marker.id)
        json_object_set_new_nocheck(markers->ids, marker.id, json_null());
    return (marker.type == MARKER_LINK ? add_link : add_shape)(markers, &marker);
}

bool markers_read_name(Markers *markers, const LineReader *lines, Bytes name, bool is_object) {
    Work *work = markers->faults->work;
    if (!is_object && markers->open.name && markers->open.is_object)
        return true;
    Marker marker = {marker_name(work, name), *lines, is_object, .area = PLAIN_AREA, .link = PLAIN_LINK};
    if (!close_marker(markers))
        return false;
    if (!marker.name)
        return true;
    Faults own = {.work = work};
    parse_name(&own, &marker);
    if (own.count > 0)
        return refuse(markers, &marker, own.listed.items->code, own.listed.items->detail);
    markers->open = marker;
    markers->face_corners.count = markers->face_ends.count = markers->line_corners.count = 0;
    return true;
}

void markers_add_element(Markers *markers, const int *corners, int count, bool is_face) {
    Work *work = markers->faults->work;
    IntList *list = is_face ? &markers->face_corners : &markers->line_corners;
    for (int i = 0; i < count; i++)
        PUSH(work, list, corners[i]);
    if (is_face)
        PUSH(work, &markers->face_ends, list->count);
}

bool markers_finish(Markers *markers) {
    if (!close_marker(markers))
        return false;
    Work *work = markers->faults->work;
    for (int i = 0; i < markers->doors.count; i++)
        if (!markers->doors.items[i].id)
            markers->doors.items[i].id = unique_id_take(work, markers->ids, "door");
    for (int i = 0; i < markers->links.count; i++)
        if (!markers->links.items[i].id)
            markers->links.items[i].id = unique_id_take(work, markers->ids, "link");
    Layout *layout = markers->layout;
    layout->doors = markers->doors.items;
    layout->door_count = markers->doors.count;
    layout->obstacles = markers->obstacles.items;
    layout->obstacle_count = markers->obstacles.count;
    layout->areas = markers->areas.items;
    layout->area_count = markers->areas.count;
    layout->links = markers->links.items;
    layout->link_sources = markers->link_sources.items;
    layout->link_count = markers->links.count;
    return true;
}
