// The rim is the edge of the floor on which a body fits: the walls moved out by its radius, joined by
// bends. A scan offers its points in order of their distance from a place where the body cannot be. On a
// navmesh that distance counts height.
#pragma once

#include "service/base/heap.h"
#include "service/nav/pens.h"

// Something that may lead to a point of the rim.
typedef struct {
    enum { LEAD_WALLS, LEAD_STRETCH, LEAD_POINT } kind;
    int index;    // a node of the wall tree, or the wall that the stretch or point is beside
    Segment line; // the stretch, or the point twice
} RimLead;

// Zeroed before its first use; later scans recycle its memory.
typedef struct {
    Graph *graph;
    Point origin;
    double radius;
    int island;
    Spot start; // of those who are to reach the rim; its triangle is NONE if that may be anyone
    int walls_met;
    bool has_pens, is_penned; // the first lasts from scan to scan
    Pens pens;
    Territory pen;
    LIST(RimLead) leads;
    Heap queue;
    LIST(Span) blocked;
} RimScan;

// `radius` is the graph's or 0. `island` may be NONE, for all of them.
void rim_scan_begin(RimScan *scan, Graph *graph, Point origin, double radius, int island);

// The same for a body of the graph's radius that fits at `start`. It may pass over rim that it cannot reach.
void rim_scan_begin_for(RimScan *scan, Graph *graph, Point origin, Spot start);

// Finds the nearest point of the next stretch of rim; false if there is none within `limit` of the origin.
bool rim_scan_next(RimScan *scan, double limit, Spot *found);
