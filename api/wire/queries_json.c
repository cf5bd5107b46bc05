#include "api/wire/queries_json.h"

#include "api/wire/door_check.h"
#include "api/wire/filter_json.h"
#include "api/wire/obstacle_check.h"
#include "api/wire/snapshot_json.h"
#include "service/nav/drape.h"
#include "service/nav/index/cache.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/map_view.h"
#include "service/nav/routing/router.h"
#include "service/nav/walls.h"

typedef struct {
    Vec3 from, to;
} Query;

typedef struct {
    double radius;
    int mode;
    json_t *costs, *forbid;
    QueryFilter filter;
    MapChanges changes;
    const Query *queries;
    int count;
} QueryBatch;

static const Field QUERY_FIELDS[] = {
    FIELD("from", FIELD_VECTOR, offsetof(Query, from), REQUIRED),
    FIELD("to", FIELD_VECTOR, offsetof(Query, to), REQUIRED),
    {0},
};
static const ArrayItem QUERY_ITEM = {sizeof(Query), .defaults = &(const Query){.from = {0, 0, 0}}};

#define AT(member) offsetof(QueryBatch, member)

// Sight queries use this table from the row `obstacles` on.
static const Field BATCH_FIELDS[] = {
    NUMBER_FIELD("radius", AT(radius), 0, MAX_RADIUS, 0),
    WORD_FIELD("mode", AT(mode), WORDS("walk", "fly"), 0),
    FIELD("costs", FIELD_OBJECT, AT(costs), 0),
    FIELD("forbid", FIELD_LIST, AT(forbid), 0),
    FIELD("opens_doors", FIELD_BOOL, AT(filter.opens_doors), 0),
    ID_ARRAY_FIELD("locked_doors", AT(changes.locked_doors), AT(changes.locked_door_count), 0),
    OBSTACLES_FIELD(AT(changes.obstacles), AT(changes.obstacle_count), BOUNDED_OBSTACLE_FIELDS),
    ID_ARRAY_FIELD("closed_doors", AT(changes.closed_doors), AT(changes.closed_door_count), 0),
    ARRAY_FIELD("queries", AT(queries), AT(count), QUERY_FIELDS, QUERY_ITEM, 0),
    {0},
};

static bool read_batch(Faults *faults, const Map *map, Bytes body, const Field *fields, QueryBatch *batch) {
    *batch = (QueryBatch){.changes.stored = map};
    json_t *root = parse_json_within(faults, body, MAX_TICK_ELEMENTS);
    if (!root)
        return false;
    const MapChanges *changes = &batch->changes;
    if (read_object_and_arrays(faults, root, NULL, fields, batch))
        obstacle_check_all(faults, NULL, map->plane, changes->obstacles, changes->obstacle_count);
    door_check_all(faults, AT_KEY(NULL, "closed_doors"), map, changes->closed_doors,
                   changes->closed_door_count);
    door_check_all(faults, AT_KEY(NULL, "locked_doors"), map, changes->locked_doors,
                   changes->locked_door_count);
    batch->filter.flies = batch->mode == MODE_FLY;
    filter_read(faults, &faults->work->arena, NULL, batch->costs, batch->forbid, &batch->filter);
    return faults->count == 0;
}

static void write_point(Writer *writer, Plane plane, Point point) {
    write_vector(writer, ",", world_of(plane, vec2_quantize(point.at), point.height));
}

static void write_points(Writer *writer, const Map *map, Drape *drape, Query query, Route route) {
    write_vector(writer, ",\"points\":[", query.from);
    for (int i = 1, link = 0; i < route.count; i++) {
        // A link leaves the floor, so it has no crests or hollows.
        if (link < route.link_count && route.links[link].point == i - 1) {
            link++;
        } else {
            drape_leg(writer->work, map, route.points[i - 1], route.points[i], drape);
            for (int j = 0; j < drape->points.count; j++)
                write_point(writer, map->plane, drape->points.items[j]);
        }
        if (route.complete && i == route.count - 1)
            write_vector(writer, ",", query.to);
        else
            write_point(writer, map->plane, route.points[i]);
    }
    write_raw(writer, "]");
}

static void write_route(Writer *writer, const Router *router, Drape *drape, Query query, Route route) {
    double length = quantize(route_length(route.points, route.count)),
           cost = quantize(router_cost(router, route));
    write_text(writer, "{\"status\":", route.complete ? "complete" : "partial");
    write_number(writer, ",\"length\":", length);
    if (fabs(cost - length) > TOLERANCE)
        write_number(writer, ",\"cost\":", cost);
    write_points(writer, router_map(router), drape, query, route);
    int named = 0;
    for (int i = 0; i < route.link_count; i++)
        if (route.links[i].link->id[0])
            write_text(writer, named++ > 0 ? "," : ",\"links\":[", route.links[i].link->id);
    write_raw(writer, named > 0 ? "]}" : "}");
}

enum { ROUTES_WORTH_AN_INDEX = 100 };

Bytes queries_answer_routes(Faults *faults, const Map *map, Bytes body) {
    QueryBatch batch;
    if (!read_batch(faults, map, body, BATCH_FIELDS, &batch))
        return (Bytes){0};
    const Map *view = map_view_for_routes(faults->work, &batch.changes, &batch.filter);
    Router *router = router_new_filtered(faults->work, view, batch.radius, &batch.filter, NULL);
    bool is_for_point = map_clearance(map, batch.radius) < SMALLEST_RADIUS;
    if (batch.count >= ROUTES_WORTH_AN_INDEX && !router_uses_field(router))
        index_cache_request(map->index_cache);
    Writer writer = {.work = faults->work};
    Drape drape = {0};
    write_raw(&writer, "{\"routes\":[");
    for (int i = 0; i < batch.count; i++) {
        Query query = batch.queries[i];
        write_comma(&writer, i);
        write_route(&writer, router, &drape, query,
                    (is_for_point ? router_find_shortest : router_find)(
                        router, point_of(map->plane, query.from), point_of(map->plane, query.to)));
    }
    write_raw(&writer, "]}\n");
    return writer_finish(&writer);
}

Bytes queries_answer_sight(Faults *faults, const Map *map, Bytes body) {
    QueryBatch batch;
    if (!read_batch(faults, map, body, reader_find_field(BATCH_FIELDS, "obstacles"), &batch))
        return (Bytes){0};
    Work *work = faults->work;
    const Map *view = map_view(work, &batch.changes, NULL);
    Writer writer = {.work = work};
    write_raw(&writer, "{\"visible\":[");
    for (int i = 0; i < batch.count; i++) {
        Point from = point_of(map->plane, batch.queries[i].from),
              to = point_of(map->plane, batch.queries[i].to);
        write_bool(&writer, i > 0 ? "," : "", line_of_sight_between(work, view, from, to));
    }
    write_raw(&writer, "]}\n");
    return writer_finish(&writer);
}
