// What a tick decides, apart from any wire format. Text that does not apply is NULL.
#pragma once

#include "service/model/explanation.h"
#include "service/model/snapshot.h"

// More events or corners than this cannot fit in a reply, so the tick stops early.
enum { MAX_EVENTS = 2 << 20, MAX_VIA = 4 << 20 };

typedef enum { PHASE_WINDUP, PHASE_LOCKED, PHASE_ACTIVE, PHASE_RECOVER } Phase;

typedef struct {
    const char *id;   // "" for a platformer's own jump, drop or climb
    const char *kind; // NULL if the agent is on no link
    double progress;  // from 0 to 1
} LinkProgress;

typedef struct {
    const char *action, *state, *target, *animation, *task;
    Vec3 position, velocity, facing, aim;
    bool has_aim;
    double speed, turn;
    double max_hp; // 0 if the agent's monster is unknown
    LIST(Vec3) via;
    const char *skill;
    Phase phase;
    double phase_left;
    Vec3 skill_position; // where an `area` skill will land
    double skill_radius;
    bool has_skill_position;
    double suspicion;
    LinkProgress link;
    Bytes memory;
    bool memory_as_posted;          // if so, a wire format may echo the posted text
    const Explanation *explanation; // or NULL
} Decision;

// Listed in the order in which the events happen to one source.
typedef enum {
    EVENT_LOST,
    EVENT_SPOTTED,
    EVENT_CUSTOM,
    EVENT_OPEN_DOOR,
    EVENT_SKILL,
    EVENT_FIRE,
    EVENT_SPAWN,
    EVENT_IMPACT,
    EVENT_DAMAGE,
    EVENT_HEAL,
    EVENT_DIED,
    EVENT_DESPAWN,
    EVENT_RESPAWN,
} EventType;

typedef struct {
    EventType type;
    const char *source, *target, *name, *projectile;
    bool has_amount;
    double amount;
    Vec3 position;
    Vec3 origin; // for a `damage` event, where the hit came from
    int serial;  // breaks ties when events are sorted
} Event;

typedef enum {
    PROBLEM_UNKNOWN_MONSTER,
    PROBLEM_UNKNOWN_PATH,
    PROBLEM_UNKNOWN_TARGET,
    PROBLEM_DAMAGED_MEMORY,
    PROBLEM_FULL_MEMORY,
    PROBLEM_NO_ROOM,
    PROBLEM_UNKNOWN_DOOR,
    PROBLEM_OUT_OF_WORLD,
    PROBLEM_SUMMON_LIMIT,
    PROBLEM_EFFECT_LIMIT,
    PROBLEM_PROJECTILE_LIMIT,
    PROBLEM_CODE_COUNT
} ProblemCode;

// Which vector of a snapshot is out of the world.
typedef enum {
    PART_NONE,
    PART_AGENT_POSITION,
    PART_AGENT_VELOCITY,
    PART_AGENT_FACING,
    PART_HIT_POSITION,
    PART_TARGET_POSITION,
    PART_TARGET_VELOCITY,
    PART_NOISE_POSITION,
    PART_ALARM_POSITION,
    PART_SHOT_POSITION,
    PART_SHOT_VELOCITY,
    PART_OBSTACLE_POSITION,
    PART_OBSTACLE_POINTS,
    PART_TARGET_FACING,
    PART_SHOT_LANDING,
    PART_OBJECT_POSITION,
    PART_OBJECT_FACING,
    PART_LOCKED_DOOR, // for PROBLEM_UNKNOWN_DOOR: the index is of `locked_doors`
} SnapshotPart;

typedef struct {
    ProblemCode code;
    int index;           // of the agent, the door, or the item that is out of the world
    const char *subject; // the unknown id
    SnapshotPart part;
    int hit; // for PART_HIT_POSITION, the index in the agent's `hits`
} Problem;

typedef LIST(Problem) ProblemList;

typedef struct {
    int64_t revision;
    Decision *decisions; // one for each of the snapshot's agents

    LIST(Event) events;
    LIST(Alarm) alarms;
    LIST(Projectile) projectiles;
    LIST(Variable) variables;
    LIST(Effect) effects;
    ProblemList problems;
} Reply;
