// Why an agent decided as it did: the `trace` of a tick with `explain`. Text that does not apply is NULL.
#pragma once

#include "service/model/clue.h"
#include "service/model/node.h"

// Visible enemies beyond this many are counted, but not listed.
enum { MAX_SIGHTINGS = 16 };

// The value of an expression, or of a name in an expression.
typedef struct {
    const char *name;
    double value;
    bool is_truth;
} TracedValue;

typedef enum {
    STEP_WHEN,
    STEP_SCORE,
    STEP_WEIGHT,
    STEP_TRANSITION,
    STEP_CANNOT_START,
    STEP_STARTED,
    STEP_CONTINUES,
    STEP_HOLDS,
    STEP_SUCCEEDED,
    STEP_FAILED,
    STEP_CUT_SHORT,
    STEP_PICK,
} StepType;

// A pick's candidates beyond this many are counted, but not listed.
enum { MAX_TRACED_CANDIDATES = 256 };

typedef enum { VERDICT_CHOSEN, VERDICT_OUTSCORED, VERDICT_WHERE, VERDICT_TAKEN } Verdict;

typedef struct {
    const char *id; // NULL for a place
    Vec3 position;
    double score;
    Verdict verdict;
} TracedCandidate;

typedef struct {
    const char *name;
    const char *id; // NULL for a place
    Vec3 position;
    bool is_sensed;
} TracedPick;

typedef struct {
    const char *name;
    const char *on; // the id of the body or the object that the tokens are counted for, or NULL
    bool is_held;
} TracedClaim;

typedef struct {
    StepType type;
    const Node *node;
    const char *detail;
    TracedValue result; // named by its expression, if the step has one
    int first_reading, reading_count;
    const TracedCandidate *candidates; // for STEP_PICK, the best first
    int candidate_count;               // listed or not
} TraceStep;

typedef struct {
    const char *id; // NULL for an item of the snapshot's `noises`
    Vec3 position;
    double distance;
} Sighting;

typedef struct {
    Sighting seen[MAX_SIGHTINGS]; // the nearest first
    int seen_count;               // listed or not
    bool has_heard, has_target, target_visible, alarm_reaches;
    Sighting heard, target;
    Clue clue;
    LIST(const char *) effects; // the names of the effects on the agent
    LIST(TracedPick) picks;     // after the think
    LIST(TracedClaim) claims;   // likewise
    const char *why_no_think;   // NULL if the agent thought
    LIST(TraceStep) steps;
    LIST(TracedValue) readings;
    bool takes_readings;
    LIST(const Node *) running; // parents first
    const Node *winner;         // the node that the decision reports, or NULL
    bool has_goal;
    Vec3 goal;                // the last goal that the agent moved toward
    bool is_goal_cut_off;     // no route reaches that goal
    LIST(const char *) links; // the ids of the next links on the route to that goal
    const char *area;         // the kind of the area that the agent is in
    const char *waits_for;    // the id of the door or the link at which the agent is waiting
} Explanation;
