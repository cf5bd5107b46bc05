// The fields of `memory` that hold an agent's skills. See fields.c.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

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

// clang-format off
#define SKILL_FIELDS(ROW)                                                                                    \
    ROW( 7, running_skill,       memory->skill.running != NULL)                                              \
    ROW(23, aiming,              memory->skill.running && memory->skill.aiming)                              \
    ROW( 8, skill_cooldown,      monster->skill_count)
// clang-format on
