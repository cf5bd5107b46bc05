#include "service/base/angle.h"
#include "service/base/box_tree.h"
#include "service/base/duration.h"
#include "service/base/heap.h"
#include "service/base/sort.h"
#include "service/base/workers.h"
#include "service/memory/memory.h"
#include "service/model/snapshot.h"
#include "tests/unit/harness.h"

static void count_call(void *count) {
    ++*(int *)count;
}

static void allocate_for_ever(void *work) {
    for (;;)
        work_bytes(work, 1000);
}

static void step_for_ever(void *work) {
    for (;;)
        work_spend(work, 1);
}

static void a_job_stops_at_its_limits_and_still_cleans_up(void) {
    Work work = {.arena = {.limit = 1 << 20}, .steps_left = 100};
    int cleanups = 0;
    assert_true(arena_defer(&work.arena, count_call, &cleanups));
    assert_int_equal(work_run(&work, allocate_for_ever, &work), WORK_PAST_MEMORY_LIMIT);
    assert_int_in_range(work.arena.reserved, 1 << 19, 1 << 20);
    assert_int_equal(work_run(&work, step_for_ever, &work), WORK_PAST_STEP_LIMIT);
    assert_null(arena_alloc(&work.arena, SIZE_MAX));
    arena_release(&work.arena);
    arena_release(&work.arena);
    assert_int_equal(cleanups, 1);
}

static void use_most_of_the_limits(Work *work, void *stages) {
    work_bytes(work, 600000);
    work_spend(work, 40);
    ++*(int *)stages;
}

static int finished_stages;

static void run_stages_for_ever(void *work) {
    for (;;)
        work_run_stage(work, use_most_of_the_limits, &finished_stages);
}

static void stages_free_their_memory_and_share_the_limits_of_their_job(void) {
    Work work = {.arena = {.limit = 1 << 20}, .steps_left = 100};
    assert_int_equal(work_run(&work, run_stages_for_ever, &work), WORK_PAST_STEP_LIMIT);
    assert_int_equal(finished_stages, 2);
    work.steps_left = 100;
    work_bytes(&work, 600000);
    assert_int_equal(work_run(&work, run_stages_for_ever, &work), WORK_PAST_MEMORY_LIMIT);
    assert_int_equal(finished_stages, 2);
    arena_release(&work.arena);
}

static void angles_agree_with_the_c_library(void) {
    for (int i = 0; i < 10000; i++) {
        double degrees = random_real(-180, 180), radians = degrees * M_PI / 180;
        Vec2 turned = angle_rotate((Vec2){1, 0}, degrees);
        assert_true(vec2_distance(turned, (Vec2){cos(radians), sin(radians)}) < 2e-15);
        assert_true(fabs(angle_between((Vec2){3, 0}, turned) - degrees) < 1e-12);
        assert_int_equal(steering_heading_of(turned),
                         (lrint(degrees * HEADINGS / 360) + HEADINGS) % HEADINGS + 1);
    }
    assert_true(vec2_equal(angle_rotate((Vec2){1, 0}, -90), (Vec2){0, -1}));
    for (int eighth = -3; eighth <= 4; eighth++) {
        Vec2 way = {rint(cos(eighth * M_PI_4)), rint(sin(eighth * M_PI_4))};
        assert_true(angle_between((Vec2){1, 0}, way) == 45 * eighth);
    }
}

static void a_second_of_ticks_is_a_second(void) {
    for (int rate = 1; rate <= 240; rate++) {
        assert_int_in_range(rate * duration_of_tick(1.0 / rate), 1000000 - rate / 10, 1000000 + rate);
        assert_true((rate - 1) * duration_of_tick(1.0 / rate) < 1000000);
    }
    assert_int_equal(duration_of_tick((double)0.1F), 100000);
    assert_int_equal(duration_of_tick(1e-300), 1);
}

static void a_heap_gives_the_least_first(void) {
    Heap heap = {0};
    for (int i = 0; i < 1000; i++)
        heap_push(test_job, &heap, random_int(0, 50), i);
    for (HeapEntry last = {-1, 0}; heap.count > 0;) {
        HeapEntry next = heap_pop(&heap);
        assert_true(next.key > last.key || (next.key == last.key && next.item > last.item));
        last = next;
    }
}

