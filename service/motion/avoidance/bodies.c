// Picking the nearest by comparisons has the processor guess wrong at every turn. So bodies are tested a run
// at a time, and those that pass are ranked by counting, both in vectors.
#include "service/motion/avoidance/bodies.h"

#include "service/base/pair.h"
#include "service/motion/avoidance/traffic.h"
#include "service/sense/crowd.h"

// A node of this many is quicker to read through than to part.
enum { RUN = 24 };

// As a share of what a key stands for.
#define KEY_ERROR (MAX_CANDIDATES * 2 * FLT_EPSILON)
_Static_assert(MAX_FOUND + 2 * RUN + 8 <= MAX_CANDIDATES, "a run fits on top of those that are kept");

// As a share of a circle's radius. A smaller group counts as all inside it or all outside, which bounds the
// work.
#define ROUGH_SHARE 0.2

// A search first looks only as far as should hold this many times the bodies that it wants.
#define FIRST_LOOK 1.6

// It is at least this share of the asker's radius, and each look after it goes this many times as far.
#define LEAST_LOOK 0.02
#define FARTHER_LOOK 1.6

typedef int32_t Quad __attribute__((vector_size(16), aligned(4)));

typedef struct {
    double widest; // radius
    double bulk;   // the sum of the squared radii
    bool any_moves;
} Summary;

enum { BRANCHES = 8 };

// Three levels of the tree at once. Where it has no branch, the widest is minus infinity.
typedef struct Fork {
    double low_xs[BRANCHES], low_ys[BRANCHES], high_xs[BRANCHES], high_ys[BRANCHES], widest[BRANCHES];
    const BoxNode *nodes[BRANCHES];
    const struct Fork *forks[BRANCHES]; // NULL for a run
} Fork;

struct BodyIndex {
    const Fork *root;
    const BoxNode *nodes;
    Summary *summaries; // by node

    // In the tree's order, with one to spare. What is no agent has a radius of minus infinity, so that
    // nothing is near it.
    double *xs, *ys, *radii, *bulks;
    const Presence **presences;
};

typedef struct {
    World *world;
    const BodyIndex *index;
    BodyQuery query;
    double limit;
    int count, steps;
    Found candidates[MAX_CANDIDATES];
} Search;

static Summary join(Summary a, Summary b) {
    return (Summary){greater(a.widest, b.widest), a.bulk + b.bulk, a.any_moves || b.any_moves};
}

static Summary summarise(const Crowd *crowd, BodyIndex *index, int place) {
    const BoxNode *node = &index->nodes[place];
    if (node->count > RUN)
        return index->summaries[place] =
                   join(summarise(crowd, index, place + 1), summarise(crowd, index, node->second));
    Summary summary = {-INFINITY, 0, false};
    Box spread = box_grown(node->box, box_longer_side(node->box) / 10);
    double ground = (spread.high.x - spread.low.x) * (spread.high.y - spread.low.y);
    for (int i = node->first; i < node->first + node->count; i++) {
        const Entity *entity = crowd->members[crowd->tree.items[i]];
        index->xs[i] = entity->spot.position.x;
        index->ys[i] = entity->spot.position.y;
        index->radii[i] = entity->presence ? entity->radius : -INFINITY;
        index->bulks[i] = entity->presence ? entity->radius * entity->radius : 0;
        index->presences[i] = entity->presence;
        if (entity->presence)
            entity->presence->ground_each = ground / node->count;
        summary = join(summary, (Summary){index->radii[i], index->bulks[i],
                                          entity->presence && !entity->presence->stands});
    }
    return index->summaries[place] = summary;
}

static const Fork *fork_of(Work *work, const BodyIndex *index, int place) {
    int places[BRANCHES] = {place}, count = 1;
    for (int largest = 0; count < BRANCHES && index->nodes[places[largest]].count > RUN;) {
        places[count++] = index->nodes[places[largest]++].second;
        for (int i = 0; i < count; i++)
            largest = index->nodes[places[i]].count > index->nodes[places[largest]].count ? i : largest;
    }
    Fork *fork = work_bytes(work, sizeof *fork);
    for (int i = 0; i < BRANCHES; i++) {
        const BoxNode *node = fork->nodes[i] = &index->nodes[places[i]];
        fork->low_xs[i] = node->box.low.x;
        fork->low_ys[i] = node->box.low.y;
        fork->high_xs[i] = node->box.high.x;
        fork->high_ys[i] = node->box.high.y;
        fork->widest[i] = i < count ? index->summaries[places[i]].widest : -INFINITY;
        fork->forks[i] = i < count && node->count > RUN ? fork_of(work, index, places[i]) : NULL;
    }
    return fork;
}

