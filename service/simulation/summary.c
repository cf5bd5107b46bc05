#include "service/simulation/summary.h"

#include <stdlib.h>

static int compare_agents(const void *left, const void *right) {
    const Participant *a = *(const Participant *const *)left, *b = *(const Participant *const *)right;
    int order = strcmp(a->monster, b->monster);
    return order ? order : strcmp(a->body.team, b->body.team);
}

static Cohort cohort_named(Work *work, const char *name, const Participant *first) {
    return (Cohort){work_copy_text(work, &work->arena, name),
                    .team = work_copy_text(work, &work->arena, first->body.team)};
}

static int compare_cohorts(const void *left, const void *right) {
    const Cohort *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->team, b->team);
}

// The first `sorted` cohorts are those of earlier runs. A summon may be the first of its monster and team.
static Cohort *cohort_of(MatchSummary *summary, int sorted, const Participant *agent) {
    Cohort key = {agent->monster, .team = agent->body.team};
    Cohort *found = sorted > 0
                        ? bsearch(&key, summary->monsters.items, (size_t)sorted, sizeof key, compare_cohorts)
                        : NULL;
    if (found)
        return found;
    PUSH(summary->work, &summary->monsters, cohort_named(summary->work, agent->monster, agent));
    return &summary->monsters.items[summary->monsters.count - 1];
}

static void add_samples(Work *work, Cohort *cohort, Statistics statistics) {
    for (Statistic figure = 0; figure < STATISTIC_COUNT; figure++)
        if (!isnan(statistics.of[figure]))
            PUSH(work, &cohort->samples[figure], statistics.of[figure]);
}

static void add_agents(MatchSummary *summary, Participants agents) {
    Work *work = summary->work;
    int known = summary->monsters.count;
    Cohort *cohort = NULL;
    for (int i = 0; i < agents.count; i++) {
        const Participant *agent = agents.items[i];
        if (i == 0 || compare_agents(&agents.items[i - 1], &agents.items[i]) != 0)
            cohort = cohort_of(summary, known, agent);
        cohort->lives++;
        add_samples(work, cohort, agent->statistics);
        for (int entry = 0; entry < agent->state_times.count; entry++)
            state_times_add(work, &cohort->state_times, agent->state_times.items[entry]);
    }
    if (summary->monsters.count > known)
        qsort(summary->monsters.items, (size_t)summary->monsters.count, sizeof(Cohort), compare_cohorts);
}

void summary_add(MatchSummary *summary, const Match *match) {
    Work *work = summary->work;
    Participants agents = match->agents;
    add_samples(work, &summary->overall, statistics_of_all(agents));
    agents.items = work_copy_to(match->work, &match->work->arena, agents.items,
                                (size_t)agents.count * sizeof(Participant *));
    qsort(agents.items, (size_t)agents.count, sizeof(Participant *), compare_agents);
    add_agents(summary, agents);
    for (int i = 0; i < match->targets.count; i++) {
        const Participant *target = match->targets.items[i];
        if (summary->runs == 0)
            PUSH(work, &summary->targets, cohort_named(work, target->body.id, target));
        add_samples(work, &summary->targets.items[i], target->statistics);
    }
    summary->runs++;
}

static int compare_samples(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

Distribution summary_distribution(Samples *samples) {
    int count = samples->count;
    double *values = samples->items, sum = 0;
    if (count == 0)
        return (Distribution){0};
    qsort(values, (size_t)count, sizeof *values, compare_samples);
    for (int i = 0; i < count; i++)
        sum += values[i];
    return (Distribution){count, sum / count, (values[(count - 1) / 2] + values[count / 2]) / 2, values[0],
                          values[count - 1]};
}
