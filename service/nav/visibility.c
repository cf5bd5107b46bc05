// A cone of sight enters a triangle by one edge, and the far vertex splits it in two.
#include "service/nav/visibility.h"

#include "service/nav/corners.h"

typedef enum { SEEK_CORNERS, SEEK_ENTRIES, SEEK_CONES } ExpansionOutput;

typedef struct {
    Work *work;
    const Map *map;
    Spot eye;
    ExpansionOutput seeks;
    PassFilter filter;
    double range;
    Visibility *view;
} Expansion;

static inline bool is_corner(const Expansion *expansion, int leaving) {
    return mesh_passable(&expansion->map->mesh, leaving / 3, PASS_WALK) &&
           is_corner_at(expansion->map, leaving);
}

static inline void note_corner(const Expansion *expansion, int leaving) {
    if (expansion->seeks == SEEK_CORNERS && is_corner(expansion, leaving))
        PUSH(expansion->work, &expansion->view->corners, expansion->map->vertex_at[leaving]);
}

static inline void note_cone(const Expansion *expansion, ExpansionOutput wanted_by, ViewCone cone) {
    if (expansion->seeks == wanted_by)
        PUSH(expansion->work, &expansion->view->cones, cone);
}

static inline int enter(const Expansion *expansion, int edge) {
    const Mesh *mesh = &expansion->map->mesh;
    Vec2 eye = expansion->eye.position;
    if (expansion->filter == PASS_SIGHT &&
        vec2_distance(segment_nearest(edge_segment(mesh, edge), eye), eye) > expansion->range + TOLERANCE)
        return NONE;
    return edge_cross(mesh, edge, expansion->filter);
}

static inline void follow_cone(const Expansion *expansion, ViewCone cone) {
    const Mesh *mesh = &expansion->map->mesh;
    Lattice eye = expansion->eye.exact;
    int steps = 1;
    for (int entered; (entered = enter(expansion, cone.edge)) != NONE; steps++) {
        cone.edge = entered;
        note_cone(expansion, SEEK_ENTRIES, cone);
        int right_edge = edge_next(entered), left_edge = edge_previous(entered);
        int apex = mesh->origin[left_edge];
        int past_left = lattice_side(eye, mesh->vertices[cone.left], mesh->vertices[apex]);
        int past_right =
            past_left >= 0 ? 1 : lattice_side(eye, mesh->vertices[cone.right], mesh->vertices[apex]);
        // A ray that grazes a wall on each side continues where no cone does.
        if (past_left == 0 || past_right == 0)
            note_cone(expansion, SEEK_CONES, (ViewCone){NONE, apex, .left = apex});
        if (past_left >= 0) {
            cone.left_blocked |= past_left == 0 && is_corner(expansion, left_edge);
            cone.edge = right_edge;
            continue;
        }
        if (past_right > 0) {
            PUSH(expansion->work, &expansion->view->stack,
                 (ViewCone){right_edge, cone.right, apex, cone.right_blocked,
                            is_corner(expansion, left_edge)});
            cone.right_blocked = false;
        }
        if (past_right >= 0 && !cone.right_blocked) {
            note_corner(expansion, left_edge);
            cone.right = apex;
            cone.right_blocked = is_corner(expansion, left_edge);
        }
        cone.edge = left_edge;
    }
    note_cone(expansion, SEEK_CONES, cone);
    work_spend(expansion->work, steps);
}

// Starts a cone through each edge of a triangle that contains the eye, except edges that the eye is on.
static inline void look_out_of(const Expansion *expansion, int triangle) {
    const Mesh *mesh = &expansion->map->mesh;
    Spot eye = expansion->eye;
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        bool is_far = edge_side(mesh, edge, eye.exact) > 0;
        if (is_far)
            PUSH(expansion->work, &expansion->view->stack,
                 (ViewCone){edge, mesh->origin[edge], mesh->origin[edge_next(edge)],
                            is_corner(expansion, edge), is_corner(expansion, edge_next(edge))});
        // Each vertex is noted only once: the triangle beyond a near edge notes that edge's start.
        if (lattice_equal(edge_start(mesh, edge), eye.exact)
                ? triangle == eye.triangle
                : is_far || edge_cross(mesh, edge, expansion->filter) == NONE)
            note_corner(expansion, edge);
    }
}

static inline void expand(Expansion expansion) {
    Visibility *view = expansion.view;
    view->corners.count = view->cones.count = view->stack.count = 0;
    Fan fan = fan_around(&expansion.map->mesh, expansion.eye.triangle, expansion.eye.exact, expansion.filter);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;)
        look_out_of(&expansion, triangle);
    while (view->stack.count > 0) {
        view->stack.count--;
        follow_cone(&expansion, view->stack.items[view->stack.count]);
    }
}

// Inlining everything removes from this hot loop the tests that only the other two queries need.
__attribute__((flatten)) void visibility_corners(Work *work, const Map *map, Spot spot, Visibility *view) {
    expand((Expansion){work, map, spot, SEEK_CORNERS, PASS_WALK, INFINITY, view});
}

void visibility_entries(Work *work, const Map *map, Spot spot, Visibility *view) {
    expand((Expansion){work, map, spot, SEEK_ENTRIES, PASS_WALK, INFINITY, view});
}

void visibility_cones(Work *work, const Map *map, Spot spot, double range, Visibility *view) {
    expand((Expansion){work, map, spot, SEEK_CONES, PASS_SIGHT, range, view});
}
