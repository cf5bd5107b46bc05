// The command line, and the PROWL_* variables that stand in for its flags.
#pragma once

#include "api/http/loopback.h"

#define PROWL_VERSION "0.3.0"

typedef struct {
    Address listen;
    const char *db;
    int threads;
} Options;

typedef enum {
    OPTIONS_SERVE,
    OPTIONS_ANSWERED, // it printed the help or the version
    OPTIONS_WRONG,    // it printed why
} OptionsVerdict;

OptionsVerdict options_read(int argc, char **argv, Options *options);
