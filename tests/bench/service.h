// The service under test, as a child process with a database in memory.
#pragma once

#include "tests/bench/level.h"

#include <curl/curl.h>
#include <sys/types.h>
#include <time.h>

typedef struct {
    pid_t pid;
    clockid_t cpu_clock;
    int port;
    CURL *curl;
    struct curl_slist *headers;
    char *reply; // of the last request; it ends with a NUL
    size_t reply_size, reply_capacity;
} Service;

// Each ends the program if anything fails.
void service_start(Service *service, const char *binary);
void service_request(Service *service, const char *method, const char *path, const char *body);
void service_stop(Service *service);

// The seconds of its CPU that it takes to route the trips on the map "level".
double service_time_routes(Service *service, const Trip *trips, int count, double radius);

// The most memory that it has held.
double service_peak_megabytes(const Service *service);

_Noreturn void die(const char *what, const char *why);

// Zeroed.
void *allocate(size_t count, size_t size);

double seconds_on(clockid_t clock);
