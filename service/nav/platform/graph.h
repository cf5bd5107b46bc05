// A level as one kind of body finds it from the side: its platforms, and the jumps, drops and links between
// them.
#pragma once

#include "service/nav/obstacle.h"
#include "service/nav/platform/edges.h"

typedef struct {
    double radius, jump_height, jump_distance;
    const QueryFilter *filter;
    bool only_platforms; // the graph needs no jumps, drops or links
} PlatformBody;

typedef struct {
    const Map *map;
    const Map *passable;       // `map` with the doors open that the body opens
    const Obstacle *obstacles; // those that are carved into `map`
    int obstacle_count;
} PlatformLevel;

// A place at which an edge starts or ends, or else an end of a platform's firm part.
typedef struct {
    Footing footing;
    int edge; // or NONE
    bool is_start;
} PlatformNode;

typedef struct {
    int start, end;
} EdgeNodes;

typedef struct {
    uint64_t key; // a hash of all that the graph depends on
    Borders borders;
    Platforms platforms;
    const PlatformEdge *edges;
    const EdgeNodes *nodes_of; // by edge
    const PlatformNode *nodes; // sorted by platform, and then along it
    const int *first_node;     // by platform, and one more
    int edge_count, node_count;
    bool has_links;
    JumpOrigins origins;

    // Strongly connected components: a body can get from any platform of one to any other. No edge leads to a
    // component with a higher number.
    const int *component;         // by platform
    const int *component_head;    // by component: a platform
    const int *next_in_component; // by platform; NONE after the last
} PlatformGraph;

// The graph lasts as long as the job. It comes from the map's cache, so ask once in a job.
const PlatformGraph *platform_graph_get(Work *work, const PlatformLevel *level, const PlatformBody *body);

// Returns the first node of the footing's platform that is beyond the footing, or else the next platform's
// first.
int platform_graph_node_after(const PlatformGraph *graph, Footing footing);
