// The listening socket and the threads that serve it.
#pragma once

#include "api/documents/library.h"
#include "api/http/loopback.h"

typedef struct Server Server;

// A port of 0 in `address` becomes the one that the system chose. NULL, with errno set, on failure.
Server *server_start(Address *address, int threads, Library *library);

// Stops accepting, lets requests in flight finish, and frees the server.
void server_stop(Server *server);
