// Offsets are in lattice units, so that vertices which are in line with the eye seldom round out of line.
#include "service/nav/visible_region.h"

#include <stdlib.h>

// Cones that wait their turn go on the C stack, up to this many, and then in the arena.
enum { STACKED_CONES = 64 };

typedef struct {
    Vec2 right, left;
    int edge;
} Cone;

typedef struct {
    Work *work;
    const Mesh *mesh;
    Lattice eye;
    Vec2 centre;
    double radius_sq;
    VisibleRegion *region; // NULL to stop at the first sector that meets the disc
    LIST(Cone) waiting;
} Expansion;

static inline Vec2 offset_of(const Expansion *expansion, int edge) {
    return lattice_offset(expansion->eye, edge_start(expansion->mesh, edge));
}

// Whether the disc is wholly on the left of the line from the origin along `run`.
static inline bool is_left_of(Vec2 run, Vec2 centre, double radius_sq) {
    double aside = vec2_cross(run, centre);
    return aside > 0 && aside * aside > radius_sq * vec2_dot(run, run);
}

static inline bool ray_meets_disc(const Expansion *expansion, Vec2 ray) {
    double aside = vec2_cross(ray, expansion->centre);
    return vec2_dot(ray, expansion->centre) > 0 && aside * aside <= expansion->radius_sq * vec2_dot(ray, ray);
}

static inline bool cone_meets_disc(const Expansion *expansion, Vec2 right, Vec2 left) {
    Vec2 centre = expansion->centre;
    return vec2_dot(centre, centre) <= expansion->radius_sq ||
           (vec2_cross(right, centre) >= 0 && vec2_cross(centre, left) >= 0) ||
           ray_meets_disc(expansion, right) || ray_meets_disc(expansion, left);
}

// The multiple of `ray` at which it meets the line.
static double depth_along(Vec2 ray, Segment line) {
    Vec2 run = vec2_sub(line.to, line.from);
    double slant = vec2_cross(ray, run);
    return slant > 0 ? vec2_cross(line.from, run) / slant : 1;
}

// For a sector whose cone meets the disc.
static bool sector_meets_disc(const Expansion *expansion, Sector sector) {
    Vec2 right = vec2_scale(sector.right, depth_along(sector.right, sector.end)),
         left = vec2_scale(sector.left, depth_along(sector.left, sector.end)), centre = expansion->centre;
    if (vec2_cross(sector.right, centre) >= 0 && vec2_cross(centre, sector.left) >= 0 &&
        vec2_cross(vec2_sub(sector.end.to, sector.end.from), vec2_sub(centre, sector.end.from)) >= 0)
        return true;
    return segment_distance_sq((Segment){right, left}, centre) <= expansion->radius_sq ||
           segment_distance_sq((Segment){{0, 0}, right}, centre) <= expansion->radius_sq ||
           segment_distance_sq((Segment){{0, 0}, left}, centre) <= expansion->radius_sq;
}

// Follows the cone's right side to a wall or past the disc. What splits off on its left waits.
static inline Sector follow_cone(Expansion *expansion, Cone cone) {
    const Mesh *mesh = expansion->mesh;
    Segment end = {offset_of(expansion, cone.edge), offset_of(expansion, edge_next(cone.edge))};
    int steps = 2;
    for (int entered; (entered = edge_cross(mesh, cone.edge, PASS_SIGHT)) != NONE; steps++) {
        if (is_left_of(vec2_sub(end.to, end.from), vec2_sub(expansion->centre, end.from),
                       expansion->radius_sq))
            break;
        int left_edge = edge_previous(entered);
        Vec2 apex = offset_of(expansion, left_edge);
        bool goes_right = vec2_cross(cone.right, apex) > 0;
        if (goes_right && vec2_cross(apex, cone.left) > 0) {
            goes_right = cone_meets_disc(expansion, cone.right, apex);
            if (goes_right && cone_meets_disc(expansion, apex, cone.left))
                PUSH(expansion->work, &expansion->waiting, (Cone){apex, cone.left, left_edge});
            *(goes_right ? &cone.left : &cone.right) = apex;
        }
        cone.edge = goes_right ? edge_next(entered) : left_edge;
        end = goes_right ? (Segment){end.from, apex} : (Segment){apex, end.to};
    }
    work_spend(expansion->work, steps);
    return (Sector){cone.right, cone.left, .end = end};
}

