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
    double noise;           // while the target moves; NAN to keep its posted noise
    Payload payload;        // of the target's attack
    double range, interval; // likewise; with range 0 it never attacks
} Script;

typedef struct {
    const char **ids;
    int count;
} IdArray;

// New values for a target. Its `hp` is NAN, and its `facing` zero, if they stay as they are.
typedef struct {
    Body body;
    bool has_position, has_hidden, has_tags, has_variables;
} TargetChange;

// Damage that the game deals.
typedef struct {
    const char *target, *source; // `source` may be NULL
    double amount;
} ScriptedHit;

// What the game does to its world at a given time.
typedef struct {
    double time;
    int index; // in the request
    const Obstacle *obstacles;
    const Object *objects;
    TargetChange *targets;
    const Effect *effects;
    const Body *noises;
    const ScriptedHit *hits;
    int obstacle_count, object_count, target_count, effect_count, noise_count, hit_count;
    IdArray removed, replaced; // of obstacles; `replaced` has the ids of this change's own
    IdArray removed_objects, replaced_objects;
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
    LIST(Event) scripted; // the events of scripted targets, and of changes' hits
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
    Participants targets;
    Participants agents;        // those of the first snapshot, and then those that were summoned
    Participants present;       // the agents of the last snapshot, in its order, and those summoned since
    Participants by_id;         // a hash table of `capacity` slots
    ScriptState *script_states; // by script
    Work *tick_work[2];         // used in turn, since each tick is built from the last
    MatchTick tick;
    LIST(Obstacle) obstacles;
    LIST(Object) objects;
    LIST(Effect) new_effects; // for the next snapshot, as are the noises
    LIST(Body) noises;
    DoorList closed_doors, locked_doors;
    LIST(DoorOpening) openings; // the doors that have been asked to open
    int next_change, next_hits; // indexes of the changes
} Match;

// `first` is sorted, and outlives the match.
Match *match_new(Work *work, MatchSettings settings, const Snapshot *first);

// Adds the agent of a `spawn` event.
void match_add_summon(Match *match, const Participant *summoner, const Event *spawn);

// Returns NULL if the id is unknown or NULL.
Participant *match_participant(const Match *match, const char *id);

// Whether the event happens during the tick, rather than being decided from the tick's snapshot.
static inline bool event_lands_later(const Event *event) {
    return event->type >= EVENT_FIRE && event->type != EVENT_DIED;
}
