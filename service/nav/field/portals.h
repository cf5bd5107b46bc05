// Portals are the edges that a disc can cross, or their parts between narrow gaps. The flow field compares
// routes at a few sample points of each.
#pragma once

#include "service/nav/field/travel_costs.h"

typedef struct {
    Vec2 at;
    double cost; // the least so far, from here to the goal
    int owner;   // the label that has that cost
    int edge;
    Span free; // on a border: the part of `edge` round the sample where the disc fits, as shares of the edge
} PortalSample;

typedef struct {
    Span part; // as shares of `edge`
    int edge;  // the lower numbered of the two half-edges
    int first_sample, sample_count;
    int next; // one more than the index of the edge's next portal
} Portal;

// Set `costs`, `goal` and `box`, and zero the rest.
typedef struct {
    const TravelCosts *costs;
    Vec2 goal;
    Box box; // samples are no farther out, though an edge of endless ground may be
    PagedArray of_edge;
    LIST(Portal) items;
    LIST(PortalSample) samples;
    LIST(Span) blocked;
    double cost_so_far; // from the portal that is being made to the goal
} Portals;

// Returns the portal for that part of the edge, and makes it on first use. The pointer lasts until the next
// call. On a border between two costs, the samples are only where the disc fits, and there may be none.
const Portal *portals_find(Portals *portals, int edge, Span part, double cost_so_far);

// For a sample on a border: returns the point near it through which two legs cost least, by Snell's law.
Vec2 portals_refract(const Portals *portals, const PortalSample *sample, Vec2 from, double weight, Vec2 to,
                     double other_weight);

// Forgets every portal, but keeps the memory.
void portals_clear(Portals *portals);
