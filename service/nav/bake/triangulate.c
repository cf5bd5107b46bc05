// Points are inserted one by one, with Lawson flips to restore the Delaunay property. Then each line is
// forced in.
#include "service/nav/bake/triangulate.h"

#include "service/nav/bake/triangulator.h"

#include <string.h>

enum { FRAME_CORNERS = 4 };

// Returns the point's vertex, which is an existing vertex if the point is a repeat.
static int insert_point(Triangulator *t, Lattice point) {
    int triangle = mesh_walk_to(t->work, t->mesh, t->leaving[t->vertex_count - 1] / 3, point);
    int first = 3 * triangle;
    bool on_edge = false;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (lattice_equal(edge_start(t->mesh, edge), point))
            return t->origin[edge];
        if (edge_side(t->mesh, edge, point) == 0) {
            first = edge;
            on_edge = true;
        }
    }
    int vertex = triangulator_split(t, first, on_edge, point);
    triangulator_restore_delaunay(t, true);
    return vertex;
}

// Lists the edges that cross the line from `from` toward `to`, up to the first vertex on that line. Returns
// that vertex, or NONE if one of the edges is already a constraint.
static int list_crossings(Triangulator *t, int from, int to) {
    Lattice start = t->vertices[from], end = t->vertices[to];
    t->crossings.count = 0;
    int edge = t->leaving[from];
    for (;; edge = t->twin[edge_previous(edge)]) {
        work_spend(t->work, 1);
        int side = lattice_side(start, end, edge_end(t->mesh, edge));
        if (side == 0 && lattice_ahead(start, end, edge_end(t->mesh, edge)))
            return t->origin[edge_next(edge)];
        if (side < 0 && lattice_side(start, end, edge_start(t->mesh, edge_previous(edge))) > 0)
            break;
    }
    for (edge = edge_next(edge); !t->fixed[edge];) {
        PUSH(t->work, &t->crossings, (OutlineLine){t->origin[edge], t->origin[edge_next(edge)]});
        int twin = t->twin[edge], apex = t->origin[edge_previous(twin)];
        int side = lattice_side(start, end, t->vertices[apex]);
        if (side == 0)
            return apex;
        edge = side > 0 ? edge_next(twin) : edge_previous(twin);
    }
    return NONE;
}

static bool insert_line(Triangulator *t, int from, int to) {
    while (from != to) {
        int reached = list_crossings(t, from, to);
        if (reached == NONE)
            return false;
        triangulator_force_edge(t, from, reached);
        from = reached;
    }
    return true;
}

static void insert_frame(Triangulator *t) {
    // The frame is so far out that the widest body can round an obstacle at the last legal coordinate.
    int64_t far = (int64_t)(2 * MAX_COORDINATE * LATTICE_PER_UNIT);
    const Lattice corners[FRAME_CORNERS] = {{-far, -far}, {far, -far}, {far, far}, {-far, far}};
    memcpy(t->vertices, corners, sizeof corners);
    t->vertex_count = FRAME_CORNERS;
    static const int ORIGINS[] = {0, 1, 2, 2, 3, 0}, TWINS[] = {NONE, NONE, 5, NONE, NONE, 2};
    for (int edge = 0; edge < COUNT_OF(ORIGINS); edge++) {
        t->origin[edge] = ORIGINS[edge];
        t->twin[edge] = TWINS[edge];
        t->leaving[ORIGINS[edge]] = edge;
    }
    t->mesh->triangle_count = 2;
}

const bool *triangulate(Work *work, Arena *arena, const Outline *outline, Mesh *mesh) {
    size_t vertices = (size_t)outline->points.count + FRAME_CORNERS, edges = 6 * vertices;
    Triangulator t = {.work = work,
                      .mesh = mesh,
                      .vertices = NEW_IN(work, arena, Lattice, vertices),
                      .origin = NEW_IN(work, arena, int, edges),
                      .twin = NEW_IN(work, arena, int, edges),
                      .fixed = NEW(work, bool, edges),
                      .leaving = NEW(work, int, vertices)};
    *mesh = (Mesh){.vertices = t.vertices, .origin = t.origin, .twin = t.twin};
    insert_frame(&t);

    const Sortable *order =
        triangulator_insertion_order(work, outline->points.items, NULL, outline->points.count);
    int *vertex_of = NEW(work, int, outline->points.count);
    for (int i = 0; i < outline->points.count; i++)
        vertex_of[order[i].item] = insert_point(&t, outline->points.items[order[i].item]);
    for (int i = 0; i < outline->lines.count; i++)
        if (!insert_line(&t, vertex_of[outline->lines.items[i].from], vertex_of[outline->lines.items[i].to]))
            return NULL;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        PUSH(work, &t.unchecked, edge);
        triangulator_restore_delaunay(&t, false);
    }
    mesh->vertex_count = t.vertex_count;
    return t.fixed;
}
