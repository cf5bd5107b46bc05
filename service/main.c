// The wiring: the one file that knows every folder.
#include "api/cli/commands.h"
#include "api/http/server.h"
#include "api/json/parse.h"
#include "api/log.h"
#include "api/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// Each tick frees all of its memory. Handing that back to the system would cost the next one page faults.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

static bool serve_until_signalled(Options *options, Library *library) {
    // Blocked before any thread starts, so that only sigwait below receives them.
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);

    Server *server = server_start(&options->listen, options->threads, library);
    int cause = errno, received;
    char address[MAX_ADDRESS_TEXT];
    loopback_print(&options->listen, address);
    if (!server) {
        log_line("cannot listen on %s: %s", address, strerror(cause));
        return false;
    }
    log_line("listening on http://%s", address);
    sigwait(&stop_signals, &received);
    // A second Ctrl-C does not wait. Supervisors may send SIGTERM twice and mean it once.
    sigdelset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_UNBLOCK, &stop_signals, NULL);
    server_stop(server);
    return true;
}

static int serve(Options *options) {
    StoreError error;
    progress_begin("opening");
    Store *store = store_open(options_db(options), STORE_OWNER, &error);
    Library *library = store ? library_open(store, LOAD_FOR_GAMES, &error) : NULL;
    progress_end();
    if (!library)
        log_line("cannot use the database %s: %s", options_db(options), error.message);
    else if (store_is_read_only(store))
        log_line("the database %s is read-only, so edits will be refused", options_db(options));
    bool served = library && serve_until_signalled(options, library);
    library_close(library);
    store_close(store);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    Options options;
    OptionsVerdict verdict = options_read(argc, argv, &options);
    if (verdict != OPTIONS_RUN)
        return verdict == OPTIONS_ANSWERED ? EXIT_SUCCESS : EXIT_USAGE;
    // A closed log pipe or a file size limit is an error to report, not a reason to die.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    keep_freed_memory();
    parse_setup();
    return options.command == COMMAND_SERVE ? serve(&options) : commands_run(&options);
}
