// A slice: a pointer and a length, for bytes that someone else owns.
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){text, strlen(text)};
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_equal_nocase(Bytes text, const char *word) {
    return text.size == strlen(word) && strncasecmp(text.data, word, text.size) == 0;
}

static inline bool bytes_start_with(Bytes text, const char *start) {
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static inline Bytes bytes_trim_start(Bytes text) {
    while (text.size > 0 && isspace((unsigned char)*text.data))
        text = (Bytes){text.data + 1, text.size - 1};
    return text;
}

static inline Bytes bytes_trim_end(Bytes text) {
    while (text.size > 0 && isspace((unsigned char)text.data[text.size - 1]))
        text.size--;
    return text;
}

// Like strcmp, but treats NULL as "".
static inline int compare_texts(const char *a, const char *b) {
    return a == b ? 0 : strcmp(a ? a : "", b ? b : "");
}

// Returns how many ASCII characters begin the text.
static inline size_t ascii_length(const char *text) {
    size_t length = 0;
    while ((signed char)text[length] > 0)
        length++;
    return length;
}
