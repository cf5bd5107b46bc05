#include "service/base/hash.h"
#include "service/brain/facts.h"
#include "service/brain/pick_facts.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/mutate.h"

#define RANDOM_ITEM(array) ((array)[random_below(COUNT_OF(array))])

enum { GROWTH_BYTES = 64 };

static uint64_t stream, draws;

void mutate_seed(unsigned seed) {
    stream = seed;
    draws = 0;
}

int random_below(int count) {
    return count > 0 ? (int)(hash_number(stream, draws++) % (uint64_t)count) : 0;
}

bool one_in(int count) {
    return random_below(count) == 0;
}

double random_number(double usual) {
    static const double EDGES[] = {0,      5e-324, 1e-300, 1e-160, 1e-12, 1e-9, 1e-6, 1e-4,
                                   1e-3,   10,     180,    360,    4096,  1e5,  1e6,  1e7,
                                   0x1p31, 0x1p63, 0x1p64, 1e9,    1e15,  1e308};
    static const double NUDGES[] = {1e-9, 1e-7, 1e-3, 0.1, 0.5, 1};
    double sign = one_in(4) ? -1 : 1;
    switch (random_below(6)) {
    case 0:
    case 1: return sign * RANDOM_ITEM(EDGES);
    case 2: return isfinite(usual) ? usual + (one_in(2) ? -1 : 1) * RANDOM_ITEM(NUDGES) : 0;
    case 3: return sign * random_below(20000) / 1000;
    default: return sign * random_below(12);
    }
}

static const char *random_fact(void) {
    int count = 0;
    while (FACTS[count].name)
        count++;
    return FACTS[random_below(count)].name;
}

static const char *random_pick(void) {
    static const char *const PICKS[] = {"self", "target", "target", "clue", "home", "leash", "it", "it", "a"};
    return RANDOM_ITEM(PICKS);
}

static const char *random_reading_of_picks(Work *work) {
    static const char *const OF_TWO[] = {"distance", "sees", "off_facing"};
    int count = 0;
    while (PICK_FACTS[count].name)
        count++;
    const char *first = random_pick(), *second = random_pick();
    switch (random_below(8)) {
    case 0: return work_format(work, "%s(%s, %s)", RANDOM_ITEM(OF_TWO), first, second);
    case 1: return work_format(work, "angle(%s, %s, %s)", first, second, random_pick());
    case 2: return work_format(work, "%s(%s, a)", one_in(2) ? "tagged" : "has", first);
    case 3: return work_format(work, "%s.var.a", first);
    default: return work_format(work, "%s.%s", first, PICK_FACTS[random_below(count)].name);
    }
}

const char *random_expression(Work *work, int depth) {
    static const char *const OPERATORS[] = {
        "+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"};
    static const char *const NAMES[] = {"var.a", "global.a", "true", "false", "ready(a)", "reach"};
    static const char *const OF_ONE[] = {"abs", "chance", "not ", "-", ""};
    static const char *const OF_TWO[] = {"min", "max", "random"};
    if (depth == 0)
        return one_in(3)   ? work_format(work, "%g", random_number(1))
               : one_in(4) ? RANDOM_ITEM(NAMES)
               : one_in(2) ? random_reading_of_picks(work)
                           : random_fact();
    const char *left = random_expression(work, random_below(depth)),
               *right = random_expression(work, random_below(depth));
    return one_in(4)   ? work_format(work, "%s(%s)", RANDOM_ITEM(OF_ONE), left)
           : one_in(4) ? work_format(work, "%s(%s, %s)", RANDOM_ITEM(OF_TWO), left, right)
           : one_in(8) ? work_format(work, "clamp(%s, %s, %g)", left, right, random_number(1))
                       : work_format(work, "(%s %s %s)", left, RANDOM_ITEM(OPERATORS), right);
}

const char *random_text(Work *work, const char *field) {
    // There are few names, so that one field often refers to the value of another.
    static const char *const NAMES[] = {"a", "b", "c", "player", "players", "monsters"};
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (strcmp(field, KINDS[kind].singular) == 0)
            return fixture_id(kind, (unsigned)random_below(1000));
    static const char *const COMPUTED[] = {"when",   "value",  "score", "where",   "within", "max",  "range",
                                           "damage", "windup", "count", "seconds", "speed",  "sight"};
    for (int i = 0; i < COUNT_OF(COMPUTED); i++)
        if (strcmp(field, COMPUTED[i]) == 0)
            return random_expression(work, random_below(3));
    if (strcmp(field, "on") == 0 || strcmp(field, "around") == 0)
        return random_pick();
    return strcmp(field, "variable") == 0 ? one_in(2) ? "var.a" : "global.a" : RANDOM_ITEM(NAMES);
}

Bytes mutate_bytes(Work *work, Bytes bytes) {
    char *copy = NEW(work, char, bytes.size + GROWTH_BYTES + 1);
    if (bytes.size > 0)
        memcpy(copy, bytes.data, bytes.size);
    return (Bytes){copy, LLVMFuzzerMutate(copy, bytes.size, bytes.size + GROWTH_BYTES)};
}
