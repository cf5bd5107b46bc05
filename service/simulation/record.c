#include "service/simulation/record.h"

#include <stdlib.h>

static bool is_time(Figure figure) {
    return figure < FIGURE_DEALT;
}

Figures figures_new(void) {
    Figures figures;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures.of[figure] = is_time(figure) ? NAN : 0;
    return figures;
}

void figures_note(Figures *figures, Figure figure, double value) {
    figures->of[figure] = is_time(figure) ? fmin(figures->of[figure], value) : figures->of[figure] + value;
}

Figures figures_of_all(const Record *records, int count) {
    Figures all = figures_new();
    for (int i = 0; i < count; i++)
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
            figures_note(&all, figure, records[i].figures.of[figure]);
    return all;
}

// The last one that was added to stays at the end, where the next tick looks first.
void stays_add(Work *work, Stays *stays, Stay stay) {
    int found = stays->count - 1;
    while (found >= 0 && strcmp(stays->items[found].state, stay.state) != 0)
        found--;
    work_spend(work, stays->count - found);
    if (found < 0) {
        PUSH(work, stays, stay);
        return;
    }
    stay.ticks += stays->items[found].ticks;
    stays->items[found] = stays->items[stays->count - 1];
    stays->items[stays->count - 1] = stay;
}

static int compare_stays(const void *left, const void *right) {
    const Stay *a = left, *b = right;
    return a->ticks != b->ticks ? (a->ticks < b->ticks ? 1 : -1) : strcmp(a->state, b->state);
}

void stays_sort(Stays *stays) {
    if (stays->count > 1)
        qsort(stays->items, (size_t)stays->count, sizeof(Stay), compare_stays);
}
