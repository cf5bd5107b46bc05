#include "api/importers/tiled/cells.h"

#define ZLIB_CONST

#include <ctype.h>
#include <endian.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

// zlib's windowBits for the largest window, with either a zlib or a gzip header.
enum { ANY_DEFLATE = MAX_WBITS + 32 };

typedef struct {
    Faults *faults;
    const TiledLayer *layer;
    const TiledChunk *chunk;
    size_t count; // the expected number of cells
} CellDecoder;

static uint32_t *refuse(const CellDecoder *decoder, const char *code, const char *cause) {
    tiled_refuse(decoder->faults, decoder->chunk->location, code, "the data of the layer %s %s",
                 faults_quote(decoder->faults, decoder->layer->name), cause);
    return NULL;
}

static uint32_t *refuse_count(const CellDecoder *decoder, size_t count) {
    return refuse(decoder, "wrong_size",
                  work_format(decoder->faults->work, "has %zu cells, but its size is %d by %d", count,
                              decoder->chunk->width, decoder->chunk->height));
}

static uint32_t *refuse_cell(const CellDecoder *decoder, size_t index) {
    return refuse(decoder, "bad_cell",
                  work_format(decoder->faults->work,
                              "has something other than a tile's number at cell %zu, counting from 0",
                              index));
}

static uint32_t *decode_list(const CellDecoder *decoder, const json_t *list) {
    if (json_array_size(list) != decoder->count)
        return refuse_count(decoder, json_array_size(list));
    uint32_t *gids = NEW(decoder->faults->work, uint32_t, decoder->count);
    for (size_t i = 0; i < decoder->count; i++) {
        const json_t *cell = json_array_get(list, i);
        double gid = json_number_value(cell);
        if (!json_is_number(cell) || gid < 0 || gid > UINT32_MAX || gid != floor(gid))
            return refuse_cell(decoder, i);
        gids[i] = (uint32_t)gid;
    }
    return gids;
}

static const char *skip_whitespace(const char *text) {
    while (*text && (unsigned char)*text <= ' ')
        text++;
    return text;
}

static uint32_t *decode_csv(const CellDecoder *decoder, Bytes text) {
    // The allocation is bounded by the text's length, whatever size the layer claims.
    size_t capacity = decoder->count < text.size ? decoder->count : text.size, count = 0;
    uint32_t *gids = work_bytes(decoder->faults->work, capacity * sizeof *gids);
    for (const char *next = skip_whitespace(text.data); *next; count++) {
        uint64_t gid = 0;
        const char *start = next;
        for (; isdigit((unsigned char)*next) && gid <= UINT32_MAX; next++)
            gid = gid * 10 + (uint64_t)(*next - '0');
        if (next == start || gid > UINT32_MAX)
            return refuse_cell(decoder, count);
        if (count < capacity)
            gids[count] = (uint32_t)gid;
        next = skip_whitespace(next);
        next = skip_whitespace(next + (*next == ','));
    }
    return count == decoder->count ? gids : refuse_count(decoder, count);
}

typedef enum { INFLATED, TOO_LARGE, DAMAGED, OUT_OF_MEMORY } InflateResult;

// These two take the buffer's capacity in `size`, and set it to the bytes written. The libraries' own memory
// is small, and is freed before they return.

static InflateResult inflate_deflated(Bytes packed, void *into, size_t *size) {
    z_stream stream = {.next_in = (const uint8_t *)packed.data,
                       .avail_in = (unsigned)packed.size,
                       .next_out = into,
                       .avail_out = (unsigned)*size};
    if (inflateInit2(&stream, ANY_DEFLATE) != Z_OK)
        return OUT_OF_MEMORY;
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    *size -= stream.avail_out;
    return result == Z_MEM_ERROR    ? OUT_OF_MEMORY
           : result == Z_STREAM_END ? INFLATED
           : stream.avail_out == 0  ? TOO_LARGE
                                    : DAMAGED;
}

// One-shot decompression uses the output buffer as its window, so a frame cannot demand a larger one.
static InflateResult inflate_zstd(Bytes packed, void *into, size_t *size) {
    *size = ZSTD_decompress(into, *size, packed.data, packed.size);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error: return INFLATED;
    case ZSTD_error_dstSize_tooSmall: return TOO_LARGE;
    case ZSTD_error_memory_allocation: return OUT_OF_MEMORY;
    default: return DAMAGED;
    }
}

