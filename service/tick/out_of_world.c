#include "service/tick/out_of_world.h"

#include "service/tick/world.h"

// Each part_of_* returns the first vector that is past the limit, or PART_NONE.
static SnapshotPart part_of_agent(const PostedAgent *agent) {
    return !vec3_is_in_bounds(agent->body.position)   ? PART_AGENT_POSITION
           : !vec3_is_in_bounds(agent->body.velocity) ? PART_AGENT_VELOCITY
           : !vec3_is_in_bounds(agent->body.facing)   ? PART_AGENT_FACING
                                                      : PART_NONE;
}

static SnapshotPart part_of_target(const Body *target) {
    return !vec3_is_in_bounds(target->position)   ? PART_TARGET_POSITION
           : !vec3_is_in_bounds(target->velocity) ? PART_TARGET_VELOCITY
           : !vec3_is_in_bounds(target->facing)   ? PART_TARGET_FACING
                                                  : PART_NONE;
}

static SnapshotPart part_of_shot(const Projectile *shot) {
    return !vec3_is_in_bounds(shot->position)                 ? PART_SHOT_POSITION
           : !vec3_is_in_bounds(shot->velocity)               ? PART_SHOT_VELOCITY
           : shot->lobs && !vec3_is_in_bounds(shot->lands_at) ? PART_SHOT_LANDING
                                                              : PART_NONE;
}

static SnapshotPart part_of_object(const Object *object) {
    return !vec3_is_in_bounds(object->position) ? PART_OBJECT_POSITION
           : !vec3_is_in_bounds(object->facing) ? PART_OBJECT_FACING
                                                : PART_NONE;
}

static SnapshotPart part_of_obstacle(const Obstacle *obstacle) {
    return obstacle_is_in_bounds(obstacle)         ? PART_NONE
           : vec3_is_in_bounds(obstacle->position) ? PART_OBSTACLE_POINTS
                                                   : PART_OBSTACLE_POSITION;
}

// Returns the index of the agent's first hit whose position is past the limit, or NONE.
static int first_hit_outside(const PostedAgent *agent) {
    for (int i = 0; i < agent->hit_count; i++)
        if (!vec3_is_in_bounds(agent->hits[i].position))
            return i;
    return NONE;
}

bool out_of_world_body(const Snapshot *snapshot, const Body *body) {
    return (body->is_agent ? part_of_agent(&snapshot->agents[body->index]) : part_of_target(body)) !=
           PART_NONE;
}

// Returns 1 for a problem, and adds the problem to the list unless the list is NULL.
static int note(Work *work, ProblemList *problems, SnapshotPart part, int index, int hit) {
    if (part != PART_NONE && problems)
        PUSH(work, problems, (Problem){PROBLEM_OUT_OF_WORLD, index, .part = part, .hit = hit});
    return part != PART_NONE;
}

static int note_all(Work *work, ProblemList *problems, const Snapshot *snapshot) {
    int count = 0;
    for (int i = 0; i < snapshot->agent_count; i++) {
        SnapshotPart part = part_of_agent(&snapshot->agents[i]);
        int hit = first_hit_outside(&snapshot->agents[i]);
        count += note(work, problems, part == PART_NONE && hit != NONE ? PART_HIT_POSITION : part, i, hit);
    }
    for (int i = 0; i < snapshot->target_count; i++)
        count += note(work, problems, part_of_target(&snapshot->targets[i]), i, NONE);
    for (int i = 0; i < snapshot->noise_count; i++)
        if (!vec3_is_in_bounds(snapshot->noises[i].position))
            count += note(work, problems, PART_NOISE_POSITION, i, NONE);
    for (int i = 0; i < snapshot->alarm_count; i++)
        if (!vec3_is_in_bounds(snapshot->alarms[i].position))
            count += note(work, problems, PART_ALARM_POSITION, i, NONE);
    for (int i = 0; i < snapshot->projectile_count; i++)
        count += note(work, problems, part_of_shot(&snapshot->projectiles[i]), i, NONE);
    for (int i = 0; i < snapshot->obstacle_count; i++)
        count += note(work, problems, part_of_obstacle(&snapshot->obstacles[i]), i, NONE);
    for (int i = 0; i < snapshot->object_count; i++)
        count += note(work, problems, part_of_object(&snapshot->objects[i]), i, NONE);
    return count;
}

bool out_of_world_any(const Snapshot *snapshot) {
    return note_all(NULL, NULL, snapshot) > 0;
}

static PostedAgent agent_inside(Work *work, const Snapshot *posted, PostedAgent agent) {
    // The game did name a body, so the agent has no `unknown_target`.
    const Body *forced = snapshot_find(posted, agent.target);
    if (forced && out_of_world_body(posted, forced))
        agent.target = NULL;
    if (first_hit_outside(&agent) == NONE)
        return agent;
    Hit *hits = work_copy_to(work, &work->arena, agent.hits, (size_t)agent.hit_count * sizeof(Hit));
    for (int i = 0; i < agent.hit_count; i++)
        if (!vec3_is_in_bounds(hits[i].position))
            hits[i] = (Hit){hits[i].source, .amount = hits[i].amount};
    agent.hits = hits;
    return agent;
}

