// Finds the known word that an unknown one was probably meant to be.
#pragma once

#include <stddef.h>

typedef struct {
    const char *unknown;
    size_t length;
    const char *nearest; // NULL until a word is offered
    int distance;
} Spelling;

static inline Spelling spelling_of(const char *unknown, size_t length) {
    return (Spelling){.unknown = unknown, .length = length};
}

// Keeps `known` if it is the fewest edits away so far, ignoring case.
void spelling_offer(Spelling *spelling, const char *known);

// The list ends with NULL, or is NULL.
void spelling_offer_each(Spelling *spelling, const char *const *known);
