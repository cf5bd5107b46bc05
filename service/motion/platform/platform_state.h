// What a platformer remembers between ticks.
#pragma once

#include <stdbool.h>

typedef struct {
    bool is_airborne;
} PlatformMemory;
