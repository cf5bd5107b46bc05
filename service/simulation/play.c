#include "service/simulation/play.h"

#include "service/simulation/apply_reply.h"
#include "service/simulation/attacks.h"
#include "service/simulation/changes.h"
#include "service/simulation/next_snapshot.h"
#include "service/simulation/scripts.h"
#include "service/tick/tick.h"

static Work *work_of_tick(const Match *match, int number) {
    return match->tick_work[number % 2];
}

static void play(void *context) {
    Match *match = context;
    int number = match->tick.number + 1;
    Work *work = work_of_tick(match, number);
    double dt = match->first->dt;
    Snapshot snapshot = number == 0 ? match_first_snapshot(work, match) : match_next_snapshot(work, match);
    match->tick =
        (MatchTick){number, quantize(number * dt), quantize((number + 1) * dt), .snapshot = snapshot};
    scripts_walk(work, match);
    match->tick.reply = tick(work, NULL, match->settings.catalog, &match->tick.snapshot);
    match_apply_reply(work, match);
    attacks_deal(work, match);
}

const MatchTick *match_play_tick(Match *match) {
    Work *work = work_of_tick(match, match->tick.number + 1);
    arena_release(&work->arena);
    changes_apply(match, match->tick.end);
    int64_t steps = match->settings.steps_per_tick;
    work->steps_left = steps = steps < match->work->steps_left ? steps : match->work->steps_left;
    if (work_run(work, play, match) != WORK_DONE)
        work_abort(match->work, work->outcome);
    work_spend(match->work, steps - work->steps_left);
    return &match->tick;
}
