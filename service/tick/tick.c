// The phases of a tick: locate, think, act, and fly the projectiles. Agents are processed in an order that
// follows from their ids, positions and goals. They read only each other's posted bodies and colliders, so
// the order of the snapshot changes nothing.
#include "service/tick/tick.h"

#include "service/brain/act.h"
#include "service/brain/running.h"
#include "service/brain/variables.h"
#include "service/combat/damage.h"
#include "service/combat/death.h"
#include "service/combat/effects.h"
#include "service/combat/hp_totals.h"
#include "service/combat/projectile.h"
#include "service/combat/summon_places.h"
#include "service/motion/avoidance/collider_set.h"
#include "service/motion/common_goals.h"
#include "service/motion/flight.h"
#include "service/motion/link_crossing.h"
#include "service/motion/link_queue.h"
#include "service/motion/motion.h"
#include "service/motion/platform/platformer.h"
#include "service/pick/objects.h"
#include "service/pick/published.h"
#include "service/sense/alarm.h"
#include "service/sense/clue.h"
#include "service/sense/contacts.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/targeting.h"
#include "service/tick/agent_update.h"
#include "service/tick/batches.h"
#include "service/tick/capacity.h"
#include "service/tick/entities.h"
#include "service/tick/order.h"
#include "service/tick/out_of_world.h"
#include "service/tick/prefetch.h"
#include "service/tick/relations.h"
#include "service/tick/stats.h"
#include "service/tick/views.h"

typedef struct {
    Entity **entities; // the agents' entities come first
    Agent *agents;
    RouteKey *route_keys;
} AgentArrays;

// This has a loop of its own, so that the map stays in the processor's cache.
static void locate(World *world, void *entities, int first, int end) {
    for (int i = first; i < end; i++)
        world_spot(world, ((Entity **)entities)[i]);
}

static void build_shared_indexes(World *world) {
    contacts_index(world);
    world_index_ids(world);
    alarms_index(world);
    variables_index(world);
    projectiles_index(world);
}

static void decide(Agent *agent, int number) {
    if (agent->self->alive)
        agent_take_inputs(agent);
    if (agent->world->snapshot->paused)
        return;
    if (!agent->self->alive) {
        stats_work_out_movement(agent);
        agent->respawned = death_run(agent);
        return;
    }
    agent_sense(agent);
    agent_think(agent);
    colliders_add(agent, number, brain_first_running(agent, MOVES) && !agent->stats->is_stunned);
}

static void begin(World *world, void *items, int first, int end) {
    AgentArrays *arrays = items;
    for (int i = first; i < end; i++) {
        prefetch_for_thinking(world, &arrays->agents[i], arrays->entities + i, end - i);
        agent_begin_tick(&arrays->agents[i], world, arrays->entities[i]);
    }
}

static void think(World *world, void *items, int first, int end) {
    AgentArrays *arrays = items;
    for (int i = first; i < end; i++) {
        Agent *agent = &arrays->agents[i];
        prefetch_for_thinking(world, agent, arrays->entities + i, end - i);
        // Unless agents read each other, each begins here, while it is in the processor's cache.
        if (world->published)
            agent->world = world;
        else
            agent_begin_tick(agent, world, arrays->entities[i]);
        if (agent->monster)
            decide(agent, i);
        variables_queue_writes(agent);
        arrays->route_keys[i] = order_route_key(agent);
    }
}

// For an agent that is paused or dead.
static void hold_still(Agent *agent) {
    if (agent->self->alive)
        link_crossing_report(agent);
    if (is_platformer(agent) && agent->self->alive)
        platformer_report(agent);
    else if (is_platformer(agent) && !agent->world->snapshot->paused && !agent->respawned)
        platformer_fall_dead(agent);
}

static void act(World *world, void *items, int first, int end) {
    for (Agent **next = (Agent **)items + first; next < (Agent **)items + end; next++) {
        Agent *agent = *next;
        prefetch_for_acting(next, (int)((Agent **)items + end - next));
        agent_begin_acting(agent, world);
        bool has_thought = agent->self->collider != NULL;
        if (has_thought) {
            brain_act(agent);
            // A stunned flyer hangs where it is, unless it is on a link.
            if (is_flyer(agent) && (!agent->stats->is_stunned || agent->motion.walked > 0))
                flight_end_tick(agent);
            motion_finish(agent);
            link_crossing_end_tick(agent);
            clue_advance_time(agent);
            hits_advance_time(agent);
            leash_advance_time(agent);
        } else if (agent->monster) {
            hold_still(agent);
        }
        if (!world->snapshot->paused)
            target_report(agent);
        agent_end_tick(agent);
    }
}

static Reply run_phases(Work *work, Workers *workers, const Catalog *catalog, const Snapshot *snapshot) {
    int count = snapshot->agent_count;
    Reply reply = {.revision = catalog->revision,
                   .decisions = work_bytes(work, (size_t)count * sizeof(Decision))};
    World world = {work, workers, snapshot, .dt = duration_of_tick(snapshot->dt), .reply = &reply};
    views_begin(&world);
    world.batch_count = batches_count(&world);
    relations_index(&world);
    objects_index(&world);
    entities_create(&world, catalog);
    effects_index(&world);
    AgentArrays arrays = {order_by_position(&world), work_bytes(work, (size_t)count * sizeof(Agent)),
                          work_bytes(work, (size_t)count * sizeof(RouteKey))};
    colliders_begin(&world);
    if (world.batch_count > 1)
        build_shared_indexes(&world);
    batches_run(&world, locate, arrays.entities, world.batch_count > 1 ? world.entity_count : count);
    if (world.keeps & READS_OTHERS) {
        batches_run(&world, begin, &arrays, count);
        published_build(&world, arrays.agents, count);
    }
    batches_run(&world, think, &arrays, count);
    alarms_report(&world);
    variables_report(&world);
    colliders_build_index(&world);
    common_goals_find(&world, arrays.agents, count);
    link_queues_build(&world, arrays.agents, count);
    batches_run(&world, act, order_by_route(work, arrays.agents, arrays.route_keys, count), count);
    capacity_limit_shots(&world);
    projectiles_fly(&world);
    damage_over_time(&world);
    effects_carry_over(&world);
    summons_place(&world, catalog);
    order_reply(&reply);
    hp_totals_settle(&world);
    return reply;
}

Reply tick(Work *work, Workers *workers, const Catalog *catalog, const Snapshot *snapshot) {
    if (!out_of_world_any(snapshot))
        return run_phases(work, workers, catalog, snapshot);
    Snapshot inside = out_of_world_remove(work, snapshot);
    Reply reply = run_phases(work, workers, catalog, &inside);
    out_of_world_report(work, catalog, snapshot, &reply);
    return reply;
}
