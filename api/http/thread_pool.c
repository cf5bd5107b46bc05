#include "api/http/thread_pool.h"

#include "service/base/workers.h"

#include <pthread.h>
#include <stdlib.h>

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    PoolTask *first, *last;
    PoolSettings settings;
    int unfinished; // tasks that are waiting or running
    bool stopping;
    int thread_count;
    pthread_t threads[];
};

static void *run_tasks(void *context) {
    ThreadPool *pool = context;
    if (pool->settings.is_low_priority)
        thread_lower_priority();
    pthread_mutex_lock(&pool->lock);
    while (pool->first || !pool->stopping) {
        PoolTask *task = pool->first;
        if (!task) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        pool->first = task->next;
        pthread_mutex_unlock(&pool->lock);
        task->run(task->context);
        pthread_mutex_lock(&pool->lock);
        pool->unfinished--;
        pthread_mutex_unlock(&pool->lock);
        task->finished(task->context);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool add_thread(ThreadPool *pool) {
    bool started = pthread_create(&pool->threads[pool->thread_count], NULL, run_tasks, pool) == 0;
    pool->thread_count += started;
    return started;
}

ThreadPool *thread_pool_start(PoolSettings settings) {
    ThreadPool *pool = calloc(1, sizeof *pool + (size_t)settings.max_threads * sizeof(pthread_t));
    if (!pool)
        return NULL;
    pool->settings = settings;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    while (pool->thread_count < settings.min_threads && add_thread(pool))
        continue;
    if (pool->thread_count == settings.min_threads)
        return pool;
    thread_pool_stop(pool);
    thread_pool_free(pool);
    return NULL;
}

bool thread_pool_submit(ThreadPool *pool, PoolTask *task) {
    pthread_mutex_lock(&pool->lock);
    bool accepted = !pool->stopping && pool->unfinished < pool->settings.max_tasks;
    if (accepted) {
        // If the system refuses a thread, the task waits for one of the others.
        if (++pool->unfinished > pool->thread_count && pool->thread_count < pool->settings.max_threads)
            add_thread(pool);
        task->accepted(task->context);
        task->next = NULL;
        *(pool->first ? &pool->last->next : &pool->first) = task;
        pool->last = task;
        pthread_cond_signal(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return accepted;
}

void thread_pool_stop(ThreadPool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    while (pool->thread_count > 0)
        pthread_join(pool->threads[--pool->thread_count], NULL);
}

void thread_pool_free(ThreadPool *pool) {
    if (!pool)
        return;
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->changed);
    free(pool);
}
