#include "service/simulation/apply_reply.h"

#include "service/simulation/changes.h"

static bool starts_crossing(LinkProgress before, LinkProgress now) {
    if (!now.kind || !before.kind)
        return now.kind;
    return compare_texts(before.id, now.id) != 0 || strcmp(before.kind, now.kind) != 0 ||
           now.progress < before.progress || before.progress >= 1;
}

void match_apply_move(Work *work, Match *match, const Body *posted, const Decision *decision) {
    Participant *participant = match_participant(match, posted->id);
    participant->body.position = decision->position;
    if (starts_crossing(participant->link, decision->link)) {
        PUSH(work, &match->tick.crossings, (Crossing){posted, decision->link});
        statistics_add(&participant->statistics, STATISTIC_LINKS, 1);
    }
    participant->link = decision->link;
}

static void apply_decision(Work *work, Match *match, int posted) {
    const Decision *decision = &match->tick.reply.decisions[posted];
    Participant *participant = match->present.items[posted];
    match_apply_move(work, match, &match->tick.snapshot.agents[posted].body, decision);
    participant->memory = decision->memory;
    bool has_changed = compare_texts(participant->state, decision->state) != 0 ||
                       compare_texts(participant->action, decision->action) != 0;
    if (has_changed)
        PUSH(work, &match->tick.changed, posted);
    // Each node has its own copy of a task's name, so a different pointer means a different node.
    if (decision->task != participant->task)
        participant->task_began = NAN;
    if (decision->task)
        participant->task_began = fmin(participant->task_began, match->tick.start);
    participant->state = decision->state;
    participant->action = decision->action;
    participant->task = decision->task;
    state_times_add(match->work, &participant->state_times,
                    (StateTime){decision->state ? decision->state : decision->action, 1});
}

static void apply_damage(Work *work, const Event *event, double time, Participant *source,
                         Participant *victim) {
    bool was_alive = body_is_alive(&victim->body);
    participant_take_damage(victim, event->amount);
    bool is_fatal = was_alive && !body_is_alive(&victim->body);
    if (victim->monster)
        PUSH(work, &victim->hits, (Hit){event->source, event->amount, event->origin, .has_position = true});
    statistics_add(&victim->statistics, STATISTIC_TAKEN, event->amount);
    if (is_fatal)
        participant_count_death(victim, time);
    if (!source)
        return;
    statistics_add(&source->statistics, STATISTIC_DEALT, event->amount);
    statistics_add(&source->statistics, STATISTIC_FIRST_HIT, event->amount > 0 ? time : NAN);
    statistics_add(&source->statistics, STATISTIC_KILLS, is_fatal);
    statistics_add(&source->statistics, STATISTIC_FIRST_KILL, is_fatal ? time : NAN);
}

static void apply_heal(const Event *event, Participant *source, Participant *patient) {
    participant_heal(patient, event->amount);
    statistics_add(&patient->statistics, STATISTIC_HEALING_TAKEN, event->amount);
    if (source)
        statistics_add(&source->statistics, STATISTIC_HEALING_DONE, event->amount);
}

static void apply_event(Work *work, Match *match, const Event *event) {
    double time = event_lands_later(event) ? match->tick.end : match->tick.start;
    // `source` is NULL only for a shot, an effect or a hit whose owner is not in the match.
    Participant *source = match_participant(match, event->source);
    switch (event->type) {
    case EVENT_DAMAGE:
        apply_damage(work, event, time, source, match_participant(match, event->target));
        break;
    case EVENT_HEAL: apply_heal(event, source, match_participant(match, event->target)); break;
    case EVENT_SPAWN: match_add_summon(match, source, event); break;
    case EVENT_SPOTTED: statistics_add(&source->statistics, STATISTIC_FIRST_SIGHTING, time); break;
    case EVENT_OPEN_DOOR: changes_ask_to_open(match, event->name); break;
    case EVENT_DESPAWN: source->has_despawned = true; break;
    case EVENT_RESPAWN:
        source->body.hp = event->amount;
        source->body.position = event->position;
        break;
    default: break;
    }
}

static bool is_new(Match *match, const Problem *problem) {
    // Only the first snapshot can bring an unknown door, or anything that is out of the world.
    if (problem->code == PROBLEM_UNKNOWN_DOOR || problem->code == PROBLEM_OUT_OF_WORLD)
        return match->tick.number == 0;
    Participant *participant =
        (problem->part == PART_TARGET_POSITION ? match->targets : match->present).items[problem->index];
    unsigned before = participant->problems;
    participant->problems |= 1U << problem->code;
    return participant->problems != before;
}

void match_apply_reply(Work *work, Match *match) {
    MatchTick *played = &match->tick;
    for (int i = 0; i < played->snapshot.agent_count; i++)
        apply_decision(work, match, i);
    for (int i = 0; i < played->reply.events.count; i++)
        apply_event(work, match, &played->reply.events.items[i]);
    for (int i = 0; i < played->reply.problems.count; i++)
        if (is_new(match, &played->reply.problems.items[i]))
            PUSH(work, &played->problems, played->reply.problems.items[i]);
}

void match_add_scripted_event(Work *work, Match *match, Event event) {
    PUSH(work, &match->tick.scripted, event);
    apply_event(work, match, &event);
}
