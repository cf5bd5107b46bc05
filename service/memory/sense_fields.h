// The fields of `memory` that hold what an agent has sensed. See fields.c.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

FIELD(target_id) {
    serialize_id(stream, &memory->target.id, MAX_ID_BYTES);
}

FIELD(target_position) {
    TargetMemory *target = &memory->target;
    serialize_position(stream, &target->known_at, ROUGH);
    serialize_duration(stream, &target->unseen_for);
    // The usual count of sightings is 1, so `^ 1` makes that count the 0 that takes no byte.
    int code =
        2 * (stream->monster->keeps & KEEPS_SIGHTINGS ? target->sightings ^ 1 : 0) + target->known_by_hit;
    SERIALIZE_INT(stream, code, 2 * (MAX_SIGHTING_COUNT | 1) + 1);
    if (is_reading(stream)) {
        target->known_by_hit = code % 2;
        target->sightings = (code / 2) ^ 1;
    }
    serialize_duration(stream, &target->detour);
    SERIALIZE_INT(stream, target->picked, PICKED_DEAD);
}

FIELD(target_hp) {
    serialize_real(stream, &memory->target.hp);
    serialize_real(stream, &memory->target.max_hp);
}

// Two flags save repeating the target's key and position.
FIELD(clue) {
    enum { KINDS = 4, OF_TARGET = 4, AT_TARGET = 8 };
    const TargetMemory *target = &memory->target;
    Clue clue = memory->clue;
    int code = clue.kind;
    if (!is_reading(stream) && target->id)
        code |= (clue.source == hash_wide_key(target->id) ? OF_TARGET : 0) |
                (vec3_distance(clue.position, target->known_at) == 0 ? AT_TARGET : 0);
    SERIALIZE_INT(stream, code, 2 * AT_TARGET - 1);
    clue.source = code & OF_TARGET ? 0 : clue.source;
    serialize_round_duration(stream, &clue.age);
    serialize_key(stream, &clue.source);
    if (!(code & AT_TARGET))
        serialize_position(stream, &clue.position, ROUGH);
    if (is_reading(stream))
        memory->clue = (Clue){code % KINDS, code & AT_TARGET ? target->known_at : clue.position, clue.age,
                              (code & OF_TARGET) && target->id ? hash_wide_key(target->id) : clue.source};
}

FIELD(alarm_state) {
    serialize_duration_or_never(stream, &memory->alarm.handled_age);
    serialize_key(stream, &memory->alarm.followed_key);
    serialize_key(stream, &memory->alarm.handled_key);
}

// An attacker that is the target needs only its age.
FIELD(attacker) {
    const TargetMemory *target = &memory->target;
    Attacker attacker = ITEM(memory->attackers, Attacker);
    if (attacker.age > 0 && target->id && attacker.key == hash_wide_key(target->id))
        attacker = (Attacker){.age = attacker.age};
    serialize_round_duration(stream, &attacker.age);
    serialize_key(stream, &attacker.key);
    serialize_position(stream, &attacker.position, ROUGH);
    if (!is_reading(stream) || memory->attackers.count == MAX_ATTACKERS)
        return;
    if (attacker.key == 0 && target->id)
        attacker = (Attacker){hash_wide_key(target->id), target->known_at, .age = attacker.age};
    PUSH(stream->work, &memory->attackers, attacker);
}

FIELD(out_of_combat) {
    serialize_round_duration(stream, &memory->out_of_combat_for);
}

FIELD(threat) {
    if (!is_reading(stream) || (keeps_threat(stream->monster) && memory->threats.count < MAX_THREATS))
        serialize_keyed_value(stream, &memory->threats, index);
}

FIELD(suspicion) {
    SERIALIZE_INT(stream, memory->awareness.suspicion, FULL_SUSPICION);
}

FIELD(drained) {
    serialize_presence(stream, &memory->hurt.was_drained);
    serialize_position(stream, &memory->hurt.drained_at, ROUGH);
}

FIELD(provoker) {
    KeyList *provokers = &memory->awareness.provokers;
    uint64_t key = ITEM(*provokers, uint64_t);
    serialize_key(stream, &key);
    if (is_reading(stream) && provokers->count < MAX_PROVOKERS)
        PUSH(stream->work, provokers, key);
}

FIELD(whereabouts) {
    WhereaboutsList *list = &memory->awareness.whereabouts;
    Whereabouts known = ITEM(*list, Whereabouts);
    serialize_key(stream, &known.key);
    serialize_position(stream, &known.position, ROUGH);
    serialize_round_duration(stream, &known.age);
    if (is_reading(stream) && (stream->monster->keeps & KEEPS_THREAT) && list->count < MAX_WHEREABOUTS)
        PUSH(stream->work, list, known);
}

// clang-format off
#define SENSE_FIELDS(ROW)                                                                                    \
    ROW( 4, target_id,           memory->target.id != NULL)                                                  \
    ROW( 5, target_position,     memory->target.id != NULL)                                                  \
    ROW(21, target_hp,           memory->target.id && KEEPS(TARGET_HP))                                      \
    ROW(14, clue,                memory->clue.kind != CLUE_NONE)                                             \
    ROW(48, suspicion,           memory->awareness.suspicion != 0)                                           \
    ROW(53, drained,             memory->hurt.was_drained)                                                   \
    ROW(20, alarm_state,         memory->alarm.handled_age != NEVER || memory->alarm.followed_key)

#define THREAT_FIELDS(ROW)                                                                                   \
    ROW(27, attacker,            memory->attackers.count)                                                    \
    ROW(28, out_of_combat,       memory->out_of_combat_for != 0)                                             \
    ROW(49, provoker,            memory->awareness.provokers.count)                                          \
    ROW(19, threat,              memory->threats.count)                                                      \
    ROW(50, whereabouts,         memory->awareness.whereabouts.count)
// clang-format on
