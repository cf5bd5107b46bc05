#include "service/combat/effects.h"

#include "service/base/hash.h"
#include "service/tick/capacity.h"

#include <stdlib.h>

struct EffectIndex {
    EffectSpan all;
    int *first;   // by entity, and one more
    bool *is_cut; // by entity: it has lost an effect to a limit
};

// An effect that may yet be replaced. The higher `rank` wins.
typedef struct {
    ActiveEffect active;
    int rank;
} Offer;

typedef LIST(Offer) Offers;
typedef LIST(ActiveEffect) ActiveEffects;

static void offer(World *world, Offers *offers, const Effect *effect, Duration left, int rank) {
    const Entity *body = world_find(world, effect->target);
    work_spend(world->work, 16);
    if (body && body->alive)
        PUSH(world->work, offers, (Offer){{effect, body, hash_wide_key(effect->name), left}, rank});
}

static int compare_time_left(const ActiveEffect *a, const ActiveEffect *b) {
    return (a->left < b->left) - (a->left > b->left);
}

// Settles two effects of one name that land on one body in one tick, whichever landed first.
static int compare_rivals(const ActiveEffect *a, const ActiveEffect *b) {
    const Effect *x = a->effect, *y = b->effect;
    double first[] = {x->speed, x->damage_dealt, x->damage_taken, x->hp_per_second, x->stun, x->taunt},
           second[] = {y->speed, y->damage_dealt, y->damage_taken, y->hp_per_second, y->stun, y->taunt};
    int order = a->left != b->left ? compare_time_left(a, b) : compare_texts(x->source, y->source);
    for (int i = 0; order == 0 && i < COUNT_OF(first); i++)
        order = (first[i] > second[i]) - (first[i] < second[i]);
    return order;
}

static int compare_slots(const void *left, const void *right) {
    const ActiveEffect *a = left, *b = right;
    return a->body != b->body ? (a->body < b->body ? -1 : 1) : strcmp(a->effect->name, b->effect->name);
}

static int compare_offers(const void *left, const void *right) {
    const Offer *a = left, *b = right;
    int order = compare_slots(&a->active, &b->active);
    if (order == 0)
        order = b->rank - a->rank;
    return order == 0 ? compare_rivals(&a->active, &b->active) : order;
}

static int compare_longest_first(const void *a, const void *b) {
    int order = compare_time_left(a, b);
    return order == 0 ? compare_slots(a, b) : order;
}

static void report_limit(World *world, const Entity *entity) {
    const Body *body = entity->body;
    PUSH(world->work, &world->reply->problems,
         (Problem){PROBLEM_EFFECT_LIMIT, body->index, body->id,
                   .part = body->is_agent ? PART_NONE : PART_TARGET_POSITION});
}

// Keeps the `most` that have the longest to run, of the effects from `first` on.
static void keep_longest(ActiveEffects *effects, int first, int most) {
    qsort(effects->items + first, (size_t)(effects->count - first), sizeof(ActiveEffect),
          compare_longest_first);
    effects->count = first + most;
    qsort(effects->items + first, (size_t)most, sizeof(ActiveEffect), compare_slots);
}

// Keeps one effect for each body and name, and at most `most` in all. `is_cut` is by entity.
static ActiveEffects settle(World *world, Offers offers, int most, bool *is_cut) {
    ActiveEffects kept = {0};
    if (offers.count > 1)
        qsort(offers.items, (size_t)offers.count, sizeof(Offer), compare_offers);
    for (int i = 0, first = 0; i < offers.count; i++) {
        const ActiveEffect *active = &offers.items[i].active;
        if (active->left > 0 && (i == 0 || compare_slots(active, &offers.items[i - 1].active) != 0))
            PUSH(world->work, &kept, *active);
        if (i + 1 < offers.count && offers.items[i + 1].active.body == active->body)
            continue;
        if (kept.count - first > MAX_BODY_EFFECTS) {
            keep_longest(&kept, first, MAX_BODY_EFFECTS);
            is_cut[active->body - world->entities] = true;
        }
        first = kept.count;
    }
    if (kept.count > 0 && kept.count > most) {
        int count = kept.count;
        keep_longest(&kept, 0, most);
        for (int i = most; i < count; i++)
            is_cut[kept.items[i].body - world->entities] = true;
    }
    return kept;
}

