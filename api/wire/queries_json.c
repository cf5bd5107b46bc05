#include "api/wire/queries_json.h"

#include "api/wire/json/reader.h"
#include "api/wire/json/writer.h"
#include "service/base/spelling.h"
#include "service/nav/doors.h"
#include "service/nav/drape.h"
#include "service/nav/index/cache.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/routing/router.h"
#include "service/nav/walls.h"

typedef struct {
    Vec3 from, to;
} Query;

typedef struct {
    double radius;
    json_t *closed_doors, *list;
    const Query *queries;
    int count;
    const Map *map; // with `closed_doors` closed
} QueryBatch;

// Sight queries use this table without its first row.
static const Field BATCH_FIELDS[] = {
    NUMBER_FIELD("radius", offsetof(QueryBatch, radius), 0, MAX_RADIUS, 0),
    FIELD("closed_doors", FIELD_LIST, offsetof(QueryBatch, closed_doors), 0),
    FIELD("queries", FIELD_LIST, offsetof(QueryBatch, list), 0),
    {0},
};

static const Field QUERY_FIELDS[] = {
    FIELD("from", FIELD_VECTOR, offsetof(Query, from), REQUIRED),
    FIELD("to", FIELD_VECTOR, offsetof(Query, to), REQUIRED),
    {0},
};

// An unknown door is an error here: unlike a tick's reply, these responses have no list of problems.
static void check_door(Faults *faults, const Map *map, const char *id, int index) {
    if (!id || doors_find(map, id))
        return;
    Spelling spelling = spelling_of(id, strlen(id));
    for (int i = 0; faults->count < MAX_FAULTS && i < map->door_count; i++)
        spelling_offer(&spelling, map->doors[i].id);
    faults_add_unknown_stored(faults, AT_INDEX(AT_KEY(NULL, "closed_doors"), index), "unknown_door", "door",
                              id, spelling.nearest);
}

static bool read_batch(Faults *faults, const Map *map, Bytes body, const Field *fields, QueryBatch *batch) {
    *batch = (QueryBatch){0};
    json_t *root = parse_json_within(faults, body, MAX_TICK_ELEMENTS);
    if (!root)
        return false;
    read_object(faults, root, NULL, fields, batch);
    const char **doors = read_ids(faults, batch->closed_doors, AT_KEY(NULL, "closed_doors"));
    int door_count = (int)json_array_size(batch->closed_doors);
    for (int i = 0; i < door_count; i++)
        check_door(faults, map, doors[i], i);
    batch->queries = read_list(faults, batch->list, AT_KEY(NULL, "queries"), QUERY_FIELDS, sizeof(Query));
    batch->count = (int)json_array_size(batch->list);
    if (faults->count > 0)
        return false;
    batch->map = doors_close(faults->work, map, doors, door_count);
    return true;
}

static void write_route(Writer *writer, const Map *map, Drape *drape, Query query, Route route) {
    Plane plane = map->plane;
    write_text(writer, "{\"status\":", route.complete ? "complete" : "partial");
    write_number(writer, ",\"length\":", quantize(route_length(route.points, route.count)));
    write_vector(writer, ",\"points\":[", query.from);
    for (int i = 1; i < route.count; i++) {
        drape_leg(writer->work, map, route.points[i - 1], route.points[i], drape);
        for (int j = 0; j < drape->points.count; j++)
            write_vector(
                writer, ",",
                world_of(plane, vec2_quantize(drape->points.items[j].at), drape->points.items[j].height));
        bool is_goal = route.complete && i == route.count - 1;
        write_vector(writer, ",",
                     is_goal ? query.to
                             : world_of(plane, vec2_quantize(route.points[i].at), route.points[i].height));
    }
    write_raw(writer, "]}");
}

enum { ROUTES_WORTH_AN_INDEX = 100 };

Bytes queries_answer_routes(Faults *faults, const Map *map, Bytes body) {
    QueryBatch batch;
    if (!read_batch(faults, map, body, BATCH_FIELDS, &batch))
        return (Bytes){0};
    Router *router = router_new(faults->work, batch.map, batch.radius);
    bool is_for_point = map_clearance(map, batch.radius) < SMALLEST_RADIUS;
    if (batch.count >= ROUTES_WORTH_AN_INDEX)
        index_cache_request(map->index_cache);
    Writer writer = {.work = faults->work};
    Drape drape = {0};
    write_raw(&writer, "{\"routes\":[");
    for (int i = 0; i < batch.count; i++) {
        Query query = batch.queries[i];
        write_comma(&writer, i);
        write_route(&writer, batch.map, &drape, query,
                    (is_for_point ? router_find_shortest : router_find)(
                        router, point_of(map->plane, query.from), point_of(map->plane, query.to)));
    }
    write_raw(&writer, "]}\n");
    return writer_finish(&writer);
}

Bytes queries_answer_sight(Faults *faults, const Map *map, Bytes body) {
    QueryBatch batch;
    if (!read_batch(faults, map, body, BATCH_FIELDS + 1, &batch))
        return (Bytes){0};
    Work *work = faults->work;
    Writer writer = {.work = work};
    write_raw(&writer, "{\"visible\":[");
    for (int i = 0; i < batch.count; i++) {
        Point from = point_of(map->plane, batch.queries[i].from),
              to = point_of(map->plane, batch.queries[i].to);
        write_bool(&writer, i > 0 ? "," : "", line_of_sight_between(work, batch.map, from, to));
    }
    write_raw(&writer, "]}\n");
    return writer_finish(&writer);
}
