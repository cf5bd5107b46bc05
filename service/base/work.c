#include "service/base/work.h"

#include "service/base/memory_budget.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { STEPS_PER_CHECKPOINT = 100000 };

WorkOutcome work_run(Work *work, void (*job)(void *), void *context) {
    jmp_buf escape;
    jmp_buf *outer = work->escape;
    work->escape = &escape;
    work->outcome = WORK_DONE;
    if (setjmp(escape) == 0)
        job(context);
    work->escape = outer;
    return work->outcome;
}

_Noreturn void work_abort(Work *work, WorkOutcome why) {
    work->outcome = why;
    longjmp(*work->escape, 1);
}

void work_set_checkpoint(Work *work, const Checkpoint *checkpoint) {
    work->checkpoint = checkpoint;
    work->next_checkpoint = checkpoint ? INT64_MAX : 0;
}

static void call_checkpoint(Work *work) {
    if (work->checkpoint && !work->checkpoint->should_continue(work->checkpoint->context))
        work_abort(work, WORK_CANCELLED);
}

void work_check(Work *work) {
    if (work->steps_left < 0)
        work_abort(work, WORK_PAST_STEP_LIMIT);
    work->next_checkpoint =
        work->steps_left > STEPS_PER_CHECKPOINT ? work->steps_left - STEPS_PER_CHECKPOINT : 0;
    call_checkpoint(work);
}

static _Noreturn void abort_for_memory(Work *work, const Arena *arena) {
    work_abort(work, arena->hit_limit ? WORK_PAST_MEMORY_LIMIT : WORK_OUT_OF_MEMORY);
}

// Reading a request and writing a reply cost no steps, so each new block of memory is a checkpoint too.
void *work_bytes_in(Work *work, Arena *arena, size_t size) {
    size_t reserved = arena->reserved;
    void *memory = arena_alloc(arena, size);
    if (!memory)
        abort_for_memory(work, arena);
    if (arena->reserved != reserved)
        call_checkpoint(work);
    return memory;
}

void *work_bytes(Work *work, size_t size) {
    return work_bytes_in(work, &work->arena, size);
}

void work_count_bytes(Work *work, size_t size) {
    if (size > work->arena.limit - work->arena.reserved)
        work_abort(work, WORK_PAST_MEMORY_LIMIT);
    work->arena.reserved += size;
}

void *work_alloc_in(Work *work, Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        work_abort(work, WORK_PAST_MEMORY_LIMIT);
    return memset(work_bytes_in(work, arena, total), 0, total);
}

void *work_copy_to(Work *work, Arena *arena, const void *source, size_t size) {
    void *copy = work_bytes_in(work, arena, size);
    return size ? memcpy(copy, source, size) : copy;
}

char *work_copy_text(Work *work, Arena *arena, const char *text) {
    return work_copy_to(work, arena, text, strlen(text) + 1);
}

char *work_format(Work *work, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = work_bytes(work, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void work_defer(Work *work, Arena *arena, void (*cleanup)(void *), void *subject) {
    if (arena_defer(arena, cleanup, subject))
        return;
    cleanup(subject);
    abort_for_memory(work, arena);
}

static void end_reservation(void *size) {
    budget_release(*(size_t *)size);
}

void work_reserve(Work *work, size_t size) {
    size_t *held = work_copy_to(work, &work->arena, &size, sizeof size);
    if (!budget_reserve(budget_priority(), size))
        work_abort(work, WORK_OUT_OF_MEMORY);
    work_defer(work, &work->arena, end_reservation, held);
}

static void release_arena(void *arena) {
    arena_release(arena);
}

Work *work_new_child(Work *work) {
    Work *inner = NEW(work, Work, 1);
    inner->arena.limit = work->arena.limit;
    work_set_checkpoint(inner, work->checkpoint);
    work_defer(work, &work->arena, release_arena, &inner->arena);
    return inner;
}

typedef struct {
    Work *work;
    void (*run)(Work *, void *);
    void *context;
} Stage;

static void run_stage(void *context) {
    const Stage *stage = context;
    stage->run(stage->work, stage->context);
}

void work_run_stage(Work *work, void (*stage)(Work *work, void *context), void *context) {
    Work *child = work_new_child(work);
    child->arena.limit -= work->arena.reserved;
    child->steps_left = work->steps_left;
    WorkOutcome outcome = work_run(child, run_stage, &(Stage){child, stage, context});
    work->steps_left = child->steps_left;
    arena_release(&child->arena);
    if (outcome != WORK_DONE)
        work_abort(work, outcome);
}

void *work_grow(Work *work, const void *items, int *capacity, size_t item_size) {
    if (*capacity > INT_MAX / 2)
        work_abort(work, WORK_PAST_MEMORY_LIMIT);
    int larger = *capacity ? *capacity * 2 : 4;
    void *moved = work_bytes(work, (size_t)larger * item_size);
    if (*capacity)
        memcpy(moved, items, (size_t)*capacity * item_size);
    *capacity = larger;
    return moved;
}
