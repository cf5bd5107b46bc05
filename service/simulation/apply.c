// Applies a reply to the records, as a game does to its world, and counts as it goes.
#include "service/simulation/turn.h"

static void apply_decision(Work *work, Match *match, int posted) {
    const Decision *decision = &match->turn.reply.decisions[posted];
    Record *record = match_record(match, match->turn.snapshot.agents[posted].body.id);
    record->body.position = decision->position;
    record->memory = decision->memory;
    bool has_changed = compare_texts(record->state, decision->state) != 0 ||
                       compare_texts(record->action, decision->action) != 0;
    if (has_changed)
        PUSH(work, &match->turn.changed, posted);
    // Each node has its own copy of a task's name, so another pointer is another node.
    if (decision->task != record->task)
        record->task_began = NAN;
    if (decision->task)
        record->task_began = fmin(record->task_began, match->turn.start);
    record->state = decision->state;
    record->action = decision->action;
    record->task = decision->task;
    stays_add(match->work, &record->stays, (Stay){decision->state ? decision->state : decision->action, 1});
}

static void apply_damage(Work *work, const Event *event, double time, Record *source, Record *victim) {
    bool was_alive = body_is_alive(&victim->body);
    victim->body.hp -= event->amount;
    bool is_fatal = was_alive && !body_is_alive(&victim->body);
    if (victim->monster)
        PUSH(work, &victim->hits, (Hit){event->source, event->amount, event->origin, .has_position = true});
    figures_note(&victim->figures, FIGURE_TAKEN, event->amount);
    figures_note(&victim->figures, FIGURE_DEATHS, is_fatal);
    figures_note(&victim->figures, FIGURE_FIRST_DEATH, is_fatal ? time : NAN);
    if (!source)
        return;
    figures_note(&source->figures, FIGURE_DEALT, event->amount);
    figures_note(&source->figures, FIGURE_FIRST_HIT, event->amount > 0 ? time : NAN);
    figures_note(&source->figures, FIGURE_KILLS, is_fatal);
    figures_note(&source->figures, FIGURE_FIRST_KILL, is_fatal ? time : NAN);
}

void turn_apply_event(Work *work, Match *match, const Event *event) {
    double time = event_lands_later(event) ? match->turn.end : match->turn.start;
    // Only a shot can come from someone who is not in the match.
    Record *source = match_record(match, event->source);
    switch (event->type) {
    case EVENT_DAMAGE: apply_damage(work, event, time, source, match_record(match, event->target)); break;
    case EVENT_SPOTTED: figures_note(&source->figures, FIGURE_FIRST_SIGHTING, time); break;
    case EVENT_DESPAWN: source->has_despawned = true; break;
    case EVENT_RESPAWN:
        source->body.hp = event->amount;
        source->body.position = event->position;
        break;
    default: break;
    }
}

static bool is_new(Match *match, const Problem *problem) {
    // The same doors are closed on every tick, and only the first can bring anything that is out of the
    // world.
    if (problem->code == PROBLEM_UNKNOWN_DOOR || problem->code == PROBLEM_OUT_OF_WORLD)
        return match->turn.number == 0;
    Record *record = match_record(match, match->turn.snapshot.agents[problem->index].body.id);
    unsigned before = record->problems;
    record->problems |= 1U << problem->code;
    return record->problems != before;
}

void turn_apply_reply(Work *work, Match *match) {
    Turn *turn = &match->turn;
    for (int i = 0; i < turn->snapshot.agent_count; i++)
        apply_decision(work, match, i);
    for (int i = 0; i < turn->reply.events.count; i++)
        turn_apply_event(work, match, &turn->reply.events.items[i]);
    for (int i = 0; i < turn->reply.problems.count; i++)
        if (is_new(match, &turn->reply.problems.items[i]))
            PUSH(work, &turn->problems, turn->reply.problems.items[i]);
}
