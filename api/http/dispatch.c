#include "api/http/dispatch.h"

#include "api/base/clock.h"
#include "api/base/limits.h"
#include "api/handlers/handlers.h"
#include "api/http/long_tick.h"
#include "api/http/receive.h"
#include "api/http/response.h"
#include "api/http/router.h"
#include "service/base/memory_budget.h"

#include <errno.h>
#include <sys/socket.h>

// The fast path's budget. Each limit is under a tenth of a second of work.
#define FAST_PATH_BODY_BYTES (4 * MIB)
#define FAST_PATH_MEMORY (128 * MIB)
#define FAST_PATH_STEPS 10000000

// On an I/O thread that has other connections, the budget is this many times smaller.
enum { SHARED_THREAD_DIVISOR = 4 };

// A game that keeps running out of memory must not keep every map without its routing index.
#define INDEX_DROP_INTERVAL_SECONDS 60.0

static void refuse_while_busy(ApiCall *call) {
    faults_add(&call->faults, 503, NULL, "busy",
               "too many requests of this kind are waiting: the limit is an eighth of --max-connections; try "
               "again");
}

// libmicrohttpd does not watch a suspended connection, so this peeks at the socket.
static bool has_hung_up(const Request *request) {
    char next;
    ssize_t size = recv(connection_socket(request->connection), &next, 1, MSG_PEEK | MSG_DONTWAIT);
    return size == 0 || (size < 0 && errno == ECONNRESET);
}

// A game that timed out has already posted again, so its abandoned tick would only delay the others.
static bool is_cancelled(const Request *request) {
    return request->server->phase == SERVER_ABORTING || has_hung_up(request);
}

static void refuse_as_cancelled(ApiCall *call) {
    const Request *request = (const Request *)call;
    if (request->server->phase == SERVER_ABORTING)
        api_call_refuse_while_stopping(call);
    else
        faults_add(&call->faults, 400, NULL, "hung_up",
                   "the client closed its side of the connection, so the work was dropped");
}

static void check_cancelled(ApiCall *call) {
    if (is_cancelled((const Request *)call))
        refuse_as_cancelled(call);
}

static void begin_call(Request *request) {
    ApiCall *call = &request->call;
    api_call_begin(call, request->server->repository);
    call->access = request->server->access;
    call->workers = &request->server->workers;
    call->check_cancelled = check_cancelled;
}

void dispatch_begin(Request *request) {
    begin_call(request);
    api_call_run(&request->call, receive_head);
}

static bool run_handler(Request *request) {
    ApiCall *call = &request->call;
    bool has_no_queue = call->endpoint->queue == QUEUE_NONE;
    call->body = (Bytes){request->body.data ? request->body.data : "", request->body.size};
    call->faults.hides_stored_names = !role_allows(call->role, ROLE_READ);
    if (has_no_queue)
        workers_enter(call->workers);
    bool finished = api_call_run(call, call->endpoint->handle);
    if (has_no_queue)
        workers_leave(call->workers);
    return finished;
}

static void match_again(ApiCall *call) {
    const Request *request = (const Request *)call;
    router_match(call, request->method, request->path);
}

// Returns false if the request needs a larger budget. The call is then reset, ready to run again.
static bool try_fast_path(Request *request) {
    ApiCall *call = &request->call;
    int divisor = request->connection->io_thread->connection_count > 1 ? SHARED_THREAD_DIVISOR : 1;
    size_t long_body_size = request->connection->history.long_body_size;
    if (request->body.size > FAST_PATH_BODY_BYTES / divisor ||
        (long_body_size > 0 && request->body.size > long_body_size / 2))
        return false;
    const char *body_type = call->body_type;
    call->work.steps_left = FAST_PATH_STEPS / divisor;
    call->work.arena.limit = FAST_PATH_MEMORY / divisor;
    if (run_handler(request))
        return true;
    arena_release(&call->work.arena);
    begin_call(request);
    call->body_type = body_type;
    return !api_call_run(call, match_again);
}

// Reads and deletes must work however full the memory is, since they are how an operator frees some.
static Priority priority_of(const Request *request) {
    QueueId queue = request->entry.queue;
    return queue == QUEUE_READ || request->call.endpoint->handle == handle_delete ? PRIORITY_URGENT
           : queue == QUEUE_LONG_TICK                                             ? PRIORITY_LARGE
                                                                                  : PRIORITY_BACKGROUND;
}

static void suspend(void *context) {
    MHD_suspend_connection(((Request *)context)->mhd);
}

static void resume(void *context) {
    MHD_resume_connection(((Request *)context)->mhd);
}

// Drops the maps' routing indexes, so that the client's retry may find enough memory.
static void drop_indexes(const Request *request) {
    static _Atomic(double) next_drop_for_ticks;
    if (request->entry.queue == QUEUE_LONG_TICK) {
        if (clock_seconds() < next_drop_for_ticks)
            return;
        next_drop_for_ticks = clock_seconds() + INDEX_DROP_INTERVAL_SECONDS;
    }
    repository_drop_indexes(request->call.repository);
}

static void run_in_slices(Request *request) {
    ApiCall *call = &request->call;
    budget_set_priority(priority_of(request));
    bool was_wanted = long_tick_run(request, run_handler, is_cancelled);
    budget_set_priority(PRIORITY_URGENT);
    if (!was_wanted)
        api_call_run(call, refuse_as_cancelled);
}

static void run_to_end(Request *request) {
    ApiCall *call = &request->call;
    if (!endpoint_is_edit(call->endpoint))
        api_call_run(call, check_cancelled);
    else if (request->server->phase == SERVER_ABORTING)
        api_call_run(call, api_call_refuse_while_stopping);
    budget_set_priority(priority_of(request));
    if (call->faults.count == 0)
        run_handler(request);
    budget_set_priority(PRIORITY_URGENT);
}

static void handle(void *context) {
    Request *request = context;
    ApiCall *call = &request->call;
    if (request->entry.queue == QUEUE_LONG_TICK)
        run_in_slices(request);
    else
        run_to_end(request);
    if (faults_have_code(&call->faults, "out_of_memory"))
        drop_indexes(request);
    response_prepare(request);
}

bool dispatch(Request *request) {
    ApiCall *call = &request->call;
    if (call->endpoint->is_always_served) {
        budget_set_priority(PRIORITY_ALWAYS);
        run_handler(request);
        budget_set_priority(PRIORITY_URGENT);
        return true;
    }
    if (call->endpoint->queue == QUEUE_NONE && try_fast_path(request))
        return true;
    // The caller's token may have been revoked while the body was arriving.
    api_call_run(call, receive_recheck_access);
    if (call->faults.count > 0)
        return true;
    request->entry = router_queue_entry(call);
    request->entry.task =
        (PoolTask){.accepted = suspend, .run = handle, .finished = resume, .context = request};
    if (queues_submit(request->server->queues, &request->entry))
        return false;
    request->entry.queue = QUEUE_NONE;
    api_call_run(call, request->server->phase == SERVER_ABORTING ? api_call_refuse_while_stopping
                                                                 : refuse_while_busy);
    return true;
}