static bool expand(Work *work, const Mesh *mesh, Spot eye, Disc disc, VisibleRegion *region) {
    if (!mesh_passable(mesh, eye.triangle, PASS_SIGHT))
        return false;
    Cone stacked[STACKED_CONES];
    double radius = disc.radius * LATTICE_PER_UNIT;
    Expansion expansion = {work,
                           mesh,
                           eye.exact,
                           lattice_offset(eye.exact, lattice_of(disc.centre)),
                           radius * radius,
                           region,
                           {stacked, 0, STACKED_CONES}};
    Fan fan = fan_around(mesh, eye.triangle, eye.exact, PASS_SIGHT);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;) {
        for (int edge = 3 * triangle + 2; edge >= 3 * triangle; edge--) {
            Cone cone = {offset_of(&expansion, edge), offset_of(&expansion, edge_next(edge)), edge};
            if (edge_side(mesh, edge, eye.exact) > 0 && cone_meets_disc(&expansion, cone.right, cone.left))
                PUSH(work, &expansion.waiting, cone);
        }
    }
    while (expansion.waiting.count > 0) {
        Sector sector = follow_cone(&expansion, expansion.waiting.items[--expansion.waiting.count]);
        if (region)
            PUSH(work, &region->sectors, sector);
        else if (sector_meets_disc(&expansion, sector))
            return true;
    }
    return false;
}

// A pseudo-angle, which needs no trigonometry.
static double bearing_from(Vec2 first, Vec2 direction) {
    double ahead = vec2_dot(first, direction), aside = vec2_cross(first, direction);
    double share = ahead / (fabs(ahead) + fabs(aside) + DBL_MIN);
    return aside >= 0 ? 1 - share : 3 + share;
}

static int compare_sectors(const void *a, const void *b) {
    return compare_numbers(((const Sector *)a)->bearing, ((const Sector *)b)->bearing);
}

void visible_region_find(Work *work, const Mesh *mesh, Spot eye, Disc disc, VisibleRegion *region) {
    region->eye = lattice_position(eye.exact);
    region->sectors.count = 0;
    expand(work, mesh, eye, disc, region);
    // The sectors come in order, unless the eye is on an edge or a vertex.
    Sector *sectors = region->sectors.items;
    bool is_sorted = true;
    for (int i = 1; i < region->sectors.count; i++) {
        sectors[i].bearing = bearing_from(sectors[0].right, sectors[i].right);
        is_sorted &= sectors[i].bearing >= sectors[i - 1].bearing;
    }
    if (!is_sorted)
        qsort(sectors + 1, (size_t)region->sectors.count - 1, sizeof *sectors, compare_sectors);
}

bool visible_region_meets(Work *work, const Mesh *mesh, Spot eye, Disc disc) {
    return expand(work, mesh, eye, disc, NULL);
}

bool visible_region_contains(const VisibleRegion *region, Vec2 point) {
    if (region->sectors.count == 0)
        return false;
    Vec2 offset = vec2_scale(vec2_sub(point, region->eye), LATTICE_PER_UNIT);
    const Sector *sector = region->sectors.items;
    double bearing = bearing_from(sector->right, offset);
    for (int count = region->sectors.count; count > 1; count -= count / 2)
        sector += sector[count / 2].bearing <= bearing ? count / 2 : 0;
    return vec2_cross(sector->right, offset) >= 0 && vec2_cross(offset, sector->left) >= 0 &&
           vec2_cross(vec2_sub(sector->end.to, sector->end.from), vec2_sub(offset, sector->end.from)) > 0;
}

bool visible_region_shadow_edge(const VisibleRegion *region, int sector, ShadowEdge *edge) {
    const Sector *one = &region->sectors.items[sector],
                 *next = &region->sectors.items[sector + 1 < region->sectors.count ? sector + 1 : 0];
    Vec2 ray = one->left;
    if (!vec2_equal(ray, next->right) || vec2_equal(one->end.to, next->end.from))
        return false;
    double right = depth_along(ray, one->end), left = depth_along(ray, next->end), length = vec2_length(ray);
    *edge = (ShadowEdge){vec2_along(region->eye, ray, min_of(left, right) / LATTICE_PER_UNIT),
                         vec2_scale(ray, 1 / length), fabs(left - right) * length / LATTICE_PER_UNIT,
                         left < right ? 1 : -1};
    return true;
}
