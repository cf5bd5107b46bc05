// A spatial index of entities: a bounding volume hierarchy on the ground plane. Each node has a summary of
// the entities under it, so that a query can skip a whole crowd of allies at once.
#pragma once

#include "service/nav/visibility.h"
#include "service/tick/relations.h"

typedef struct {
    enum { NO_TEAM, ONE_TEAM, MANY_TEAMS } count;
    uint64_t team; // for ONE_TEAM, which may be a bloc of several
} Teams;

typedef struct {
    Teams teams, unhidden_teams;
    double lowest, highest;
    double least_hp, widest, loudest;
    int unhidden;
    const Entity *first; // the entity with the lowest id
} SpatialSummary;

typedef struct {
    double least, most;
} VisibilityRange;

struct SpatialIndex {
    BoxTree tree;
    Entity **members;              // by item
    SpatialSummary *summaries;     // by node
    VisibilityRange *visibilities; // by node; NULL if no member has a `visibility`
};

// Scratch space for queries.
struct QueryScratch {
    EntityList found;
    Visibility view;
    int query_id;
    int *listed_by; // by entity: the id of the last query that listed it
};

QueryScratch *spatial_scratch(World *world);

// Returns the index of living entities, which is built on first use.
SpatialIndex *spatial_index(World *world);

// Likewise, the index of noises and of living entities that make a noise.
SpatialIndex *spatial_sound_index(World *world);

// Likewise, the index of dead entities.
SpatialIndex *spatial_corpse_index(World *world);

static inline double visibility_of(const Entity *entity) {
    return entity->body->has_visibility ? entity->body->visibility : 1;
}

static inline VisibilityRange spatial_visibility(const SpatialIndex *spatial, int node) {
    return spatial->visibilities ? spatial->visibilities[node] : (VisibilityRange){1, 1};
}

// Whether any of the teams may have one of those stances to `team`.
static inline bool teams_match(const World *world, Teams teams, uint64_t team, Stances stances) {
    return teams.count == MANY_TEAMS ||
           (teams.count == ONE_TEAM && relations_match(world, team, teams.team, stances));
}

// Returns the least 3D distance to anything under the node. Beyond `range` the result may be infinite.
double spatial_distance(const World *world, const SpatialIndex *spatial, int node, Vec3 from, double range);

// Returns the greatest such distance.
double spatial_farthest(const World *world, const SpatialIndex *spatial, int node, Vec3 from);

// A best-first search for the entity with the lowest score. A tie goes to the lowest id, and an infinite
// score never wins. Make the query the first member of a struct that holds what the two functions need.
typedef struct BestFirstQuery BestFirstQuery;
struct BestFirstQuery {
    double (*bound)(const BestFirstQuery *query, const SpatialIndex *spatial,
                    int node); // a lower bound on the scores under the node
    double (*score)(const BestFirstQuery *query, Entity *entity);
    Entity *best;
    double best_score;
};

// Returns NULL if no entity has a finite score.
Entity *spatial_best(World *world, const SpatialIndex *spatial, BestFirstQuery *query);

// A capsule query. Lists the living bodies, hidden or not, that have one of those stances to the team and are
// within `reach` of the segment on the ground: measured to their edges if `by_body`, else to their centres.
// The list lasts until the next query.
const EntityList *spatial_along(World *world, uint64_t team, Stances stances, Segment segment, double reach,
                                bool by_body);
