// The fields of an agent's `memory`. Each has a function that both packs and unpacks it (see stream.h), and a
// row in MEMORY_FIELDS at the end of this file.
//
// Saved games hold these bytes. Never renumber or reuse a tag, and add numbers only at the end of a field.
// A new field takes the next tag above the highest.
#include "service/memory/flight_field.h"
#include "service/memory/memory.h"
#include "service/memory/pick_fields.h"
#include "service/memory/platform_field.h"
#include "service/memory/route_fields.h"
#include "service/memory/sense_fields.h"
#include "service/memory/skill_fields.h"
#include "service/memory/stream.h"

#include <limits.h>
#include <stdlib.h>

enum { MILLISECOND = 1000, STATUSES = 3 };

static inline uint64_t milliseconds_of(Duration time) {
    return (uint64_t)((time + MILLISECOND - 1) / MILLISECOND);
}

// The delay and the turn belong with the steering state. There they would follow numbers that are usually 0,
// and lengthen the field's header, so they take fewer bytes here.
FIELD(home_and_delay) {
    serialize_position(stream, &memory->home, EXACT);
    Delay *delay = &memory->steering.delay;
    double unit = monster_size(stream->monster) / PARTS_OF_SIZE;
    uint64_t ground = (uint64_t)llrint(delay->ground_lost / unit);
    uint64_t code = serialize_number(
        stream, (ground * 2 + delay->starves) * TURN_SIDES + memory->steering.turned, (uint64_t)1 << 53);
    uint64_t milliseconds =
        serialize_number(stream, milliseconds_of(delay->time), MAX_DURATION / MILLISECOND);
    if (is_reading(stream)) {
        ground = code / TURN_SIDES / 2;
        *delay = (Delay){(Duration)milliseconds * MILLISECOND, (double)ground * unit, code / TURN_SIDES % 2};
        memory->steering.turned = (TurnSide)(code % TURN_SIDES);
    }
}

// The facing, a turret's aim as its difference from the facing, and then the steering state.
FIELD(facing_and_steering) {
    SteeringState *steering = &memory->steering;
    RecordReader *reader = stream->reader;
    uint64_t facing =
        serialize_number(stream, reader ? 0 : record_encode_direction(memory->facing), UINT64_MAX);
    bool packs_aim = !reader && stream->monster->has_turret;
    uint64_t aim =
        serialize_number(stream, packs_aim ? record_encode_direction(memory->aim) ^ facing : 0, UINT64_MAX);
    if (reader) {
        memory->facing = record_decode_direction(reader, facing);
        memory->aim = aim ? record_decode_direction(reader, aim ^ facing) : memory->facing;
        steering->velocity = record_take_velocity(reader, facing);
    } else {
        put(stream, record_encode_velocity(steering->velocity, facing));
    }
    serialize_coarse_length(stream, &steering->route_left);
    stream->is_omitted = !reader && !(facing | aim | stream->numbers[2] | stream->numbers[3]);

    // Small values share a number, as digits of mixed radix.
    uint64_t milliseconds = milliseconds_of(steering->stuck_time);
    uint64_t first =
        serialize_number(stream, (milliseconds * STEERING_MODES + steering->mode) * 2 + steering->deflected,
                         (MAX_DURATION / MILLISECOND + 1) * STEERING_MODES * 2 - 1);
    uint64_t second = serialize_number(
        stream, (uint64_t)steering->deadlock_wait * (HEADINGS + 1) + (uint64_t)steering->heading,
        (MAX_DEADLOCK_WAIT + 1) * (HEADINGS + 1) - 1);
    if (reader) {
        steering->deflected = first % 2;
        steering->mode = (SteeringMode)(first / 2 % STEERING_MODES);
        steering->stuck_time = (Duration)(first / 2 / STEERING_MODES) * MILLISECOND;
        steering->heading = (int)(second % (HEADINGS + 1));
        steering->deadlock_wait = (int)(second / (HEADINGS + 1));
    }
    serialize_coarse_length(stream, &steering->deadlock_at);
}

FIELD(home_facing) {
    serialize_direction(stream, &memory->home_facing);
}

FIELD(patrol) {
    serialize_u32(stream, &memory->patrol.path);
    SERIALIZE_INT(stream, memory->patrol.point, INT_MAX);
    serialize_duration(stream, &memory->patrol.wait);
    serialize_bool(stream, &memory->patrol.backward);
    serialize_bool(stream, &memory->patrol.finished);
    serialize_bool(stream, &memory->patrol.was_blocked);
}

FIELD(death) {
    serialize_presence(stream, &memory->death.dead);
    serialize_duration(stream, &memory->death.dead_for);
    serialize_bool(stream, &memory->death.despawned);
}

