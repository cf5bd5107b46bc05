// The matches that the benchmarks play, at 30 Hz. Each stores the monsters and paths that it needs.
#pragma once

#include "tests/bench/chase.h"
#include "tests/bench/game.h"

// Stores a monster that chases at the crowd's speed.
void scene_store_hunter(ServiceProcess *service, const char *id, double radius);

// Stores the monsters of the crowd and the chase.
void scene_store_monsters(ServiceProcess *service);

// Starts the service, and stores those monsters, and the level as the map "level".
void scene_open(ServiceProcess *service, const char *binary, int threads, GridLevel *level);

// Makes the actor an agent with the crowd's body, which walks the trip.
void scene_add_walker(const Game *game, Actor *actor, Trip trip);

// Agents of radius 0.4 and speed 3.5 walk between random cells, with avoidance on. An agent that arrives gets
// a new goal. `trips` may be NULL, and otherwise receives each agent's first trip.
Game *scene_crowd(GridLevel *level, int agents, Trip *trips);

// Like scene_crowd, but all agents start on one spot.
Game *scene_stacked(GridLevel *level, int agents);

// Agents with the crowd's body each chase a forced target, on the map with that id. The chase must outlast
// the game.
Game *scene_chase(const Chase *chase, const char *map);

// Five presets in equal numbers patrol, and fight noisy players who circle and never die. With a NULL level,
// the map is the preset tank-arena.
Game *scene_battle(ServiceProcess *service, GridLevel *level, int agents, int targets);

// Squads of five `rifleman` presets each start in sight of a player of their own, who faces them, circles,
// and never dies.
Game *scene_firefight(GridLevel *level, int agents);
