// Takes a request from libmicrohttpd's callbacks to its handler, and the answer back.
#pragma once

#include "api/http/endpoints.h"

#include <microhttpd.h>

// The callbacks' closure.
typedef struct {
    Library *library;
    Lanes *lanes;
    Crew crew;
    atomic_int in_flight;
    atomic_bool stopping;
} Service;

enum MHD_Result connection_serve(void *service, struct MHD_Connection *connection, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);

void connection_complete(void *service, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason);

size_t connection_unescape(void *service, struct MHD_Connection *connection, char *text);
