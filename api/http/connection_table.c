#include "api/http/connection_table.h"

#include "api/base/log.h"
#include "service/base/memory_budget.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

// In milliseconds. SHORT_TIMEOUT is how late a client may be while others wait. ANONYMOUS_TIMEOUT is how long
// a new connection has to authenticate before it may be evicted.
enum { SHORT_TIMEOUT = 2000, ANONYMOUS_TIMEOUT = 300 };

bool connections_init(ConnectionTable *table, int limit, int sockets, double timeout_seconds) {
    *table = (ConnectionTable){limit, (int64_t)(timeout_seconds * 1000), .capacity = sockets,
                               .by_socket = calloc((size_t)sockets, sizeof(Connection))};
    pthread_mutex_init(&table->lock, NULL);
    return table->by_socket;
}

static void release_slot(ConnectionTable *table, Connection *connection) {
    if (!connection->io_thread)
        return;
    bool was_cut = atomic_exchange(&connection->phase, PHASE_NONE) == PHASE_CUT;
    table->closing -= was_cut;
    table->admitted -= !was_cut && !connection->is_overflow;
    table->count--;
    connection->io_thread->connection_count--;
    connection->io_thread = NULL;
    budget_release(CONNECTION_BUFFER_BYTES);
}

void connections_free(ConnectionTable *table) {
    for (int socket = 0; socket < table->end; socket++)
        release_slot(table, &table->by_socket[socket]);
    pthread_mutex_destroy(&table->lock);
    free(table->by_socket);
}

static void send_408(const ConnectionTable *table, int socket) {
    char problem[512], response[1024], detail[160];
    snprintf(detail, sizeof detail,
             "the request came too slowly: the limit is %g s for its head or a stall, and %d KiB a second",
             (double)table->timeout / 1000, MIN_BYTES_PER_SECOND >> 10);
    int size = snprintf(problem, sizeof problem,
                        "{\"type\":\"about:blank\",\"title\":\"Request Timeout\",\"status\":408,\"detail\":"
                        "\"%s\",\"errors\":[{\"pointer\":\"\",\"code\":\"timeout\",\"detail\":\"%s\"}]}\n",
                        detail, detail);
    size = snprintf(response, sizeof response,
                    "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Type: "
                    "application/problem+json\r\nContent-Length: %d\r\n\r\n%s",
                    size, problem);
    send(socket, response, (size_t)size, MSG_DONTWAIT);
}

// Shuts a connection down, unless its I/O thread has moved it past `phase` meanwhile. The I/O thread then
// sees the end of the stream, and closes the socket.
static bool cut(ConnectionTable *table, int socket, ConnectionPhase phase, CutCause cause) {
    static LogThrottle throttles[CUT_CAUSE_COUNT];
    if (!atomic_compare_exchange_strong(&table->by_socket[socket].phase, &phase, PHASE_CUT))
        return false;
    if (cause == CUT_SLOW && (phase == PHASE_HEAD || phase == PHASE_BODY))
        send_408(table, socket);
    // A linger of zero resets the connection. Otherwise the kernel would keep holding the rest of the
    // response.
    if (phase == PHASE_RESPONSE)
        setsockopt(socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    shutdown(socket, SHUT_RDWR);
    table->closing++;
    table->admitted -= !table->by_socket[socket].is_overflow;
    table->cuts[cause]++;
    if (cause != CUT_IDLE && log_throttle_allows(&throttles[cause]))
        log_event(LOG_WARN, NULL, "closed a connection %s",
                  cause == CUT_SLOW ? "whose client was too slow" : "to make room, at --max-connections");
    return true;
}

static bool waits_for_client(ConnectionPhase phase) {
    return phase != PHASE_NONE && phase != PHASE_HANDLER && phase != PHASE_CUT;
}

// Cuts the most overdue connection, preferring one that has not authenticated. Overflow connections are only
// being refused, so they all count as unauthenticated.
static bool evict_one(ConnectionTable *table, bool among_overflow) {
    int chosen = -1;
    int64_t now = table->now, worst = 0;
    ConnectionPhase chosen_phase = PHASE_NONE;
    for (int socket = 0; socket < table->end; socket++) {
        const Connection *connection = &table->by_socket[socket];
        ConnectionPhase phase = connection->phase;
        bool is_authenticated = connection->is_authenticated && !among_overflow;
        int64_t overdue = is_authenticated ? now - connection->credited_until - SHORT_TIMEOUT
                                           : now - connection->arrived - ANONYMOUS_TIMEOUT;
        overdue += overdue > 0 && !is_authenticated ? INT32_MAX : 0;
        if (waits_for_client(phase) && connection->is_overflow == among_overflow && overdue > worst) {
            chosen = socket;
            worst = overdue;
            chosen_phase = phase;
        }
    }
    return chosen >= 0 && cut(table, chosen, chosen_phase, CUT_CROWDED);
}

bool connections_have_room(ConnectionTable *table) {
    if (table->count < table->limit + MAX_OVERFLOW)
        return true;
    pthread_mutex_lock(&table->lock);
    if (table->closing < MAX_OVERFLOW / 2)
        evict_one(table, true);
    pthread_mutex_unlock(&table->lock);
    return false;
}

bool connections_add(ConnectionTable *table, int socket, IoThread *io_thread) {
    if (socket >= table->capacity)
        return false;
    pthread_mutex_lock(&table->lock);
    Connection *connection = &table->by_socket[socket];
    // The slot may still be in use: libmicrohttpd closes a socket without notice when it runs out of memory.
    release_slot(table, connection);
    connection->is_overflow = table->admitted >= table->limit && !evict_one(table, false);
    table->admitted += !connection->is_overflow;
    connection->is_authenticated = false;
    connection->history = (TickHistory){0};
    connection->arrived = table->now;
    connection->credited_until = connection->arrived;
    connection->io_thread = io_thread;
    io_thread->connection_count++;
    table->count++;
    table->end = socket >= table->end ? socket + 1 : table->end;
    budget_reserve(PRIORITY_ALWAYS, CONNECTION_BUFFER_BYTES);
    pthread_mutex_unlock(&table->lock);
    return true;
}

void connections_remove(ConnectionTable *table, int socket) {
    pthread_mutex_lock(&table->lock);
    release_slot(table, &table->by_socket[socket]);
    pthread_mutex_unlock(&table->lock);
}

void connections_on_notify(void *io_thread, struct MHD_Connection *mhd, void **connection,
                           enum MHD_ConnectionNotificationCode code) {
    ConnectionTable *table = ((IoThread *)io_thread)->table;
    int socket = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    pthread_mutex_lock(&table->lock);
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        ((IoThread *)io_thread)->id = pthread_self();
        *connection = &table->by_socket[socket];
        table->by_socket[socket].phase = PHASE_NEW;
    } else {
        release_slot(table, *connection);
    }
    pthread_mutex_unlock(&table->lock);
}

