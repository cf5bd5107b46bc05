#include "service/combat/hp_totals.h"

#include "service/combat/effects.h"

// HP that is within ROUNDING_ERROR of a whole number of these parts was meant to be that number.
#define PARTS_PER_HP 1e4
#define ROUNDING_ERROR 1e-6

typedef struct {
    double damage, healed;
    Event *last; // of the body's events, or NULL
    double hp_before_last;
} HpTotal;

static double change_of(const Event *event) {
    return event->type == EVENT_HEAL ? event->amount : -event->amount;
}

// A game may apply the events in any order, so damage in the same tick makes no room for a heal.
static double room_to_heal(const Entity *body, const HpTotal *total) {
    if (!body->alive || total->damage >= body->hp)
        return 0;
    return body->max_hp > 0 ? quantize(body->max_hp - body->hp - total->healed) : INFINITY;
}

static void cap_heals(World *world, HpTotal *totals) {
    Event *events = world->reply->events.items;
    int count = world->reply->events.count, kept = 0;
    for (int i = 0; i < count; i++)
        if (events[i].type == EVENT_DAMAGE)
            totals[world_find(world, events[i].target) - world->entities].damage += events[i].amount;
    for (int i = 0; i < count; i++) {
        Event *event = &events[kept++];
        *event = events[i];
        if (event->type != EVENT_HEAL && event->type != EVENT_DAMAGE)
            continue;
        const Entity *body = world_find(world, event->target);
        HpTotal *total = &totals[body - world->entities];
        if (event->type == EVENT_HEAL) {
            event->amount = min_of(event->amount, room_to_heal(body, total));
            if (event->amount <= 0) {
                kept--;
                continue;
            }
            total->healed += event->amount;
        }
        total->hp_before_last = total->last ? total->hp_before_last + change_of(total->last) : body->hp;
        total->last = event;
    }
    world->reply->events.count = kept;
}

// Otherwise a poison of just a body's HP would kill at one `dt`, and leave 1e-13 HP at another. Until the
// effect ends or the HP reaches a bound, amounts stay round.
static void remove_rounding_error(const World *world, const ActiveEffect *active, const HpTotal *total) {
    if (active->effect->hp_per_second == 0 || !total->last || active->body->hp == UNKNOWN_HP)
        return;
    double hp = total->hp_before_last + change_of(total->last),
           meant = round(hp * PARTS_PER_HP) / PARTS_PER_HP, change = meant - total->hp_before_last;
    bool is_final = active->left <= world->dt || meant == 0 || meant == active->body->max_hp;
    if (is_final && hp != meant && fabs(hp - meant) < ROUNDING_ERROR && change * change_of(total->last) > 0)
        total->last->amount = fabs(change);
}

static bool has_heal(const Reply *reply) {
    for (int i = 0; i < reply->events.count; i++)
        if (reply->events.items[i].type == EVENT_HEAL)
            return true;
    return false;
}

void hp_totals_settle(World *world) {
    EffectSpan effects = effects_all(world);
    if (effects.count == 0 && !has_heal(world->reply))
        return;
    HpTotal *totals = NEW(world->work, HpTotal, world->entity_count);
    cap_heals(world, totals);
    for (int i = 0; i < effects.count; i++)
        remove_rounding_error(world, &effects.items[i], &totals[effects.items[i].body - world->entities]);
}
