#include "tests/bench/service.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define LISTENING "listening on http://127.0.0.1:"

void service_start_on(ServiceProcess *service, const char *binary, int threads, const char *database) {
    char count[16];
    snprintf(count, sizeof count, "%d", threads);
    int log[2];
    *service = (ServiceProcess){.pid = pipe(log) == 0 ? fork() : -1};
    if (service->pid < 0)
        die(binary, strerror(errno));
    if (service->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(log[1], STDERR_FILENO);
        execl(binary, binary, "serve", "--listen", "127.0.0.1:0", "--db", database, "--threads", count, NULL);
        die(binary, strerror(errno));
    }
    close(log[1]);
    char line[512] = {0};
    // Warnings may come first. The stream stays open, so that the service can go on logging.
    for (FILE *lines = fdopen(log[0], "r"); !strstr(line, LISTENING);)
        if (!lines || !fgets(line, sizeof line, lines))
            die("the service did not start", line);
    client_connect(&service->client, (int)strtol(strstr(line, LISTENING) + strlen(LISTENING), NULL, 10));
    if (clock_getcpuclockid(service->pid, &service->cpu_clock) != 0)
        die(binary, "cannot read its clock");
}

void service_start(ServiceProcess *service, const char *binary, int threads) {
    service_start_on(service, binary, threads, ":memory:");
}

void service_store_map(ServiceProcess *service, const char *id, const BenchMap *map) {
    char path[128];
    snprintf(path, sizeof path, "/v1/maps/%s%s%s", id, map->format ? "?format=" : "",
             map->format ? map->format : "");
    client_request(&service->client, "PUT", path, map_document(map));
}

static void write_place(FILE *out, const char *before, const BenchMap *map, Place place) {
    if (map_is_raw(map))
        fprintf(out, "%s{\"x\":%.3f,\"y\":%.3f,\"z\":%.3f}", before, place.x, place.height, place.y);
    else
        fprintf(out, "%s{\"x\":%.3f,\"y\":%.3f}", before, place.x, place.y);
}

double service_time_routes(ServiceProcess *service, const BenchMap *map, const Trip *trips, int count,
                           const char *fields) {
    char *body;
    FILE *out = text_open(&body);
    fprintf(out, "{%s\"queries\":[", fields);
    for (int i = 0; i < count; i++) {
        write_place(out, i > 0 ? "},{\"from\":" : "{\"from\":", map, trips[i].from);
        write_place(out, ",\"to\":", map, trips[i].to);
    }
    fputs("}]}", out);
    fclose(out);
    double before = clock_read(service->cpu_clock);
    client_request(&service->client, "POST", "/v1/maps/level/routes", body);
    double seconds = clock_read(service->cpu_clock) - before;
    free(body);
    return seconds;
}

static double read_status(const ServiceProcess *service, const char *measure) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)service->pid);
    FILE *status = fopen(line, "r");
    if (!status)
        die(line, strerror(errno));
    double number = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, measure, strlen(measure)) == 0)
            number = strtod(line + strlen(measure), NULL);
    fclose(status);
    return number;
}

double service_megabytes(const ServiceProcess *service, const char *measure) {
    return read_status(service, measure) * 1024 / 1e6;
}

void service_wait_until_idle(const ServiceProcess *service) {
    double before;
    do {
        before = clock_read(service->cpu_clock);
        clock_sleep(200);
    } while (clock_read(service->cpu_clock) - before > 0.001);
}

void service_stop(ServiceProcess *service) {
    client_close(&service->client);
    kill(service->pid, SIGTERM);
    waitpid(service->pid, NULL, 0);
}
