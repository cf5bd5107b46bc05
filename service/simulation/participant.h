// An agent or a target in a simulated match, with its statistics.
#pragma once

#include "service/model/reply.h"
#include "service/model/snapshot.h"

// The times come first. A time is NAN until the event happens.
typedef enum {
    STATISTIC_FIRST_SIGHTING,
    STATISTIC_FIRST_HIT,
    STATISTIC_FIRST_KILL,
    STATISTIC_FIRST_DEATH,
    STATISTIC_DEALT,
    STATISTIC_TAKEN,
    STATISTIC_HEALING_DONE,
    STATISTIC_HEALING_TAKEN,
    STATISTIC_KILLS,
    STATISTIC_DEATHS,
    STATISTIC_LINKS,
    STATISTIC_COUNT
} Statistic;

typedef struct {
    double of[STATISTIC_COUNT];
} Statistics;

typedef struct {
    const char *state;
    int64_t ticks;
} StateTime;

typedef LIST(StateTime) StateTimes;

typedef struct {
    Body body;                        // current; `team` is never NULL
    const char *monster;              // NULL for a target
    const char *path, *forced_target; // as posted; either may be NULL
    double full_hp;                   // 0 if unknown
    Statistics statistics;
    StateTimes state_times;

    bool has_despawned, is_out_of_world;
    const char *state, *action, *task; // from the last decision
    LinkProgress link;                 // likewise
    double task_began;                 // NAN with no task
    unsigned problems;                 // a bit for each ProblemCode already reported
    Bytes memory;                      // `memory` and `hits` last until the next snapshot is made
    LIST(Hit) hits;
} Participant;

typedef LIST(Participant *) Participants;

// HP stops at 0. A target that was given no HP has none to lose.
static inline void participant_take_damage(Participant *victim, double amount) {
    victim->body.hp = victim->body.hp <= amount ? 0 : victim->body.hp - amount;
}

static inline void participant_heal(Participant *patient, double amount) {
    double hp = patient->body.hp, full = patient->full_hp > 0 ? patient->full_hp : INFINITY;
    if (hp > 0 && hp < full)
        patient->body.hp = min_of(hp + amount, full);
}

void participant_count_death(Participant *victim, double time);

Statistics statistics_new(void);

// A time keeps the earlier of the two values. Any other statistic is a sum.
void statistics_add(Statistics *statistics, Statistic figure, double value);

Statistics statistics_of_all(Participants participants);

// The state's name must outlive the list.
void state_times_add(Work *work, StateTimes *times, StateTime entry);

// Sorts the longest first.
void state_times_sort(StateTimes *times);
