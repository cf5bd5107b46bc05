// Points are inserted one by one, with Lawson flips to restore the Delaunay property. Then each line is
// forced in by flipping the edges that cross it, as in Sloan's algorithm. Only the in-circle test uses
// floating point, and a doubtful result means "do not flip".
#include "service/nav/bake/triangulate.h"

#include "service/base/hash.h"
#include "service/base/sort.h"

enum { FRAME_CORNERS = 4 };

typedef struct {
    Work *work;
    Mesh *mesh; // a read-only view of the arrays below
    Lattice *vertices;
    int *origin, *twin;
    bool *fixed;
    int *leaving; // by vertex: one edge that leaves it
    int vertex_count;
    IntList unchecked; // edges that may need a flip
    LIST(OutlineLine) crossings;
} Triangulator;

// An edge's data, saved while its triangle is being rebuilt.
typedef struct {
    int start, twin;
    bool fixed;
} OuterEdge;

static OuterEdge outer_edge_of(const Triangulator *t, int edge) {
    return (OuterEdge){t->origin[edge], t->twin[edge], t->fixed[edge]};
}

static void set_edge(Triangulator *t, int edge, OuterEdge border) {
    t->origin[edge] = border.start;
    t->leaving[border.start] = edge;
    t->fixed[edge] = border.fixed;
    t->twin[edge] = border.twin;
    if (border.twin != NONE)
        t->twin[border.twin] = edge;
}

// Swaps the diagonal of the two triangles at `edge`. Their first two edges become the outer ones.
static void flip(Triangulator *t, int edge) {
    int twin = t->twin[edge], near = edge - edge % 3, far = twin - twin % 3;
    OuterEdge outer[4] = {outer_edge_of(t, edge_previous(edge)), outer_edge_of(t, edge_next(twin)),
                          outer_edge_of(t, edge_previous(twin)), outer_edge_of(t, edge_next(edge))};
    set_edge(t, near, outer[0]);
    set_edge(t, near + 1, outer[1]);
    set_edge(t, near + 2, (OuterEdge){outer[2].start, far + 2, false});
    set_edge(t, far, outer[2]);
    set_edge(t, far + 1, outer[3]);
    set_edge(t, far + 2, (OuterEdge){outer[0].start, near + 2, false});
}

static bool surely_not_delaunay(const Triangulator *t, int edge) {
    work_spend(t->work, 1);
    if (t->twin[edge] == NONE || t->fixed[edge])
        return false;
    Lattice apex = edge_start(t->mesh, edge_previous(edge));
    Vec2 beyond[3] = {lattice_offset(apex, edge_end(t->mesh, edge)),
                      lattice_offset(apex, edge_start(t->mesh, edge)),
                      lattice_offset(apex, edge_start(t->mesh, edge_previous(t->twin[edge])))};
    double inside = 0, magnitude = 0;
    for (int i = 0; i < 3; i++) {
        Vec2 a = beyond[i], b = beyond[(i + 1) % 3], c = beyond[(i + 2) % 3];
        inside += vec2_dot(a, a) * vec2_cross(b, c);
        magnitude += vec2_dot(a, a) * (fabs(b.x * c.y) + fabs(b.y * c.x));
    }
    return inside > magnitude * 1e-14;
}

// After inserting a point, only the edges that face it can be wrong, so `facing_only` checks just those.
static void restore_delaunay(Triangulator *t, bool facing_only) {
    while (t->unchecked.count > 0) {
        int edge = t->unchecked.items[--t->unchecked.count];
        if (!surely_not_delaunay(t, edge))
            continue;
        int near = edge - edge % 3, far = t->twin[edge] - t->twin[edge] % 3;
        flip(t, edge);
        int outer[4] = {near + 1, far, near, far + 1};
        for (int i = 0; i < (facing_only ? 2 : 4); i++)
            PUSH(t->work, &t->unchecked, outer[i]);
    }
}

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
    OuterEdge ring[4] = {outer_edge_of(t, edge_next(first)), outer_edge_of(t, edge_previous(first)),
                         outer_edge_of(t, first)};
    int triangles[4] = {triangle, t->mesh->triangle_count, t->mesh->triangle_count + 1};
    if (on_edge) {
        ring[2] = outer_edge_of(t, edge_next(t->twin[first]));
        ring[3] = outer_edge_of(t, edge_previous(t->twin[first]));
        triangles[3] = t->twin[first] / 3;
    }
    int vertex = t->vertex_count++, sides = on_edge ? 4 : 3;
    t->vertices[vertex] = point;
    t->mesh->triangle_count += 2;
    for (int i = 0; i < sides; i++) {
        int edge = 3 * triangles[i], next = (i + 1) % sides, previous = (i + sides - 1) % sides;
        set_edge(t, edge, ring[i]);
        set_edge(t, edge + 1, (OuterEdge){ring[next].start, 3 * triangles[next] + 2, false});
        set_edge(t, edge + 2, (OuterEdge){vertex, 3 * triangles[previous] + 1, false});
        PUSH(t->work, &t->unchecked, edge);
    }
    restore_delaunay(t, true);
    return vertex;
}

