// Plays the game's side of a match, in protobuf or JSON.
#pragma once

#include "tests/bench/pace.h"
#include "tests/bench/service.h"

#include <tick.pb-c.h>

enum { MAX_NAME = 24 };

// The storage for an agent's or a target's message.
typedef struct {
    char id[MAX_NAME];
    Prowl__V1__Vector position, facing;
    Prowl__V1__Agent agent;
    Prowl__V1__Target target;
    Prowl__V1__Variable goal[2], *goal_list[2];
    double centre[2], orbit, phase; // the circle that a target walks
} Actor;

typedef struct Game {
    Prowl__V1__Snapshot snapshot;
    Prowl__V1__Reply *reply; // the last reply, which the snapshot points into
    Actor *agents, *targets;
    GridLevel *level;
    const Place *tracks; // by tick, then by target
    bool is_on_xz;
    int ticks;
    double moving;                     // the share of the agents that moved on the last tick
    double round_trip;                 // of the last tick, in seconds
    void (*update)(struct Game *game); // moves targets or renews goals, between ticks
    Bytes request;                     // the last snapshot that was encoded
} Game;

// The new game's agents and targets have ids, and stand at the origin.
Game *game_new(const char *map, int agents, int targets);
void game_free(Game *game);

ProtobufCBinaryData game_text(const char *text);
void game_place(const Game *game, Actor *actor, Place place);

// Encodes the snapshot. The bytes last until the next call.
Bytes game_write(Game *game, WireKind wire);

// Posts a tick as protobuf, and applies the reply. Returns the service's CPU time for it, in seconds.
double game_step(Game *game, ServiceProcess *service);

// Plays the first second, in which every agent plans a route.
void game_warm_up(Game *game, ServiceProcess *service);
