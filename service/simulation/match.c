#include "service/simulation/match.h"

#include "service/base/hash.h"
#include "service/model/copy.h"
#include "service/tick/out_of_world.h"
#include "service/tick/world.h"

static Participant **slot_of(const Participants *table, const char *id) {
    size_t mask = (size_t)table->capacity - 1, slot = hash_bytes(id, strlen(id), 0) & mask;
    while (table->items[slot] && strcmp(table->items[slot]->body.id, id) != 0)
        slot = (slot + 1) & mask;
    return &table->items[slot];
}

static Participants new_table(Work *work, int capacity) {
    return (Participants){NEW(work, Participant *, capacity), 0, capacity};
}

// A summon may have the id of an agent that has despawned, and then takes its place.
static void index_by_id(Match *match, Participant *participant) {
    Participants *table = &match->by_id, old = *table;
    if (2 * old.count >= old.capacity) {
        *table = new_table(match->work, 2 * old.capacity);
        for (int i = 0; i < old.capacity; i++)
            if (old.items[i])
                *slot_of(table, old.items[i]->body.id) = old.items[i];
    }
    *slot_of(table, participant->body.id) = participant;
    table->count = old.count + 1;
}

static Participant *add_participant(Match *match, const Body *body, const char *monster_id) {
    Work *work = match->work;
    const Monster *monster =
        monster_id ? catalog_find(match->settings.catalog, KIND_MONSTER, monster_id) : NULL;
    Participant *participant = NEW(work, Participant, 1);
    *participant = (Participant){*body, monster_id,
                                 .full_hp = body->max_hp > 0 || !monster ? body->max_hp : monster->max_hp,
                                 .statistics = statistics_new(), .task_began = NAN};
    participant->body.team = world_team_name(body);
    if (monster && isnan(body->hp))
        participant->body.hp = participant->full_hp;
    index_by_id(match, participant);
    if (monster_id) {
        PUSH(work, &match->agents, participant);
        PUSH(work, &match->present, participant);
    } else {
        PUSH(work, &match->targets, participant);
    }
    return participant;
}

static void add_posted_agent(Match *match, const PostedAgent *posted) {
    Participant *agent = add_participant(match, &posted->body, posted->monster);
    agent->path = posted->path;
    agent->forced_target = posted->target;
    agent->memory = posted->memory;
    agent->is_out_of_world = out_of_world_body(match->first, &posted->body);
    // A client that saves before its first reply does not know the agent's HP, only the hits so far.
    for (int i = 0; isnan(posted->body.hp) && i < posted->hit_count; i++)
        participant_take_damage(agent, posted->hits[i].amount);
}

void match_add_summon(Match *match, const Participant *summoner, const Event *spawn) {
    Work *work = match->work;
    Body body = {copy_text(work, &work->arena, spawn->target), summoner->body.team, spawn->position,
                 .hp = NAN};
    add_participant(match, &body, copy_text(work, &work->arena, spawn->name));
}

Match *match_new(Work *work, MatchSettings settings, const Snapshot *first) {
    Match *match = NEW(work, Match, 1);
    *match = (Match){work,
                     settings,
                     first,
                     .by_id = new_table(work, 16),
                     .script_states = NEW(work, ScriptState, settings.script_count),
                     .tick_work = {work_new_child(work), work_new_child(work)},
                     .tick = {.number = -1}};
    for (int i = 0; i < first->agent_count; i++)
        add_posted_agent(match, &first->agents[i]);
    for (int i = 0; i < first->target_count; i++)
        add_participant(match, &first->targets[i], NULL);
    for (int i = 0; i < first->object_count; i++)
        PUSH(work, &match->objects, first->objects[i]);
    for (int i = 0; i < first->noise_count; i++)
        PUSH(work, &match->noises, first->noises[i]);
    work_spend(work, first->obstacle_count + first->closed_door_count + first->locked_door_count);
    for (int i = 0; i < first->obstacle_count; i++)
        PUSH(work, &match->obstacles, first->obstacles[i]);
    for (int i = 0; i < first->closed_door_count; i++)
        PUSH(work, &match->closed_doors, first->closed_doors[i]);
    for (int i = 0; i < first->locked_door_count; i++)
        PUSH(work, &match->locked_doors, first->locked_doors[i]);
    return match;
}

Participant *match_participant(const Match *match, const char *id) {
    return id ? *slot_of(&match->by_id, id) : NULL;
}
