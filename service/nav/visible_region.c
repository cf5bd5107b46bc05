// Offsets are in lattice units, so that vertices which are in line with the eye seldom round out of line.
#include "service/nav/visible_region.h"

#include <stdlib.h>

// Cones that wait their turn go on the C stack, up to this many, and then in the arena.
enum { STACKED_CONES = 64 };

typedef struct {
    Vec2 right, left;
    int edge;
} Cone;

// A disc, from the eye.
typedef struct {
    Vec2 centre;
    double radius_sq;
} Target;

typedef struct {
    Work *work;
    const Mesh *mesh;
    Lattice eye;
    Target target;
    LIST(Cone) waiting;
} Expansion;

static inline Vec2 offset_of(const Expansion *expansion, int edge) {
    return lattice_offset(expansion->eye, edge_start(expansion->mesh, edge));
}

// Whether the disc is wholly on the left of the line from the origin along `run`.
static inline bool is_left_of(Vec2 run, Vec2 centre, double radius_sq) {
    double aside = vec2_cross(run, centre);
    return aside * fabs(aside) > radius_sq * vec2_dot(run, run);
}

static inline bool ray_meets_disc(const Target *target, Vec2 ray) {
    double aside = vec2_cross(ray, target->centre);
    bool is_ahead = vec2_dot(ray, target->centre) > 0,
         is_near = aside * aside <= target->radius_sq * vec2_dot(ray, ray);
    return is_ahead & is_near;
}

static inline bool cone_meets_disc(const Target *target, Vec2 right, Vec2 left) {
    Vec2 centre = target->centre;
    return vec2_dot(centre, centre) <= target->radius_sq ||
           (vec2_cross(right, centre) >= 0 && vec2_cross(centre, left) >= 0) ||
           ray_meets_disc(target, right) || ray_meets_disc(target, left);
}

// The multiple of `ray` at which it meets the line.
static double depth_along(Vec2 ray, Segment line) {
    Vec2 run = vec2_sub(line.to, line.from);
    double slant = vec2_cross(ray, run);
    return slant > 0 ? vec2_cross(line.from, run) / slant : 1;
}

static inline bool sector_contains(const Sector *sector, Vec2 point) {
    return vec2_cross(vec2_sub(sector->end.to, sector->end.from), vec2_sub(point, sector->end.from)) > 0 &&
           vec2_cross(sector->right, point) >= 0 && vec2_cross(point, sector->left) >= 0;
}

static bool sector_meets_disc(const Target *target, const Sector *sector) {
    Vec2 centre = target->centre;
    if (is_left_of(vec2_sub(sector->end.from, sector->end.to), vec2_sub(centre, sector->end.to),
                   target->radius_sq))
        return false;
    Vec2 right = vec2_scale(sector->right, depth_along(sector->right, sector->end)),
         left = vec2_scale(sector->left, depth_along(sector->left, sector->end));
    return sector_contains(sector, centre) ||
           segment_distance_sq((Segment){right, left}, centre) <= target->radius_sq ||
           segment_distance_sq((Segment){{0, 0}, right}, centre) <= target->radius_sq ||
           segment_distance_sq((Segment){{0, 0}, left}, centre) <= target->radius_sq;
}

// Follows the cone's right side to a wall or past the disc. What splits off on its left waits.
static inline Sector follow_cone(Expansion *expansion, Cone cone) {
    const Mesh *mesh = expansion->mesh;
    Segment end = {offset_of(expansion, cone.edge), offset_of(expansion, edge_next(cone.edge))};
    int steps = 2;
    for (int entered; (entered = edge_cross(mesh, cone.edge, PASS_SIGHT)) != NONE; steps++) {
        if (is_left_of(vec2_sub(end.to, end.from), vec2_sub(expansion->target.centre, end.from),
                       expansion->target.radius_sq))
            break;
        int left_edge = edge_previous(entered);
        Vec2 apex = offset_of(expansion, left_edge);
        bool goes_right = vec2_cross(cone.right, apex) > 0;
        if (goes_right && vec2_cross(apex, cone.left) > 0) {
            goes_right = cone_meets_disc(&expansion->target, cone.right, apex);
            if (goes_right && cone_meets_disc(&expansion->target, apex, cone.left))
                PUSH(expansion->work, &expansion->waiting, (Cone){apex, cone.left, left_edge});
            *(goes_right ? &cone.left : &cone.right) = apex;
        }
        cone.edge = goes_right ? edge_next(entered) : left_edge;
        end = goes_right ? (Segment){end.from, apex} : (Segment){apex, end.to};
    }
    work_spend(expansion->work, steps);
    return (Sector){cone.right, cone.left, end, .edge = cone.edge};
}

