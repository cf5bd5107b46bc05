// What a running game asks. These read the catalog alone, and run on the request threads.
#include "api/http/endpoints.h"
#include "api/wire/queries_json.h"
#include "api/wire/reply_json.h"
#include "api/wire/reply_protobuf.h"
#include "api/wire/snapshot_protobuf.h"
#include "api/wire/spawn_json.h"
#include "service/tick.h"

#include <strings.h>

#define PROTOBUF_TYPE "application/x-protobuf"

// The service listens only once its documents are loaded, so to answer at all is to be ready.
void handle_probe(Exchange *exchange) {
    static const char OK[] = "{\"status\":\"ok\"}\n";
    exchange->answer = (Bytes){OK, sizeof OK - 1};
}

static bool is_protobuf(const char *type) {
    size_t length = strlen(PROTOBUF_TYPE);
    return type && strncasecmp(type, PROTOBUF_TYPE, length) == 0 && strchr("; \t", type[length]);
}

void handle_tick(Exchange *exchange) {
    Work *work = &exchange->work;
    const Catalog *catalog = library_catalog(exchange->library, work);
    bool protobuf = is_protobuf(exchange->body_type);
    PostedSnapshot request;
    if (!(protobuf ? snapshot_from_protobuf : snapshot_from_json)(&exchange->faults, catalog, exchange->body,
                                                                  &request))
        return;
    Reply reply = tick(work, exchange->crew, catalog, &request.snapshot);
    exchange->answer =
        protobuf ? reply_to_protobuf(work, &request.snapshot, &reply) : reply_to_json(work, &request, &reply);
    if (protobuf)
        exchange->content_type = PROTOBUF_TYPE;
}

static void handle_queries(Exchange *exchange, Bytes (*answer)(Faults *, const Map *, Bytes)) {
    const Map *map =
        catalog_find(library_catalog(exchange->library, &exchange->work), KIND_MAP, exchange->id);
    if (map)
        exchange->answer = answer(&exchange->faults, map, exchange->body);
    else
        kinds_refuse_missing(&exchange->faults, KIND_MAP, exchange->id);
}

void handle_routes(Exchange *exchange) {
    handle_queries(exchange, queries_answer_routes);
}

void handle_sight(Exchange *exchange) {
    handle_queries(exchange, queries_answer_sight);
}

void handle_spawn(Exchange *exchange) {
    const Catalog *catalog = library_catalog(exchange->library, &exchange->work);
    const Encounter *encounter = catalog_find(catalog, KIND_ENCOUNTER, exchange->id);
    if (encounter)
        exchange->answer = spawn_answer(&exchange->faults, catalog, encounter, exchange->body);
    else
        kinds_refuse_missing(&exchange->faults, KIND_ENCOUNTER, exchange->id);
}
