// The state that all of a running server's requests share.
#pragma once

#include "api/http/connection_table.h"
#include "api/http/in_flight.h"
#include "api/http/metrics.h"
#include "api/http/queues.h"
#include "api/http/scheduler.h"
#include "api/replica/follower.h"

typedef enum {
    SERVER_RUNNING,
    SERVER_DRAINING, // the server is unready, and closes each connection after its response
    SERVER_ABORTING, // it also refuses queued work, and cancels long ticks and simulations
} ServerPhase;

typedef struct {
    Repository *repository;
    const Follower *follower; // NULL unless this is a replica
    const Access *access;
    Queues *queues;
    Scheduler scheduler;
    Metrics *metrics;
    struct MHD_Response *no_memory; // the 503 for no memory, built in advance
    Workers workers;
    InFlightBudget in_flight;
    ConnectionTable connections;
    _Atomic(ServerPhase) phase;
    atomic_int requests_before_drain; // unfinished requests that began in SERVER_RUNNING
} ServerState;

static inline bool server_is_ready(const ServerState *server) {
    return server->phase == SERVER_RUNNING &&
           (!server->follower || follower_status(server->follower).is_ready);
}
