#include "api/http/flight.h"

#include "service/base/ration.h"

// One this tiny is never refused, since the limit on connections bounds them.
enum { MOST_TINY_BYTES = 64 << 10, MOST_SMALL_BYTES = 1 << 20 };

bool flight_is_large(size_t size) {
    return size > MOST_SMALL_BYTES;
}

size_t flight_bytes(const Flight *flight) {
    return flight->small + flight->large;
}

static atomic_size_t *share_for(Flight *flight, size_t size) {
    return flight_is_large(size) ? &flight->large : &flight->small;
}

static bool fits(const Flight *flight, size_t others, size_t size) {
    return size <= MOST_TINY_BYTES || others == 0 ||
           others + size <= flight->limit / 4 * (flight_is_large(size) ? 3 : 1);
}

bool flight_has_room(Flight *flight, size_t size) {
    return fits(flight, *share_for(flight, size), size);
}

static Packing grow(Flight *flight, Parcel *parcel, size_t capacity) {
    atomic_size_t *share = share_for(flight, capacity), *old_share = share_for(flight, parcel->capacity);
    size_t own = share == old_share ? parcel->capacity : 0, before = *share;
    do {
        if (!fits(flight, before - own, capacity))
            return FLIGHT_IS_FULL;
    } while (!atomic_compare_exchange_weak(share, &before, before - own + capacity));
    char *data = ration_resize(flight_is_large(capacity) ? PRIORITY_LARGE : PRIORITY_URGENT, parcel->data,
                               parcel->capacity, capacity);
    if (!data) {
        *share -= capacity - own;
        return MEMORY_IS_FULL;
    }
    *old_share -= parcel->capacity - own;
    *parcel = (Parcel){data, parcel->size, capacity};
    return PACKED;
}

Packing flight_pack(Flight *flight, Parcel *parcel, Bytes more, size_t expected) {
    size_t size = parcel->size + more.size, roomy = 2 * size;
    if (size > parcel->capacity) {
        // One that will be large takes its room from the large share as soon as it is not tiny.
        if (roomy > MOST_TINY_BYTES && flight_is_large(expected) && !flight_is_large(roomy))
            roomy = MOST_SMALL_BYTES + 1;
        Packing packing = grow(flight, parcel, size <= expected && expected < roomy ? expected : roomy);
        if (packing != PACKED)
            return packing;
    }
    if (more.size > 0)
        memcpy(parcel->data + parcel->size, more.data, more.size);
    parcel->size = size;
    return PACKED;
}

void flight_drop(Flight *flight, Parcel *parcel) {
    if (!parcel->data)
        return;
    *share_for(flight, parcel->capacity) -= parcel->capacity;
    ration_free(parcel->data, parcel->capacity);
    *parcel = (Parcel){0};
}
