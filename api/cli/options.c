#include "api/cli/options.h"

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
    "       prowl check FILE... [--prune]\n"
    "       prowl simulate ENCOUNTER|FILE [STORE] [--from FILE]... [--duration S] [--dt S]\n"
    "                      [--seeds 1-20,99] [--frames] [--summary]\n"
    "       prowl export FOLDER [STORE] [--revision N] [--prune]\n"
    "       prowl import FILE... [STORE] [--since N] [--dry-run] [--prune]\n"
    "       prowl backup FILE [--db FILE]\n"
    "       prowl schema monster|path|map|encounter|bundle|snapshot|simulation\n"
    "       prowl --help | --version\n"
    "\n"
    "STORE is --db or --url. Documents may be given as files, as a bundle, or as a folder that has\n"
    "monsters/, paths/, maps/ and encounters/.\n"
    "\n"
    "  --listen HOST:PORT  PROWL_LISTEN   a loopback address; port 0 picks a free one [127.0.0.1:8740]\n"
    "  --db FILE           PROWL_DB       the SQLite database, created with the presets [prowl.db]\n"
    "  --threads N         PROWL_THREADS  threads that answer ticks, 1 to 256 [one for each processor]\n"
    "  --url URL           PROWL_URL      a running service, such as http://localhost:8740\n"
    "  --from FILE                        documents to try in place of the stored ones\n"
    "  --duration S, --dt S, --seeds      seconds to play [60], a tick's length [0.1], a run for each [1]\n"
    "  --frames, --summary                print every tick too; print only the summary\n"
    "  --revision N                       the store as it was after that edit\n"
    "  --since N                          the revision of the export: keep others' edits since then\n"
    "  --dry-run                          list the changes, and make none\n"
    "  --prune                            delete what the other side lacks; check as if that were done\n"
    "\n"
    "A flag wins over its variable.\n";

static const char *const VARIABLES[FLAG_COUNT] = {[FLAG_LISTEN] = "PROWL_LISTEN",
                                                  [FLAG_DB] = "PROWL_DB",
                                                  [FLAG_THREADS] = "PROWL_THREADS",
                                                  [FLAG_FOLLOW] = "PROWL_FOLLOW",
                                                  [FLAG_URL] = "PROWL_URL"};

// clang-format off
#define FLAG(flag, name, argument) [flag] = {name, argument, NULL, flag}

static const struct option FLAGS[FLAG_COUNT + 1] = {
    FLAG(FLAG_LISTEN, "listen", required_argument),   FLAG(FLAG_DB, "db", required_argument),
    FLAG(FLAG_THREADS, "threads", required_argument), FLAG(FLAG_FOLLOW, "follow", required_argument),
    FLAG(FLAG_URL, "url", required_argument),         FLAG(FLAG_REVISION, "revision", required_argument),
    FLAG(FLAG_PRUNE, "prune", no_argument),           FLAG(FLAG_DRY_RUN, "dry-run", no_argument),
    FLAG(FLAG_FROM, "from", required_argument),       FLAG(FLAG_DURATION, "duration", required_argument),
    FLAG(FLAG_DT, "dt", required_argument),           FLAG(FLAG_SEEDS, "seeds", required_argument),
    FLAG(FLAG_FRAMES, "frames", no_argument),         FLAG(FLAG_SUMMARY, "summary", no_argument),
    FLAG(FLAG_HELP, "help", no_argument),             FLAG(FLAG_VERSION, "version", no_argument),
    FLAG(FLAG_SINCE, "since", required_argument),
};

#define TAKES(name) (1U << FLAG_##name)

static const struct {
    const char *name;
    const char *argument; // NULL if it takes none
    bool takes_many;
    unsigned flags;
} COMMANDS[COMMAND_COUNT] = {
    [COMMAND_SERVE] =    {"serve", NULL, false, TAKES(LISTEN) | TAKES(DB) | TAKES(THREADS) | TAKES(FOLLOW)},
    [COMMAND_CHECK] =    {"check", "files or a folder", true, TAKES(PRUNE)},
    [COMMAND_SIMULATE] = {"simulate", "one encounter's id or one file", false,
                          TAKES(DB) | TAKES(URL) | TAKES(FROM) | TAKES(DURATION) | TAKES(DT) | TAKES(SEEDS) |
                          TAKES(FRAMES) | TAKES(SUMMARY)},
    [COMMAND_EXPORT] =   {"export", "one folder", false, TAKES(DB) | TAKES(URL) | TAKES(REVISION) | TAKES(PRUNE)},
    [COMMAND_IMPORT] =   {"import", "files or a folder", true,
                          TAKES(DB) | TAKES(URL) | TAKES(SINCE) | TAKES(DRY_RUN) | TAKES(PRUNE)},
    [COMMAND_BACKUP] =   {"backup", "the name of one new file", false, TAKES(DB)},
    [COMMAND_SCHEMA] =   {"schema", "one name, such as monster", false, 0},
};
// clang-format on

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

