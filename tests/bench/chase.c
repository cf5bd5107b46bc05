// A whole tick over HTTP, beside what plain jansson takes just to read that request and write that reply.
#include "tests/bench/benchmarks.h"
#include "tests/bench/level.h"
#include "tests/bench/service.h"

#include <jansson.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 4, WARM_UP_TICKS = 3, AGENT_TICKS = 200000, MAX_TICKS = 300 };

static const char HUNTER[] = "{\"radius\": 0.4, \"movement\": {\"speed\": 3.5, \"avoid\": false},"
                             " \"brain\": {\"do\": \"chase\"}}";

// In seconds, summed over the ticks.
typedef struct {
    double service_cpu, round_trip, jansson_cpu;
    long walking;
} Totals;

static json_t *random_floor(Level *level) {
    Trip trip = level_random_trip(level, 0.5);
    return json_pack("{sfsfsf}", "x", trip.from_x, "y", trip.from_y, "z", 0.0);
}

static json_t *first_snapshot(Level *level, int agent_count, int target_count) {
    json_t *agents = json_array(), *targets = json_array();
    level->random = 1;
    for (int i = 0; i < agent_count; i++)
        json_array_append_new(agents, json_pack("{sosssosiso}", "id", json_sprintf("m%d", i), "monster",
                                                "hunter", "position", random_floor(level), "hp", 100,
                                                "target", json_sprintf("p%d", i % target_count)));
    for (int i = 0; i < target_count; i++)
        json_array_append_new(
            targets, json_pack("{soso}", "id", json_sprintf("p%d", i), "position", random_floor(level)));
    return json_pack("{sssfsoso}", "map", "level", "dt", 1.0 / 30, "agents", agents, "targets", targets);
}

// Returns how many agents walked.
static long apply(json_t *snapshot, const json_t *reply) {
    if (json_array_size(json_object_get(reply, "problems")) > 0)
        die("a tick", "it has problems");
    long walking = 0;
    size_t index;
    json_t *decision;
    json_array_foreach (json_object_get(reply, "agents"), index, decision) {
        json_t *agent = json_array_get(json_object_get(snapshot, "agents"), index);
        json_object_set(agent, "position", json_object_get(decision, "position"));
        json_object_set(agent, "memory", json_object_get(decision, "memory"));
        walking += json_number_value(json_object_get(decision, "speed")) > 0;
    }
    return walking;
}

static void play_tick(Service *service, json_t *snapshot, Totals *totals) {
    // With 12 digits both sides write the numbers as the service does.
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(12);
    char *request = json_dumps(snapshot, flags);
    double service_before = seconds_on(service->cpu_clock), before = seconds_on(CLOCK_MONOTONIC);
    service_request(service, "POST", "/v1/tick", request);
    totals->round_trip += seconds_on(CLOCK_MONOTONIC) - before;
    json_t *reply = json_loads(service->reply, 0, NULL);

    before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    json_decref(json_loads(request, 0, NULL));
    free(json_dumps(reply, flags));
    totals->jansson_cpu += seconds_on(CLOCK_THREAD_CPUTIME_ID) - before;

    // Read last, so that it includes the service's tidying up after its reply.
    totals->service_cpu += seconds_on(service->cpu_clock) - service_before;
    totals->walking += apply(snapshot, reply);
    json_decref(reply);
    free(request);
}

static void measure(Service *service, Level *level, int agents, int targets) {
    service_request(service, "PUT", "/v1/maps/level?format=movingai", level->text);
    json_t *snapshot = first_snapshot(level, agents, targets);
    Totals first = {0}, warm_up = {0}, totals = {0};
    play_tick(service, snapshot, &first);
    for (int i = 1; i < WARM_UP_TICKS; i++)
        play_tick(service, snapshot, &warm_up);
    int ticks = AGENT_TICKS / agents < MAX_TICKS ? AGENT_TICKS / agents : MAX_TICKS;
    for (int i = 0; i < ticks; i++)
        play_tick(service, snapshot, &totals);
    json_decref(snapshot);
    double each = 1e6 / ticks / agents;
    printf("%7d %8d %12.2f %11.2f %9.2f %7.2f %7.0f%% %14.1f\n", agents, targets, totals.service_cpu * each,
           totals.round_trip * each, totals.jansson_cpu * each, totals.service_cpu / totals.jansson_cpu,
           100.0 * (double)totals.walking / ticks / agents, first.round_trip * 1e3);
    fflush(stdout);
}

void bench_chase(const char *binary, const char *maps) {
    Level level;
    if (!level_load(&level, maps, "den520d"))
        return;
    Service service;
    service_start(&service, binary);
    service_request(&service, "PUT", "/v1/monsters/hunter", HUNTER);
    printf("Agents chasing across den520d at 30 Hz, in microseconds per agent per tick.\n"
           "jansson: only loading that request and dumping that reply. ratio: service CPU / jansson.\n\n"
           " agents  targets  service CPU  round trip   jansson   ratio  walking  cold tick, ms\n");
    for (int agents = 100; agents <= 10000; agents *= 10)
        measure(&service, &level, agents, PLAYERS);
    for (int agents = 100; agents <= 10000; agents *= 10)
        measure(&service, &level, agents, agents);
    service_stop(&service);
    level_free(&level);
}
