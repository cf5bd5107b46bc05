// A helper is a new thread. That takes some tens of microseconds, and only jobs of milliseconds ask for one.
#include "service/base/crew.h"

#include "service/base/ration.h"

#include <pthread.h>

typedef struct {
    Crew *crew;
    int count;
    CrewTask *task;
    void *context;
    Priority priority;
    atomic_int next;
} Chore;

static bool do_next(Chore *chore) {
    int index = chore->next++;
    if (index < chore->count && !chore->task(chore->context, index))
        chore->next = chore->count;
    return index < chore->count;
}

static void *help(void *subject) {
    Chore *chore = subject;
    ration_set_priority(chore->priority);
    while (chore->crew->idle >= 0 && do_next(chore))
        continue;
    crew_leave(chore->crew);
    return NULL;
}

static bool hire(Chore *chore, pthread_t *helper) {
    bool hired = chore->crew->idle-- > 0 && pthread_create(helper, NULL, help, chore) == 0;
    if (!hired)
        crew_leave(chore->crew);
    return hired;
}

void crew_share(Crew *crew, int count, CrewTask *task, void *context) {
    Chore chore = {crew, count, task, context, ration_priority(), 0};
    pthread_t helpers[MAX_CREW_TASKS];
    int hired = 0;
    while (crew && hired < count - 1 && hire(&chore, &helpers[hired]))
        hired++;
    while (do_next(&chore))
        continue;
    while (hired > 0)
        pthread_join(helpers[--hired], NULL);
}