static Target target_of(Lattice eye, Disc disc) {
    double radius = disc.radius * LATTICE_PER_UNIT;
    return (Target){lattice_offset(eye, lattice_of(disc.centre)), radius * radius};
}

// With a NULL region, it stops at the first sector that meets the disc, and returns whether there is one.
static bool expand(Work *work, const Mesh *mesh, Spot eye, Disc disc, VisibleRegion *region) {
    if (!mesh_passable(mesh, eye.triangle, PASS_SIGHT))
        return false;
    Cone stacked[STACKED_CONES];
    Expansion expansion = {work, mesh, eye.exact, target_of(eye.exact, disc), {stacked, 0, STACKED_CONES}};
    Fan fan = fan_around(mesh, eye.triangle, eye.exact, PASS_SIGHT);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;) {
        for (int edge = 3 * triangle + 2; edge >= 3 * triangle; edge--) {
            Cone cone = {offset_of(&expansion, edge), offset_of(&expansion, edge_next(edge)), edge};
            if (edge_side(mesh, edge, eye.exact) > 0 &&
                cone_meets_disc(&expansion.target, cone.right, cone.left))
                PUSH(work, &expansion.waiting, cone);
        }
    }
    while (expansion.waiting.count > 0) {
        Sector sector = follow_cone(&expansion, expansion.waiting.items[--expansion.waiting.count]);
        if (region)
            PUSH(work, &region->sectors, sector);
        else if (sector_meets_disc(&expansion.target, &sector))
            return true;
    }
    return false;
}

// A pseudo-angle, which needs no trigonometry.
static double bearing_from(Vec2 first, Vec2 direction) {
    double ahead = vec2_dot(first, direction), aside = vec2_cross(first, direction);
    double share = ahead / (fabs(ahead) + fabs(aside) + DBL_MIN);
    return choose(aside >= 0, 1 - share, 3 + share);
}

static int compare_sectors(const void *a, const void *b) {
    return compare_numbers(((const Sector *)a)->bearing, ((const Sector *)b)->bearing);
}

static void note_whole_edges(VisibleRegion *region) {
    for (int i = 0; i < WHOLE_EDGE_SLOTS; i++)
        region->whole_edges[i] = NONE;
    for (int i = 0; i < region->sectors.count; i++) {
        const Sector *sector = &region->sectors.items[i];
        if (vec2_equal(sector->right, sector->end.from) && vec2_equal(sector->left, sector->end.to))
            region->whole_edges[sector->edge % WHOLE_EDGE_SLOTS] = sector->edge;
    }
}

