#include "service/motion/avoidance/collider_index.h"

#include "service/sense/spatial_index.h"

// A node smaller than this share of the circle's radius counts as wholly inside or outside, which bounds the
// work.
#define APPROXIMATE_BELOW 0.2

static NodeTotals add_totals(NodeTotals a, NodeTotals b) {
    return (NodeTotals){max_of(a.widest, b.widest), a.footprint + b.footprint, a.any_moves || b.any_moves};
}

static NodeTotals fill_node(const SpatialIndex *spatial, ColliderIndex *index, int at) {
    const BoxNode *node = &index->nodes[at];
    if (node->count > LEAF_COLLIDERS)
        return index->totals[at] =
                   add_totals(fill_node(spatial, index, at + 1), fill_node(spatial, index, node->second));
    NodeTotals totals = {-INFINITY, 0, false};
    Box spread = box_grown(node->box, box_longer_side(node->box) / 10);
    double ground = (spread.high.x - spread.low.x) * (spread.high.y - spread.low.y);
    for (int i = node->first; i < node->first + node->count; i++) {
        const Entity *entity = spatial->members[spatial->tree.items[i]];
        bool is_avoided = entity->collider && !entity->collider->is_off_ground;
        index->xs[i] = entity->spot.position.x;
        index->ys[i] = entity->spot.position.y;
        index->radii[i] = is_avoided ? entity->radius : -INFINITY;
        index->footprints[i] = is_avoided ? entity->radius * entity->radius : 0;
        index->colliders[i] = entity->collider;
        if (entity->collider) {
            entity->collider->area_each = ground / node->count;
            index->any_is_selective |= entity->collider->is_selective;
        }
        totals = add_totals(totals, (NodeTotals){index->radii[i], index->footprints[i],
                                                 is_avoided && !entity->collider->stands});
    }
    return index->totals[at] = totals;
}

static const WideNode *build_wide_node(Work *work, const ColliderIndex *index, int at) {
    int places[BRANCHES] = {at}, count = 1;
    for (int largest = 0; count < BRANCHES && index->nodes[places[largest]].count > LEAF_COLLIDERS;) {
        places[count++] = index->nodes[places[largest]++].second;
        for (int i = 0; i < count; i++)
            largest = index->nodes[places[i]].count > index->nodes[places[largest]].count ? i : largest;
    }
    WideNode *wide = work_bytes(work, sizeof *wide);
    for (int i = 0; i < BRANCHES; i++) {
        const BoxNode *node = wide->nodes[i] = &index->nodes[places[i]];
        wide->low_xs[i] = node->box.low.x;
        wide->low_ys[i] = node->box.low.y;
        wide->high_xs[i] = node->box.high.x;
        wide->high_ys[i] = node->box.high.y;
        wide->widest[i] = i < count ? index->totals[places[i]].widest : -INFINITY;
        wide->children[i] =
            i < count && node->count > LEAF_COLLIDERS ? build_wide_node(work, index, places[i]) : NULL;
    }
    return wide;
}

ColliderIndex *collider_index_build(World *world) {
    Work *work = world->work;
    const SpatialIndex *spatial = spatial_index(world);
    if (spatial->tree.node_count == 0)
        return NULL;
    int slots = spatial->tree.nodes[0].count + 1;
    ColliderIndex *index = NEW(work, ColliderIndex, 1);
    *index = (ColliderIndex){NULL,
                             spatial->tree.nodes,
                             work_bytes(work, (size_t)spatial->tree.node_count * sizeof(NodeTotals)),
                             NEW(work, double, slots),
                             NEW(work, double, slots),
                             NEW(work, double, slots),
                             NEW(work, double, slots),
                             NEW(work, const Collider *, slots),
                             false};
    fill_node(spatial, index, 0);
    index->root = build_wide_node(work, index, 0);
    return index;
}

static bool is_within(double square, double reach) {
    return square < reach * fabs(reach);
}

static double footprint_in_leaf(const ColliderIndex *index, const BoxNode *node, Vec2 centre, double radius) {
    Double2 sums = {0};
    int i = node->first, end = node->first + node->count;
    for (; i + 1 < end; i += 2)
        sums += simd_mask((Mask2)(distances_sq(index, i, centre) < radius * radius),
                          simd_load(index->footprints, i));
    bool has_last = i < end && distances_sq(index, i, centre)[0] < radius * radius;
    return sums[0] + sums[1] + (has_last ? index->footprints[i] : 0);
}

double collider_index_footprint(Work *work, const ColliderIndex *index, int at, Vec2 centre, double radius) {
    const BoxNode *node = &index->nodes[at];
    work_spend(work, 2);
    Vec2 middle = vec2_scale(vec2_add(node->box.low, node->box.high), 0.5),
         half = vec2_sub(node->box.high, middle);
    Vec2 farthest = {fabs(middle.x - centre.x) + half.x, fabs(middle.y - centre.y) + half.y};
    if (!is_within(vec2_distance_sq(box_nearest(node->box, centre), centre), radius))
        return 0;
    if (is_within(vec2_dot(farthest, farthest), radius))
        return index->totals[at].footprint;
    if (node->count <= LEAF_COLLIDERS)
        return footprint_in_leaf(index, node, centre, radius);
    if (is_within(vec2_dot(half, half), APPROXIMATE_BELOW * radius))
        return is_within(vec2_distance_sq(middle, centre), radius) ? index->totals[at].footprint : 0;
    return collider_index_footprint(work, index, at + 1, centre, radius) +
           collider_index_footprint(work, index, node->second, centre, radius);
}
