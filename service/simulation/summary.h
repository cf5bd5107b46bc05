// Gathers the statistics of many matches that start with the same agents and targets.
#pragma once

#include "service/simulation/match.h"

typedef LIST(double) Samples;

// A group that is summarised together: the agents of one monster and team, or one target, or all agents.
typedef struct {
    const char *name, *team; // the monster's or the target's id
    int64_t lives;           // the agents of all runs
    Samples samples[STATISTIC_COUNT];
    StateTimes state_times;
} Cohort;

// Initialise as (MatchSummary){.work = work}.
typedef struct {
    Work *work;
    int runs;
    Cohort overall;
    LIST(Cohort) monsters; // by monster, then team
    LIST(Cohort) targets;
} MatchSummary;

typedef struct {
    int count; // if 0, the other fields mean nothing
    double mean, median, least, most;
} Distribution;

// The summary keeps no pointer into the match. The names of states belong to the catalog.
void summary_add(MatchSummary *summary, const Match *match);

// Sorts the samples in place.
Distribution summary_distribution(Samples *samples);
