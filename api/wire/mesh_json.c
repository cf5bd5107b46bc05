#include "api/wire/mesh_json.h"

#include "api/wire/enum_words.h"
#include "api/wire/json/struct_writer.h"
#include "api/wire/mesh_parts.h"
#include "api/wire/snapshot_fields.h"
#include "service/base/hash.h"
#include "service/model/object_index.h"

static void write_point(Writer *writer, const char *prefix, Plane plane, Point point) {
    write_vector(writer, prefix, vec3_quantize(world_of(plane, point.at, point.height)));
}

// Rounds to about ten significant digits, since a sum of many areas has floating-point noise.
static double rounded_area(double area) {
    double unit = 1e-9;
    while (area > 1e10 * unit)
        unit *= 10;
    return unit < 1 ? rint(area / unit) / rint(1 / unit) : rint(area);
}

// One byte of a layer's name takes up to six when escaped as JSON.
size_t mesh_summary_max_size(size_t file_size) {
    enum { BYTES_BESIDES_LAYERS = 512, MAX_NAMES_BYTES = MAX_LAYERS_NAMED * (MAX_LAYER_NAME_BYTES + 1) };
    return BYTES_BESIDES_LAYERS + 6 * (file_size < MAX_NAMES_BYTES ? file_size : MAX_NAMES_BYTES);
}

void mesh_write_summary(Writer *writer, const Map *map) {
    const MapSummary *summary = &map->summary;
    Point low = {summary->box.low, map->floors.lowest}, high = {summary->box.high, map->floors.highest};
    write_text(writer, ",\"summary\":{\"plane\":", PLANE_WORDS[map->plane]);
    write_point(writer, ",\"origin\":", map->plane, low);
    write_point(writer, ",\"size\":", map->plane,
                (Point){vec2_sub(high.at, low.at), high.height - low.height});
    write_bool(writer, ",\"endless\":", summary->area == INFINITY);
    if (summary->area < INFINITY)
        write_number(writer, ",\"walkable_area\":", rounded_area(summary->area));
    write_number(writer, ",\"islands\":", map->island_count);
    write_number(writer, ",\"doors\":", map->door_count);
    write_number(writer, ",\"links\":", map->link_count);
    write_number(writer, ",\"areas\":", map->area_count);
    write_number(writer, ",\"markers\":", object_index_count(map->markers));
    if (summary->cell > 0)
        write_number(writer, ",\"cell\":", quantize(summary->cell));
    write_raw(writer, ",\"layers\":[");
    for (int i = 0; i < summary->layer_count; i++)
        write_text(writer, i > 0 ? "," : "", summary->layers[i]);
    write_raw(writer, "]}");
}

// Writes an indexed mesh. Equal corners share a vertex, found through a hash table with linear probing.
static void write_triangles(Writer *writer, Plane plane, DisplayTriangles faces) {
    size_t mask = ((size_t)8 << (31 - __builtin_clz((unsigned)faces.count | 1)) << 1) - 1;
    int *slots = NEW(writer->work, int, mask + 1), *indices = NEW(writer->work, int, 3 * faces.count);
    PointList vertices = {0};
    write_raw(writer, "\"vertices\":[");
    for (int i = 0; i < 3 * faces.count; i++) {
        Point point = faces.items[i / 3].corners[i % 3];
        size_t slot = hash_bytes(&point, sizeof point, 0) & mask;
        while (slots[slot] && point_distance(vertices.items[slots[slot] - 1], point) > 0)
            slot = (slot + 1) & mask;
        if (!slots[slot]) {
            write_point(writer, vertices.count > 0 ? "," : "", plane, point);
            PUSH(writer->work, &vertices, point);
            slots[slot] = vertices.count;
        }
        indices[i] = slots[slot] - 1;
    }
    write_raw(writer, "],\"indices\":[");
    for (int i = 0; i < 3 * faces.count; i++)
        write_number(writer, i > 0 ? "," : "", indices[i]);
    write_raw(writer, "]");
}

static void write_floor(Writer *writer, const Map *map, DisplayTriangles floor) {
    write_raw(writer, ",\"floor\":{");
    write_triangles(writer, map->plane, floor);
    write_raw(writer, "},\"islands\":[");
    for (int i = 0; i < floor.count; i++)
        write_number(writer, i > 0 ? "," : "", floor.items[i].island);
    write_raw(writer, "]");
}

