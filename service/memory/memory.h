// All that an agent remembers between ticks. The game carries it as the opaque field `memory`.
//
// Each module declares its own part. The table in fields.c says how each part is serialized.
#pragma once

#include "service/brain/brain_state.h"
#include "service/combat/combat_state.h"
#include "service/motion/motion_state.h"
#include "service/motion/platform/platform_state.h"
#include "service/pick/pick_state.h"
#include "service/sense/sense_state.h"

typedef struct {
    Vec3 home;
    Vec2 facing, aim;
    Vec2 home_facing; // as first posted; zero if it was not
    SteeringState steering;
    CachedRoute cached_route;
    LinkCrossing crossing;
    PlatformMemory platform;
    FlightCourse course;
    LeashMemory leash;
    BrainProgress brain;
    TargetMemory target;
    SkillMemory skill;
    // Each skill's cooldown. A negative value v means that the cooldown ended -v - 1 microseconds before this
    // tick.
    Duration *ready_in;
    PatrolMemory patrol;
    DeathMemory death;
    Clue clue; // what the agent sensed itself, so never an alarm
    AlarmMemory alarm;
    HurtMemory hurt;
    Awareness awareness;
    AttackerList attackers;
    KeyedValues threats;        // the threat table
    Duration out_of_combat_for; // counts while the agent has threat, but no target and no hit
    GlobalsMemory globals;
    PickMemory picks;
    ClaimMemory claims;
    ClockMemory clocks;
    KeyedValues variables; // sorted by key
    uint64_t draws;        // the counter of the agent's random numbers
} Memory;

// Sets the defaults of a new agent. `memory` must be zeroed.
void memory_init(Work *work, const Monster *monster, Vec3 home, Memory *memory);

Memory memory_new(Work *work, const Monster *monster, Vec3 home);

// Reads the bytes into a Memory that memory_init has prepared. Returns false if the bytes are damaged, and
// the Memory is then unusable.
bool memory_unpack(Work *work, const Monster *monster, Bytes bytes, Memory *memory);

// Fields that do not fit are left out, the least needed first, and then `overflowed` is set.
Bytes memory_pack(Work *work, const Monster *monster, const Memory *memory, bool *overflowed);

// Returns a distance as it would be after packing and unpacking, but never 0.
double memory_round_distance(const Monster *monster, double distance);

// Whether an unpacked position equals another position, allowing for the rounding.
static inline bool memory_is_same_position(Vec3 unpacked, Vec3 other) {
    return fabs(unpacked.x - other.x) + fabs(unpacked.y - other.y) + fabs(unpacked.z - other.z) < 2e-4;
}
