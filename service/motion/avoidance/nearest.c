// Selecting by comparisons would mispredict at every turn. So colliders are tested a leaf at a time, and
// those that pass are ordered by a rank sort, both with SIMD.
#include "service/motion/avoidance/nearest.h"

#include "service/tick/relations.h"

// The relative error of a sort key.
#define KEY_ERROR (MAX_CANDIDATES * 2 * FLT_EPSILON)
_Static_assert(MAX_FOUND + 2 * LEAF_COLLIDERS + 8 <= MAX_CANDIDATES, "a leaf must fit beside the kept hits");

// A search starts with the radius that should hold this many times the colliders that it wants.
#define FIRST_SURPLUS 1.6

// That radius is at least MIN_FIRST_RADIUS of the searcher's own, and each retry multiplies it by
// RADIUS_GROWTH.
#define MIN_FIRST_RADIUS 0.02
#define RADIUS_GROWTH 1.6

typedef int32_t Int4 __attribute__((vector_size(16), aligned(4)));

typedef struct {
    World *world;
    const ColliderIndex *index;
    NearestQuery query;
    double limit;
    int count, steps;
    bool goes_nearest_first; // set when the search has no good estimate of its radius
    NearestHit candidates[MAX_CANDIDATES];
} ColliderSearch;

// A sort key, higher for nearer colliders. The bits of a non-negative float sort as the float does. The
// lowest bits are replaced by the candidate's number, so that no two keys are equal.
static int32_t key_of(double depth, int candidate) {
    float rough = (float)max_of(depth, 0);
    int32_t bits;
    memcpy(&bits, &rough, sizeof bits);
    return (bits | (MAX_CANDIDATES - 1)) - candidate;
}

// Writes the nearest candidates to `nearest`, in order. Each one's position is the count of higher keys.
// Candidates that the keys cannot tell apart keep their order.
static void rank_sort(const ColliderSearch *search, Nearest *nearest) {
    int count = search->count, most = search->query.most;
    int32_t keys[MAX_CANDIDATES], ranks[MAX_CANDIDATES];
    for (int i = 0; i < count; i++)
        keys[i] = key_of(search->limit - search->candidates[i].edge, i);
    memset(&keys[count], 0, 8 * sizeof *keys);
    for (int first = 0; first < count; first += 8) {
        Int4 own[2] = {*(const Int4 *)&keys[first], *(const Int4 *)&keys[first + 4]}, above[2] = {{0}};
        for (int i = 0; i < count; i++) {
            above[0] -= own[0] < keys[i]; // true is -1
            above[1] -= own[1] < keys[i];
        }
        memcpy(&ranks[first], above, sizeof above);
    }
    for (int i = 0; i < count; i++)
        nearest->found[ranks[i]] = search->candidates[i];
    nearest->count = count < most ? count : most;
    nearest->limit = search->limit;
    // TOLERANCE ends the search in a pile of agents, where all are equally near.
    if (count >= most)
        nearest->limit -=
            max_of(search->limit - nearest->found[most - 1].edge, 0) * (1 + KEY_ERROR) + TOLERANCE;
}

// Whether one body is above the middle of the other.
static bool pass_over_each_other(const World *world, const Entity *one, const Entity *other) {
    Plane plane = world->map->plane;
    double rise = height_of(plane, other->body->position) - height_of(plane, one->body->position);
    return fabs(rise) >= world_height_of(world, rise > 0 ? one : other) / 2;
}

// Those who leave a link slip through the queue at its exit, which would otherwise shut them in. So
// does a leader through those of its followers who cannot get out of its way.
static bool ignores(const World *world, const Collider *self, const Collider *other) {
    return (other->leader == self->entity &&
            relations_match(world, self->entity->team, other->entity->team, ALLIES)) ||
           (self->link_end == other->link_end && self->leaves_link != other->leaves_link) ||
           (collider_is_ally(other) &&
            !relations_match(world, self->entity->team, other->entity->team, ALLIES)) ||
           ((collider_flies(self) || collider_flies(other)) &&
            pass_over_each_other(world, self->entity, other->entity));
}

static bool may_meet(World *world, const ColliderIndex *index, const Collider *self, const Collider *other) {
    if (other == self || (index->any_is_selective && (self->is_selective || other->is_selective) &&
                          ignores(world, self, other)))
        return false;
    return !map_is_navmesh(world->map) ||
           world_is_on_floor_of(world, other->entity, world_spot(world, self->entity));
}

