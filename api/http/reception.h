// Accepts connections, and hands each to the thread that has the fewest. Left to race for them,
// libmicrohttpd's threads split sixteen as 8, 5, 2 and 1.
#pragma once

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// Those past it wait to be accepted.
enum { MAX_CONNECTIONS = 1020 };

// A daemon with one thread, and no socket to listen on.
typedef struct {
    struct MHD_Daemon *daemon;
    atomic_int connections;
} Desk;

typedef struct {
    int listener;
    Desk *desks;
    int desk_count;
    atomic_bool is_closing;
    pthread_t thread;
} Reception;

// A daemon's MHD_OPTION_NOTIFY_CONNECTION, with its desk as the closure.
void reception_notice(void *desk, struct MHD_Connection *connection, void **state,
                      enum MHD_ConnectionNotificationCode code);

// False if its thread cannot start.
bool reception_open(Reception *reception);

// From here on, new connections are refused.
void reception_close(Reception *reception);
