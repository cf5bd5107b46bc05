#include "api/importers/tiled/feature_links.h"

#include "api/importers/tiled/unique_id.h"

#include <stdlib.h>

// A link's end may be this share of a cell inside a wall, as when it is drawn on a platform's edge.
#define REACH_IN_CELLS 0.25

static const Field LINK_PROPERTIES[] = {
    NAME_FIELD("kind", offsetof(Link, kind), 0), LINK_CROSSING_FIELDS(0), {0}};

typedef struct {
    const TiledLayer *layer;
    TiledObject *object;
    bool is_pointed_at; // by a link
    bool has_centre;
    Vec2 centre; // in the map's pixels
    int link;    // one more than the index of the link that starts here, or 0
} PlacedObject;

// All of the map's objects.
typedef struct {
    LIST(PlacedObject) in_order;
    PlacedObject **by_id;
} ObjectIndex;

static int compare_ids(const void *left, const void *right) {
    const PlacedObject *a = *(PlacedObject *const *)left, *b = *(PlacedObject *const *)right;
    return compare_numbers(a->object->id, b->object->id);
}

static ObjectIndex index_objects(Work *work, const TiledMap *map) {
    ObjectIndex index = {0};
    for (int i = 0; i < map->layers.count; i++) {
        const TiledLayer *layer = &map->layers.items[i];
        for (int j = 0; j < layer->objects.count; j++)
            PUSH(work, &index.in_order, (PlacedObject){layer, .object = &layer->objects.items[j]});
    }
    index.by_id = NEW(work, PlacedObject *, index.in_order.count);
    for (int i = 0; i < index.in_order.count; i++)
        index.by_id[i] = &index.in_order.items[i];
    qsort(index.by_id, (size_t)index.in_order.count, sizeof(PlacedObject *), compare_ids);
    return index;
}

// Returns NULL if no object has the id.
static PlacedObject *find_object(const ObjectIndex *index, double id) {
    const PlacedObject *key = &(PlacedObject){.object = &(TiledObject){.id = id}};
    PlacedObject **found = id > 0 ? bsearch(&key, index->by_id, (size_t)index->in_order.count,
                                            sizeof(PlacedObject *), compare_ids)
                                  : NULL;
    return found ? *found : NULL;
}

// Gives the id in the object's property "to", or else in its property of type object. Returns how many
// properties may be meant. Tiled writes 0 for an object property that is not set.
static int find_pointer(const TiledObject *object, double *id) {
    *id = json_number_value(tiled_as_number(tiled_property(object->properties, "to")));
    if (*id != 0)
        return 1;
    int count = 0;
    for (size_t i = 0; i < json_array_size(object->properties); i++) {
        json_t *property = json_array_get(object->properties, i);
        const char *type = json_string_value(json_object_get(property, "type"));
        double value = json_number_value(json_object_get(property, "value"));
        if (type && strcmp(type, "object") == 0 && value != 0) {
            *id = value;
            count++;
        }
    }
    return count;
}

static bool find_centre(const FeatureBuilder *builder, PlacedObject *placed) {
    if (placed->has_centre)
        return true;
    WallBuilder shapes =
        feature_begin_shapes(builder, feature_source_of(builder->map, placed->layer, placed->object));
    Contour contour;
    if (!tile_colliders_outline_object(&shapes, &contour))
        return false;
    Box box = contour_box(contour);
    placed->centre = vec2_scale(vec2_add(box.low, box.high), 0.5);
    placed->has_centre = wall_builder_move_to_map(&shapes, &placed->centre);
    return placed->has_centre;
}

