#include "api/wire/reply_fields.h"

#include "api/wire/enum_words.h"
#include "api/wire/trace_json.h"
#include "service/tick/prefetch.h"

#include <jansson.h>

static const void *view_decision(void *context, const void *item, int index) {
    ReplyView *reply = context;
    const Decision *decision = item;
    prefetch_for_writing(decision, reply->agent_count - index);
    DecisionView *view = &reply->decision;
    view->decision = *decision;
    view->id = reply->snapshot->agents[index].body.id;
    view->has_skill = decision->skill;
    view->has_link = decision->link.kind;
    view->phase = decision->skill ? PHASE_WORDS[decision->phase] : NULL;
    reply->trace.next = reply->trace.start;
    if (decision->explanation)
        trace_to_json(&reply->trace, decision);
    view->trace = (Bytes){reply->trace.start, writer_size(&reply->trace)};
    // An untouched memory goes back as the very text that was posted, even if that text did not decode.
    view->has_memory_text = decision->memory_as_posted && reply->request_json;
    if (view->has_memory_text) {
        json_t *agent = json_array_get(json_object_get(reply->request_json, "agents"), (size_t)index);
        const char *text = json_string_value(json_object_get(agent, "memory"));
        view->decision.memory = bytes_of_text(text ? text : "");
    }
    return view;
}

EventView event_view(const Event *event) {
    return (EventView){*event, EVENT_WORDS[event->type], event->type == EVENT_DAMAGE};
}

static const void *view_event(void *context, const void *item, int index) {
    (void)index;
    ReplyView *reply = context;
    reply->event = event_view(item);
    return &reply->event;
}

static const void *view_problem(void *context, const void *item, int index) {
    (void)index;
    ReplyView *reply = context;
    reply->problem = problem_text(reply->trace.work, reply->snapshot, item);
    return &reply->problem;
}

ReplyView reply_view(Work *work, const Snapshot *snapshot, void *request_json, const Reply *reply) {
    return (ReplyView){*reply,       (double)reply->revision, snapshot->agent_count, snapshot,
                       request_json, .trace.work = work};
}

static const ArrayItem DECISION_ITEM = {sizeof(Decision), .view = view_decision},
                       EVENT_ITEM = {sizeof(Event), .view = view_event},
                       PROBLEM_ITEM = {sizeof(Problem), .view = view_problem};

static const Field LINK_PROGRESS_FIELDS[] = {
    FIELD("id", FIELD_TEXT, offsetof(LinkProgress, id), ALWAYS_WRITTEN),
    FIELD("kind", FIELD_TEXT, offsetof(LinkProgress, kind), ALWAYS_WRITTEN),
    FIELD("progress", FIELD_NUMBER, offsetof(LinkProgress, progress), ALWAYS_WRITTEN),
    {0},
};

#define DECISION(member) offsetof(DecisionView, decision.member)

static const Field DECISION_FIELDS[] = {
    FIELD("id", FIELD_TEXT, offsetof(DecisionView, id), ALWAYS_WRITTEN),
    FIELD("action", FIELD_TEXT, DECISION(action), ALWAYS_WRITTEN),
    FIELD("state", FIELD_TEXT, DECISION(state), ALWAYS_WRITTEN),
    FIELD("target", FIELD_TEXT, DECISION(target), ALWAYS_WRITTEN),
    FIELD("position", FIELD_VECTOR, DECISION(position), ALWAYS_WRITTEN),
    FIELD("velocity", FIELD_VECTOR, DECISION(velocity), ALWAYS_WRITTEN),
    FIELD("speed", FIELD_NUMBER, DECISION(speed), ALWAYS_WRITTEN),
    ARRAY_FIELD("via", DECISION(via.items), DECISION(via.count), VECTOR_FIELDS, VECTOR_ITEM, 0),
    FIELD("facing", FIELD_VECTOR, DECISION(facing), ALWAYS_WRITTEN),
    {"aim", FIELD_VECTOR, DECISION(aim), .extra_offset = DECISION(has_aim)},
    FIELD("turn", FIELD_NUMBER, DECISION(turn), ALWAYS_WRITTEN),
    FIELD("animation", FIELD_TEXT, DECISION(animation), ALWAYS_WRITTEN),
    FIELD("skill", FIELD_TEXT, DECISION(skill), 0),
    FIELD("phase", FIELD_TEXT, offsetof(DecisionView, phase), 0),
    {"phase_left", FIELD_NUMBER, DECISION(phase_left), .extra_offset = offsetof(DecisionView, has_skill)},
    {"skill_position", FIELD_VECTOR, DECISION(skill_position), .extra_offset = DECISION(has_skill_position)},
    {"skill_radius", FIELD_NUMBER, DECISION(skill_radius), .extra_offset = DECISION(has_skill_position)},
    FIELD("suspicion", FIELD_NUMBER, DECISION(suspicion), 0),
    {"link", FIELD_STRUCT, DECISION(link), .fields = LINK_PROGRESS_FIELDS,
     .extra_offset = offsetof(DecisionView, has_link)},
    FIELD("task", FIELD_TEXT, DECISION(task), 0),
    FIELD("max_hp", FIELD_NUMBER, DECISION(max_hp), 0),
    FIELD("trace", FIELD_RAW_JSON, offsetof(DecisionView, trace), 0),
    {"memory", FIELD_BYTES, DECISION(memory), ALWAYS_WRITTEN,
     .extra_offset = offsetof(DecisionView, has_memory_text)},
    {0},
};