static void search_leaf(ColliderSearch *search, const BoxNode *node) {
    const ColliderIndex *index = search->index;
    const NearestQuery *query = &search->query;

    int count = search->count;
    search->steps += 1 + node->count / 4;
    for (uint64_t left = colliders_within(index, node, query->centre, search->limit); left;
         left &= left - 1) {
        int i = node->first + __builtin_ctzll(left);
        const Collider *collider = index->colliders[i];
        double edge =
            sqrt(vec2_distance_sq((Vec2){index->xs[i], index->ys[i]}, query->centre)) - index->radii[i];
        search->candidates[count] = (NearestHit){edge, collider};
        if (may_meet(search->world, index, query->self, collider))
            count++;
    }
    search->count = count;
    if (count < query->most + LEAF_COLLIDERS)
        return;
    Nearest nearest;
    rank_sort(search, &nearest);
    memcpy(search->candidates, nearest.found, (size_t)nearest.count * sizeof(NearestHit));
    search->count = nearest.count;
    search->limit = nearest.limit;
    search->steps += count;
    search->goes_nearest_first = true;
}

static int nearest_branch(uint64_t branches, const double *squares) {
    int nearest = __builtin_ctzll(branches);
    while (branches &= branches - 1)
        nearest = squares[__builtin_ctzll(branches)] < squares[nearest] ? __builtin_ctzll(branches) : nearest;
    return nearest;
}

// With a good estimate of the radius, the order of branches hardly matters. Otherwise the nearest goes first.
static void search_under(ColliderSearch *search, const WideNode *wide) {
    double squares[BRANCHES], limit = search->limit;
    search->steps += 2;
    for (uint64_t left = branches_within(wide, search->query.centre, limit, squares); left;) {
        int branch = search->goes_nearest_first ? nearest_branch(left, squares) : __builtin_ctzll(left);
        left &= ~((uint64_t)1 << branch);
        if (wide->children[branch])
            search_under(search, wide->children[branch]);
        else
            search_leaf(search, wide->nodes[branch]);
        if (search->limit < limit)
            left &= branches_within(wide, search->query.centre, limit = search->limit, squares);
    }
}

// The first search radius, as a distance between centres.
static double first_radius(const ColliderIndex *index, const NearestQuery *query) {
    if (index->nodes[0].count <= LEAF_COLLIDERS)
        return INFINITY;
    double ground = FIRST_SURPLUS * query->most * query->self->area_each;
    return max_of(sqrt(ground / M_PI), MIN_FIRST_RADIUS * query->self->radius + TOLERANCE);
}

void nearest_colliders(World *world, const ColliderIndex *index, NearestQuery query, Nearest *nearest) {
    ColliderSearch search;
    search.world = world;
    search.index = index;
    search.query = query;
    search.steps = 0;
    search.goes_nearest_first = !vec2_equal(query.centre, query.self->at);
    double radius = search.goes_nearest_first ? INFINITY : first_radius(index, &query);
    do {
        search.limit = min_of(radius - query.self->radius, query.limit);
        search.count = 0;
        search_under(&search, index->root);
        radius *= RADIUS_GROWTH;
    } while (search.count < query.most && search.limit < query.limit);
    rank_sort(&search, nearest);
    work_spend(world->work, search.steps + search.count);
}

static const Collider *mover_in_leaf(World *world, const ColliderIndex *index, const BoxNode *node,
                                     const NearestQuery *query) {
    for (uint64_t left = colliders_within(index, node, query->centre, query->limit); left; left &= left - 1) {
        const Collider *other = index->colliders[node->first + __builtin_ctzll(left)];
        if (!other->stands && may_meet(world, index, query->self, other))
            return other;
    }
    return NULL;
}

static const Collider *mover_under(World *world, const ColliderIndex *index, const WideNode *wide,
                                   const NearestQuery *query) {
    double squares[BRANCHES];
    for (uint64_t left = branches_within(wide, query->centre, query->limit, squares); left;
         left &= left - 1) {
        int branch = __builtin_ctzll(left);
        const BoxNode *node = wide->nodes[branch];
        work_spend(world->work, 4);
        if (!index->totals[node - index->nodes].any_moves)
            continue;
        const Collider *mover = wide->children[branch]
                                    ? mover_under(world, index, wide->children[branch], query)
                                    : mover_in_leaf(world, index, node, query);
        if (mover)
            return mover;
    }
    return NULL;
}

const Collider *nearby_mover(World *world, const ColliderIndex *index, NearestQuery query,
                             const Collider *hint) {
    if (hint && vec2_distance(hint->at, query.centre) < query.limit + hint->radius - TOLERANCE &&
        may_meet(world, index, query.self, hint))
        return hint;
    return mover_under(world, index, index->root, &query);
}
