#include "service/combat/damage.h"

#include "service/combat/effects.h"
#include "service/pick/subject.h"
#include "service/sense/contacts.h"

// The most that a game may post back as a hit.
#define MAX_DAMAGE 1e15

static void emit(World *world, Event hit, EventType type, const Entity *body, double amount) {
    hit.type = type;
    hit.target = body->body->id;
    hit.has_amount = true;
    hit.amount = amount;
    hit.position = body->body->position;
    world_emit(world, hit);
}

static double reduced(double amount, double falloff) {
    return falloff > 1 ? quantize(amount / falloff) : amount;
}

// `over` is how long the damage takes, from the start of the tick.
static double with_effects(World *world, double damage, const char *source, const Entity *body,
                           Duration over) {
    if (!world->effects)
        return damage;
    const Entity *dealer = world_find(world, source);
    double factor = effects_factor(world, body, FACTOR_DAMAGE_TAKEN, over) *
                    (dealer ? effects_factor(world, dealer, FACTOR_DAMAGE_DEALT, over) : 1);
    return factor == 1 ? damage : quantize(min_of(damage * factor, MAX_DAMAGE));
}

void payload_deliver(World *world, const Payload *payload, Event hit, const Entity *body, double falloff) {
    // A payload with nothing in it still tells the game that it hit.
    if (payload->damage > 0 || (payload->heal == 0 && payload->effect_count == 0))
        emit(world, hit, EVENT_DAMAGE, body,
             with_effects(world, reduced(payload->damage, falloff), hit.source, body, 0));
    if (payload->heal > 0)
        emit(world, hit, EVENT_HEAL, body, reduced(payload->heal, falloff));
    for (int i = 0; i < payload->effect_count; i++) {
        Effect effect = payload->effects[i];
        effect.target = body->body->id;
        effect.source = hit.source;
        world_land_effect(world, effect);
    }
}

bool payload_of_skill_affects(const Agent *agent, const Skill *skill, const Entity *body) {
    TeamStance stance = contacts_stance(agent, body);
    bool is_aimed_at = body == subject_of(agent).entity;
    if (body == agent->self && skill->payload.affects == AFFECTS_ALL)
        return is_aimed_at;
    return payload_affects(&skill->payload, stance, is_aimed_at);
}

void payload_of_skill_deliver(Agent *agent, const Skill *skill, const Entity *body) {
    Event hit = {.source = agent->self->body->id, .name = skill->name, .origin = agent_position(agent)};
    payload_deliver(agent->world, &skill->payload, hit, body, 1);
}

// The hit comes from where the body ends the tick. See is_damage_over_time in hits.c.
static void change_hp(World *world, const ActiveEffect *active) {
    const Effect *effect = active->effect;
    const Entity *body = active->body;
    Duration lasts = active->left < world->dt ? active->left : world->dt;
    double amount = quantize(min_of(fabs(effect->hp_per_second) * duration_seconds(lasts), MAX_DAMAGE));
    if (effect->hp_per_second < 0)
        amount = with_effects(world, amount, effect->source, body, lasts);
    Vec3 origin =
        body->body->is_agent ? world->reply->decisions[body->body->index].position : body->body->position;
    if (amount > 0)
        emit(world, (Event){.source = effect->source, .name = effect->name, .origin = origin},
             effect->hp_per_second < 0 ? EVENT_DAMAGE : EVENT_HEAL, body, amount);
}

void damage_over_time(World *world) {
    EffectSpan all = effects_all(world);
    for (int i = 0; !world->snapshot->paused && i < all.count; i++)
        if (all.items[i].effect->hp_per_second != 0)
            change_hp(world, &all.items[i]);
}
