#include "api/options.h"

#include "api/log.h"
#include "service/base/spelling.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_THREADS = 256 };

static const char HELP[] =
    "Prowl: enemy AI for games, as an HTTP service.\n"
    "\n"
    "Usage: prowl serve [--listen HOST:PORT] [--db FILE] [--threads N]\n"
    "       prowl --help | --version\n"
    "\n"
    "  --listen HOST:PORT  PROWL_LISTEN   a loopback address; port 0 picks a free one [127.0.0.1:8740]\n"
    "  --db FILE           PROWL_DB       the SQLite database, created with the presets [prowl.db]\n"
    "  --threads N         PROWL_THREADS  threads that answer ticks, 1 to 256 [one for each processor]\n"
    "\n"
    "A flag wins over its variable.\n";

// The first four take a value, and are in the order of VARIABLES.
enum { LISTEN, DB, THREADS, FOLLOW, HELP_FLAG, VERSION_FLAG };

static const char *const VARIABLES[] = {"PROWL_LISTEN", "PROWL_DB", "PROWL_THREADS", "PROWL_FOLLOW"};

static const struct option FLAGS[] = {
    {"listen", required_argument, NULL, LISTEN},
    {"db", required_argument, NULL, DB},
    {"threads", required_argument, NULL, THREADS},
    {"follow", required_argument, NULL, FOLLOW},
    {"help", no_argument, NULL, HELP_FLAG},
    {"version", no_argument, NULL, VERSION_FLAG},
    {0},
};

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool read_listen(const char *text, Options *options) {
    AddressVerdict verdict = loopback_parse(text, -1, &options->listen);
    if (verdict == ADDRESS_MALFORMED)
        log_line("--listen (PROWL_LISTEN) takes HOST:PORT, such as 127.0.0.1:8740, not \"%s\"", text);
    if (verdict == ADDRESS_ELSEWHERE)
        log_line("refusing to listen on \"%s\": with no token, Prowl serves loopback only (127.0.0.1, "
                 "localhost or [::1])",
                 text);
    return verdict == ADDRESS_LOOPBACK;
}

static bool read_threads(const char *text, Options *options) {
    char *end = "";
    long count = text ? strtol(text, &end, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    if (text && (*end || count < 1 || count > MAX_THREADS)) {
        log_line("--threads (PROWL_THREADS) takes a number from 1 to %d, not \"%s\"", MAX_THREADS, text);
        return false;
    }
    options->threads = count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (int)count;
    return true;
}

// An operator who sets one of these relies on it, so starting without it would mislead.
static bool asks_for_nothing_unsupported(const char *follow) {
    const char *asked = follow                          ? "--follow (PROWL_FOLLOW)"
                        : variable("PROWL_ADMIN_TOKEN") ? "PROWL_ADMIN_TOKEN"
                        : variable("PROWL_GAME_TOKEN")  ? "PROWL_GAME_TOKEN"
                                                        : NULL;
    if (asked)
        log_line("%s is not in this version of Prowl", asked);
    return !asked;
}

static OptionsVerdict read_values(const char *const *values, Options *options) {
    options->db = values[DB] ? values[DB] : "prowl.db";
    if (!*options->db)
        log_line("--db needs a file name");
    bool ok = *options->db && asks_for_nothing_unsupported(values[FOLLOW]) &&
              read_listen(values[LISTEN] ? values[LISTEN] : "127.0.0.1:8740", options) &&
              read_threads(values[THREADS], options);
    return ok ? OPTIONS_SERVE : OPTIONS_WRONG;
}

static OptionsVerdict refuse_flag(const char *flag) {
    const char *name = flag + strspn(flag, "-");
    Spelling spelling = spelling_of(name, strcspn(name, "="));
    for (const struct option *known = FLAGS; known->name; known++)
        spelling_offer(&spelling, known->name);
    log_line("unknown flag \"%s\"; did you mean --%s?", flag, spelling.nearest);
    return OPTIONS_WRONG;
}

OptionsVerdict options_read(int argc, char **argv, Options *options) {
    const char *values[FOLLOW + 1];
    for (int i = 0; i <= FOLLOW; i++)
        values[i] = variable(VARIABLES[i]);
    for (int flag; (flag = getopt_long(argc, argv, ":h", FLAGS, NULL)) != -1;) {
        if (flag == HELP_FLAG || flag == 'h' || flag == VERSION_FLAG) {
            fputs(flag == VERSION_FLAG ? "prowl " PROWL_VERSION "\n" : HELP, stdout);
            return OPTIONS_ANSWERED;
        }
        if (flag == '?')
            return refuse_flag(optopt > ' ' ? (char[]){'-', (char)optopt, '\0'} : argv[optind - 1]);
        if (flag == ':') {
            log_line("%s needs a value", argv[optind - 1]);
            return OPTIONS_WRONG;
        }
        values[flag] = optarg;
    }
    if (optind == argc)
        fputs(HELP, stderr);
    else if (strcmp(argv[optind], "serve") != 0)
        log_line("unknown command \"%s\"; did you mean \"serve\"?", argv[optind]);
    else if (optind + 1 < argc)
        log_line("\"serve\" takes only flags, not \"%s\"", argv[optind + 1]);
    else
        return read_values(values, options);
    return OPTIONS_WRONG;
}