FIELD(hurt) {
    serialize_presence(stream, &memory->hurt.knows_hp);
    serialize_real(stream, &memory->hurt.hp);
    serialize_bool(stream, &memory->hurt.since_think);
}

FIELD(draws) {
    serialize_u64(stream, &memory->draws);
}

// A leash is always attached while there is a target, so that case packs as the 0 that takes no byte.
FIELD(leash) {
    LeashMemory copy = memory->leash, *leash = is_reading(stream) ? &memory->leash : &copy;
    copy.attached &= !memory->target.id;
    copy.slack = min_of(copy.slack, MAX_COORDINATE);
    copy.limit = min_of(copy.limit, MAX_COORDINATE);
    serialize_presence(stream, &leash->has_anchor);
    serialize_position(stream, &leash->anchor, ROUGH);
    serialize_bool(stream, &leash->attached);
    serialize_decimal(stream, &leash->slack, ROUGH);
    serialize_decimal(stream, &leash->limit, ROUGH);
    serialize_round_duration(stream, &leash->quiet_for);
}

FIELD(leash_blocked) {
    serialize_presence(stream, &memory->leash.blocked);
    serialize_position(stream, &memory->leash.blocked_at, ROUGH);
}

// Nodes that are stored by index mean nothing after an edit of the monster.
static inline bool has_same_brain(const Stream *stream, const Memory *memory) {
    return memory->brain.monster_hash == stream->monster->content_hash;
}

// A running node's index and status, or none for NULL. Unpacking also makes the nodes above it run.
INLINE ActiveNode *serialize_active_node(Stream *stream, Memory *memory, ActiveNode *active) {
    const Node *nodes = stream->monster->nodes;
    int code = active ? STATUSES * (active->node + 1) + (int)active->status : 0;
    SERIALIZE_INT(stream, code, STATUSES * ((uint64_t)stream->monster->node_count + 1) - 1);
    if (!is_reading(stream) || code < STATUSES)
        return active;
    active = progress_put_branch(stream->work, &memory->brain, nodes, code / STATUSES - 1);
    active->status = code % STATUSES;
    NodeRole role = nodes[active->node].type->role;
    *stream->reader->damaged |=
        role == NODE_INSTANT || (role == NODE_COMPOSITE && active->status != STATUS_RUNNING);
    return active;
}

// Reads the rest of the `brain` field, when an edit has renumbered the nodes.
static void read_action_before_edit(RecordReader *reader, ActiveNode *action) {
    int code = (int)record_take_number(reader, INT32_MAX);
    if (code < STATUSES || code % STATUSES != STATUS_RUNNING)
        return;
    action->node = code / STATUSES - 1;
    record_take_signed(reader, MAX_DURATION); // think_in
    record_take_number(reader, MAX_DURATION); // leftover
    action->clock = (Duration)record_take_number(reader, MAX_DURATION);
}

// The monster's key and the first running leaf. For most agents that is the brain's whole state.
FIELD(brain) {
    BrainProgress *brain = &memory->brain;
    if (is_reading(stream))
        *stream->reader->damaged |= brain->monster_hash != 0;
    serialize_u32(stream, &brain->monster_hash);
    if (!has_same_brain(stream, memory)) {
        if (is_reading(stream))
            read_action_before_edit(stream->reader, &brain->before_edit);
        return;
    }
    ActiveNode *leaf = is_reading(stream) ? NULL : progress_first_leaf(brain, stream->monster->nodes);
    leaf = serialize_active_node(stream, memory, leaf);
    serialize_signed_duration(stream, &brain->think_in);
    if (leaf) {
        serialize_duration_or_never(stream, &leaf->leftover);
        serialize_duration(stream, &leaf->clock);
    }
}

// A leaf implies the nodes above it, so those are packed only if they have a clock or a timeout.
static inline bool needs_own_field(const BrainProgress *brain, const Node *nodes, int index) {
    const ActiveNode *active = &brain->running.items[index];
    return active->time_left || active->has_goal ||
           ((active->clock || progress_is_leaf(brain, nodes, index)) &&
            active != progress_first_leaf(brain, nodes));
}

FIELD(active_node) {
    RecordReader *reader = stream->reader;
    stream->is_omitted = !has_same_brain(stream, memory) ||
                         (!reader && !needs_own_field(&memory->brain, stream->monster->nodes, index));
    ActiveNode *active =
        stream->is_omitted
            ? NULL
            : serialize_active_node(stream, memory, reader ? NULL : &memory->brain.running.items[index]);
    if (!active)
        return;
    uint64_t leftover = serialize_number(
        stream, active->leftover == NEVER ? 0 : record_encode_trailing_zeros(active->leftover) + 1,
        UINT64_MAX);
    if (reader)
        active->leftover =
            leftover ? record_decode_trailing_zeros(reader, leftover - 1, MAX_DURATION) : NEVER;
    serialize_round_duration(stream, &active->clock);
    serialize_signed_duration(stream, &active->time_left);
    serialize_bool(stream, &active->has_goal);
    serialize_decimal(stream, &active->goal.x, ROUGH);
    serialize_decimal(stream, &active->goal.y, ROUGH);
}

