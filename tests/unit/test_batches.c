// How a tick's agents are split into batches.
#include "service/nav/bake/bake.h"
#include "service/tick/batches.h"
#include "tests/unit/harness.h"

// The map has a one-cell pillar at every other cell, in both directions.
static int count_batches_among_pillars(int size, int agents) {
    uint8_t *cells = NEW(test_job, uint8_t, size * size);
    for (int i = 0; i < size * size; i++)
        cells[i] = i % 2 && i / size % 2 ? SURFACE_WALL : SURFACE_FLOOR;
    BakeFault fault;
    Snapshot snapshot = {bake_map(test_job, &test_job->arena,
                                  &(Layout){.grid = {cells, size, size, .cell_size = {1, 1}}}, &fault),
                         .agent_count = agents};
    return batches_count(&(World){test_job, .snapshot = &snapshot});
}

static void a_tick_has_a_batch_for_each_thousand_agents(void) {
    assert_int_equal(count_batches_among_pillars(6, 1999), 1);
    assert_int_equal(count_batches_among_pillars(6, 5000), 5);
    assert_int_equal(count_batches_among_pillars(6, 100000), MAX_PARALLEL_TASKS);
}

static void a_map_that_no_index_suits_gets_as_many_batches(void) {
    assert_int_equal(count_batches_among_pillars(240, 5000), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_tick_has_a_batch_for_each_thousand_agents),
        TEST(a_map_that_no_index_suits_gets_as_many_batches),
    };
    return cmocka_run_group_tests_name("batches", tests, NULL, NULL);
}
