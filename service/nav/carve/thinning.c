// A vertex is removed by collapsing one of its edges, if that turns no triangle over.
#include "service/nav/carve/thinning.h"

// A vertex with more edges is left, since each of them would have to be tried against the rest.
enum { MAX_DEGREE = 24 };

static bool can_collapse(const Triangulator *t, const int *edges, int count, int chosen) {
    Lattice target = edge_end(t->mesh, edges[chosen]);
    for (int i = 1; i < count - 1; i++)
        if (edge_side(t->mesh, edge_next(edges[(chosen + i) % count]), target) <= 0)
            return false;
    return true;
}

// Closes the gap that the edge's triangle leaves. `inner` is its side that has a neighbour round the vertex.
static void join_across(Triangulator *t, int inner, int outer) {
    int kept = t->twin[inner];
    t->twin[kept] = t->twin[outer];
    t->fixed[kept] = t->fixed[outer];
    if (t->twin[outer] != NONE)
        t->twin[t->twin[outer]] = kept;
    t->leaving[t->origin[kept]] = kept;
    t->leaving[t->origin[edge_next(kept)]] = edge_next(kept);
}

// Moves the last triangle into the place of one that is gone.
static void delete_triangle(Triangulator *t, int triangle) {
    int last = --t->mesh->triangle_count;
    t->labels[triangle] = t->labels[last];
    for (int i = 0; i < 3 && triangle != last; i++) {
        int from = 3 * last + i, to = 3 * triangle + i;
        t->origin[to] = t->origin[from];
        t->fixed[to] = t->fixed[from];
        t->twin[to] = t->twin[from];
        t->leaving[t->origin[to]] = to;
        if (t->twin[to] != NONE)
            t->twin[t->twin[to]] = to;
    }
    for (int i = 0; i < t->unchecked.count; i++)
        if (t->unchecked.items[i] / 3 == last)
            t->unchecked.items[i] += 3 * (triangle - last);
}

static void collapse(Triangulator *t, const int *edges, int count, int chosen) {
    int edge = edges[chosen], twin = t->twin[edge], target = t->origin[twin];
    for (int i = 1; i < count - 1; i++) {
        int moved = edges[(chosen + i) % count];
        t->origin[moved] = target;
        PUSH(t->work, &t->unchecked, moved);
    }
    t->leaving[t->origin[edge]] = NONE;
    work_spend(t->work, 2 * (int64_t)count);
    join_across(t, edge_previous(edge), edge_next(edge));
    join_across(t, edge_next(twin), edge_previous(twin));
    delete_triangle(t, (edge > twin ? edge : twin) / 3);
    delete_triangle(t, (edge > twin ? twin : edge) / 3);
    triangulator_restore_delaunay(t, false);
}

// Returns true if the vertex shapes nothing, but no edge of it can collapse yet.
static bool try_removing(Triangulator *t, int vertex) {
    int edges[MAX_DEGREE], count = 0, borders[2], border_count = 0;
    for (int edge = t->leaving[vertex]; count == 0 || edge != edges[0]; edge = t->twin[edge_previous(edge)]) {
        if (edge == NONE || count == MAX_DEGREE || (t->fixed[edge] && border_count == 2))
            return false;
        if (t->fixed[edge])
            borders[border_count++] = edge;
        edges[count++] = edge;
    }
    work_spend(t->work, count);
    if (border_count == 1 ||
        (border_count == 2 && edge_side(t->mesh, borders[0], edge_end(t->mesh, borders[1])) != 0))
        return false;
    for (int i = 0; i < count; i++) {
        if ((border_count == 0 || t->fixed[edges[i]]) && can_collapse(t, edges, count, i)) {
            collapse(t, edges, count, i);
            return false;
        }
    }
    return true;
}

void thinning_run(Triangulator *t, IntList *vertices) {
    for (int pass = 0; pass < 2; pass++) {
        int kept = 0;
        for (int i = 0; i < vertices->count; i++)
            if (try_removing(t, vertices->items[i]))
                vertices->items[kept++] = vertices->items[i];
        vertices->count = kept;
    }
}