static bool check_revision(const Options *options, Flag flag) {
    const char *text = options->values[flag];
    if (!text || !text[strspn(text, "0123456789")])
        return true;
    log_line("--%s takes a whole number, not \"%s\"", FLAGS[flag].name, text);
    return false;
}

static bool read_values(Options *options) {
    const char **values = options->values;
    bool names_store = values[FLAG_DB] || values[FLAG_URL];
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        bool is_taken = COMMANDS[options->command].flags >> flag & 1;
        if (values[flag] && !is_taken) {
            log_line("\"%s\" does not take --%s", COMMANDS[options->command].name, FLAGS[flag].name);
            return false;
        }
        if (!values[flag] && is_taken && VARIABLES[flag] &&
            !(names_store && (flag == FLAG_DB || flag == FLAG_URL)))
            values[flag] = variable(VARIABLES[flag]);
    }
    if (values[FLAG_DB] && values[FLAG_URL]) {
        log_line("give --db (PROWL_DB) or --url (PROWL_URL), not both");
        return false;
    }
    // Whatever prowl.db happens to be here is not the store that was meant.
    if (options->command == COMMAND_BACKUP && !values[FLAG_DB] && variable(VARIABLES[FLAG_URL])) {
        log_line("a backup is made from the file, not through PROWL_URL; give --db");
        return false;
    }
    if (!check_revision(options, FLAG_REVISION) || !check_revision(options, FLAG_SINCE))
        return false;
    return options->command != COMMAND_SERVE ||
           (asks_for_nothing_unsupported(values[FLAG_FOLLOW]) &&
            read_listen(values[FLAG_LISTEN] ? values[FLAG_LISTEN] : "127.0.0.1:8740", options) &&
            read_threads(values[FLAG_THREADS], options));
}

static bool read_command(const char *name, Options *options) {
    Spelling spelling = spelling_of(name, strlen(name));
    for (; options->command < COMMAND_COUNT && strcmp(name, COMMANDS[options->command].name) != 0;
         options->command++)
        spelling_offer(&spelling, COMMANDS[options->command].name);
    if (options->command == COMMAND_COUNT) {
        log_line("unknown command \"%s\"; did you mean \"%s\"?", name, spelling.nearest);
        return false;
    }
    const char *wanted = COMMANDS[options->command].argument;
    int count = options->argument_count;
    if (!wanted && count > 0)
        log_line("\"%s\" takes only flags, not \"%s\"", name, options->arguments[0]);
    else if (wanted &&
             (count == 0 || !*options->arguments[0] || (count > 1 && !COMMANDS[options->command].takes_many)))
        log_line("\"%s\" takes %s", name, wanted);
    else
        return true;
    return false;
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
    *options = (Options){0};
    for (int flag; (flag = getopt_long(argc, argv, ":h", FLAGS, NULL)) != -1;) {
        if (flag == FLAG_HELP || flag == 'h' || flag == FLAG_VERSION) {
            fputs(flag == FLAG_VERSION ? "prowl " PROWL_VERSION "\n" : HELP, stdout);
            return OPTIONS_ANSWERED;
        }
        if (flag == '?')
            return refuse_flag(optopt > ' ' ? (char[]){'-', (char)optopt, '\0'} : argv[optind - 1]);
        if (flag == ':' || (optarg && !*optarg)) {
            log_line("--%s needs a value", FLAGS[flag == ':' ? optopt : flag].name);
            return OPTIONS_WRONG;
        }
        if (flag == FLAG_FROM && options->from_count == MAX_FROM_FLAGS) {
            log_line("--from may be given %d times; give it a folder", MAX_FROM_FLAGS);
            return OPTIONS_WRONG;
        }
        if (flag == FLAG_FROM)
            options->from[options->from_count++] = optarg;
        options->values[flag] = optarg ? optarg : "true";
    }
    if (optind == argc) {
        fputs(HELP, stderr);
        return OPTIONS_WRONG;
    }
    options->arguments = (const char *const *)argv + optind + 1;
    options->argument_count = argc - optind - 1;
    return read_command(argv[optind], options) && read_values(options) ? OPTIONS_RUN : OPTIONS_WRONG;
}
