// A branch and bound search down a spatial index. Its nodes and members are visited in the order of an upper
// bound on their score.
#include "service/brain/candidate_search.h"

#include "service/brain/bounds.h"
#include "service/brain/candidate_tree.h"
#include "service/brain/evaluate.h"
#include "service/pick/subject.h"

// Up to this many candidates are listed.
enum { FEW_CANDIDATES = 48 };

// After this many bodies turn out to be unseen, it is cheaper to list those that are seen.
enum { MAX_UNSEEN = 16 };

// A node that is this many times wider than the range gets no bounds, which would be work for all its
// members.
enum { WIDEST_BOUNDED = 8 };

typedef struct {
    Agent *agent;
    const CandidateSearch *search;
    CandidateTree *tree;
    Heap *order; // a node is an item of 0 or more, and a member m is -1 - m
    Subject it;
    int unseen;
    int best; // a member, or NONE
    double best_score;
} TreeSearch;

static bool needs_sight(const TreeSearch *run) {
    return run->tree->bodies && run->search->among != AMONG_ALLIES;
}

static bool is_near(const Agent *agent, Box box, Vec3 centre, double range) {
    Vec2 at = agent_ground_of(agent, centre);
    return vec2_distance(at, box_nearest(box, at)) <= range + TOLERANCE;
}

static bool may_hold_candidates(const TreeSearch *run, int node) {
    const Agent *agent = run->agent;
    const SpatialIndex *bodies = run->tree->bodies;
    Among among = run->search->among;
    Box box = run->tree->tree->nodes[node].box;
    work_spend(agent->world->work, 2);
    if (!is_near(agent, box, run->search->region.centre, run->search->region.radius))
        return false;
    if (!needs_sight(run))
        return !bodies || teams_match(agent->world, bodies->summaries[node].teams, agent->self->team, ALLIES);
    Stances teams = among == AMONG_ENEMIES    ? stance_hostile_teams(agent)
                    : among == AMONG_NEUTRALS ? NEUTRALS
                                              : EVERYONE;
    return teams_match(agent->world, bodies->summaries[node].unhidden_teams, agent->self->team, teams) &&
           is_near(agent, box, agent_position(agent),
                   agent->stats->senses.sight * spatial_visibility(bodies, node).most);
}

// Stops counting once there are more than `enough`.
static int count_roughly(const TreeSearch *run, int index, int enough) {
    const BoxNode *node = &run->tree->tree->nodes[index];
    if (!may_hold_candidates(run, index))
        return 0;
    if (!node->second)
        return node->count;
    int count = count_roughly(run, index + 1, enough);
    return count > enough ? count : count + count_roughly(run, node->second, enough - count);
}

// Makes the member `it`. Returns false if it is no candidate, or is one that the caller lists.
static bool present(TreeSearch *run, int member) {
    Agent *agent = run->agent;
    Subject *it = &run->it;
    Sphere region = run->search->region;
    *it = candidate_tree_member(run->tree, member);
    if (it->entity)
        return it->entity != agent->self && it->entity != agent->sense.target &&
               contacts_group_of(agent, it->entity) == run->search->among &&
               vec3_distance(region.centre, it->position) <= region.radius;
    it->position = objects_position(agent->world, it->object, agent_position(agent));
    return objects_is_listed(agent->world, it->object, region.centre, region.radius);
}

// A tie goes to the lowest id.
static bool beats_best(const TreeSearch *run, double score, int member) {
    return run->best == NONE || score > run->best_score ||
           (score == run->best_score && candidate_tree_precedes(run->tree, member, run->best));
}

static void queue(TreeSearch *run, Candidate candidate, int first, int item) {
    double most = expression_bounds(run->agent, run->search->score, candidate).leave;
    if (beats_best(run, most, first) && !expression_is_ruled_out(run->agent, run->search->where, candidate))
        heap_push(run->agent->world->work, run->order, -most, item);
}

static void queue_node(TreeSearch *run, int node);

static void open_node(TreeSearch *run, int index) {
    const BoxNode *node = &run->tree->tree->nodes[index];
    if (node->second) {
        queue_node(run, index + 1);
        queue_node(run, node->second);
    }
    for (int i = node->first; !node->second && i < node->first + node->count; i++) {
        int member = run->tree->tree->items[i];
        work_spend(run->agent->world->work, 2);
        if (present(run, member))
            queue(run, (Candidate){.seen_by = NONE}, member, -1 - member);
    }
}

