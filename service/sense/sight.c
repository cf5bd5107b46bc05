#include "service/sense/sight.h"

#include "service/base/convex.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/walls.h"
#include "service/sense/spatial_index.h"
#include "service/sense/stance.h"

// After this many enemies turn out to be behind walls, computing the visible region is cheaper than more
// rays.
enum { MAX_MISSES = 16 };

typedef struct {
    Agent *agent;
    const Senses *senses;
    HalfPlane left_of_cone, right_of_cone;
    bool has_wedge;
    HalfPlane outside_wedge[3]; // the bounds of the visible wedge that is being searched
    double overhang;            // how far past the floor's edge a visible body may be
    bool skips_own_level;
    int misses;
    double range;
    Ranking ranking;
    Stances teams, bodies; // the stances to look for. A provoked neutral's differs from its team's.
    bool of_corpses;
    const Sphere *region;  // if set, nodes outside it are skipped
    QueryScratch *listing; // if set, every visible enemy is listed here
    bool only_counts;      // if so, a whole node may be counted without being listed
    int counted;
    Entity *best;
    double best_rank;
} SightQuery;

// Whether the whole box is inside the half-plane, by more than the tolerance.
static bool contains_box(HalfPlane half, Box box) {
    Vec2 hardest = {half.normal.x < 0 ? box.high.x : box.low.x, half.normal.y > 0 ? box.low.y : box.high.y};
    return half_plane_depth(half, hardest) > TOLERANCE;
}

static double apparent(double distance, double visibility) {
    return visibility == 1 ? distance : visibility > 0 ? quantize(distance / visibility) : INFINITY;
}

double sight_apparent_distance(const Agent *agent, const Entity *other) {
    return apparent(vec3_distance(agent_position(agent), other->body->position), visibility_of(other));
}

static bool notices_enemies(const Agent *agent) {
    return agent->stats->senses.notice_time == 0 || agent->memory.awareness.suspicion == FULL_SUSPICION;
}

static SightQuery sight_query(Agent *agent, double range, Ranking ranking) {
    const Senses *senses = &agent->stats->senses;
    Vec2 eye = agent->self->spot.position, ahead = vec2_scale(agent->turn.posted_facing, senses->cone_edge.x);
    Vec2 aside = vec2_scale(vec2_left(agent->turn.posted_facing), senses->cone_edge.y);
    return (SightQuery){.agent = agent,
                        .senses = senses,
                        .left_of_cone = {eye, vec2_left(vec2_add(ahead, aside))},
                        .right_of_cone = {eye, vec2_left(vec2_sub(aside, ahead))},
                        .range = range,
                        .ranking = ranking,
                        .teams = stance_hostile_teams(agent),
                        .bodies = ENEMIES,
                        .best_rank = INFINITY};
}

// `distance` is the apparent distance.
static inline bool outside_cone(const SightQuery *query, Box box, double distance) {
    if (query->senses->fov >= 360 || distance <= query->senses->near)
        return false;
    bool left = contains_box(query->left_of_cone, box), right = contains_box(query->right_of_cone, box);
    if (query->senses->fov > 180)
        return left && right;
    // The edges of a very narrow cone run together, and leave a sliver straight behind as well.
    HalfPlane behind = {query->left_of_cone.through, vec2_scale(query->agent->turn.posted_facing, -1)};
    return left || right || contains_box(behind, box);
}

static bool outside_wedge(const SightQuery *query, Box box) {
    box = box_grown(box, query->overhang);
    return query->has_wedge &&
           (contains_box(query->outside_wedge[0], box) || contains_box(query->outside_wedge[1], box) ||
            contains_box(query->outside_wedge[2], box));
}

// Whether to switch from rays to the visible region. On a raw level, the floor plan does not say what is
// visible.
static bool has_too_many_misses(const SightQuery *query) {
    return !query->has_wedge && query->misses >= MAX_MISSES && !query->agent->world->map->collision;
}

static bool is_passed_over_as_level(const SightQuery *query, double lowest, double highest) {
    const Agent *agent = query->agent;
    if (!query->skips_own_level)
        return false;
    double own = height_of(agent->world->map->plane, agent_position(agent));
    return max_of(own - lowest, highest - own) <= agent->world->map->floors.max_step;
}

static double rank_of(const SightQuery *query, double distance, double seems, double hp) {
    return query->ranking == RANK_BY_HP ? hp : query->ranking == RANK_BY_DISTANCE ? distance : seems;
}

static bool would_be_best(const SightQuery *query, double rank, const Entity *entity) {
    return !query->best || rank < query->best_rank || (rank == query->best_rank && entity < query->best);
}

static int *listed_by_of(const SightQuery *query, const Entity *entity) {
    return &query->listing->listed_by[entity - query->agent->world->entities];
}

