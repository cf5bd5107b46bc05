#include "api/wire/trace_json.h"

#include "service/model/node.h"

static const char *const STEPS[] = {[STEP_WHEN] = "when",
                                    [STEP_SCORE] = "score",
                                    [STEP_WEIGHT] = "weight",
                                    [STEP_TRANSITION] = "transition",
                                    [STEP_CANNOT_START] = "cannot_start",
                                    [STEP_STARTED] = "started",
                                    [STEP_CONTINUES] = "continues",
                                    [STEP_HOLDS] = "holds",
                                    [STEP_SUCCEEDED] = "succeeded",
                                    [STEP_FAILED] = "failed",
                                    [STEP_CUT_SHORT] = "cut_short",
                                    [STEP_PICK] = "pick"};

static const char *const CLUES[] = {
    [CLUE_SIGHTING] = "last_seen", [CLUE_NOISE] = "noise", [CLUE_HIT] = "hit", [CLUE_ALARM] = "alarm"};

static const char *const VERDICTS[] = {
    [VERDICT_OUTSCORED] = "score", [VERDICT_WHERE] = "where", [VERDICT_TAKEN] = "taken"};

static void write_traced_number(Writer *writer, const char *prefix, double number) {
    if (isinf(number))
        write_text(writer, prefix, number > 0 ? "infinity" : "-infinity");
    else
        write_number(writer, prefix, number);
}

static void write_value(Writer *writer, TracedValue reading) {
    if (reading.is_truth)
        write_bool(writer, ",\"value\":", reading.value != 0);
    else
        write_traced_number(writer, ",\"value\":", reading.value);
}

// Ends a list that is left out when empty.
static void close_list(Writer *writer, int count) {
    if (count > 0)
        write_raw(writer, "]");
}

static void write_texts(Writer *writer, const char *opening, const char *const *texts, int count) {
    for (int i = 0; i < count; i++)
        write_text(writer, i > 0 ? "," : opening, texts[i]);
    close_list(writer, count);
}

// write_sighting and write_node leave their JSON objects open.
static void write_sighting(Writer *writer, const char *prefix, Sighting sighting) {
    write_raw(writer, prefix);
    write_text(writer, "{\"id\":", sighting.id);
    write_vector(writer, ",\"position\":", sighting.position);
    write_number(writer, ",\"distance\":", sighting.distance);
}

static void write_node(Writer *writer, const char *prefix, const Node *node) {
    write_raw(writer, prefix);
    write_text(writer, "{\"node\":", node->pointer);
    write_text(writer, ",\"state\":", node->state);
    write_text(writer, ",\"do\":", node->type->name);
}

