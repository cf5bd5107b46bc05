// A flow field on the mesh: the cheapest routes from everywhere to one goal, over areas and links. It needs
// nothing baked, so it serves a derived map too, and all who share a goal share the search.
//
// The search is a continuous Dijkstra that runs backward from the goal, and only as far as queries need. A
// *label* is a corridor of triangles with its funnel, so its cost is exact at any point of the triangle that
// it enters. A label crosses a portal only if it is the cheapest so far at one of the portal's samples, which
// keeps labels few. Where the cost of the ground changes, and at a link, new funnels start from single
// points.
#pragma once

#include "service/base/heap.h"
#include "service/nav/field/funnel.h"
#include "service/nav/field/gaps.h"
#include "service/nav/field/portals.h"
#include "service/nav/routing/landmarks.h"

typedef struct {
    Funnel funnel;
    int triangle;
    int edge;     // by which the label enters the triangle; NONE if it starts there, at its apex
    Vec2 inside;  // a point on the label's side of any narrow gap
    double bound; // no route by this label costs less
    int first_sample, sample_count;
    int next; // one more than the index of the triangle's next listed label
} FieldLabel;

// Set the first two members, and zero the rest.
typedef struct {
    const TravelCosts *costs;
    const Gaps *gaps;
    Spot goal;
    bool is_aimed; // the search is A* toward `aim`, and answers only for that point
    Vec2 aim;
    double shortcut_bound;      // from `aim`
    const Landmarks *landmarks; // NULL unless they bound the way to `aim`
    LandmarkRange aim_range;
    LIST(FunnelNode) nodes;
    LIST(FieldLabel) labels;
    Portals portals;
    Heap open;
    PagedArray listed;    // by triangle: one more than the index of a label
    PagedArray arc_nodes; // by arc: the node at its start, or 0
} FlowField;

// With a `start`, the field is quicker to search, but only that start may be asked about. It may be NULL.
void flow_field_begin(FlowField *field, Spot goal, const Spot *start);

// Searches everywhere that leads to the goal.
void flow_field_finish(FlowField *field);

// The nodes that a start may go to first, as indexes of `nodes`.
typedef struct {
    int node;  // NONE if no route is cheap enough
    int rival; // a node on a border that may prove cheaper once the crossing has moved to suit the start; or
               // NONE
    double cost, rival_cost;
} FieldAnswer;

// Looks only for routes that cost under `most`.
FieldAnswer flow_field_query(FlowField *field, Spot start, double most);
