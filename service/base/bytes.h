// A run of bytes that someone else owns.
#pragma once

#include <stddef.h>

typedef struct {
    const char *data;
    size_t size;
} Bytes;