void visible_region_find(Work *work, const Mesh *mesh, Spot eye, Disc disc, VisibleRegion *region) {
    region->eye = lattice_position(eye.exact);
    region->exact_eye = eye.exact;
    region->sectors.count = 0;
    expand(work, mesh, eye, disc, region);
    note_whole_edges(region);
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

// Returns the last sector that starts at or before that direction.
static inline const Sector *sector_toward(const VisibleRegion *region, Vec2 offset) {
    const Sector *sector = region->sectors.items;
    double bearing = bearing_from(sector->right, offset);
    for (unsigned count = (unsigned)region->sectors.count; count > 1; count -= count / 2)
        sector = sector[count / 2].bearing <= bearing ? sector + count / 2 : sector;
    return sector;
}

bool visible_region_contains(const VisibleRegion *region, Vec2 point) {
    if (region->sectors.count == 0)
        return false;
    Vec2 offset = vec2_scale(vec2_sub(point, region->eye), LATTICE_PER_UNIT);
    return sector_contains(sector_toward(region, offset), offset);
}

static int sector_after(const VisibleRegion *region, int sector, int step) {
    sector += step;
    return sector < 0 ? region->sectors.count - 1 : sector == region->sectors.count ? 0 : sector;
}

// Returns the first row or column at or after that coordinate. Clamping an integer takes no branch.
static inline int raster_index(double coordinate) {
    enum { FAR = 1 << 16 };
    int index = FAR - (int)(FAR - clamp(coordinate, -FAR, FAR));
    index = index < 0 ? 0 : index;
    return index > RASTER_SIDE ? RASTER_SIDE : index;
}

// A polygon's outline, as it is drawn on a raster by the even-odd rule. Coordinates are in spacings.
typedef struct {
    Vec2 at;
    int row;
    Raster inside;
} Outline;

static inline void draw_to(Outline *outline, Vec2 to) {
    Vec2 from = outline->at;
    int from_row = outline->row, to_row = raster_index(to.y);
    outline->at = to;
    outline->row = to_row;
    if (from_row == to_row)
        return;
    double slope = (to.x - from.x) / (to.y - from.y);
    for (int row = from_row < to_row ? from_row : to_row, end = from_row + to_row - row; row < end; row++)
        outline->inside.rows[row] ^= UINT32_MAX << raster_index(from.x + (row - from.y) * slope);
}

void visible_region_erase(const VisibleRegion *region, Raster *raster, Vec2 first, double spacing) {
    Vec2 eye = vec2_scale(vec2_sub(region->eye, first), 1 / spacing);
    double scale = 1 / (spacing * LATTICE_PER_UNIT);
    Outline outline = {eye, .row = raster_index(eye.y)};
    for (int i = 0; i < region->sectors.count; i++) {
        const Sector *sector = &region->sectors.items[i];
        if (i > 0 && !vec2_equal(sector[-1].left, sector->right))
            draw_to(&outline, eye);
        draw_to(&outline, vec2_along(eye, sector->right, scale * depth_along(sector->right, sector->end)));
        draw_to(&outline, vec2_along(eye, sector->left, scale * depth_along(sector->left, sector->end)));
    }
    draw_to(&outline, eye);
    for (int row = 0; row < RASTER_SIDE; row++)
        raster->rows[row] &= ~outline.inside.rows[row];
}

DiscSight visible_region_sight_of(const VisibleRegion *region, Disc disc) {
    if (region->sectors.count == 0)
        return DISC_IN_LINE;
    Target target = target_of(region->exact_eye, disc),
           centre = {target.centre, TOLERANCE * TOLERANCE * LATTICE_PER_UNIT * LATTICE_PER_UNIT};
    int first = (int)(sector_toward(region, target.centre) - region->sectors.items);
    DiscSight sight = DISC_HIDDEN;
    for (int step = -1; step <= 1; step += 2) {
        int index = step < 0 ? first : sector_after(region, first, 1);
        for (int i = 0; i < region->sectors.count; i++, index = sector_after(region, index, step)) {
            const Sector *sector = &region->sectors.items[index];
            if (!cone_meets_disc(&target, sector->right, sector->left))
                break;
            if (sector_meets_disc(&target, sector))
                return DISC_IN_SIGHT;
            if (i == 0 && (ray_meets_disc(&centre, sector->right) || ray_meets_disc(&centre, sector->left)))
                sight = DISC_IN_LINE;
        }
    }
    return sight;
}

bool visible_region_shadow_edge(const VisibleRegion *region, int sector, ShadowEdge *edge) {
    const Sector *one = &region->sectors.items[sector],
                 *next = &region->sectors.items[sector_after(region, sector, 1)];
    Vec2 ray = one->left;
    if (!vec2_equal(ray, next->right) || vec2_equal(one->end.to, next->end.from))
        return false;
    double right = depth_along(ray, one->end), left = depth_along(ray, next->end), length = vec2_length(ray);
    *edge = (ShadowEdge){vec2_along(region->eye, ray, min_of(left, right) / LATTICE_PER_UNIT),
                         vec2_scale(ray, 1 / length), fabs(left - right) * length / LATTICE_PER_UNIT,
                         left < right ? 1 : -1};
    return true;
}
