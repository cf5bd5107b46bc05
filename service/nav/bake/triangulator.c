// Only the in-circle test uses floating point, and a doubtful result means "do not flip".
#include "service/nav/bake/triangulator.h"

#include "service/base/hash.h"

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

void triangulator_restore_delaunay(Triangulator *t, bool facing_only) {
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

int triangulator_split(Triangulator *t, int first, bool on_edge, Lattice point) {
    int twin = t->twin[first], added = t->mesh->triangle_count;
    int sides = !on_edge ? 3 : twin == NONE ? 2 : 4, triangles[4] = {first / 3, added, added + 1, twin / 3};
    bool is_fixed = on_edge && t->fixed[first];
    OuterEdge ring[4] = {outer_edge_of(t, edge_next(first)), outer_edge_of(t, edge_previous(first)),
                         outer_edge_of(t, first)};
    if (sides == 4) {
        ring[2] = outer_edge_of(t, edge_next(twin));
        ring[3] = outer_edge_of(t, edge_previous(twin));
    }
    for (int i = 1; t->labels && i < sides && i < 3; i++)
        t->labels[triangles[i]] = t->labels[triangles[i == 2 && on_edge ? 3 : 0]];
    int vertex = t->vertex_count++;
    t->vertices[vertex] = point;
    t->mesh->triangle_count += sides == 2 ? 1 : 2;
    for (int i = 0; i < sides; i++) {
        int edge = 3 * triangles[i], next = (i + 1) % sides, previous = (i + sides - 1) % sides;
        OuterEdge inward = {ring[next].start, 3 * triangles[next] + 2, is_fixed && i % 2 == 1};
        OuterEdge outward = {vertex, 3 * triangles[previous] + 1, is_fixed && i % 2 == 0};
        if (sides == 2 && i == 0)
            outward.twin = NONE;
        else if (sides == 2)
            inward = (OuterEdge){ring[2].start, NONE, is_fixed};
        set_edge(t, edge, ring[i]);
        set_edge(t, edge + 1, inward);
        set_edge(t, edge + 2, outward);
        PUSH(t->work, &t->unchecked, edge);
    }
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

Sortable *triangulator_insertion_order(Work *work, const Lattice *points, const uint64_t *hashes, int count) {
    enum { BITS = 28 };
    Lattice low = {INT64_MAX, INT64_MAX};
    for (int i = 0; i < count; i++) {
        Lattice point = points[i];
        low = (Lattice){point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y};
    }
    int shift = 0;
    for (int i = 0; i < count; i++)
        while (((points[i].x - low.x) | (points[i].y - low.y)) >> shift >> BITS)
            shift++;
    Sortable *order = NEW(work, Sortable, count);
    for (int i = 0; i < count; i++) {
        uint64_t x = (uint64_t)(points[i].x - low.x) >> shift;
        uint64_t y = (uint64_t)(points[i].y - low.y) >> shift;
        uint64_t round =
            63 - (uint64_t)__builtin_clzll((hashes ? hashes[i] : hash_number(0, (uint64_t)i)) | 1);
        order[i] = (Sortable){round << 2 * BITS | spread_bits(x) << 1 | spread_bits(y), i};
    }
    return sort_by_key(work, order, count);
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

void triangulator_force_edge(Triangulator *t, int from, int to) {
    flip_crossings_away(t, (OutlineLine){from, to});
    triangulator_set_fixed(t, edge_joining(t, from, to), true);
}
