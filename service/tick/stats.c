#include "service/tick/stats.h"

#include "service/brain/formulas.h"
#include "service/combat/effects.h"
#include "service/model/stat_formulas.h"

// Jump graphs and flow fields are built for each jump and each set of costs, so an expression may give only
// this many values between one number and its double.
enum { STEPS_PER_OCTAVE = 8 };

// A filter with worked-out costs, which all the agents of a batch that have those costs share.
typedef struct {
    const Monster *monster;
    QueryFilter filter;
    MapView view;
} CostedView;

struct CostScratch {
    LIST(CostedView *) views;
};

// Returns the agent's own copy, which the tick may change.
static Stats *own_stats(Agent *agent) {
    Work *work = agent->world->work;
    Stats *own = COPY_TO(work, &work->arena, agent->stats, 1);
    agent->stats = own;
    return own;
}

static void set_speed(Stats *stats) {
    stats->speed = stats->is_stunned ? 0 : min_of(stats->own_speed * stats->speed_factor, MAX_COORDINATE);
}

void stats_apply_effects(Agent *agent) {
    World *world = agent->world;
    if (!world->effects || effects_on(world, agent->self).count == 0)
        return;
    Stats *stats = own_stats(agent);
    stats->is_stunned = effects_stun(world, agent->self);
    stats->speed_factor =
        min_of(effects_factor(world, agent->self, FACTOR_SPEED, world->dt), MAX_EFFECT_FACTOR);
    set_speed(stats);
}

void stats_work_out_senses(Agent *agent) {
    const StatFormulas *formulas = agent->monster->stat_formulas;
    if (!formulas || formulas->senses.count == 0)
        return;
    SenseState before = agent->sense;
    agent->sense.target = world_find(agent->world, agent->memory.target.id);
    agent->sense.target_visible = agent->sense.target && agent->memory.target.unseen_for == 0;
    Senses senses = agent->stats->senses;
    formulas_evaluate(agent, formulas->senses, &senses);
    senses_complete(&senses, formulas->loses_at_sight);
    own_stats(agent)->senses = senses;
    agent->sense = before;
    agent->brain.route.is_valid = false;
}

static double round_down_to_step(double value) {
    int exponent;
    double steps = frexp(value, &exponent) * 2 * STEPS_PER_OCTAVE;
    return ldexp(floor(steps + TOLERANCE) / (2 * STEPS_PER_OCTAVE), exponent);
}

static CostedView *find_view(Agent *agent, QueryFilter filter) {
    World *world = agent->world;
    if (!world->batch.cost_scratch)
        world->batch.cost_scratch = NEW(world->work, struct CostScratch, 1);
    struct CostScratch *scratch = world->batch.cost_scratch;
    uint64_t key = filter_key(&filter);
    for (int i = 0; i < scratch->views.count; i++, work_spend(world->work, 1))
        if (scratch->views.items[i]->view.filter_key == key &&
            scratch->views.items[i]->monster == agent->monster)
            return scratch->views.items[i];
    CostedView *costed = NEW(world->work, CostedView, 1);
    filter.costs = COPY_TO(world->work, &world->work->arena, filter.costs, filter.cost_count);
    *costed = (CostedView){agent->monster, filter, *agent->view};
    costed->view.filter = &costed->filter;
    costed->view.filter_key = key;
    PUSH(world->work, &scratch->views, costed);
    return costed;
}

// Costs change no wall and no speed, so the rest of the monster's view still holds.
static void work_out_costs(Agent *agent, Formulas formulas) {
    KindCost costs[MAX_FILTER_KINDS];
    QueryFilter filter = agent->monster->filter;
    filter.costs = memcpy(costs, filter.costs, (size_t)filter.cost_count * sizeof *costs);
    formulas_evaluate(agent, formulas, costs);
    for (int i = 0; i < formulas.count; i++) {
        KindCost *cost = &costs[formulas.items[i].offset / sizeof *costs];
        cost->cost = round_down_to_step(cost->cost);
    }
    const CostedView *costed = find_view(agent, filter);
    agent->filter = &costed->filter;
    if (agent->monster->mode != MODE_PLATFORM)
        agent->view = &costed->view;
}

void stats_work_out_movement(Agent *agent) {
    const StatFormulas *formulas = agent->monster->stat_formulas;
    if (!formulas || formulas->movement.count + formulas->costs.count == 0)
        return;
    Stats stats = *agent->stats;
    formulas_evaluate(agent, formulas->movement, &stats);
    if (formulas_find(formulas->movement, offsetof(Stats, jump_height)))
        stats.jump_height = round_down_to_step(stats.jump_height);
    if (formulas_find(formulas->movement, offsetof(Stats, jump_distance)))
        stats.jump_distance = round_down_to_step(stats.jump_distance);
    set_speed(&stats);
    if (formulas->costs.count > 0)
        work_out_costs(agent, formulas->costs);
    *own_stats(agent) = stats;
    agent->brain.route.is_valid = false;
}
