#include "service/simulation/next_snapshot.h"

#include "service/model/copy.h"
#include "service/tick/out_of_world.h"

static const char *text_copy(Work *work, const char *text) {
    return text && *text ? work_copy_text(work, &work->arena, text) : NULL;
}

static Bytes bytes_copy(Work *work, Bytes bytes) {
    return (Bytes){work_copy_to(work, &work->arena, bytes.data, bytes.size), bytes.size};
}

static void *items_copy(Work *work, const void *items, int count, size_t size) {
    return work_copy_to(work, &work->arena, items, (size_t)count * size);
}

static PostedAgent post_agent(Work *work, const Match *match, Participant *participant) {
    Hit *hits = items_copy(work, participant->hits.items, participant->hits.count, sizeof *hits);
    for (int i = 0; i < participant->hits.count; i++)
        hits[i].source = text_copy(work, hits[i].source);
    PostedAgent agent = {participant->body,
                         participant->monster,
                         participant->path,
                         participant->forced_target,
                         .memory = bytes_copy(work, participant->memory),
                         .hits = hits,
                         .hit_count = participant->hits.count};
    const Participant *forced = match_participant(match, agent.target);
    if (forced && forced->has_despawned)
        agent.target = NULL;
    agent.body.variable_count = 0;
    // Nothing in a simulation brings a body back into the world.
    if (!participant->is_out_of_world) {
        agent.body.facing = agent.body.velocity = (Vec3){0, 0, 0};
        agent.body.has_velocity = false;
    }
    memset(&participant->hits, 0, sizeof participant->hits);
    if (quantize(match->tick.end - participant->task_began) >= match->settings.task_seconds) {
        agent.task_result = TASK_SUCCEEDED;
        participant->task_began = NAN;
    }
    return agent;
}

static void carry_over(Work *work, const Reply *reply, Snapshot *next) {
    next->alarm_count = reply->alarms.count;
    next->alarms = items_copy(work, reply->alarms.items, next->alarm_count, sizeof(Alarm));
    for (Alarm *alarm = next->alarms; alarm < next->alarms + next->alarm_count; alarm++) {
        alarm->team = text_copy(work, alarm->team);
        alarm->target = text_copy(work, alarm->target);
        alarm->memory = bytes_copy(work, alarm->memory);
    }
    next->projectile_count = reply->projectiles.count;
    next->projectiles =
        items_copy(work, reply->projectiles.items, next->projectile_count, sizeof(Projectile));
    for (Projectile *shot = next->projectiles; shot < next->projectiles + next->projectile_count; shot++) {
        shot->id = text_copy(work, shot->id);
        shot->source = text_copy(work, shot->source);
        shot->team = text_copy(work, shot->team);
        shot->payload.effects =
            copy_effects(work, &work->arena, shot->payload.effects, shot->payload.effect_count);
        shot->memory = bytes_copy(work, shot->memory);
    }
    next->variable_count = reply->variables.count;
    next->variables = copy_variables(work, &work->arena, reply->variables.items, next->variable_count);
    next->effect_count = reply->effects.count;
    next->effects = copy_effects(work, &work->arena, reply->effects.items, next->effect_count);
    work_spend(work, next->alarm_count + next->projectile_count + next->variable_count + next->effect_count);
}

// Of two effects with the same name and target, a tick keeps the later in the list.
static void post_new_inputs(Work *work, Match *match, Snapshot *next) {
    next->noise_count = match->noises.count;
    next->noises = items_copy(work, match->noises.items, next->noise_count, sizeof(Body));
    match->noises.count = 0;
    if (match->new_effects.count == 0)
        return;
    Effect *effects = NEW(work, Effect, next->effect_count + match->new_effects.count);
    for (int i = 0; i < next->effect_count; i++)
        effects[i] = next->effects[i];
    for (int i = 0; i < match->new_effects.count; i++)
        effects[next->effect_count++] = match->new_effects.items[i];
    next->effects = effects;
    match->new_effects.count = 0;
}

// Only a script moves a target, whatever velocity it began with.
static Body post_target(const Match *match, Body target) {
    if (!out_of_world_body(match->first, &target))
        target.velocity = (Vec3){0, 0, 0};
    return target;
}

// The match's first snapshot, with the obstacles, objects and doors of now.
static Snapshot post_world(const Match *match) {
    Snapshot snapshot = *match->first;
    snapshot.obstacles = match->obstacles.items;
    snapshot.obstacle_count = match->obstacles.count;
    snapshot.objects = match->objects.items;
    snapshot.object_count = match->objects.count;
    snapshot.closed_doors = match->closed_doors.items;
    snapshot.closed_door_count = match->closed_doors.count;
    snapshot.locked_doors = match->locked_doors.items;
    snapshot.locked_door_count = match->locked_doors.count;
    return snapshot;
}

Snapshot match_first_snapshot(Work *work, Match *match) {
    Snapshot first = post_world(match);
    first.targets = NEW(work, Body, first.target_count);
    for (int i = 0; i < first.target_count; i++) {
        first.targets[i] = post_target(match, match->targets.items[i]->body);
        first.targets[i].team = match->first->targets[i].team;
    }
    post_new_inputs(work, match, &first);
    snapshot_sort(work, &first);
    return first;
}

Snapshot match_next_snapshot(Work *work, Match *match) {
    Snapshot next = post_world(match);
    Participants *present = &match->present;
    next.agent_count = 0;
    next.agents = NEW(work, PostedAgent, present->count);
    for (int i = 0; i < present->count; i++) {
        Participant *agent = present->items[i];
        if (agent->has_despawned)
            continue;
        present->items[next.agent_count] = agent;
        next.agents[next.agent_count++] = post_agent(work, match, agent);
    }
    present->count = next.agent_count;
    next.targets = NEW(work, Body, next.target_count);
    for (int i = 0; i < next.target_count; i++)
        next.targets[i] = post_target(match, match->targets.items[i]->body);
    carry_over(work, &match->tick.reply, &next);
    post_new_inputs(work, match, &next);
    snapshot_sort(work, &next);
    return next;
}
