#include "service/agent.h"

#include "service/base/angle.h"
#include "service/brain/think.h"
#include "service/combat/death.h"
#include "service/combat/skill.h"
#include "service/motion/walk.h"

static void find_documents(Agent *agent, const Catalog *catalog) {
    const PostedAgent *posted = agent->posted;
    const Monster *monster = catalog_find(catalog, KIND_MONSTER, posted->monster);
    if (!monster) {
        world_add_problem(agent->world, PROBLEM_UNKNOWN_MONSTER, posted->body.index, posted->monster);
        return;
    }
    agent->self->radius = monster->radius;
    const char *path = posted->path ? posted->path : monster->path;
    agent->path = path ? catalog_find(catalog, KIND_PATH, path) : NULL;
    if (path && !agent->path)
        world_add_problem(agent->world, PROBLEM_UNKNOWN_PATH, posted->body.index, path);
    else
        agent->monster = monster;
}

static void recall(Agent *agent) {
    Work *work = agent->world->work;
    const PostedAgent *posted = agent->posted;
    agent->mind = mind_new(work, agent->monster, posted->body.position);
    if (posted->memory_garbled ||
        (posted->memory.size > 0 && !mind_unpack(work, agent->monster, posted->memory, &agent->mind))) {
        world_add_problem(agent->world, PROBLEM_DAMAGED_MEMORY, posted->body.index, NULL);
        agent->mind = mind_new(work, agent->monster, posted->body.position);
    }
    brain_take_over_skill(agent);
    agent->target_before = agent->mind.target.id;
    // The game has revived it without waiting for a respawn.
    if (agent->mind.death.dead && agent->self->alive)
        death_forget_life(agent);
}

void agent_enter(Agent *agent, World *world, const Catalog *catalog, Entity *entity) {
    *agent = (Agent){.world = world,
                     .posted = &world->snapshot->agents[entity->body->index],
                     .self = entity,
                     .spare = NEVER,
                     .stride = {.at = entity->spot.position, .seconds_left = world->snapshot->dt},
                     .decision = &world->reply->decisions[entity->body->index]};
    Vec2 facing = agent_ground_of(agent, agent->posted->facing);
    find_documents(agent, catalog);
    if (agent->monster) {
        recall(agent);
        walk_face(agent, vec2_equal(facing, (Vec2){0, 0}) ? agent->mind.facing : facing);
    } else {
        agent->mind.facing = vec2_unit_or(facing, (Vec2){1, 0});
    }
    agent->posted_facing = agent->mind.facing;
}

static void report_movement(const Agent *agent) {
    const Stride *stride = &agent->stride;
    Decision *decision = agent->decision;
    Plane plane = agent->world->map->plane;
    double dt = agent->world->snapshot->dt, turn = angle_between(agent->posted_facing, agent->mind.facing);
    // A half turn has no side, and is +180 on either plane.
    decision->turn = tidy(plane == PLANE_XZ && turn != 180 ? -turn : turn);
    decision->facing = world_of(plane, vec2_tidy(agent->mind.facing), 0);
    decision->position = agent->respawned ? agent->mind.home : agent_position(agent);
    if (stride->walked == 0)
        return;
    Vec2 step = vec2_sub(stride->at, agent->self->spot.position);
    // Rounding an obstacle at the very edge of the world must not give a position that cannot be posted.
    Vec2 at = box_nearest(box_grown((Box){{0, 0}, {0, 0}}, MAX_COORDINATE), vec2_tidy(stride->at));
    decision->position = world_of(plane, at, height_of(plane, agent_position(agent)));
    decision->velocity = world_of(plane, vec2_tidy((Vec2){step.x / dt, step.y / dt}), 0);
    decision->speed = tidy(stride->walked / dt);
}

static void report_action(Agent *agent) {
    Decision *decision = agent->decision;
    decision->action = "idle";
    decision->animation = agent->stride.walked > 0 ? "move" : "idle";
    if (!agent->monster)
        return;
    if (!agent->self->alive) {
        decision->action = decision->animation = "dead";
        return;
    }
    decision->target = agent->mind.target.id;
    if (agent->mind.brain.node == NONE)
        return;
    const Node *node = &agent->monster->nodes[agent->mind.brain.node];
    decision->action = node->type->name;
    decision->state = node->state;
    if (agent->mind.skill.running)
        skill_report(agent);
    if (node->animation || node_skill(agent->monster, node))
        decision->animation = node->animation ? node->animation : "attack";
}

void agent_leave(Agent *agent) {
    World *world = agent->world;
    report_movement(agent);
    report_action(agent);
    if (agent->stride.cramped)
        world_add_problem(world, PROBLEM_NO_ROOM, agent->posted->body.index, NULL);
    agent->decision->memory_as_posted = !agent->monster || world->snapshot->paused;
    if (!agent->decision->memory_as_posted)
        agent->decision->memory = mind_pack(world->work, agent->monster, &agent->mind);
}