BodyIndex *bodies_index(World *world) {
    Work *work = world->work;
    const Crowd *crowd = crowd_of(world);
    if (crowd->tree.node_count == 0)
        return NULL;
    int slots = crowd->tree.nodes[0].count + 1;
    BodyIndex *index = NEW(work, BodyIndex, 1);
    *index = (BodyIndex){NULL,
                         crowd->tree.nodes,
                         work_bytes(work, (size_t)crowd->tree.node_count * sizeof(Summary)),
                         NEW(work, double, slots),
                         NEW(work, double, slots),
                         NEW(work, double, slots),
                         NEW(work, double, slots),
                         NEW(work, const Presence *, slots)};
    summarise(crowd, index, 0);
    index->root = fork_of(work, index, 0);
    return index;
}

static double square_between(Vec2 a, Vec2 b) {
    Vec2 offset = vec2_sub(a, b);
    return vec2_dot(offset, offset);
}

static bool is_within(double square, double reach) {
    return square < reach * fabs(reach);
}

static Pair squares_from(const BodyIndex *index, int place, Vec2 centre) {
    Pair x = pair_at(index->xs, place) - centre.x, y = pair_at(index->ys, place) - centre.y;
    return x * x + y * y;
}

static PairBits are_within(Pair squares, Pair reach) {
    return (PairBits)(squares < reach * pair_size(reach));
}

// A bit for each of the node's bodies whose edge is nearer than the limit.
static uint64_t bodies_within(const BodyIndex *index, const BoxNode *node, Vec2 centre, double limit) {
    PairBits bits = {0}, weights = {1, 2};
    for (int i = node->first; i < node->first + node->count; i += 2, weights <<= 2)
        bits |= are_within(squares_from(index, i, centre), pair_at(index->radii, i) + limit) & weights;
    return (bits[0] | bits[1]) & (((uint64_t)1 << node->count) - 1);
}

// How far the value is outside each range.
static Pair outside(Pair lows, Pair highs, double value) {
    Pair below = lows - value, above = value - highs;
    return pair_where((PairBits)(below > 0), below) + pair_where((PairBits)(above > 0), above);
}

// Likewise, for each branch that may have such a body.
static uint64_t branches_within(const Fork *fork, Vec2 centre, double limit) {
    PairBits bits = {0}, weights = {1, 2};
    for (int i = 0; i < BRANCHES; i += 2, weights <<= 2) {
        Pair x = outside(pair_at(fork->low_xs, i), pair_at(fork->high_xs, i), centre.x);
        Pair y = outside(pair_at(fork->low_ys, i), pair_at(fork->high_ys, i), centre.y);
        bits |= are_within(x * x + y * y, pair_at(fork->widest, i) + limit) & weights;
    }
    return bits[0] | bits[1];
}

// The higher, the nearer. It is the bits of a float, which sort as it does, but for the last, which make each
// key another.
static int32_t key_of(double depth, int candidate) {
    float rough = (float)fabs(depth);
    int32_t bits;
    memcpy(&bits, &rough, sizeof bits);
    return (bits | (MAX_CANDIDATES - 1)) - candidate;
}

// Puts the nearest into `nearest`, in order. Edges that its keys cannot tell apart keep the order that they
// have.
static void rank(const Search *search, Nearest *nearest) {
    int count = search->count, most = search->query.most;
    int32_t keys[MAX_CANDIDATES], places[MAX_CANDIDATES];
    for (int i = 0; i < count; i++)
        keys[i] = key_of(search->limit - search->candidates[i].edge, i);
    memset(&keys[count], 0, 8 * sizeof *keys);
    for (int first = 0; first < count; first += 8) {
        Quad own[2] = {*(const Quad *)&keys[first], *(const Quad *)&keys[first + 4]}, above[2] = {{0}};
        for (int i = 0; i < count; i++) {
            above[0] -= own[0] < keys[i]; // true is -1
            above[1] -= own[1] < keys[i];
        }
        memcpy(&places[first], above, sizeof above);
    }
    for (int i = 0; i < count; i++)
        nearest->found[places[i]] = search->candidates[i];
    nearest->count = count < most ? count : most;
    nearest->limit = search->limit;
    // The tolerance ends the search of a heap, where all are as near as each other.
    if (count >= most)
        nearest->limit -= (search->limit - nearest->found[most - 1].edge) * (1 + KEY_ERROR) + TOLERANCE;
}

static bool is_on_same_floor(World *world, const Presence *one, const Presence *other) {
    return !map_is_navmesh(world->map) ||
           world_is_on_floor_of(world, one->entity, world_spot(world, other->entity));
}

