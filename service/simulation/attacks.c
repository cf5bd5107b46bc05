#include "service/simulation/attacks.h"

#include "service/combat/damage.h"
#include "service/combat/effects.h"
#include "service/nav/line_of_sight.h"
#include "service/simulation/apply_reply.h"
#include "service/tick/entities.h"
#include "service/tick/out_of_world.h"
#include "service/tick/relations.h"
#include "service/tick/views.h"

typedef struct {
    Work *work;
    Match *match;
    World *world; // NULL until it is needed
} Attacks;

// The posted world as a tick indexes it, so that effects and relations mean here what they mean there.
static World *world_of_attacks(Attacks *attacks) {
    if (attacks->world)
        return attacks->world;
    Work *work = attacks->work;
    const Snapshot *posted = &attacks->match->tick.snapshot;
    Snapshot *inside = NEW(work, Snapshot, 1);
    *inside = out_of_world_any(posted) ? out_of_world_remove(work, posted) : *posted;
    World *world = attacks->world = NEW(work, World, 1);
    *world = (World){work, NULL, inside, .dt = duration_of_tick(inside->dt), .reply = NEW(work, Reply, 1)};
    views_begin(world);
    relations_index(world);
    entities_create(world, attacks->match->settings.catalog);
    effects_index(world);
    return world;
}

static void deliver(Attacks *attacks, const Payload *payload, Event hit, const Entity *victim) {
    Match *match = attacks->match;
    Reply *landed = attacks->world->reply;
    payload_deliver(attacks->world, payload, hit, victim, 1);
    for (int i = 0; i < landed->events.count; i++)
        match_add_scripted_event(attacks->work, match, landed->events.items[i]);
    for (int i = 0; i < landed->effects.count; i++)
        PUSH(match->work, &match->new_effects, landed->effects.items[i]);
    landed->events.count = landed->effects.count = 0;
}

// An earlier blow in this tick may have killed a body that was posted alive.
static bool is_still_alive(const Match *match, const Entity *entity) {
    return entity->alive && body_is_alive(&match_participant(match, entity->body->id)->body);
}

// Bodies are tried in order of id, so a tie goes to the lower id. Returns NULL if no enemy is in range and in
// sight.
static const Entity *choose_victim(Attacks *attacks, Entity *attacker, double range) {
    World *world = attacks->world;
    const Entity *taunter = effects_taunter(world, attacker), *nearest = NULL;
    work_spend(world->work, world->entity_count);
    for (Entity *other = world->entities; other < world->entities + world->entity_count; other++) {
        const Body *body = other->body;
        double distance = vec3_distance(attacker->body->position, body->position);
        if (distance > range || (nearest && distance == range) || body->hidden)
            continue;
        bool is_foe = taunter
                          ? other == taunter
                          : body->is_agent && relations_match(world, attacker->team, other->team, ENEMIES);
        if (!is_foe || !is_still_alive(attacks->match, other))
            continue;
        Placement from = world_placement(world, attacker), to = world_placement(world, other);
        if (line_of_sight(world->work, world->map, &from, from.height / 2, &to)) {
            nearest = other;
            range = distance;
        }
    }
    return nearest;
}

// Time left over in a tick carries on, so the rate of attacks is the same at any `dt`.
static void attack(Attacks *attacks, const Script *script, ScriptState *state) {
    const MatchTick *played = &attacks->match->tick;
    const Body *body = &played->snapshot.targets[script->target];
    if (script->range == 0 || !body_is_alive(body) || state->ready_at >= played->end)
        return;
    World *world = world_of_attacks(attacks);
    Entity *attacker = world_find(world, body->id);
    if (!attacker || effects_stun(world, attacker))
        return;
    const Entity *victim;
    while (state->ready_at < played->end && (victim = choose_victim(attacks, attacker, script->range))) {
        state->ready_at = quantize(max_of(state->ready_at, played->start) + script->interval);
        deliver(attacks, &script->payload, (Event){.source = body->id, .origin = body->position}, victim);
    }
}

static void deal_hit(Attacks *attacks, const ScriptedHit *hit) {
    World *world = world_of_attacks(attacks);
    const Entity *victim = world_find(world, hit->target), *source = world_find(world, hit->source);
    if (!victim || !is_still_alive(attacks->match, victim))
        return;
    deliver(attacks, &(Payload){.damage = hit->amount},
            (Event){.source = hit->source, .origin = (source ? source : victim)->body->position}, victim);
    // As in the clients, only a source that shows gives the hit a position.
    Participant *hurt = match_participant(attacks->match, hit->target);
    if (hurt->monster)
        hurt->hits.items[hurt->hits.count - 1].has_position = source && !source->body->hidden;
}

void attacks_deal(Work *work, Match *match) {
    const MatchSettings *settings = &match->settings;
    Attacks attacks = {work, match, NULL};
    for (int i = 0; i < settings->script_count; i++)
        attack(&attacks, &settings->scripts[i], &match->script_states[i]);
    while (match->next_hits < settings->change_count &&
           settings->changes[match->next_hits].time <= match->tick.end) {
        const WorldChange *change = &settings->changes[match->next_hits++];
        for (int i = 0; i < change->hit_count; i++)
            deal_hit(&attacks, &change->hits[i]);
    }
}
