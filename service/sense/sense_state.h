// The senses' part of an agent: what they remember between ticks, and what they find in one tick.
#pragma once

#include "service/tick/world.h"

enum { MAX_THREATS = 128, MAX_ATTACKERS = 16, MAX_SIGHTING_COUNT = 100 };
enum { MAX_WHEREABOUTS = 32, MAX_PROVOKERS = 32 };

// Suspicion is counted in whole parts, so that `memory` holds it exactly.
enum { FULL_SUSPICION = 100000000 };

typedef enum { NOT_PICKED, PICKED_ENEMY, PICKED_OTHER, PICKED_DEAD } Picked;

typedef struct {
    const char *id; // NULL with no target
    Vec3 known_at;  // the last known position
    Duration unseen_for;
    double hp, max_hp; // as last seen
    bool known_by_hit; // `known_at` is where a hit came from, and `unseen_for` counts from that hit
    Duration detour;   // the part of `unseen_for` that the agent spent walking with no view of `known_at`
    int sightings;     // how often the target has come into view, up to MAX_SIGHTING_COUNT
    Picked picked;     // what the target was when a `pick` chose it
} TargetMemory;

// An enemy that recently hit the agent.
typedef struct {
    uint64_t key;  // the hash_wide_key of the enemy's id
    Vec3 position; // where the hit came from
    Duration age;
    double amount; // not remembered
} Attacker;

typedef LIST(Attacker) AttackerList;

// Where an enemy that has threat was last known.
typedef struct {
    uint64_t key;
    Vec3 position;
    Duration age;
} Whereabouts;

typedef LIST(Whereabouts) WhereaboutsList;

// What an agent remembers of bodies other than its target.
typedef struct {
    int suspicion;               // up to FULL_SUSPICION
    WhereaboutsList whereabouts; // only with KEEPS_THREAT
    KeyList provokers;           // the keys of the neutrals that the agent takes for enemies, oldest first
} Awareness;

typedef struct {
    bool has_anchor;
    bool attached; // the fight that began at the anchor is not over
    bool blocked;  // the agent found no route home, and got as far as `blocked_at`
    Vec3 anchor, blocked_at;
    double slack;       // between fights, an agent this near the anchor is still at home
    double limit;       // the distance from the anchor at which the agent last gave up a chase, or 0
    Duration quiet_for; // since the agent last sensed anything beyond `limit`
} LeashMemory;

// Which of its team's alarms the agent has already handled. Alarms are ordered by age, then by key.
typedef struct {
    Duration handled_age;  // older alarms are handled; NEVER if none is
    uint64_t handled_key;  // so are alarms of exactly that age with a key up to this, or with any key if 0
    uint64_t followed_key; // this alarm stays a clue even if the route leaves the alarm's radius; or 0
} AlarmMemory;

typedef struct {
    bool knows_hp;
    double hp;        // on the last tick
    bool since_think; // the agent was hurt after its last think
    bool was_drained; // by damage over time, in the last tick
    Vec3 drained_at;  // where it ended that tick
} HurtMemory;

// The result of a search for the best visible enemy other than `target`.
typedef struct {
    bool is_valid;
    const Entity *target;
    Entity *best;
} CachedSightQuery;

typedef struct {
    const char *target_before; // the target's id when the tick began
    Entity *target;            // NULL with no target, or if the target has left the snapshot
    bool target_forced, target_visible;
    bool target_is_ally; // and picked, so the agent knows where it is
    bool is_startled;    // on this tick, by a hit or a call for help
    bool target_moved;   // from its last known position
    bool raised_alarm, cleared_alarms;
    Vec3 target_was_at; // on the last tick; x is NAN if the target was unseen then
    CachedSightQuery nearest, weakest;
    const Entity *heard; // the nearest audible noise, or NULL
    const Alarm *alarm;  // the newest alarm that the agent has not handled, or NULL
} SenseState;

static inline bool keeps_threat(const Monster *monster) {
    return monster->prefers == PREFER_THREAT || (monster->keeps & KEEPS_THREAT);
}

// How long an agent keeps going after an attacker that it cannot see. Even with `forget_after` 0, the agent
// has a second to turn round and look.
static inline Duration retaliation_time(const Senses *senses) {
    const Duration least = 1000000;
    return senses->forget_after > least ? senses->forget_after : least;
}
