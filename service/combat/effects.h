// The status effects on each body. Only the snapshot's effects act: one that lands acts from the next tick.
#pragma once

#include "service/tick/world.h"

typedef struct {
    const Effect *effect;
    const Entity *body;
    uint64_t key; // the hash_wide_key of the name
    Duration left;
} ActiveEffect;

// Sorted by body, and then by name.
typedef struct {
    const ActiveEffect *items;
    int count;
} EffectSpan;

typedef enum { FACTOR_SPEED, FACTOR_DAMAGE_DEALT, FACTOR_DAMAGE_TAKEN } EffectFactor;

// Sets the world's `effects`, leaving out those that are replaced or over, and those on no living body.
void effects_index(World *world);

EffectSpan effects_all(const World *world);
EffectSpan effects_on(const World *world, const Entity *entity);

// Whether the snapshot has an effect on the entity, whose name has that hash_wide_key.
bool effects_has(const World *world, const Entity *entity, uint64_t key);

bool effects_stun(const World *world, const Entity *entity);

// Returns the living source of the taunt on the entity that has the longest to run, or NULL.
Entity *effects_taunter(World *world, const Entity *entity);

// Whether the entity takes damage over time in this tick.
bool effects_drain_hp(const World *world, const Entity *entity);

// Returns the product of the entity's factors, averaged over that long from the start of the tick.
double effects_factor(const World *world, const Entity *entity, EffectFactor factor, Duration over);

void effects_explain(const World *world, const Entity *entity, Explanation *explanation);

// Call last. Ages the snapshot's effects, and merges them in the reply with those that have landed.
void effects_carry_over(World *world);
