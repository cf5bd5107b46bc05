#include "service/nav/bake/stitch.h"

#include <stdlib.h>

// Splitting a sliver can leave another crack, though seldom.
enum { MAX_ROUNDS = 4 };

// An edge with its ends in order, so that its twin sorts beside it.
typedef struct {
    Tip low, high;
    int edge;
    bool is_reversed;
} Seam;

// Where an edge is to be split.
typedef struct {
    int edge;
    double along;
    Tip tip;
} Notch;

typedef LIST(Notch) NotchList;

typedef struct {
    const Notch *first;
    int count;
} NotchRun;

static int compare_lines(const Seam *a, const Seam *b) {
    int order = lattice_compare(&a->low.at, &b->low.at);
    return order ? order : lattice_compare(&a->high.at, &b->high.at);
}

static int compare_seams(const void *left, const void *right) {
    const Seam *a = left, *b = right;
    int order = compare_lines(a, b);
    order = order ? order : compare_numbers(a->low.height + a->high.height, b->low.height + b->high.height);
    return order ? order : a->edge - b->edge;
}

static void pair_seams(Work *work, const Seam *seams, int count, double most, int *twins) {
    for (const Seam *seam = seams; seam < seams + count; seam++) {
        for (const Seam *other = seam + 1;
             twins[seam->edge] == NONE && other < seams + count && compare_lines(seam, other) == 0 &&
             other->low.height + other->high.height - seam->low.height - seam->high.height <= 2 * most;
             other++) {
            work_spend(work, 1);
            if (twins[other->edge] == NONE && other->is_reversed != seam->is_reversed &&
                fabs(other->low.height - seam->low.height) <= most &&
                fabs(other->high.height - seam->high.height) <= most) {
                twins[seam->edge] = other->edge;
                twins[other->edge] = seam->edge;
            }
        }
    }
}

static int *find_twins(Work *work, const Facets *facets, Leeway leeway) {
    int count = 3 * facets->count, *twins = NEW(work, int, count);
    Seam *seams = NEW(work, Seam, count);
    for (int edge = 0; edge < count; edge++) {
        Tip from = facets_start(facets, edge), to = facets_end(facets, edge);
        seams[edge] = lattice_compare(&from.at, &to.at) < 0 ? (Seam){from, to, edge, false}
                                                            : (Seam){to, from, edge, true};
        twins[edge] = NONE;
    }
    qsort(seams, (size_t)count, sizeof *seams, compare_seams);
    // Edges that are level with each other come before those that are a step apart.
    pair_seams(work, seams, count, leeway.across, twins);
    pair_seams(work, seams, count, leeway.step + leeway.across, twins);
    return twins;
}

static void try_notch(Work *work, const Facets *facets, int edge, Tip tip, Leeway leeway,
                      NotchList *notches) {
    Segment line = facets_segment(facets, edge);
    Vec2 run = vec2_sub(line.to, line.from), offset = vec2_sub(lattice_position(tip.at), line.from);
    double along = vec2_dot(offset, run) / vec2_dot(run, run),
           from_height = facets_start(facets, edge).height;
    double height = from_height + along * (facets_end(facets, edge).height - from_height);
    for (int own = edge - edge % 3; own < edge - edge % 3 + 3; own++)
        if (lattice_equal(facets_start(facets, own).at, tip.at))
            return;
    if (along > 0 && along < 1 && fabs(vec2_cross(run, offset)) <= leeway.across * vec2_length(run) &&
        fabs(height - tip.height) <= leeway.step + leeway.across)
        PUSH(work, notches, (Notch){edge, along, {tip.at, height}});
}

static int compare_notches(const void *left, const void *right) {
    const Notch *a = left, *b = right;
    int order = a->edge != b->edge ? a->edge - b->edge : compare_numbers(a->along, b->along);
    return order ? order : lattice_compare(&a->tip.at, &b->tip.at);
}

// Sorted, each once.
static NotchList find_notches(Work *work, const Facets *facets, const int *twins, Leeway leeway) {
    IntList open = {0};
    LIST(Box) boxes = {0};
    for (int edge = 0; edge < 3 * facets->count; edge++) {
        if (twins[edge] == NONE) {
            PUSH(work, &open, edge);
            PUSH(work, &boxes, box_around(facets_segment(facets, edge)));
        }
    }
    BoxTree tree = box_tree_build(work, &work->arena, boxes.items, boxes.count);
    NotchList notches = {0};
    for (int index = 0; index < open.count; index++) {
        int edge = open.items[index];
        Segment line = facets_segment(facets, edge);
        BoxScan scan;
        box_scan_begin(&scan, work, &tree, line, leeway.across);
        for (int found; (found = box_scan_next(&scan)) != NONE; work_spend(work, 4)) {
            Segment other = facets_segment(facets, open.items[found]);
            if (vec2_dot(vec2_sub(line.to, line.from), vec2_sub(other.to, other.from)) >= 0)
                continue;
            try_notch(work, facets, edge, facets_start(facets, open.items[found]), leeway, &notches);
            try_notch(work, facets, edge, facets_end(facets, open.items[found]), leeway, &notches);
        }
    }
    if (notches.count > 0)
        qsort(notches.items, (size_t)notches.count, sizeof(Notch), compare_notches);
    int kept = 0;
    for (int i = 0; i < notches.count; i++)
        if (kept == 0 || compare_notches(&notches.items[kept - 1], &notches.items[i]) != 0)
            notches.items[kept++] = notches.items[i];
    notches.count = kept;
    return notches;
}

// Halves the facet at the middle notch of its most notched edge, until it has none.
static void add_split(Work *work, Facet facet, const NotchRun runs[3], Facets *parts) {
    int side = runs[1].count > runs[0].count;
    side = runs[2].count > runs[side].count ? 2 : side;
    if (runs[side].count == 0) {
        if (facet_winding(facet) > 0)
            PUSH(work, parts, facet);
        return;
    }
    NotchRun run = runs[side], before = {run.first, run.count / 2};
    NotchRun after = {run.first + before.count + 1, run.count - before.count - 1};
    Tip middle = run.first[before.count].tip, apex = facet.tips[(side + 2) % 3];
    add_split(work, (Facet){{facet.tips[side], middle, apex}},
              (NotchRun[]){before, {0}, runs[(side + 2) % 3]}, parts);
    add_split(work, (Facet){{middle, facet.tips[(side + 1) % 3], apex}},
              (NotchRun[]){after, runs[(side + 1) % 3], {0}}, parts);
}

int *stitch(Work *work, Facets *facets, Leeway leeway) {
    for (int round = 0;; round++) {
        int *twins = find_twins(work, facets, leeway);
        NotchList notches = round < MAX_ROUNDS ? find_notches(work, facets, twins, leeway) : (NotchList){0};
        if (notches.count == 0)
            return twins;
        Facets parts = {0};
        const Notch *next = notches.items;
        for (int facet = 0; facet < facets->count; facet++) {
            NotchRun runs[3];
            for (int side = 0; side < 3; side++)
                for (runs[side] = (NotchRun){next, 0};
                     next < notches.items + notches.count && next->edge == 3 * facet + side; next++)
                    runs[side].count++;
            add_split(work, facets->items[facet], runs, &parts);
        }
        *facets = parts;
    }
}
