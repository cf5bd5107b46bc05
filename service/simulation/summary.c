#include "service/simulation/summary.h"

#include <stdlib.h>

static int compare_agents(const void *left, const void *right) {
    const Record *a = *(const Record *const *)left, *b = *(const Record *const *)right;
    int order = strcmp(a->monster, b->monster);
    return order ? order : strcmp(a->body.team, b->body.team);
}

static Cohort cohort_named(Work *work, const char *name, const Record *first) {
    return (Cohort){work_copy_text(work, &work->arena, name),
                    .team = work_copy_text(work, &work->arena, first->body.team)};
}

static void form_cohorts(Summary *summary, const Match *match) {
    Work *work = summary->work;
    int count = match->first->agent_count;
    const Record **agents = NEW(work, const Record *, count);
    for (int i = 0; i < count; i++)
        agents[i] = &match->records[i];
    qsort(agents, (size_t)count, sizeof(const Record *), compare_agents);
    summary->cohort_of = NEW(work, int, count);
    for (int i = 0; i < count; i++) {
        if (i == 0 || compare_agents(&agents[i - 1], &agents[i]) != 0)
            PUSH(work, &summary->monsters, cohort_named(work, agents[i]->monster, agents[i]));
        summary->cohort_of[agents[i] - match->records] = summary->monsters.count - 1;
        summary->monsters.items[summary->monsters.count - 1].count++;
    }
    for (int i = 0; i < match->first->target_count; i++) {
        const Record *target = &match->records[count + i];
        PUSH(work, &summary->targets, cohort_named(work, target->body.id, target));
    }
}

static void add_samples(Work *work, Cohort *cohort, Figures figures) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        if (!isnan(figures.of[figure]))
            PUSH(work, &cohort->samples[figure], figures.of[figure]);
}

void summary_add(Summary *summary, const Match *match) {
    Work *work = summary->work;
    int count = match->first->agent_count;
    if (summary->runs++ == 0)
        form_cohorts(summary, match);
    add_samples(work, &summary->overall, figures_of_all(match->records, count));
    for (int i = 0; i < count; i++) {
        const Record *agent = &match->records[i];
        Cohort *cohort = &summary->monsters.items[summary->cohort_of[i]];
        add_samples(work, cohort, agent->figures);
        for (int stay = 0; stay < agent->stays.count; stay++)
            stays_add(work, &cohort->stays, agent->stays.items[stay]);
    }
    for (int i = 0; i < summary->targets.count; i++)
        add_samples(work, &summary->targets.items[i], match->records[count + i].figures);
}

static int compare_samples(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

Spread summary_spread(Samples *samples) {
    int count = samples->count;
    double *values = samples->items, sum = 0;
    if (count == 0)
        return (Spread){0};
    qsort(values, (size_t)count, sizeof *values, compare_samples);
    for (int i = 0; i < count; i++)
        sum += values[i];
    return (Spread){count, sum / count, (values[(count - 1) / 2] + values[count / 2]) / 2, values[0],
                    values[count - 1]};
}