// States and nodes with cooldowns go by key, so they outlive an edit. Returns NONE if the node is gone.
INLINE int serialize_keyed_node(Stream *stream, int node) {
    const Monster *monster = stream->monster;
    NodeKey key = {.key = is_reading(stream) ? 0 : monster->nodes[node].key};
    serialize_u32(stream, &key.key);
    if (!is_reading(stream))
        return node;
    const NodeKey *found =
        bsearch(&key, monster->node_keys, (size_t)monster->node_key_count, sizeof *found, compare_node_keys);
    return found ? found->node : NONE;
}

FIELD(state) {
    const Node *nodes = stream->monster->nodes;
    NodeRecord state = ITEM(memory->brain.states, NodeRecord);
    state.child = serialize_keyed_node(stream, state.child);
    if (state.child == NONE || !node_is_state(nodes, state.child))
        return;
    state.node = nodes[state.child].parent;
    serialize_round_duration(stream, &state.time);
    SERIALIZE_INT(stream, state.result, STATUS_FAILURE);
    if (is_reading(stream))
        *node_records_put(stream->work, &memory->brain.states, state.node) = state;
}

FIELD(watch) {
    NodeRecord watch = ITEM(memory->brain.watches, NodeRecord);
    if (has_same_brain(stream, memory))
        SERIALIZE_INT(stream, watch.child, (uint64_t)stream->monster->node_count - 1);
    if (watch.child == 0)
        return;
    watch.node = stream->monster->nodes[watch.child].parent;
    watch.result =
        serialize_number(stream, watch.result == STATUS_SUCCESS, 1) ? STATUS_SUCCESS : STATUS_FAILURE;
    if (is_reading(stream))
        *node_records_put(stream->work, &memory->brain.watches, watch.node) = watch;
}

FIELD(node_cooldown) {
    NodeRecords *cooldowns = &memory->brain.cooldowns;
    int node = serialize_keyed_node(stream, ITEM(*cooldowns, NodeRecord).node);
    if (node != NONE && stream->monster->nodes[node].cooldown.count > 0)
        serialize_signed_duration(stream, &node_records_put(stream->work, cooldowns, node)->time);
}

FIELD(globals) {
    serialize_u32(stream, &memory->globals.digest);
    serialize_u64(stream, &memory->globals.written);
}

// Variables that the brain never names are packed last, so they are the first to be dropped for lack of room.
INLINE void serialize_variable(Stream *stream, Memory *memory, int index, bool is_referenced) {
    const Monster *monster = stream->monster;
    KeyedValue item = ITEM(memory->variables, KeyedValue);
    stream->is_omitted =
        !is_reading(stream) && (item.value == 0 || is_referenced == !bsearch(&item.key, monster->variables,
                                                                             (size_t)monster->variable_count,
                                                                             sizeof item.key, compare_keys));
    if (!stream->is_omitted)
        serialize_keyed_value(stream, &memory->variables, index);
}

FIELD(variable) {
    serialize_variable(stream, memory, index, true);
}

FIELD(unreferenced_variable) {
    serialize_variable(stream, memory, index, false);
}

// Each row is a tag, a function, and how many times to pack the field. The rows are in the order of packing,
// so the last are the first to be dropped for lack of room. `clue` and `attacker` read the target, so they
// must follow `target_position`. A tag from 15 up takes a byte more.
// clang-format off
#define MEMORY_FIELDS(ROW)                                                                                   \
    ROW( 1, home_and_delay,      1)                                                                          \
    ROW( 2, facing_and_steering, 1)                                                                          \
    ROW(31, platform,            monster->mode == MODE_PLATFORM)                                             \
    ROW(33, crossing,            memory->crossing.stage != LINK_NONE)                                        \
    ROW(32, flight_course,       memory->course.is_set && monster->mode == MODE_FLY)                         \
    ROW(41, home_facing,         KEEPS(HOME_FACING) && vec2_length(memory->home_facing) > 0)                 \
    ROW( 9, patrol,              memory->patrol.path != 0)                                                   \
    ROW(10, death,               memory->death.dead)                                                         \
    ROW(15, hurt,                memory->hurt.knows_hp && KEEPS(HURT))                                       \
    ROW(11, draws,               memory->draws != 0)                                                         \
    ROW( 6, leash,               memory->leash.has_anchor && KEEPS(LEASH))                                   \
    ROW(26, leash_blocked,       memory->leash.has_anchor && KEEPS(LEASH) && memory->leash.blocked)          \
    SENSE_FIELDS(ROW)                                                                                        \
    SKILL_FIELDS(ROW)                                                                                        \
    ROW( 3, brain,               memory->brain.monster_hash != 0)                                            \
    ROW(12, active_node,         memory->brain.running.count)                                                \
    ROW(13, state,               memory->brain.states.count)                                                 \
    ROW(16, watch,               memory->brain.watches.count)                                                \
    ROW(17, node_cooldown,       memory->brain.cooldowns.count)                                              \
    ROW(29, globals,             memory->globals.digest || memory->globals.written)                          \
    PICK_FIELDS(ROW)                                                                                         \
    ROW(18, variable,            memory->variables.count)                                                    \
    THREAT_FIELDS(ROW)

