#include "api/wire/reply_json.h"

#include "api/json/writer.h"

enum { USUAL_DECISION_BYTES = 448 };

static const char *const PHASES[] = {[PHASE_WINDUP] = "windup",
                                     [PHASE_LOCKED] = "locked",
                                     [PHASE_ACTIVE] = "active",
                                     [PHASE_RECOVER] = "recover"};

static const char *const EVENT_TYPES[] = {
    [EVENT_LOST] = "lost", [EVENT_SPOTTED] = "spotted", [EVENT_SKILL] = "skill",    [EVENT_DAMAGE] = "damage",
    [EVENT_DIED] = "died", [EVENT_DESPAWN] = "despawn", [EVENT_RESPAWN] = "respawn"};

// The detail is `before`, then the subject in quotes if there is one, then `after`.
static const struct {
    const char *code, *field, *before, *after;
} PROBLEMS[] = {
    [PROBLEM_UNKNOWN_MONSTER] = {"unknown_monster", "monster", "there is no monster ", "; the agent idles"},
    [PROBLEM_UNKNOWN_PATH] = {"unknown_path", "path", "there is no path ", "; the agent idles"},
    [PROBLEM_UNKNOWN_TARGET] = {"unknown_target", "target", "no other agent or target has the id ",
                                "; no target is forced"},
    [PROBLEM_DAMAGED_MEMORY] = {"damaged_memory", "memory", "the memory is damaged",
                                "; the agent starts afresh"},
    [PROBLEM_NO_ROOM] = {"no_room", "position", "the monster's radius fits nowhere near this position",
                         "; the agent stands"},
    [PROBLEM_UNKNOWN_DOOR] = {"unknown_door", NULL, "the map has no door ", "; it is ignored"},
};

static void write_decision(Writer *writer, const JsonSnapshot *request, const Reply *reply, int index) {
    const Decision *decision = &reply->decisions[index];
    write_text(writer, "{\"id\":", request->snapshot.agents[index].body.id);
    write_text(writer, ",\"action\":", decision->action);
    write_text(writer, ",\"state\":", decision->state);
    write_text(writer, ",\"target\":", decision->target);
    write_vector(writer, ",\"position\":", decision->position);
    write_vector(writer, ",\"velocity\":", decision->velocity);
    write_number(writer, ",\"speed\":", decision->speed);
    for (int i = 0; i < decision->via_count; i++)
        write_vector(writer, i == 0 ? ",\"via\":[" : ",", reply->via.items[decision->first_via + i]);
    write_vector(writer, decision->via_count > 0 ? "],\"facing\":" : ",\"facing\":", decision->facing);
    write_number(writer, ",\"turn\":", decision->turn);
    write_text(writer, ",\"animation\":", decision->animation);
    if (decision->skill) {
        write_text(writer, ",\"skill\":", decision->skill);
        write_text(writer, ",\"phase\":", PHASES[decision->phase]);
        write_number(writer, ",\"phase_left\":", decision->phase_left);
    }
    if (decision->memory_as_posted)
        write_text(writer, ",\"memory\":", request->memories[index]);
    else
        write_base64url(writer, ",\"memory\":", decision->memory);
    write_raw(writer, "}");
}

static void write_event(Writer *writer, const Event *event) {
    write_text(writer, "{\"type\":", EVENT_TYPES[event->type]);
    write_text(writer, ",\"source\":", event->source);
    if (event->target)
        write_text(writer, ",\"target\":", event->target);
    if (event->name)
        write_text(writer, ",\"name\":", event->name);
    if (event->has_amount)
        write_number(writer, ",\"amount\":", event->amount);
    write_vector(writer, ",\"position\":", event->position);
    write_raw(writer, "}");
}

static void write_problem(Writer *writer, const Snapshot *snapshot, const Problem *problem) {
    Work *work = writer->work;
    const char *field = PROBLEMS[problem->code].field;
    const char *subject =
        problem->subject ? work_format(work, "\"%.*s\"", MAX_ID_BYTES, problem->subject) : "";
    write_text(writer, "{\"agent\":", field ? snapshot->agents[problem->index].body.id : NULL);
    write_text(writer, ",\"pointer\":",
               field ? work_format(work, "/agents/%d/%s", problem->index, field)
                     : work_format(work, "/closed_doors/%d", problem->index));
    write_text(writer, ",\"code\":", PROBLEMS[problem->code].code);
    write_text(
        writer, ",\"detail\":",
        work_format(work, "%s%s%s", PROBLEMS[problem->code].before, subject, PROBLEMS[problem->code].after));
    write_raw(writer, "}");
}

Bytes reply_to_json(Work *work, const JsonSnapshot *request, const Reply *reply) {
    const Snapshot *snapshot = &request->snapshot;
    Writer writer = {.work = work};
    writer_grow(&writer, (size_t)snapshot->agent_count * USUAL_DECISION_BYTES);
    write_number(&writer, "{\"revision\":", (double)reply->revision);
    write_raw(&writer, ",\"agents\":[");
    for (int i = 0; i < snapshot->agent_count; i++) {
        write_comma(&writer, i);
        write_decision(&writer, request, reply, i);
    }
    write_raw(&writer, "],\"events\":[");
    for (int i = 0; i < reply->events.count; i++) {
        write_comma(&writer, i);
        write_event(&writer, &reply->events.items[i]);
    }
    write_raw(&writer, "],\"alarms\":[],\"projectiles\":[],\"variables\":[");
    for (int i = 0; i < snapshot->variable_count; i++) {
        write_comma(&writer, i);
        write_text(&writer, "{\"name\":", snapshot->variables[i].name);
        write_number(&writer, ",\"value\":", snapshot->variables[i].value);
        write_raw(&writer, "}");
    }
    write_raw(&writer, "],\"problems\":[");
    for (int i = 0; i < reply->problems.count; i++) {
        write_comma(&writer, i);
        write_problem(&writer, snapshot, &reply->problems.items[i]);
    }
    write_raw(&writer, "]}\n");
    return writer_finish(&writer);
}
