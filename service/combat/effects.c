#include "service/combat/effects.h"

bool effects_has(const World *world, const Entity *entity, uint64_t key) {
    (void)world, (void)entity, (void)key;
    return false;
}

Entity *effects_taunter(World *world, const Entity *entity) {
    (void)world, (void)entity;
    return NULL;
}