#define EVENT(member) offsetof(EventView, event.member)

const Field EVENT_FIELDS[] = {
    FIELD("type", FIELD_TEXT, offsetof(EventView, type), ALWAYS_WRITTEN),
    FIELD("source", FIELD_TEXT, EVENT(source), ALWAYS_WRITTEN),
    FIELD("target", FIELD_TEXT, EVENT(target), 0),
    FIELD("name", FIELD_TEXT, EVENT(name), 0),
    FIELD("projectile", FIELD_TEXT, EVENT(projectile), 0),
    {"amount", FIELD_NUMBER, EVENT(amount), .extra_offset = EVENT(has_amount)},
    FIELD("position", FIELD_VECTOR, EVENT(position), ALWAYS_WRITTEN),
    {"origin", FIELD_VECTOR, EVENT(origin), .extra_offset = offsetof(EventView, has_origin)},
    {0},
};

const Field PROBLEM_FIELDS[] = {
    FIELD("agent", FIELD_TEXT, offsetof(ProblemText, agent), ALWAYS_WRITTEN),
    FIELD("pointer", FIELD_TEXT, offsetof(ProblemText, pointer), ALWAYS_WRITTEN),
    FIELD("code", FIELD_TEXT, offsetof(ProblemText, code), ALWAYS_WRITTEN),
    FIELD("detail", FIELD_TEXT, offsetof(ProblemText, detail), ALWAYS_WRITTEN),
    {0},
};

#define REPLY(member) offsetof(ReplyView, reply.member)

const Field REPLY_FIELDS[] = {
    FIELD("revision", FIELD_NUMBER, offsetof(ReplyView, revision), ALWAYS_WRITTEN),
    ARRAY_FIELD("agents", REPLY(decisions), offsetof(ReplyView, agent_count), DECISION_FIELDS, DECISION_ITEM,
                ALWAYS_WRITTEN),
    ARRAY_FIELD("events", REPLY(events.items), REPLY(events.count), EVENT_FIELDS, EVENT_ITEM, ALWAYS_WRITTEN),
    ARRAY_FIELD("alarms", REPLY(alarms.items), REPLY(alarms.count), ALARM_FIELDS, ALARM_ITEM, ALWAYS_WRITTEN),
    ARRAY_FIELD("projectiles", REPLY(projectiles.items), REPLY(projectiles.count), PROJECTILE_FIELDS,
                PROJECTILE_ITEM, ALWAYS_WRITTEN),
    ARRAY_FIELD("effects", REPLY(effects.items), REPLY(effects.count), EFFECT_FIELDS, EFFECT_ITEM,
                ALWAYS_WRITTEN),
    ARRAY_FIELD("variables", REPLY(variables.items), REPLY(variables.count), VARIABLE_FIELDS, VARIABLE_ITEM,
                ALWAYS_WRITTEN),
    ARRAY_FIELD("problems", REPLY(problems.items), REPLY(problems.count), PROBLEM_FIELDS, PROBLEM_ITEM,
                ALWAYS_WRITTEN),
    {0},
};