// The ends are in the map's pixels.
static bool add_link(FeatureBuilder *builder, FeatureSource source, Vec2 from, Vec2 to) {
    Link link = {.kind = feature_default_kind(builder->map, source, ""), .seconds = NAN, .cost = NAN};
    link.from.position = vec2_scale(from, builder->scale);
    link.to.position = vec2_scale(to, builder->scale);
    if (!feature_read(builder, source, LINK_PROPERTIES, &link))
        return false;
    if (vec2_equal(from, to))
        return feature_refuse(builder->faults, source, "no_length", "is a link that ends where it starts");
    if (builder->links.count == MAX_LINKS)
        return feature_refuse(builder->faults, source, "limit", "is past the limit of 100,000 links");
    PUSH(builder->faults->work, &builder->links, (FoundLink){source, link});
    feature_use_layer(builder, source.layer);
    return true;
}

// Adds a link whose ends are in the coordinates of the source's layer.
static bool add_link_in_layer(FeatureBuilder *builder, FeatureSource source, Vec2 from, Vec2 to) {
    WallBuilder shapes = feature_begin_shapes(builder, source);
    return wall_builder_move_to_map(&shapes, &from) && wall_builder_move_to_map(&shapes, &to) &&
           add_link(builder, source, from, to);
}

// Two ends that point at each other make one link, unless either is one-way.
static void drop_if_mutual(FeatureBuilder *builder, PlacedObject *start, const PlacedObject *end) {
    start->link = builder->links.count;
    if (end->link == 0)
        return;
    const Link *back = &builder->links.items[end->link - 1].link;
    if (vec2_equal(back->to.position, builder->links.items[start->link - 1].link.from.position) &&
        !back->one_way && !builder->links.items[start->link - 1].link.one_way) {
        builder->links.count--;
        start->link = 0;
    }
}

static bool add_object(FeatureBuilder *builder, const ObjectIndex *index, PlacedObject *start) {
    Faults *faults = builder->faults;
    const TiledObject *object = start->object;
    FeatureSource source = feature_source_of(builder->map, start->layer, object);
    if (object->template_file)
        return tiled_refuse_template(faults, object);
    if (object->shape == SHAPE_POLYLINE) {
        Contour line = contour_of_object(faults->work, object);
        return add_link_in_layer(builder, source, line.points[0], line.points[line.count - 1]);
    }
    double id;
    int pointers = find_pointer(object, &id);
    bool is_point =
        object->shape == SHAPE_RECTANGLE && !object->gid && vec2_equal(object->size, (Vec2){0, 0});
    // A layer named "Links" may also hold the game's own triggers.
    if (pointers == 0)
        return start->is_pointed_at || !(is_point || feature_is_by_class(builder->map, source)) ||
               feature_refuse(faults, source, "required",
                              "is a link with one end; draw it as a polyline, or give it an object property "
                              "that points at the other end");
    if (pointers > 1)
        return feature_refuse(
            faults, source, "ambiguous",
            "is a link with several object properties; name the one for its other end \"to\"");
    PlacedObject *end = find_object(index, id);
    if (!end)
        return feature_refuse(
            faults, source, "unknown_object",
            work_format(faults->work, "is a link to the object with id %.10g, which the map lacks", id));
    if (!find_centre(builder, start) || !find_centre(builder, end) ||
        !add_link(builder, source, start->centre, end->centre))
        return false;
    drop_if_mutual(builder, start, end);
    return true;
}

static bool has_link_object(const TiledMap *map) {
    for (int i = 0; i < map->layers.count; i++)
        for (int j = 0; j < map->layers.items[i].objects.count; j++)
            if (map->layers.items[i].objects.items[j].feature == FEATURE_LINK)
                return true;
    return false;
}

bool feature_links_add_objects(FeatureBuilder *builder) {
    if (!has_link_object(builder->map))
        return true;
    ObjectIndex index = index_objects(builder->faults->work, builder->map);
    for (int i = 0; i < index.in_order.count; i++) {
        const TiledObject *object = index.in_order.items[i].object;
        double id;
        PlacedObject *end =
            object->feature == FEATURE_LINK && find_pointer(object, &id) ? find_object(&index, id) : NULL;
        if (end)
            end->is_pointed_at = true;
    }
    for (int i = 0; i < index.in_order.count; i++) {
        PlacedObject *start = &index.in_order.items[i];
        if (start->object->feature == FEATURE_LINK && !add_object(builder, &index, start) &&
            !feature_skip(builder, start->object))
            return false;
    }
    return true;
}