void effects_index(World *world) {
    const Snapshot *snapshot = world->snapshot;
    if (snapshot->effect_count == 0)
        return;
    Offers offers = {0};
    for (int i = 0; i < snapshot->effect_count; i++)
        offer(world, &offers, &snapshot->effects[i], duration_of(snapshot->effects[i].seconds), i);
    struct EffectIndex *index = world->effects = NEW(world->work, struct EffectIndex, 1);
    index->is_cut = NEW(world->work, bool, world->entity_count);
    ActiveEffects kept = settle(world, offers, offers.count, index->is_cut);
    index->all = (EffectSpan){kept.items, kept.count};
    index->first = NEW(world->work, int, world->entity_count + 1);
    for (int i = 0; i < kept.count; i++)
        index->first[kept.items[i].body - world->entities + 1]++;
    for (int i = 0; i < world->entity_count; i++)
        index->first[i + 1] += index->first[i];
}

EffectSpan effects_all(const World *world) {
    return world->effects ? world->effects->all : (EffectSpan){0};
}

EffectSpan effects_on(const World *world, const Entity *entity) {
    const struct EffectIndex *index = world->effects;
    if (!index || index->all.count == 0 || entity >= world->entities + world->entity_count)
        return (EffectSpan){0};
    const int *first = &index->first[entity - world->entities];
    work_spend(world->work, (first[1] - first[0]) / 4);
    return (EffectSpan){index->all.items + first[0], first[1] - first[0]};
}

bool effects_has(const World *world, const Entity *entity, uint64_t key) {
    EffectSpan on = effects_on(world, entity);
    for (int i = 0; i < on.count; i++)
        if (on.items[i].key == key)
            return true;
    return false;
}

bool effects_stun(const World *world, const Entity *entity) {
    EffectSpan on = effects_on(world, entity);
    for (int i = 0; i < on.count; i++)
        if (on.items[i].effect->stun)
            return true;
    return false;
}

Entity *effects_taunter(World *world, const Entity *entity) {
    EffectSpan on = effects_on(world, entity);
    Entity *taunter = NULL;
    Duration longest = 0;
    for (int i = 0; i < on.count; i++) {
        const ActiveEffect *active = &on.items[i];
        Entity *source = active->effect->taunt && active->left > longest
                             ? world_find(world, active->effect->source)
                             : NULL;
        if (source && source->alive && source != entity) {
            taunter = source;
            longest = active->left;
        }
    }
    return taunter;
}

bool effects_drain_hp(const World *world, const Entity *entity) {
    EffectSpan on = effects_on(world, entity);
    for (int i = 0; i < on.count; i++)
        if (on.items[i].effect->hp_per_second < 0)
            return true;
    return false;
}

static double factor_of(const Effect *effect, EffectFactor factor) {
    return factor == FACTOR_SPEED          ? effect->speed
           : factor == FACTOR_DAMAGE_DEALT ? effect->damage_dealt
                                           : effect->damage_taken;
}

// The product holds from one expiry to the next.
double effects_factor(const World *world, const Entity *entity, EffectFactor factor, Duration over) {
    double mean = 0;
    for (Duration from = 0, until;; from = until) {
        EffectSpan on = effects_on(world, entity);
        double product = 1;
        until = over;
        for (int i = 0; i < on.count; i++) {
            double own = factor_of(on.items[i].effect, factor);
            if (own == 1 || on.items[i].left <= from)
                continue;
            product *= own;
            until = on.items[i].left < until ? on.items[i].left : until;
        }
        if (from == 0 && until == over)
            return product;
        mean += product * (double)(until - from) / (double)over;
        if (until == over)
            return mean;
    }
}

void effects_explain(const World *world, const Entity *entity, Explanation *explanation) {
    EffectSpan on = effects_on(world, entity);
    for (int i = 0; i < on.count; i++)
        PUSH(world->work, &explanation->effects, on.items[i].effect->name);
}

void effects_carry_over(World *world) {
    Reply *reply = world->reply;
    if (!world->effects && reply->effects.count == 0)
        return;
    EffectSpan posted = effects_all(world);
    Duration dt = world->snapshot->paused ? 0 : world->dt;
    Offers offers = {0};
    for (int i = 0; i < posted.count; i++) {
        Offer aged = {posted.items[i], 0};
        aged.active.left -= dt;
        PUSH(world->work, &offers, aged);
    }
    for (int i = 0; i < reply->effects.count; i++)
        offer(world, &offers, &reply->effects.items[i], duration_of(reply->effects.items[i].seconds), 1);
    bool *is_cut = world->effects ? world->effects->is_cut : NEW(world->work, bool, world->entity_count);
    ActiveEffects kept = settle(world, offers, capacity_for_effects(world), is_cut);
    Effect *carried = NEW(world->work, Effect, kept.count);
    for (int i = 0; i < kept.count; i++) {
        carried[i] = *kept.items[i].effect;
        carried[i].seconds = duration_seconds(kept.items[i].left);
    }
    reply->effects.items = carried;
    reply->effects.count = reply->effects.capacity = kept.count;
    for (int i = 0; i < world->entity_count; i++)
        if (is_cut[i])
            report_limit(world, &world->entities[i]);
}
