#include "api/http/server.h"

#include "api/http/connection.h"
#include "api/http/reception.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { IDLE_SECONDS = 120, DRAIN_MILLISECONDS = 5000, CONNECTION_BUFFER_BYTES = 128 << 10 };

struct Server {
    Service service;
    Reception reception;
    Desk desks[];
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

static bool add_desk(Server *server) {
    Service *service = &server->service;
    Desk *desk = &server->desks[server->reception.desk_count];
    // clang-format off
    desk->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL,
        connection_serve, service,
        MHD_OPTION_CONNECTION_LIMIT, 2U * MAX_CONNECTIONS, // never reached: the reception keeps the limit
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, reception_notice, desk,
        MHD_OPTION_NOTIFY_COMPLETED, connection_complete, service,
        MHD_OPTION_UNESCAPE_CALLBACK, connection_unescape, service,
        MHD_OPTION_END);
    // clang-format on
    server->reception.desk_count += desk->daemon != NULL;
    return desk->daemon;
}

static void free_server(Server *server) {
    for (int i = 0; i < server->reception.desk_count; i++)
        MHD_stop_daemon(server->desks[i].daemon);
    close(server->reception.listener);
    lanes_free(server->service.lanes);
    free(server);
}

Server *server_start(Address *address, int threads, Library *library) {
    int listener = listen_on(address);
    if (listener < 0)
        return NULL;
    Server *server = calloc(1, sizeof *server + (size_t)threads * sizeof(Desk));
    if (!server) {
        close(listener);
        return NULL;
    }
    *server = (Server){{.library = library, .lanes = lanes_start(), .crew = {threads}},
                       {listener, .desks = server->desks}};
    while (server->service.lanes && server->reception.desk_count < threads && add_desk(server))
        continue;
    if (server->reception.desk_count == threads && reception_open(&server->reception))
        return server;
    lanes_stop(server->service.lanes);
    free_server(server);
    errno = EAGAIN;
    return NULL;
}

void server_stop(Server *server) {
    server->service.stopping = true;
    reception_close(&server->reception);
    lanes_stop(server->service.lanes);
    for (int waited = 0; server->service.in_flight > 0 && waited < DRAIN_MILLISECONDS; waited++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    free_server(server);
}
