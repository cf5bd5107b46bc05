#include "service/combat/shot_filter.h"

#include "service/combat/damage.h"

// A shot with no team has no allies, so it is for everyone.
static Affects affects_of(const Projectile *shot) {
    return shot->team ? shot->payload.affects : AFFECTS_ALL;
}

Stances shot_filter_stances(const Projectile *shot, const ShotMemory *memory) {
    if (affects_of(shot) == AFFECTS_ENEMIES)
        return memory->aimed_key ? ENEMIES | NEUTRALS : ENEMIES;
    return affects_of(shot) == AFFECTS_ALLIES ? ALLIES : EVERYONE;
}

ShotFilter shot_filter_of(World *world, const Projectile *shot, const ShotMemory *memory) {
    const Entity *aimed = memory->aimed_key ? world_find_key(world, memory->aimed_key) : NULL;
    return (ShotFilter){world_team(shot->team), shot_filter_stances(shot, memory),
                        world_find(world, shot->source), aimed && aimed->alive ? aimed : NULL,
                        affects_of(shot)};
}

bool shot_filter_affects(const World *world, const ShotFilter *filter, const Entity *body) {
    return (body != filter->source || filter->affects == AFFECTS_ALLIES) &&
           payload_affects(&(Payload){.affects = filter->affects},
                           relations_stance(world, filter->team, body->team), body == filter->aimed);
}

bool shot_filter_stops(const World *world, const ShotFilter *filter, const Entity *body) {
    return body != filter->source && shot_filter_affects(world, filter, body) &&
           (filter->affects != AFFECTS_ALLIES || !filter->aimed || body == filter->aimed);
}
