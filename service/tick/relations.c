#include "service/tick/relations.h"

void relations_index(World *world) {
    (void)world;
}

TeamStance relations_find(const World *world, uint64_t team, uint64_t other) {
    (void)world, (void)team, (void)other;
    return STANCE_ENEMY;
}
