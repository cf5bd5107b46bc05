// Imports Wavefront OBJ. Only vertices, faces and features are read.
#include "api/importers/obj_features.h"

#include <ctype.h>

typedef struct {
    LineReader lines;
    size_t offset; // in the current line, just past `word`
    Bytes word;
    MeshBuilder mesh;
    ObjFeatures *features;
    int vertices_so_far;
    IntList corners;
} ObjReader;

// Returns false at the end of the statement. A trailing backslash continues a statement on the next line.
static bool next_word(ObjReader *reader) {
    Bytes line = reader->lines.line;
    for (;; reader->offset++) {
        while (reader->offset + 1 == line.size && line.data[reader->offset] == '\\') {
            if (!lines_next(&reader->lines))
                return false;
            line = reader->lines.line;
            reader->offset = 0;
        }
        if (reader->offset == line.size || line.data[reader->offset] == '#')
            return false;
        if (!isspace((unsigned char)line.data[reader->offset]))
            break;
    }
    size_t start = reader->offset, end = line.size - (line.data[line.size - 1] == '\\');
    while (reader->offset < end && !isspace((unsigned char)line.data[reader->offset]) &&
           line.data[reader->offset] != '#')
        reader->offset++;
    reader->word = (Bytes){line.data + start, reader->offset - start};
    return true;
}

#define REFUSE_WORD(reader, status, code, ...)                                                               \
    lines_refuse(&(reader)->lines, status, (reader)->offset - (reader)->word.size, code,                     \
                 work_format((reader)->mesh.work, __VA_ARGS__))

static const char *quoted(const ObjReader *reader) {
    return word_quote(reader->lines.faults, reader->word);
}

static bool refuse_limit(const ObjReader *reader, const char *limit) {
    return limit && !lines_refuse(&reader->lines, 422, 0, "limit", limit);
}

// A weight or a colour may follow the three coordinates.
static bool read_vertex(ObjReader *reader) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        if (!next_word(reader))
            return lines_refuse(&reader->lines, 400, 0, "syntax", "a vertex needs three coordinates");
        if (!word_to_number(reader->word, &parts[i]))
            return REFUSE_WORD(reader, 400, "syntax", "%s is not a number%s", quoted(reader),
                               memchr(reader->word.data, ',', reader->word.size)
                                   ? "; export it with decimal points, and no commas"
                               : lines_truncation_cause(&reader->lines, NULL)
                                   ? "; if curl sent the file, give it --data-binary"
                                   : "");
    }
    return !refuse_limit(reader,
                         mesh_builder_add_vertex(&reader->mesh, (Vec3){parts[0], parts[1], parts[2]}));
}

static bool read_corner(ObjReader *reader) {
    const char *slash = memchr(reader->word.data, '/', reader->word.size);
    Bytes digits = {reader->word.data, slash ? (size_t)(slash - reader->word.data) : reader->word.size};
    double number;
    if (!word_to_number(digits, &number) || number != floor(number))
        return REFUSE_WORD(reader, 400, "syntax", "%s is not the number of a vertex", quoted(reader));
    double index = number < 0 ? reader->vertices_so_far + number : number - 1;
    if (number < 0 && index < 0)
        return REFUSE_WORD(reader, 422, "out_of_range", "there is no vertex %.15g; only %d come before it",
                           number, reader->vertices_so_far);
    if (index < 0 || index >= reader->mesh.vertices.count)
        return REFUSE_WORD(reader, 422, "out_of_range",
                           "there is no vertex %.15g; the file has %d, numbered from 1", number,
                           reader->mesh.vertices.count);
    PUSH(reader->mesh.work, &reader->corners, (int)index);
    return true;
}

// Reads a face, or else a feature's polyline.
static bool read_element(ObjReader *reader, bool is_face) {
    reader->corners.count = 0;
    while (reader->corners.count <= MAX_TRIANGLES + 2 && next_word(reader))
        if (!read_corner(reader))
            return false;
    if (is_face && reader->corners.count < 3)
        return lines_refuse(&reader->lines, 422, 0, "no_area", "a face needs at least three vertices");
    if (obj_features_are_open(reader->features)) {
        obj_features_add_element(reader->features, reader->corners.items, reader->corners.count, is_face);
        return true;
    }
    return !refuse_limit(reader,
                         mesh_builder_add_face(&reader->mesh, reader->corners.items, reader->corners.count));
}

