#include "service/nav/bake/stitch.h"

#include <stdlib.h>

// Splitting a sliver can leave another T-junction, though seldom.
enum { MAX_ROUNDS = 4 };

// An edge with its ends in a canonical order, so that it sorts beside its twin.
typedef struct {
    FacetVertex low, high;
    int edge;
    bool is_reversed;
} SortedEdge;

// A point at which an edge must be split, because another edge ends there.
typedef struct {
    int edge;
    double along;
    FacetVertex vertex;
} TJunction;

typedef LIST(TJunction) JunctionList;

typedef struct {
    const TJunction *first;
    int count;
} JunctionRun;

static int compare_lines(const SortedEdge *a, const SortedEdge *b) {
    int order = lattice_compare(&a->low.at, &b->low.at);
    return order ? order : lattice_compare(&a->high.at, &b->high.at);
}

static int compare_edges(const void *left, const void *right) {
    const SortedEdge *a = left, *b = right;
    int order = compare_lines(a, b);
    order = order ? order : compare_numbers(a->low.height + a->high.height, b->low.height + b->high.height);
    return order ? order : a->edge - b->edge;
}

static void pair_edges(Work *work, const SortedEdge *edges, int count, double most, int *twins) {
    for (const SortedEdge *sorted = edges; sorted < edges + count; sorted++) {
        for (const SortedEdge *other = sorted + 1;
             twins[sorted->edge] == NONE && other < edges + count && compare_lines(sorted, other) == 0 &&
             other->low.height + other->high.height - sorted->low.height - sorted->high.height <= 2 * most;
             other++) {
            work_spend(work, 1);
            if (twins[other->edge] == NONE && other->is_reversed != sorted->is_reversed &&
                fabs(other->low.height - sorted->low.height) <= most &&
                fabs(other->high.height - sorted->high.height) <= most) {
                twins[sorted->edge] = other->edge;
                twins[other->edge] = sorted->edge;
            }
        }
    }
}

static int *find_twins(Work *work, const Facets *facets, WeldTolerance tolerance) {
    int count = 3 * facets->count, *twins = NEW(work, int, count);
    SortedEdge *edges = NEW(work, SortedEdge, count);
    for (int edge = 0; edge < count; edge++) {
        FacetVertex from = facets_start(facets, edge), to = facets_end(facets, edge);
        edges[edge] = lattice_compare(&from.at, &to.at) < 0 ? (SortedEdge){from, to, edge, false}
                                                            : (SortedEdge){to, from, edge, true};
        twins[edge] = NONE;
    }
    qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    // Edges that are level with each other are paired before edges that are a step apart.
    pair_edges(work, edges, count, tolerance.across, twins);
    pair_edges(work, edges, count, tolerance.step + tolerance.across, twins);
    return twins;
}

static void try_junction(Work *work, const Facets *facets, int edge, FacetVertex vertex,
                         WeldTolerance tolerance, JunctionList *junctions) {
    Segment line = facets_segment(facets, edge);
    Vec2 run = vec2_sub(line.to, line.from), offset = vec2_sub(lattice_position(vertex.at), line.from);
    double along = vec2_dot(offset, run) / vec2_dot(run, run),
           from_height = facets_start(facets, edge).height;
    double height = from_height + along * (facets_end(facets, edge).height - from_height);
    for (int own = edge - edge % 3; own < edge - edge % 3 + 3; own++)
        if (lattice_equal(facets_start(facets, own).at, vertex.at))
            return;
    if (along > 0 && along < 1 && fabs(vec2_cross(run, offset)) <= tolerance.across * vec2_length(run) &&
        fabs(height - vertex.height) <= tolerance.step + tolerance.across)
        PUSH(work, junctions, (TJunction){edge, along, {vertex.at, height}});
}

static int compare_junctions(const void *left, const void *right) {
    const TJunction *a = left, *b = right;
    int order = a->edge != b->edge ? a->edge - b->edge : compare_numbers(a->along, b->along);
    return order ? order : lattice_compare(&a->vertex.at, &b->vertex.at);
}

// Returns the T-junctions, sorted and without duplicates.
static JunctionList find_junctions(Work *work, const Facets *facets, const int *twins,
                                   WeldTolerance tolerance) {
    IntList open = {0};
    LIST(Box) boxes = {0};
    for (int edge = 0; edge < 3 * facets->count; edge++) {
        if (twins[edge] == NONE) {
            PUSH(work, &open, edge);
            PUSH(work, &boxes, box_around(facets_segment(facets, edge)));
        }
    }
    BoxTree tree = box_tree_build(work, &work->arena, boxes.items, boxes.count);
    JunctionList junctions = {0};
    for (int index = 0; index < open.count; index++) {
        int edge = open.items[index];
        Segment line = facets_segment(facets, edge);
        BoxScan scan;
        box_scan_begin(&scan, work, &tree, line, tolerance.across);
        for (int found; (found = box_scan_next(&scan)) != NONE; work_spend(work, 4)) {
            Segment other = facets_segment(facets, open.items[found]);
            if (vec2_dot(vec2_sub(line.to, line.from), vec2_sub(other.to, other.from)) >= 0)
                continue;
            try_junction(work, facets, edge, facets_start(facets, open.items[found]), tolerance, &junctions);
            try_junction(work, facets, edge, facets_end(facets, open.items[found]), tolerance, &junctions);
        }
    }
    if (junctions.count > 0)
        qsort(junctions.items, (size_t)junctions.count, sizeof(TJunction), compare_junctions);
    int kept = 0;
    for (int i = 0; i < junctions.count; i++)
        if (kept == 0 || compare_junctions(&junctions.items[kept - 1], &junctions.items[i]) != 0)
            junctions.items[kept++] = junctions.items[i];
    junctions.count = kept;
    return junctions;
}

// Splits the facet at the middle junction of the edge with the most junctions, and recurses until none is
// left.
static void add_split(Work *work, Facet facet, const JunctionRun runs[3], Facets *parts) {
    int side = runs[1].count > runs[0].count;
    side = runs[2].count > runs[side].count ? 2 : side;
    if (runs[side].count == 0) {
        if (facet_winding(facet) > 0)
            PUSH(work, parts, facet);
        return;
    }
    JunctionRun run = runs[side], before = {run.first, run.count / 2};
    JunctionRun after = {run.first + before.count + 1, run.count - before.count - 1};
    FacetVertex middle = run.first[before.count].vertex, apex = facet.verts[(side + 2) % 3];
    add_split(work, (Facet){{facet.verts[side], middle, apex}, facet.area},
              (JunctionRun[]){before, {0}, runs[(side + 2) % 3]}, parts);
    add_split(work, (Facet){{middle, facet.verts[(side + 1) % 3], apex}, facet.area},
              (JunctionRun[]){after, runs[(side + 1) % 3], {0}}, parts);
}

int *stitch(Work *work, Facets *facets, WeldTolerance tolerance) {
    for (int round = 0;; round++) {
        int *twins = find_twins(work, facets, tolerance);
        JunctionList junctions =
            round < MAX_ROUNDS ? find_junctions(work, facets, twins, tolerance) : (JunctionList){0};
        if (junctions.count == 0)
            return twins;
        Facets parts = {0};
        const TJunction *next = junctions.items;
        for (int facet = 0; facet < facets->count; facet++) {
            JunctionRun runs[3];
            for (int side = 0; side < 3; side++)
                for (runs[side] = (JunctionRun){next, 0};
                     next < junctions.items + junctions.count && next->edge == 3 * facet + side; next++)
                    runs[side].count++;
            add_split(work, facets->items[facet], runs, &parts);
        }
        *facets = parts;
    }
}
