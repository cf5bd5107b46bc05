// The handler that runs a simulation, one seed after another, on the simulation queue.
#include "api/base/clock.h"
#include "api/base/job.h"
#include "api/base/progress.h"
#include "api/handlers/handlers.h"
#include "api/simulation/simulation.h"
#include "api/simulation/spawn_json.h"
#include "service/simulation/play.h"

#define CANCEL_CHECK_SECONDS 0.01

typedef struct {
    ApiCall *call;
    Simulation simulation;
    MatchSummary summary;
    Writer runs;
    double deadline, next_check; // in this thread's processor time
    Writer script_problems;      // the same in every run, so they are found once
    int64_t size;                // the bodies of every tick so far
} SeedSeries;

// Steps leave out the fixed cost of each body, which is small in one tick but not in a million. So a
// simulation also has a limit on processor time.
static bool should_continue(Faults *faults, SeedSeries *series) {
    ApiCall *call = series->call;
    double now = clock_thread_seconds();
    if (now < series->next_check)
        return true;
    series->next_check = now + CANCEL_CHECK_SECONDS;
    if (call->check_cancelled)
        call->check_cancelled(call);
    if (now > series->deadline)
        REFUSE(faults, NULL, "limit", "the simulation passes its work limit of %d s of processor time",
               MAX_SIMULATION_CPU_SECONDS);
    return faults->count == 0 && call->faults.count == 0;
}

// The request's size was checked with the bodies that it starts with, so only summons can pass these limits.
static bool check_summons(Faults *faults, SeedSeries *series, const MatchTick *turn) {
    int bodies = turn->snapshot.agent_count + turn->snapshot.target_count;
    series->size += bodies;
    if (bodies > MAX_TICK_ELEMENTS.count)
        REFUSE(faults, NULL, "limit",
               "at %.10g s, summons take the match past its limit of %s agents and targets", turn->start,
               MAX_TICK_ELEMENTS.text);
    else if (series->size > MAX_SIMULATION_SIZE)
        REFUSE(faults, AT_KEY(NULL, "duration"), "limit",
               "with the summoned agents, seeds times ticks times agents and targets is past a simulation's "
               "work limit of 5,000,000");
    return faults->count == 0;
}

static bool begin_run(Faults *faults, const Simulation *simulation, double seed, PostedSnapshot *first) {
    Faults of_spawn = {.work = faults->work};
    *first = simulation->posted;
    if (simulation->encounter)
        spawn_snapshot(&of_spawn, simulation->rules.catalog, simulation->encounter, seed, first);
    faults_merge(faults, &of_spawn, "/encounter");
    first->seed = seed;
    first->snapshot.seed = snapshot_seed_of(seed);
    first->snapshot.dt = simulation->dt;
    first->snapshot.paused = false;
    first->snapshot.explain &= simulation->frame_every > 0;
    return faults->count == 0;
}

static void run_next_seed(Faults *faults, void *context) {
    SeedSeries *series = context;
    const Simulation *simulation = &series->simulation;
    Work *work = faults->work;
    work->arena.limit = TICK_MEMORY_LIMIT;
    int64_t run = series->summary.runs;
    PostedSnapshot first;
    if (!begin_run(faults, simulation, simulation->seeds[run], &first))
        return;
    Match *match = match_new(work, simulation->rules, &first.snapshot);
    RunLog log = {{.work = work}, {.work = work}, {.work = work}};
    for (int script = 0; run == 0 && script < simulation->rules.script_count; script++) {
        if (!should_continue(faults, series))
            return;
        simulation_check_walk(&series->script_problems, work, &simulation->rules, script, &first.snapshot);
    }
    write_bytes(&log.problems, writer_finish(&series->script_problems));
    for (int tick = 0; tick < simulation->ticks; tick++) {
        progress_report(run * simulation->ticks + tick, (int64_t)simulation->seed_count * simulation->ticks);
        if (!should_continue(faults, series))
            return;
        const MatchTick *turn = match_play_tick(match);
        if (!check_summons(faults, series, turn))
            return;
        simulation_log_turn(&log, simulation, &first, turn);
    }
    if (simulation->has_runs || (writer_size(&series->runs) == 0 && writer_size(&log.problems) > 0))
        simulation_write_run(&series->runs, simulation, first.seed, match, &log);
    summary_add(&series->summary, match);
}

void handle_simulate(ApiCall *call) {
    Work *work = &call->work;
    Faults *faults = &call->faults;
    SeedSeries series = {call, .summary = {.work = work}, .runs = {.work = work},
                         .script_problems = {.work = work},
                         .deadline = clock_thread_seconds() + MAX_SIMULATION_CPU_SECONDS};
    if (!simulation_read(faults, repository_store(call->repository),
                         repository_catalog(call->repository, work), call->body, &series.simulation))
        return;
    progress_stage("simulating");
    while (faults->count == 0 && series.summary.runs < series.simulation.seed_count)
        job_run_isolated(faults, NULL, run_next_seed, &series);
    if (faults->count == 0)
        call->response = simulation_to_json(&series.simulation, &series.summary, writer_finish(&series.runs));
}
