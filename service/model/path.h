// A patrol path in compiled form.
#pragma once

#include "service/base/duration.h"

typedef enum { PATH_LOOP, PATH_ONCE, PATH_PING_PONG, PATH_RANDOM } PathMode;
typedef enum { START_FIRST, START_NEAREST, START_RANDOM } PathStart;

typedef struct {
    Vec3 position;
    Duration wait;
    Vec3 facing; // for whoever waits here; zero if left out
} PathPoint;

typedef struct {
    uint32_t key; // a hash of the id, so that agents keep their progress through an edit
    PathMode mode;
    PathStart start;
    double arrive;
    const PathPoint *points;
    int count; // at least 1
} Path;
