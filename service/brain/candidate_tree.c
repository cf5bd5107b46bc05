#include "service/brain/candidate_tree.h"

#include "service/brain/pick_facts.h"
#include "service/pick/pick_scratch.h"
#include "service/pick/subject.h"

CandidateTree *candidate_tree_of(World *world, const SpatialIndex *bodies, const ObjectIndex *objects) {
    CandidateTree **slot = &pick_scratch(world)->trees;
    while (*slot && ((*slot)->bodies != bodies || (*slot)->objects != objects))
        slot = &(*slot)->next;
    if (!*slot) {
        const BoxTree *tree = bodies ? &bodies->tree : &objects->tree;
        *slot = NEW(world->work, CandidateTree, 1);
        **slot = (CandidateTree){tree, bodies, objects, world->map->plane,
                                 .outlines = NEW(world->work, NodeOutline, tree->node_count)};
    }
    return *slot;
}

Subject candidate_tree_member(const CandidateTree *tree, int member) {
    if (!tree->bodies)
        return subject_of_object(&tree->objects->items[member], tree->objects->items[member].position);
    Entity *entity = tree->bodies->members[member];
    return subject_of_body(entity, entity->body->position, true);
}

// An index lists its bodies in the order of their ids.
bool candidate_tree_precedes(const CandidateTree *tree, int one, int other) {
    return tree->bodies ? one < other
                        : strcmp(tree->objects->items[one].id, tree->objects->items[other].id) < 0;
}

static NodeOutline join(const CandidateTree *tree, NodeOutline a, NodeOutline b) {
    if (!a.is_known)
        return b;
    Span heights = span_with(span_with(a.extent.heights, b.extent.heights.enter), b.extent.heights.leave);
    return (NodeOutline){{box_union(a.extent.box, b.extent.box), heights, 0},
                         candidate_tree_precedes(tree, a.first, b.first) ? a.first : b.first,
                         true};
}

const NodeOutline *candidate_tree_outline(Work *work, CandidateTree *tree, int index) {
    const BoxNode *node = &tree->tree->nodes[index];
    NodeOutline *outline = &tree->outlines[index];
    if (outline->is_known)
        return outline;
    work_spend(work, node->second ? 2 : 2 * node->count);
    if (node->second)
        *outline = join(tree, *candidate_tree_outline(work, tree, index + 1),
                        *candidate_tree_outline(work, tree, node->second));
    for (int i = node->first; !node->second && i < node->first + node->count; i++) {
        int member = tree->tree->items[i];
        Point point = point_of(tree->plane, candidate_tree_member(tree, member).position);
        *outline = join(tree, *outline,
                        (NodeOutline){{{point.at, point.at}, {point.height, point.height}, 0}, member, true});
    }
    return outline;
}

static Span range_of(Agent *reader, const CandidateTree *tree, NodeRange *ranges, int index,
                     const Term *term) {
    const BoxNode *node = &tree->tree->nodes[index];
    if (ranges[index].is_known)
        return ranges[index].values;
    work_spend(reader->world->work, node->second ? 2 : 4 * node->count);
    Span values = EMPTY_SPAN;
    if (node->second) {
        Span second = range_of(reader, tree, ranges, node->second, term);
        values =
            span_with(span_with(range_of(reader, tree, ranges, index + 1, term), second.enter), second.leave);
    }
    for (int i = node->first; !node->second && i < node->first + node->count; i++) {
        Subject it = candidate_tree_member(tree, tree->tree->items[i]);
        reader->picks.it = &it;
        values = span_with(values, pick_term_value(reader, term));
        reader->picks.it = NULL;
    }
    ranges[index] = (NodeRange){values, true};
    return values;
}

// Returns NULL if the tree has no room for another term.
static NodeRange *ranges_of(Work *work, CandidateTree *tree, const Term *term) {
    for (int i = 0; i < tree->term_count; i++) {
        const Term *known = tree->terms[i].term;
        if (known->op == term->op &&
            (term->op == OP_PICK_FACT ? known->right == term->right : known->key == term->key))
            return tree->terms[i].ranges;
    }
    if (tree->term_count == MAX_RANGED_TERMS)
        return NULL;
    tree->terms[tree->term_count].term = term;
    return tree->terms[tree->term_count++].ranges = NEW(work, NodeRange, tree->tree->node_count);
}

Span candidate_tree_range(const Agent *agent, CandidateTree *tree, int node, const Term *term) {
    NodeRange *ranges = ranges_of(agent->world->work, tree, term);
    if (!ranges)
        return (Span){-INFINITY, INFINITY};
    if (ranges[node].is_known)
        return ranges[node].values;
    // The reader is none of the members, so a range is the same whichever agent asks first.
    Agent reader = {.world = agent->world, .map = agent->map};
    return range_of(&reader, tree, ranges, node, term);
}
