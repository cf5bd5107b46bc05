// One job's memory and step budget.
//
// Running out of either aborts the job with a longjmp back to work_run, so code that takes a Work has no
// failure paths of its own. In return it must hold nothing but arena memory across a call that may abort: no
// lock, and no other resource unless work_defer will release it.
#pragma once

#include "service/base/arena.h"

#include <setjmp.h>
#include <stdint.h>

typedef enum {
    WORK_DONE,
    WORK_PAST_MEMORY_LIMIT,
    WORK_PAST_STEP_LIMIT,
    WORK_PAST_OUTPUT_LIMIT,
    WORK_OUT_OF_MEMORY,
    WORK_CANCELLED,
} WorkOutcome;

// A call that a job makes about once a millisecond, on any of its threads. The call may block.
typedef struct {
    bool (*should_continue)(void *context);
    void *context;
} Checkpoint;

typedef struct {
    Arena arena;
    int64_t steps_left;
    int64_t next_checkpoint;      // due when `steps_left` falls below this
    const Checkpoint *checkpoint; // or NULL
    WorkOutcome outcome;
    jmp_buf *escape;
} Work;

WorkOutcome work_run(Work *work, void (*job)(void *), void *context);
_Noreturn void work_abort(Work *work, WorkOutcome why);

// `checkpoint` may be NULL. The job's children inherit it.
void work_set_checkpoint(Work *work, const Checkpoint *checkpoint);

// The slow path of work_spend.
__attribute__((cold)) void work_check(Work *work);

// A step is about as much work as testing one triangle or one wall.
static inline void work_spend(Work *work, int64_t steps) {
    work->steps_left -= steps;
    if (work->steps_left < work->next_checkpoint)
        work_check(work);
}

// Uninitialised bytes that last as long as the job.
void *work_bytes(Work *work, size_t size);

// Uninitialised bytes from `arena`, which may be the job's own or one that outlives it.
void *work_bytes_in(Work *work, Arena *arena, size_t size);

// Counts memory that is allocated elsewhere toward the job's limit.
void work_count_bytes(Work *work, size_t size);

// Reserves part of the process's memory budget, for a library's allocations, until the job's arena is
// released.
void work_reserve(Work *work, size_t size);

// Like work_bytes_in, but the memory is zeroed.
void *work_alloc_in(Work *work, Arena *arena, size_t count, size_t size);
void *work_copy_to(Work *work, Arena *arena, const void *source, size_t size);
char *work_copy_text(Work *work, Arena *arena, const char *text);
__attribute__((format(printf, 2, 3))) char *work_format(Work *work, const char *format, ...);

// Runs `cleanup(subject)` when `arena` is released, or at once if this call aborts the job.
void work_defer(Work *work, Arena *arena, void (*cleanup)(void *), void *subject);

// Returns a child Work with the parent's memory limit and checkpoint, and no steps yet. Its arena is
// released with the parent's at the latest.
Work *work_new_child(Work *work);

// Runs one stage of a job on a child Work, whose memory is freed when the stage ends. The stage shares the
// job's limits, and aborts the job if it passes one.
void work_run_stage(Work *work, void (*stage)(Work *work, void *context), void *context);

#define NEW_IN(work, arena, Type, count) ((Type *)work_alloc_in(work, arena, (size_t)(count), sizeof(Type)))
#define NEW(work, Type, count) NEW_IN(work, &(work)->arena, Type, count)
#define COPY_TO(work, arena, items, count) work_copy_to(work, arena, items, (size_t)(count) * sizeof *(items))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// A dynamic array in the job's arena. A zeroed list is empty. A push may move `items`.
#define LIST(Type)                                                                                           \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        int count, capacity;                                                                                 \
    }

void *work_grow(Work *work, const void *items, int *capacity, size_t item_size);

#define PUSH(work, list, ...)                                                                                \
    do {                                                                                                     \
        if ((list)->count == (list)->capacity)                                                               \
            (list)->items = work_grow(work, (list)->items, &(list)->capacity, sizeof *(list)->items);        \
        (list)->items[(list)->count] = __VA_ARGS__;                                                          \
        (list)->count++;                                                                                     \
    } while (0)

// Makes room for `more` further items.
#define RESERVE(work, list, more)                                                                            \
    do {                                                                                                     \
        while ((list)->capacity - (list)->count < (more))                                                    \
            (list)->items = work_grow(work, (list)->items, &(list)->capacity, sizeof *(list)->items);        \
    } while (0)

typedef LIST(int) IntList;
