#include "service/tick/batches.h"

// A smaller batch is hardly worth waking another thread for.
enum { MIN_BATCH_SIZE = 1000 };

typedef struct {
    World world;
    Reply reply;
    BatchFunction *function;
    void *items;
    int first, end;
    _Atomic(int64_t) steps_spent; // 0 until the batch has ended
} Batch;

typedef struct {
    const Work *work;
    Batch *batches;
    _Atomic(int64_t) steps;
    atomic_size_t bytes;
} ParallelFor;

int batches_count(World *world) {
    return (int)clamp((double)world->snapshot->agent_count / MIN_BATCH_SIZE, 1, MAX_PARALLEL_TASKS);
}

static void call_function(void *context) {
    Batch *batch = context;
    batch->function(&batch->world, batch->items, batch->first, batch->end);
}

// A batch may use the tick's memory, and the steps that earlier batches are not yet known to have spent.
// Returns false to skip later batches, once the tick as a whole is over budget.
static bool run_batch(void *context, int index) {
    ParallelFor *loop = context;
    Batch *batch = &loop->batches[index];
    Work *work = batch->world.work;
    int64_t steps = loop->work->steps_left;
    for (int i = 0; i < index; i++)
        steps -= loop->batches[i].steps_spent;
    work->steps_left = steps;
    WorkOutcome outcome = work_run(work, call_function, batch);
    batch->steps_spent = steps - work->steps_left;
    loop->steps += batch->steps_spent;
    loop->bytes += work->arena.reserved;
    return outcome == WORK_DONE && loop->steps <= loop->work->steps_left && loop->bytes <= work->arena.limit;
}

// The steps are spent first, so the outcome is the same however many steps the batch was given.
static void join(World *world, const Batch *batch) {
    Work *work = world->work, *own = batch->world.work;
    work_spend(work, batch->steps_spent);
    if (own->outcome != WORK_DONE)
        work_abort(work, own->outcome);
    work_count_bytes(work, own->arena.reserved);
    const Reply *part = &batch->reply;
    for (int i = 0; i < part->events.count; i++)
        world_emit(world, part->events.items[i]);
    for (int i = 0; i < part->problems.count; i++)
        PUSH(work, &world->reply->problems, part->problems.items[i]);
    for (int i = 0; i < part->projectiles.count; i++)
        PUSH(work, &world->reply->projectiles, part->projectiles.items[i]);
    for (int i = 0; i < part->effects.count; i++)
        world_land_effect(world, part->effects.items[i]);
    for (int i = 0; i < batch->world.batch.raised.count; i++)
        PUSH(work, &world->batch.raised, batch->world.batch.raised.items[i]);
    for (int i = 0; i < batch->world.batch.writes.count; i++)
        PUSH(work, &world->batch.writes, batch->world.batch.writes.items[i]);
}

void batches_run(World *world, BatchFunction *function, void *items, int count) {
    Work *work = world->work;
    int batch_count = world->batch_count;
    if (batch_count == 1) {
        function(world, items, 0, count);
        return;
    }
    ParallelFor loop = {work, .batches = NEW(work, Batch, batch_count)};
    for (int i = 0; i < batch_count; i++) {
        Batch *batch = &loop.batches[i];
        *batch = (Batch){*world,
                         {.decisions = world->reply->decisions},
                         function,
                         items,
                         count * i / batch_count,
                         .end = count * (i + 1) / batch_count};
        batch->world.work = work_new_child(work);
        batch->world.reply = &batch->reply;
        batch->world.batch = (BatchState){0};
    }
    parallel_for(world->workers, batch_count, run_batch, &loop);
    for (int i = 0; i < batch_count; i++)
        join(world, &loop.batches[i]);
}
