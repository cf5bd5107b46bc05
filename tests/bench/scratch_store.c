#include "tests/bench/scratch_store.h"

#include "tests/bench/common.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ScratchStore scratch_store_new(void) {
    ScratchStore store = {.folder = "/tmp/prowl-bench-XXXXXX"};
    if (!mkdtemp(store.folder))
        die(store.folder, strerror(errno));
    snprintf(store.database, sizeof store.database, "%s/prowl.db", store.folder);
    return store;
}

// The database has files beside it, whose names start with its own.
void scratch_store_remove(const ScratchStore *store) {
    char pattern[128];
    snprintf(pattern, sizeof pattern, "%s*", store->database);
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        unlink(files.gl_pathv[i]);
    globfree(&files);
    rmdir(store->folder);
}
