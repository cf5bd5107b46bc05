// A leader's frame, and a follower's place in it.
#pragma once

#include "service/motion/motion.h"

// The leader as a follower knows it. One that only creeps has no velocity.
typedef struct {
    Point point;
    Vec2 velocity, facing; // `facing` is zero if it has none
    double pace;
    double touching; // the distance at which the two bodies touch
} Leader;

enum { PATIENCE = 1000 };

// What a follower remembers, in its node's `goal` and `clock`.
typedef struct {
    Vec2 heading;      // the frame's forward direction; zero until the leader shows one
    int bearing;       // roughly the leader's facing, in degrees from 0 to 359
    int steady_for;    // in milliseconds: how long the leader has kept to that bearing
    int patience_used; // from 0 to PATIENCE, in trying to reach a standing leader
    bool is_at_rest;
} Frame;

Frame formation_recall(const ActiveNode *active);
void formation_store(const Frame *frame, ActiveNode *active);

// Turns the frame for one tick. `reach` is the distance from the leader to the follower's place.
void formation_turn(const Agent *agent, const Leader *leader, double reach, Frame *frame);

// Returns where the leader will be after that long, if it keeps its velocity.
Spot formation_leader_after(const Agent *agent, const Leader *leader, double seconds);

// `place` is ahead in x and right in y, from a leader at `origin`. Returns false if walls leave no room for
// it.
bool formation_find_place(const Agent *agent, const Leader *leader, Spot origin, Vec2 heading, Vec2 place,
                          Point *found);

// Moves the goal if the way to it would cross a moving leader's path: to beside that path, or where there is
// no room, to `reach` ahead on it. Returns whether it did. `origin` is the leader's position that the goal is
// for.
bool formation_give_way(const Agent *agent, const Leader *leader, Spot origin, double reach, Point *goal);
