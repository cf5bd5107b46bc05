#include "tests/bench/service.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

_Noreturn void die(const char *what, const char *why) {
    fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = count > 0 ? calloc(count, size) : malloc(1);
    if (!memory)
        die("memory", strerror(ENOMEM));
    return memory;
}

double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static size_t keep_reply(char *bytes, size_t size, size_t count, void *context) {
    Service *service = context;
    size_t total = service->reply_size + size * count;
    if (total >= service->reply_capacity) {
        service->reply_capacity = 2 * total + 1;
        service->reply = realloc(service->reply, service->reply_capacity);
        if (!service->reply)
            die("reading a reply", strerror(ENOMEM));
    }
    memcpy(service->reply + service->reply_size, bytes, size * count);
    service->reply[service->reply_size = total] = '\0';
    return size * count;
}

void service_start(Service *service, const char *binary) {
    int log[2];
    *service = (Service){.pid = pipe(log) == 0 ? fork() : -1};
    if (service->pid < 0)
        die(binary, strerror(errno));
    if (service->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(log[1], STDERR_FILENO);
        execl(binary, binary, "serve", "--listen", "127.0.0.1:0", "--db", ":memory:", "--threads", "1", NULL);
        die(binary, strerror(errno));
    }
    close(log[1]);
    char line[256] = {0};
    if (read(log[0], line, sizeof line - 1) <= 0 || !strstr(line, "listening on"))
        die("the service did not start", line);
    service->port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    service->curl = curl_easy_init();
    if (!service->curl || clock_getcpuclockid(service->pid, &service->cpu_clock) != 0)
        die(binary, "cannot set up its client and its clock");
    service->headers = curl_slist_append(NULL, "Expect:");
    curl_easy_setopt(service->curl, CURLOPT_HTTPHEADER, service->headers);
    curl_easy_setopt(service->curl, CURLOPT_PROXY, "");
    curl_easy_setopt(service->curl, CURLOPT_BUFFERSIZE, 512L << 10);
    curl_easy_setopt(service->curl, CURLOPT_WRITEFUNCTION, keep_reply);
    curl_easy_setopt(service->curl, CURLOPT_WRITEDATA, service);
}

void service_request(Service *service, const char *method, const char *path, const char *body) {
    char url[256];
    snprintf(url, sizeof url, "http://127.0.0.1:%d%s", service->port, path);
    curl_easy_setopt(service->curl, CURLOPT_URL, url);
    curl_easy_setopt(service->curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(service->curl, CURLOPT_POSTFIELDS, body);
    service->reply_size = 0;
    CURLcode result = curl_easy_perform(service->curl);
    long status = 0;
    curl_easy_getinfo(service->curl, CURLINFO_RESPONSE_CODE, &status);
    if (result != CURLE_OK || status >= 300)
        die(path, result != CURLE_OK ? curl_easy_strerror(result) : service->reply);
}

double service_time_routes(Service *service, const Trip *trips, int count, double radius) {
    enum { MAX_QUERY_BYTES = 128 };
    char *body = allocate((size_t)count + 1, MAX_QUERY_BYTES);
    char *end = body + sprintf(body, "{\"radius\":%g,\"queries\":[", radius);
    for (const Trip *trip = trips; trip < trips + count; trip++)
        end += sprintf(end, "{\"from\":{\"x\":%.3f,\"y\":%.3f},\"to\":{\"x\":%.3f,\"y\":%.3f}},",
                       trip->from_x, trip->from_y, trip->to_x, trip->to_y);
    sprintf(end - 1, "]}");
    double before = seconds_on(service->cpu_clock);
    service_request(service, "POST", "/v1/maps/level/routes", body);
    double seconds = seconds_on(service->cpu_clock) - before;
    free(body);
    return seconds;
}

double service_peak_megabytes(const Service *service) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)service->pid);
    FILE *status = fopen(line, "r");
    if (!status)
        die(line, strerror(errno));
    double kibibytes = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0)
            kibibytes = strtod(line + strlen("VmHWM:"), NULL);
    fclose(status);
    return kibibytes * 1024 / 1e6;
}

void service_stop(Service *service) {
    curl_easy_cleanup(service->curl);
    curl_slist_free_all(service->headers);
    free(service->reply);
    kill(service->pid, SIGTERM);
    waitpid(service->pid, NULL, 0);
}
