// Two-way serializers for one field of a record. Each serialize_* function writes the value when the stream
// is packing, and reads it when the stream is unpacking, so one function describes a field in both
// directions. The bytes come from outside, so each read checks the value's range.
#pragma once

#include "service/base/hash.h"
#include "service/combat/combat_state.h"
#include "service/memory/record.h"

_Static_assert(4 + MAX_TOUCHED <= MAX_FIELD_NUMBERS, "a running skill is the longest field");

// Coarse lengths are stored as whole numbers of this fraction of the monster's size.
enum { PARTS_OF_SIZE = 16 };

// Decimal places. Home goes back to the game on a respawn, so it is exact. Other positions are only goals.
enum { EXACT = 9, ROUGH = 4 };

// Once a serializer is inlined, the compiler knows the direction and drops the code for the other direction.
#define INLINE static inline __attribute__((always_inline))

// Defines a field of a Memory. `index` is the item to pack, for a field that repeats. Unpacking appends an
// item.
#define FIELD(name) INLINE void name(Stream *stream, Memory *memory, __attribute__((unused)) int index)

typedef struct {
    Work *work;
    const Monster *monster;
    RecordReader *reader; // the field being unpacked; NULL when packing

    // The field being packed is this text if there is any, and otherwise these numbers.
    const char *text;
    uint64_t *numbers;
    int count;
    bool is_omitted; // set by a field that turns out to have nothing to write
} Stream;

INLINE bool is_reading(const Stream *stream) {
    return stream->reader;
}

INLINE void put(Stream *stream, uint64_t number) {
    stream->numbers[stream->count++] = number;
}

// Defines serialize_NAME(stream, Type *value), from an expression for each direction.
#define SERIALIZER(name, Type, encoded, decoded)                                                             \
    INLINE void serialize_##name(Stream *stream, Type value[static 1]) {                                     \
        RecordReader *reader = stream->reader;                                                               \
        if (reader)                                                                                          \
            *value = (Type)(decoded);                                                                        \
        else                                                                                                 \
            put(stream, (uint64_t)(encoded));                                                                \
    }

SERIALIZER(bool, bool, *value, record_take_number(reader, 1))
SERIALIZER(u32, uint32_t, *value, record_take_number(reader, UINT32_MAX))
SERIALIZER(u64, uint64_t, *value, record_take_number(reader, UINT64_MAX))
SERIALIZER(key, uint64_t, *value, record_take_number(reader, MAX_WIDE_KEY))
SERIALIZER(duration, Duration, *value, record_take_number(reader, MAX_DURATION))
SERIALIZER(duration_or_never, Duration, *value + 1,
           (Duration)record_take_number(reader, MAX_DURATION + 1) - 1)
SERIALIZER(signed_duration, Duration, record_encode_signed(*value), record_take_signed(reader, MAX_DURATION))
SERIALIZER(round_duration, Duration, record_encode_trailing_zeros(*value),
           record_decode_trailing_zeros(reader, record_take_number(reader, UINT64_MAX), MAX_DURATION))
SERIALIZER(coarse_length, double, rint(*value / monster_size(stream->monster) * PARTS_OF_SIZE),
           (double)record_take_number(reader, (uint64_t)1 << 53) * monster_size(stream->monster) /
               PARTS_OF_SIZE)

// Returns the number that was written or read.
INLINE uint64_t serialize_number(Stream *stream, uint64_t number, uint64_t most) {
    if (is_reading(stream))
        return record_take_number(stream->reader, most);
    put(stream, number);
    return number;
}

// For an int or an enum from 0 to `most`.
#define SERIALIZE_INT(stream, value, most)                                                                   \
    do {                                                                                                     \
        int number = (int)serialize_number(stream, (uint64_t)(value), most);                                 \
        if (is_reading(stream))                                                                              \
            (value) = number;                                                                                \
    } while (0)

INLINE int64_t serialize_signed(Stream *stream, int64_t number, int64_t most) {
    if (is_reading(stream))
        return record_take_signed(stream->reader, most);
    put(stream, record_encode_signed(number));
    return number;
}

INLINE void serialize_decimal(Stream *stream, double *value, int places) {
    if (is_reading(stream))
        *value = record_take_decimal(stream->reader, MAX_COORDINATE);
    else
        put(stream, record_encode_decimal(*value, places));
}

INLINE void serialize_position(Stream *stream, Vec3 *position, int places) {
    serialize_decimal(stream, &position->x, places);
    serialize_decimal(stream, &position->y, places);
    serialize_decimal(stream, &position->z, places);
}

// Any double but NaN, exactly.
INLINE void serialize_real(Stream *stream, double *value) {
    if (is_reading(stream)) {
        *value = record_take_real(stream->reader);
    } else {
        put(stream, record_encode_short_real(*value));
        put(stream, record_encode_long_real(*value));
    }
}

INLINE void serialize_direction(Stream *stream, Vec2 *direction) {
    if (is_reading(stream))
        *direction = record_take_direction(stream->reader);
    else
        put(stream, record_encode_direction(*direction));
}

// An id fills its whole field.
INLINE void serialize_id(Stream *stream, const char **id, size_t most) {
    if (is_reading(stream))
        *id = record_take_text(stream->work, stream->reader, most);
    else
        stream->text = *id;
}

// The item to pack, or zeros to unpack into.
#define ITEM(list, Type) (is_reading(stream) ? (Type){0} : (list).items[index])

// For the rows of a table of fields.
#define KEEPS(what) ((monster->keeps & KEEPS_##what) != 0)

// For a flag that is true exactly when its field is present.
INLINE void serialize_presence(const Stream *stream, bool *flag) {
    if (is_reading(stream))
        *flag = true;
}

INLINE void serialize_keyed_value(Stream *stream, KeyedValues *list, int index) {
    KeyedValue item = ITEM(*list, KeyedValue);
    serialize_key(stream, &item.key);
    serialize_real(stream, &item.value);
    if (is_reading(stream))
        PUSH(stream->work, list, item);
}
