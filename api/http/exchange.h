// One request and its answer. Everything in it lives in its arena, until the answer is sent.
#pragma once

#include "api/documents/library.h"

#include <jansson.h>

typedef struct Endpoint Endpoint;

typedef struct {
    Work work;
    Faults faults; // if there are any, they are the answer
    Library *library;

    const Endpoint *endpoint;
    Kind kind;        // for an endpoint of documents
    const char *id;   // likewise
    json_t *query;    // an object of text values, or NULL
    bool conditional; // it has If-Match or If-None-Match
    Bytes body;

    int status;
    const char *content_type;
    Bytes answer;
    const char *allow; // the header, for a 405
} Exchange;

// Runs one stage of the exchange. Running out of memory or steps becomes a fault.
void exchange_run(Exchange *exchange, void (*stage)(Exchange *));

// Turns the faults, if there are any, into an answer of application/problem+json.
void exchange_finish(Exchange *exchange);

// Finishes the exchange, and gives all of its memory but the answer back to the system.
void exchange_shed_memory(Exchange *exchange);
