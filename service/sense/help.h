// Calls for help. A call rides for one tick in the `memory` of the alarm about its target.
#pragma once

#include "service/tick/agent.h"

// The calls that one alarm can carry.
enum { MAX_CALLS = 32 };

typedef struct {
    Vec3 centre;
    double radius;      // 0 for the whole map
    bool is_two_sided;  // the call also reaches `radius` from `known_at`
    Vec3 known_at;      // the target's position, as the caller knew it
    Duration known_ago; // when the call was made
} HelpCall;

// A call in a posted alarm.
typedef struct {
    HelpCall call;
    uint64_t team;
    Entity *target;
} PostedCall;

typedef struct {
    LIST(PostedCall) calls;
    BoxTree tree; // of the ground that each call reaches
} HelpIndex;

Bytes help_pack(Work *work, const HelpCall *calls, int count);

// Reads up to `room` calls, and returns how many. Bytes that help_pack did not write have none.
int help_unpack(Bytes memory, HelpCall *calls, int room);

// Adds a call to the `count` about one target, which must be under MAX_CALLS. Returns the new count. Of the
// calls that reach the whole map, only the one with the newest knowledge is kept.
int help_merge(HelpCall *calls, int count, HelpCall call);

// Adds an alarm's calls. Call help_finish_index after the last alarm.
void help_add_alarm(World *world, HelpIndex *index, const Alarm *alarm);
void help_finish_index(World *world, HelpIndex *index);

// Of the allies' calls that reach the agent, returns the one with the newest knowledge, and then the nearest
// target; or NULL. Unless `about` is NULL, only calls about that body count.
const PostedCall *help_best(Agent *agent, const HelpIndex *index, const Entity *about);
