#include "service/sense/spatial_index.h"

#include "service/base/sort.h"

// A team is large if it has LARGE_TEAM members, and at least 1 in MAX_LARGE_TEAMS of all entities.
enum { LARGE_TEAM = 64, MAX_LARGE_TEAMS = MAX_LAYERS - 1 };

static Teams join_teams(Teams a, Teams b) {
    if (a.count == NO_TEAM || b.count == NO_TEAM)
        return a.count == NO_TEAM ? b : a;
    return a.count == ONE_TEAM && b.count == ONE_TEAM && a.team == b.team ? a : (Teams){MANY_TEAMS, 0};
}

static SpatialSummary join(SpatialSummary a, SpatialSummary b) {
    return (SpatialSummary){.teams = join_teams(a.teams, b.teams),
                            .unhidden_teams = join_teams(a.unhidden_teams, b.unhidden_teams),
                            .lowest = min_of(a.lowest, b.lowest),
                            .highest = max_of(a.highest, b.highest),
                            .least_hp = min_of(a.least_hp, b.least_hp),
                            .widest = max_of(a.widest, b.widest),
                            .loudest = max_of(a.loudest, b.loudest),
                            .unhidden = a.unhidden + b.unhidden,
                            .first = a.first < b.first ? a.first : b.first};
}

static SpatialSummary summary_of(const World *world, const Entity *entity) {
    double height = height_of(world->map->plane, entity->body->position);
    uint64_t bloc = relations_bloc(world, entity->team);
    return (SpatialSummary){.teams = {ONE_TEAM, bloc},
                            .unhidden_teams = {entity->body->hidden ? NO_TEAM : ONE_TEAM, bloc},
                            .lowest = height,
                            .highest = height,
                            .least_hp = entity->hp,
                            .widest = entity->radius,
                            .loudest = entity->body->noise,
                            .unhidden = !entity->body->hidden,
                            .first = entity};
}

static void summarise(const World *world, SpatialIndex *spatial) {
    spatial->summaries = NEW(world->work, SpatialSummary, spatial->tree.node_count);
    for (int index = spatial->tree.node_count - 1; index >= 0; index--) {
        const BoxNode *node = &spatial->tree.nodes[index];
        SpatialSummary *summary = &spatial->summaries[index];
        if (node->second) {
            *summary = join(spatial->summaries[index + 1], spatial->summaries[node->second]);
            continue;
        }
        const int *items = &spatial->tree.items[node->first];
        *summary = summary_of(world, spatial->members[items[0]]);
        for (int i = 1; i < node->count; i++)
            *summary = join(*summary, summary_of(world, spatial->members[items[i]]));
    }
}

static VisibilityRange join_visibilities(VisibilityRange a, VisibilityRange b) {
    return (VisibilityRange){min_of(a.least, b.least), max_of(a.most, b.most)};
}

static void summarise_visibilities(Work *work, SpatialIndex *spatial) {
    VisibilityRange *ranges = spatial->visibilities = NEW(work, VisibilityRange, spatial->tree.node_count);
    for (int index = spatial->tree.node_count - 1; index >= 0; index--) {
        const BoxNode *node = &spatial->tree.nodes[index];
        ranges[index] = node->second ? join_visibilities(ranges[index + 1], ranges[node->second])
                                     : (VisibilityRange){INFINITY, 0};
        for (int i = node->first; !node->second && i < node->first + node->count; i++) {
            double visibility = visibility_of(spatial->members[spatial->tree.items[i]]);
            ranges[index] = join_visibilities(ranges[index], (VisibilityRange){visibility, visibility});
        }
    }
}

// Each large team gets its own subtree. A team that is mixed in with another team can then still be counted,
// or skipped, a node at a time.
static const int *layers_of(const World *world, Entity *const *members, int count) {
    Work *work = world->work;
    if (count < 2 * LARGE_TEAM)
        return NULL;
    Sortable *teams = work_bytes(work, (size_t)count * sizeof *teams);
    int *layers = NEW(work, int, count);
    // Two teams with the same low 16 bits share a layer, which costs only speed.
    for (int i = 0; i < count; i++)
        teams[i] = (Sortable){(uint16_t)relations_bloc(world, members[i]->team), i};
    teams = sort_by_key(work, teams, count);
    for (int first = 0, end = 0, layer = 0; first < count; first = end) {
        while (end < count && teams[end].key == teams[first].key)
            end++;
        bool is_large = end - first >= LARGE_TEAM && (end - first) * MAX_LARGE_TEAMS >= count;
        layer += is_large;
        for (int i = first; is_large && i < end; i++)
            layers[teams[i].item] = layer;
    }
    return layers;
}

typedef enum { OF_LIVING, OF_SOUNDS, OF_CORPSES } Members;

static SpatialIndex *build(World *world, Members of) {
    bool has_visibilities = false;
    int most = world->entity_count + (of == OF_SOUNDS ? world->snapshot->noise_count : 0), count = 0;
    SpatialIndex *spatial = NEW(world->work, SpatialIndex, 1);
    spatial->members = NEW(world->work, Entity *, most);
    Box *boxes = NEW(world->work, Box, most);
    for (Entity *entity = world->entities; entity < world->entities + most; entity++) {
        if (entity->alive == (of != OF_CORPSES) && (of != OF_SOUNDS || entity->body->noise > 0)) {
            has_visibilities |= entity->body->has_visibility;
            boxes[count] = (Box){entity->spot.position, entity->spot.position};
            spatial->members[count++] = entity;
        }
    }
    spatial->tree = box_tree_build_layered(world->work, &world->work->arena, boxes,
                                           layers_of(world, spatial->members, count), count);
    summarise(world, spatial);
    if (has_visibilities && of != OF_SOUNDS)
        summarise_visibilities(world->work, spatial);
    return spatial;
}

