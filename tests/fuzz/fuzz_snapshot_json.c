// A tick's body as JSON.
#include "tests/fuzz/mutate.h"
#include "tests/fuzz/play.h"

void target_run(Faults *faults, Bytes input) {
    PostedSnapshot posted;
    if (require_reason(faults, snapshot_from_json(faults, stage, input, &posted)))
        play_snapshot(faults, stage, &posted, 3);
}

Bytes target_mutate(Faults *faults, Bytes input, Bytes other) {
    return mutate_json(faults, input, other);
}
