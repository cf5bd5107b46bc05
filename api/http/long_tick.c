#include "api/http/long_tick.h"

#include "api/base/clock.h"
#include "api/base/limits.h"

// After a tick that takes longer than this, a similar tick on its connection skips the fast path.
#define LONG_TICK_SECONDS 0.05

// The estimate for a connection's first long tick. It suits agents that have no `memory` yet, and is high for
// others.
#define MEMORY_PER_BODY_BYTE 64.0

typedef struct {
    Request *request;
    bool (*is_cancelled)(const Request *);
    pthread_t thread;
    size_t expected_bytes, peak_bytes;
    double slice_began; // in the thread's processor time
    atomic_bool was_cancelled;
    ScheduledJob job;
} LongTick;

static void note_memory(LongTick *tick) {
    size_t bytes = tick->request->call.work.arena.reserved;
    tick->peak_bytes = bytes > tick->peak_bytes ? bytes : tick->peak_bytes;
}

static void yield_if_due(LongTick *tick) {
    ServerState *server = tick->request->server;
    note_memory(tick);
    double seconds = clock_thread_seconds() - tick->slice_began;
    if (seconds < SLICE_SECONDS)
        return;
    tick->slice_began += seconds;
    size_t bytes = tick->expected_bytes > tick->peak_bytes ? tick->expected_bytes - tick->peak_bytes : 0;
    workers_leave(&server->workers);
    scheduler_yield(&server->scheduler, &tick->job, bytes, seconds);
    workers_enter(&server->workers);
    tick->was_cancelled = tick->is_cancelled(tick->request);
}

// The helper threads of a parallel tick hold no slice, since they start only on idle processors.
static bool should_continue(void *context) {
    LongTick *tick = context;
    if (pthread_equal(pthread_self(), tick->thread))
        yield_if_due(tick);
    return !tick->was_cancelled;
}

static size_t expected_bytes(const Request *request) {
    double known = request->connection->history.memory_per_body_byte;
    return (size_t)min_of((known > 0 ? known : MEMORY_PER_BODY_BYTE) * (double)request->body.size,
                          TICK_MEMORY_LIMIT);
}

static void update_history(const LongTick *tick, double seconds) {
    const Request *request = tick->request;
    TickHistory *history = &request->connection->history;
    history->long_body_size = seconds > LONG_TICK_SECONDS ? request->body.size : 0;
    history->refused_seconds = faults_have_code(&request->call.faults, "limit") ? seconds : 0;
    // A tick that ran out of memory has not shown what it needs.
    if (!faults_have_code(&request->call.faults, "out_of_memory"))
        history->memory_per_body_byte = (double)tick->peak_bytes / (double)(request->body.size + 1);
}

bool long_tick_run(Request *request, bool (*run)(Request *), bool (*is_cancelled)(const Request *)) {
    double began = clock_thread_seconds();
    LongTick tick = {request, is_cancelled, pthread_self(), expected_bytes(request), .slice_began = began};
    Checkpoint checkpoint = {should_continue, &tick};
    // A game that was refused is likely to post much the same again.
    tick.job.seconds_used = request->connection->history.refused_seconds;
    scheduler_enter(&request->server->scheduler, &tick.job, tick.expected_bytes);
    work_set_checkpoint(&request->call.work, &checkpoint);
    tick.was_cancelled = is_cancelled(request);
    if (!tick.was_cancelled)
        run(request);
    work_set_checkpoint(&request->call.work, NULL);
    scheduler_leave(&request->server->scheduler, &tick.job);
    note_memory(&tick);
    update_history(&tick, clock_thread_seconds() - began);
    return !tick.was_cancelled;
}
