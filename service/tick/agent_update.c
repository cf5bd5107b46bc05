#include "service/tick/agent_update.h"

#include "service/base/angle.h"
#include "service/brain/act.h"
#include "service/brain/brain.h"
#include "service/brain/resume.h"
#include "service/brain/return_home.h"
#include "service/brain/running.h"
#include "service/brain/variables.h"
#include "service/combat/death.h"
#include "service/combat/effects.h"
#include "service/combat/skill_numbers.h"
#include "service/motion/flight.h"
#include "service/motion/motion.h"
#include "service/motion/turn.h"
#include "service/pick/picks.h"
#include "service/sense/clue.h"
#include "service/sense/contacts.h"
#include "service/sense/hits.h"
#include "service/sense/leash.h"
#include "service/sense/targeting.h"
#include "service/tick/explain.h"
#include "service/tick/stats.h"

static void unpack_memory(Agent *agent) {
    Work *work = agent->world->work;
    const PostedAgent *posted = agent->posted;
    Memory *memory = &agent->memory;
    memory_init(work, agent->monster, posted->body.position, memory);
    if (posted->memory_garbled ||
        (posted->memory.size > 0 && !memory_unpack(work, agent->monster, posted->memory, memory))) {
        world_add_problem(agent->world, PROBLEM_DAMAGED_MEMORY, posted->body.index, NULL);
        *memory = memory_new(work, agent->monster, posted->body.position);
    }
    agent->sense.target_before = memory->target.id;
    agent->sense.target_was_at =
        memory->target.unseen_for == 0 || posted->target ? memory->target.known_at : (Vec3){NAN, 0, 0};
    // The game has revived the agent without waiting for a respawn.
    if (memory->death.dead && agent->self->alive)
        death_reset_memory(agent);
    // The leash is packed only if the brain uses it, so after an edit an agent may have a target and no
    // anchor.
    if (memory->target.id)
        leash_attach(agent);
    brain_resume(agent);
}

void agent_begin_tick(Agent *agent, World *world, Entity *entity) {
    Point posted = point_of(world->map->plane, entity->body->position);
    *agent = (Agent){.world = world,
                     .posted = &world->snapshot->agents[entity->body->index],
                     .self = entity,
                     .monster = entity->monster,
                     .stats = entity->monster ? &entity->monster->base_stats : NULL,
                     .filter = entity->monster ? &entity->monster->filter : NULL,
                     .path = entity->path,
                     .view = entity->view,
                     .map = entity->view ? entity->view->map : world->map,
                     .brain.skill_node = NONE,
                     .motion = {.at = posted.at,
                                .height = posted.height,
                                .waypoint = posted,
                                .seconds_left = world->snapshot->dt},
                     .decision = &world->reply->decisions[entity->body->index]};
    motion_locate_start(agent);
    if (world->snapshot->explain)
        agent->explanation = NEW(world->work, Explanation, 1);
    Vec2 facing = agent_ground_of(agent, agent->posted->body.facing);

    if (agent->monster) {
        unpack_memory(agent);
        stats_apply_effects(agent);
        turn_begin(agent, facing);
        skills_begin_tick(agent);
        if (is_flyer(agent))
            flight_begin_tick(agent);
    } else {
        agent->turn.want = agent->memory.facing = vec2_unit_or(facing, (Vec2){1, 0});
    }
    agent->turn.posted_facing = agent->memory.facing;
}

void agent_take_inputs(Agent *agent) {
    hits_take(agent);
    if (variables_take_posted(agent) || agent->posted->hit_count > 0)
        brain_wake(agent);
    brain_take_task_result(agent);
}

void agent_sense(Agent *agent) {
    stats_work_out_senses(agent);
    skills_update(agent);
    Eligible eligible = return_home_eligible(agent);
    target_sense(agent, eligible);
    if (agent->sense.target_forced && compare_texts(agent->sense.target_before, agent->memory.target.id) != 0)
        brain_wake(agent);
    clue_sense(agent);
    if (eligible == ELIGIBLE_NONE)
        clue_forget_all(agent);
    // An agent that is investigating or returning home keeps its leash, even near the anchor.
    if (leash_awaits_release(agent) && !brain_first_running(agent, NEEDS_CLUE | IGNORES_ENEMIES))
        leash_release_if_back(agent);
    picks_sense(agent);
    stats_work_out_movement(agent);
    skills_update(agent);
    explain_senses(agent);
}

