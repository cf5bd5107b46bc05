#include "service/world.h"

#include "service/base/hash.h"
#include "service/nav/trace.h"

#include <stdlib.h>

void world_populate(World *world) {
    const Snapshot *snapshot = world->snapshot;
    world->entity_count = snapshot->agent_count + snapshot->target_count;
    world->entities = NEW(world->work, Entity, world->entity_count);
    for (int i = 0; i < world->entity_count; i++) {
        const Body *body = snapshot->by_id[i];
        const char *team = body->team ? body->team : body->is_agent ? "monsters" : "players";
        world->entities[i] =
            (Entity){.body = body,
                     .team = hash_bytes(team, strlen(team), 0),
                     .radius = body->radius > 0 ? body->radius : DEFAULT_RADIUS,
                     .alive = isnan(body->hp) || body->hp > 0,
                     .spot = {ground_of(world->map->plane, body->position), .triangle = NONE}};
    }
}

static int compare_with_entity(const void *id, const void *entity) {
    return strcmp(id, ((const Entity *)entity)->body->id);
}

Entity *world_find(const World *world, const char *id) {
    return bsearch(id, world->entities, (size_t)world->entity_count, sizeof(Entity), compare_with_entity);
}

Spot world_spot(World *world, Entity *entity) {
    if (entity->spot.triangle == NONE)
        entity->spot = map_locate(world->work, world->map, entity->spot.position);
    return entity->spot;
}

bool world_line_is_open(World *world, Entity *from, Entity *to) {
    return trace_line(world->work, &world->map->mesh, world_spot(world, from), world_spot(world, to),
                      PASS_EYES);
}

void world_add_problem(World *world, ProblemCode code, int index, const char *subject) {
    PUSH(world->work, &world->reply->problems, (Problem){code, index, subject});
}

void agent_emit(Agent *agent, Event event) {
    World *world = agent->world;
    if (world->reply->events.count == MAX_EVENTS)
        work_give_up(world->work, WORK_PAST_OUTPUT_LIMIT);
    event.source = agent->posted->body.id;
    PUSH(world->work, &world->reply->events, event);
}

double agent_chance(const Agent *agent, uint64_t purpose) {
    const char *id = agent->posted->body.id;
    uint64_t stream = hash_bytes(id, strlen(id), agent->world->snapshot->seed);
    return hash_fraction(hash_number(stream, agent->mind.draws), purpose);
}

double agent_draw(Agent *agent) {
    double drawn = agent_chance(agent, 0);
    agent->mind.draws++;
    return drawn;
}

double agent_max_hp(const Agent *agent) {
    return agent->posted->body.max_hp > 0 ? agent->posted->body.max_hp : agent->monster->max_hp;
}

Status agent_end_timed_action(Agent *agent, Duration spare) {
    agent->mind.brain.spare = spare < agent->world->dt ? spare : agent->world->dt;
    return STATUS_SUCCESS;
}