static void read_run(Search *search, const BoxNode *node) {
    const BodyIndex *index = search->index;
    const BodyQuery *query = &search->query;

    int count = search->count;
    search->steps += 1 + node->count / 4;
    for (uint64_t left = bodies_within(index, node, query->centre, search->limit); left; left &= left - 1) {
        int i = node->first + __builtin_ctzll(left);
        const Presence *presence = index->presences[i];
        double edge =
            sqrt(square_between((Vec2){index->xs[i], index->ys[i]}, query->centre)) - index->radii[i];
        search->candidates[count] = (Found){edge, presence};
        count += presence != query->asker && is_on_same_floor(search->world, presence, query->asker);
    }
    search->count = count;
    if (count < query->most + RUN)
        return;
    Nearest nearest;
    rank(search, &nearest);
    memcpy(search->candidates, nearest.found, (size_t)nearest.count * sizeof(Found));
    search->count = nearest.count;
    search->limit = nearest.limit;
    search->steps += count;
}

static void search_under(Search *search, const Fork *fork) {
    search->steps += 2;
    for (uint64_t left = branches_within(fork, search->query.centre, search->limit); left; left &= left - 1) {
        int branch = __builtin_ctzll(left);
        if (fork->forks[branch])
            search_under(search, fork->forks[branch]);
        else
            read_run(search, fork->nodes[branch]);
    }
}

// As a distance between centres.
static double first_look(const BodyIndex *index, const BodyQuery *query) {
    if (index->nodes[0].count <= RUN)
        return INFINITY;
    double ground = FIRST_LOOK * query->most * query->asker->ground_each;
    return greater(sqrt(ground / M_PI), LEAST_LOOK * query->asker->radius + TOLERANCE);
}

void bodies_nearest(World *world, const BodyIndex *index, BodyQuery query, Nearest *nearest) {
    Search search;
    search.world = world;
    search.index = index;
    search.query = query;
    search.steps = 0;
    double look = first_look(index, &query);
    do {
        search.limit = lesser(look - query.asker->radius, query.limit);
        search.count = 0;
        search_under(&search, index->root);
        look *= FARTHER_LOOK;
    } while (search.count < query.most && search.limit < query.limit);
    rank(&search, nearest);
    work_spend(world->work, search.steps + search.count);
}

static bool any_moves_in_run(World *world, const BodyIndex *index, const BoxNode *node,
                             const BodyQuery *query) {
    for (uint64_t left = bodies_within(index, node, query->centre, query->limit); left; left &= left - 1) {
        const Presence *other = index->presences[node->first + __builtin_ctzll(left)];
        if (!other->stands && other != query->asker && is_on_same_floor(world, other, query->asker))
            return true;
    }
    return false;
}

static bool any_moves_under(World *world, const BodyIndex *index, const Fork *fork, const BodyQuery *query) {
    for (uint64_t left = branches_within(fork, query->centre, query->limit); left; left &= left - 1) {
        int branch = __builtin_ctzll(left);
        const BoxNode *node = fork->nodes[branch];
        work_spend(world->work, 4);
        if (index->summaries[node - index->nodes].any_moves &&
            (fork->forks[branch] ? any_moves_under(world, index, fork->forks[branch], query)
                                 : any_moves_in_run(world, index, node, query)))
            return true;
    }
    return false;
}

bool bodies_any_moves(World *world, const BodyIndex *index, BodyQuery query) {
    return any_moves_under(world, index, index->root, &query);
}

static double bulk_in_run(const BodyIndex *index, const BoxNode *node, Vec2 centre, double radius) {
    Pair sums = {0};
    int i = node->first, end = node->first + node->count;
    for (; i + 1 < end; i += 2)
        sums += pair_where((PairBits)(squares_from(index, i, centre) < radius * radius),
                           pair_at(index->bulks, i));
    bool has_last = i < end && squares_from(index, i, centre)[0] < radius * radius;
    return sums[0] + sums[1] + (has_last ? index->bulks[i] : 0);
}

static double bulk_under(Work *work, const BodyIndex *index, int place, Vec2 centre, double radius) {
    const BoxNode *node = &index->nodes[place];
    work_spend(work, 2);
    Vec2 middle = vec2_scale(vec2_add(node->box.low, node->box.high), 0.5),
         half = vec2_sub(node->box.high, middle);
    Vec2 farthest = {fabs(middle.x - centre.x) + half.x, fabs(middle.y - centre.y) + half.y};
    if (!is_within(square_between(box_nearest(node->box, centre), centre), radius))
        return 0;
    if (is_within(vec2_dot(farthest, farthest), radius))
        return index->summaries[place].bulk;
    if (node->count <= RUN)
        return bulk_in_run(index, node, centre, radius);
    if (is_within(vec2_dot(half, half), ROUGH_SHARE * radius))
        return is_within(square_between(middle, centre), radius) ? index->summaries[place].bulk : 0;
    return bulk_under(work, index, place + 1, centre, radius) +
           bulk_under(work, index, node->second, centre, radius);
}

double bodies_bulk_within(Work *work, const BodyIndex *index, Vec2 centre, double radius) {
    return bulk_under(work, index, 0, centre, radius);
}