static void write_walls(Writer *writer, const Map *map, const MeshParts *parts) {
    write_raw(writer, ",\"walls\":[");
    for (int i = 0; i < parts->walls.count; i++) {
        write_comma(writer, i);
        write_point(writer, "{\"from\":", map->plane, parts->walls.items[i].from);
        write_point(writer, ",\"to\":", map->plane, parts->walls.items[i].to);
        write_bool(writer, ",\"see_through\":", parts->walls.items[i].is_see_through);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
}

static void write_links(Writer *writer, const Map *map) {
    write_raw(writer, ",\"links\":[");
    for (int i = 0; i < map->link_count; i++) {
        const Link *link = &map->links[i];
        write_comma(writer, i);
        write_text(writer, "{\"id\":", link->id);
        write_text(writer, ",\"kind\":", link->kind);
        write_point(writer, ",\"from\":", map->plane, spot_point(link->from));
        write_point(writer, ",\"to\":", map->plane, spot_point(link->to));
        write_bool(writer, ",\"one_way\":", link->one_way);
        if (!isnan(link->seconds))
            write_number(writer, ",\"seconds\":", link->seconds);
        if (!isnan(link->cost))
            write_number(writer, ",\"cost\":", link->cost);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
}

static void write_areas(Writer *writer, const Map *map, const MeshParts *parts) {
    write_raw(writer, ",\"areas\":[");
    for (int i = 0; i < map->area_count; i++) {
        write_comma(writer, i);
        write_text(writer, "{\"kind\":", map->areas[i].kind);
        write_number(writer, ",\"cost\":", map->areas[i].cost);
        write_number(writer, ",\"speed\":", map->areas[i].speed);
        write_raw(writer, ",");
        write_triangles(writer, map->plane, parts->areas[i]);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
}

static void write_markers(Writer *writer, const Map *map) {
    write_raw(writer, ",\"markers\":[");
    for (int i = 0; i < object_index_count(map->markers); i++) {
        write_comma(writer, i);
        write_struct(writer, '{', BOUNDED_OBJECT_FIELDS, &map->markers->items[i], NULL);
    }
    write_raw(writer, "]");
}

static void write_side_view(Writer *writer, const Map *map) {
    write_raw(writer, ",\"one_way\":[");
    for (int i = 0; i < map->one_way_platform_count; i++) {
        const OneWayPlatform *platform = &map->one_way_platforms[i];
        write_comma(writer, i);
        write_raw(writer, "{\"points\":[");
        for (int point = 0; point < platform->count; point++)
            write_point(writer, point > 0 ? "," : "", map->plane, (Point){platform->points[point], 0});
        write_raw(writer, "]}");
    }
    write_text(writer,
               "],\"up\":", (char[]){map->up > 0 ? '+' : '-', map->plane == PLANE_XY ? 'y' : 'z', '\0'});
}

Bytes mesh_to_json(Work *work, const Document *document) {
    const Map *map = document->compiled;
    MeshParts parts = mesh_parts_of(work, map);
    Writer writer = {.work = work};
    write_text(&writer, "{\"id\":", document->id);
    write_number(&writer, ",\"revision\":", (double)document->revision);
    mesh_write_summary(&writer, map);
    write_floor(&writer, map, parts.floor);
    write_raw(&writer, ",\"see_through\":{");
    write_triangles(&writer, map->plane, parts.see_through);
    write_raw(&writer, "}");
    write_walls(&writer, map, &parts);
    write_raw(&writer, ",\"doors\":[");
    for (int i = 0; i < map->door_count; i++) {
        write_comma(&writer, i);
        write_text(&writer, "{\"id\":", map->doors[i].id);
        write_raw(&writer, ",");
        write_triangles(&writer, map->plane, parts.doors[i]);
        write_raw(&writer, "}");
    }
    write_raw(&writer, "]");
    write_links(&writer, map);
    write_areas(&writer, map, &parts);
    write_markers(&writer, map);
    write_side_view(&writer, map);
    write_raw(&writer, "}\n");
    return writer_finish(&writer);
}
