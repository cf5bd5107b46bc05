// The general search: any-angle A* over the mesh itself, after Polyanya (Cui, Harabor and Grastien, 2017),
// extended to a disc. It needs nothing baked for a radius or for a set of doors.
//
// A *root* is a corner that a taut route has reached, or the start. From each root, *cones* of sight spread
// from triangle to triangle, and each corner that comes into view is offered as a new root. Roots and cones
// share one priority queue. A disc that can run straight from one corner to another can also see it, so the
// cones, which are a point's, miss no leg. Each leg is tested against the walls only when its root leaves the
// queue.
//
// The heuristic is the larger of the straight line and the landmarks' bound. The search is optimistic (Thayer
// and Ruml, 2008): weighted A* finds a route quickly, and a second phase proves that none is much shorter.
#pragma once

#include "service/nav/routing/search_state.h"

typedef enum { SEARCH_UNFINISHED, SEARCH_FOUND, SEARCH_FAILED } SearchStatus;

// A Search is scratch memory for one query at a time, and lasts as long as the job.
Search *search_new(Work *work, const Map *map);

void search_begin(Search *search, const SearchQuery *query);

// Searches for about that many steps.
SearchStatus search_continue(Search *search, int64_t steps);

// After SEARCH_FOUND: lists the route's turns, with both of its ends.
void search_list_turns(const Search *search, TurnList *turns);

// Fills in each floor vertex's exact walking distance, for a point, from the nearest of those corners.
// Returns how much those routes turn, in radians for each unit of length.
double search_distances(Search *search, const IntList *corners, double *distances);