// These fields only save work, so dropping them is no overflow.
#define CACHE_FIELDS(ROW)                                                                                    \
    ROW(30, cached_route,        memory->cached_route.key != 0 && !memory->cached_route.cursor.places)       \
    ROW(34, cached_field_route,  memory->cached_route.key != 0 && memory->cached_route.cursor.places)
// clang-format on

#define PACK(tag, serialize, times)                                                                          \
    for (int i = 0; i < (times); i++) {                                                                      \
        Stream stream = {work, monster, .numbers = numbers};                                                 \
        serialize(&stream, (Memory *)memory, i);                                                             \
        finish_field(&writer, tag, &stream);                                                                 \
    }

#define UNPACK(tag, serialize, times)                                                                        \
    case tag: serialize(&(Stream){work, monster, .reader = &field}, memory, NONE); break;

INLINE void finish_field(RecordWriter *writer, unsigned tag, const Stream *stream) {
    if (stream->text)
        record_put_text(writer, tag, stream->text);
    else if (!stream->is_omitted)
        record_put_numbers(writer, tag, stream->numbers, stream->count);
}

Bytes memory_pack(Work *work, const Monster *monster, const Memory *memory, bool *overflowed) {
    uint64_t numbers[MAX_FIELD_NUMBERS];
    RecordWriter writer;
    record_begin(&writer);
    MEMORY_FIELDS(PACK)
    PACK(18, unreferenced_variable, memory->variables.count)
    *overflowed = writer.overflowed;
    CACHE_FIELDS(PACK)
    return record_seal(work, &writer);
}

// Running nodes may branch only under a node that runs all of its children.
static bool is_one_tree(const BrainProgress *brain, const Node *nodes) {
    for (int i = 1; i < brain->running.count; i++) {
        int parent = nodes[brain->running.items[i].node].parent;
        if (parent != brain->running.items[i - 1].node && !(nodes[parent].type->traits & RUNS_ALL))
            return false;
    }
    return true;
}

static bool are_sorted(const KeyedValues *variables) {
    for (int i = 1; i < variables->count; i++)
        if (variables->items[i].key < variables->items[i - 1].key)
            return false;
    return true;
}

bool memory_unpack(Work *work, const Monster *monster, Bytes bytes, Memory *memory) {
    bool damaged;
    RecordReader record = record_open(bytes, &damaged), field;
    for (unsigned tag; record_next_field(&record, &tag, &field);) {
        switch (tag) {
            MEMORY_FIELDS(UNPACK)
            CACHE_FIELDS(UNPACK)
        default: break; // a field from a later release
        }
    }
    memory->leash.attached |= memory->leash.has_anchor && memory->target.id;
    if (!are_sorted(&memory->variables))
        qsort(memory->variables.items, (size_t)memory->variables.count, sizeof(KeyedValue), compare_keys);
    return !damaged && is_one_tree(&memory->brain, monster->nodes);
}

void memory_init(Work *work, const Monster *monster, Vec3 home, Memory *memory) {
    memory->home = home;
    memory->facing = memory->aim = (Vec2){1, 0};
    memory->ready_in = NEW(work, Duration, monster->skill_count);
    memory->alarm.handled_age = NEVER;
    if (monster->pick_count > 0)
        memory->picks.own = NEW(work, OwnPick, monster->pick_count);
}

Memory memory_new(Work *work, const Monster *monster, Vec3 home) {
    Memory memory = {0};
    memory_init(work, monster, home, &memory);
    return memory;
}

double memory_round_distance(const Monster *monster, double distance) {
    double size = monster_size(monster);
    return max_of(rint(distance / size * PARTS_OF_SIZE), 1) * size / PARTS_OF_SIZE;
}
