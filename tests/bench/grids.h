// Generates grids of many shapes. The same size always gives the same grid.
#pragma once

#include "tests/bench/level.h"

// The pitch is a room's floor and one wall.
enum { ROOM_PITCH = 11, DOORWAY = 2 };

// A square of 60 cells for each tree. A tree is one wall cell.
GridLevel grid_forest(int trees);

// Rooms 10 cells wide, with a doorway 2 wide at a random place in each inner wall. There is no outer wall.
GridLevel grid_rooms(int rooms_across);

// A random fifth of the cells are wall.
GridLevel grid_noise(int side);

// Passages 3 wide, with exactly one way between any two junctions.
GridLevel grid_maze(int junctions_across);

// Noise that a cellular automaton has smoothed.
GridLevel grid_caves(int side);

// Blocks of up to nine buildings with alleys, between streets of different widths.
GridLevel grid_city(int blocks_across);

// One round passage, 7 wide, that winds out from the centre.
GridLevel grid_spiral(int side);

// Long dead ends on both sides of one street.
GridLevel grid_comb(int side);

// Open ground with 40 buildings.
GridLevel grid_field(int side);
