#include "service/simulation/match.h"

#include "service/tick/world.h"

static Participant participant_of(const Body *body, const char *monster_id, const Catalog *catalog) {
    Participant participant = {*body, monster_id, .statistics = statistics_new(), .task_began = NAN};
    participant.body.team = world_team_name(body);
    const Monster *monster = monster_id ? catalog_find(catalog, KIND_MONSTER, monster_id) : NULL;
    if (monster && isnan(body->hp))
        participant.body.hp = body->max_hp > 0 ? body->max_hp : monster->max_hp;
    return participant;
}

Match *match_new(Work *work, MatchSettings settings, const Snapshot *first) {
    Match *match = NEW(work, Match, 1);
    *match = (Match){work,
                     settings,
                     first,
                     NEW(work, Participant, first->agent_count + first->target_count),
                     NEW(work, ScriptState, settings.script_count),
                     {work_new_child(work), work_new_child(work)},
                     .tick = {.number = -1}};
    for (int i = 0; i < first->agent_count; i++) {
        match->participants[i] =
            participant_of(&first->agents[i].body, first->agents[i].monster, settings.catalog);
        match->participants[i].memory = first->agents[i].memory;
        // A client that saves before its first reply does not know the agent's HP, only the hits so far.
        for (int hit = 0; isnan(first->agents[i].body.hp) && hit < first->agents[i].hit_count; hit++)
            participant_take_damage(&match->participants[i], first->agents[i].hits[hit].amount);
    }
    for (int i = 0; i < first->target_count; i++)
        match->participants[first->agent_count + i] =
            participant_of(&first->targets[i], NULL, settings.catalog);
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
    const Body *body = snapshot_find(match->first, id);
    return body ? &match->participants[body->index + (body->is_agent ? 0 : match->first->agent_count)] : NULL;
}
