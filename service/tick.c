// The phases of a tick. Agents go through each in order of id, or of goal, and read only the world as
// posted, so the order in which they were posted changes nothing.
#include "service/tick.h"

#include "service/agent.h"
#include "service/brain/act.h"
#include "service/brain/think.h"
#include "service/brain/variables.h"
#include "service/combat/death.h"
#include "service/combat/projectile.h"
#include "service/motion/avoidance/traffic.h"
#include "service/motion/stride.h"
#include "service/nav/doors.h"
#include "service/order.h"
#include "service/sense/alarm.h"
#include "service/sense/clue.h"
#include "service/sense/target.h"

static void list_traffic(World *world, Agent **living, int count) {
    traffic_begin(world);
    for (int i = 0; i < count; i++)
        traffic_join(living[i], brain_first_running(living[i], MOVES) != NULL);
}

static void act(Agent *agent) {
    brain_act(agent);
    agent->mind.gait.velocity = stride_velocity(agent);
    if (!agent->follows_itinerary)
        agent->mind.itinerary.key = 0;
    clue_grow_older(agent);
}

static void play(World *world, Agent *agents, int count) {
    Agent **living = NEW(world->work, Agent *, count);
    int living_count = 0;
    for (Agent *agent = agents; agent < agents + count; agent++) {
        if (agent->monster && agent->self->alive)
            living[living_count++] = agent;
        else if (agent->monster)
            agent->respawned = death_run(agent);
    }
    for (int i = 0; i < living_count; i++)
        agent_sense(living[i]);
    for (int i = 0; i < living_count; i++)
        brain_think(living[i]);
    list_traffic(world, living, living_count);
    order_by_goal(world->work, living, living_count);
    for (int i = 0; i < living_count; i++)
        act(living[i]);
    for (int i = 0; i < count; i++)
        target_report(&agents[i]);
}

static const Map *close_doors(World *world) {
    const Snapshot *snapshot = world->snapshot;
    for (int i = 0; i < snapshot->closed_door_count; i++)
        if (!doors_find(snapshot->map, snapshot->closed_doors[i]))
            world_add_problem(world, PROBLEM_UNKNOWN_DOOR, i, snapshot->closed_doors[i]);
    return doors_close(world->work, snapshot->map, snapshot->closed_doors, snapshot->closed_door_count);
}

Reply tick(Work *work, const Catalog *catalog, const Snapshot *snapshot) {
    Reply reply = {.revision = catalog->revision, .decisions = NEW(work, Decision, snapshot->agent_count)};
    World world = {.work = work, .snapshot = snapshot, .dt = duration_of_tick(snapshot->dt), .reply = &reply};
    world.map = close_doors(&world);
    world_populate(&world);

    Agent *agents = work_bytes(work, (size_t)snapshot->agent_count * sizeof(Agent));
    int count = 0;
    for (int i = 0; i < world.entity_count; i++)
        if (world.entities[i].body->is_agent)
            agent_enter(&agents[count++], &world, catalog, &world.entities[i]);
    for (int i = 0; i < count; i++)
        if (agents[i].monster && agents[i].self->alive)
            agent_take_news(&agents[i]);
    projectiles_fly(&world);
    if (!snapshot->paused)
        play(&world, agents, count);
    alarms_report(&world);
    variables_report(&world, agents, count);
    for (int i = 0; i < count; i++)
        agent_leave(&agents[i]);
    order_reply(&reply);
    return reply;
}
