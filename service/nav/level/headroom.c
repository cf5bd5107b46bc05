// Each nearby triangle is clipped to the space over the strip (Sutherland-Hodgman), so the result is exact.
#include "service/nav/level/headroom.h"

enum { ALONG, ACROSS, UP, AXES };

// A triangle gains at most one corner from each of the five planes that clip it, and rounding may add more.
enum { MAX_CORNERS = 16 };

// Coordinates from the strip's start. UP is the height above the strip, so the space over it is a box.
typedef struct {
    double on[AXES];
} Local;

typedef struct {
    Point from;
    Vec2 direction;
    double slope;
    Local low, high;
} Strip;

typedef struct {
    Local corners[MAX_CORNERS];
    int count;
} Clipped;

static inline Local local_of(const Strip *strip, Point point) {
    Vec2 offset = vec2_sub(point.at, strip->from.at);
    double along = vec2_dot(strip->direction, offset);
    return (Local){{along, vec2_cross(strip->direction, offset),
                    point.height - strip->from.height - strip->slope * along}};
}

static bool may_meet(const Strip *strip, const Aabb *aabb) {
    Vec2 half = {(aabb->high[0] - aabb->low[0]) / 2, (aabb->high[1] - aabb->low[1]) / 2};
    double half_height = (aabb->high[2] - aabb->low[2]) / 2;
    Local centre =
        local_of(strip, (Point){{aabb->low[0] + half.x, aabb->low[1] + half.y}, aabb->low[2] + half_height});
    Vec2 lean = {fabs(strip->direction.x), fabs(strip->direction.y)};
    double along = vec2_dot(lean, half);
    Local reach = {{along, lean.y * half.x + lean.x * half.y, half_height + fabs(strip->slope) * along}};
    for (int axis = 0; axis < AXES; axis++)
        if (centre.on[axis] + reach.on[axis] < strip->low.on[axis] ||
            centre.on[axis] - reach.on[axis] > strip->high.on[axis])
            return false;
    return true;
}

// Keeps the part where the coordinate is at least `bound`, or with a `side` of -1, at most.
static void clip(Clipped *polygon, int axis, double side, double bound) {
    Local kept[MAX_CORNERS];
    int count = 0;
    for (int i = 0; i < polygon->count && count + 2 <= MAX_CORNERS; i++) {
        Local a = polygon->corners[i], b = polygon->corners[i + 1 < polygon->count ? i + 1 : 0];
        double depth = side * (a.on[axis] - bound), next_depth = side * (b.on[axis] - bound);
        if (depth >= 0)
            kept[count++] = a;
        if ((depth >= 0) == (next_depth >= 0))
            continue;
        for (int other = 0; other < AXES; other++)
            kept[count].on[other] = a.on[other] + (b.on[other] - a.on[other]) * depth / (depth - next_depth);
        count++;
    }
    for (int i = 0; i < count; i++)
        polygon->corners[i] = kept[i];
    polygon->count = count;
}

// Returns the height of the triangle's lowest point over the strip, or infinity if it has none.
static double lowest_over(const Strip *strip, const Point corners[3]) {
    Clipped polygon;
    polygon.count = 3;
    for (int i = 0; i < 3; i++)
        polygon.corners[i] = local_of(strip, corners[i]);
    clip(&polygon, UP, 1, 0);
    for (int axis = ACROSS; axis >= ALONG; axis--) {
        clip(&polygon, axis, 1, strip->low.on[axis]);
        clip(&polygon, axis, -1, strip->high.on[axis]);
    }
    double lowest = INFINITY;
    for (int i = 0; i < polygon.count; i++)
        lowest = min_of(lowest, polygon.corners[i].on[UP]);
    return lowest;
}

double headroom_along(Work *work, const CollisionMesh *mesh, Point from, Point to, double half_width,
                      double most) {
    double length = vec2_distance(from.at, to.at);
    Strip strip = {from,
                   vec2_direction(from.at, to.at),
                   length > TOLERANCE ? (to.height - from.height) / length : 0,
                   {{0, -half_width, 0}},
                   {{length, half_width, most}}};
    const BvhNode *nodes = collision_nodes(mesh);
    int stack[MAX_BVH_DEPTH + 1] = {0}, stack_count = 1;
    while (stack_count > 0 && strip.high.on[UP] > TOLERANCE) {
        int index = stack[--stack_count];
        const BvhNode *node = &nodes[index];
        work_spend(work, 1);
        if (!may_meet(&strip, &node->aabb))
            continue;
        if (node->count == 0) {
            stack[stack_count++] = node->first;
            stack[stack_count++] = index + 1;
        }
        work_spend(work, 3 * (int64_t)node->count);
        for (int i = node->first; i < node->first + node->count; i++) {
            Point corners[3];
            collision_triangle(mesh, i, corners);
            strip.high.on[UP] = min_of(strip.high.on[UP], lowest_over(&strip, corners));
        }
    }
    return strip.high.on[UP];
}

double headroom_at(Work *work, const CollisionMesh *mesh, Point point, double half_width, double most) {
    Vec2 half = {half_width, 0};
    return headroom_along(work, mesh, (Point){vec2_sub(point.at, half), point.height},
                          (Point){vec2_add(point.at, half), point.height}, half_width, most);
}
