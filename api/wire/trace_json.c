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
                                    [STEP_CUT_SHORT] = "cut_short"};

static const char *const CLUES[] = {
    [CLUE_SIGHTING] = "last_seen", [CLUE_NOISE] = "noise", [CLUE_HIT] = "hit", [CLUE_ALARM] = "alarm"};

static void write_value(Writer *writer, TracedValue reading) {
    if (reading.is_truth)
        write_bool(writer, ",\"value\":", reading.value != 0);
    else if (isinf(reading.value))
        write_text(writer, ",\"value\":", reading.value > 0 ? "infinity" : "-infinity");
    else
        write_number(writer, ",\"value\":", reading.value);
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

static void write_sensed(Writer *writer, const Explanation *explanation) {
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
    write_raw(writer, "}");
}

static void write_step(Writer *writer, const Explanation *explanation, const TraceStep *step) {
    write_node(writer, "", step->node);
    write_text(writer, ",\"step\":", STEPS[step->type]);
    write_text_if_any(writer, ",\"detail\":", step->detail);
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

void trace_to_json(Writer *writer, const Explanation *explanation) {
    write_sensed(writer, explanation);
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
    for (int i = 0; i < explanation->links.count; i++)
        write_text(writer, i > 0 ? "," : ",\"links\":[", explanation->links.items[i]);
    if (explanation->links.count > 0)
        write_raw(writer, "]");
    write_text_if_any(writer, ",\"area\":", explanation->area);
    write_text_if_any(writer, ",\"waits_for\":", explanation->waits_for);
    if (explanation->winner) {
        write_node(writer, ",\"won\":", explanation->winner);
        write_raw(writer, "}");
    }
    write_raw(writer, "}");
}
