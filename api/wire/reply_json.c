#include "api/wire/reply_json.h"

#include "api/documents/skills.h"
#include "api/wire/trace_json.h"

enum { USUAL_DECISION_BYTES = 448 };

static const char *const PHASES[] = {[PHASE_WINDUP] = "windup",
                                     [PHASE_LOCKED] = "locked",
                                     [PHASE_ACTIVE] = "active",
                                     [PHASE_RECOVER] = "recover"};

static const char *const EVENT_TYPES[] = {
    [EVENT_LOST] = "lost",      [EVENT_SPOTTED] = "spotted", [EVENT_SKILL] = "skill",
    [EVENT_DAMAGE] = "damage",  [EVENT_CUSTOM] = "custom",   [EVENT_FIRE] = "fire",
    [EVENT_IMPACT] = "impact",  [EVENT_DIED] = "died",       [EVENT_DESPAWN] = "despawn",
    [EVENT_RESPAWN] = "respawn"};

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
    [PROBLEM_FULL_MEMORY] = {"full_memory", "memory",
                             "the agent has more to remember than fits in 4,096 characters",
                             "; it forgets the rest, starting with variables that its brain does not name"},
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
    if (decision->has_aim)
        write_vector(writer, ",\"aim\":", decision->aim);
    write_number(writer, ",\"turn\":", decision->turn);
    write_text(writer, ",\"animation\":", decision->animation);
    if (decision->skill) {
        write_text(writer, ",\"skill\":", decision->skill);
        write_text(writer, ",\"phase\":", PHASES[decision->phase]);
        write_number(writer, ",\"phase_left\":", decision->phase_left);
    }
    write_text_if_any(writer, ",\"task\":", decision->task);
    if (decision->explanation)
        trace_to_json(writer, ",\"trace\":", decision->explanation);
    if (decision->memory_as_posted && request->memories)
        write_text(writer, ",\"memory\":", request->memories[index]);
    else
        write_base64url(writer, ",\"memory\":", decision->memory);
    write_raw(writer, "}");
}

void reply_write_event(Writer *writer, const char *lead, const Event *event) {
    write_raw(writer, lead);
    write_text(writer, "\"type\":", EVENT_TYPES[event->type]);
    write_text(writer, ",\"source\":", event->source);
    write_text_if_any(writer, ",\"target\":", event->target);
    write_text_if_any(writer, ",\"name\":", event->name);
    write_text_if_any(writer, ",\"projectile\":", event->projectile);
    if (event->has_amount)
        write_number(writer, ",\"amount\":", event->amount);
    write_vector(writer, ",\"position\":", event->position);
    write_raw(writer, "}");
}

static void write_alarm(Writer *writer, const Alarm *alarm) {
    write_text(writer, "{\"team\":", alarm->team);
    write_text(writer, ",\"target\":", alarm->target);
    write_vector(writer, ",\"position\":", alarm->position);
    write_number(writer, ",\"radius\":", alarm->radius);
    write_number(writer, ",\"age\":", alarm->age);
    write_base64url(writer, ",\"memory\":", alarm->memory);
    write_raw(writer, "}");
}

static void write_projectile(Writer *writer, const Projectile *shot) {
    write_text(writer, "{\"id\":", shot->id);
    write_text(writer, ",\"source\":", shot->source);
    write_text(writer, ",\"team\":", shot->team);
    write_vector(writer, ",\"position\":", shot->position);
    write_vector(writer, ",\"velocity\":", shot->velocity);
    write_number(writer, ",\"damage\":", shot->damage);
    write_number(writer, ",\"splash\":", shot->splash);
    write_text(writer, ",\"falloff\":", shot->falloff == FALLOFF_NONE ? NULL : FALLOFF_WORDS[shot->falloff]);
    write_number(writer, ",\"life\":", shot->life);
    write_base64url(writer, ",\"memory\":", shot->memory);
    write_raw(writer, "}");
}

void reply_write_alarms(Writer *writer, const Alarm *alarms, int count) {
    write_raw(writer, ",\"alarms\":[");
    for (int i = 0; i < count; i++) {
        write_comma(writer, i);
        write_alarm(writer, &alarms[i]);
    }
    write_raw(writer, "]");
}

void reply_write_projectiles(Writer *writer, const Projectile *shots, int count) {
    write_raw(writer, ",\"projectiles\":[");
    for (int i = 0; i < count; i++) {
        write_comma(writer, i);
        write_projectile(writer, &shots[i]);
    }
    write_raw(writer, "]");
}

void reply_write_variables(Writer *writer, const Variable *variables, int count) {
    write_raw(writer, ",\"variables\":[");
    for (int i = 0; i < count; i++) {
        write_comma(writer, i);
        write_text(writer, "{\"name\":", variables[i].name);
        write_number(writer, ",\"value\":", variables[i].value);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
}

void reply_write_problem(Writer *writer, const char *lead, const Snapshot *snapshot, const Problem *problem) {
    Work *work = writer->work;
    const char *field = PROBLEMS[problem->code].field;
    const char *subject =
        problem->subject ? work_format(work, "\"%.*s\"", MAX_ID_BYTES, problem->subject) : "";
    write_raw(writer, lead);
    write_text(writer, "\"agent\":", field ? snapshot->agents[problem->index].body.id : NULL);
    write_text(writer, ",\"pointer\":",
               field ? work_format(work, "/agents/%d/%s", problem->index, field)
                     : work_format(work, "/closed_doors/%d", problem->index));
    write_text(writer, ",\"code\":", PROBLEMS[problem->code].code);
    write_text(
        writer, ",\"detail\":",
        work_format(work, "%s%s%s", PROBLEMS[problem->code].before, subject, PROBLEMS[problem->code].after));
    write_raw(writer, "}");
}

void reply_write(Writer *writer, const JsonSnapshot *request, const Reply *reply) {
    const Snapshot *snapshot = &request->snapshot;
    write_number(writer, "{\"revision\":", (double)reply->revision);
    write_raw(writer, ",\"agents\":[");
    for (int i = 0; i < snapshot->agent_count; i++) {
        write_comma(writer, i);
        write_decision(writer, request, reply, i);
    }
    write_raw(writer, "],\"events\":[");
    for (int i = 0; i < reply->events.count; i++)
        reply_write_event(writer, i > 0 ? ",{" : "{", &reply->events.items[i]);
    write_raw(writer, "]");
    reply_write_alarms(writer, reply->alarms.items, reply->alarms.count);
    reply_write_projectiles(writer, reply->projectiles.items, reply->projectiles.count);
    reply_write_variables(writer, reply->variables.items, reply->variables.count);
    write_raw(writer, ",\"problems\":[");
    for (int i = 0; i < reply->problems.count; i++)
        reply_write_problem(writer, i > 0 ? ",{" : "{", snapshot, &reply->problems.items[i]);
    write_raw(writer, "]}");
}

Bytes reply_to_json(Work *work, const JsonSnapshot *request, const Reply *reply) {
    Writer writer = {.work = work};
    writer_grow(&writer, (size_t)request->snapshot.agent_count * USUAL_DECISION_BYTES);
    reply_write(&writer, request, reply);
    write_raw(&writer, "\n");
    return writer_finish(&writer);
}
