// The mesh is cut along a polygon's sides, and the triangles whose centroids are inside take its surface.
// Only borders between labels then stay fixed, so later polygons cross nothing that is buried in a wall.
#include "service/nav/carve/carver.h"

#include "service/nav/carve/own_floor.h"
#include "service/nav/carve/thinning.h"

#include <string.h>

void carver_begin(Carver *carver, Work *work, Arena *arena, const Map *stored, int point_count) {
    const CarvingBase *base = carving_base_of(work, stored);
    *carver = (Carver){.stored = stored, .base = base, .box = EMPTY_BOX};
    cutter_begin(&carver->cutter, work, arena, base, (map_is_navmesh(stored) ? 3 : 1) * point_count + 64);
    if (!map_is_navmesh(stored))
        return;
    carver->last_in = NEW(work, int, base->mesh.triangle_count);
    for (int triangle = 0; triangle < base->mesh.triangle_count; triangle++)
        carver->last_in[triangle] = triangle;
}

static void cut_flat(Carver *carver) {
    Cutter *cutter = &carver->cutter;
    for (int i = 0; i < carver->ring.count; i++) {
        int start = carver->last_triangle < cutter->mesh.triangle_count ? carver->last_triangle
                                                                        : cutter->mesh.triangle_count - 1;
        int vertex = cutter_place(cutter, start, carver->ring.items[i]);
        carver->last_triangle = cutter->t.leaving[vertex] / 3;
    }
    for (int i = 0; i < carver->ring.count; i++)
        cutter_join(cutter, cutter->on_lines.items[i], cutter->on_lines.items[(i + 1) % carver->ring.count],
                    NONE);
}

// Returns a triangle at the vertex that is within the source triangle, or NONE.
static int triangle_at(const Triangulator *t, int vertex, int source) {
    for (int first = t->leaving[vertex], edge = first; edge != NONE;
         edge = mesh_next_leaving(t->mesh, edge, first)) {
        work_spend(t->work, 1);
        if (label_source(t->labels[edge / 3]) == source)
            return edge / 3;
    }
    return NONE;
}

// Returns a triangle within the source triangle, or NONE if snapping has left nothing of it.
static int triangle_in(Carver *carver, int source) {
    const Triangulator *t = &carver->cutter.t;
    int *last = &carver->last_in[source];
    if (*last != NONE && *last < t->mesh->triangle_count && label_source(t->labels[*last]) == source)
        return *last;
    // Stored vertices are never removed, and one of the source's corners touches whatever is left of it.
    for (int corner = 3 * source; corner < 3 * source + 3; corner++)
        if ((*last = triangle_at(t, carver->base->mesh.origin[corner], source)) != NONE)
            break;
    return *last;
}

// Clips the segment to the stored triangle. Returns false if nothing is left.
static bool clip(const Mesh *mesh, int triangle, Lattice ends[2]) {
    double shares[2] = {0, 1};
    int edges[2] = {NONE, NONE};
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        double from = lattice_cross(edge_start(mesh, edge), edge_end(mesh, edge), ends[0]);
        double to = lattice_cross(edge_start(mesh, edge), edge_end(mesh, edge), ends[1]);
        if (from < 0 && to < 0)
            return false;
        int end = to < 0;
        double share = from < 0 || to < 0 ? from / (from - to) : NAN;
        if (end == 0 ? share >= shares[0] : share <= shares[1]) {
            shares[end] = share;
            edges[end] = edge;
        }
    }
    if (shares[0] >= shares[1])
        return false;
    Lattice from = ends[0], to = ends[1];
    for (int end = 0; end < 2; end++)
        if (edges[end] != NONE)
            ends[end] = cutter_crossing(mesh, edges[end], from, to);
    return true;
}

// A sliver of the stored mesh may leave no room for the point, which then moves a little into the source.
static int place_in(Carver *carver, int source, Lattice point) {
    Cutter *cutter = &carver->cutter;
    int start = triangle_in(carver, source),
        vertex = start == NONE ? NONE : cutter_place(cutter, start, point);
    Vec2 inward = lattice_offset(point, mesh_centroid(&carver->stored->mesh, source));
    for (int nudge = 4; vertex == NONE && start != NONE && nudge < 4 * SNAP; nudge *= 2) {
        Vec2 shift = vec2_scale(vec2_unit_or(inward, inward), nudge);
        vertex = cutter_place(cutter, start, (Lattice){point.x + llrint(shift.x), point.y + llrint(shift.y)});
    }
    if (vertex != NONE)
        carver->last_in[source] = triangle_at(&cutter->t, vertex, source);
    return vertex;
}

