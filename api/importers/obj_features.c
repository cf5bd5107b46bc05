#include "api/importers/obj_features.h"

#include "api/importers/marker_builder.h"
#include "api/importers/tiled/unique_id.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistr.h>

#define PREFIX "prowl:"

// A door's box may reach up to the floor above, so the top of a feature's height is left out.
#define HEIGHT_SHARE 0.9

enum { MAX_FEATURE_BYTES = 1024 };

typedef enum { OBJ_DOOR, OBJ_OBSTACLE, OBJ_AREA, OBJ_LINK, OBJ_MARKER } ObjFeatureType;

typedef struct {
    const char *name; // up to its closing parenthesis
    LineReader line;  // where it is named
    bool is_object;
    ObjFeatureType type;
    const char *id;
    bool see_through;
    Area area;
    Link link;
    const char *tags;
    Object marker;
} ObjFeature;

struct ObjFeatures {
    Faults *faults;
    const MeshBuilder *mesh;
    Layout *layout;
    json_t *ids;
    LIST(LayoutDoor) doors;
    LIST(Polygon) obstacles;
    LIST(LayoutArea) areas;
    LIST(Link) links;
    LIST(const char *) link_sources;
    LIST(Object) markers;

    // These are for the open feature, whose `name` is NULL if there is none.
    ObjFeature open;
    IntList face_corners, face_ends, line_corners;
    int first_vertex; // the first that follows its name, or NONE
};

static const char *const TYPE_WORDS[] = {"door", "obstacle", "area", "link", "marker", NULL};

// The first field of each table may be given without its name.
static const Field *const TYPE_FIELDS[] = {
    [OBJ_DOOR] = (const Field[]){NAME_FIELD("id", offsetof(ObjFeature, id), 0), {0}},
    [OBJ_OBSTACLE] =
        (const Field[]){FIELD("see_through", FIELD_BOOL, offsetof(ObjFeature, see_through), 0), {0}},
    [OBJ_AREA] = (const Field[]){AREA_EFFECT_FIELDS(offsetof(ObjFeature, area)), {0}},
    [OBJ_LINK] = (const Field[]){NAME_FIELD("id", offsetof(ObjFeature, id), 0),
                                 NAME_FIELD("kind", offsetof(ObjFeature, link.kind), 0),
                                 LINK_CROSSING_FIELDS(offsetof(ObjFeature, link)),
                                 {0}},
    [OBJ_MARKER] = (const Field[]){NAME_FIELD("id", offsetof(ObjFeature, id), 0),
                                   FIELD("tags", FIELD_TEXT, offsetof(ObjFeature, tags), 0),
                                   {0}},
};

ObjFeatures *obj_features_new(Faults *faults, const MeshBuilder *mesh, Layout *layout) {
    ObjFeatures *features = NEW(faults->work, ObjFeatures, 1);
    *features = (ObjFeatures){faults, mesh, layout, .ids = json_object()};
    return features;
}

bool obj_features_are_open(const ObjFeatures *features) {
    return features->open.name;
}

