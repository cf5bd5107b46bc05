#include "service/tick/explain.h"

#include "service/brain/evaluate.h"
#include "service/pick/subject.h"
#include "service/sense/alarm.h"
#include "service/sense/clue.h"
#include "service/sense/sight.h"

#include <string.h>

static Sighting sighting_of(const Agent *agent, const char *id, Vec3 position) {
    return (Sighting){id, position, vec3_distance(agent_position(agent), position)};
}

static bool is_nearer(Sighting a, Sighting b) {
    return a.distance != b.distance ? a.distance < b.distance : strcmp(a.id, b.id) < 0;
}

static void add_sighting(Explanation *explanation, Sighting sighting) {
    int slot = explanation->seen_count < MAX_SIGHTINGS ? explanation->seen_count : MAX_SIGHTINGS;
    explanation->seen_count++;
    for (; slot > 0 && is_nearer(sighting, explanation->seen[slot - 1]); slot--)
        if (slot < MAX_SIGHTINGS)
            explanation->seen[slot] = explanation->seen[slot - 1];
    if (slot < MAX_SIGHTINGS)
        explanation->seen[slot] = sighting;
}

void explain_senses(Agent *agent) {
    Explanation *explanation = agent->explanation;
    if (!explanation)
        return;
    const EntityList *seen = sight_all_enemies(agent);
    for (int i = 0; i < seen->count; i++)
        add_sighting(explanation,
                     sighting_of(agent, seen->items[i]->body->id, seen->items[i]->body->position));
    explanation->has_heard = agent->sense.heard;
    if (agent->sense.heard)
        explanation->heard =
            sighting_of(agent, agent->sense.heard->body->id, agent->sense.heard->body->position);
    explanation->has_target = agent->memory.target.id;
    explanation->target = sighting_of(agent, agent->memory.target.id, agent->memory.target.known_at);
    explanation->target_visible = agent->sense.target_visible;
    explanation->clue = clue_newest(agent);
    explanation->alarm_reaches = alarm_reaches(agent);
}

static void explain_picks(Agent *agent) {
    for (int i = 0; i < agent->monster->pick_count; i++) {
        const Subject *subject = &agent->memory.picks.own[i].subject;
        if (subject->exists)
            PUSH(agent->world->work, &agent->explanation->picks,
                 (TracedPick){agent->monster->picks[i].name, subject->id, subject->position,
                              subject->is_located});
    }
}

static void explain_claim(Agent *agent, const Token *token) {
    const Monster *monster = agent->monster;
    work_spend(agent->world->work, monster->node_count);
    for (const Node *node = monster->nodes; node < monster->nodes + monster->node_count; node++) {
        Subject subject = node->claim ? subject_of_pick(agent, node->claim->on) : (Subject){0};
        if ((token->max > 0 || token->is_held) && node->claim && node->claim->key == token->name &&
            token->subject == (subject.exists ? subject_key(&subject) : 0)) {
            PUSH(agent->world->work, &agent->explanation->claims,
                 (TracedClaim){node->claim->name, subject.id, token->is_held});
            return;
        }
    }
}

void explain_outcome(Agent *agent, const Node *winner) {
    Explanation *explanation = agent->explanation;
    if (!explanation)
        return;
    const ActiveNodes *running = &agent->memory.brain.running;
    for (int i = 0; agent->self->alive && i < running->count; i++)
        PUSH(agent->world->work, &explanation->running, &agent->monster->nodes[running->items[i].node]);
    explanation->winner = winner;
    if (agent->monster && agent->self->alive) {
        explain_picks(agent);
        for (int i = 0; i < agent->memory.claims.tokens.count; i++)
            explain_claim(agent, &agent->memory.claims.tokens.items[i]);
    }
    const Area *area = map_area(agent->map, agent->motion.start->triangle);
    explanation->area = area ? area->kind : NULL;
    if (!agent->monster)
        explanation->why_no_think = "its monster or path is unknown";
    else if (!agent->self->alive)
        explanation->why_no_think = "it is dead";
    else if (agent->world->snapshot->paused)
        explanation->why_no_think = "the game is paused";
}

static TraceStep *add_step(Agent *agent, StepType type, const Node *node, const char *detail) {
    World *world = agent->world;
    Explanation *explanation = agent->explanation;
    if (world->batch.steps_explained++ == MAX_EVENTS)
        work_abort(world->work, WORK_PAST_OUTPUT_LIMIT);
    PUSH(world->work, &explanation->steps,
         (TraceStep){type, node, detail, .first_reading = explanation->readings.count});
    return &explanation->steps.items[explanation->steps.count - 1];
}

void explain_step(Agent *agent, StepType type, const Node *node, const char *detail) {
    add_step(agent, type, node, detail);
}

void explain_pick(Agent *agent, const Node *node, const char *name, const TracedCandidate *candidates,
                  int count) {
    TraceStep *step = add_step(agent, STEP_PICK, node, name);
    step->candidates = candidates;
    step->candidate_count = count;
}

double explain_value(Agent *agent, StepType type, const Node *node, const char *detail,
                     Expression expression) {
    Explanation *explanation = agent->explanation;
    TraceStep *step = add_step(agent, type, node, detail);
    explanation->takes_readings = true;
    double value = expression_value(agent, expression, 0);
    explanation->takes_readings = false;
    step->result = (TracedValue){expression.text, value, type == STEP_WHEN || type == STEP_TRANSITION};
    step->reading_count = explanation->readings.count - step->first_reading;
    return value;
}
