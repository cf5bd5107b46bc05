#include "api/http/connection.h"

#include "api/http/loopback.h"
#include "api/limits.h"
#include "api/log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Most clients cannot read a refusal until they have sent their whole body, so up to this much is read and
// dropped.
#define MAX_DRAINED_BYTES (512 * MIB)

typedef struct {
    Exchange exchange; // first, so that a stage can get from it to the rest
    Service *service;
    struct MHD_Connection *connection;
    int socket;
    const char *method, *path;
    uint64_t declared_size, received;
    char *buffer;
    size_t capacity;
    Bytes chunk; // the one being received
    Errand errand;
    bool handled;
} Request;

static const char *header(const Request *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

// Decoded, %00 would cut a path short and %2F would split it, and either could reach the wrong document.
size_t connection_unescape(void *service, struct MHD_Connection *connection, char *text) {
    (void)service;
    (void)connection;
    bool is_safe = !strstr(text, "%00") && !strstr(text, "%2F") && !strstr(text, "%2f");
    return is_safe ? MHD_http_unescape(text) : strlen(text);
}

static enum MHD_Result add_to_query(void *context, enum MHD_ValueKind kind, const char *key,
                                    const char *value) {
    (void)kind;
    Exchange *exchange = context;
    if (!*key && !value)
        return MHD_YES;
    if (!exchange->query)
        exchange->query = json_object();
    if (json_object_get(exchange->query, key))
        REFUSE(&exchange->faults, NULL, "duplicate", "%s is given twice",
               faults_subject(&exchange->faults, AT_KEY(&QUERY, key)));
    // A bare key is a switch that is on. Were it empty it would count as left out.
    json_object_set_new_nocheck(exchange->query, key, json_string_nocheck(value ? value : "true"));
    return MHD_YES;
}

// A header that comes twice is one list.
static enum MHD_Result add_condition(void *context, enum MHD_ValueKind kind, const char *key,
                                     const char *value) {
    (void)kind;
    Exchange *exchange = context;
    const char **tags = strcasecmp(key, "If-Match") == 0        ? &exchange->conditions.if_match
                        : strcasecmp(key, "If-None-Match") == 0 ? &exchange->conditions.if_none_match
                                                                : NULL;
    if (tags)
        *tags =
            work_format(&exchange->work, "%s%s%s", *tags ? *tags : "", *tags ? ", " : "", value ? value : "");
    return MHD_YES;
}

static void read_head(Exchange *exchange) {
    Request *request = (Request *)exchange;
    Faults *faults = &exchange->faults;
    const char *host = header(request, "Host"), *origin = header(request, "Origin");
    if (!loopback_allows_host(host) || !loopback_allows_origin(origin)) {
        bool host_is_wrong = !loopback_allows_host(host);
        faults_add(faults, 403, NULL, "not_loopback", "the %s %s is not a loopback name, such as localhost",
                   host_is_wrong ? "Host" : "Origin", faults_quote(faults, host_is_wrong ? host : origin));
        return;
    }
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_to_query, exchange);
    endpoints_match(exchange, request->method, request->path);
    if (faults->count > 0 || !endpoints_check_size(exchange, request->declared_size))
        return;
    if (exchange->endpoint->lane != LANE_AT_ONCE)
        MHD_get_connection_values(request->connection, MHD_HEADER_KIND, add_condition, exchange);
    exchange->body_type = header(request, "Content-Type");
    request->capacity = request->declared_size;
    exchange->body.data = request->buffer = work_bytes(&exchange->work, request->capacity);
}

static void keep_chunk(Exchange *exchange) {
    Request *request = (Request *)exchange;
    if (!endpoints_check_size(exchange, request->received))
        return;
    if (request->received > request->capacity) {
        request->capacity = 2 * request->received;
        request->buffer =
            memcpy(work_bytes(&exchange->work, request->capacity), request->buffer, exchange->body.size);
    }
    memcpy(request->buffer + exchange->body.size, request->chunk.data, request->chunk.size);
    exchange->body = (Bytes){request->buffer, request->received};
}

