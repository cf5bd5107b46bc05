// Imports a NavigationMesh of Godot 3 or 4: a standalone resource, or the transformed regions and links of a
// scene.
#include "api/importers/godot/edge_connections.h"
#include "api/importers/godot/floor_offset.h"
#include "api/importers/godot/links_and_areas.h"

#include <ctype.h>

static const Transform3D IDENTITY = {{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}};

typedef struct {
    Work *work;
    GodotParser text;
    MeshBuilder builder;
    GodotEdges edges;
    GodotExtras extras;
    LIST(GodotSection) meshes;
    LIST(Transform3D) transforms;
    json_t *mesh_by_id, *transform_by_path; // indices into `meshes` and `transforms`
    json_t *file_by_id;
    LIST(const char *) regions;
    bool has_region, has_enabled_region, has_tiles, is_2d;
    IntList corners;
} GodotScene;

#define REFUSE_AT(scene, at, code, ...)                                                                      \
    godot_refuse(&(scene)->text, at, 422, code, work_format((scene)->work, __VA_ARGS__))

static bool add_vertices(GodotScene *scene, Bytes rest, const Transform3D *transform, double offset) {
    double parts[3];
    int count = 0;
    for (GodotToken token; (token = godot_next_number(&scene->text, &rest, &parts[count])) != GODOT_END;) {
        if (token == GODOT_FAULT)
            return false;
        if (token == GODOT_CLOSE || ++count < 3)
            continue;
        count = 0;
        PUSH(scene->work, &scene->edges.vertices,
             transform_apply(transform, (Vec3){parts[0], parts[1], parts[2]}, 1));
        const char *limit = mesh_builder_add_vertex(
            &scene->builder, transform_apply(transform, (Vec3){parts[0], parts[1] - offset, parts[2]}, 1));
        if (limit)
            return godot_refuse(&scene->text, rest.data, 422, "limit", limit);
    }
    return count == 0 || REFUSE_AT(scene, rest.data, "ragged_indices", "the last vertex lacks a coordinate");
}

// `first` is the index in the builder of this mesh's first vertex.
static bool add_polygons(GodotScene *scene, Bytes rest, int first) {
    IntList *corners = &scene->corners;
    int vertex_count = scene->builder.vertices.count - first;
    double index;
    for (GodotToken token; (token = godot_next_number(&scene->text, &rest, &index)) != GODOT_END;) {
        if (token == GODOT_FAULT)
            return false;
        if (token == GODOT_NUMBER && !(index >= 0 && index < vertex_count && index == floor(index)))
            return REFUSE_AT(scene, rest.data - 1, "out_of_range",
                             "there is no vertex %.15g; the mesh has %d, numbered from 0", index,
                             vertex_count);
        if (token == GODOT_NUMBER) {
            PUSH(scene->work, corners, first + (int)index);
            continue;
        }
        if (corners->count == 1 || corners->count == 2)
            return REFUSE_AT(scene, rest.data - 1, "no_area", "a polygon needs at least three vertices");
        const char *limit = corners->count > 0
                                ? mesh_builder_add_face(&scene->builder, corners->items, corners->count)
                                : NULL;
        if (limit)
            return godot_refuse(&scene->text, rest.data, 422, "limit", limit);
        for (int i = 0; i < corners->count; i++)
            PUSH(scene->work, &scene->edges.edges,
                 (GodotEdge){corners->items[i], corners->items[(i + 1) % corners->count],
                             scene->edges.regions.count - 1});
        corners->count = 0;
    }
    return true;
}

static bool add_mesh(GodotScene *scene, const GodotSection *mesh, const Transform3D *transform,
                     bool uses_margin) {
    int first = scene->builder.vertices.count;
    work_spend(scene->work, 4 * (int64_t)(mesh->vertices.size + mesh->polygons.size));
    double offset;
    if (!godot_floor_offset(&scene->text, mesh, &offset))
        return false;
    PUSH(scene->work, &scene->edges.regions,
         (GodotRegion){transform_apply(transform, (Vec3){0, -offset, 0}, 0), uses_margin});
    return add_vertices(scene, mesh->vertices, transform, offset) &&
           add_polygons(scene, mesh->polygons, first);
}

