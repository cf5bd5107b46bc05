#include "service/combat/shot_memory.h"

#include "service/base/hash.h"
#include "service/memory/record.h"

// Never renumber or reuse a tag.
enum {
    TAG_SKILL_NAME = 1,
    TAG_ORIGIN = 2,
    TAG_LAST_TICK = 3,
    TAG_TRACKED = 4,
    TAG_PASSED_EDGE = 5,
    TAG_AIMED = 6
};

// A line of sight from the origin must come out as it did for the shooter, so the origin is exact.
enum { ORIGIN_PLACES = 9, TRACKED_PLACES = 5 };

static void take_field(Work *work, ShotMemory *memory, unsigned tag, RecordReader *field) {
    if (tag == TAG_SKILL_NAME) {
        memory->skill = record_take_text(work, field, MAX_ID_BYTES);
    } else if (tag == TAG_ORIGIN) {
        memory->origin = record_take_position(field);
        memory->is_new = false;
    } else if (tag == TAG_AIMED) {
        memory->aimed_key = record_take_number(field, MAX_WIDE_KEY);
    } else if (tag == TAG_PASSED_EDGE) {
        memory->passed_edge = record_take_number(field, 1);
    } else if (tag == TAG_LAST_TICK) {
        memory->last_tick = (Duration)record_take_number(field, MAX_DURATION);
        memory->flew = record_take_number(field, 1);
    } else if (tag == TAG_TRACKED && memory->last_tick > 0 && memory->tracked_count < MAX_TRACKED) {
        Tracked *tracked = &memory->tracked[memory->tracked_count++];
        tracked->key = record_take_number(field, MAX_WIDE_KEY);
        tracked->position = record_take_position(field);
    }
}

ShotMemory shot_memory_unpack(Work *work, const Projectile *shot) {
    ShotMemory fresh = {.origin = shot->position, .is_new = true}, memory = fresh;
    bool damaged;
    RecordReader record = record_open(shot->memory, &damaged), field;
    for (unsigned tag; record_next_field(&record, &tag, &field);)
        take_field(work, &memory, tag, &field);
    return damaged || (memory.tracked_count > 0 && memory.last_tick == 0) ? fresh : memory;
}

Bytes shot_memory_pack(Work *work, const ShotMemory *memory) {
    RecordWriter writer;
    record_begin(&writer);
    if (memory->skill)
        record_put_text(&writer, TAG_SKILL_NAME, memory->skill);
    record_put_numbers(&writer, TAG_ORIGIN, (uint64_t[]){RECORD_POSITION(memory->origin, ORIGIN_PLACES)}, 3);
    if (memory->aimed_key)
        record_put_numbers(&writer, TAG_AIMED, (uint64_t[]){memory->aimed_key}, 1);
    if (memory->passed_edge)
        record_put_numbers(&writer, TAG_PASSED_EDGE, (uint64_t[]){true}, 1);
    if (memory->tracked_count > 0)
        record_put_numbers(&writer, TAG_LAST_TICK, (uint64_t[]){(uint64_t)memory->last_tick, memory->flew},
                           2);
    for (const Tracked *tracked = memory->tracked; tracked < memory->tracked + memory->tracked_count;
         tracked++)
        record_put_numbers(&writer, TAG_TRACKED,
                           (uint64_t[]){tracked->key, RECORD_POSITION(tracked->position, TRACKED_PLACES)}, 4);
    return record_seal(work, &writer);
}
