#include "service/nav/carve/obstacle_fault.h"

#include "service/base/hash.h"
#include "service/nav/map.h"

static Vec2 corner_of(Plane plane, const Obstacle *obstacle, int index) {
    return ground_of(plane, obstacle->points[index % obstacle->point_count]);
}

static bool is_on_one_line(Plane plane, const Obstacle *obstacle) {
    Vec2 first = corner_of(plane, obstacle, 0), farthest = first;
    for (int i = 1; i < obstacle->point_count; i++)
        if (vec2_distance_sq(first, corner_of(plane, obstacle, i)) > vec2_distance_sq(first, farthest))
            farthest = corner_of(plane, obstacle, i);
    Vec2 direction = vec2_direction(first, farthest);
    for (int i = 1; i < obstacle->point_count; i++)
        if (fabs(vec2_cross(direction, vec2_sub(corner_of(plane, obstacle, i), first))) > TOLERANCE)
            return false;
    return true;
}

// Whether the outline goes back over each of its sides. The sides along each line then start and end at the
// same points, so hashes of those cancel.
static bool retraces_itself(Plane plane, const Obstacle *obstacle) {
    uint64_t sum = 0;
    for (int i = 0; i < obstacle->point_count; i++) {
        Vec2 from = corner_of(plane, obstacle, i), to = corner_of(plane, obstacle, i + 1);
        Vec2 run = lattice_offset(lattice_of(from), lattice_of(to));
        double slope = run.x == 0 ? INFINITY : run.y / run.x + 0.0;
        sum += hash_numbers((double[]){quantize(to.x), quantize(to.y), slope}, 3, 0) -
               hash_numbers((double[]){quantize(from.x), quantize(from.y), slope}, 3, 0);
    }
    return sum == 0;
}

ObstacleFault obstacle_fault(Plane plane, const Obstacle *obstacle) {
    bool has_radius = obstacle->radius != 0;
    if (obstacle->point_count > 0 && (obstacle->has_position || has_radius))
        return OBSTACLE_TWO_SHAPES;
    if (obstacle->point_count > 0)
        return is_on_one_line(plane, obstacle) || retraces_itself(plane, obstacle) ? OBSTACLE_NO_AREA
                                                                                   : OBSTACLE_OK;
    if (!obstacle->has_position)
        return has_radius ? OBSTACLE_NO_POSITION : OBSTACLE_NO_SHAPE;
    return obstacle->radius >= MIN_OBSTACLE_RADIUS && obstacle->radius <= MAX_RADIUS ? OBSTACLE_OK
                                                                                     : OBSTACLE_BAD_RADIUS;
}
