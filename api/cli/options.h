// The command line, and the PROWL_* variables that stand in for its flags.
#pragma once

#include "api/http/loopback.h"

#define PROWL_VERSION "0.5.0"
#define DEFAULT_DB "prowl.db"

enum { EXIT_USAGE = 2, MAX_FROM_FLAGS = 64 };

typedef enum {
    COMMAND_SERVE,
    COMMAND_CHECK,
    COMMAND_SIMULATE,
    COMMAND_EXPORT,
    COMMAND_IMPORT,
    COMMAND_BACKUP,
    COMMAND_SCHEMA,
    COMMAND_COUNT
} Command;

typedef enum {
    FLAG_LISTEN,
    FLAG_DB,
    FLAG_THREADS,
    FLAG_FOLLOW,
    FLAG_URL,
    FLAG_REVISION,
    FLAG_SINCE,
    FLAG_PRUNE,
    FLAG_DRY_RUN,
    FLAG_FROM,
    FLAG_DURATION,
    FLAG_DT,
    FLAG_SEEDS,
    FLAG_FRAMES,
    FLAG_SUMMARY,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT
} Flag;

typedef struct {
    Command command;
    const char *const *arguments;
    int argument_count;
    const char *values[FLAG_COUNT]; // NULL if left out. Of --db and --url, there is one at most.
    const char *from[MAX_FROM_FLAGS];
    int from_count;
    Address listen; // these two for `serve`
    int threads;
} Options;

typedef enum {
    OPTIONS_RUN,
    OPTIONS_ANSWERED, // it printed the help or the version
    OPTIONS_WRONG,    // it printed why
} OptionsVerdict;

OptionsVerdict options_read(int argc, char **argv, Options *options);

static inline const char *options_db(const Options *options) {
    return options->values[FLAG_DB] ? options->values[FLAG_DB] : DEFAULT_DB;
}
