// The bodies and answers that are held for clients, and the cap on them.
//
// Large ones share three quarters of the cap and small ones the rest, so that uploads cannot crowd out ticks.
// Each share always has room for one, so no cap makes a request impossible.
#pragma once

#include "service/base/bytes.h"

#include <stdatomic.h>

// Start one as (Flight){.limit = bytes}.
typedef struct {
    size_t limit;
    atomic_size_t small, large;
} Flight;

// Zeroed, it is empty.
typedef struct {
    char *data;
    size_t size, capacity;
} Parcel;

typedef enum { PACKED, FLIGHT_IS_FULL, MEMORY_IS_FULL } Packing;

bool flight_is_large(size_t size);
size_t flight_bytes(const Flight *flight);

// Whether a parcel of that size would fit now. It holds nothing, so to promise bytes costs others nothing.
bool flight_has_room(Flight *flight, size_t size);

// Adds bytes to a parcel, whose room grows with them toward `expected`.
Packing flight_pack(Flight *flight, Parcel *parcel, Bytes more, size_t expected);

// Frees it, and leaves it empty.
void flight_drop(Flight *flight, Parcel *parcel);
