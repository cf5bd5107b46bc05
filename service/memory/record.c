#include "service/memory/record.h"

#include "service/base/hash.h"

enum { EXTENDED = 15, CHECKSUM_BYTES = 4, MAX_VARINT_BYTES = 10, MAX_HEAD_BYTES = 8, MAX_ROUND_ZEROS = 7 };

_Static_assert(MAX_RECORD_BYTES % 3 == 0, "a full record needs no padding");

// A direction is stored as a position on the diamond |x| + |y| = 1 (a "diamond angle"), which needs no
// trigonometry. Each side has this many steps.
#define DIAMOND_STEPS (1 << 25)

// Up to this size, a double holds nine decimal places exactly.
#define MAX_SHORT_REAL 1e6

static const double POWERS_OF_TEN[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

static size_t put_varint(uint8_t *bytes, uint64_t value) {
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    return size;
}

static void put_field(RecordWriter *writer, unsigned tag, const void *content, size_t size) {
    if (writer->size + MAX_HEAD_BYTES + size + CHECKSUM_BYTES > MAX_RECORD_BYTES) {
        writer->overflowed = true;
        return;
    }
    writer->bytes[writer->size++] =
        (uint8_t)((tag < EXTENDED ? tag : EXTENDED) << 4 | (size < EXTENDED ? size : EXTENDED));
    if (tag >= EXTENDED)
        writer->size += put_varint(writer->bytes + writer->size, tag);
    if (size >= EXTENDED)
        writer->size += put_varint(writer->bytes + writer->size, size);
    memcpy(writer->bytes + writer->size, content, size);
    writer->size += size;
}

void record_put_text(RecordWriter *writer, unsigned tag, const char *text) {
    put_field(writer, tag, text, strlen(text));
}

// Most fields need a header of only one byte, and those are written in place.
void record_put_numbers(RecordWriter *writer, unsigned tag, const uint64_t *numbers, int count) {
    uint8_t spare[MAX_FIELD_NUMBERS * MAX_VARINT_BYTES];
    size_t size = 0;
    while (count > 0 && numbers[count - 1] == 0)
        count--;
    bool has_room =
        writer->size + MAX_HEAD_BYTES + (size_t)count * MAX_VARINT_BYTES + CHECKSUM_BYTES <= MAX_RECORD_BYTES;
    uint8_t *content = has_room && tag < EXTENDED ? writer->bytes + writer->size + 1 : spare;
    for (int i = 0; i < count; i++)
        size += put_varint(content + size, numbers[i]);
    if (content != spare && size < EXTENDED) {
        writer->bytes[writer->size] = (uint8_t)(tag << 4 | size);
        writer->size += 1 + size;
        return;
    }
    put_field(writer, tag, content == spare ? spare : memcpy(spare, content, size), size);
}

static void put_checksum(const uint8_t *bytes, size_t size, uint8_t *checksum) {
    uint64_t hash = hash_bytes(bytes, size, 0);
    for (int i = 0; i < CHECKSUM_BYTES; i++)
        checksum[i] = (uint8_t)(hash >> (8 * i));
}

Bytes record_seal(Work *work, RecordWriter *writer) {
    // A size that is a multiple of three needs no "=" in base64, which decoders disagree about.
    while ((writer->size + CHECKSUM_BYTES) % 3 != 0)
        writer->bytes[writer->size++] = 0;
    put_checksum(writer->bytes, writer->size, writer->bytes + writer->size);
    writer->size += CHECKSUM_BYTES;
    return (Bytes){work_copy_to(work, &work->arena, writer->bytes, writer->size), writer->size};
}

RecordReader record_open(Bytes record, bool *damaged) {
    const uint8_t *bytes = (const uint8_t *)record.data;
    uint8_t checksum[CHECKSUM_BYTES];
    *damaged = record.size <= CHECKSUM_BYTES;
    if (*damaged)
        return (RecordReader){bytes, bytes, damaged};
    size_t size = record.size - CHECKSUM_BYTES;
    put_checksum(bytes, size, checksum);
    *damaged = memcmp(checksum, bytes + size, CHECKSUM_BYTES) != 0;
    return (RecordReader){bytes, bytes + size, damaged};
}

static uint64_t damage(RecordReader *reader) {
    *reader->damaged = true;
    return 0;
}

uint64_t record_take_varint(RecordReader *field, uint64_t most) {
    uint64_t value = 0;
    const uint8_t *next = field->next;
    int count = field->end - next < MAX_VARINT_BYTES ? (int)(field->end - next) : MAX_VARINT_BYTES;
    for (int i = 0; i < count; i++) {
        value |= (uint64_t)(next[i] & 0x7f) << (7 * i);
        if (next[i] < 0x80) {
            field->next = next + i + 1;
            return value <= most ? value : damage(field);
        }
    }
    return damage(field);
}

const char *record_take_text(Work *work, RecordReader *field, size_t most) {
    size_t size = (size_t)(field->end - field->next);
    if (size == 0 || size > most || memchr(field->next, 0, size)) {
        damage(field);
        return NULL;
    }
    return memcpy(NEW(work, char, size + 1), field->next, size);
}

bool record_next_field(RecordReader *record, unsigned *tag, RecordReader *field) {
    if (*record->damaged || record->next == record->end)
        return false;
    unsigned head = *record->next++;
    *tag = head >> 4 == EXTENDED ? (unsigned)record_take_number(record, UINT32_MAX) : head >> 4;
    uint64_t size = (head & 15) == EXTENDED ? record_take_number(record, UINT32_MAX) : head & 15;
    if (size > (uint64_t)(record->end - record->next))
        return damage(record);
    *field = (RecordReader){record->next, record->next + size, record->damaged};
    record->next += size;
    return true;
}

uint64_t record_encode_signed(int64_t value) {
    return value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
}

static int64_t to_signed(uint64_t number) {
    return number % 2 ? -(int64_t)(number / 2) - 1 : (int64_t)(number / 2);
}

int64_t record_take_signed(RecordReader *field, int64_t most) {
    return to_signed(record_take_number(field, 2 * (uint64_t)most));
}

// The code is the digits without their trailing zeros, times ten, plus the number of decimal places.
uint64_t record_encode_decimal(double value, int places) {
    int64_t digits = llrint(value * POWERS_OF_TEN[places]);
    if (digits == 0)
        return 0;
    // Most numbers are round, or have no zero to drop.
    for (; places >= 4 && digits % 10000 == 0; places -= 4)
        digits /= 10000;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    return record_encode_signed(digits) * 10 + (uint64_t)places;
}

double record_take_decimal(RecordReader *field, double most) {
    uint64_t number = record_take_number(field, UINT64_MAX);
    double value = (double)to_signed(number / 10) / POWERS_OF_TEN[number % 10];
    return fabs(value) <= most ? value : (double)damage(field);
}

Vec3 record_take_position(RecordReader *field) {
    Vec3 place;
    place.x = record_take_decimal(field, MAX_COORDINATE);
    place.y = record_take_decimal(field, MAX_COORDINATE);
    place.z = record_take_decimal(field, MAX_COORDINATE);
    return place;
}

uint64_t record_encode_direction(Vec2 direction) {
    double size = fabs(direction.x) + fabs(direction.y);
    int64_t steps = size > 0 ? llrint((1 - direction.x / size) * DIAMOND_STEPS) : 0;
    return record_encode_signed(direction.y < 0 ? -steps : steps);
}

Vec2 record_take_direction(RecordReader *field) {
    return record_decode_direction(field, record_take_number(field, UINT64_MAX));
}

// `quarters` is the distance round the diamond, from -2 to 2 sides.
static Vec2 direction_at(double quarters) {
    double x = 1 - fabs(quarters), y = 1 - fabs(x);
    return vec2_unit_or((Vec2){x, quarters < 0 ? -y : y}, (Vec2){1, 0});
}

Vec2 record_decode_direction(RecordReader *field, uint64_t number) {
    return direction_at((double)to_signed(number <= 4 * (uint64_t)DIAMOND_STEPS ? number : damage(field)) /
                        DIAMOND_STEPS);
}

// A velocity is a speed on a logarithmic scale of SPEEDS steps, which starts at 2 ** LEAST_OCTAVE, and one of
// HEADINGS directions.
enum { STEPS_IN_OCTAVE = 32, LEAST_OCTAVE = -24, SPEEDS = 2048, HEADINGS = 1024 };

static uint64_t heading_of(uint64_t direction) {
    return (uint64_t)llrint((double)to_signed(direction) / DIAMOND_STEPS * HEADINGS / 4) % HEADINGS;
}

uint64_t record_encode_velocity(Vec2 velocity, uint64_t facing) {
    int octave;
    double fraction = frexp(vec2_length(velocity), &octave);
    if (fraction == 0 || octave <= LEAST_OCTAVE)
        return 0;
    double speed = (octave - LEAST_OCTAVE) * STEPS_IN_OCTAVE + rint((2 * fraction - 1) * STEPS_IN_OCTAVE);
    return (heading_of(record_encode_direction(velocity)) ^ heading_of(facing)) * SPEEDS +
           (uint64_t)min_of(speed, SPEEDS - 1);
}

static Vec2 to_velocity(uint64_t number, uint64_t facing) {
    if (number == 0)
        return (Vec2){0, 0};
    int speed = (int)(number % SPEEDS);
    double quarters = (double)((number / SPEEDS) ^ heading_of(facing)) * 4 / HEADINGS;
    double fraction = (1 + (double)(speed % STEPS_IN_OCTAVE) / STEPS_IN_OCTAVE) / 2;
    return vec2_scale(direction_at(quarters > 2 ? quarters - 4 : quarters),
                      ldexp(fraction, speed / STEPS_IN_OCTAVE + LEAST_OCTAVE));
}

Vec2 record_take_velocity(RecordReader *field, uint64_t facing) {
    return to_velocity(record_take_number(field, SPEEDS * HEADINGS - 1), facing);
}

Vec2 record_round_velocity(Vec2 velocity) {
    return to_velocity(record_encode_velocity(velocity, 0), 0);
}

// The code is the digits without their trailing zeros, times eight, plus the number of those zeros.
uint64_t record_encode_trailing_zeros(int64_t value) {
    uint64_t zeros = 0;
    for (; value > 0 && value % 10 == 0 && zeros < MAX_ROUND_ZEROS; zeros++)
        value /= 10;
    return (uint64_t)value * (MAX_ROUND_ZEROS + 1) + zeros;
}

int64_t record_decode_trailing_zeros(RecordReader *field, uint64_t number, int64_t most) {
    int64_t digits = (int64_t)(number / (MAX_ROUND_ZEROS + 1)),
            scale = (int64_t)POWERS_OF_TEN[number % (MAX_ROUND_ZEROS + 1)];
    return digits <= most / scale ? digits * scale : (int64_t)damage(field);
}

static bool is_short(double value) {
    return fabs(value) <= MAX_SHORT_REAL && quantize(value) == value;
}

uint64_t record_encode_short_real(double value) {
    return is_short(value) ? record_encode_decimal(value, 9) : 0;
}

uint64_t record_encode_long_real(double value) {
    uint64_t bits = 0;
    if (!is_short(value))
        memcpy(&bits, &value, sizeof bits);
    return bits;
}

double record_take_real(RecordReader *field) {
    double value = record_take_decimal(field, MAX_SHORT_REAL);
    uint64_t bits = record_take_number(field, UINT64_MAX);
    if (bits)
        memcpy(&value, &bits, sizeof value);
    return isnan(value) ? (double)damage(field) : value;
}