// A `transform` that is not 3D, such as a 2D node's or a script's variable, is read as the identity.
static bool read_transform(const GodotScene *scene, Bytes value, Transform3D *transform) {
    *transform = IDENTITY;
    bool is_3d = bytes_start_with(value, "Transform3D(") || bytes_start_with(value, "Transform(");
    for (int i = 0; is_3d && i < TRANSFORM_NUMBERS; i++) {
        GodotToken token = godot_next_number(&scene->text, &value, &transform->parts[i]);
        if (token != GODOT_NUMBER)
            return token != GODOT_FAULT &&
                   REFUSE_AT(scene, value.data, "wrong_type", "a transform has 12 numbers, not %d", i);
    }
    return true;
}

// `transform` is NULL if the node's parent is in another scene.
static bool add_region(GodotScene *scene, const GodotSection *node, const Transform3D *transform) {
    Faults *faults = scene->text.faults;
    const char *id = godot_text(scene->work, node->mesh), *name = godot_text(scene->work, node->name);
    bool is_external = tolower((unsigned char)*node->mesh.data) == 'e';
    const json_t *found = json_object_get(is_external ? scene->file_by_id : scene->mesh_by_id, id);
    scene->has_region = true;
    if (godot_is(node->enabled, "false"))
        return true;
    if (!found)
        return REFUSE_AT(scene, node->mesh.data, "missing_file",
                         "the scene has no NavigationMesh with the id %s", faults_quote(faults, id));
    if (is_external)
        return REFUSE_AT(
            scene, node->mesh.data, "missing_file",
            "the mesh of the region %s is in the file %s; upload that file, or choose Make Unique "
            "on the mesh to keep it in the scene",
            faults_quote(faults, name), faults_quote(faults, json_string_value(found)));
    if (!transform)
        return REFUSE_AT(scene, node->tag.data, "missing_file",
                         "the region %s lies under a node of another scene, whose place is not in this file",
                         faults_quote(faults, name));
    const GodotSection *mesh = &scene->meshes.items[json_integer_value(found)];
    int indices_before = scene->builder.indices.count;
    scene->has_enabled_region = true;
    if (!add_mesh(scene, mesh, transform, !godot_is(node->use_edge_connections, "false")))
        return false;
    if (scene->builder.indices.count == indices_before)
        return true;
    PUSH(faults->work, &scene->regions, name);
    return godot_add_region_cost(&scene->extras, node, indices_before);
}

// The type is checked too, since a script may have a variable with the same name as a region's mesh.
static bool is_region(const GodotSection *node) {
    return node->mesh.size > 0 && !godot_is(node->mesh, "null") &&
           (node->type.size == 0 || godot_is(node->type, "NavigationRegion3D") ||
            godot_is(node->type, "NavigationMeshInstance"));
}

// These node types pass no 3D transform to their children. They are listed because Godot 3's spatial types
// follow no naming rule.
static bool is_non_spatial(const GodotSection *node) {
    static const char *const TYPES[] = {"Node",
                                        "WorldEnvironment",
                                        "Viewport",
                                        "SubViewport",
                                        "ViewportContainer",
                                        "SubViewportContainer",
                                        "CanvasLayer",
                                        "Control",
                                        "Node2D",
                                        "Timer",
                                        "AnimationPlayer",
                                        "AnimationTree",
                                        "AudioStreamPlayer",
                                        "MultiplayerSpawner",
                                        "MultiplayerSynchronizer",
                                        "ResourcePreloader"};
    for (int i = 0; i < COUNT_OF(TYPES); i++)
        if (godot_is(node->type, TYPES[i]))
            return true;
    return false;
}

static bool add_node(GodotScene *scene, const GodotSection *node) {
    const char *parent = godot_text(scene->work, node->parent), *name = godot_text(scene->work, node->name);
    const json_t *above = json_object_get(scene->transform_by_path, parent);
    Transform3D transform;
    if (!read_transform(scene, node->transform, &transform))
        return false;
    bool is_top_level = !*parent || godot_is(node->top_level, "true") || is_non_spatial(node);
    if (above && !is_top_level)
        transform = transform_compose(&scene->transforms.items[json_integer_value(above)], &transform);
    if (above || is_top_level) {
        const char *path = !*parent                   ? "."
                           : strcmp(parent, ".") == 0 ? name
                                                      : work_format(scene->work, "%s/%s", parent, name);
        json_object_set_new_nocheck(scene->transform_by_path, path, json_integer(scene->transforms.count));
        PUSH(scene->work, &scene->transforms, transform);
        if (godot_is(node->type, "NavigationLink3D") && !godot_is(node->enabled, "false"))
            return godot_add_link(&scene->extras, node, *parent ? path : name, &transform);
    }
    return !is_region(node) || add_region(scene, node, above || is_top_level ? &transform : NULL);
}