static void queue_node(TreeSearch *run, int node) {
    Agent *agent = run->agent;
    if (!may_hold_candidates(run, node))
        return;
    double range =
        min_of(run->search->region.radius, needs_sight(run) ? agent->stats->senses.sight : INFINITY);
    if (box_longer_side(run->tree->tree->nodes[node].box) > WIDEST_BOUNDED * range) {
        open_node(run, node);
        return;
    }
    NodeOutline outline = *candidate_tree_outline(agent->world->work, run->tree, node);
    present(run, outline.first);
    Extent *extent = &outline.extent;
    // A flat map's markers are all at the agent's height.
    if (run->it.object && objects_lacks_height(agent->world, run->it.object))
        extent->heights = span_with(EMPTY_SPAN, height_of(agent->map->plane, run->it.position));
    // Members on one spot get exact distances, so that a tie between them need not be searched.
    bool is_one_spot =
        vec2_equal(extent->box.low, extent->box.high) && extent->heights.enter == extent->heights.leave;
    queue(run, (Candidate){is_one_spot ? NULL : extent, NONE, run->tree, node}, outline.first, node);
}

static void weigh(TreeSearch *run, int member) {
    present(run, member);
    if (needs_sight(run) && !contacts_sees(run->agent, run->it.entity)) {
        run->unseen++;
        return;
    }
    if (!run->search->accepts(run->search->context))
        return;
    double score = expression_value(run->agent, run->search->score, 0);
    if (beats_best(run, score, member)) {
        run->best = member;
        run->best_score = score;
    }
}

static TreeSearch begin(Agent *agent, const CandidateSearch *search, const SpatialIndex *bodies,
                        const ObjectIndex *objects) {
    return (TreeSearch){agent, search, candidate_tree_of(agent->world, bodies, objects),
                        &pick_scratch(agent->world)->order, .best = NONE};
}

static bool has_many(const TreeSearch *run) {
    return count_roughly(run, 0, FEW_CANDIDATES) > FEW_CANDIDATES;
}

static void find_best(TreeSearch *run) {
    Agent *agent = run->agent;
    const Subject *it = agent->picks.it;
    agent->picks.it = &run->it;
    run->order->count = 0;
    queue_node(run, 0);
    while (run->order->count > 0 && run->unseen < MAX_UNSEEN &&
           (run->best == NONE || -run->order->items->key >= run->best_score)) {
        HeapEntry next = heap_pop(run->order);
        int first = next.item < 0 ? -1 - next.item : run->tree->outlines[next.item].first;
        if (beats_best(run, -next.key, first))
            (next.item < 0 ? weigh : open_node)(run, next.item < 0 ? first : next.item);
    }
    agent->picks.it = it;
}

static bool shortlist_bodies(Agent *agent, const CandidateSearch *search) {
    World *world = agent->world;
    if (world->entity_count <= FEW_CANDIDATES)
        return false;
    const SpatialIndex *bodies =
        search->among == AMONG_DEAD ? spatial_corpse_index(world) : spatial_index(world);
    TreeSearch run = begin(agent, search, bodies, NULL);
    if (bodies->tree.node_count == 0 || !has_many(&run))
        return false;
    find_best(&run);
    if (run.unseen == MAX_UNSEEN)
        return false;
    Entity *sensed[2];
    int count = 0;
    if (run.best != NONE)
        sensed[count++] = bodies->members[run.best];
    if (search->among == AMONG_ALLIES)
        sensed[count++] = agent->self;
    contacts_list_with(agent, search->among, search->region, &(EntityList){.items = sensed, .count = count},
                       &pick_scratch(world)->contacts);
    return true;
}

static bool shortlist_objects(Agent *agent, const CandidateSearch *search) {
    World *world = agent->world;
    const ObjectIndex *indexes[] = {world->objects, world->snapshot->map->markers};
    TreeSearch runs[COUNT_OF(indexes)];
    int count = 0;
    bool is_worthwhile = false;
    for (int i = 0; i < COUNT_OF(indexes); i++) {
        if (!indexes[i])
            continue;
        runs[count] = begin(agent, search, NULL, indexes[i]);
        is_worthwhile |= has_many(&runs[count++]);
    }
    for (TreeSearch *run = runs; is_worthwhile && run < runs + count; run++) {
        find_best(run);
        if (run->best != NONE)
            PUSH(world->work, &pick_scratch(world)->objects, &run->tree->objects->items[run->best]);
    }
    return is_worthwhile;
}

bool candidate_search_shortlist(Agent *agent, const CandidateSearch *search) {
    return (search->among == AMONG_OBJECTS ? shortlist_objects : shortlist_bodies)(agent, search);
}
