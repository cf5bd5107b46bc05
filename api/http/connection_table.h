// The table of open connections, with their limit and their timeouts. libmicrohttpd's own timeout counts only
// silence, which a client that trickles bytes (Slowloris) would evade, so this enforces a minimum transfer
// rate.
//
// The acceptor thread adds connections and sweeps the table. Each connection's I/O thread advances its phase.
#pragma once

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// This many connections are accepted past the limit, so that they can be sent a 503 and probes still get
// through.
enum { MAX_OVERFLOW = 64 };

enum { CONNECTION_BUFFER_BYTES = 128 << 10, IDLE_SECONDS = 120, MIN_BYTES_PER_SECOND = 16 << 10 };

typedef enum {
    PHASE_NONE,
    PHASE_NEW,
    PHASE_IDLE, // between requests
    PHASE_HEAD,
    PHASE_BODY,
    PHASE_HANDLER, // the only phase in which the server is not waiting for the client
    PHASE_RESPONSE,
    PHASE_CUT,
} ConnectionPhase;

typedef enum { CUT_IDLE, CUT_SLOW, CUT_CROWDED, CUT_CAUSE_COUNT } CutCause;

typedef struct ConnectionTable ConnectionTable;

// A libmicrohttpd daemon with one thread and no listening socket.
typedef struct {
    struct MHD_Daemon *daemon;
    ConnectionTable *table;
    atomic_int connection_count;
    _Atomic(pthread_t) id; // set when its first connection starts
} IoThread;

// What a connection's last tick on a worker thread showed. Each member is 0 before the first.
typedef struct {
    size_t long_body_size; // 0 unless the tick was long
    double memory_per_body_byte;
    double refused_seconds; // the processor time that it took, if it passed a limit
} TickHistory;

typedef struct {
    _Atomic(ConnectionPhase) phase;
    _Atomic(int64_t) credited_until; // the client is late by the time since this; each byte advances it
    _Atomic(int64_t) entered;        // when the phase began
    atomic_bool is_authenticated;    // a request on it has passed the access check
    bool is_overflow;
    TickHistory history;
    int64_t arrived;
    IoThread *io_thread; // NULL if this slot is free
} Connection;

struct ConnectionTable {
    int limit;
    int64_t timeout;
    // A clock in milliseconds that only sweeps advance, so a pause of the whole process makes no client late.
    _Atomic(int64_t) now;
    _Atomic(int64_t) short_timeout_until;
    atomic_int count;
    _Atomic(int64_t) cuts[CUT_CAUSE_COUNT];

    pthread_mutex_t lock; // while this is held, no socket in the table is closed
    Connection *by_socket;
    int capacity, end;
    // parts of `count`: those that have been cut, and the rest that are within the limit
    int closing, admitted;
};

// `sockets` is one more than the highest possible descriptor. Returns false if there is no memory.
bool connections_init(ConnectionTable *table, int limit, int sockets, double timeout_seconds);
void connections_free(ConnectionTable *table);

// At the limit, both of these evict a connection that is keeping the server waiting, if there is one.
bool connections_have_room(ConnectionTable *table);
bool connections_add(ConnectionTable *table, int socket, IoThread *io_thread);

// Undoes connections_add, for a socket that its I/O thread would not take.
void connections_remove(ConnectionTable *table, int socket);

// The callback for MHD_OPTION_NOTIFY_CONNECTION. Its closure is the IoThread.
void connections_on_notify(void *io_thread, struct MHD_Connection *mhd, void **connection,
                           enum MHD_ConnectionNotificationCode code);

// Advances the table's clock, and cuts the connections that have timed out.
void connections_sweep(ConnectionTable *table, int64_t milliseconds_passed);

// Shortens the timeout for a while, because other requests need the memory that stalled transfers hold.
void connections_shorten_timeout(ConnectionTable *table);

// Whether any request is under way.
bool connections_have_request(ConnectionTable *table);

Connection *connection_of(struct MHD_Connection *mhd);
int connection_socket(const Connection *connection);

// Begins a phase, with extra time to transfer `bytes`. Returns false if the connection has been cut.
bool connection_set_phase(Connection *connection, ConnectionPhase phase, size_t bytes);
void connection_credit_bytes(Connection *connection, size_t bytes);
