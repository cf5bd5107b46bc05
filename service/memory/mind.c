// Memory comes from outside, so every number is checked against its range as it is read.
#include "service/memory/mind.h"

#include "service/brain/node.h"
#include "service/memory/record.h"
#include "service/snapshot.h"

#include <limits.h>
#include <string.h>

// Released: never renumber or reuse a tag, and add numbers only at the end of a field.
enum {
    TAG_HOME = 1,
    TAG_FACING = 2,
    TAG_BRAIN = 3,
    TAG_TARGET_ID = 4,
    TAG_TARGET_PLACE = 5,
    TAG_LEASH = 6,
    TAG_SKILL = 7,
    TAG_COOLDOWN = 8, // one for each skill that has one
    TAG_PATROL = 9,
    TAG_DEATH = 10,
    TAG_DRAWS = 11,
};

// Home goes back to the game on a respawn, so it is exact. Other places are only walked toward.
enum { HOME_PLACES = 9, ROUGH_PLACES = 4 };

_Static_assert(MAX_ID_BYTES + 16 * MAX_SKILLS + 512 <= MAX_RECORD_BYTES, "the fullest mind must fit");

#define PUT(writer, tag, ...)                                                                                \
    record_put_numbers(writer, tag, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

#define PLACE(point, places)                                                                                 \
    record_from_decimal((point).x, places), record_from_decimal((point).y, places),                          \
        record_from_decimal((point).z, places)

Mind mind_new(Work *work, const Monster *monster, Vec3 home) {
    return (Mind){.home = home,
                  .facing = {1, 0},
                  .brain = {.node = NONE, .spare = NEVER},
                  .ready_in = NEW(work, Duration, monster->skill_count)};
}

Bytes mind_pack(Work *work, const Monster *monster, const Mind *mind) {
    RecordWriter writer;
    writer.size = 0;
    PUT(&writer, TAG_HOME, PLACE(mind->home, HOME_PLACES));
    uint64_t facing = record_from_direction(mind->facing);
    if (facing)
        PUT(&writer, TAG_FACING, facing);
    if (mind->brain.monster)
        PUT(&writer, TAG_BRAIN, mind->brain.monster, 3 * (mind->brain.node + 1) + mind->brain.status,
            record_from_signed(mind->brain.think_in), mind->brain.spare + 1, mind->brain.clock);
    if (mind->target.id) {
        record_put_text(&writer, TAG_TARGET_ID, mind->target.id);
        PUT(&writer, TAG_TARGET_PLACE, PLACE(mind->target.known_at, ROUGH_PLACES), mind->target.unseen_for);
    }
    if (mind->has_leash)
        PUT(&writer, TAG_LEASH, PLACE(mind->leash, ROUGH_PLACES));
    if (mind->skill.running)
        PUT(&writer, TAG_SKILL, mind->skill.running->key, mind->skill.elapsed, mind->skill.landed,
            record_from_direction(mind->skill.aim));
    for (int i = 0; i < monster->skill_count; i++)
        if (mind->ready_in[i])
            PUT(&writer, TAG_COOLDOWN, monster->skills[i].key, record_from_signed(mind->ready_in[i]));
    if (mind->patrol.path)
        PUT(&writer, TAG_PATROL, mind->patrol.path, mind->patrol.point, mind->patrol.wait,
            mind->patrol.backward, mind->patrol.finished);
    if (mind->death.dead)
        PUT(&writer, TAG_DEATH, mind->death.dead_for, mind->death.despawned);
    if (mind->draws)
        PUT(&writer, TAG_DRAWS, mind->draws);
    return record_seal(work, &writer);
}

static Vec3 take_place(RecordReader *field) {
    Vec3 place;
    place.x = record_take_decimal(field, MAX_COORDINATE);
    place.y = record_take_decimal(field, MAX_COORDINATE);
    place.z = record_take_decimal(field, MAX_COORDINATE);
    return place;
}

static Duration take_duration(RecordReader *field) {
    return (Duration)record_take_number(field, MAX_DURATION);
}

static uint32_t take_key(RecordReader *field) {
    return (uint32_t)record_take_number(field, UINT32_MAX);
}

// NULL if an edit has taken the skill away.
static const Skill *take_skill(RecordReader *field, const Monster *monster) {
    uint32_t key = take_key(field);
    for (int i = 0; i < monster->skill_count; i++)
        if (monster->skills[i].key == key)
            return &monster->skills[i];
    return NULL;
}

static const char *take_id(Work *work, RecordReader *field) {
    size_t size = (size_t)(field->end - field->next);
    if (size == 0 || size > MAX_ID_BYTES || memchr(field->next, 0, size)) {
        *field->damaged = true;
        return NULL;
    }
    return memcpy(NEW(work, char, size + 1), field->next, size);
}

static void take_brain(RecordReader *field, const Monster *monster, BrainMind *brain) {
    *brain = (BrainMind){.monster = take_key(field), .node = NONE, .spare = NEVER};
    if (brain->monster != monster->key)
        return;
    int activity = (int)record_take_number(field, 3 * (uint64_t)monster->node_count + 2);
    brain->node = activity / 3 - 1;
    brain->status = activity % 3;
    brain->think_in = record_take_signed(field, MAX_DURATION);
    brain->spare = take_duration(field) - 1;
    brain->clock = take_duration(field);
    if (brain->node != NONE && monster->nodes[brain->node].type->role != ROLE_ACTION)
        *field->damaged = true;
}

static void take_field(Work *work, const Monster *monster, unsigned tag, RecordReader *field, Mind *mind) {
    switch (tag) {
    case TAG_HOME: mind->home = take_place(field); break;
    case TAG_FACING: mind->facing = record_take_direction(field); break;
    case TAG_BRAIN: take_brain(field, monster, &mind->brain); break;
    case TAG_TARGET_ID: mind->target.id = take_id(work, field); break;
    case TAG_TARGET_PLACE:
        mind->target.known_at = take_place(field);
        mind->target.unseen_for = take_duration(field);
        break;
    case TAG_LEASH:
        mind->has_leash = true;
        mind->leash = take_place(field);
        break;
    case TAG_SKILL:
        mind->skill.running = take_skill(field, monster);
        mind->skill.elapsed = take_duration(field);
        mind->skill.landed = record_take_number(field, 1);
        mind->skill.aim = record_take_direction(field);
        break;
    case TAG_COOLDOWN: {
        const Skill *skill = take_skill(field, monster);
        if (skill)
            mind->ready_in[skill - monster->skills] = record_take_signed(field, MAX_DURATION);
        break;
    }
    case TAG_PATROL:
        mind->patrol.path = take_key(field);
        mind->patrol.point = (int)record_take_number(field, INT_MAX);
        mind->patrol.wait = take_duration(field);
        mind->patrol.backward = record_take_number(field, 1);
        mind->patrol.finished = record_take_number(field, 1);
        break;
    case TAG_DEATH:
        mind->death.dead = true;
        mind->death.dead_for = take_duration(field);
        mind->death.despawned = record_take_number(field, 1);
        break;
    case TAG_DRAWS: mind->draws = record_take_number(field, UINT64_MAX); break;
    default: break;
    }
}

bool mind_unpack(Work *work, const Monster *monster, Bytes memory, Mind *mind) {
    bool damaged;
    RecordReader record = record_open(memory, &damaged), field;
    for (unsigned tag; record_next_field(&record, &tag, &field);)
        take_field(work, monster, tag, &field, mind);
    return !damaged;
}
