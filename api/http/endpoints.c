#include "api/http/endpoints.h"

#include "api/limits.h"

#include <string.h>

static const Endpoint ENDPOINTS[] = {
    {"POST", "/v1/tick", .handle = handle_tick},
    {"GET", "/healthz", handle_probe, .takes_query = true},
    {"GET", "/readyz", handle_probe, .takes_query = true},
    {"POST", "/v1/maps/{id}/routes", .handle = handle_routes},
    {"POST", "/v1/maps/{id}/sight", .handle = handle_sight},
    {"POST", "/v1/encounters/{id}/spawn", .handle = handle_spawn},
    {"GET", "/v1/{kind}", handle_list, .uses_store = true},
    {"GET", "/v1/{kind}/{id}", handle_get, .uses_store = true},
    {"PUT", "/v1/{kind}/{id}", handle_put, .uses_store = true, .takes_query = true},
    {"DELETE", "/v1/{kind}/{id}", handle_delete, .uses_store = true, .takes_query = true},
};

static bool is_word(const char *segment, size_t length, const char *word) {
    return strlen(word) == length && memcmp(segment, word, length) == 0;
}

static bool matches(Exchange *exchange, const char *pattern, const char *path) {
    exchange->id = NULL;
    while (*pattern == '/' && *path == '/') {
        size_t wanted = strcspn(++pattern, "/"), length = strcspn(++path, "/");
        if (is_word(pattern, wanted, "{kind}")) {
            exchange->kind = 0;
            while (exchange->kind < KIND_COUNT && !is_word(path, length, KINDS[exchange->kind].plural))
                exchange->kind++;
            if (exchange->kind == KIND_COUNT)
                return false;
        } else if (is_word(pattern, wanted, "{id}") && length > 0) {
            exchange->id = work_format(&exchange->work, "%.*s", (int)length, path);
        } else if (wanted != length || memcmp(pattern, path, length) != 0) {
            return false;
        }
        pattern += wanted;
        path += length;
    }
    return !*pattern && !*path;
}

static void check_request(Exchange *exchange) {
    Faults *faults = &exchange->faults;
    // A document with such an id cannot exist, so only putting one is a mistake in the id.
    if (exchange->id && !kinds_allows_id(exchange->id))
        faults_add(faults, exchange->endpoint->handle == handle_put ? 422 : 404, NULL, "bad_id",
                   "%s is not an id: use up to 64 of A-Z, a-z, 0-9, \"_\", \".\" and \"-\", with a letter or "
                   "digit first",
                   faults_quote(faults, exchange->id));
    if (exchange->query && !exchange->endpoint->takes_query)
        faults_add_unknown(faults, NULL, "unknown_field", "query parameter",
                           json_object_iter_key(json_object_iter(exchange->query)), NULL);
}

void endpoints_match(Exchange *exchange, const char *method, const char *path) {
    if (strcmp(method, "HEAD") == 0)
        method = "GET";
    for (const Endpoint *endpoint = ENDPOINTS; endpoint < ENDPOINTS + COUNT_OF(ENDPOINTS); endpoint++) {
        if (!matches(exchange, endpoint->pattern, path))
            continue;
        if (strcmp(endpoint->method, method) == 0) {
            exchange->endpoint = endpoint;
            exchange->allow = NULL;
            check_request(exchange);
            return;
        }
        exchange->allow = exchange->allow
                              ? work_format(&exchange->work, "%s, %s", exchange->allow, endpoint->method)
                              : endpoint->method;
    }
    Faults *faults = &exchange->faults;
    if (exchange->allow)
        faults_add(faults, 405, NULL, "wrong_method", "%s takes %s, not %s", faults_quote(faults, path),
                   exchange->allow, faults_quote(faults, method));
    else
        faults_add(faults, 404, NULL, "not_found", "there is nothing at %s", faults_quote(faults, path));
}

size_t endpoints_body_limit(const Exchange *exchange) {
    return exchange->endpoint->uses_store ? KINDS[exchange->kind].max_bytes : MAX_TICK_BYTES;
}

bool endpoints_edits_map(const Exchange *exchange) {
    const Endpoint *endpoint = exchange->endpoint;
    return (endpoint->handle == handle_put || endpoint->handle == handle_delete) &&
           exchange->kind == KIND_MAP;
}