static bool has_line_of_sight(const Agent *agent, Entity *to) {
    World *world = agent->world;
    Entity *from = agent->self;
    Vec2 eye = world_spot(world, from).position, seen = world_spot(world, to).position;
    if (world_rooms_meet(eye, from->room, seen, to->room))
        return true;
    Placement looker = world_placement(world, from), other = world_placement(world, to);
    return line_of_sight(world->work, world->map, &looker, agent->stats->senses.eye_height, &other);
}

static void test_entity(SightQuery *query, Entity *other) {
    Agent *agent = query->agent;
    double visibility = visibility_of(other);
    double distance =
        vec3_distance_within(agent_position(agent), other->body->position, query->range * visibility);
    double seems = apparent(distance, visibility);
    if (seems > query->range || other->alive == query->of_corpses || other->body->hidden)
        return;
    double rank = rank_of(query, distance, seems, other->hp);
    double height = height_of(agent->world->map->plane, other->body->position);
    Box place = {other->spot.position, other->spot.position};
    if (!would_be_best(query, rank, other) ||
        (query->listing && *listed_by_of(query, other) == query->listing->query_id) ||
        outside_cone(query, place, seems) || outside_wedge(query, place) ||
        is_passed_over_as_level(query, height, height))
        return;
    if (!query->senses->through_walls && !has_line_of_sight(agent, other)) {
        query->misses++;
    } else if (query->listing) {
        *listed_by_of(query, other) = query->listing->query_id;
        PUSH(agent->world->work, &query->listing->found, other);
    } else {
        query->best = other;
        query->best_rank = rank;
    }
}

static bool is_in_view(Agent *agent, Entity *other, double range, bool as_corpse) {
    SightQuery query = sight_query(agent, range, RANK_BY_DISTANCE);
    query.of_corpses = as_corpse;
    test_entity(&query, other);
    return query.best;
}

bool sight_sees(Agent *agent, Entity *other, double range) {
    return (notices_enemies(agent) || other == agent->sense.target ||
            contacts_stance(agent, other) != STANCE_ENEMY) &&
           is_in_view(agent, other, range, false);
}

bool sight_sees_corpse(Agent *agent, Entity *corpse, double range) {
    return is_in_view(agent, corpse, range, true);
}

bool sight_sees_as_target(Agent *agent, Entity *target) {
    return is_in_view(agent, target, agent->stats->senses.lose_sight, false);
}

bool sight_covers(Agent *agent, const Placement *place) {
    World *world = agent->world;
    SightQuery query = sight_query(agent, agent->stats->senses.lose_sight, RANK_NONE);
    Placement self = world_placement(world, agent->self);
    double distance = point_distance(self.point, place->point);
    return distance <= query.range &&
           !outside_cone(&query, (Box){place->point.at, place->point.at}, distance) &&
           (query.senses->through_walls ||
            line_of_sight(world->work, world->map, &self, query.senses->eye_height, place));
}

// Returns the least distance to a body under the node; infinity if the query wants none there.
static inline double distance_to_node(const SightQuery *query, const SpatialIndex *spatial, int index) {
    const Agent *agent = query->agent;
    if (!teams_match(agent->world, spatial->summaries[index].unhidden_teams, agent->self->team, query->teams))
        return INFINITY;
    double range = spatial->visibilities ? query->range * spatial->visibilities[index].most : query->range;
    return spatial_distance(agent->world, spatial, index, agent_position(agent), range);
}

static bool outside_region(const SightQuery *query, const SpatialIndex *spatial, int index) {
    const Sphere *region = query->region;
    return region && spatial_distance(query->agent->world, spatial, index, region->centre, region->radius) >
                         region->radius;
}

static bool is_wholly_in_cone(const SightQuery *query, Box box) {
    if (query->senses->fov >= 360)
        return true;
    // A wider cone has a notch, which may cut into a box between its corners.
    bool inside = query->senses->fov <= 180 || vec2_equal(box.low, box.high);
    for (int i = 0; inside && i < 4; i++) {
        Vec2 corner = {i % 2 ? box.low.x : box.high.x, i / 2 ? box.low.y : box.high.y};
        inside = !outside_cone(query, (Box){corner, corner}, INFINITY);
    }
    return inside;
}

static bool is_one_point(const SpatialIndex *spatial, const BoxNode *node) {
    const SpatialSummary *summary = &spatial->summaries[node - spatial->tree.nodes];
    return vec2_equal(node->box.low, node->box.high) && summary->lowest == summary->highest;
}

