// The fields of `memory` that hold an agent's skills. See fields.c.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/pick_fields.h"
#include "service/memory/stream.h"

_Static_assert(2 + 2 * MAX_SKILL_FORMULAS <= MAX_FIELD_NUMBERS, "a skill's values fit in a field");

// Skills go by key. Returns NULL if an edit has removed the skill.
INLINE const Skill *serialize_skill(Stream *stream, const Skill *skill) {
    const Monster *monster = stream->monster;
    uint64_t key = serialize_number(stream, is_reading(stream) ? 0 : skill->key, UINT32_MAX);
    for (int i = 0; is_reading(stream) && i < monster->skill_count; i++)
        if (monster->skills[i].key == key)
            return &monster->skills[i];
    return is_reading(stream) ? NULL : skill;
}

FIELD(running_skill) {
    SkillMemory *skill = &memory->skill;
    RecordReader *reader = stream->reader;
    const Skill *running = serialize_skill(stream, skill->running);
    if (reader)
        skill->running = running;
    serialize_duration(stream, &skill->elapsed);
    serialize_bool(stream, &skill->landed);
    serialize_direction(stream, &skill->aim);
    for (int i = 0; !reader && i < skill->touched.count; i++)
        put(stream, skill->touched.items[i]);
    while (reader && reader->next < reader->end && skill->touched.count < MAX_TOUCHED)
        PUSH(stream->work, &skill->touched, record_take_number(reader, MAX_WIDE_KEY));
}

FIELD(aiming) {
    SERIALIZE_INT(stream, memory->skill.aiming, AIMING_TO_FIRE);
}

FIELD(skill_cooldown) {
    const Skill *skills = stream->monster->skills;
    const Skill *skill = serialize_skill(stream, is_reading(stream) ? NULL : &skills[index]);
    if (!skill)
        return;
    stream->is_omitted = memory->ready_in[skill - skills] == 0;
    serialize_signed_duration(stream, &memory->ready_in[skill - skills]);
}

// One of the brain's own picks goes by its key, since an edit renumbers those.
FIELD(skill_subject) {
    SkillMemory *skill = &memory->skill;
    int on = skill->on >= FIRST_OWN_PICK && skill->on != PICK_KEPT ? FIRST_OWN_PICK : skill->on;
    SERIALIZE_INT(stream, on, PICK_KEPT);
    OwnPick *kept = on != PICK_KEPT ? NULL : is_reading(stream) ? NEW(stream->work, OwnPick, 1) : skill->kept;
    if (kept)
        serialize_pick(stream, kept);
    else if (on == FIRST_OWN_PICK)
        on = serialize_pick_name(stream, skill->on);
    else if (on >= PICK_IT)
        on = NONE;
    if (is_reading(stream)) {
        skill->on = on == NONE ? PICK_TARGET : on;
        skill->kept = kept;
    }
}

FIELD(skill_centre) {
    serialize_presence(stream, &memory->skill.has_centre);
    serialize_position(stream, &memory->skill.centre, EXACT);
}

FIELD(skill_values) {
    SkillMemory *skill = &memory->skill;
    serialize_u32(stream, &skill->formula_hash);
    SERIALIZE_INT(stream, skill->value_count, MAX_SKILL_FORMULAS);
    double *values = is_reading(stream) ? NEW(stream->work, double, skill->value_count) : skill->values;
    for (int i = 0; i < skill->value_count; i++)
        serialize_real(stream, &values[i]);
    if (is_reading(stream))
        skill->values = values;
}

FIELD(skill_speed) {
    serialize_presence(stream, &memory->skill.has_speed);
    serialize_real(stream, &memory->skill.speed);
    if (is_reading(stream))
        memory->skill.speed = clamp(memory->skill.speed, 0, DBL_MAX / MAX_COORDINATE);
}

FIELD(skill_counters) {
    serialize_u64(stream, &memory->skill.counters.uses);
    serialize_u32(stream, &memory->skill.counters.summons);
}

// clang-format off
#define SKILL_FIELDS(ROW)                                                                                    \
    ROW( 7, running_skill,       memory->skill.running != NULL)                                              \
    ROW(23, aiming,              memory->skill.running && memory->skill.aiming)                              \
    ROW(43, skill_counters,      memory->skill.counters.uses || memory->skill.counters.summons)              \
    ROW(44, skill_centre,        memory->skill.running && memory->skill.has_centre)                          \
    ROW(45, skill_values,        memory->skill.running && memory->skill.value_count)                         \
    ROW(46, skill_speed,         memory->skill.running && memory->skill.has_speed)                           \
    ROW(47, skill_subject,       memory->skill.running && memory->skill.on != PICK_TARGET)                   \
    ROW( 8, skill_cooldown,      monster->skill_count)
// clang-format on
