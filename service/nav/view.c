// Triangular expansion: a cone of sight enters a triangle by one edge, and the far vertex splits it.
#include "service/nav/view.h"

static void note_corner(Work *work, const Map *map, View *view, int leaving) {
    if (map->corner_at[leaving] != NONE)
        PUSH(work, &view->corners, map->corner_at[leaving]);
}

static void follow_cone(Work *work, const Map *map, Lattice eye, ViewCone cone, View *view) {
    const Mesh *mesh = &map->mesh;
    int steps = 1;
    for (int entered; (entered = edge_cross(mesh, cone.edge, PASS_FEET)) != NONE; steps++) {
        int right_edge = edge_next(entered), left_edge = edge_previous(entered);
        int apex = mesh->origin[left_edge];
        if (lattice_side(eye, mesh->vertices[cone.left], mesh->vertices[apex]) >= 0) {
            cone.edge = right_edge;
            continue;
        }
        int side = lattice_side(eye, mesh->vertices[cone.right], mesh->vertices[apex]);
        if (side > 0)
            PUSH(work, &view->cones, (ViewCone){right_edge, cone.right, apex});
        if (side >= 0) {
            note_corner(work, map, view, left_edge);
            cone.right = apex;
        }
        cone.edge = left_edge;
    }
    work_spend(work, steps);
}

void view_from(Work *work, const Map *map, Spot spot, View *view) {
    const Mesh *mesh = &map->mesh;
    view->corners.count = view->cones.count = 0;
    Fan fan = fan_around(mesh, spot.triangle, spot.exact, PASS_FEET);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;) {
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            note_corner(work, map, view, edge);
            if (edge_side(mesh, edge, spot.exact) > 0)
                PUSH(work, &view->cones, (ViewCone){edge, mesh->origin[edge], mesh->origin[edge_next(edge)]});
        }
    }
    while (view->cones.count > 0) {
        view->cones.count--;
        follow_cone(work, map, spot.exact, view->cones.items[view->cones.count], view);
    }
}
