#include "api/importers/godot/links_and_areas.h"

#include "api/importers/lines.h"
#include "service/nav/links.h"

#include <unistr.h>

// One node, while it is being read.
typedef struct {
    GodotParser text; // with faults of its own, if the map's faults are skipped
    const GodotSection *node;
} NodeReader;

static NodeReader begin_node(const GodotExtras *extras, const GodotSection *node, Faults *skipped) {
    NodeReader reader = {*extras->text, node};
    *skipped = (Faults){.work = extras->mesh->work};
    if (extras->skips_faults) {
        reader.text.faults = skipped;
        // A fault's line is counted from the start of the file, which would be slow for many skipped nodes.
        reader.text.file.data = node->tag.data;
    }
    return reader;
}

static bool refuse(const NodeReader *reader, Bytes value, const char *code, const char *cause) {
    Faults *faults = reader->text.faults;
    return godot_refuse(&reader->text, value.data, 422, code,
                        work_format(faults->work, "in the node %s, %s",
                                    faults_quote(faults, godot_text(faults->work, reader->node->name)),
                                    cause));
}

// Leaves `cost` as it is if the node has no such property.
static bool read_cost(const NodeReader *reader, Bytes value, double *cost) {
    return value.size == 0 || (word_to_number(value, cost) && *cost >= 0) ||
           refuse(reader, value, "out_of_range", "a cost must be a number of at least 0");
}

static bool is_valid_name(const char *name) {
    return strlen(name) <= MAX_NAME_BYTES && !u8_check((const uint8_t *)name, strlen(name));
}

// Leaves `kind` as it is if the node has no such metadata.
static bool read_kind(const NodeReader *reader, const char **kind) {
    Bytes value = reader->node->kind;
    // A StringName starts with an ampersand.
    if (bytes_start_with(value, "&"))
        value = (Bytes){value.data + 1, value.size - 1};
    if (!bytes_start_with(value, "\""))
        return true;
    *kind = godot_text(reader->text.faults->work, value);
    return is_valid_name(*kind) ||
           refuse(reader, value, "limit", "the metadata \"kind\" must be at most 128 bytes of UTF-8");
}

static bool read_end(const NodeReader *reader, const MeshBuilder *mesh, Bytes value,
                     const Transform3D *transform, Spot *end) {
    double parts[3] = {0};
    Bytes rest = value;
    for (int i = 0; value.size > 0 && i < COUNT_OF(parts); i++) {
        GodotToken token = godot_next_number(&reader->text, &rest, &parts[i]);
        if (token != GODOT_NUMBER)
            return token != GODOT_FAULT &&
                   refuse(reader, value, "wrong_type", "a position has three numbers");
    }
    // This builder only converts the axes and the scale.
    MeshBuilder converter = {mesh->work, .upload = mesh->upload};
    if (mesh_builder_add_vertex(&converter,
                                transform_apply(transform, (Vec3){parts[0], parts[1], parts[2]}, 1)))
        return refuse(reader, reader->node->tag, "limit", "an end is past the limit on a coordinate, 1e7");
    *end = (Spot){converter.vertices.items->at, .height = converter.vertices.items->height};
    return true;
}

static bool check_id(const NodeReader *reader, json_t *ids, const char *path) {
    if (!is_valid_name(path))
        return refuse(reader, reader->node->tag, "limit",
                      "the path is the link's id, and must be at most 128 bytes of UTF-8");
    return !json_object_get(ids, path) ||
           refuse(reader, reader->node->tag, "duplicate", "the path is that of another link");
}

bool godot_add_link(GodotExtras *extras, const GodotSection *node, const char *path,
                    const Transform3D *transform) {
    Faults skipped;
    NodeReader reader = begin_node(extras, node, &skipped);
    GodotLink found = {
        {path, "", .one_way = godot_is(node->bidirectional, "false"), .seconds = NAN, .cost = NAN},
        .travel_cost = 1};
    if (!extras->link_ids)
        extras->link_ids = json_object();
    if (!check_id(&reader, extras->link_ids, path) || !read_kind(&reader, &found.link.kind) ||
        !read_end(&reader, extras->mesh, node->start_position, transform, &found.link.from) ||
        !read_end(&reader, extras->mesh, node->end_position, transform, &found.link.to) ||
        !read_cost(&reader, node->travel_cost, &found.travel_cost) ||
        !read_cost(&reader, node->enter_cost, &found.enter_cost))
        return extras->skips_faults;
    json_object_set_new_nocheck(extras->link_ids, path, json_null());
    PUSH(extras->mesh->work, &extras->links, found);
    return true;
}

bool godot_add_region_cost(GodotExtras *extras, const GodotSection *node, int first_index) {
    Faults skipped;
    NodeReader reader = begin_node(extras, node, &skipped);
    GodotRegionCost region = {NULL, 1, first_index, extras->mesh->indices.count};
    if (!read_cost(&reader, node->travel_cost, &region.travel_cost) || !read_kind(&reader, &region.kind))
        return extras->skips_faults;
    const char *name = godot_text(extras->mesh->work, node->name);
    if (!region.kind)
        region.kind = region.travel_cost != 1 && is_valid_name(name) ? name : "";
    PUSH(extras->mesh->work, &extras->regions, region);
    return true;
}

// No area may cost less than 1. Dividing every cost by the cheapest region's leaves the best routes the same.
static double unit_cost(const GodotExtras *extras) {
    double least = 1;
    for (int i = 0; i < extras->regions.count; i++)
        if (extras->regions.items[i].travel_cost > 0)
            least = min_of(least, extras->regions.items[i].travel_cost);
    return least;
}

static void finish_areas(const GodotExtras *extras, double unit, Navmesh *navmesh) {
    Work *work = extras->mesh->work;
    LIST(Area) legend = {0};
    int *areas = NULL;
    for (int i = 0; i < extras->regions.count; i++) {
        const GodotRegionCost *region = &extras->regions.items[i];
        Area area = {region->kind, clamp(region->travel_cost / unit, 1, MAX_AREA_COST), 1};
        if (area.cost == 1 && !*area.kind)
            continue;
        PUSH(work, &legend, area);
        areas = areas ? areas : NEW(work, int, navmesh->index_count / 3);
        for (int triangle = region->first / 3; triangle < region->end / 3; triangle++)
            areas[triangle] = legend.count;
    }
    navmesh->areas = areas;
    navmesh->legend = legend.items;
    navmesh->legend_count = legend.count;
}

void godot_finish_extras(const GodotExtras *extras, Layout *layout) {
    double unit = unit_cost(extras);
    finish_areas(extras, unit, &layout->navmesh);
    Link *links = NEW(extras->mesh->work, Link, extras->links.count);
    for (int i = 0; i < extras->links.count; i++) {
        const GodotLink *found = &extras->links.items[i];
        links[i] = found->link;
        double length = link_length(&links[i]),
               cost = (found->enter_cost * extras->mesh->upload->scale + found->travel_cost * length) / unit;
        if (cost != length)
            links[i].cost = min_of(cost, MAX_LINK_COST);
    }
    layout->links = links;
    layout->link_count = extras->links.count;
    // Godot ignores a link that reaches no mesh, and its other end may be in an instanced scene.
    layout->drops_bad_links = true;
}
