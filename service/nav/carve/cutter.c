#include "service/nav/carve/cutter.h"

#include <string.h>

// A pile of obstacles has quadratically many crossings. Counting each as more than it costs refuses a pile
// early.
enum { STEPS_PER_CROSSING = 600, STEPS_PER_VERTEX = 10 };

// How often one line may be halved, where slivers leave no room for a crossing.
enum { MAX_HALVINGS = 64 };

static void *moved(Work *work, Arena *arena, const void *items, int count, int room, size_t size) {
    return memcpy(work_bytes_in(work, arena, (size_t)room * size), items, (size_t)count * size);
}

// Copies the arrays, with room for that many more vertices and for a navmesh's void.
static void make_room(Cutter *cutter, const Mesh *from, const int *leaving, const int *labels,
                      const bool *fixed, int more) {
    Triangulator *t = &cutter->t;
    Work *work = t->work;
    int vertices = t->vertex_count, triangles = from->triangle_count;
    int vertex_room = cutter->vertex_room = vertices + more, room = triangles + 2 * more + 1;
    t->vertices = moved(work, cutter->arena, from->vertices, vertices, vertex_room, sizeof(Lattice));
    t->origin = moved(work, cutter->arena, from->origin, triangles, room, 3 * sizeof(int));
    t->twin = moved(work, cutter->arena, from->twin, triangles, room, 3 * sizeof(int));
    t->leaving = moved(work, &work->arena, leaving, vertices, vertex_room, sizeof(int));
    t->labels = moved(work, &work->arena, labels, triangles, room, sizeof(int));
    t->fixed = moved(work, &work->arena, fixed, triangles, room, 3 * sizeof(bool));
    cutter->mesh = (Mesh){t->vertices, t->origin, t->twin, .triangle_count = triangles};
    cutter->triangle_room = room;
}

void cutter_begin(Cutter *cutter, Work *work, Arena *arena, const CarvingBase *base, int more_vertices) {
    *cutter = (Cutter){{work, &cutter->mesh, .vertex_count = base->mesh.vertex_count}, .arena = arena};
    make_room(cutter, &base->mesh, base->leaving, base->labels, base->fixed, more_vertices);
}

static bool is_near_point(Lattice a, Lattice b) {
    Vec2 offset = lattice_offset(a, b);
    return vec2_dot(offset, offset) <= SNAP * SNAP;
}

// Whether the point is within SNAP of the segment, and strictly between its ends.
static bool is_near_segment(Lattice from, Lattice to, Lattice point) {
    Vec2 run = lattice_offset(from, to);
    double aside = vec2_cross(run, lattice_offset(from, point));
    return aside * aside <= SNAP * SNAP * vec2_dot(run, run) && lattice_ahead(from, to, point) &&
           lattice_ahead(to, from, point);
}

static bool is_near_edge(const Mesh *mesh, int edge, Lattice point) {
    return is_near_segment(edge_start(mesh, edge), edge_end(mesh, edge), point);
}

// The point at that share of the way, measured from the nearer end.
static Lattice point_between(Lattice from, Lattice to, double share_before, double share_after) {
    if (share_before > share_after)
        return point_between(to, from, share_after, share_before);
    Vec2 offset = vec2_scale(lattice_offset(from, to), share_before / (share_before + share_after));
    return (Lattice){from.x + llrint(offset.x), from.y + llrint(offset.y)};
}

Lattice cutter_crossing(const Mesh *mesh, int edge, Lattice from, Lattice to) {
    Lattice start = edge_start(mesh, edge), end = edge_end(mesh, edge);
    return point_between(start, end, fabs(lattice_cross(from, to, start)),
                         fabs(lattice_cross(from, to, end)));
}

// Returns a fixed edge that faces the vertex and passes within SNAP of it, or NONE.
static int grazing_edge(const Triangulator *t, int vertex) {
    for (int first = t->leaving[vertex], edge = first; edge != NONE;
         edge = mesh_next_leaving(t->mesh, edge, first)) {
        int facing = edge_next(edge);
        work_spend(t->work, 1);
        if (t->fixed[facing] && t->twin[facing] != NONE && is_near_edge(t->mesh, facing, t->vertices[vertex]))
            return facing;
    }
    return NONE;
}

// Bends each grazing edge through the vertex, by handing the sliver between them to the edge's far side.
static void snap_edges_to(Triangulator *t, int vertex) {
    for (int edge; (edge = grazing_edge(t, vertex)) != NONE;) {
        t->labels[edge / 3] = t->labels[t->twin[edge] / 3];
        triangulator_set_fixed(t, edge, false);
        triangulator_set_fixed(t, edge_next(edge), true);
        triangulator_set_fixed(t, edge_previous(edge), true);
        PUSH(t->work, &t->unchecked, edge);
        triangulator_restore_delaunay(t, true);
    }
}