// Returns true if the fault is excused.
static bool refuse(const ObjFeatures *features, const ObjFeature *feature, const char *code,
                   const char *detail) {
    return layout_is_accepted(features->layout) ||
           lines_refuse(&feature->line, 422, 0, code,
                        work_format(features->faults->work, "in the object %s, %s",
                                    faults_quote(features->faults, feature->name), detail));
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

// Returns the start of the name, up to the closing parenthesis if there is one, or NULL if it is no
// feature's. Editors add suffixes after that, such as ".001" or the name of the mesh.
static char *feature_name(Work *work, Bytes name) {
    size_t end = strlen(PREFIX);
    if (name.size < end || !bytes_equal_nocase((Bytes){name.data, end}, PREFIX))
        return NULL;
    char *text = work_format(work, "%.*s", name.size < MAX_FEATURE_BYTES ? (int)name.size : MAX_FEATURE_BYTES,
                             name.data);
    while (isalpha((unsigned char)text[end]))
        end++;
    if (text[end + strspn(text + end, " _")] != '(')
        return NULL;
    if (strchr(text, ')'))
        strchr(text, ')')[1] = '\0';
    return text;
}

// Moves the arguments that are numbers or flags into a new object.
static json_t *take_variables(Work *work, json_t *arguments) {
    json_t *variables = json_object(), *value;
    const char *name;
    json_object_foreach (arguments, name, value) {
        if (reader_find_field(TYPE_FIELDS[OBJ_MARKER], name))
            continue;
        if (json_is_string(value))
            value =
                value_for(&(Field){.kind = FIELD_NUMBER}, work_format(work, "%s", json_string_value(value)));
        if (!json_is_string(value))
            json_object_set_nocheck(variables, name, value);
    }
    json_object_foreach (variables, name, value)
        json_object_del(arguments, name);
    return variables;
}

// Reads the feature's type and arguments from its name, and adds any fault to `faults`.
static void parse_name(Faults *faults, ObjFeature *feature) {
    char *arguments = work_format(faults->work, "%s", feature->name + strlen(PREFIX)),
         *close = strchr(arguments, ')');
    if (!close || u8_check((const uint8_t *)arguments, strlen(arguments))) {
        REFUSE(faults, NULL, "syntax", "the name %s", close ? "is not UTF-8" : "has no closing parenthesis");
        return;
    }
    *close = '\0';
    int type = 0;
    if (!read_value(faults, json_string_nocheck(lower_case(trim(strsep(&arguments, "(")))),
                    AT_KEY(NULL, "feature"), &(Field)WORD_FIELD("feature", 0, TYPE_WORDS, 0), &type))
        return;
    feature->type = type;
    json_t *given = parse_arguments(faults->work, arguments, TYPE_FIELDS[type]);
    if (type == OBJ_MARKER)
        marker_set_variables(faults, &feature->marker, take_variables(faults->work, given));
    if (read_object(faults, given, NULL, TYPE_FIELDS[type], feature) && feature->tags)
        marker_set_tags(faults, &feature->marker, feature->tags, "+ ");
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

// The corners of all the open feature's faces, with the heights that choose its floor.
static Polygon corners_of_faces(const ObjFeatures *features) {
    const IntList *corners = &features->face_corners;
    Vec2 *points = NEW(features->faults->work, Vec2, corners->count);
    Polygon all = {points, corners->count, .lowest = INFINITY, .highest = -INFINITY, .may_be_flat = true};
    for (int i = 0; i < corners->count; i++) {
        Point vertex = features->mesh->vertices.items[corners->items[i]];
        points[i] = vertex.at;
        all.lowest = min_of(all.lowest, vertex.height);
        all.highest = max_of(all.highest, vertex.height);
    }
    all.highest = all.lowest + HEIGHT_SHARE * (all.highest - all.lowest);
    return all;
}

static bool add_shape(ObjFeatures *features, const ObjFeature *feature) {
    Work *work = features->faults->work;
    Polygon all = corners_of_faces(features);
    if (polygon_is_collinear(&all))
        return refuse(features, feature, "no_area",
                      "no face has any area seen from above; use a box or a level plane");
    all.surface = feature->see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL;
    if (feature->type == OBJ_DOOR)
        PUSH(work, &features->doors, (LayoutDoor){feature->id, .shape = convex_hull(work, all)});
    if (feature->type == OBJ_OBSTACLE)
        PUSH(work, &features->obstacles, convex_hull(work, all));
    for (int i = 0, first = 0; feature->type == OBJ_AREA && i < features->face_ends.count;
         first = features->face_ends.items[i++]) {
        Polygon face = all;
        face.points += first;
        face.count = features->face_ends.items[i] - first;
        if (!polygon_is_collinear(&face))
            PUSH(work, &features->areas, (LayoutArea){feature->area, face});
    }
    return true;
}

// An exporter keeps the order of vertices, but not the direction of edges. Returns false if there is no line.
static bool find_line_ends(const ObjFeatures *features, Point *from, Point *to) {
    const IntList *corners = &features->line_corners;
    if (corners->count < 2)
        return false;
    int first = corners->items[0], last = first;
    for (int i = 1; i < corners->count; i++) {
        first = corners->items[i] < first ? corners->items[i] : first;
        last = corners->items[i] > last ? corners->items[i] : last;
    }
    *from = features->mesh->vertices.items[first];
    *to = features->mesh->vertices.items[last];
    return true;
}

static bool add_marker(ObjFeatures *features, const ObjFeature *feature) {
    Plane plane = features->layout->plane;
    Object marker = feature->marker;
    Point at, toward;
    if (find_line_ends(features, &at, &toward)) {
        marker.facing =
            world_of(plane, vec2_quantize(vec2_unit_or(vec2_sub(toward.at, at.at), (Vec2){0, 0})), 0);
    } else if (features->face_corners.count > 0) {
        Polygon all = corners_of_faces(features);
        Box box = polygon_box(&all);
        at = (Point){vec2_scale(vec2_add(box.low, box.high), 0.5), all.lowest};
    } else if (features->first_vertex != NONE) {
        at = features->mesh->vertices.items[features->first_vertex];
    } else {
        return refuse(features, feature, "required", "there is no vertex to give the marker a position");
    }
    marker.id = feature->id ? feature->id : "marker";
    marker.position = vec3_quantize(world_of(plane, at.at, at.height));
    PUSH(features->faults->work, &features->markers, marker);
    return true;
}

static bool add_link(ObjFeatures *features, const ObjFeature *feature) {
    Work *work = features->faults->work;
    Point from, to;
    if (!find_line_ends(features, &from, &to))
        return refuse(features, feature, "no_length",
                      "there is no line; a link is two vertices, joined by an edge that is part of no face");
    Link link = feature->link;
    link.id = feature->id;
    link.from = (Spot){from.at, .height = from.height};
    link.to = (Spot){to.at, .height = to.height};
    PUSH(work, &features->links, link);
    PUSH(work, &features->link_sources,
         work_format(work, "the object %s, on line %d,", faults_quote(features->faults, feature->name),
                     feature->line.number));
    return true;
}

static bool close_feature(ObjFeatures *features) {
    ObjFeature feature = features->open;
    features->open.name = NULL;
    if (!feature.name)
        return true;
    if (feature.type == OBJ_MARKER)
        return add_marker(features, &feature);
    if (feature.id && json_object_get(features->ids, feature.id))
        return refuse(features, &feature, "duplicate", "the id is that of an earlier door or link");
    if (feature.id)
        json_object_set_new_nocheck(features->ids, feature.id, json_null());
    return (feature.type == OBJ_LINK ? add_link : add_shape)(features, &feature);
}

bool obj_features_read_name(ObjFeatures *features, const LineReader *lines, Bytes name, bool is_object) {
    Work *work = features->faults->work;
    if (!is_object && features->open.name && features->open.is_object)
        return true;
    ObjFeature feature = {feature_name(work, name), *lines, is_object, .area = PLAIN_AREA,
                          .link = PLAIN_LINK};
    if (!close_feature(features))
        return false;
    if (!feature.name)
        return true;
    Faults own = {.work = work};
    parse_name(&own, &feature);
    if (own.count > 0)
        return refuse(features, &feature, own.listed.items->code, own.listed.items->detail);
    features->open = feature;
    features->first_vertex = NONE;
    features->face_corners.count = features->face_ends.count = features->line_corners.count = 0;
    return true;
}

void obj_features_note_vertex(ObjFeatures *features, int vertex) {
    if (features->first_vertex == NONE)
        features->first_vertex = vertex;
}

void obj_features_add_element(ObjFeatures *features, const int *corners, int count, bool is_face) {
    Work *work = features->faults->work;
    IntList *list = is_face ? &features->face_corners : &features->line_corners;
    for (int i = 0; i < count; i++)
        PUSH(work, list, corners[i]);
    if (is_face)
        PUSH(work, &features->face_ends, list->count);
}

bool obj_features_finish(ObjFeatures *features) {
    if (!close_feature(features))
        return false;
    Work *work = features->faults->work;
    for (int i = 0; i < features->doors.count; i++)
        if (!features->doors.items[i].id)
            features->doors.items[i].id = unique_id_take(work, features->ids, "door");
    for (int i = 0; i < features->links.count; i++)
        if (!features->links.items[i].id)
            features->links.items[i].id = unique_id_take(work, features->ids, "link");
    Layout *layout = features->layout;
    layout->doors = features->doors.items;
    layout->door_count = features->doors.count;
    layout->obstacles = features->obstacles.items;
    layout->obstacle_count = features->obstacles.count;
    layout->areas = features->areas.items;
    layout->area_count = features->areas.count;
    layout->links = features->links.items;
    layout->link_sources = features->link_sources.items;
    layout->link_count = features->links.count;
    marker_make_ids_unique(work, features->markers.items, features->markers.count);
    layout->markers = features->markers.items;
    layout->marker_count = features->markers.count;
    return true;
}
