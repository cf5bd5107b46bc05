#include "api/http/workers.h"

#include <pthread.h>
#include <stdlib.h>

// Several, so that a monster's edit need not wait for a map's bake.
enum { WORKER_COUNT = 4 };

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *first, *last;
    bool stopping;
    int thread_count;
    pthread_t threads[WORKER_COUNT];
};

// NULL when it is time to stop.
static Job *wait_for_job(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    while (!workers->first && !workers->stopping)
        pthread_cond_wait(&workers->changed, &workers->lock);
    Job *job = workers->first;
    if (job)
        workers->first = job->next;
    pthread_mutex_unlock(&workers->lock);
    return job;
}

static void *run_jobs(void *workers) {
    for (Job *job; (job = wait_for_job(workers));)
        job->run(job->context);
    return NULL;
}

Workers *workers_start(void) {
    Workers *workers = calloc(1, sizeof *workers);
    if (!workers)
        return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->changed, NULL);
    for (; workers->thread_count < WORKER_COUNT; workers->thread_count++) {
        if (pthread_create(&workers->threads[workers->thread_count], NULL, run_jobs, workers) != 0) {
            workers_stop(workers);
            workers_free(workers);
            return NULL;
        }
    }
    return workers;
}

bool workers_submit(Workers *workers, Job *job) {
    pthread_mutex_lock(&workers->lock);
    bool accepted = !workers->stopping;
    if (accepted) {
        job->accepted(job->context);
        job->next = NULL;
        *(workers->first ? &workers->last->next : &workers->first) = job;
        workers->last = job;
        pthread_cond_signal(&workers->changed);
    }
    pthread_mutex_unlock(&workers->lock);
    return accepted;
}

void workers_stop(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
}

void workers_free(Workers *workers) {
    pthread_mutex_destroy(&workers->lock);
    pthread_cond_destroy(&workers->changed);
    free(workers);
}
