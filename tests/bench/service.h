// The service under test, as a child process. By default its database is in memory.
#pragma once

#include "tests/bench/client.h"
#include "tests/bench/common.h"
#include "tests/bench/maps.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    clockid_t cpu_clock;
    BenchClient client;
} ServiceProcess;

void service_start(ServiceProcess *service, const char *binary, int threads);
void service_stop(ServiceProcess *service);

// Like service_start, with a database in a file.
void service_start_on(ServiceProcess *service, const char *binary, int threads, const char *database);

void service_store_map(ServiceProcess *service, const char *id, const BenchMap *map);

// Returns the service's CPU time, in seconds, for routing the trips on the map "level". `fields` are the
// request's other members, as JSON with a comma after each.
double service_time_routes(ServiceProcess *service, const BenchMap *map, const Trip *trips, int count,
                           const char *fields);

// `measure` is "VmRSS:" for the service's resident memory, or "VmHWM:" for its peak.
double service_megabytes(const ServiceProcess *service, const char *measure);

// Waits for any work in the background to end.
void service_wait_until_idle(const ServiceProcess *service);
