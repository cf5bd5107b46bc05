// Two doubles at once, which every 64-bit processor has instructions for. Each lane does just what plain
// arithmetic would, so answers do not depend on the processor.
#pragma once

#include <math.h>
#include <stdint.h>

typedef double Pair __attribute__((vector_size(16), aligned(8)));

// What a comparison gives, once cast: all ones in a lane where it holds.
typedef uint64_t PairBits __attribute__((vector_size(16)));

// Two vectors of the ground plane.
typedef struct {
    Pair x, y;
} PairVec;

static inline Pair pair_of(double value) {
    return (Pair){value, value};
}

static inline Pair pair_at(const double *values, int place) {
    return *(const Pair *)(values + place);
}

// 0 where the bits are not set.
static inline Pair pair_where(PairBits holds, Pair values) {
    return (Pair)(holds & (PairBits)values);
}

static inline Pair pair_choose(PairBits holds, Pair yes, Pair no) {
    return (Pair)((holds & (PairBits)yes) | (~holds & (PairBits)no));
}

static inline Pair pair_size(Pair values) {
    return (Pair)((PairBits)values & INT64_MAX);
}

static inline Pair pair_root(Pair values) {
    return (Pair){sqrt(values[0]), sqrt(values[1])};
}

static inline Pair pair_dot(PairVec a, PairVec b) {
    return a.x * b.x + a.y * b.y;
}
