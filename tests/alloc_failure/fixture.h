// The test fixture: a whole server in this process, with a database on disk, and a client that allocates
// nothing.
#pragma once

#include "api/http/server.h"

typedef struct {
    char folder[64], file[96];
    Store *store;
    Repository *repository;
    ServerSettings settings;
    Server *server;
    int socket; // or -1
} Fixture;

typedef struct {
    const char *method, *path;
    const char *body; // in text, each ' is sent as "
    const char *type; // the Content-Type, or NULL for JSON
    size_t size;      // 0 if the body is text
} TestRequest;

typedef struct {
    int status; // 0 if the connection was closed with no response
    size_t size;
    char body[1 << 18];
} TestResponse;

void fixture_open(Fixture *fixture);
void fixture_close(Fixture *fixture);

// Returns once the client is connected, and the server has finished with the last request.
void fixture_wait_until_idle(Fixture *fixture);

void fixture_send(Fixture *fixture, TestRequest request, TestResponse *response);
