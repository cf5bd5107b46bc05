#include "api/replica/follower.h"

#include "api/base/clock.h"
#include "api/base/job.h"
#include "api/base/log.h"
#include "service/base/hash.h"
#include "service/base/memory_budget.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_BACKOFF_SECONDS 5.0
#define LOG_INTERVAL_SECONDS 60.0
#define STOP_TIMEOUT_SECONDS 2.0

// How long a replica that starts with a copy stays unready, while it tries to update that copy.
#define CATCH_UP_SECONDS 2.0

enum { STALL_SECONDS = 10, SLEEP_STEP_MILLISECONDS = 25 };

const char *const POLL_RESULT_WORDS[] = {[POLL_UNCHANGED] = "unchanged",
                                         [POLL_COPIED] = "copied",
                                         [POLL_FAILED] = "failed",
                                         [POLL_OTHER_STORE] = "other_store"};

struct Follower {
    Repository *repository;
    Remote *remote;
    double poll_seconds;
    pthread_t thread;
    atomic_bool is_running, is_cancelled;
    bool has_thread;

    pthread_mutex_t lock; // guards next_tokens
    TokenList next_tokens;

    // Only the follower's thread uses these.
    TokenList tokens;
    int64_t etag;
    int failures; // in a row
    const char *logged_code;
    double logged_at;

    atomic_bool has_copy, has_tried;
    _Atomic(double) synced_at;
    _Atomic(int64_t) source_revision, polls[POLL_RESULT_COUNT];
};

static void log_failure(Follower *follower, const Faults *faults) {
    const Fault *first =
        faults->listed.count > 0 ? faults->listed.items : &(Fault){"", "", .detail = "out of memory"};
    double now = clock_seconds();
    if (follower->failures > 0 && strcmp(first->code, follower->logged_code) == 0 &&
        now < follower->logged_at + LOG_INTERVAL_SECONDS)
        return;
    follower->logged_code = first->code;
    follower->logged_at = now;
    log_event(strcmp(first->code, "source") == 0 ? LOG_WARN : LOG_ERROR,
              LOG_FIELDS(LOG_TEXT("source", remote_host(follower->remote))), "cannot follow the source: %s",
              first->detail);
}

static void log_success(const Follower *follower, const SourcePoll *poll) {
    if (poll->result == POLL_COPIED)
        log_event(
            poll->went_back ? LOG_WARN : LOG_INFO,
            LOG_FIELDS(LOG_NUMBER("revision", poll->source_revision), LOG_NUMBER("documents", poll->changed)),
            poll->went_back ? "followed the source back to an earlier revision"
                            : "copied the source's edits");
    else if (follower->failures > 0)
        log_event(LOG_INFO, NULL, "the source answers again");
}

static void poll_once(Follower *follower) {
    double began = clock_seconds();
    pthread_mutex_lock(&follower->lock);
    follower->tokens = follower->next_tokens;
    pthread_mutex_unlock(&follower->lock);
    Work work = {.arena = {.limit = EDIT_MEMORY_LIMIT}, .steps_left = INT64_MAX};
    Faults faults = {.work = &work};
    SourcePoll poll = {follower->repository, follower->remote, follower->etag, .result = POLL_FAILED};
    job_run(&faults, poll_source, &poll);
    follower->etag = poll.etag;
    if (poll.source_revision > 0)
        follower->source_revision = poll.source_revision;
    if (faults.count == 0) {
        follower->synced_at = began;
        follower->has_copy = true;
        log_success(follower, &poll);
    } else if (!follower->is_cancelled) {
        log_failure(follower, &faults);
    }
    if (follower->failures == 0 && faults_have_code(&faults, "out_of_memory"))
        repository_drop_indexes(follower->repository);
    follower->failures = faults.count == 0 ? 0 : follower->failures + 1;
    follower->polls[poll.result]++;
    follower->has_tried = true;
    arena_release(&work.arena);
}

// Exponential backoff with jitter, so that replicas do not all retry at once. The wait is also at least as
// long as the failed poll took, so that a map that cannot be baked is not retried without pause.
static double seconds_to_wait(const Follower *follower, double began, double ended) {
    if (follower->failures == 0)
        return follower->poll_seconds;
    double backoff = fmin(ldexp(follower->poll_seconds, follower->failures), MAX_BACKOFF_SECONDS);
    double jitter = 0.75 + 0.25 * hash_fraction((uint64_t)(ended * 1e9), 0);
    return fmax(fmax(backoff * jitter, follower->poll_seconds), ended - began);
}

static void *follow(void *subject) {
    Follower *follower = subject;
    while (!follower->is_cancelled) {
        // Before the first copy no tick can run, so the follower may use the whole memory budget.
        budget_set_priority(follower->has_copy ? PRIORITY_BACKGROUND : PRIORITY_URGENT);
        double began = clock_seconds();
        poll_once(follower);
        double ended = clock_seconds(), due = ended + seconds_to_wait(follower, began, ended);
        while (!follower->is_cancelled && clock_seconds() < due)
            clock_sleep(SLEEP_STEP_MILLISECONDS);
    }
    follower->is_running = false;
    return NULL;
}

Follower *follower_new(Repository *repository, FollowerSettings settings) {
    Follower *follower = calloc(1, sizeof *follower);
    StoreState state;
    if (!follower || !store_read_state(repository_store(repository), NULL, &state, &(StoreError){0})) {
        free(follower);
        return NULL;
    }
    follower->repository = repository;
    follower->poll_seconds = settings.poll_seconds;
    follower->etag = NO_REVISION;
    follower->has_copy = *state.id;
    follower->synced_at = clock_seconds();
    follower->remote = remote_new((RemoteSettings){settings.url, settings.ca_file, &follower->tokens,
                                                   STALL_SECONDS, .is_cancelled = &follower->is_cancelled});
    if (follower->remote && pthread_mutex_init(&follower->lock, NULL) == 0)
        return follower;
    remote_free(follower->remote);
    free(follower);
    return NULL;
}

bool follower_start(Follower *follower) {
    follower->is_running = true;
    follower->has_thread = pthread_create(&follower->thread, NULL, follow, follower) == 0;
    return follower->has_thread;
}

void follower_set_tokens(Follower *follower, const TokenList *tokens) {
    pthread_mutex_lock(&follower->lock);
    follower->next_tokens = *tokens;
    pthread_mutex_unlock(&follower->lock);
}

bool follower_stop(Follower *follower) {
    if (!follower)
        return true;
    follower->is_cancelled = true;
    for (double deadline = clock_seconds() + STOP_TIMEOUT_SECONDS;
         follower->has_thread && follower->is_running; clock_sleep(2))
        if (clock_seconds() > deadline)
            return false;
    if (follower->has_thread)
        pthread_join(follower->thread, NULL);
    remote_free(follower->remote);
    pthread_mutex_destroy(&follower->lock);
    free(follower);
    return true;
}

bool follower_has_copy(const Follower *follower) {
    return follower->has_copy;
}

FollowerStatus follower_status(const Follower *follower) {
    double lag = clock_seconds() - follower->synced_at;
    FollowerStatus status = {(follower->has_tried || lag > CATCH_UP_SECONDS) && follower->has_copy, lag,
                             .source_revision = follower->source_revision};
    for (PollResult result = 0; result < POLL_RESULT_COUNT; result++)
        status.polls[result] = follower->polls[result];
    return status;
}