SpatialIndex *spatial_index(World *world) {
    if (!world->spatial)
        world->spatial = build(world, OF_LIVING);
    return world->spatial;
}

SpatialIndex *spatial_sound_index(World *world) {
    if (!world->sounds)
        world->sounds = build(world, OF_SOUNDS);
    return world->sounds;
}

SpatialIndex *spatial_corpse_index(World *world) {
    if (!world->corpses)
        world->corpses = build(world, OF_CORPSES);
    return world->corpses;
}

QueryScratch *spatial_scratch(World *world) {
    if (!world->batch.query_scratch)
        world->batch.query_scratch = NEW(world->work, QueryScratch, 1);
    return world->batch.query_scratch;
}

double spatial_distance(const World *world, const SpatialIndex *spatial, int node, Vec3 from, double range) {
    Plane plane = world->map->plane;
    const SpatialSummary *summary = &spatial->summaries[node];
    Vec2 ground = box_nearest(spatial->tree.nodes[node].box, ground_of(plane, from));
    return vec3_distance_within(
        from, world_of(plane, ground, clamp(height_of(plane, from), summary->lowest, summary->highest)),
        range);
}

static double farther_end(double from, double low, double high) {
    return from - low > high - from ? low : high;
}

double spatial_farthest(const World *world, const SpatialIndex *spatial, int node, Vec3 from) {
    Plane plane = world->map->plane;
    const SpatialSummary *summary = &spatial->summaries[node];
    Box box = spatial->tree.nodes[node].box;
    Vec2 at = ground_of(plane, from),
         corner = {farther_end(at.x, box.low.x, box.high.x), farther_end(at.y, box.low.y, box.high.y)};
    return vec3_distance(
        from,
        world_of(plane, corner, farther_end(height_of(plane, from), summary->lowest, summary->highest)));
}

static bool would_win(const BestFirstQuery *query, double score, const Entity *entity) {
    return score < query->best_score || (query->best && score == query->best_score && entity < query->best);
}

static void search(Work *work, const SpatialIndex *spatial, BestFirstQuery *query, int index, double bound) {
    const BoxNode *node = &spatial->tree.nodes[index];
    if (!would_win(query, bound, spatial->summaries[index].first))
        return;
    work_spend(work, 8);
    if (node->second) {
        int children[2] = {index + 1, node->second};
        double bounds[2] = {query->bound(query, spatial, children[0]),
                            query->bound(query, spatial, children[1])};
        int better = bounds[1] < bounds[0];
        search(work, spatial, query, children[better], bounds[better]);
        search(work, spatial, query, children[!better], bounds[!better]);
        return;
    }
    for (int i = node->first; i < node->first + node->count; i++) {
        Entity *entity = spatial->members[spatial->tree.items[i]];
        double score = query->score(query, entity);
        if (would_win(query, score, entity)) {
            query->best = entity;
            query->best_score = score;
        }
    }
}

Entity *spatial_best(World *world, const SpatialIndex *spatial, BestFirstQuery *query) {
    query->best = NULL;
    query->best_score = INFINITY;
    if (spatial->tree.node_count > 0)
        search(world->work, spatial, query, 0, query->bound(query, spatial, 0));
    return query->best;
}

typedef struct {
    uint64_t team;
    Stances stances;
    Segment segment;
    double reach;
    bool by_body;
    EntityList *found;
} CapsuleQuery;

static void gather(const World *world, const SpatialIndex *spatial, int index, const CapsuleQuery *capsule) {
    Work *work = world->work;
    const BoxNode *node = &spatial->tree.nodes[index];
    const SpatialSummary *summary = &spatial->summaries[index];
    work_spend(work, 2);
    if (!teams_match(world, summary->teams, capsule->team, capsule->stances) ||
        box_entry(box_grown(node->box, capsule->reach + (capsule->by_body ? summary->widest : 0) + TOLERANCE),
                  capsule->segment) == INFINITY)
        return;
    if (node->second) {
        gather(world, spatial, index + 1, capsule);
        gather(world, spatial, node->second, capsule);
        return;
    }
    work_spend(work, node->count);
    for (int i = node->first; i < node->first + node->count; i++) {
        Entity *other = spatial->members[spatial->tree.items[i]];
        double gap =
            vec2_distance(segment_nearest(capsule->segment, other->spot.position), other->spot.position);
        if (relations_match(world, capsule->team, other->team, capsule->stances) &&
            gap <= capsule->reach + (capsule->by_body ? other->radius : 0) + TOLERANCE)
            PUSH(work, capsule->found, other);
    }
}

const EntityList *spatial_along(World *world, uint64_t team, Stances stances, Segment segment, double reach,
                                bool by_body) {
    const SpatialIndex *spatial = spatial_index(world);
    EntityList *found = &spatial_scratch(world)->found;
    found->count = 0;
    if (spatial->tree.node_count > 0)
        gather(world, spatial, 0, &(CapsuleQuery){team, stances, segment, reach, by_body, found});
    return found;
}
