// The bodies or objects of a spatial index, as a pick's candidates. For each node of the index, it gives the
// range of what an expression may read of the members under that node. The ranges are worked out on first
// use, and the agents of a batch share them.
#pragma once

#include "service/model/object_index.h"
#include "service/pick/places.h"
#include "service/sense/spatial_index.h"

// How many terms' ranges a tree remembers. Any other term may have any value.
enum { MAX_RANGED_TERMS = 32 };

typedef struct {
    Extent extent;
    int first; // the member with the lowest id
    bool is_known;
} NodeOutline;

typedef struct {
    Span values;
    bool is_known;
} NodeRange;

typedef struct CandidateTree {
    const BoxTree *tree;
    const SpatialIndex *bodies; // one of these two is NULL
    const ObjectIndex *objects;
    Plane plane;
    NodeOutline *outlines; // by node
    struct {
        const Term *term;
        NodeRange *ranges; // by node
    } terms[MAX_RANGED_TERMS];
    int term_count;
    struct CandidateTree *next;
} CandidateTree;

// Give one of the two indexes.
CandidateTree *candidate_tree_of(World *world, const SpatialIndex *bodies, const ObjectIndex *objects);

// Returns the member as an agent that sensed it would know it.
Subject candidate_tree_member(const CandidateTree *tree, int member);

// Whether the one member has a lower id than the other.
bool candidate_tree_precedes(const CandidateTree *tree, int one, int other);

const NodeOutline *candidate_tree_outline(Work *work, CandidateTree *tree, int index);

// The term reads the state of `it`: a tag, an effect, a variable or its HP. The range does not hold for an
// agent that reads its own state.
Span candidate_tree_range(const Agent *agent, CandidateTree *tree, int node, const Term *term);