// Each side is cut into each stored triangle that it passes over, on every floor.
static void cut_navmesh(Carver *carver, Box box) {
    Work *work = carver->cutter.t.work;
    const Mesh *stored = &carver->stored->mesh;
    BoxScan scan;
    box_scan_begin_in(&scan, work, &carver->stored->floors.grid.tree, box);
    for (int source; (source = box_scan_next(&scan)) != NONE;) {
        if (!boxes_overlap(mesh_triangle_box(stored, source), box))
            continue;
        PUSH(work, &carver->sources, source);
        work_spend(work, carver->ring.count);
        for (int i = 0; i < carver->ring.count; i++) {
            Lattice ends[] = {carver->ring.items[i], carver->ring.items[(i + 1) % carver->ring.count]};
            int from = clip(stored, source, ends) ? place_in(carver, source, ends[0]) : NONE;
            int to = from == NONE ? NONE : place_in(carver, source, ends[1]);
            if (to != NONE)
                cutter_join(&carver->cutter, from, to, source);
        }
    }
}

// The non-zero rule, by which the bake also fills an outline that crosses itself.
static bool is_covered(const Carver *carver, int triangle) {
    Lattice centroid = mesh_centroid(&carver->cutter.mesh, triangle);
    Lattice from = carver->ring.items[carver->ring.count - 1];
    int winding = 0;
    for (const Lattice *to = carver->ring.items; to < carver->ring.items + carver->ring.count; from = *to++) {
        int rise = (to->y > centroid.y) - (from.y > centroid.y);
        if (rise != 0 && lattice_side(from, *to, centroid) == rise)
            winding += rise;
    }
    return winding != 0;
}

// A sliver along a navmesh's edge is too thin to cut, and would be a way past the polygon.
static bool is_sliver_at_edge(const Mesh *mesh, int triangle) {
    const int *twins = &mesh->twin[3 * triangle];
    if (twins[0] != NONE && twins[1] != NONE && twins[2] != NONE)
        return false;
    Lattice a = edge_start(mesh, 3 * triangle), b = edge_end(mesh, 3 * triangle),
            c = edge_start(mesh, 3 * triangle + 2);
    return lattice_cross(a, b, c) <=
           SNAP * (vec2_length(lattice_offset(a, b)) + vec2_length(lattice_offset(a, c)));
}

static void test_triangle(Carver *carver, int triangle, bool is_at_outline) {
    if (carver->tested_in[triangle] == carver->polygon_count)
        return;
    carver->tested_in[triangle] = carver->polygon_count;
    work_spend(carver->cutter.t.work, 4 + carver->ring.count / 3);
    if (is_covered(carver, triangle) || (is_at_outline && is_sliver_at_edge(&carver->cutter.mesh, triangle)))
        PUSH(carver->cutter.t.work, &carver->covered, triangle);
}

// Spreads from the outline. On a navmesh, the polygon may also cover floor that its outline does not touch.
static void find_covered(Carver *carver) {
    const Cutter *cutter = &carver->cutter;
    if (carver->tested_room < cutter->triangle_room) {
        carver->tested_room = cutter->triangle_room;
        carver->tested_in = NEW(cutter->t.work, int, carver->tested_room);
    }
    for (int i = 0; i < cutter->on_lines.count; i++)
        for (int first = cutter->t.leaving[cutter->on_lines.items[i]], edge = first; edge != NONE;
             edge = mesh_next_leaving(&cutter->mesh, edge, first))
            test_triangle(carver, edge / 3, true);
    for (int i = 0; i < carver->sources.count; i++)
        if (triangle_in(carver, carver->sources.items[i]) != NONE)
            test_triangle(carver, carver->last_in[carver->sources.items[i]], false);
    for (int i = 0; i < carver->covered.count; i++)
        for (int side = 0; side < 3; side++) {
            int twin = cutter->mesh.twin[3 * carver->covered.items[i] + side];
            if (twin != NONE)
                test_triangle(carver, twin / 3, false);
        }
}

static void fix_borders_of(Triangulator *t, int triangle) {
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        triangulator_set_fixed(t, edge,
                               t->twin[edge] == NONE || t->labels[t->twin[edge] / 3] != t->labels[triangle]);
}

// Returns whether any surface changed.
static bool paint(Triangulator *t, const IntList *triangles, Surface surface) {
    bool has_changed = false;
    for (int i = 0; i < triangles->count; i++) {
        int *label = &t->labels[triangles->items[i]];
        if (label_surface(*label) < surface) {
            *label = label_of(label_source(*label), surface);
            has_changed = true;
        }
    }
    for (int i = 0; i < triangles->count; i++)
        fix_borders_of(t, triangles->items[i]);
    return has_changed;
}

