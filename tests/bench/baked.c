#include "tests/bench/baked.h"

#include "api/compile/compiler.h"
#include "tests/bench/job.h"

static void bake(Faults *faults, void *context) {
    BakedMap *baked = context;
    DocumentSource source = {.format = baked->source->format,
                             .parameters = "{}",
                             .body = bytes_of_text(map_document(baked->source))};
    baked->map = map_compile(faults, &faults->work->arena, &source);
}

void baked_open(BakedMap *baked, const BenchMap *source) {
    *baked = (BakedMap){.source = source};
    job_run_and_keep(&baked->work, source->name, bake, baked);
}

void baked_close(BakedMap *baked) {
    arena_release(&baked->work.arena);
}
