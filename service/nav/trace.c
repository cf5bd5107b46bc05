#include "service/nav/trace.h"

static bool holds(const Mesh *mesh, int triangle, Lattice point) {
    return edge_side(mesh, 3 * triangle, point) >= 0 && edge_side(mesh, 3 * triangle + 1, point) >= 0 &&
           edge_side(mesh, 3 * triangle + 2, point) >= 0;
}

// A triangle may hold the spot's point and still be cut off from it, as where two walls touch.
static bool joins(const Mesh *mesh, int triangle, Spot spot, Passer passer) {
    if (triangle == spot.triangle)
        return true;
    Fan fan = fan_around(mesh, triangle, spot.exact, passer);
    for (int other; (other = fan_next(&fan)) != NONE;)
        if (other == spot.triangle)
            return true;
    return false;
}

// Among the triangles round `at`, the edge by which a line toward `end` leaves; NONE if walls bar the way.
static int way_out(Work *work, const Mesh *mesh, int triangle, Lattice at, Lattice end, Passer passer) {
    Fan fan = fan_around(mesh, triangle, at, passer);
    while ((triangle = fan_next(&fan)) != NONE) {
        work_spend(work, 2);
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            if (lattice_side(at, end, edge_start(mesh, edge)) <= 0 &&
                lattice_side(at, end, edge_end(mesh, edge)) >= 0 && edge_side(mesh, edge, at) > 0)
                return edge;
    }
    return NONE;
}

bool trace_line(Work *work, const Mesh *mesh, Spot from, Spot to, Passer passer) {
    if (!mesh_admits(mesh, from.triangle, passer) || !mesh_admits(mesh, to.triangle, passer))
        return false;
    if (holds(mesh, from.triangle, to.exact))
        return joins(mesh, from.triangle, to, passer);
    int edge = way_out(work, mesh, from.triangle, from.exact, to.exact, passer);
    while (edge != NONE) {
        work_spend(work, 1);
        if (edge_side(mesh, edge, to.exact) >= 0)
            return joins(mesh, edge / 3, to, passer);
        Lattice right = edge_start(mesh, edge), left = edge_end(mesh, edge);
        bool through_right = lattice_side(from.exact, to.exact, right) == 0;
        if (through_right || lattice_side(from.exact, to.exact, left) == 0) {
            edge = way_out(work, mesh, edge / 3, through_right ? right : left, to.exact, passer);
            continue;
        }
        int twin = edge_cross(mesh, edge, passer);
        if (twin == NONE)
            return false;
        bool apex_is_left = lattice_side(from.exact, to.exact, edge_start(mesh, edge_previous(twin))) > 0;
        edge = apex_is_left ? edge_next(twin) : edge_previous(twin);
    }
    return false;
}