static void write_sensed(Writer *writer, const Explanation *explanation, double suspicion) {
    write_number(writer, "{\"sensed\":{\"enemy_count\":", explanation->seen_count);
    write_raw(writer, ",\"enemies\":[");
    for (int i = 0; i < explanation->seen_count && i < MAX_SIGHTINGS; i++) {
        write_sighting(writer, i > 0 ? "," : "", explanation->seen[i]);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
    if (explanation->has_target) {
        write_sighting(writer, ",\"target\":", explanation->target);
        write_bool(writer, ",\"visible\":", explanation->target_visible);
        write_raw(writer, "}");
    }
    if (explanation->has_heard) {
        write_sighting(writer, ",\"heard\":", explanation->heard);
        write_raw(writer, "}");
    }
    if (explanation->clue.kind != CLUE_NONE) {
        write_text(writer, ",\"clue\":{\"kind\":", CLUES[explanation->clue.kind]);
        write_vector(writer, ",\"position\":", explanation->clue.position);
        write_number(writer, ",\"age\":", duration_seconds(explanation->clue.age));
        write_raw(writer, "}");
    }
    write_bool(writer, ",\"alarm\":", explanation->alarm_reaches);
    if (suspicion > 0)
        write_number(writer, ",\"suspicion\":", suspicion);
    write_texts(writer, ",\"effects\":[", explanation->effects.items, explanation->effects.count);
    write_raw(writer, "}");
}

static void write_candidates(Writer *writer, const TraceStep *step) {
    write_number(writer, ",\"candidate_count\":", step->candidate_count);
    for (int i = 0; i < step->candidate_count && i < MAX_TRACED_CANDIDATES; i++) {
        const TracedCandidate *candidate = &step->candidates[i];
        write_raw(writer, i > 0 ? "," : ",\"candidates\":[");
        write_vector(writer, "{\"position\":", candidate->position);
        write_text_if_any(writer, ",\"id\":", candidate->id);
        if (!isnan(candidate->score))
            write_traced_number(writer, ",\"score\":", candidate->score);
        write_text_if_any(writer, ",\"passed_over\":", VERDICTS[candidate->verdict]);
        write_raw(writer, "}");
    }
    close_list(writer, step->candidate_count);
}

static void write_picks(Writer *writer, const TracedPick *picks, int count) {
    for (int i = 0; i < count; i++) {
        write_raw(writer, i > 0 ? "," : ",\"picks\":[");
        write_text(writer, "{\"name\":", picks[i].name);
        write_text_if_any(writer, ",\"id\":", picks[i].id);
        write_vector(writer, ",\"position\":", picks[i].position);
        write_bool(writer, ",\"sensed\":", picks[i].is_sensed);
        write_raw(writer, "}");
    }
    close_list(writer, count);
}

static void write_claims(Writer *writer, const TracedClaim *claims, int count) {
    for (int i = 0; i < count; i++) {
        write_raw(writer, i > 0 ? "," : ",\"claims\":[");
        write_text(writer, "{\"name\":", claims[i].name);
        write_text_if_any(writer, ",\"on\":", claims[i].on);
        write_bool(writer, ",\"held\":", claims[i].is_held);
        write_raw(writer, "}");
    }
    close_list(writer, count);
}

static void write_step(Writer *writer, const Explanation *explanation, const TraceStep *step) {
    write_node(writer, "", step->node);
    write_text(writer, ",\"step\":", STEPS[step->type]);
    write_text_if_any(writer, ",\"detail\":", step->detail);
    if (step->type == STEP_PICK)
        write_candidates(writer, step);
    if (step->result.name) {
        write_text(writer, ",\"expression\":", step->result.name);
        write_value(writer, step->result);
        write_raw(writer, ",\"values\":[");
        for (int i = 0; i < step->reading_count; i++) {
            TracedValue reading = explanation->readings.items[step->first_reading + i];
            write_comma(writer, i);
            write_text(writer, "{\"name\":", reading.name);
            write_value(writer, reading);
            write_raw(writer, "}");
        }
        write_raw(writer, "]");
    }
    write_raw(writer, "}");
}

void trace_to_json(Writer *writer, const Decision *decision) {
    const Explanation *explanation = decision->explanation;
    write_sensed(writer, explanation, decision->suspicion);
    write_bool(writer, ",\"thought\":", !explanation->why_no_think);
    write_text_if_any(writer, ",\"why_not\":", explanation->why_no_think);
    write_raw(writer, ",\"steps\":[");
    for (int i = 0; i < explanation->steps.count; i++) {
        write_comma(writer, i);
        write_step(writer, explanation, &explanation->steps.items[i]);
    }
    write_raw(writer, "],\"running\":[");
    for (int i = 0; i < explanation->running.count; i++)
        write_text(writer, i > 0 ? "," : "", explanation->running.items[i]->pointer);
    write_raw(writer, "]");
    if (explanation->has_goal)
        write_vector(writer, ",\"goal\":", explanation->goal);
    if (explanation->is_goal_cut_off)
        write_bool(writer, ",\"goal_cut_off\":", true);
    write_texts(writer, ",\"links\":[", explanation->links.items, explanation->links.count);
    write_text_if_any(writer, ",\"area\":", explanation->area);
    write_text_if_any(writer, ",\"waits_for\":", explanation->waits_for);
    write_picks(writer, explanation->picks.items, explanation->picks.count);
    write_claims(writer, explanation->claims.items, explanation->claims.count);
    if (explanation->winner) {
        write_node(writer, ",\"won\":", explanation->winner);
        write_raw(writer, "}");
    }
    write_raw(writer, "}");
}
