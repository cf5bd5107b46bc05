// The limits on requests. docs/api.md lists them for users.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MIB ((size_t)1 << 20)

// No object can be larger than this. A size that may not fit a 32-bit size_t is computed in 64 bits, and
// clamped.
#define MAX_SIZE (SIZE_MAX / 2)
#define CLAMPED_SIZE(bytes) ((uint64_t)(bytes) < MAX_SIZE ? (size_t)(bytes) : MAX_SIZE)

#define MAX_TICK_BYTES (32 * MIB)
#define MAX_MAP_BYTES (64 * MIB)
#define MAX_DOCUMENT_BYTES MIB
#define MAX_BUNDLE_BYTES (256 * MIB)
#define MAX_REPLY_BYTES (64 * MIB)

// A limit on the total number of elements in a body's arrays.
typedef struct {
    int count;
    const char *text;
    int depth; // only arrays at this depth count, where the body's own fields are at 2; with 0, all count
} ElementLimit;

#define MAX_TICK_ELEMENTS ((ElementLimit){100000, "100,000", 0})
#define MAX_MAP_ELEMENTS ((ElementLimit){2000000, "2,000,000", 0})

// This is more elements than fit in the largest bundle that Prowl writes.
#define MAX_BUNDLE_ELEMENTS ((ElementLimit){25000000, "25,000,000", 0})
#define MAX_BUNDLE_ITEMS ((ElementLimit){100000, "100,000 documents", 2})

enum { MAX_PAGE_ITEMS = 100000 };

enum { MAX_MEMORY_BYTES = 4096, MAX_DOCUMENT_ID = 64, MAX_NAME_BYTES = 128 };

#define MAX_DT 10.0

// Far below what timers count. A platformer that is put on the floor in less would have an infinite velocity.
#define LEAST_DT 1e-100

// The bound on numbers that have no narrower range of their own, such as HP.
#define MAX_AMOUNT 1e15

#define TICK_MEMORY_LIMIT (1024 * MIB)

// About a second of one processor.
#define TICK_STEP_LIMIT ((int64_t)250 * 1000 * 1000)

// An edit may bake the largest grid that the other limits allow, with a corner at every cell.
#define EDIT_MEMORY_LIMIT CLAMPED_SIZE(UINT64_C(8192) * MIB)
#define EDIT_STEP_LIMIT ((int64_t)4000 * 1000 * 1000)
#define BUNDLE_STEP_LIMIT (16 * EDIT_STEP_LIMIT)

_Static_assert(EDIT_MEMORY_LIMIT >= TICK_MEMORY_LIMIT && TICK_MEMORY_LIMIT > MAX_BUNDLE_BYTES,
               "a memory limit has wrapped around");

// The limits on a simulation, whose size is seeds times ticks times the number of agents and targets.
enum { MAX_SEEDS = 10000, MAX_SIMULATION_SIZE = 5000000, MAX_SIMULATION_CPU_SECONDS = 60 };
#define MAX_SIMULATED_SECONDS 86400.0
