// All that an agent remembers between ticks. It travels in `memory`.
#pragma once

#include "service/base/bytes.h"
#include "service/memory/progress.h"
#include "service/nav/bookmark.h"

enum { MAX_GRUDGES = 128, MAX_ATTACKERS = 16, MAX_TOUCHED = 128 };

// Other entities, variables and alarms go by their hash_wide_key.
typedef LIST(uint64_t) KeyList;

typedef struct {
    const char *id; // NULL with no target
    Vec3 known_at;
    Duration unseen_for;
    double hp, max_hp; // as last seen
    bool known_by_hit; // `known_at` is where a blow came from, and `unseen_for` counts from that blow
    Duration detour;   // the part of `unseen_for` that it spent on its way, with no view of `known_at`
    int sightings;     // how often the target has come into view, up to MOST_SIGHTINGS
} TargetMind;

enum { MOST_SIGHTINGS = 100 };

// An enemy that has lately hit it.
typedef struct {
    uint64_t key;
    Vec3 place; // where the blow came from
    Duration age;
    double amount; // only within a tick
} Attacker;

typedef LIST(Attacker) AttackerList;

typedef struct {
    bool has_anchor;
    bool attached; // its fight is not over
    bool blocked;  // it found no way home, and got as far as `blocked_at`
    Vec3 anchor, blocked_at;
    double slack;       // between fights: within this of the anchor, it is still home
    double limit;       // from the anchor, of the enemy or clue that it last gave up as too far; or 0
    Duration quiet_for; // since it last sensed anything past `limit`
} LeashMind;

// The shared variables that its brain names, as it left them at its last think.
typedef struct {
    uint32_t digest;
    uint64_t written; // a bit for each that it set then, by its place in the monster's `globals`
} GlobalsMind;

// A skill waits while the agent turns: before it starts, and a shot again at the end of its windup.
typedef enum { AIMING_NONE, AIMING_TO_START, AIMING_TO_FIRE } Aiming;

typedef struct {
    const Skill *running; // or NULL
    Duration elapsed;
    bool landed;
    Aiming aiming;
    Vec2 aim;        // kept only by a skill that locks it
    KeyList touched; // by a rush
} SkillMind;

typedef struct {
    uint32_t path; // its key; 0 before the first patrol
    int point;     // that it is heading for
    bool backward, finished;
    bool was_blocked; // from the point before
    Duration wait;    // before it sets off
} PatrolMind;

typedef struct {
    bool dead, despawned;
    Duration dead_for;
} DeathMind;

typedef enum { CLUE_NONE, CLUE_SIGHTING, CLUE_NOISE, CLUE_HIT, CLUE_ALARM } ClueKind;

typedef struct {
    ClueKind kind;
    Vec3 place;
    Duration age;
    uint64_t source; // 0 if it is of no entity
} Clue;

typedef struct {
    Duration looked_into;      // an older alarm is no clue; NEVER if all are
    uint64_t last_looked_into; // nor is one of that very age with a key up to this; with 0, nor is any
    uint64_t heeded;           // one that stays a clue though the way to it leads out of its radius; or 0
} AlarmMind;

typedef struct {
    bool knows_hp;
    double hp;
    bool since_think;
} HurtMind;

// What it does about standing agents that are in its way.
typedef enum { TACK_NONE, TACK_RIGHT, TACK_LEFT, TACK_PRESSING, TACK_RESTING, TACKS } Tack;

// How it moved in a tick. All but the velocity is kept only among other agents.
typedef struct {
    Vec2 velocity;
    double way_left; // of its route, as the tick began; 0 if it was not on its way anywhere
    bool jostled;    // others have put it off its route on this errand
    Tack tack;
    Duration held_up; // less what it has since made good; while it presses, what its progress is worth
    int heading;      // of its route, from 1 to HEADINGS round the compass; 0 for none
    int wedged; // head on with another, by a wall: for how many thousandths of the time that it will wait
    double wedged_at; // the way left when that began; 0 if it has not
} Gait;

enum { HEADINGS = 16, WHOLE_WAIT = 1000, MOST_WEDGED = 4 * WHOLE_WAIT };

static inline int mind_heading_of(Vec2 direction) {
    // The slopes of half a heading's angle, and of one and a half.
    static const double FIRST = 0.198912367379658, SECOND = 0.668178637919299;
    double x = fabs(direction.x), y = fabs(direction.y);
    int steps = (y > FIRST * x) + (y > SECOND * x) + (x < SECOND * y) + (x < FIRST * y);
    steps = direction.x < 0 ? HEADINGS / 2 - steps : steps;
    return (direction.y < 0 ? HEADINGS - steps : steps) % HEADINGS + 1;
}

enum { MAX_ITINERARY_KEY = (1 << 21) - 1 };

// The route that it was on.
typedef struct {
    uint32_t key; // of its goal, its clearance and the walls; 0 for none
    Bookmark mark;
} Itinerary;

// A variable's value, or the threat of an enemy.
typedef struct {
    uint64_t key;
    double value;
    const char *name; // only of a shared variable, which is not remembered
} Tally;

typedef LIST(Tally) TallyList;

typedef struct {
    Vec3 home;
    Vec2 facing, aim;
    Gait gait;
    Itinerary itinerary;
    LeashMind leash;
    Progress brain;
    TargetMind target;
    SkillMind skill;
    Duration *ready_in; // by skill. Below 0: it came ready in the last tick, at -1 at its very end.
    PatrolMind patrol;
    DeathMind death;
    Clue clue; // its own, so never an alarm
    AlarmMind alarm;
    HurtMind hurt;
    AttackerList attackers;
    TallyList grudges;
    Duration at_peace_for; // with threat, but with no target and no hit
    GlobalsMind globals;
    TallyList variables; // sorted by key
    uint64_t draws;      // how much chance it has used
} Mind;

// The mind of an agent that has just appeared.
Mind mind_new(Work *work, const Monster *monster, Vec3 home);

// The same, made of one that is all zeros.
void mind_begin(Work *work, const Monster *monster, Vec3 home, Mind *mind);

// Reads `memory` into a new mind. False if it is damaged, and then the mind is of no use.
bool mind_unpack(Work *work, const Monster *monster, Bytes memory, Mind *mind);

// What does not fit is left out, the least needed first, and sets `overflowed`.
Bytes mind_pack(Work *work, const Monster *monster, const Mind *mind, bool *overflowed);

// A way left, as it would come back from `memory`. Never 0.
double mind_rough_way(const Monster *monster, double way_left);

// Whether a place that has come back from `memory` may be the other.
bool mind_is_same_place(Vec3 remembered, Vec3 place);

int mind_compare_keys(const void *a, const void *b);