static bool is_wholly_in_the_open(const SightQuery *query, const SpatialIndex *spatial, const BoxNode *node) {
    Agent *agent = query->agent;
    if (query->senses->through_walls)
        return true;
    // Walls say nothing of which floor a body is on.
    if (map_is_navmesh(agent->world->map) && !is_one_point(spatial, node))
        return false;
    if (vec2_equal(node->box.low, node->box.high))
        return has_line_of_sight(agent, spatial->members[spatial->tree.items[node->first]]);
    Vec2 half = vec2_scale(vec2_sub(node->box.high, node->box.low), 0.5);
    return map_is_floor(agent->world->map, world_spot(agent->world, agent->self)) &&
           walls_are_clear(agent->world->work, agent->world->map,
                           (Segment){agent->self->spot.position, vec2_add(node->box.low, half)},
                           vec2_length(half) + 2 * SMALLEST_RADIUS);
}

// Returns false if the node's members must be tested one by one.
static bool count_whole_node(SightQuery *query, const SpatialIndex *spatial, int index) {
    const Agent *agent = query->agent;
    const BoxNode *node = &spatial->tree.nodes[index];
    const SpatialSummary *summary = &spatial->summaries[index];
    bool whole = node->second && summary->unhidden_teams.count == ONE_TEAM &&
                 teams_match(agent->world, summary->unhidden_teams, agent->self->team, ENEMIES) &&
                 apparent(spatial_farthest(agent->world, spatial, index, agent_position(agent)),
                          spatial_visibility(spatial, index).least) <= query->range &&
                 is_wholly_in_cone(query, node->box) && is_wholly_in_the_open(query, spatial, node);
    query->counted += whole ? summary->unhidden : 0;
    return whole;
}

static void search_node(SightQuery *query, const SpatialIndex *spatial, int index, double distance) {
    const BoxNode *node = &spatial->tree.nodes[index];
    const SpatialSummary *summaries = spatial->summaries;
    double seems = spatial->visibilities ? apparent(distance, spatial->visibilities[index].most) : distance;
    if (seems > query->range ||
        !would_be_best(query, rank_of(query, distance, seems, summaries[index].least_hp),
                       summaries[index].first) ||
        outside_cone(query, node->box, seems) || outside_wedge(query, node->box) ||
        has_too_many_misses(query) || outside_region(query, spatial, index) ||
        is_passed_over_as_level(query, summaries[index].lowest, summaries[index].highest))
        return;
    work_spend(query->agent->world->work, 8);
    if (query->only_counts && count_whole_node(query, spatial, index))
        return;
    if (!node->second) {
        for (int i = node->first; i < node->first + node->count; i++) {
            Entity *other = spatial->members[spatial->tree.items[i]];
            if ((query->bodies & (1U << contacts_stance(query->agent, other))) &&
                (other != query->agent->sense.target || query->only_counts))
                test_entity(query, other);
        }
        return;
    }
    int children[2] = {index + 1, node->second};
    double distances[2] = {distance_to_node(query, spatial, children[0]),
                           distance_to_node(query, spatial, children[1])};
    int better = rank_of(query, distances[1], distances[1], summaries[children[1]].least_hp) <
                 rank_of(query, distances[0], distances[0], summaries[children[0]].least_hp);
    if (distances[better] < INFINITY)
        search_node(query, spatial, children[better], distances[better]);
    if (distances[!better] < INFINITY)
        search_node(query, spatial, children[!better], distances[!better]);
}

// Searches only the visible region, a wedge at a time, so a crowd behind a wall costs no more than one enemy.
static void search_visible_region(SightQuery *query, const SpatialIndex *spatial) {
    World *world = query->agent->world;
    const Mesh *mesh = &world->map->mesh;
    Spot eye = world_spot(world, query->agent->self);
    if (!mesh_passable(mesh, eye.triangle, PASS_SIGHT))
        return;
    double range = min_of(query->range * spatial_visibility(spatial, 0).most,
                          query->ranking == RANK_BY_DISTANCE ? query->best_rank : INFINITY);

    double distance = distance_to_node(query, spatial, 0);
    query->has_wedge = true;
    query->overhang = spatial->summaries[0].widest + world->map->floors.tolerance;
    if (map_is_navmesh(world->map)) {
        eye.position = lattice_position(eye.exact);
        query->overhang = placement_overhang(world->map, query->overhang);
    }
    Visibility *view = &spatial_scratch(world)->view;
    visibility_cones(world->work, world->map, eye, range + 2 * query->overhang, view);
    for (int i = 0; i < view->cones.count; i++) {
        ViewCone cone = view->cones.items[i];
        Segment end =
            cone.edge == NONE ? (Segment){eye.position, eye.position} : edge_segment(mesh, cone.edge);
        query->outside_wedge[0] =
            half_plane_left_of(lattice_position(mesh->vertices[cone.right]), eye.position);
        query->outside_wedge[1] =
            half_plane_left_of(eye.position, lattice_position(mesh->vertices[cone.left]));
        query->outside_wedge[2] = half_plane_left_of(end.to, end.from);
        search_node(query, spatial, 0, distance);
    }
}

