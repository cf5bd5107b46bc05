// A thread pool with a bounded first-in, first-out queue.
#pragma once

#include <stdbool.h>

typedef struct ThreadPool ThreadPool;

// The caller owns the task, and keeps it alive until `finished` is called.
typedef struct PoolTask {
    void (*accepted)(void *context); // called on the submitting thread, before `run` can begin
    void (*run)(void *context);
    void (*finished)(void *context); // called after `run`, once the task no longer counts against `max_tasks`
    void *context;
    struct PoolTask *next;
} PoolTask;

typedef struct {
    int min_threads, max_threads; // threads past the minimum start when every other is busy
    int max_tasks;                // waiting or running
    bool is_low_priority;
} PoolSettings;

// Returns NULL if the system refuses a thread or memory.
ThreadPool *thread_pool_start(PoolSettings settings);

// Returns false if the queue is full, or if the pool is stopping.
bool thread_pool_submit(ThreadPool *pool, PoolTask *task);

// thread_pool_stop returns when every accepted task has run. Both functions accept NULL.
void thread_pool_stop(ThreadPool *pool);
void thread_pool_free(ThreadPool *pool);