static int add_vertex(Cutter *cutter, int edge, bool on_edge, Lattice point) {
    Triangulator *t = &cutter->t;
    work_spend(t->work, STEPS_PER_VERTEX);
    if (t->vertex_count == cutter->vertex_room)
        make_room(cutter, t->mesh, t->leaving, t->labels, t->fixed, t->vertex_count / 2 + 1);
    int vertex = triangulator_split(t, edge, on_edge, point);
    triangulator_restore_delaunay(t, true);
    snap_edges_to(t, vertex);
    return vertex;
}

// Like mesh_walk_to, but a navmesh's edge stops the walk only if no other way leads on. A point that rounding
// has put just outside so ends up at the nearest part of that edge.
static int walk_to(const Triangulator *t, int triangle, Lattice point) {
    uint32_t shuffle = 1;
    for (int entered = NONE;; triangle = entered / 3) {
        work_spend(t->work, 1);
        shuffle = shuffle * 1664525U + 1013904223U;
        int edge = 3 * triangle + (int)((shuffle >> 16) % 3), tried = 0;
        for (;
             tried < 3 && (edge == entered || t->twin[edge] == NONE || edge_side(t->mesh, edge, point) >= 0);
             tried++)
            edge = edge_next(edge);
        // A walk round a vertex of a navmesh could reach another floor.
        if (tried == 3 || is_near_point(edge_start(t->mesh, edge), point) ||
            is_near_point(edge_end(t->mesh, edge), point))
            return triangle;
        entered = t->twin[edge];
    }
}

// A sliver along a navmesh's edge may trap a walk. Follows the edge from there to the part beside the point.
static int slide_along_edge(const Triangulator *t, int triangle, Lattice point) {
    int edge = 3 * triangle;
    while (t->twin[edge] != NONE || edge_side(t->mesh, edge, point) >= 0 ||
           is_near_point(edge_start(t->mesh, edge), point) || is_near_point(edge_end(t->mesh, edge), point))
        if (++edge == 3 * triangle + 3)
            return triangle;
    bool is_onward = lattice_ahead(edge_start(t->mesh, edge), edge_end(t->mesh, edge), point);
    for (int steps = 0; steps < t->vertex_count; steps++) {
        Lattice start = edge_start(t->mesh, edge), end = edge_end(t->mesh, edge);
        if (is_onward ? lattice_ahead(end, start, point) : lattice_ahead(start, end, point))
            break;
        int (*turn)(int) = is_onward ? edge_next : edge_previous;
        for (edge = turn(edge); t->twin[edge] != NONE; work_spend(t->work, 1))
            edge = turn(t->twin[edge]);
    }
    return edge / 3;
}

static int vertex_for(Cutter *cutter, int triangle, Lattice point) {
    const Mesh *mesh = &cutter->mesh;
    int first = 3 * triangle, sides[3];
    for (int i = 0; i < 3; i++) {
        if (is_near_point(edge_start(mesh, first + i), point))
            return mesh->origin[first + i];
        sides[i] = edge_side(mesh, first + i, point);
    }
    // Snapping may have bent a navmesh's edge inward, and a point beyond it bends it back.
    for (int i = 0; i < 3; i++)
        if (sides[(i + 1) % 3] > 0 && sides[(i + 2) % 3] > 0 &&
            (sides[i] == 0 ||
             (mesh->twin[first + i] == NONE && (sides[i] < 0 || is_near_edge(mesh, first + i, point)))))
            return add_vertex(cutter, first + i, true, point);
    return sides[0] > 0 && sides[1] > 0 && sides[2] > 0 ? add_vertex(cutter, first, false, point) : NONE;
}

int cutter_place(Cutter *cutter, int triangle, Lattice point) {
    triangle = walk_to(&cutter->t, triangle, point);
    int vertex = vertex_for(cutter, slide_along_edge(&cutter->t, triangle, point), point);
    if (vertex != NONE)
        PUSH(cutter->t.work, &cutter->on_lines, vertex);
    return vertex;
}

// What lies first on the line from one vertex to another.
typedef struct {
    enum { MEETS_NOTHING, MEETS_OWN_EDGE, MEETS_VERTEX, MEETS_FIXED_EDGE, MEETS_OUTSIDE } kind;
    int index; // of the vertex or the edge
} Meeting;

