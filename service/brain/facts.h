// The dotted names that expressions may read.
#pragma once

#include "service/world.h"

typedef struct {
    const char *name;
    double (*read)(Agent *agent); // NULL for a name of the language that this version does not have
} Fact;

// It ends with a NULL name.
extern const Fact FACTS[];
