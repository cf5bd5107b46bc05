#include "api/cli/client.h"

#include "api/base/job.h"
#include "api/base/machine.h"
#include "api/cli/tokens.h"
#include "api/editing/presets.h"
#include "api/http/router.h"

struct StoreClient {
    Console *console;
    Remote *remote; // NULL for a database, which uses the next two
    Store *store;
    Repository *repository;
};

static void close_client(void *subject) {
    StoreClient *client = subject;
    remote_free(client->remote);
    repository_close(client->repository);
    store_close(client->store);
}

static StoreClient *new_client(Console *console) {
    StoreClient *client = NEW(console->work, StoreClient, 1);
    client->console = console;
    work_defer(console->work, &console->work->arena, close_client, client);
    return client;
}

StoreClient *client_open_service(Console *console, RemoteSettings service) {
    StoreClient *client = new_client(console);
    service.ca_file = console->options->values[FLAG_CA_FILE];
    if (!(client->remote = remote_new(service)))
        work_abort(console->work, WORK_OUT_OF_MEMORY);
    return client;
}

static void report_preset(void *console, bool is_warning, const char *line) {
    if (is_warning)
        console_warn(console, options_db(((Console *)console)->options), line);
    else
        console_print(console, "%s", line);
}

static StoreClient *open_database(Console *console, const char *db, StoreRole role, LoadMode loading) {
    StoreClient *client = new_client(console);
    StoreError error;
    client->store = store_open(db, role, &error);
    client->repository =
        client->store ? repository_open(client->store, loading, machine_processors(""), &error) : NULL;
    // A new database is skipped. What an import puts there is not a user's edit, so the next start may
    // upgrade it.
    if (client->repository && role == STORE_OWNER && loading != LOAD_NOTHING && !store_is_new(client->store))
        presets_upgrade(client->repository, report_preset, console);
    if (client->repository)
        return client;
    console_fail(console, "cannot use the database %s: %s%s", db, error.message,
                 error.cause == STORE_IN_USE ? "; reach a running service with --url" : "");
    return NULL;
}

StoreClient *client_open(Console *console, const char *db, StoreRole role, LoadMode loading) {
    const Options *options = console->options;
    if (!options->values[FLAG_URL])
        return open_database(console, db, role, loading);
    TokenList *tokens = NEW(console->work, TokenList, 1);
    if (tokens_read(options, FLAG_ADMIN_TOKEN_FILE, tokens) &&
        (tokens->count > 0 || tokens_read(options, FLAG_READ_TOKEN_FILE, tokens)))
        return client_open_service(console, (RemoteSettings){options->values[FLAG_URL], .tokens = tokens});
    console->exit_code = EXIT_USAGE;
    return NULL;
}

typedef struct {
    ApiCall *call;
    const StoreRequest *request;
} LocalCall;

static void handle_locally(Faults *faults, void *context) {
    ApiCall *call = ((LocalCall *)context)->call;
    const StoreRequest *request = ((LocalCall *)context)->request;
    call->query = request->query;
    call->body = request->body;
    router_match(call, request->method, request->path);
    if (faults->count == 0)
        call->endpoint->handle(call);
}

static void release_call(void *call) {
    arena_release(&((ApiCall *)call)->work.arena);
}

static RemoteResponse send_to_database(const StoreClient *client, const StoreRequest *request) {
    Work *work = client->console->work;
    ApiCall *call = NEW(work, ApiCall, 1);
    work_defer(work, &work->arena, release_call, call);
    api_call_begin(call, client->repository);
    job_run(&call->faults, handle_locally, &(LocalCall){call, request});
    api_call_finish(call);
    Bytes body = call->response;
    RemoteResponse response = {
        call->status, {work_copy_to(work, &work->arena, body.data, body.size), body.size}, call->etag};
    release_call(call);
    return response;
}

// Returns the rest of `pointer` after the prefix `start`, or NULL if it lacks that prefix.
static const char *pointer_past(const char *pointer, const char *start) {
    return start && strncmp(pointer, start, strlen(start)) == 0 ? pointer + strlen(start) : NULL;
}

static void report_error(Console *console, const StoreRequest *request, const char *pointer,
                         const char *detail) {
    const char *in_sources = pointer_past(pointer, request->sources_at);
    const char *in_file = *pointer ? pointer_past(pointer, request->file_at) : NULL;
    if (in_sources && sources_report_fault(console, request->sources, in_sources, detail))
        return;
    if (in_file)
        console_file_error(console, request->file, in_file, detail);
    else
        console_fail(console, "%s%s%s", pointer, *pointer ? ": " : "", detail);
}

static void report_errors(Console *console, const StoreRequest *request, RemoteResponse response) {
    json_t *errors = json_object_get(parse_json(&(Faults){.work = console->work}, response.body), "errors");
    for (size_t i = 0; i < json_array_size(errors); i++)
        report_error(console, request, client_text(json_array_get(errors, i), "pointer"),
                     client_text(json_array_get(errors, i), "detail"));
    if (json_array_size(errors) == 0)
        console_fail(console, "the answer was HTTP %ld, with no cause; is that a Prowl service?",
                     response.status);
    if (json_array_size(errors) == MAX_FAULTS)
        console_fail(console, "only the first %d mistakes are listed", MAX_FAULTS);
}

static RemoteResponse check_response(Console *console, const StoreRequest *request, RemoteResponse response) {
    if (response.status == 200)
        return response;
    if (response.status != 404 || !request->may_be_missing)
        report_errors(console, request, response);
    if (response.status == 401)
        console_fail(console, "give the service's token in PROWL_ADMIN_TOKEN, or with --admin-token-file; to "
                              "export, PROWL_READ_TOKEN or --read-token-file is enough");
    return (RemoteResponse){0};
}

RemoteResponse client_send(StoreClient *client, const StoreRequest *request) {
    Console *console = client->console;
    RemoteRequest remote_request = {request->method, request->path, request->query, request->body,
                                    NO_REVISION};
    RemoteResponse response = client->remote ? remote_send(client->remote, console->work, remote_request)
                                             : send_to_database(client, request);
    if (response.status != 0)
        return check_response(console, request, response);
    console_fail(console, "no answer from %s: %s", remote_host(client->remote),
                 remote_failure(client->remote));
    return (RemoteResponse){0};
}

json_t *client_send_json(StoreClient *client, const StoreRequest *request) {
    Console *console = client->console;
    Bytes body = client_send(client, request).body;
    json_t *response = body.data ? parse_json(&(Faults){.work = console->work}, body) : NULL;
    if (json_is_number(json_object_get(response, "revision")))
        return response;
    if (body.data)
        console_fail(console, "the answer is not one of Prowl's; is that a Prowl service?");
    return NULL;
}

const char *client_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double client_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
