#include "service/tick/stats.h"

#include "service/combat/effects.h"

void stats_begin_tick(Agent *agent) {
    World *world = agent->world;
    if (effects_on(world, agent->self).count == 0)
        return;
    Stats *stats = COPY_TO(world->work, &world->work->arena, agent->stats, 1);
    stats->is_stunned = effects_stun(world, agent->self);
    stats->speed_factor =
        min_of(effects_factor(world, agent->self, FACTOR_SPEED, world->dt), MAX_EFFECT_FACTOR);
    stats->speed = stats->is_stunned ? 0 : min_of(stats->own_speed * stats->speed_factor, MAX_COORDINATE);
    agent->stats = stats;
}