// Removes the vertices that the polygon has buried, or each polygon of a pile would meet all the earlier
// ones.
static void thin_covered(Carver *carver) {
    Triangulator *t = &carver->cutter.t;
    carver->suspects.count = 0;
    for (int i = 0; i < carver->covered.count; i++) {
        for (int edge = 3 * carver->covered.items[i], end = edge + 3; edge < end; edge++) {
            int vertex = t->origin[edge];
            if (t->leaving[vertex] == edge && vertex >= carver->base->mesh.vertex_count)
                PUSH(t->work, &carver->suspects, vertex);
        }
    }
    thinning_run(t, &carver->suspects);
}

Span carver_add(Carver *carver, const Polygon *polygon) {
    Triangulator *t = &carver->cutter.t;
    carver->ring.count = carver->covered.count = carver->sources.count = carver->cutter.on_lines.count = 0;
    carver->polygon_count++;
    for (int i = 0; i < polygon->count; i++)
        PUSH(t->work, &carver->ring, lattice_of(polygon->points[i]));
    Box box = polygon_box(polygon);
    Span floor = EMPTY_SPAN;
    if (map_is_navmesh(carver->stored))
        cut_navmesh(carver, box);
    else
        cut_flat(carver);
    find_covered(carver);
    if (map_is_navmesh(carver->stored))
        floor = own_floor_keep(carver->stored, t, polygon, &carver->covered);
    if (paint(t, &carver->covered, polygon->surface))
        carver->box = box_union(carver->box, box);
    // With no vertex but its own corners, a polygon has two triangles fewer than sides.
    if (carver->covered.count > polygon->count)
        thin_covered(carver);
    return floor;
}

static bool is_as_stored(const Carver *carver, int triangle) {
    const Mesh *base = &carver->base->mesh;
    return triangle < base->triangle_count &&
           memcmp(&base->origin[3 * triangle], &carver->cutter.mesh.origin[3 * triangle], 3 * sizeof(int)) ==
               0;
}

// Frees the edges within each patch, and makes the triangles that have changed Delaunay again.
static void relax(Carver *carver) {
    Triangulator *t = &carver->cutter.t;
    int count = t->mesh->triangle_count;
    for (int triangle = 0; map_is_navmesh(carver->stored) && triangle < count; triangle++)
        t->labels[triangle] = label_of(carver->base->patch_of[label_source(t->labels[triangle])],
                                       label_surface(t->labels[triangle]));
    for (int triangle = 0; triangle < count; triangle++) {
        if (is_as_stored(carver, triangle))
            continue;
        fix_borders_of(t, triangle);
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            if (!t->fixed[edge] && (edge < t->twin[edge] || is_as_stored(carver, t->twin[edge] / 3)))
                PUSH(t->work, &t->unchecked, edge);
    }
    triangulator_restore_delaunay(t, false);
}

// Also appends the void, which copies the first triangle.
static void add_heights(Carver *carver, Mesh *mesh) {
    Triangulator *t = &carver->cutter.t;
    int floor_edges = 3 * mesh->triangle_count;
    double *heights =
        work_bytes_in(t->work, carver->cutter.arena, (size_t)(floor_edges + 3) * sizeof *heights);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        bool is_stored = is_as_stored(carver, triangle);
        const Slope *plane = &carver->base->planes[label_source(t->labels[triangle])];
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            heights[edge] = is_stored ? carver->base->mesh.heights[edge]
                                      : slope_height_within(*plane, lattice_position(edge_start(mesh, edge)));
    }
    for (int i = 0; i < 3; i++) {
        t->origin[floor_edges + i] = t->origin[i];
        t->twin[floor_edges + i] = NONE;
        heights[floor_edges + i] = heights[i];
    }
    t->labels[mesh->triangle_count] = label_of(mesh_void(&carver->stored->mesh), SURFACE_WALL);
    mesh->triangle_count++;
    mesh->heights = heights;
}

Mesh carver_finish(Carver *carver, const int **patches) {
    Triangulator *t = &carver->cutter.t;
    relax(carver);
    carver->suspects.count = 0;
    for (int vertex = t->vertex_count - 1; vertex >= carver->base->mesh.vertex_count; vertex--)
        PUSH(t->work, &carver->suspects, vertex);
    thinning_run(t, &carver->suspects);
    Mesh mesh = carver->cutter.mesh;
    mesh.vertex_count = t->vertex_count;
    if (map_is_navmesh(carver->stored))
        add_heights(carver, &mesh);
    uint8_t *surfaces = work_bytes_in(t->work, carver->cutter.arena, (size_t)mesh.triangle_count);
    for (int triangle = 0; triangle < mesh.triangle_count; triangle++) {
        surfaces[triangle] = (uint8_t)label_surface(t->labels[triangle]);
        t->labels[triangle] = label_source(t->labels[triangle]);
    }
    mesh.surface = surfaces;
    *patches = t->labels;
    return mesh;
}