void agent_think(Agent *agent) {
    if (!agent->stats->is_stunned) {
        brain_think(agent);
        return;
    }
    brain_interrupt(agent, "it is stunned");
    agent->turn.mode = FACE_LOCKED;
    agent->turn.turret_locked = true;
    if (agent->explanation)
        agent->explanation->why_no_think = "it is stunned";
}

void agent_begin_acting(Agent *agent, World *world) {
    agent->world = world;
    *agent->decision = (Decision){.explanation = agent->explanation};
}

static void report_movement(const Agent *agent) {
    const MotionState *motion = &agent->motion;
    Decision *decision = agent->decision;
    Plane plane = agent->world->map->plane;
    double dt = agent->world->snapshot->dt, turn = angle_between(agent->turn.posted_facing, agent->turn.want);
    // A half turn has no side, and is +180 on either plane.
    decision->turn = quantize(plane == PLANE_XZ && turn != 180 ? -turn : turn);
    decision->facing = world_of(plane, vec2_quantize(agent->memory.facing), 0);
    decision->has_aim = agent->monster && agent->monster->has_turret;
    if (decision->has_aim)
        decision->aim = world_of(plane, vec2_quantize(agent->memory.aim), 0);
    decision->position = agent->respawned ? agent->memory.home : agent_position(agent);
    if (motion->walked == 0 && (!motion->flight || motion->flight->trail.count == 0))
        return;
    // A step round an obstacle at the edge of the world must not give a position that cannot be posted.
    decision->position = agent_world_of(agent, vec2_in_bounds(motion->at));
    decision->velocity =
        world_of(plane, motion_velocity(agent), quantize(agent_height_gap(agent, decision->position) / dt));
    decision->speed = quantize(motion->walked / dt);
}

// No node acts in a stun, but a brain that is a state machine is still in its state.
static const char *state_in_stun(const Agent *agent) {
    int node = 0;
    for (const NodeRecord *state; (state = node_records_find(&agent->memory.brain.states, node));)
        node = state->child;
    return node > 0 ? agent->monster->nodes[node].state : NULL;
}

// Returns the node that the decision reports, or NULL.
static const Node *report_action(Agent *agent) {
    Decision *decision = agent->decision;
    decision->action = "idle";
    decision->animation = agent->motion.walked > 0 ? "move" : "idle";
    if (!agent->monster)
        return NULL;
    decision->max_hp = agent->self->max_hp;
    if (!agent->self->alive) {
        decision->action = decision->animation = "dead";
        return NULL;
    }
    decision->target = agent->memory.target.id;
    if (!agent->stats->is_stunned)
        return brain_report(agent);
    decision->action = decision->animation = "stunned";
    decision->state = state_in_stun(agent);
    return NULL;
}

// A game posts these inputs once, so the agent must remember them even from a paused tick.
static bool has_inputs(const PostedAgent *posted) {
    return posted->hit_count > 0 || posted->body.variable_count > 0 || posted->task_result != TASK_UNDER_WAY;
}

static void pack_memory(Agent *agent) {
    World *world = agent->world;
    Decision *decision = agent->decision;
    decision->memory_as_posted = !agent->monster || (world->snapshot->paused && !has_inputs(agent->posted));
    if (decision->memory_as_posted) {
        decision->memory = agent->posted->memory;
        return;
    }
    bool overflowed;
    decision->memory = memory_pack(world->work, agent->monster, &agent->memory, &overflowed);
    if (overflowed)
        world_add_problem(world, PROBLEM_FULL_MEMORY, agent->posted->body.index, NULL);
}

// An edit during a pause leaves the agent with no action, so this think shows the action that it will take
// up. The memory is already packed, and the reply has its alarms and variables, so the think changes nothing.
static void preview_edit(Agent *agent) {
    const char *target = agent->memory.target.id;
    int events = agent->world->reply->events.count;
    agent_sense(agent);
    agent_think(agent);
    agent->memory.target.id = target;
    agent->world->reply->events.count = events;
}

void agent_end_tick(Agent *agent) {
    World *world = agent->world;

    pack_memory(agent);
    report_movement(agent);
    if (agent->monster && agent->self->alive)
        agent->decision->suspicion = contacts_suspicion(agent);
    uint32_t last_brain = agent->memory.brain.monster_hash;
    if (world->snapshot->paused && agent->monster && agent->self->alive && last_brain &&
        last_brain != agent->monster->content_hash)
        preview_edit(agent);
    if (agent->explanation)
        effects_explain(world, agent->self, agent->explanation);
    explain_outcome(agent, report_action(agent));
    if (agent->motion.cramped)
        world_add_problem(world, PROBLEM_NO_ROOM, agent->posted->body.index, NULL);
}