// The visible region leaves out what shows across a ledge or on a crate. Those enemies are at other heights,
// and get a search of their own, which also stops after MAX_MISSES.
static void search_other_levels(SightQuery *query, const SpatialIndex *spatial) {
    query->has_wedge = false;
    query->skips_own_level = true;
    query->misses = 0;
    search_node(query, spatial, 0, distance_to_node(query, spatial, 0));
}

static void begin_listing(SightQuery *query) {
    World *world = query->agent->world;
    QueryScratch *scratch = query->listing = spatial_scratch(world);
    if (scratch->query_id++ == 0)
        scratch->listed_by = NEW(world->work, int, world->entity_count);
    scratch->found.count = 0;
}

// The target is left out of the search, because the target has a range of its own: `lose_sight`.
static void search_all_but_target(SightQuery *query, const SpatialIndex *spatial) {
    if (spatial->tree.node_count > 0)
        search_node(query, spatial, 0, distance_to_node(query, spatial, 0));
    if (!has_too_many_misses(query))
        return;
    search_visible_region(query, spatial);
    if (map_is_navmesh(query->agent->world->map))
        search_other_levels(query, spatial);
}

static Entity *search_enemies(Agent *agent, Ranking ranking) {
    SightQuery query = sight_query(agent, agent->stats->senses.sight, ranking);
    search_all_but_target(&query, spatial_index(agent->world));
    return query.best;
}

static EntityList *list_living(Agent *agent, TeamStance stance, const Sphere *region) {
    SightQuery query = sight_query(agent, agent->stats->senses.sight, RANK_NONE);
    query.region = region;
    if (stance != STANCE_ENEMY)
        query.teams = query.bodies = 1U << stance;
    begin_listing(&query);
    if (stance != STANCE_ENEMY || notices_enemies(agent))
        search_all_but_target(&query, spatial_index(agent->world));
    return &query.listing->found;
}

const EntityList *sight_list(Agent *agent, TeamStance stance, Sphere region) {
    return list_living(agent, stance, &region);
}

const EntityList *sight_list_corpses(Agent *agent, Sphere region) {
    SightQuery query = sight_query(agent, agent->stats->senses.sight, RANK_NONE);
    query.region = &region;
    query.teams = query.bodies = EVERYONE;
    query.of_corpses = true;
    begin_listing(&query);
    search_all_but_target(&query, spatial_corpse_index(agent->world));
    return &query.listing->found;
}

Entity *sight_most_exposed(Agent *agent) {
    return search_enemies(agent, RANK_BY_APPARENT_DISTANCE);
}

static bool sees_target_as_enemy(const Agent *agent) {
    return agent->sense.target_visible && stance_is_living_enemy(agent, agent->sense.target);
}

Entity *sight_best_enemy(Agent *agent, Ranking ranking) {
    CachedSightQuery *cached = ranking == RANK_BY_HP ? &agent->sense.weakest : &agent->sense.nearest;
    Entity *target = agent->sense.target;
    if (!notices_enemies(agent))
        return sees_target_as_enemy(agent) ? target : NULL;
    if (!cached->is_valid || cached->target != target)
        *cached = (CachedSightQuery){true, target, search_enemies(agent, ranking)};
    if (!sees_target_as_enemy(agent))
        return cached->best;
    if (!cached->best)
        return target;
    int lead = ranking == RANK_BY_HP
                   ? compare_numbers(cached->best->hp, target->hp)
                   : compare_numbers(vec3_distance(agent_position(agent), cached->best->body->position),
                                     vec3_distance(agent_position(agent), target->body->position));
    return lead > 0 || (lead == 0 && target < cached->best) ? target : cached->best;
}

const EntityList *sight_all_enemies(Agent *agent) {
    EntityList *found = list_living(agent, STANCE_ENEMY, NULL);
    if (sees_target_as_enemy(agent))
        PUSH(agent->world->work, found, agent->sense.target);
    return found;
}

int sight_count_enemies(Agent *agent) {
    if (!notices_enemies(agent))
        return sees_target_as_enemy(agent);
    SightQuery query = sight_query(agent, agent->stats->senses.sight, RANK_NONE);
    const SpatialIndex *spatial = spatial_index(agent->world);
    begin_listing(&query);
    query.only_counts = true;
    search_node(&query, spatial, 0, distance_to_node(&query, spatial, 0));
    if (has_too_many_misses(&query))
        return sight_all_enemies(agent)->count;
    Entity *target = agent->sense.target;
    bool counted_target = stance_is_living_enemy(agent, target) && sight_sees(agent, target, query.range);
    return query.counted + query.listing->found.count - counted_target + sees_target_as_enemy(agent);
}
