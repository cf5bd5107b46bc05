#include "tests/bench/common.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void die(const char *what, const char *why) {
    fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = count > 0 ? calloc(count, size) : malloc(1);
    if (!memory)
        die("memory", strerror(ENOMEM));
    return memory;
}

FILE *text_open(char **text) {
    static size_t unused_size;
    FILE *stream = open_memstream(text, &unused_size);
    if (!stream)
        die("memory", strerror(errno));
    return stream;
}

void print_heading(const char *columns) {
    printf("| %s |\n| --- |", columns);
    for (const char *bar = strchr(columns, '|'); bar; bar = strchr(bar + 1, '|'))
        printf(" ---: |");
    printf("\n");
}

double random_between(uint64_t *state, double low, double high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ((double)(*state >> 11) / 0x1p53);
}

int random_below(uint64_t *state, int count) {
    return (int)random_between(state, 0, count);
}

static int compare_values(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double quantile(double *values, int count, double share) {
    qsort(values, (size_t)count, sizeof *values, compare_values);
    return values[(int)(share * (count - 1))];
}
