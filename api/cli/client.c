#include "api/cli/client.h"

#include "api/cli/tokens.h"
#include "api/http/endpoints.h"
#include "api/job.h"

typedef struct {
    Store *store;
    Library *library;
    Exchange exchange;
} Local;

static void close_local(void *subject) {
    Local *local = subject;
    arena_release(&local->exchange.work.arena);
    library_close(local->library);
    store_close(local->store);
}

typedef struct {
    Exchange *exchange;
    const Question *question;
} Asking;

static void answer_locally(Faults *faults, void *context) {
    Exchange *exchange = ((Asking *)context)->exchange;
    const Question *question = ((Asking *)context)->question;
    exchange->query = question->query;
    exchange->body = question->body;
    endpoints_match(exchange, question->method, question->path);
    if (faults->count == 0)
        exchange->endpoint->handle(exchange);
}

static bool local_ask(Console *console, const Question *question, Answer *answer) {
    Local *local = NEW(console->work, Local, 1);
    work_defer(console->work, &console->work->arena, close_local, local);
    StoreError error;
    local->store = store_open(question->db, question->role, &error);
    local->library = local->store ? library_open(local->store, question->loading, &error) : NULL;
    if (!local->library) {
        console_fail(console, "cannot use the database %s: %s%s", question->db, error.message,
                     error.cause == STORE_IN_USE ? "; reach a running service with --url" : "");
        return false;
    }
    Exchange *exchange = &local->exchange;
    exchange_begin(exchange, local->library);
    job_run(&exchange->faults, answer_locally, &(Asking){exchange, question});
    exchange_finish(exchange);
    *answer = (Answer){exchange->status, exchange->answer, exchange->etag};
    return true;
}

// What follows `start` in the pointer; NULL if it starts otherwise.
static const char *pointer_past(const char *pointer, const char *start) {
    return start && strncmp(pointer, start, strlen(start)) == 0 ? pointer + strlen(start) : NULL;
}

static void tell_error(Console *console, const Question *question, const char *pointer, const char *detail) {
    const char *in_sources = pointer_past(pointer, question->sources_at);
    const char *in_file = *pointer ? pointer_past(pointer, question->file_at) : NULL;
    if (in_sources && sources_blame(console, question->sources, in_sources, detail))
        return;
    if (in_file)
        console_blame(console, question->file, in_file, detail);
    else
        console_fail(console, "%s%s%s", pointer, *pointer ? ": " : "", detail);
}

static void tell_errors(Console *console, const Question *question, Answer answer) {
    json_t *errors = json_object_get(parse_json(&(Faults){.work = console->work}, answer.body), "errors");
    for (size_t i = 0; i < json_array_size(errors); i++)
        tell_error(console, question, client_text(json_array_get(errors, i), "pointer"),
                   client_text(json_array_get(errors, i), "detail"));
    if (json_array_size(errors) == 0)
        console_fail(console, "the answer was HTTP %ld, with no cause; is that a Prowl service?",
                     answer.status);
    if (json_array_size(errors) == MAX_FAULTS)
        console_fail(console, "only the first %d mistakes are listed", MAX_FAULTS);
}

static Answer if_good(Console *console, const Question *question, Answer answer) {
    if (answer.status == 200)
        return answer;
    tell_errors(console, question, answer);
    if (answer.status == 401)
        console_fail(console, "give the service's token in PROWL_ADMIN_TOKEN, or with --admin-token-file; to "
                              "export, PROWL_READ_TOKEN or --read-token-file is enough");
    return (Answer){0};
}

static void close_remote(void *remote) {
    remote_free(remote);
}

Answer client_ask_service(Console *console, RemoteSettings service, const Question *question) {
    Work *work = console->work;
    service.ca_file = console->options->values[FLAG_CA_FILE];
    Remote *remote = remote_new(service);
    if (!remote)
        work_give_up(work, WORK_OUT_OF_MEMORY);
    work_defer(work, &work->arena, close_remote, remote);
    Answer answer = remote_ask(
        remote, work,
        (RemoteRequest){question->method, question->path, question->query, question->body, NO_REVISION});
    if (answer.status != 0)
        return if_good(console, question, answer);
    console_fail(console, "no answer from %s: %s", remote_host(remote), remote_failure(remote));
    return (Answer){0};
}

Answer client_ask(Console *console, const Question *question) {
    const Options *options = console->options;
    Answer answer;
    if (!options->values[FLAG_URL])
        return local_ask(console, question, &answer) ? if_good(console, question, answer) : (Answer){0};
    TokenList *tokens = NEW(console->work, TokenList, 1);
    if (tokens_read(options, FLAG_ADMIN_TOKEN_FILE, tokens) &&
        (tokens->count > 0 || tokens_read(options, FLAG_READ_TOKEN_FILE, tokens)))
        return client_ask_service(console, (RemoteSettings){options->values[FLAG_URL], .tokens = tokens},
                                  question);
    console->exit_code = EXIT_USAGE;
    return (Answer){0};
}

json_t *client_ask_json(Console *console, const Question *question) {
    Bytes body = client_ask(console, question).body;
    json_t *answer = body.data ? parse_json(&(Faults){.work = console->work}, body) : NULL;
    if (json_is_number(json_object_get(answer, "revision")))
        return answer;
    if (body.data)
        console_fail(console, "the answer is not one of Prowl's; is that a Prowl service?");
    return NULL;
}

const char *client_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