// Past the limit on links, one more cell is enough for a refusal.
void feature_links_add_run(FeatureBuilder *builder, CellRun run) {
    for (int i = 0; i < run.count && builder->link_cells.count <= 2 * MAX_LINKS; i++)
        PUSH(builder->faults->work, &builder->link_cells,
             (CellRun){run.gid & GID_TILE, run.column + i, run.row, 1});
}

static int compare_cells(const void *left, const void *right) {
    const CellRun *a = left, *b = right;
    return a->gid != b->gid   ? compare_numbers(a->gid, b->gid)
           : a->row != b->row ? compare_numbers(a->row, b->row)
                              : compare_numbers(a->column, b->column);
}

static Vec2 centre_of_cell(const TiledMap *map, CellRun cell) {
    return (Vec2){(cell.column + 0.5) * map->cell_size.x, (cell.row + 0.5) * map->cell_size.y};
}

// `cells` are all the cells of one tile.
static bool add_pair(FeatureBuilder *builder, const CellRun *cells, int count) {
    const TiledMap *map = builder->map;
    FeatureSource source = {
        builder->layer, NULL, tiled_find_tile(map, cells->gid).tile, {cells->column, cells->row}};
    if (count == 2)
        return add_link_in_layer(builder, source, centre_of_cell(map, cells[0]),
                                 centre_of_cell(map, cells[1]));
    return feature_refuse(builder->faults, source, "wrong_size",
                          count == 1
                              ? "is a link with one end; put the same tile at the other end"
                              : "is a link with more than two ends; use another tile or layer for each link");
}

bool feature_links_end_layer(FeatureBuilder *builder) {
    CellRun *cells = builder->link_cells.items;
    int count = builder->link_cells.count;
    builder->link_cells.count = 0;
    if (count > 1)
        qsort(cells, (size_t)count, sizeof *cells, compare_cells);
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && cells[end].gid == cells[start].gid)
            end++;
        if (!add_pair(builder, cells + start, end - start) && !feature_skip(builder, NULL))
            return false;
    }
    return true;
}

static bool take_name(Faults *faults, json_t *ids, FoundLink *found) {
    const char *name = found->source.object ? found->source.object->name : "";
    if (!*name)
        return true;
    if (strlen(name) > MAX_NAME_BYTES)
        return feature_refuse(faults, found->source, "limit",
                              "is a link, whose name has a limit of 128 bytes");
    if (json_object_get(ids, name))
        return feature_refuse(faults, found->source, "duplicate",
                              "is a link with the name of another link or a door; rename it, and put what "
                              "they share in the property \"kind\"");
    found->link.id = unique_id_take(faults->work, ids, name);
    return true;
}

static const char *generated_id(Work *work, FeatureSource source) {
    return source.object ? unique_id_of_object(work, "link", source.object)
                         : work_format(work, "link-%.0f_%.0f", source.cell.x, source.cell.y);
}

bool feature_links_finish(FeatureBuilder *builder, json_t *ids, Layout *layout) {
    Work *work = builder->faults->work;
    int count = builder->links.count;
    for (int i = 0; i < count; i++)
        if (!take_name(builder->faults, ids, &builder->links.items[i]) && !feature_skip(builder, NULL))
            return false;
    Link *links = NEW(work, Link, count);
    const char **sources = NEW(work, const char *, count);
    for (int i = 0; i < count; i++) {
        const FoundLink *found = &builder->links.items[i];
        links[i] = found->link;
        sources[i] = feature_describe(builder->faults, found->source);
        if (!links[i].id)
            links[i].id = unique_id_take(work, ids, generated_id(work, found->source));
    }
    layout->links = links;
    layout->link_sources = sources;
    layout->link_count = count;
    Vec2 cell = builder->map->cell_size;
    layout->link_reach = REACH_IN_CELLS * min_of(cell.x, cell.y) * builder->scale;
    return true;
}
