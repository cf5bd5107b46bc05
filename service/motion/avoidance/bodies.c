#include "service/motion/avoidance/bodies.h"

#include "service/motion/avoidance/traffic.h"
#include "service/sense/crowd.h"

// A node of this many is quicker to read through than to part.
enum { SHORT_RUN = 12 };

// As a share of a circle's radius. A smaller group counts as all inside it or all outside, which bounds the
// work.
#define ROUGH_SHARE 0.2

typedef struct {
    Vec2 at;
    double radius; // minus infinity for what is no agent, so that nothing is near it
    const Presence *presence;
} Disc;

typedef struct {
    double widest; // radius
    double bulk;   // the sum of the squared radii
} Summary;

struct BodyIndex {
    const BoxNode *nodes;
    Disc *discs;        // in the tree's order
    Summary *summaries; // by node
};

static Summary summary_of(const Disc *disc) {
    return (Summary){disc->radius, disc->presence ? disc->radius * disc->radius : 0};
}

static Summary join(Summary a, Summary b) {
    return (Summary){greater(a.widest, b.widest), a.bulk + b.bulk};
}

BodyIndex *bodies_index(World *world) {
    const Crowd *crowd = crowd_of(world);
    const BoxNode *nodes = crowd->tree.nodes;
    if (!nodes)
        return NULL;
    Disc *discs = work_bytes(world->work, (size_t)nodes[0].count * sizeof(Disc));
    for (int i = 0; i < nodes[0].count; i++) {
        const Entity *entity = crowd->members[crowd->tree.items[i]];
        discs[i] =
            (Disc){entity->spot.position, entity->presence ? entity->radius : -INFINITY, entity->presence};
    }
    Summary *summaries = NEW(world->work, Summary, crowd->tree.node_count);
    for (int place = crowd->tree.node_count - 1; place >= 0; place--) {
        const BoxNode *node = &nodes[place];
        summaries[place] = node->second ? join(summaries[place + 1], summaries[node->second])
                                        : summary_of(&discs[node->first]);
        for (int i = 1; !node->second && i < node->count; i++)
            summaries[place] = join(summaries[place], summary_of(&discs[node->first + i]));
    }
    return work_copy_to(world->work, &world->work->arena, &(BodyIndex){nodes, discs, summaries},
                        sizeof(BodyIndex));
}

static double square_between(Vec2 a, Vec2 b) {
    Vec2 offset = vec2_sub(a, b);
    return vec2_dot(offset, offset);
}

static bool is_within(double square, double reach) {
    return square < reach * fabs(reach);
}

static bool is_on_same_floor(World *world, const Presence *one, const Presence *other) {
    return !map_is_navmesh(world->map) ||
           world_is_on_floor_of(world, one->agent->self, world_spot(world, other->agent->self));
}

static void offer(World *world, const BodyQuery *query, const Disc *disc, Nearest *nearest) {
    double square = square_between(disc->at, query->centre);
    if (!is_within(square, nearest->limit + disc->radius) || disc->presence == query->asker ||
        !is_on_same_floor(world, disc->presence, query->asker))
        return;
    double edge = sqrt(square) - disc->radius;
    int place = nearest->count < query->most ? nearest->count++ : query->most - 1;
    for (; place > 0 && nearest->found[place - 1].edge > edge; place--)
        nearest->found[place] = nearest->found[place - 1];
    nearest->found[place].edge = edge;
    nearest->found[place].presence = disc->presence;
    // The tolerance ends the search of a heap, where all are as near as each other.
    if (nearest->count == query->most)
        nearest->limit = nearest->found[query->most - 1].edge - TOLERANCE;
}

// Returns the steps that it took.
static int search(World *world, const BodyIndex *index, const BodyQuery *query, int place, Nearest *nearest) {
    const BoxNode *node = &index->nodes[place];
    if (node->count <= SHORT_RUN || !node->second) {
        for (int i = node->first; i < node->first + node->count; i++)
            offer(world, query, &index->discs[i], nearest);
        return 1 + node->count / 2;
    }
    int children[2] = {place + 1, node->second}, steps = 1;
    double squares[2];
    for (int i = 0; i < 2; i++)
        squares[i] = square_between(box_nearest(index->nodes[children[i]].box, query->centre), query->centre);
    for (int i = 0, side = squares[1] < squares[0]; i < 2; i++, side = !side)
        if (is_within(squares[side], nearest->limit + index->summaries[children[side]].widest))
            steps += search(world, index, query, children[side], nearest);
    return steps;
}

void bodies_nearest(World *world, const BodyIndex *index, BodyQuery query, Nearest *nearest) {
    nearest->count = 0;
    nearest->limit = query.limit;
    work_spend(world->work, search(world, index, &query, 0, nearest));
}

static double bulk_under(Work *work, const BodyIndex *index, int place, Vec2 centre, double radius) {
    const BoxNode *node = &index->nodes[place];
    work_spend(work, 2);
    double middle = vec2_distance(vec2_scale(vec2_add(node->box.low, node->box.high), 0.5), centre);
    double half = vec2_distance(node->box.low, node->box.high) / 2;
    if (fabs(middle - radius) >= half || half < ROUGH_SHARE * radius)
        return middle < radius ? index->summaries[place].bulk : 0;
    if (node->second)
        return bulk_under(work, index, place + 1, centre, radius) +
               bulk_under(work, index, node->second, centre, radius);
    double bulk = 0;
    for (const Disc *disc = &index->discs[node->first]; disc < &index->discs[node->first + node->count];
         disc++)
        bulk += is_within(square_between(disc->at, centre), radius) ? summary_of(disc).bulk : 0;
    return bulk;
}

double bodies_bulk_within(Work *work, const BodyIndex *index, Vec2 centre, double radius) {
    return bulk_under(work, index, 0, centre, radius);
}
