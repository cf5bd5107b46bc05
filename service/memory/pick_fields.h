// The fields of `memory` that hold an agent's picks and claims. See fields.c.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

// One of the brain's own picks goes by the key of its name, so it outlives an edit. Returns the pick's
// number, or NONE if an edit has removed the pick.
INLINE int serialize_pick_name(Stream *stream, int pick) {
    const Monster *monster = stream->monster;
    uint64_t key = serialize_number(
        stream, is_reading(stream) ? 0 : monster->picks[pick - FIRST_OWN_PICK].key, UINT32_MAX);
    for (int i = 0; i < monster->pick_count; i++)
        if (monster->picks[i].key == key)
            return FIRST_OWN_PICK + i;
    return NONE;
}

INLINE void serialize_pick(Stream *stream, OwnPick *pick) {
    enum {
        IS_BODY = 1,
        IS_DEAD = 2,
        IS_UNSENSED = 4,
        IS_EXCLUSIVE = 8,
        IS_NEW = 16,
        IS_CORPSE = 32,
        IS_EMPTY = 64
    };
    Subject *subject = &pick->subject;
    int flags = subject->is_body * IS_BODY + !subject->is_live * IS_DEAD +
                !subject->is_located * IS_UNSENSED + pick->is_exclusive * IS_EXCLUSIVE +
                pick->is_new * IS_NEW + subject->is_corpse * IS_CORPSE + !subject->exists * IS_EMPTY;
    SERIALIZE_INT(stream, flags, 2 * IS_EMPTY - 1);
    if (flags & IS_EMPTY)
        return;
    serialize_key(stream, &pick->key);
    // A place may touch a wall, so it is exact.
    serialize_position(stream, &subject->position, pick->key ? ROUGH : EXACT);
    if (!is_reading(stream))
        return;
    subject->exists = true;
    subject->is_body = pick->key && (flags & IS_BODY);
    subject->is_live = !subject->is_body || !(flags & IS_DEAD);
    subject->is_corpse = subject->is_body && (flags & IS_CORPSE);
    subject->is_located = !subject->is_body || !(flags & IS_UNSENSED);
    pick->is_exclusive = (flags & IS_EXCLUSIVE) && (stream->monster->keeps & READS_OTHERS);
    pick->is_new = flags & IS_NEW;
}

FIELD(pick) {
    OwnPick pick = is_reading(stream) ? (OwnPick){0} : memory->picks.own[index];
    stream->is_omitted = !is_reading(stream) && !pick.subject.exists;
    if (stream->is_omitted)
        return;
    int number = serialize_pick_name(stream, FIRST_OWN_PICK + index);
    serialize_pick(stream, &pick);
    if (is_reading(stream) && number != NONE)
        memory->picks.own[number - FIRST_OWN_PICK] = pick;
}

FIELD(observation) {
    if (stream->monster->observed_count > 0)
        serialize_keyed_value(stream, &memory->picks.observed, index);
}

// An edit renumbers the nodes, so the fields that hold a node must follow `brain`.
static inline bool is_current_node(const Stream *stream, const Memory *memory, int node) {
    const Monster *monster = stream->monster;
    return memory->brain.monster_hash == monster->content_hash && node < monster->node_count &&
           monster->nodes[node].claim;
}

FIELD(token) {
    Token token = ITEM(memory->claims.tokens, Token);
    int code = 2 * token.max + token.is_held;
    serialize_u32(stream, &token.name);
    SERIALIZE_INT(stream, code, 2 * MAX_TOKENS + 1);
    serialize_round_duration(stream, &token.time);
    serialize_key(stream, &token.subject);
    SERIALIZE_INT(stream, token.asker, MAX_NODES);
    if (is_reading(stream) && (stream->monster->keeps & READS_OTHERS) &&
        memory->claims.tokens.count < 2 * MAX_CLAIMS)
        PUSH(stream->work, &memory->claims.tokens,
             (Token){token.name, token.subject, code / 2, token.time, code % 2,
                     .asker = is_current_node(stream, memory, token.asker) ? token.asker : 0});
}

FIELD(waiting_node) {
    int node = is_reading(stream) ? 0 : memory->claims.waiting.items[index];
    SERIALIZE_INT(stream, node, MAX_NODES);
    if (is_reading(stream) && is_current_node(stream, memory, node))
        PUSH(stream->work, &memory->claims.waiting, node);
}

FIELD(age) {
    serialize_round_duration(stream, &memory->clocks.age);
}

FIELD(fight_time) {
    serialize_round_duration(stream, &memory->clocks.fight_time);
    serialize_round_duration(stream, &memory->clocks.lull);
}

// clang-format off
#define PICK_FIELDS(ROW)                                                                                     \
    ROW(35, token,               memory->claims.tokens.count)                                                \
    ROW(36, waiting_node,        memory->claims.waiting.count)                                               \
    ROW(37, pick,                monster->pick_count)                                                        \
    ROW(38, age,                 KEEPS(AGE))                                                                 \
    ROW(39, fight_time,          KEEPS(FIGHT_TIME) && memory->clocks.fight_time > 0)                         \
    ROW(40, observation,         memory->picks.observed.count)
// clang-format on
