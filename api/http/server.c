#include "api/http/server.h"

#include "api/http/connection.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { IDLE_SECONDS = 120, DRAIN_MILLISECONDS = 5000, CONNECTION_BUFFER_BYTES = 128 << 10 };

struct Server {
    Service service;
    struct MHD_Daemon *daemon;
};

// Our own, since libmicrohttpd does not say why a port cannot be had.
static int listen_on(Address *address) {
    int listener = socket(address->any.sa_family, SOCK_STREAM, 0), on = 1;
    if (listener < 0)
        return -1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(listener, &address->any, address->size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &address->any, &address->size) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

// In place of MHD_quiesce_daemon, which races with the library's own threads and now and then aborts.
static enum MHD_Result admit(void *server, const struct sockaddr *peer, socklen_t size) {
    (void)peer;
    (void)size;
    return ((Server *)server)->service.stopping ? MHD_NO : MHD_YES;
}

static struct MHD_Daemon *start_daemon(Server *server, int listener, int threads) {
    Service *service = &server->service;
    // clang-format off
    return MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, admit, server,
                            connection_serve, service,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_THREAD_POOL_SIZE, (unsigned)(threads > 1 ? threads : 0),
                            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_BYTES,
                            MHD_OPTION_NOTIFY_COMPLETED, connection_complete, service,
                            MHD_OPTION_UNESCAPE_CALLBACK, connection_unescape, service,
                            MHD_OPTION_END);
    // clang-format on
}

static void free_server(Server *server) {
    lanes_free(server->service.lanes);
    free(server);
}

Server *server_start(Address *address, int threads, Library *library) {
    int listener = listen_on(address);
    if (listener < 0)
        return NULL;
    Server *server = malloc(sizeof *server);
    if (server) {
        Service *service = &server->service;
        *server = (Server){.service = {.library = library, .lanes = lanes_start(), .crew = {threads}}};
        server->daemon = service->lanes ? start_daemon(server, listener, threads) : NULL;
        if (server->daemon)
            return server;
        lanes_stop(service->lanes);
        free_server(server);
    }
    close(listener);
    errno = EAGAIN;
    return NULL;
}

void server_stop(Server *server) {
    server->service.stopping = true;
    lanes_stop(server->service.lanes);
    for (int waited = 0; server->service.in_flight > 0 && waited < DRAIN_MILLISECONDS; waited++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    MHD_stop_daemon(server->daemon);
    free_server(server);
}
