#include "tests/alloc_failure/fixture.h"

#include "api/base/limits.h"
#include "tests/unit/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

void fixture_open(Fixture *fixture) {
    *fixture =
        (Fixture){.folder = P_tmpdir "/prowl-XXXXXX",
                  .settings = {.threads = 1, .max_connections = 64, .max_in_flight = 64 * MIB, .timeout = 60},
                  .socket = -1};
    assert_non_null(mkdtemp(fixture->folder));
    snprintf(fixture->file, sizeof fixture->file, "%s/prowl.db", fixture->folder);
    assert_true(address_parse("127.0.0.1:0", -1, &fixture->settings.listen));
    StoreError error;
    fixture->store = store_open(fixture->file, STORE_OWNER, &error);
    assert_non_null(fixture->store);
    fixture->repository = repository_open(fixture->store, LOAD_DOCUMENTS, fixture->settings.threads, &error);
    assert_non_null(fixture->repository);
    fixture->server = server_start(&fixture->settings, fixture->repository, NULL);
    assert_non_null(fixture->server);
    fixture_wait_until_idle(fixture);
}

static void disconnect(Fixture *fixture) {
    if (fixture->socket >= 0)
        close(fixture->socket);
    fixture->socket = -1;
}

void fixture_close(Fixture *fixture) {
    disconnect(fixture);
    server_stop(fixture->server);
    repository_close(fixture->repository);
    store_close(fixture->store);
    assert_int_equal(unlink(fixture->file), 0);
    char revision_file[sizeof fixture->file + sizeof "-revision"];
    snprintf(revision_file, sizeof revision_file, "%s-revision", fixture->file);
    unlink(revision_file); // the file exists only after an edit
    assert_int_equal(rmdir(fixture->folder), 0);
}

static void send_request(const Fixture *fixture, TestRequest request) {
    static char text[1 << 14];
    size_t size = request.size ? request.size : request.body ? strlen(request.body) : 0;
    size_t start = (size_t)snprintf(
        text, sizeof text,
        "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\nContent-Length: %zu\r\n\r\n",
        request.method, request.path, request.type ? request.type : "application/json", size);
    assert_true(start + size < sizeof text);
    for (size_t i = 0; i < size; i++)
        text[start + i] = (char)(request.body[i] == '\'' && !request.size ? '"' : request.body[i]);
    assert_int_equal(send(fixture->socket, text, start + size, MSG_NOSIGNAL), start + size);
}

void fixture_send(Fixture *fixture, TestRequest request, TestResponse *response) {
    static char text[sizeof response->body];
    send_request(fixture, request);
    response->status = 0;
    for (size_t size = 0;;) {
        ssize_t more = recv(fixture->socket, text + size, sizeof text - 1 - size, 0);
        if (more <= 0)
            break;
        text[size += (size_t)more] = '\0';
        const char *end = strstr(text, "\r\n\r\n"), *length = strstr(text, "Content-Length:");
        response->size = length ? strtoul(length + strlen("Content-Length:"), NULL, 10) : 0;
        if (!end || end + 4 + response->size > text + size)
            continue;
        response->status = (int)strtol(text + strlen("HTTP/1.1"), NULL, 10);
        memcpy(response->body, end + 4, response->size + 1);
        if (!strstr(text, "Connection: close"))
            return;
        break;
    }
    // The server has finished with the request once it has closed its own side.
    while (recv(fixture->socket, text, sizeof text, 0) > 0)
        continue;
    disconnect(fixture);
}

void fixture_wait_until_idle(Fixture *fixture) {
    static TestResponse response;
    if (fixture->socket < 0) {
        fixture->socket = socket(AF_INET, SOCK_STREAM, 0);
        assert_int_equal(
            connect(fixture->socket, &fixture->settings.listen.any, fixture->settings.listen.size), 0);
    }
    fixture_send(fixture, (TestRequest){"GET", .path = "/healthz"}, &response);
    assert_int_equal(response.status, 200);
}
