// What the unit tests share: a Work for each test, and seeded random numbers.
#pragma once

#include "service/base/work.h"

// cmocka needs these first.
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// cmocka 2 deprecates the only name that cmocka 1 has.
#ifndef assert_int_in_range
#define assert_int_in_range assert_in_range
#endif

// The running test's Work. If it aborts, the test fails.
extern Work *test_job;

void harness_run(void **test);

#define TEST(function)                                                                                       \
    { #function, harness_run, NULL, NULL, (void *)(function) }

// These are uniform from `low` to `high`, inclusive. Each test starts from the same seed.
int random_int(int low, int high);
double random_real(double low, double high);

// Starts another sequence, so that one case of a test can be run again alone.
void random_seed(int seed);
