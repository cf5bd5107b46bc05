// The entry point: runs a command, or wires together the store, the server and a replica's follower.
#include "api/base/progress.h"
#include "api/base/version.h"
#include "api/cli/run.h"
#include "api/cli/settings.h"
#include "api/editing/presets.h"
#include "api/wire/json/parse.h"
#include "service/base/memory_budget.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static void log_preset(void *context, bool is_warning, const char *line) {
    (void)context;
    log_event(is_warning ? LOG_WARN : LOG_INFO, NULL, "%s", line);
}

// Tunes malloc to keep freed memory. Each tick frees all that it took, and returning that to the system would
// cost the next tick page faults. The heaps together keep up to `max` bytes, outside the memory budget.
// Threads that start later, for paused ticks, share those heaps.
static void keep_freed_memory(size_t max, int threads) {
#ifdef __GLIBC__
    enum { OTHER_THREADS = 8 };
    int heaps = 2 * threads + OTHER_THREADS;
    size_t share = max / (size_t)heaps;
    int bytes = (int)(share < 64 * MIB ? share : 64 * MIB);
    mallopt(M_ARENA_MAX, heaps);
    mallopt(M_MMAP_THRESHOLD, bytes / 4);
    mallopt(M_TRIM_THRESHOLD, bytes);
#endif
    (void)max;
    (void)threads;
}

// Exiting at once is safe: no request is in flight yet, and the database survives a crash.
static void exit_while_loading(int received) {
    (void)received;
    _Exit(EXIT_SUCCESS);
}

static void log_start(const ServeSettings *settings, const char *address) {
    const ServerSettings *server = &settings->server;
    log_event(LOG_INFO,
              LOG_FIELDS(LOG_TEXT("version", PROWL_VERSION),
                         LOG_TEXT("role", settings->follower.url ? "replica" : "primary"),
                         LOG_NUMBER("threads", server->threads),
                         LOG_NUMBER("max_memory", settings->max_memory),
                         LOG_NUMBER("max_in_flight", server->max_in_flight),
                         LOG_NUMBER("max_connections", server->max_connections)),
              "listening on http://%s", address);
}

static bool serve_until_signalled(ServeSettings *settings, Repository *repository, Follower *follower) {
    // The signals are blocked before any thread starts, so that only sigtimedwait receives them.
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);

    Server *server = server_start(&settings->server, repository, follower);
    int cause = errno;
    char address[MAX_ADDRESS_TEXT];
    address_print(&settings->server.listen.any, address);
    if (!server) {
        log_event(LOG_ERROR, NULL, "cannot listen on %s: %s", address, strerror(cause));
        return false;
    }
    log_start(settings, address);
    if (follower)
        follower_set_tokens(follower, token_reloader_follow_tokens(&settings->reloader));
    bool runs = !follower || follower_start(follower);
    const struct timespec refresh = {.tv_nsec = TOKEN_RELOAD_MILLISECONDS * 1000000L};
    while (runs && sigtimedwait(&stop_signals, NULL, &refresh) < 0)
        token_reloader_poll(&settings->reloader, &settings->server.access, follower);
    log_event(runs ? LOG_INFO : LOG_ERROR, NULL, runs ? "stopping" : "cannot start a thread");
    // A second Ctrl-C kills the process at once. A second SIGTERM does not, since some supervisors send two.
    signal(SIGINT, SIG_DFL);
    sigdelset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_UNBLOCK, &stop_signals, NULL);
    server_stop(server);
    return runs;
}

static int serve(const Options *options) {
    static ServeSettings settings;
    if (!settings_read(options, &settings))
        return EXIT_USAGE;
    log_set_level(settings.log_level);
    budget_set_limit(settings.max_memory);
    keep_freed_memory(settings.max_memory / 6, settings.server.threads);
    signal(SIGTERM, exit_while_loading);
    signal(SIGINT, exit_while_loading);

    StoreError error = {.message = "out of memory"};
    bool follows = settings.follower.url;
    progress_begin("opening");
    Store *store = store_open(options_db(options), follows ? STORE_REPLICA : STORE_OWNER, &error);
    Repository *repository =
        store ? repository_open(store, LOAD_FOR_GAMES, settings.server.threads, &error) : NULL;
    if (repository && !follows)
        presets_upgrade(repository, log_preset, NULL);
    Follower *follower = repository && follows ? follower_new(repository, settings.follower) : NULL;
    progress_end();
    bool is_open = repository && (follower || !follows);
    if (!is_open)
        log_event(LOG_ERROR, NULL, "cannot use the database %s: %s", options_db(options), error.message);
    else if (store_is_read_only(store))
        log_event(LOG_WARN, NULL, "the database %s is read-only, so edits will be refused",
                  options_db(options));
    int code =
        is_open && serve_until_signalled(&settings, repository, follower) ? EXIT_SUCCESS : EXIT_FAILURE;
    // The follower is still baking a map. An unfinished copy is useless, so the process does not wait for it.
    if (!follower_stop(follower))
        _Exit(code);
    repository_close(repository);
    store_close(store);
    return code;
}

int main(int argc, char **argv) {
    Options options;
    OptionsResult result = options_read(argc, argv, &options);
    if (result != OPTIONS_RUN)
        return result == OPTIONS_PRINTED_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    // A closed log pipe or a file size limit is an error to report, not a reason to die.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    keep_freed_memory(SIZE_MAX, 1);
    parse_setup();
    return options.command == COMMAND_SERVE ? serve(&options) : run_command(&options);
}
