#include "api/wire/obstacle_check.h"

#include "api/wire/enum_words.h"
#include "service/nav/carve/obstacle_fault.h"

static void refuse_outline(Faults *faults, const JsonPath *path, Plane plane, int point_count) {
    if (point_count < 3)
        REFUSE(faults, path, "no_area", "an obstacle needs at least 3 points, not %d", point_count);
    else
        REFUSE(faults, path, "no_area", "the obstacle's points enclose no area in the map's plane, %s",
               PLANE_WORDS[plane]);
}

static void check_obstacle(Faults *faults, const JsonPath *path, Plane plane, const Obstacle *obstacle) {
    // The tick drops an obstacle that is out of the world, and reports it.
    if (!obstacle_is_in_bounds(obstacle))
        return;
    // An engine writes zeros for a field that is not set, so a polygon may have a position of zero.
    Obstacle shape = *obstacle;
    if (shape.point_count > 0 && shape.position.x == 0 && shape.position.y == 0 && shape.position.z == 0)
        shape.has_position = false;
    switch (obstacle_fault(plane, &shape)) {
    case OBSTACLE_OK: break;
    case OBSTACLE_NO_SHAPE:
        REFUSE(faults, path, "no_area", "an obstacle needs \"points\", or a \"position\" and a \"radius\"");
        break;
    case OBSTACLE_TWO_SHAPES:
        REFUSE(faults, AT_KEY(path, shape.radius > 0 ? "radius" : "position"), "conflict",
               "an obstacle has \"points\", in the map's coordinates, or a \"position\" and a \"radius\"; "
               "not both");
        break;
    case OBSTACLE_NO_POSITION:
        REFUSE(faults, AT_KEY(path, "position"), "required",
               "an obstacle with a \"radius\" needs a \"position\"");
        break;
    case OBSTACLE_BAD_RADIUS:
        REFUSE(faults, AT_KEY(path, "radius"), "no_area",
               "an obstacle with a \"position\" needs a \"radius\" of at least %f", MIN_OBSTACLE_RADIUS);
        break;
    case OBSTACLE_NO_AREA: refuse_outline(faults, AT_KEY(path, "points"), plane, shape.point_count); break;
    }
}

void obstacle_check_all(Faults *faults, const JsonPath *owner, Plane plane, const Obstacle *obstacles,
                        int count) {
    for (int i = 0; i < count; i++)
        check_obstacle(faults, AT_INDEX(AT_KEY(owner, "obstacles"), i), plane, &obstacles[i]);
}
