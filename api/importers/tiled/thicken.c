#include "api/importers/tiled/thicken.h"

#define HALF_WIDTH_IN_PIXELS 0.0005

// A bake rounds points by up to 1e-11 of the map's size, which must not collapse a thin wall.
#define HALF_WIDTH_IN_EXTENTS 4e-11

double thicken_half_width(double scale, double extent) {
    return max_of(HALF_WIDTH_IN_PIXELS * scale, max_of(HALF_WIDTH_IN_EXTENTS * extent, 5 * TOLERANCE));
}

static Polygon thicken_segment(Work *work, Vec2 from, Vec2 to, double half_width) {
    Vec2 ahead = vec2_scale(vec2_unit_or(vec2_sub(to, from), (Vec2){1, 0}), half_width),
         left = vec2_left(ahead);
    from = vec2_sub(from, ahead);
    to = vec2_add(to, ahead);
    Vec2 ring[] = {vec2_in_bounds(vec2_sub(from, left)), vec2_in_bounds(vec2_sub(to, left)),
                   vec2_in_bounds(vec2_add(to, left)), vec2_in_bounds(vec2_add(from, left))};
    return (Polygon){work_copy_to(work, &work->arena, ring, sizeof ring), COUNT_OF(ring),
                     .surface = SURFACE_WALL};
}

static Vec2 farthest_from(Contour contour, Vec2 from) {
    Vec2 farthest = from;
    for (int i = 0; i < contour.count; i++)
        if (vec2_distance_sq(contour.points[i], from) > vec2_distance_sq(farthest, from))
            farthest = contour.points[i];
    return farthest;
}

bool thicken_is_line(Contour contour, double half_width, Vec2 *ends) {
    ends[1] = farthest_from(contour, contour.points[0]);
    ends[0] = farthest_from(contour, ends[1]);
    Vec2 along = vec2_unit_or(vec2_sub(ends[1], ends[0]), (Vec2){1, 0});
    for (int i = 0; i < contour.count; i++)
        if (fabs(vec2_cross(along, vec2_sub(contour.points[i], ends[0]))) > half_width)
            return false;
    return true;
}

// Tests the signed area, so it is also false for a bow tie, whose halves cancel.
static bool surely_has_area(Contour contour, double half_width) {
    double twice_area = 0, perimeter = 0;
    for (int i = 0; i < contour.count; i++) {
        Vec2 from = contour.points[i], to = contour.points[(i + 1) % contour.count];
        twice_area += vec2_cross(vec2_sub(from, contour.points[0]), vec2_sub(to, contour.points[0]));
        perimeter += vec2_distance(from, to);
    }
    return fabs(twice_area) > perimeter * half_width;
}

// Each segment becomes its own rectangle, since GEOS may fail on one thin outline that crosses itself.
void thicken_add_walls(Work *work, Contour contour, double half_width, Polygons *walls) {
    Vec2 ends[2];
    if (thicken_is_line(contour, half_width, ends)) {
        PUSH(work, walls, thicken_segment(work, ends[0], ends[1], half_width));
        return;
    }
    bool is_solid = contour.is_closed && surely_has_area(contour, half_width);
    for (int i = 0; !is_solid && i < contour.count - !contour.is_closed; i++)
        PUSH(work, walls,
             thicken_segment(work, contour.points[i], contour.points[(i + 1) % contour.count], half_width));
    if (contour.is_closed)
        PUSH(work, walls, (Polygon){contour.points, contour.count, SURFACE_WALL, .may_be_flat = !is_solid});
}