// Looks among the triangles round `from`. Returns MEETS_NOTHING with the edge by which the line leaves them.
static Meeting look_round(const Triangulator *t, int from, int to, int source) {
    Lattice start = t->vertices[from], end = t->vertices[to];
    Meeting met = {MEETS_OUTSIDE, NONE};
    for (int first = t->leaving[from], edge = first; edge != NONE;
         edge = mesh_next_leaving(t->mesh, edge, first)) {
        work_spend(t->work, 1);
        int right = t->origin[edge_next(edge)], left = t->origin[edge_previous(edge)];
        if (right == to || left == to)
            return (Meeting){MEETS_OWN_EDGE, right == to ? edge : edge_previous(edge)};
        if (met.kind == MEETS_VERTEX || (source != NONE && label_source(t->labels[edge / 3]) != source))
            continue;
        if (is_near_segment(start, end, t->vertices[right]))
            met = (Meeting){MEETS_VERTEX, right};
        else if (is_near_segment(start, end, t->vertices[left]))
            met = (Meeting){MEETS_VERTEX, left};
        else if (lattice_side(start, end, t->vertices[right]) < 0 &&
                 lattice_side(start, end, t->vertices[left]) > 0)
            met = (Meeting){MEETS_NOTHING, edge_next(edge)};
    }
    return met;
}

// Also lists the edges that the line crosses on the way.
static Meeting follow_line(Triangulator *t, int from, int to, int source) {
    Meeting met = look_round(t, from, to, source);
    if (met.kind == MEETS_OUTSIDE && source != NONE)
        met = look_round(t, from, to, NONE);
    if (met.kind != MEETS_NOTHING)
        return met;
    Lattice start = t->vertices[from], end = t->vertices[to];
    t->crossings.count = 0;
    int edge = met.index;
    for (; !t->fixed[edge]; work_spend(t->work, 1)) {
        PUSH(t->work, &t->crossings, (OutlineLine){t->origin[edge], t->origin[edge_next(edge)]});
        int twin = t->twin[edge], apex = t->origin[edge_previous(twin)];
        if (apex == to)
            return met;
        if (is_near_segment(start, end, t->vertices[apex]))
            return (Meeting){MEETS_VERTEX, apex};
        if (mesh_contains(t->mesh, twin / 3, end))
            return (Meeting){MEETS_OUTSIDE, NONE};
        edge = lattice_side(start, end, t->vertices[apex]) > 0 ? edge_next(twin) : edge_previous(twin);
    }
    return (Meeting){MEETS_FIXED_EDGE, edge};
}

// Returns a vertex between the two, or NONE.
static int vertex_between(Cutter *cutter, int from, int to, int triangle, Lattice point) {
    work_spend(cutter->t.work, STEPS_PER_CROSSING);
    int vertex = cutter_place(cutter, triangle, point);
    const Lattice *vertices = cutter->t.vertices;
    return vertex != NONE && lattice_ahead(vertices[from], vertices[to], vertices[vertex]) &&
                   lattice_ahead(vertices[to], vertices[from], vertices[vertex])
               ? vertex
               : NONE;
}

// Each vertex that is put between two others is nearer to both, so this ends. Where no crossing fits, the
// line is halved until the part that stays uncut is about as short as SNAP.
void cutter_join(Cutter *cutter, int from, int to, int source) {
    Triangulator *t = &cutter->t;
    IntList *targets = &cutter->targets;
    PUSH(t->work, targets, to);
    for (int halvings = 0; targets->count > 0;) {
        int next = targets->items[targets->count - 1], via = NONE;
        Lattice start = t->vertices[from], end = t->vertices[next];
        Meeting met = from == next ? (Meeting){MEETS_OUTSIDE, NONE} : follow_line(t, from, next, source);
        if (met.kind == MEETS_NOTHING) {
            triangulator_force_edge(t, from, next);
        } else if (met.kind == MEETS_OWN_EDGE) {
            triangulator_set_fixed(t, met.index, true);
        } else if (met.kind == MEETS_VERTEX) {
            via = met.index;
            PUSH(t->work, &cutter->on_lines, via);
        } else if (met.kind == MEETS_FIXED_EDGE) {
            via = vertex_between(cutter, from, next, met.index / 3,
                                 cutter_crossing(t->mesh, met.index, start, end));
            if (via == NONE && halvings++ < MAX_HALVINGS)
                via =
                    vertex_between(cutter, from, next, t->leaving[from] / 3, point_between(start, end, 1, 1));
        }
        if (via == NONE)
            from = targets->items[--targets->count];
        else
            PUSH(t->work, targets, via);
    }
}
