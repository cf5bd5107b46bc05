#include "api/http/queues.h"

#include <pthread.h>
#include <stdlib.h>

// A long tick keeps its thread while the scheduler has paused it.
enum { MAX_PAUSED_TICKS = 64 };

// Counts single edits, or bundles. Each kind runs on one thread, so it finishes in the order of submission.
typedef struct {
    int64_t submitted, finished;
} EditCounts;

struct Queues {
    ThreadPool *pools[QUEUE_COUNT]; // QUEUE_NONE has no pool
    pthread_mutex_t lock;
    pthread_cond_t changed;
    EditCounts counts[2]; // indexed by `is_bundle`
};

static PoolSettings settings_of(QueueId queue, int long_tick_threads, int max_waiting) {
    if (queue == QUEUE_LONG_TICK)
        return (PoolSettings){long_tick_threads, long_tick_threads + MAX_PAUSED_TICKS,
                              long_tick_threads + max_waiting, true};
    return (PoolSettings){1, 1, 1 + max_waiting, queue == QUEUE_SIMULATION};
}

Queues *queues_start(int long_tick_threads, int max_waiting) {
    Queues *queues = calloc(1, sizeof *queues);
    if (!queues)
        return NULL;
    pthread_mutex_init(&queues->lock, NULL);
    pthread_cond_init(&queues->changed, NULL);
    for (QueueId queue = QUEUE_NONE + 1; queue < QUEUE_COUNT; queue++) {
        queues->pools[queue] = thread_pool_start(settings_of(queue, long_tick_threads, max_waiting));
        if (!queues->pools[queue]) {
            queues_stop(queues);
            queues_free(queues);
            return NULL;
        }
    }
    return queues;
}

static void on_accepted(void *context) {
    const QueueEntry *entry = context;
    entry->task.accepted(entry->task.context);
}

static void on_finished(void *context) {
    const QueueEntry *entry = context;
    entry->task.finished(entry->task.context);
}

static void run_in_order(void *context) {
    const QueueEntry *entry = context;
    Queues *queues = entry->queues;
    pthread_mutex_lock(&queues->lock);
    while (queues->counts[!entry->is_bundle].finished < entry->wait_for)
        pthread_cond_wait(&queues->changed, &queues->lock);
    pthread_mutex_unlock(&queues->lock);
    entry->task.run(entry->task.context);
    pthread_mutex_lock(&queues->lock);
    queues->counts[entry->is_bundle].finished++;
    pthread_cond_broadcast(&queues->changed);
    pthread_mutex_unlock(&queues->lock);
}

bool queues_submit(Queues *queues, QueueEntry *entry) {
    ThreadPool *pool = queues->pools[entry->queue];
    bool is_bundle = entry->is_bundle;
    if (entry->queue != QUEUE_EDIT && !is_bundle)
        return thread_pool_submit(pool, &entry->task);
    entry->queues = queues;
    entry->queued = (PoolTask){on_accepted, run_in_order, on_finished, .context = entry};
    pthread_mutex_lock(&queues->lock);
    entry->wait_for = queues->counts[!is_bundle].submitted;
    bool accepted = thread_pool_submit(pool, &entry->queued);
    queues->counts[is_bundle].submitted += accepted;
    pthread_mutex_unlock(&queues->lock);
    return accepted;
}

void queues_stop(Queues *queues) {
    for (QueueId queue = 0; queues && queue < QUEUE_COUNT; queue++)
        thread_pool_stop(queues->pools[queue]);
}

void queues_free(Queues *queues) {
    if (!queues)
        return;
    for (QueueId queue = 0; queue < QUEUE_COUNT; queue++)
        thread_pool_free(queues->pools[queue]);
    pthread_mutex_destroy(&queues->lock);
    pthread_cond_destroy(&queues->changed);
    free(queues);
}
