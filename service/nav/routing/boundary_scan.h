// Finds the nearest positions where a body fits. They lie on the inflated boundary: the walls offset by the
// body's radius, joined by arcs at corners. A best-first scan returns its points in order of distance from an
// origin. On a navmesh that distance includes height.
#pragma once

#include "service/base/heap.h"
#include "service/nav/map.h"

// An entry of the scan's queue, which may lead to a point of the boundary.
typedef struct {
    enum { LEAD_WALLS, LEAD_STRETCH, LEAD_ARC, LEAD_ARC_POINT, LEAD_POINT } kind;
    int index;    // a node of the wall tree, or the wall that the stretch, the arc or the point is beside
    Segment line; // the stretch, or the point twice
} BoundaryLead;

// Set the first two members and zero the rest; later scans reuse its memory.
typedef struct {
    Work *work;
    const Map *map;
    Point origin;
    double radius;
    int island;
    Box within; // the scan may skip boundary outside this box. The caller may shrink it in mid-scan.
    LIST(BoundaryLead) leads;
    Heap queue;
    LIST(Span) blocked;
} BoundaryScan;

// `island` may be NONE, for all islands.
void boundary_scan_begin(BoundaryScan *scan, Point origin, double radius, int island);

// Finds the nearest point of the next stretch of boundary. Returns false if none is within `limit` of the
// origin.
bool boundary_scan_next(BoundaryScan *scan, double limit, Spot *found);
