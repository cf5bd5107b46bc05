// A seeded tower defence: a square field, square towers, and creeps that all walk to one goal.
#pragma once

#include "tests/bench/level.h"

enum { TOWER_WIDTH = 2 };

typedef struct {
    int side;
    Place *towers; // their centres. The first `loose_count` stand alone, and may move.
    int tower_count, loose_count;
    Place *sites; // free places for a loose tower
    int site_count;
    Place *creeps, goal;
    int creep_count;
} TowerField;

// At `scale` 1 there are 2,000 creeps and 500 towers, of which 50 are loose. A maze has rows of touching
// towers, with a gap at alternate ends. Otherwise the towers are scattered. No creep starts within
// `least_walk` of the goal.
TowerField towers_new(bool is_maze, int scale, double least_walk);
void towers_free(TowerField *field);

Place tower_corner(Place centre, int corner);
