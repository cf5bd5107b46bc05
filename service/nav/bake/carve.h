// Navmesh carving: cuts facets along the outlines of obstacles and doors. It also cuts away floor that has
// other floor directly on top, as where two pieces overlap, or under the foot of a ramp.
#pragma once

#include "service/nav/bake/facets.h"
#include "service/nav/bake/layout.h"

typedef struct {
    BakeFaultKind fault;
    bool has_cut;
} CarveResult;

// `drawn` lists all the shapes as doors. If anything is cut, the facets must be welded and stitched again.
// Unless floor `may_be_buried`, it is cut only along the shapes.
CarveResult carve(Work *work, Facets *facets, const Layout *drawn, WeldTolerance tolerance,
                  bool may_be_buried);
