// A request's obstacles as polygons on the ground plane, in an order that does not depend on the request's.
#pragma once

#include "service/base/bytes.h"
#include "service/nav/bake/layout.h"
#include "service/nav/obstacle.h"

// All that matters of the obstacles, as bytes that are the same for any order of them.
Bytes footprints_encode(Work *work, Plane plane, const Obstacle *obstacles, int count);

typedef LIST(Polygon) PolygonList;

// The polygons come in a good order for inserting into a triangulation. Circles become the polygons round
// them.
PolygonList footprints_decode(Work *work, Bytes encoded);

// Appends polygons that together cover all within `margin` of the footprint, and little more.
void footprint_grow(Work *work, const Polygon *footprint, double margin, PolygonList *pieces);
