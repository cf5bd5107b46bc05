#include "service/motion/platform/recovery.h"

#include "service/motion/platform/airborne.h"
#include "service/nav/platform/jumps.h"

// The share of its radius that a body must have clear.
#define LEAST_ROOM 0.9

// In radii: how far from a body in a wall the ground is sought.
#define GROUND_REACH 32

// Ground below counts as this many times as far down as it is, so that no body leaves through the floor.
#define DEPTH_WEIGHT 16

bool recovery_is_squeezed(const Agent *agent, const SideView *view) {
    Vec2 at = side_view_position(agent);
    return !terrain_is_clear(&view->terrain, (Segment){at, at}, LEAST_ROOM * view->terrain.radius,
                             BORDERS_SOLID);
}

void recovery_leave_wall(Agent *agent, const SideView *view) {
    const Platforms *platforms = view->platforms;
    Vec2 at = side_view_position(agent), way = {0};
    double least = GROUND_REACH * view->terrain.radius;
    LegScan scan;
    leg_scan_begin(&scan, agent->world->work, platforms, box_grown((Box){at, at}, least));
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        Vec2 offset = vec2_sub(segment_nearest((Segment){leg->at, leg[1].at}, at), at);
        double distance = vec2_length(offset) + DEPTH_WEIGHT * max_of(-offset.y - view->terrain.radius, 0);
        if (distance < least) {
            least = distance;
            way = offset;
        }
    }
    double length = vec2_length(way), range = agent->stats->speed * agent->motion.seconds_left;
    if (length == 0)
        return;
    side_view_step(agent, vec2_along(at, way, min_of(range / length, 1)));
    agent->motion.seconds_left = 0;
}

bool recovery_jump_free(Agent *agent, const SideView *view) {
    JumpQuery query = {&view->terrain, view->platforms, agent->stats->jump_height,
                       agent->stats->jump_distance, NULL};
    Arc arc;
    Footing landing = jumps_find_escape(&query, side_view_position(agent), &arc);
    if (landing.platform != NONE)
        airborne_launch(agent, view, arc, landing);
    return landing.platform != NONE;
}