static bool read_unless_vertex(ObjReader *reader, bool is_face) {
    if (is_face || (obj_features_are_open(reader->features) && bytes_equal_nocase(reader->word, "l")))
        return read_element(reader, is_face);
    bool is_object = bytes_equal_nocase(reader->word, "o");
    if (!is_object && !bytes_equal_nocase(reader->word, "g"))
        return true;
    Bytes line = reader->lines.line, name = {line.data + reader->offset, line.size - reader->offset};
    return obj_features_read_name(reader->features, &reader->lines, bytes_trim_start(name), is_object);
}

// Unknown statements are skipped, since exporters add their own. But skipping a mistyped "v1 2 3" would shift
// every later vertex, so that is refused.
static bool check_keyword(const ObjReader *reader) {
    if (bytes_equal_nocase(reader->word, "surf"))
        return REFUSE_WORD(reader, 422, "unsupported",
                           "curved surfaces are not read; export them as polygons");
    Bytes word = reader->word;
    bool is_keyword =
        isalpha((unsigned char)word.data[0]) &&
        (word.size == 1 || !strchr("vVfF", word.data[0]) || isalpha((unsigned char)word.data[1]));
    return is_keyword ||
           REFUSE_WORD(reader, 400, "syntax",
                       "%s does not start a line of an OBJ file, as \"v\" and \"f\" do", quoted(reader));
}

// The first pass reads vertices and the second reads faces, since a face may refer to a later vertex.
static bool read_pass(ObjReader *reader, LineReader lines, bool is_for_faces) {
    reader->vertices_so_far = 0;
    for (reader->lines = lines; lines_next(&reader->lines);) {
        reader->offset = 0;
        if (!next_word(reader))
            continue;
        bool is_vertex = bytes_equal_nocase(reader->word, "v"),
             is_face = bytes_equal_nocase(reader->word, "f");
        if (is_vertex && is_for_faces)
            obj_features_note_vertex(reader->features, reader->vertices_so_far);
        reader->vertices_so_far += is_vertex;
        if (!(is_for_faces ? is_vertex || read_unless_vertex(reader, is_face)
              : is_vertex  ? read_vertex(reader)
                           : check_keyword(reader)))
            return false;
        // Only these two statements are followed across a backslash, since a name or a Windows path may end
        // in one.
        while ((is_vertex || is_face) && next_word(reader))
            continue;
    }
    return true;
}

// Returns NULL if it added a fault.
static const MeshBuilder *read_obj(Faults *faults, Bytes file, const UploadParams *upload, Layout *layout) {
    ObjReader *reader = NEW(faults->work, ObjReader, 1);
    reader->mesh = mesh_builder_begin(faults->work, upload);
    reader->features = obj_features_new(faults, &reader->mesh, layout);
    LineReader lines = lines_begin(faults, file);
    if (!read_pass(reader, lines, false) || !read_pass(reader, lines, true) ||
        !obj_features_finish(reader->features))
        return NULL;
    if (reader->mesh.indices.count > 0)
        return &reader->mesh;
    bool has_shapes = layout->door_count + layout->obstacle_count + layout->area_count > 0;
    REFUSE(faults, NULL, "no_floor", "%s",
           lines_truncation_cause(&reader->lines,
                                  has_shapes
                                      ? "all of the file's faces belong to objects that are named \"prowl:\""
                                      : "the file has no faces: no line starts with \"f\""));
    return NULL;
}

bool import_navmesh_obj(Faults *faults, Bytes file, const UploadParams *upload, Layout *layout) {
    const MeshBuilder *mesh = read_obj(faults, file, upload, layout);
    if (mesh)
        layout->navmesh = mesh_builder_navmesh(mesh);
    return mesh;
}

bool import_level_obj(Faults *faults, Bytes file, const UploadParams *upload, Layout *layout) {
    const MeshBuilder *mesh = read_obj(faults, file, upload, layout);
    if (mesh)
        layout->level = (RawLevel){mesh->vertices.items, mesh->indices.items, mesh->vertices.count,
                                   mesh->indices.count, upload->build};
    return mesh;
}
