#include "service/simulation/participant.h"

#include <stdlib.h>

static bool is_time(Statistic figure) {
    return figure < STATISTIC_DEALT;
}

Statistics statistics_new(void) {
    Statistics statistics;
    for (Statistic figure = 0; figure < STATISTIC_COUNT; figure++)
        statistics.of[figure] = is_time(figure) ? NAN : 0;
    return statistics;
}

void statistics_add(Statistics *statistics, Statistic figure, double value) {
    statistics->of[figure] =
        is_time(figure) ? fmin(statistics->of[figure], value) : statistics->of[figure] + value;
}

void participant_count_death(Participant *victim, double time) {
    statistics_add(&victim->statistics, STATISTIC_DEATHS, 1);
    statistics_add(&victim->statistics, STATISTIC_FIRST_DEATH, time);
}

Statistics statistics_of_all(Participants participants) {
    Statistics all = statistics_new();
    for (int i = 0; i < participants.count; i++)
        for (Statistic figure = 0; figure < STATISTIC_COUNT; figure++)
            statistics_add(&all, figure, participants.items[i]->statistics.of[figure]);
    return all;
}

// Move to front, but at the end of the list: the latest state stays where the next tick looks first.
void state_times_add(Work *work, StateTimes *times, StateTime entry) {
    int found = times->count - 1;
    while (found >= 0 && strcmp(times->items[found].state, entry.state) != 0)
        found--;
    work_spend(work, times->count - found);
    if (found < 0) {
        PUSH(work, times, entry);
        return;
    }
    entry.ticks += times->items[found].ticks;
    times->items[found] = times->items[times->count - 1];
    times->items[times->count - 1] = entry;
}

static int compare_state_times(const void *left, const void *right) {
    const StateTime *a = left, *b = right;
    return a->ticks != b->ticks ? (a->ticks < b->ticks ? 1 : -1) : strcmp(a->state, b->state);
}

void state_times_sort(StateTimes *times) {
    if (times->count > 1)
        qsort(times->items, (size_t)times->count, sizeof(StateTime), compare_state_times);
}