// A shot spares its source's team, which the tick cannot look up once the source is removed.
static Projectile shot_inside(const Snapshot *posted, Projectile shot) {
    const Body *source = shot.team ? NULL : snapshot_find(posted, shot.source);
    if (source && out_of_world_body(posted, source))
        shot.team = world_team_name(source);
    return shot;
}

Snapshot out_of_world_remove(Work *work, const Snapshot *posted) {
    Snapshot inside = *posted;
    inside.agents = NEW(work, PostedAgent, posted->agent_count);
    inside.targets = NEW(work, Body, posted->target_count);
    inside.noises = NEW(work, Body, posted->noise_count);
    inside.alarms = NEW(work, Alarm, posted->alarm_count);
    inside.projectiles = NEW(work, Projectile, posted->projectile_count);
    inside.obstacles = NEW(work, Obstacle, posted->obstacle_count);
    inside.objects = NEW(work, Object, posted->object_count);
    inside.object_count = inside.agent_count = inside.target_count = inside.noise_count = inside.alarm_count =
        inside.projectile_count = inside.obstacle_count = 0;
    for (int i = 0; i < posted->agent_count; i++)
        if (part_of_agent(&posted->agents[i]) == PART_NONE)
            inside.agents[inside.agent_count++] = agent_inside(work, posted, posted->agents[i]);
    for (int i = 0; i < posted->target_count; i++)
        if (part_of_target(&posted->targets[i]) == PART_NONE)
            inside.targets[inside.target_count++] = posted->targets[i];
    for (int i = 0; i < posted->noise_count; i++)
        if (vec3_is_in_bounds(posted->noises[i].position))
            inside.noises[inside.noise_count++] = posted->noises[i];
    for (int i = 0; i < posted->alarm_count; i++)
        if (vec3_is_in_bounds(posted->alarms[i].position))
            inside.alarms[inside.alarm_count++] = posted->alarms[i];
    for (int i = 0; i < posted->projectile_count; i++)
        if (part_of_shot(&posted->projectiles[i]) == PART_NONE)
            inside.projectiles[inside.projectile_count++] = shot_inside(posted, posted->projectiles[i]);
    for (int i = 0; i < posted->obstacle_count; i++)
        if (obstacle_is_in_bounds(&posted->obstacles[i]))
            inside.obstacles[inside.obstacle_count++] = posted->obstacles[i];
    for (int i = 0; i < posted->object_count; i++)
        if (part_of_object(&posted->objects[i]) == PART_NONE)
            inside.objects[inside.object_count++] = posted->objects[i];
    snapshot_sort(work, &inside);
    return inside;
}

static Decision idle(Work *work, const Catalog *catalog, const Snapshot *snapshot, const PostedAgent *agent) {
    const Monster *monster = catalog_find(catalog, KIND_MONSTER, agent->monster);
    Plane plane = snapshot->map->plane;
    Vec2 facing = vec3_is_in_bounds(agent->body.facing) ? ground_of(plane, agent->body.facing) : (Vec2){0, 0};
    const char *action = body_is_alive(&agent->body) ? "idle" : "dead";
    Decision decision = {.action = action,
                         .animation = action,
                         .position = agent->body.position,
                         .facing = world_of(plane, vec2_quantize(vec2_unit_or(facing, (Vec2){1, 0})), 0),
                         .memory = agent->memory,
                         .memory_as_posted = true};
    if (monster)
        decision.max_hp = agent->body.max_hp > 0 ? agent->body.max_hp : monster->max_hp;
    if (snapshot->explain) {
        Explanation *explanation = NEW(work, Explanation, 1);
        explanation->why_no_think = "it is out of the world";
        decision.explanation = explanation;
    }
    return decision;
}

// The tick dropped these effects, since it had no such bodies.
static void keep_effects(Work *work, const Snapshot *posted, Reply *reply) {
    Duration passed = posted->paused ? 0 : duration_of(posted->dt);
    for (int i = 0; i < posted->effect_count; i++) {
        Effect effect = posted->effects[i];
        const Body *body = snapshot_find(posted, effect.target);
        Duration left = duration_of(effect.seconds) - passed;
        effect.seconds = duration_seconds(left);
        if (body && out_of_world_body(posted, body) && left > 0)
            PUSH(work, &reply->effects, effect);
    }
}

void out_of_world_report(Work *work, const Catalog *catalog, const Snapshot *posted, Reply *reply) {
    Decision *decisions = NEW(work, Decision, posted->agent_count);
    int *posted_index = NEW(work, int, posted->agent_count);
    for (int i = 0, inside = 0; i < posted->agent_count; i++) {
        if (part_of_agent(&posted->agents[i]) != PART_NONE) {
            decisions[i] = idle(work, catalog, posted, &posted->agents[i]);
            continue;
        }
        posted_index[inside] = i;
        decisions[i] = reply->decisions[inside++];
    }
    reply->decisions = decisions;
    for (int i = 0; i < reply->problems.count; i++) {
        Problem *problem = &reply->problems.items[i];
        if (problem->code == PROBLEM_EFFECT_LIMIT)
            problem->index = snapshot_find(posted, problem->subject)->index;
        else if (problem->code != PROBLEM_UNKNOWN_DOOR)
            problem->index = posted_index[problem->index];
    }
    keep_effects(work, posted, reply);
    note_all(work, &reply->problems, posted);
}
