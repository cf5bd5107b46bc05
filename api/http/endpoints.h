// Which handler answers which request.
#pragma once

#include "api/http/exchange.h"

struct Endpoint {
    const char *method;
    const char *pattern; // a segment may be {kind} or {id}
    void (*handle)(Exchange *exchange);
    bool uses_store; // then it may be slow, and runs off the request threads
    bool takes_query;
};

// Sets the exchange's endpoint, kind and id, or adds a fault.
void endpoints_match(Exchange *exchange, const char *method, const char *path);

size_t endpoints_body_limit(const Exchange *exchange);
bool endpoints_edits_map(const Exchange *exchange);

// In play.c.
void handle_probe(Exchange *exchange);
void handle_tick(Exchange *exchange);
void handle_routes(Exchange *exchange);
void handle_sight(Exchange *exchange);
void handle_spawn(Exchange *exchange);

// In edit.c.
void handle_list(Exchange *exchange);
void handle_get(Exchange *exchange);
void handle_put(Exchange *exchange);
void handle_delete(Exchange *exchange);
