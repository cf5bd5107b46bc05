#include "db/delta.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <zstd.h>

enum { LEVEL = 3, SMALLEST_WINDOW_LOG = 10, LARGEST_WINDOW_LOG = 27, LONG_DISTANCE_BYTES = 1 << 16 };

typedef struct {
    uint32_t head, tail;
} Shared;

static Shared find_shared(Bytes a, Bytes b) {
    size_t most = a.size < b.size ? a.size : b.size, head = 0, tail = 0;
    while (head < most && a.data[head] == b.data[head])
        head++;
    while (head + tail < most && a.data[a.size - 1 - tail] == b.data[b.size - 1 - tail])
        tail++;
    return (Shared){(uint32_t)head, (uint32_t)tail};
}

static Shared read_shared(Bytes delta) {
    Shared shared;
    memcpy(&shared, delta.data, sizeof shared);
    return (Shared){ntohl(shared.head), ntohl(shared.tail)};
}

static Bytes middle_of(Bytes text, Shared shared) {
    return (Bytes){text.data + shared.head, text.size - shared.head - shared.tail};
}

// Returns 0 for want of memory.
static size_t compress(Bytes text, Bytes prefix, char *frame, size_t room) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        return 0;
    int window_log = SMALLEST_WINDOW_LOG;
    while (window_log < LARGEST_WINDOW_LOG && (size_t)1 << window_log < text.size + prefix.size)
        window_log++;
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, window_log);
    // The ordinary match finder remembers too little of a long prefix.
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, prefix.size > LONG_DISTANCE_BYTES);
    ZSTD_CCtx_refPrefix(context, prefix.data, prefix.size);
    size_t size = ZSTD_compress2(context, frame, room, text.data, text.size);
    ZSTD_freeCCtx(context);
    return ZSTD_isError(size) ? 0 : size;
}

static Bytes bytes_of_value(sqlite3_value *value) {
    const char *data = sqlite3_value_blob(value);
    return (Bytes){data ? data : "", (size_t)sqlite3_value_bytes(value)};
}

void delta_function(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    Bytes text = bytes_of_value(arguments[0]), base = bytes_of_value(arguments[1]);
    if (bytes_equal(text, base)) {
        sqlite3_result_zeroblob(context, 0);
        return;
    }
    Shared shared = find_shared(text, base);
    text = middle_of(text, shared);
    size_t room = ZSTD_compressBound(text.size);
    char *delta = sqlite3_malloc64(sizeof shared + room);
    size_t size = delta ? compress(text, middle_of(base, shared), delta + sizeof shared, room) : 0;
    if (size == 0) {
        sqlite3_free(delta);
        sqlite3_result_error_nomem(context);
        return;
    }
    memcpy(delta, &(Shared){htonl(shared.head), htonl(shared.tail)}, sizeof shared);
    sqlite3_result_blob64(context, delta, sizeof shared + size, sqlite3_free);
}

bool delta_text_size(Bytes delta, size_t base_size, size_t *size) {
    *size = base_size;
    if (delta.size < sizeof(Shared))
        return delta.size == 0;
    Shared shared = read_shared(delta);
    size_t ends = (size_t)shared.head + shared.tail;
    unsigned long long middle =
        ZSTD_getFrameContentSize(delta.data + sizeof shared, delta.size - sizeof shared);
    *size = ends + (size_t)middle;
    // zstd's codes for failure are past this too.
    return ends <= base_size && middle <= INT32_MAX;
}

const char *delta_apply(Bytes delta, Bytes base, char *text) {
    if (delta.size == 0) {
        memcpy(text, base.data, base.size);
        return NULL;
    }
    Shared shared = read_shared(delta);
    Bytes prefix = middle_of(base, shared), frame = {delta.data + sizeof shared, delta.size - sizeof shared};
    size_t room = (size_t)ZSTD_getFrameContentSize(frame.data, frame.size);
    memcpy(text, base.data, shared.head);
    memcpy(text + shared.head + room, prefix.data + prefix.size, shared.tail);
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context)
        return "out of memory";
    size_t result = ZSTD_DCtx_refPrefix(context, prefix.data, prefix.size);
    if (!ZSTD_isError(result))
        result = ZSTD_decompressDCtx(context, text + shared.head, room, frame.data, frame.size);
    ZSTD_freeDCtx(context);
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}
