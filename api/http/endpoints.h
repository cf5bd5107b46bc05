// Which handler answers which request.
#pragma once

#include "api/http/access.h"
#include "api/http/exchange.h"
#include "api/http/lanes.h"

struct Endpoint {
    const char *method;
    const char *pattern; // a segment may be {kind}, {id}, {revision} or {file}
    void (*handle)(Exchange *exchange);
    Lane lane;
    Rights needs;
    bool takes_query;
    bool is_always_open; // it is answered however busy or unready the service is
};

// The first is the tick.
extern const Endpoint ENDPOINTS[];
extern const int ENDPOINT_COUNT;

static inline bool endpoints_is_edit(const Endpoint *endpoint) {
    return endpoint->lane == LANE_CLERK || endpoint->lane == LANE_BAKER;
}

// Sets the exchange's endpoint, its limits and what the path names, or adds a fault.
void endpoints_match(Exchange *exchange, const char *method, const char *path);

// False, with a fault, if a body of that size is too large.
bool endpoints_check_size(Exchange *exchange, uint64_t size);

// For one that is not answered at once. It has no job yet.
Errand endpoints_errand(const Exchange *exchange);

// In play.c.
void handle_tick(Exchange *exchange);
void handle_routes(Exchange *exchange);
void handle_sight(Exchange *exchange);
void handle_spawn(Exchange *exchange);

// In browse.c.
void handle_list(Exchange *exchange);
void handle_history(Exchange *exchange);
void handle_get(Exchange *exchange);
void handle_mesh(Exchange *exchange);
void handle_get_bundle(Exchange *exchange);

// In edit.c.
void handle_put(Exchange *exchange);
void handle_patch(Exchange *exchange);
void handle_delete(Exchange *exchange);
void handle_restore(Exchange *exchange);
void handle_put_bundle(Exchange *exchange);
void handle_post_bundle(Exchange *exchange);

// In purge.c.
void handle_purge(Exchange *exchange);

// In simulate.c.
void handle_simulate(Exchange *exchange);

// In operate.c.
void handle_health(Exchange *exchange);
void handle_readiness(Exchange *exchange);
void handle_metrics(Exchange *exchange);

// In describe.c.
void handle_openapi(Exchange *exchange);
void handle_schema(Exchange *exchange);

// In studio.c.
void handle_studio(Exchange *exchange);
