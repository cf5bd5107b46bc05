// Delta compression: a text, stored as its difference from a base.
//
// A delta with no bytes stands for the base itself. Any other starts with how many bytes the text shares with
// the base's start and with its end, as two big-endian 32-bit numbers. A zstd frame of the rest follows,
// whose prefix is the rest of the base.
#pragma once

#include "service/base/bytes.h"

#include <sqlite3.h>

// The SQL function delta(text, base). A NULL base has no bytes.
void delta_function(sqlite3_context *context, int count, sqlite3_value **arguments);

// The size of the text. False if the delta is damaged.
bool delta_text_size(Bytes delta, size_t base_size, size_t *size);

// Writes the text, which takes that size. Returns NULL, or why it failed.
const char *delta_apply(Bytes delta, Bytes base, char *text);
