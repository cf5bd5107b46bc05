// A stored map is baked again at each start, so the worst map that the limits allow must fit an edit's
// memory.
#include "api/base/limits.h"
#include "service/nav/bake/bake.h"
#include "tests/unit/harness.h"

// The full size takes a minute and 8 GB. A bake's memory is proportional to the cells.
enum { SCALE = 8, SIDE = MAX_GRID_SIDE / SCALE };

static void bake_checkerboard(void *work) {
    uint8_t *cells = NEW((Work *)work, uint8_t, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = (i + i / SIDE) % 2 ? SURFACE_WALL : SURFACE_FLOOR;
    Layout layout = {.grid = {cells, SIDE, SIDE, .cell_size = {1, 1}}};
    assert_non_null(bake_map(work, &test_job->arena, &layout, &(BakeFault){0}));
}

static void the_grid_with_the_most_walls_can_be_baked(void) {
    Work *work = work_new_child(test_job);
    work->arena.limit = EDIT_MEMORY_LIMIT / SCALE / SCALE;
    work->steps_left = EDIT_STEP_LIMIT / SCALE / SCALE;
    assert_int_equal(work_run(work, bake_checkerboard, work), WORK_DONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_grid_with_the_most_walls_can_be_baked)};
    return cmocka_run_group_tests_name("edit limits", tests, NULL, NULL);
}
