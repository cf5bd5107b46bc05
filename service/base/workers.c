// There is no thread pool. Starting a helper thread takes some tens of microseconds, and only jobs that take
// milliseconds call parallel_for.
#include "service/base/workers.h"

#include "service/base/memory_budget.h"

#include <pthread.h>
#include <sys/resource.h>

// This gives a thread about a quarter of a processor that one other thread wants, so it is slowed but not
// starved.
enum { NICENESS = 5 };

typedef struct {
    Workers *workers;
    int count;
    ParallelTask *task;
    void *context;
    Priority priority;
    atomic_int next;
} ParallelLoop;

static bool run_next(ParallelLoop *loop) {
    int index = loop->next++;
    if (index < loop->count && !loop->task(loop->context, index))
        loop->next = loop->count;
    return index < loop->count;
}

static void *run_helper(void *subject) {
    ParallelLoop *loop = subject;
    budget_set_priority(loop->priority);
    while (loop->workers->idle >= 0 && run_next(loop))
        continue;
    workers_leave(loop->workers);
    return NULL;
}

static bool start_helper(ParallelLoop *loop, pthread_t *helper) {
    bool started = loop->workers->idle-- > 0 && pthread_create(helper, NULL, run_helper, loop) == 0;
    if (!started)
        workers_leave(loop->workers);
    return started;
}

void parallel_for(Workers *workers, int count, ParallelTask *task, void *context) {
    ParallelLoop loop = {workers, count, task, context, budget_priority(), 0};
    pthread_t helpers[MAX_PARALLEL_TASKS];
    int started = 0;
    while (workers && started < count - 1 && started < MAX_PARALLEL_TASKS - 1 &&
           start_helper(&loop, &helpers[started]))
        started++;
    while (run_next(&loop))
        continue;
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

void thread_lower_priority(void) {
#ifdef __linux__
    // On other systems a priority belongs to the whole process.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
}
