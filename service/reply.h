// What a tick decides, whatever wire it leaves on. Text that does not apply is NULL.
#pragma once

#include "service/snapshot.h"

// More events or corners than this cannot fit in a reply, so the tick stops early.
enum { MAX_EVENTS = 2 << 20, MAX_VIA = 4 << 20 };

typedef enum { PHASE_WINDUP, PHASE_LOCKED, PHASE_ACTIVE, PHASE_RECOVER } Phase;

typedef struct {
    const char *action, *state, *target, *animation;
    Vec3 position, velocity, facing;
    double speed, turn;
    int first_via, via_count; // in the reply's `via`
    const char *skill;
    Phase phase;
    double phase_left;
    Bytes memory;
    bool memory_as_posted; // in place of `memory`
} Decision;

// In the order in which they happen to one source.
typedef enum {
    EVENT_LOST,
    EVENT_SPOTTED,
    EVENT_SKILL,
    EVENT_DAMAGE,
    EVENT_DIED,
    EVENT_DESPAWN,
    EVENT_RESPAWN,
} EventType;

typedef struct {
    EventType type;
    const char *source, *target, *name;
    bool has_amount;
    double amount;
    Vec3 position;
} Event;

typedef enum {
    PROBLEM_UNKNOWN_MONSTER,
    PROBLEM_UNKNOWN_PATH,
    PROBLEM_UNKNOWN_TARGET,
    PROBLEM_DAMAGED_MEMORY,
    PROBLEM_NO_ROOM,
    PROBLEM_UNKNOWN_DOOR,
} ProblemCode;

typedef struct {
    ProblemCode code;
    int index;           // of the agent or the door
    const char *subject; // the unknown id
} Problem;

typedef struct {
    int64_t revision;
    Decision *decisions; // one for each of the snapshot's agents
    LIST(Vec3) via;
    LIST(Event) events;
    LIST(Problem) problems;
} Reply;