static enum MHD_Result send_answer(Request *request) {
    Exchange *exchange = &request->exchange;
    exchange_finish(exchange);
    struct MHD_Response *response = MHD_create_response_from_buffer(
        exchange->answer.size, (void *)exchange->answer.data, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    if (exchange->answer.size > 0) {
        MHD_add_response_header(response, "Content-Type", exchange->content_type);
        MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    }
    if (exchange->etag != NO_REVISION) {
        char tag[32];
        snprintf(tag, sizeof tag, "\"%lld\"", (long long)exchange->etag);
        MHD_add_response_header(response, "ETag", tag);
        MHD_add_response_header(response, "Cache-Control", "no-cache");
    }
    if (exchange->allow)
        MHD_add_response_header(response, "Allow", exchange->allow);
    enum MHD_Result result = MHD_queue_response(request->connection, (unsigned)exchange->status, response);
    MHD_destroy_response(response);
    return result;
}

static void refuse_while_stopping(Exchange *exchange) {
    faults_add(&exchange->faults, 503, NULL, "stopping", "the service is stopping");
}

// libmicrohttpd does not watch a suspended connection, so this looks for the client's hang-up itself.
static void check_wanted(Exchange *exchange) {
    const Request *request = (const Request *)exchange;
    char next;
    ssize_t size = recv(request->socket, &next, 1, MSG_PEEK | MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno == ECONNRESET))
        faults_add(&exchange->faults, 400, NULL, "hung_up",
                   "the client closed its side of the connection, so the work was dropped");
    else if (request->service->stopping)
        refuse_while_stopping(exchange);
}

static enum MHD_Result begin(Request *request) {
    Exchange *exchange = &request->exchange;
    exchange_begin(exchange, request->service->library);
    exchange->crew = &request->service->crew;
    exchange->check_wanted = check_wanted;
    const char *length = header(request, "Content-Length");
    request->declared_size = length ? strtoull(length, NULL, 10) : 0;
    exchange_run(exchange, read_head);
    // An answer from this first callback closes the connection, so only a refusal that saves an upload goes
    // now.
    if (exchange->faults.count > 0 &&
        (header(request, "Expect") || request->declared_size > MAX_DRAINED_BYTES))
        return send_answer(request);
    return MHD_YES;
}

static void suspend(void *context) {
    Request *request = context;
    request->socket =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    MHD_suspend_connection(request->connection);
}

static void handle_and_resume(void *context) {
    Request *request = context;
    Exchange *exchange = &request->exchange;
    exchange_run(exchange, request->service->stopping ? refuse_while_stopping : exchange->endpoint->handle);
    const Faults *faults = &exchange->faults;
    if (faults->status == 503 && faults->listed.count > 0 &&
        strcmp(faults->listed.items->code, "stopping") != 0)
        log_line("%s", faults->listed.items->detail);
    // Other work can take gigabytes, and freeing that on a request thread would hold up ticks.
    if (request->errand.lane != LANE_READER && request->errand.lane != LANE_CLERK)
        exchange_shed_memory(exchange);
    MHD_resume_connection(request->connection);
}

static enum MHD_Result handle(Request *request) {
    Exchange *exchange = &request->exchange;
    if (request->handled || exchange->faults.count > 0)
        return send_answer(request);
    request->handled = true;
    request->errand = endpoints_errand(exchange);
    request->errand.job = (Job){.accepted = suspend, .run = handle_and_resume, .context = request};
    bool is_slow = request->errand.lane != LANE_AT_ONCE;
    if (is_slow && lanes_submit(request->service->lanes, &request->errand))
        return MHD_YES;
    crew_enter(exchange->crew);
    exchange_run(exchange, is_slow ? refuse_while_stopping : exchange->endpoint->handle);
    crew_leave(exchange->crew);
    return send_answer(request);
}

enum MHD_Result connection_serve(void *service, struct MHD_Connection *connection, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state) {
    (void)version;
    Request *request = *state;
    if (!request) {
        request = *state = malloc(sizeof *request);
        if (!request)
            return MHD_NO;
        *request = (Request){.service = service, .connection = connection, .method = method, .path = path};
        ((Service *)service)->in_flight++;
        return begin(request);
    }
    if (*upload_size == 0)
        return handle(request);
    request->chunk = (Bytes){upload, *upload_size};
    request->received += *upload_size;
    *upload_size = 0;
    if (request->exchange.faults.count == 0)
        exchange_run(&request->exchange, keep_chunk);
    return request->received > MAX_DRAINED_BYTES ? MHD_NO : MHD_YES;
}

void connection_complete(void *service, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)connection;
    (void)reason;
    Request *request = *state;
    if (!request)
        return;
    arena_release(&request->exchange.work.arena);
    free(request);
    *state = NULL;
    ((Service *)service)->in_flight--;
}
