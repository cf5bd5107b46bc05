// Takes a request from libmicrohttpd's callbacks to its handler, and the answer back.
#pragma once

#include "api/documents/library.h"
#include "api/http/worker.h"

#include <microhttpd.h>

// The callbacks' closure.
typedef struct {
    Library *library;
    // All edits of a document go to the same worker, so a slow one never lands on top of a later one.
    Worker *baker; // edits of maps
    Worker *clerk; // the rest of the store's work, which so never waits for a bake
    atomic_int in_flight;
} Service;

enum MHD_Result connection_serve(void *service, struct MHD_Connection *connection, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);

void connection_complete(void *service, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason);

size_t connection_unescape(void *service, struct MHD_Connection *connection, char *text);
