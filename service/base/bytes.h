// A run of bytes that someone else owns.
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Bytes;

// As strcmp, with NULL as "".
static inline int compare_texts(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}
