// What a map's areas and links cost one kind of body.
#pragma once

#include "service/base/paged_array.h"
#include "service/nav/map.h"
#include "service/nav/query_filter.h"

// One way across a link, between spots where the body fits.
typedef struct {
    const Link *link;
    bool is_reversed;
    Spot from, to;
    double cost;
    int next_arriving; // the next arc that ends in the same triangle, or NONE
} LinkArc;

typedef struct {
    Work *work;
    const Map *map;
    const QueryFilter *filter;
    double radius;
    const double *area_costs; // by area; NULL if every area costs 1
    LIST(LinkArc) arcs;
    PagedArray arriving; // by triangle: one more than the index of the first arc that ends there
    IntList shortcuts;   // the arcs that cost less than their length on the ground

    int reached_from;                  // the island from which `is_reached` was found, or NONE
    bool *is_reached;                  // by island
    int *first_leaving, *next_leaving; // the arcs of each island, as linked lists
} TravelCosts;

TravelCosts travel_costs_new(Work *work, const Map *map, const QueryFilter *filter, double radius);

// The cost of each unit of length in the triangle.
static inline double travel_weight(const TravelCosts *costs, int triangle) {
    int area = costs->area_costs ? costs->map->area_of[triangle] : NONE;
    return area == NONE ? 1 : costs->area_costs[area];
}

// Returns NONE if no arc ends in the triangle.
static inline int travel_first_arriving(const TravelCosts *costs, int triangle) {
    return costs->arcs.count > 0 ? *paged_array_at(costs->work, costs->arriving, triangle) - 1 : NONE;
}

// The cost of a straight line over the floor.
double travel_line_cost(const TravelCosts *costs, Point from, Point to);

// A route from the point that takes a shortcut costs at least this much.
double travel_shortcut_bound(const TravelCosts *costs, Vec2 from);

// Whether links lead from the one island to the other, or the two are the same.
bool travel_joins_islands(TravelCosts *costs, int island, int other);

double link_cost(const Link *link, const QueryFilter *filter);

// Moves a link's end to where the body fits. Returns false, and leaves the end, if no such spot is near.
bool link_fit_end(Work *work, const Map *map, double radius, Spot *end);

// Works out one way across a link. Returns false if the body cannot go that way.
bool link_arc_of(Work *work, const Map *map, const QueryFilter *filter, double radius, const Link *link,
                 bool is_reversed, LinkArc *arc);
