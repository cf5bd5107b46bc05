// Triangular expansion: a cone of sight enters a triangle by one edge, and the far vertex splits it.
#include "service/nav/view.h"

// Feet look for corners, and eyes for cones.
typedef struct {
    Work *work;
    const Map *map;
    Spot eye;
    Passer passer;
    double range;
    View *view;
} Expansion;

static inline void note_corner(const Expansion *expansion, int leaving) {
    int corner = expansion->map->corner_at[leaving];
    if (expansion->passer == PASS_FEET && corner != NONE)
        PUSH(expansion->work, &expansion->view->corners, corner);
}

static inline void note_cone(const Expansion *expansion, ViewCone cone) {
    if (expansion->passer == PASS_EYES)
        PUSH(expansion->work, &expansion->view->cones, cone);
}

static inline int enter(const Expansion *expansion, int edge) {
    const Mesh *mesh = &expansion->map->mesh;
    Vec2 eye = expansion->eye.position;
    if (expansion->passer == PASS_EYES &&
        vec2_distance(segment_nearest(edge_segment(mesh, edge), eye), eye) > expansion->range + TOLERANCE)
        return NONE;
    return edge_cross(mesh, edge, expansion->passer);
}

static inline void follow_cone(const Expansion *expansion, ViewCone cone) {
    const Mesh *mesh = &expansion->map->mesh;
    Lattice eye = expansion->eye.exact;
    int steps = 1;
    for (int entered; (entered = enter(expansion, cone.edge)) != NONE; steps++) {
        int right_edge = edge_next(entered), left_edge = edge_previous(entered);
        int apex = mesh->origin[left_edge];
        int past_left = lattice_side(eye, mesh->vertices[cone.left], mesh->vertices[apex]);
        int past_right =
            past_left >= 0 ? 1 : lattice_side(eye, mesh->vertices[cone.right], mesh->vertices[apex]);
        // A line that grazes a wall on each side goes on where no cone does.
        if (past_left == 0 || past_right == 0)
            note_cone(expansion, (ViewCone){NONE, apex, apex});
        if (past_left >= 0) {
            cone.edge = right_edge;
            continue;
        }
        if (past_right > 0)
            PUSH(expansion->work, &expansion->view->waiting, (ViewCone){right_edge, cone.right, apex});
        if (past_right >= 0) {
            note_corner(expansion, left_edge);
            cone.right = apex;
        }
        cone.edge = left_edge;
    }
    note_cone(expansion, cone);
    work_spend(expansion->work, steps);
}

static inline void expand(Expansion expansion) {
    const Mesh *mesh = &expansion.map->mesh;
    View *view = expansion.view;
    view->corners.count = view->cones.count = view->waiting.count = 0;
    Fan fan = fan_around(mesh, expansion.eye.triangle, expansion.eye.exact, expansion.passer);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;) {
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            note_corner(&expansion, edge);
            if (edge_side(mesh, edge, expansion.eye.exact) > 0)
                PUSH(expansion.work, &view->waiting,
                     (ViewCone){edge, mesh->origin[edge], mesh->origin[edge_next(edge)]});
        }
    }
    while (view->waiting.count > 0) {
        view->waiting.count--;
        follow_cone(&expansion, view->waiting.items[view->waiting.count]);
    }
}

// Flattened, so that this hot loop has none of the tests that only eyes need.
__attribute__((flatten)) void view_corners(Work *work, const Map *map, Spot spot, View *view) {
    expand((Expansion){work, map, spot, PASS_FEET, INFINITY, view});
}

void view_cones(Work *work, const Map *map, Spot spot, double range, View *view) {
    expand((Expansion){work, map, spot, PASS_EYES, range, view});
}