// Only the kernel knows whether a client is reading, since its buffer can hold megabytes of a response.
static int64_t milliseconds_since_sent(int socket) {
#ifdef __linux__
    struct tcp_info info;
    if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0)
        return info.tcpi_last_data_sent;
#endif
    (void)socket;
    return 0;
}

static bool has_timed_out(const ConnectionTable *table, int socket, ConnectionPhase phase) {
    const Connection *connection = &table->by_socket[socket];
    int64_t now = table->now, timeout = table->timeout;
    if (phase == PHASE_IDLE)
        return now - connection->credited_until > IDLE_SECONDS * 1000;
    if (now < table->short_timeout_until && timeout > SHORT_TIMEOUT)
        timeout = SHORT_TIMEOUT;
    return now - connection->credited_until > timeout ||
           (phase == PHASE_RESPONSE && now - connection->entered > timeout &&
            milliseconds_since_sent(socket) > timeout);
}

void connections_sweep(ConnectionTable *table, int64_t milliseconds_passed) {
    table->now += milliseconds_passed;
    pthread_mutex_lock(&table->lock);
    for (int socket = 0; socket < table->end; socket++) {
        ConnectionPhase phase = table->by_socket[socket].phase;
        if (waits_for_client(phase) && has_timed_out(table, socket, phase))
            cut(table, socket, phase, phase == PHASE_IDLE || phase == PHASE_NEW ? CUT_IDLE : CUT_SLOW);
    }
    pthread_mutex_unlock(&table->lock);
}

void connections_shorten_timeout(ConnectionTable *table) {
    table->short_timeout_until = table->now + SHORT_TIMEOUT;
}

bool connections_have_request(ConnectionTable *table) {
    bool is_busy = false;
    pthread_mutex_lock(&table->lock);
    for (int socket = 0; socket < table->end && !is_busy; socket++) {
        ConnectionPhase phase = table->by_socket[socket].phase;
        is_busy = phase >= PHASE_HEAD && phase != PHASE_CUT;
    }
    pthread_mutex_unlock(&table->lock);
    return is_busy;
}

Connection *connection_of(struct MHD_Connection *mhd) {
    return MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

int connection_socket(const Connection *connection) {
    return (int)(connection - connection->io_thread->table->by_socket);
}

static int64_t milliseconds_for(size_t bytes) {
    return (int64_t)bytes * 1000 / MIN_BYTES_PER_SECOND;
}

bool connection_set_phase(Connection *connection, ConnectionPhase phase, size_t bytes) {
    int64_t now = connection->io_thread->table->now;
    connection->entered = now;
    connection->credited_until = now + milliseconds_for(bytes);
    ConnectionPhase before = connection->phase;
    return before != PHASE_CUT && atomic_compare_exchange_strong(&connection->phase, &before, phase);
}

// Received bytes earn credit only for time that has passed. Otherwise a fast start would allow a long stall.
void connection_credit_bytes(Connection *connection, size_t bytes) {
    int64_t now = connection->io_thread->table->now,
            credited = connection->credited_until + milliseconds_for(bytes);
    connection->credited_until = credited < now ? credited : now;
}