// Moves each of the low 32 bits to twice its place.
static uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000ffff0000ffffU;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

// A biased randomised insertion order (BRIO). Random rounds of doubling size keep flips few, and Morton order
// within each round keeps walks short.
static Sortable *insertion_order(Work *work, const Outline *outline) {
    enum { BITS = 28 };
    Lattice low = {INT64_MAX, INT64_MAX};
    for (int i = 0; i < outline->points.count; i++) {
        Lattice point = outline->points.items[i];
        low = (Lattice){point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y};
    }
    int shift = 0;
    for (int i = 0; i < outline->points.count; i++)
        while (((outline->points.items[i].x - low.x) | (outline->points.items[i].y - low.y)) >> shift >> BITS)
            shift++;
    Sortable *order = NEW(work, Sortable, outline->points.count);
    for (int i = 0; i < outline->points.count; i++) {
        uint64_t x = (uint64_t)(outline->points.items[i].x - low.x) >> shift;
        uint64_t y = (uint64_t)(outline->points.items[i].y - low.y) >> shift;
        uint64_t round = 63 - (uint64_t)__builtin_clzll(hash_number(0, (uint64_t)i) | 1);
        order[i] = (Sortable){round << 2 * BITS | spread_bits(x) << 1 | spread_bits(y), i};
    }
    return sort_by_key(work, order, outline->points.count);
}

// Returns one of the two half-edges that join these vertices.
static int edge_joining(const Triangulator *t, int a, int b) {
    // The later vertex usually has fewer edges.
    int from = a > b ? a : b, to = a > b ? b : a;
    Fan fan = fan_around(t->mesh, t->leaving[from] / 3, t->vertices[from], PASS_ANY);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;) {
        work_spend(t->work, 1);
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            if (t->origin[edge] == from && t->origin[edge_next(edge)] == to)
                return edge;
    }
    return NONE;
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

static bool separates(const Triangulator *t, OutlineLine line, int a, int b) {
    Lattice from = t->vertices[line.from], to = t->vertices[line.to];
    return lattice_side(from, to, t->vertices[a]) * lattice_side(from, to, t->vertices[b]) < 0;
}

// Each pass can flip at least one crossing edge, since at least one is the diagonal of a convex
// quadrilateral.
static void flip_crossings_away(Triangulator *t, OutlineLine line) {
    while (t->crossings.count > 0) {
        int kept = 0;
        for (int i = 0; i < t->crossings.count; i++) {
            OutlineLine crossing = t->crossings.items[i];
            int edge = edge_joining(t, crossing.from, crossing.to);
            OutlineLine other = {t->origin[edge_previous(edge)], t->origin[edge_previous(t->twin[edge])]};
            if (separates(t, other, crossing.from, crossing.to)) {
                flip(t, edge);
                crossing = other;
            }
            if (separates(t, line, crossing.from, crossing.to))
                t->crossings.items[kept++] = crossing;
        }
        t->crossings.count = kept;
    }
}

static bool insert_line(Triangulator *t, int from, int to) {
    while (from != to) {
        int reached = list_crossings(t, from, to);
        if (reached == NONE)
            return false;
        flip_crossings_away(t, (OutlineLine){from, reached});
        int edge = edge_joining(t, from, reached);
        t->fixed[edge] = t->fixed[t->twin[edge]] = true;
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
    static const OuterEdge EDGES[6] = {{0, NONE, false}, {1, NONE, false}, {2, 5, false},
                                       {2, NONE, false}, {3, NONE, false}, {0, 2, false}};
    for (int edge = 0; edge < COUNT_OF(EDGES); edge++)
        set_edge(t, edge, EDGES[edge]);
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

    const Sortable *order = insertion_order(work, outline);
    int *vertex_of = NEW(work, int, outline->points.count);
    for (int i = 0; i < outline->points.count; i++)
        vertex_of[order[i].item] = insert_point(&t, outline->points.items[order[i].item]);
    for (int i = 0; i < outline->lines.count; i++)
        if (!insert_line(&t, vertex_of[outline->lines.items[i].from], vertex_of[outline->lines.items[i].to]))
            return NULL;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        PUSH(work, &t.unchecked, edge);
        restore_delaunay(&t, false);
    }
    mesh->vertex_count = t.vertex_count;
    return t.fixed;
}
