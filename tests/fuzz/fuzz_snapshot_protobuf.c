// A tick's body as protobuf.
#include "api/wire/snapshot_protobuf.h"
#include "tests/fuzz/mutate.h"
#include "tests/fuzz/play.h"

#include <tick.pb-c.h>

void target_run(Faults *faults, Bytes input) {
    PostedSnapshot posted;
    if (require_reason(faults, snapshot_from_protobuf(faults, stage, input, &posted)))
        play_snapshot(faults, stage, &posted, 3);
}

Bytes target_mutate(Faults *faults, Bytes input, Bytes other) {
    (void)other;
    return mutate_protobuf(faults->work, &prowl__v1__snapshot__descriptor, input);
}
