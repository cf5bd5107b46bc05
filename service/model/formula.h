// A formula is a number of a monster that is written as an expression, with its place in a struct.
#pragma once

#include "service/model/expression.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    Expression expression;
    size_t offset;   // of a double, or of a Duration
    double min, max; // the field's range
    bool is_duration, is_whole;
} Formula;

typedef struct {
    const Formula *items;
    int count;
} Formulas;

// Returns the formula for the member at that offset, or NULL if the member is a plain number.
static inline const Formula *formulas_find(Formulas formulas, size_t offset) {
    for (int i = 0; i < formulas.count; i++)
        if (formulas.items[i].offset == offset)
            return &formulas.items[i];
    return NULL;
}
