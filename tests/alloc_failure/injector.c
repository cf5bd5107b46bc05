#include "tests/alloc_failure/injector.h"

#include "service/base/arena.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
enum { COUNTS_BLOCKS = 0 };
#else
#define REAL(name) __libc_##name
enum { COUNTS_BLOCKS = 1 };
#endif

// The hooks run before a sanitizer has set itself up, and the linker must keep them for the shared libraries.
#define HOOK __attribute__((no_sanitize("address", "undefined"), used))

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *memory, size_t size);
void REAL(free)(void *memory);

// The Makefile compiles the real arena under these names.
void *real_arena_alloc(Arena *arena, size_t size);
bool real_arena_defer(Arena *arena, void (*cleanup)(void *), void *subject);

static atomic_bool is_on, is_persistent;
static atomic_long successes_left, live_blocks;
static _Thread_local bool is_exempt;

void injector_begin(long successes, bool persistent) {
    successes_left = successes;
    is_persistent = persistent;
    is_on = true;
}

bool injector_end(void) {
    is_on = false;
    return successes_left < 0;
}

long injector_live_blocks(void) {
    return COUNTS_BLOCKS ? live_blocks : 0;
}

HOOK static bool fails(void) {
    long successes = is_on && !is_exempt ? successes_left-- : 1;
    if (successes > 0 || (successes < 0 && !is_persistent))
        return false;
    errno = ENOMEM;
    return true;
}

HOOK static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

HOOK void *malloc(size_t size) {
    return fails() ? NULL : counted(REAL(malloc)(size));
}

HOOK void *calloc(size_t nmemb, size_t size) {
    return fails() ? NULL : counted(REAL(calloc)(nmemb, size));
}

HOOK void *realloc(void *ptr, size_t size) {
    return fails() ? NULL : ptr ? REAL(realloc)(ptr, size) : counted(REAL(malloc)(size));
}

HOOK void free(void *ptr) {
    live_blocks -= ptr != NULL;
    REAL(free)(ptr);
}

#ifdef __SANITIZE_ADDRESS__
// AddressSanitizer calls this as a thread starts, such as one that builds an index, and aborts if it fails.
HOOK int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    is_exempt = true;
    int (*real)(pthread_t, pthread_attr_t *) = dlsym(RTLD_NEXT, "pthread_getattr_np");
    int result = real(thread, attributes);
    is_exempt = false;
    return result;
}
#endif

void *arena_alloc(Arena *arena, size_t size) {
    return fails() ? NULL : real_arena_alloc(arena, size);
}

bool arena_defer(Arena *arena, void (*cleanup)(void *), void *subject) {
    return !fails() && real_arena_defer(arena, cleanup, subject);
}
