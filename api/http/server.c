#include "api/http/server.h"

#include "api/base/clock.h"
#include "api/base/machine.h"
#include "api/http/acceptor.h"
#include "api/http/callbacks.h"
#include "api/http/router.h"
#include "api/http/server_state.h"

#include <errno.h>
#include <stdlib.h>

// The open files that are not connections: the database, the log, a replica's source, and each I/O thread's
// own.
enum { OTHER_FILES = 32, FILES_PER_IO_THREAD = 3 };

// While the server stops, a game that ticks at least this often gets one more response, which closes its
// connection.
#define RECONNECT_GRACE_SECONDS 0.25

// How long the last refusals have to be sent, once --stop-timeout has passed.
#define REFUSAL_GRACE_SECONDS 1.0

struct Server {
    const ServerSettings *settings;
    ServerState state;
    Acceptor acceptor;
    IoThread io_threads[];
};

static bool add_io_thread(Server *server) {
    ServerState *state = &server->state;
    IoThread *io_thread = &server->io_threads[server->acceptor.io_thread_count];
    io_thread->table = &state->connections;
    // The connection table enforces the connection limit and the timeouts, so libmicrohttpd's own are out of
    // reach.
    // clang-format off
    io_thread->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL,
        callbacks_on_request, state,
        MHD_OPTION_CONNECTION_LIMIT, 2U * (unsigned)state->connections.capacity,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, connections_on_notify, io_thread,
        MHD_OPTION_URI_LOG_CALLBACK, callbacks_on_request_line, state,
        MHD_OPTION_NOTIFY_COMPLETED, callbacks_on_completed, state,
        MHD_OPTION_UNESCAPE_CALLBACK, callbacks_unescape, state,
        MHD_OPTION_END);
    // clang-format on
    server->acceptor.io_thread_count += io_thread->daemon != NULL;
    return io_thread->daemon;
}

// The queues must have stopped.
static void free_server(Server *server) {
    for (int i = 0; i < server->acceptor.io_thread_count; i++)
        MHD_stop_daemon(server->io_threads[i].daemon);
    queues_free(server->state.queues);
    scheduler_free(&server->state.scheduler);
    connections_free(&server->state.connections);
    if (server->state.no_memory)
        MHD_destroy_response(server->state.no_memory);
    free(server->state.metrics);
    free(server);
}

// Lowers max_connections to fit the limit on open files. Returns that limit, or 0 if it leaves room for no
// connection.
static int fit_connections(ServerSettings *settings) {
    int others = MAX_OVERFLOW + OTHER_FILES + FILES_PER_IO_THREAD * settings->threads;
    int files = machine_raise_file_limit(settings->max_connections + others);
    settings->max_connections = files - others;
    return files > others ? files : 0;
}

Server *server_start(ServerSettings *settings, Repository *repository, const Follower *follower) {
    int files = fit_connections(settings);
    errno = EMFILE;
    Server *server =
        files > 0 ? calloc(1, sizeof *server + (size_t)settings->threads * sizeof(IoThread)) : NULL;
    if (!server)
        return NULL;
    ServerState *state = &server->state;
    *server =
        (Server){settings,
                 {repository, follower, &settings->access, .metrics = metrics_new(ENDPOINTS, ENDPOINT_COUNT),
                  .no_memory = callbacks_no_memory_response(), .workers = {settings->threads},
                  .in_flight = {.limit = settings->max_in_flight}},
                 {.connections = &state->connections, .io_threads = server->io_threads}};
    scheduler_init(&state->scheduler, settings->threads);
    // Each queue holds at most an eighth of the connections, so waiting requests cannot use them all.
    if (connections_init(&state->connections, settings->max_connections, files, settings->timeout) &&
        state->metrics && state->no_memory)
        state->queues = queues_start(settings->threads, 1 + settings->max_connections / 8);
    while (state->queues && server->acceptor.io_thread_count < settings->threads && add_io_thread(server))
        continue;
    errno = EAGAIN;
    if (server->acceptor.io_thread_count == settings->threads &&
        acceptor_start(&server->acceptor, &settings->listen))
        return server;
    int cause = errno;
    queues_stop(state->queues);
    free_server(server);
    errno = cause;
    return NULL;
}

static bool keep_waiting(ServerState *state, bool is_unfinished, double deadline) {
    if (!is_unfinished || clock_seconds() >= deadline)
        return false;
    connections_shorten_timeout(&state->connections);
    clock_sleep(2);
    return true;
}

void server_stop(Server *server) {
    ServerState *state = &server->state;
    ConnectionTable *connections = &state->connections;
    state->phase = SERVER_DRAINING;
    clock_sleep((int)(server->settings->stop_delay * 1000));
    double deadline = clock_seconds() + server->settings->stop_timeout;
    // Earlier requests keep the process alive in any case, so meanwhile it goes on accepting probes and
    // games.
    while (keep_waiting(state, state->requests_before_drain > 0, deadline))
        continue;
    acceptor_stop_listening(&server->acceptor);
    double grace_end = clock_seconds() + RECONNECT_GRACE_SECONDS;
    while (keep_waiting(state, connections->count > 0, grace_end) ||
           keep_waiting(state, connections_have_request(connections), deadline))
        continue;
    state->phase = SERVER_ABORTING;
    queues_stop(state->queues);
    deadline = clock_seconds() + REFUSAL_GRACE_SECONDS;
    while (keep_waiting(state, connections_have_request(connections), deadline))
        continue;
    acceptor_stop(&server->acceptor);
    free_server(server);
}