static void *inflate_cells(const CellDecoder *decoder, Bytes packed, size_t *size) {
    Work *work = decoder->faults->work;
    // The extra byte detects data that is too long.
    size_t capacity = *size = decoder->count * sizeof(uint32_t) + 1;
    void *cells = work_bytes(work, capacity);
    InflateResult result =
        (decoder->layer->encoding == CELLS_ZSTD ? inflate_zstd : inflate_deflated)(packed, cells, size);
    if (result == OUT_OF_MEMORY)
        work_abort(work, WORK_OUT_OF_MEMORY);
    if (result == DAMAGED)
        return refuse(decoder, "bad_data", "is damaged, or not compressed as it says");
    if (result == TOO_LARGE || *size == capacity)
        return refuse(decoder, "limit",
                      work_format(work, "inflates past its limit, the %d by %d cells that it says it has",
                                  decoder->chunk->width, decoder->chunk->height));
    return cells;
}

static uint32_t *decode_base64(const CellDecoder *decoder, Bytes text) {
    Bytes bytes;
    if (!reader_decode_base64(decoder->faults->work, text, BASE64_STANDARD, &bytes))
        return refuse(decoder, "bad_data", "is not base64");
    size_t size = bytes.size;
    uint32_t *gids =
        decoder->layer->encoding == CELLS_BASE64 ? (void *)bytes.data : inflate_cells(decoder, bytes, &size);
    if (!gids)
        return NULL;
    if (size % sizeof *gids != 0)
        return refuse(decoder, "bad_data", "ends in the middle of a cell");
    if (size != decoder->count * sizeof *gids)
        return refuse_count(decoder, size / sizeof *gids);
    for (size_t i = 0; i < decoder->count; i++)
        gids[i] = le32toh(gids[i]);
    return gids;
}

uint64_t cells_inflated_size(const TiledLayer *layer) {
    uint64_t size = 0;
    for (int i = 0; layer->encoding > CELLS_BASE64 && i < layer->chunks.count; i++)
        size += (uint64_t)layer->chunks.items[i].width * layer->chunks.items[i].height * sizeof(uint32_t);
    return size;
}

const uint32_t *cells_decode(Faults *faults, const TiledLayer *layer, const TiledChunk *chunk) {
    CellDecoder decoder = {faults, layer, chunk, (size_t)chunk->width * chunk->height};
    if (!json_is_string(chunk->data))
        return json_is_array(chunk->data) ? decode_list(&decoder, chunk->data)
                                          : refuse(&decoder, "required", "is missing");
    Bytes text = reader_bytes(chunk->data);
    return layer->encoding == CELLS_CSV ? decode_csv(&decoder, text) : decode_base64(&decoder, text);
}

// Returns the number of cells, out of `width`, in the run or the gap that starts at `gids`.
static int run_length(const uint32_t *gids, int width, bool joins_tiles) {
    bool is_empty = !(gids[0] & GID_TILE);
    int count = 1;
    while (count < width && (joins_tiles ? !(gids[count] & GID_TILE) == is_empty : gids[count] == gids[0]))
        count++;
    return count;
}

bool cells_visit_runs(Faults *faults, const TiledLayer *layer, bool joins_tiles, CellRunVisitor *visit,
                      void *context) {
    for (int i = 0; i < layer->chunks.count; i++) {
        const TiledChunk *chunk = &layer->chunks.items[i];
        const uint32_t *gids = cells_decode(faults, layer, chunk);
        if (!gids)
            return false;
        for (int row = 0; row < chunk->height && chunk->width > 0; row++, gids += chunk->width) {
            work_spend(faults->work, chunk->width);
            for (int start = 0, count; start < chunk->width; start += count) {
                count = run_length(gids + start, chunk->width - start, joins_tiles);
                if ((gids[start] & GID_TILE) &&
                    !visit(context, (CellRun){gids[start], chunk->column + start, chunk->row + row, count}))
                    return false;
            }
        }
    }
    return true;
}
