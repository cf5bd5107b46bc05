// The one statement of a reply's fields in C. These tables drive the writing of both JSON and protobuf.
// Start-up checks them against api/tick.proto.
//
// A *view* is one of the engine's structs together with the values that only the wire needs.
#pragma once

#include "api/wire/json/writer.h"
#include "api/wire/problem_text.h"
#include "api/wire/snapshot_fields.h"

typedef struct {
    Decision decision;
    const char *id, *phase;
    Bytes trace;
    bool has_skill, has_link, has_memory_text;
} DecisionView;

typedef struct {
    Event event;
    const char *type;
    bool has_origin;
} EventView;

// This is both the object that REPLY_FIELDS describes and the context of its arrays' views.
typedef struct {
    Reply reply;
    double revision;
    int agent_count;
    const Snapshot *snapshot;
    void *request_json; // see PostedSnapshot

    // Scratch space for the item that is being written.
    Writer trace;
    DecisionView decision;
    EventView event;
    ProblemText problem;
} ReplyView;

// These list their fields in the order in which JSON is written.
extern const Field REPLY_FIELDS[], EVENT_FIELDS[], PROBLEM_FIELDS[];

ReplyView reply_view(Work *work, const Snapshot *snapshot, void *request_json, const Reply *reply);
EventView event_view(const Event *event);
