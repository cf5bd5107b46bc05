#include "api/http/exchange.h"

#include "api/json/parse.h"
#include "api/json/writer.h"
#include "api/limits.h"

#include <microhttpd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    Exchange *exchange;
    void (*stage)(Exchange *);
} Stage;

static void run_stage(void *context) {
    const Stage *stage = context;
    parse_allocate_from(&stage->exchange->work);
    stage->stage(stage->exchange);
}

typedef struct {
    Exchange *exchange;
    WorkOutcome outcome;
    size_t memory_limit;
} Abandoned;

static void explain(void *context) {
    const Abandoned *abandoned = context;
    Faults *faults = &abandoned->exchange->faults;
    switch (abandoned->outcome) {
    case WORK_PAST_MEMORY_LIMIT:
        faults_add(faults, 413, NULL, "limit", "the request needs more than its limit of %zu MiB of memory",
                   abandoned->memory_limit / MIB);
        break;
    case WORK_PAST_STEP_LIMIT:
        REFUSE(faults, NULL, "limit",
               "the request passes its work budget, a limit on the steps that it may take");
        break;
    case WORK_PAST_OUTPUT_LIMIT:
        REFUSE(faults, NULL, "limit", "the reply would pass its limit of 64 MiB");
        break;
    default: faults_add(faults, 503, NULL, "out_of_memory", "the service is out of memory"); break;
    }
}

void exchange_run(Exchange *exchange, void (*stage)(Exchange *)) {
    Work *work = &exchange->work;
    WorkOutcome outcome = work_run(work, run_stage, &(Stage){exchange, stage});
    if (outcome == WORK_DONE)
        return;
    // Nothing of the request is needed now, and its memory makes room for the refusal.
    Abandoned abandoned = {exchange, outcome, work->arena.limit};
    arena_release(&work->arena);
    exchange->faults = (Faults){.work = work};
    exchange->answer = (Bytes){0};
    exchange->allow = NULL;
    if (work_run(work, explain, &abandoned) != WORK_DONE)
        exchange->faults = (Faults){.work = work, .status = 503, .count = 1};
}

static void write_fault(Writer *writer, const Fault *fault) {
    write_text(writer, "{\"pointer\":", fault->pointer);
    write_text(writer, ",\"code\":", fault->code);
    write_text(writer, ",\"detail\":", fault->detail);
    if (fault->line > 0)
        write_number(writer, ",\"line\":", fault->line);
    if (fault->column > 0)
        write_number(writer, ",\"column\":", fault->column);
    write_raw(writer, "}");
}

static void write_problem(void *context) {
    Exchange *exchange = context;
    const Faults *faults = &exchange->faults;
    Writer writer = {.work = &exchange->work};
    write_text(&writer,
               "{\"type\":\"about:blank\",\"title\":", MHD_get_reason_phrase_for((unsigned)faults->status));
    write_number(&writer, ",\"status\":", faults->status);
    if (faults->listed.count > 0) {
        const Fault *first = faults->listed.items;
        const char *more =
            faults->count > 1 ? work_format(writer.work, " (and %d more)", faults->count - 1) : "";
        write_text(&writer, ",\"detail\":",
                   work_format(writer.work, "%s%s%s%s", first->pointer, *first->pointer ? ": " : "",
                               first->detail, more));
    }
    write_raw(&writer, ",\"errors\":[");
    for (int i = 0; i < faults->listed.count; i++) {
        write_comma(&writer, i);
        write_fault(&writer, &faults->listed.items[i]);
    }
    write_raw(&writer, "]}\n");
    exchange->answer = writer_finish(&writer);
}

void exchange_finish(Exchange *exchange) {
    if (exchange->faults.count == 0)
        return;
    exchange->status = exchange->faults.status;
    exchange->content_type = "application/problem+json";
    exchange->answer = (Bytes){0};
    exchange->work.arena.limit = SIZE_MAX / 2; // a refusal is small, and must fit whatever came before
    work_run(&exchange->work, write_problem, exchange);
}

void exchange_shed_memory(Exchange *exchange) {
    exchange_finish(exchange);
    Arena kept = {.limit = exchange->work.arena.limit};
    char *answer = arena_alloc(&kept, exchange->answer.size);
    if (!answer)
        return;
    if (exchange->answer.size > 0)
        exchange->answer.data = memcpy(answer, exchange->answer.data, exchange->answer.size);
    arena_release(&exchange->work.arena);
    exchange->work.arena = kept;
    exchange->faults = (Faults){.work = &exchange->work};
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
