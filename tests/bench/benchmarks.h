// The benchmarks. Each prints its tables.
#pragma once

#include "tests/bench/options.h"

typedef void Benchmark(const BenchOptions *options);

Benchmark bench_routes, bench_levels;
Benchmark bench_chase_100, bench_chase_1000, bench_variations;
Benchmark bench_obstacles_500, bench_obstacles_5000, bench_carving;
Benchmark bench_cover, bench_firefight;
Benchmark bench_storing, bench_restart, bench_ticks, bench_growth, bench_load;