static Segment random_segment(double size) {
    Vec2 from = {random_real(0, 100), random_real(0, 100)};
    return (Segment){from, vec2_add(from, (Vec2){random_real(-size, size), random_real(-size, size)})};
}

static void a_scan_misses_nothing_within_reach(void) {
    enum { COUNT = 500 };
    Segment segments[COUNT];
    Box boxes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        segments[i] = random_segment(3);
        boxes[i] = box_around(segments[i]);
    }
    BoxTree tree = box_tree_build(test_job, &test_job->arena, boxes, COUNT);
    for (int trial = 0; trial < 300; trial++) {
        Segment way = random_segment(trial % 3 * 30);
        int offered[COUNT] = {0}, total = 0;
        BoxScan scan;
        box_scan_begin(&scan, test_job, &tree, way, 2);
        for (int item; (item = box_scan_next(&scan)) >= 0; total++)
            offered[item]++;
        for (int i = 0; i < COUNT; i++)
            assert_int_in_range(offered[i], segments_within(way, segments[i], 2), 1);
        assert_true(total < COUNT / 2);
    }
}

static void equal_keys_keep_their_order(void) {
    for (int count = 0; count < 300; count += 7) {
        Sortable *items = NEW(test_job, Sortable, count);
        for (int i = 0; i < count; i++)
            items[i] = (Sortable){(uint64_t)random_int(0, 5) << (8 * random_int(0, 7)), i};
        items = sort_by_key(test_job, items, count);
        for (int i = 1; i < count; i++)
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].item < items[i].item));
    }
}

static void ids_sort_as_bytes_and_a_repeat_is_found(void) {
    int repeats = 0;
    for (int trial = 0; trial < 300; trial++) {
        Snapshot snapshot = {.targets = NEW(test_job, Body, trial), .target_count = trial};
        bool has_repeat = false;
        for (int i = 0; i < trial; i++) {
            snapshot.targets[i].id =
                work_format(test_job, "%.*s%c%d", random_int(5, 18), "a long shared prefix",
                            random_int(0, 1) ? 'a' : 0xe9, random_int(0, 999));
            for (int j = 0; j < i; j++)
                has_repeat |= strcmp(snapshot.targets[i].id, snapshot.targets[j].id) == 0;
        }
        assert_int_equal(snapshot_sort(test_job, &snapshot) != NULL, has_repeat);
        for (int i = 1; !has_repeat && i < trial; i++)
            assert_true(strcmp(snapshot.by_id[i - 1]->id, snapshot.by_id[i]->id) < 0);
        repeats += has_repeat;
    }
    assert_int_in_range(repeats, 30, 270);
}

static bool count_until_the_ninth(void *runs, int index) {
    ((atomic_int *)runs)[index]++;
    return index != 8;
}

static void parallel_for_skips_only_indices_after_a_stop(void) {
    for (int trial = 0; trial < 200; trial++) {
        Workers workers = {trial % 5};
        atomic_int runs[MAX_PARALLEL_TASKS] = {0};
        parallel_for(&workers, MAX_PARALLEL_TASKS, count_until_the_ninth, runs);
        for (int i = 0; i < MAX_PARALLEL_TASKS; i++)
            assert_int_in_range(runs[i], i <= 8, i <= 8 || (runs[i - 1] && trial % 5 > 0));
        assert_int_equal(workers.idle, trial % 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_job_stops_at_its_limits_and_still_cleans_up),
        TEST(stages_free_their_memory_and_share_the_limits_of_their_job),
        TEST(angles_agree_with_the_c_library),
        TEST(a_second_of_ticks_is_a_second),
        TEST(a_heap_gives_the_least_first),
        TEST(a_scan_misses_nothing_within_reach),
        TEST(equal_keys_keep_their_order),
        TEST(ids_sort_as_bytes_and_a_repeat_is_found),
        TEST(parallel_for_skips_only_indices_after_a_stop),
    };
    return cmocka_run_group_tests_name("base", tests, NULL, NULL);
}
