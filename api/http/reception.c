#include "api/http/reception.h"

#include <errno.h>
#include <sys/socket.h>
#include <time.h>

void reception_notice(void *desk, struct MHD_Connection *connection, void **state,
                      enum MHD_ConnectionNotificationCode code) {
    (void)connection;
    (void)state;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED)
        ((Desk *)desk)->connections--;
}

static int count_connections(const Reception *reception) {
    int count = 0;
    for (int i = 0; i < reception->desk_count; i++)
        count += reception->desks[i].connections;
    return count;
}

static Desk *quietest(const Reception *reception) {
    Desk *best = reception->desks;
    for (Desk *desk = best + 1; desk < reception->desks + reception->desk_count; desk++)
        best = desk->connections < best->connections ? desk : best;
    return best;
}

// False if there is no room for one now.
static bool admit(Reception *reception) {
    if (count_connections(reception) >= MAX_CONNECTIONS)
        return false;
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    int socket = accept(reception->listener, (struct sockaddr *)&peer, &size);
    if (socket < 0)
        return errno == ECONNABORTED;
    Desk *desk = quietest(reception);
    desk->connections++;
    // It closes a socket that it cannot take.
    if (MHD_add_connection(desk->daemon, socket, (struct sockaddr *)&peer, size) != MHD_YES)
        desk->connections--;
    return true;
}

static void *receive(void *subject) {
    Reception *reception = subject;
    while (!reception->is_closing)
        if (!admit(reception))
            nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    return NULL;
}

bool reception_open(Reception *reception) {
    return pthread_create(&reception->thread, NULL, receive, reception) == 0;
}

void reception_close(Reception *reception) {
    reception->is_closing = true;
    shutdown(reception->listener, SHUT_RDWR); // which wakes `accept`
    pthread_join(reception->thread, NULL);
}