// One pass is enough, since Godot writes each resource and node before those that refer to it.
static bool read_sections(GodotScene *scene, const GodotSection *header) {
    for (GodotSection section; godot_next_section(&scene->text, &section);) {
        if (godot_is(section.tag, "resource"))
            section.type = header->type;
        scene->is_2d |= godot_is(section.type, "NavigationPolygon");
        scene->has_tiles |= godot_is(section.type, "MeshLibrary") || godot_is(section.type, "GridMap");
        if (godot_is(section.tag, "node")) {
            if (!add_node(scene, &section))
                return false;
        } else if (godot_is(section.tag, "ext_resource")) {
            json_object_set_new_nocheck(scene->file_by_id, godot_text(scene->work, section.id),
                                        json_string_nocheck(godot_text(scene->work, section.path)));
        } else if (godot_is(section.type, "NavigationMesh")) {
            json_object_set_new_nocheck(scene->mesh_by_id, godot_text(scene->work, section.id),
                                        json_integer(scene->meshes.count));
            PUSH(scene->work, &scene->meshes, section);
        }
    }
    return scene->text.faults->count == 0;
}

static const char *no_floor_cause(const GodotScene *scene) {
    if (scene->has_tiles && !scene->has_region)
        return "the meshes of a GridMap's tiles are not read; put it under a navigation region, and bake "
               "that";
    if (scene->meshes.count == 0 && !scene->has_region)
        return scene->is_2d ? "the file has a NavigationPolygon, which is 2D; only a NavigationMesh is read"
                            : "the file has no NavigationMesh; those of instanced scenes are not in it";
    if (scene->has_region && !scene->has_enabled_region)
        return "every navigation region of the scene is disabled";
    if (!scene->has_region && scene->meshes.count > 1)
        return "the file has several NavigationMeshes, and no region that says where they lie";
    return "the NavigationMesh has no polygons; bake it in Godot, then save";
}

bool import_godot(Faults *faults, Bytes file, const UploadParams *upload, Layout *layout) {
    GodotScene scene = {faults->work,
                        godot_parser_begin(faults, file),
                        mesh_builder_begin(faults->work, upload),
                        .mesh_by_id = json_object(),
                        .transform_by_path = json_object(),
                        .file_by_id = json_object()};
    scene.extras = (GodotExtras){&scene.text, &scene.builder, .skips_faults = layout_is_accepted(layout)};
    GodotSection header;
    if (!godot_next_section(&scene.text, &header) && faults->count > 0)
        return false;
    if (!godot_is(header.tag, "gd_resource") && !godot_is(header.tag, "gd_scene"))
        return godot_refuse(&scene.text, scene.text.file.data, 400, "syntax",
                            "a Godot text file starts with \"[gd_resource\" or \"[gd_scene\"");
    if (!read_sections(&scene, &header) ||
        (!scene.has_region && !scene.has_tiles && scene.meshes.count == 1 &&
         !add_mesh(&scene, scene.meshes.items, &IDENTITY, false)))
        return false;
    const char *limit = godot_fill_gaps(&scene.edges, &scene.builder);
    if (limit)
        REFUSE(faults, NULL, "limit", "%s", limit);
    if (scene.builder.indices.count == 0)
        REFUSE(faults, NULL, "no_floor", "%s", no_floor_cause(&scene));
    layout->navmesh = mesh_builder_navmesh(&scene.builder);
    if (!upload->has_max_step)
        layout->navmesh.max_step = GODOT_EDGE_MARGIN * upload->scale;
    godot_finish_extras(&scene.extras, layout);
    layout->layers = scene.regions.items;
    layout->layer_count = scene.regions.count;
    return faults->count == 0;
}
