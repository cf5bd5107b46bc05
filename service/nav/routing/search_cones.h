// The search's cones of sight, which offer each corner that comes into view as a root.
#pragma once

#include "service/nav/routing/search_state.h"

// Spreads cones from the root, in every direction in which a taut route can leave it.
void cones_expand_root(Search *search, int index);

void cones_resume(Search *search, QueuedCone cone);
