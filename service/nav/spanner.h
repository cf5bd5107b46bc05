// Thins out candidate links as a greedy spanner does: a link is kept only if the floor, and the links kept so
// far, have no short way between its ends. That both spaces links out and drops those that a walk makes
// needless.
#pragma once

#include "service/nav/links.h"

// A way is short if it is no longer than `stretch` times the link, plus `slack`.
typedef struct {
    double stretch, slack;
} SpannerBound;

// The candidates' ends must be located. Earlier candidates are preferred.
LinkList spanner_choose(Work *work, const Map *map, const Link *candidates, int count, SpannerBound bound);
