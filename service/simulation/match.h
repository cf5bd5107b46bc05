// The state of a simulated match: what a game would keep between ticks. play.h advances it.
#pragma once

#include "service/model/catalog.h"
#include "service/model/reply.h"
#include "service/simulation/participant.h"

typedef struct {
    int target; // an index of the snapshot's `targets`
    // The target patrols `path` as an agent of the monster `walker` would. Both are NULL for a target that
    // stands.
    const char *walker, *path;
    double noise;                   // while the target moves; NAN to keep its posted noise
    double damage, range, interval; // of the target's attack; with range 0 it never attacks
} Script;

typedef struct {
    const char **ids;
    int count;
} IdArray;

typedef struct {
    const char *id;
    Vec3 position;
} TargetMove;

// What the game does to its world at a given time.
typedef struct {
    double time;
    int index; // in the request
    const Obstacle *obstacles;
    const TargetMove *moves;
    int obstacle_count, move_count;
    IdArray removed, replaced; // of obstacles; `replaced` has the ids of this change's own
    IdArray opened, closed, unlocked, locked;
} WorldChange;

typedef struct {
    const Catalog *catalog;
    const Catalog *walkers; // holds the monsters and paths that the scripts name
    const Script *scripts;
    const WorldChange *changes; // in order of time
    int script_count, change_count;
    double task_seconds, door_seconds;
    int64_t steps_per_tick;
} MatchSettings;

// A body that has started across a link.
typedef struct {
    const Body *body; // as it was posted
    LinkProgress link;
} Crossing;

// One played tick. The contents last until the next tick is played.
typedef struct {
    int number;
    double start, end;
    Snapshot snapshot;
    Reply reply;
    IntList changed; // the agents whose state or action is new
    LIST(Crossing) crossings;
    LIST(Event) scripted; // the attacks and `open_door` events of scripted targets
    ProblemList problems; // only those not reported before
} MatchTick;

// What changes as a script runs.
typedef struct {
    Bytes memory;
    double ready_at;
} ScriptState;

typedef LIST(const char *) DoorList;

typedef struct {
    const char *door;
    double time;
} DoorOpening;

typedef struct {
    Work *work;
    MatchSettings settings;
    const Snapshot *first;
    Participant *participants;  // the agents, then the targets
    ScriptState *script_states; // by script
    Work *tick_work[2];         // used in turn, since each tick is built from the last
    MatchTick tick;
    LIST(Obstacle) obstacles;
    DoorList closed_doors, locked_doors;
    LIST(DoorOpening) openings; // the doors that have been asked to open
    int next_change;
} Match;

// `first` is sorted, and outlives the match.
Match *match_new(Work *work, MatchSettings settings, const Snapshot *first);

// Returns NULL if the id is unknown or NULL.
Participant *match_participant(const Match *match, const char *id);

// Whether the event happens during the tick, rather than being decided from the tick's snapshot.
static inline bool event_lands_later(const Event *event) {
    return event->type >= EVENT_FIRE && event->type != EVENT_DIED;
}
