#include "api/http/worker.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

// A quarter of a processor that one other thread wants. With less, a tick could wait long for a shared index
// whose build this thread had begun.
enum { NICENESS = 5 };

struct Worker {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *first, *last;
    bool stopping, gives_way;
    pthread_t thread;
};

static void *run_jobs(void *context) {
    Worker *worker = context;
#ifdef __linux__
    // Elsewhere a priority belongs to the whole process.
    if (worker->gives_way)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
    for (;;) {
        pthread_mutex_lock(&worker->lock);
        while (!worker->first && !worker->stopping)
            pthread_cond_wait(&worker->changed, &worker->lock);
        Job *job = worker->first;
        if (job)
            worker->first = job->next;
        pthread_mutex_unlock(&worker->lock);
        if (!job)
            return NULL;
        job->run(job->context);
    }
}

Worker *worker_start(bool gives_way) {
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker)
        return NULL;
    worker->gives_way = gives_way;
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    if (pthread_create(&worker->thread, NULL, run_jobs, worker) == 0)
        return worker;
    worker_free(worker);
    return NULL;
}

bool worker_submit(Worker *worker, Job *job) {
    pthread_mutex_lock(&worker->lock);
    bool accepted = !worker->stopping;
    if (accepted) {
        job->accepted(job->context);
        job->next = NULL;
        *(worker->first ? &worker->last->next : &worker->first) = job;
        worker->last = job;
        pthread_cond_signal(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return accepted;
}

void worker_stop(Worker *worker) {
    if (!worker)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
}

void worker_free(Worker *worker) {
    if (!worker)
        return;
    pthread_mutex_destroy(&worker->lock);
    pthread_cond_destroy(&worker->changed);
    free(worker);
}
