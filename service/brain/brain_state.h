// The brain's part of an agent, other than the running nodes, which are in progress.h.
#pragma once

#include "service/brain/progress.h"
#include "service/tick/world.h"

// The shared variables that the brain reads, as they were at the last think. A change wakes the brain.
typedef struct {
    uint32_t digest;
    uint64_t written; // a bit for each variable that the think set, by its index in the monster's `globals`
} GlobalsMemory;

enum { MAX_TOKENS = 1000000 };

// A token that the agent holds, or asks for.
typedef struct {
    uint32_t name;    // a Claim's key
    uint64_t subject; // the key of what the tokens are counted for; 0 for the whole team
    int max;          // 0 if the agent has just given the token back
    Duration time;    // for which the agent has asked, or has held the token
    bool is_held;
    int asker; // the node that asked, until it starts or is passed over for another reason; else 0

    // These last one tick.
    bool is_asked;     // in this think
    bool is_new;       // the agent did not ask on the last tick
    bool is_contested; // a teammate waits for such a token
} Token;

typedef struct {
    LIST(Token) tokens;
    IntList waiting; // the nodes that have their turn, and start once they have a token
} ClaimMemory;

// For `self.age` and `self.fight_time`.
typedef struct {
    Duration age, fight_time;
    Duration lull; // the part of `fight_time` since the agent last had a target
} ClockMemory;

// A costly fact, kept for the tick or until it is asked about another body or position.
typedef struct {
    bool is_valid;
    const Entity *entity;
    Vec3 position;
    double value;
} CachedFact;

typedef struct {
    int skill_node;                 // the node that runs the current skill, or NONE
    const NodeRecord *tested_state; // the state whose transitions are being tested, for `state.*` facts
    KeyedValues globals_set;        // the shared variables written in this tick, sorted by key
    CachedFact enemy_count, route;
} BrainState;
