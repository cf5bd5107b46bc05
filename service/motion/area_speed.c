#include "service/motion/area_speed.h"

#include "service/nav/area_walk.h"

// An agent whose route keeps within this share of its size of a border moves as on the faster side. It covers
// the rounding of a cached route.
#define BORDER_MARGIN (1.0 / 64)

double area_speed_along(const Agent *agent, const MoveRequest *request, Route route, double most) {
    const QueryFilter *filter = agent->filter;
    double seconds = min_of(agent->motion.seconds_left, is_forward_only(agent) ? VEHICLE_SLICE : INFINITY);
    double range = request->speed * seconds, left = range, walked = 0;
    if (!agent->view->has_slow_areas || range == 0)
        return request->speed;
    for (int i = 1; i < route.count && left > 0 && walked < most; i++) {
        Point from = route.points[i - 1], to = route.points[i];
        AreaWalk walk = area_walk_begin(agent->world->work, agent->map, from, to,
                                        BORDER_MARGIN * monster_size(agent->monster));
        Span near =
            line_near_point(from.at, walk.direction, request->goal.at, motion_stop_distance(request, 1));
        if (i == route.count - 1 && route.complete && near.enter > 0 && near.enter <= near.leave)
            most = min_of(most, walked + near.enter);
        for (AreaPiece piece; left > 0 && walked < most && area_walk_next(&walk, &piece);) {
            double factor =
                max_of(filter_area_speed(filter, piece.area), filter_area_speed(filter, piece.beside));
            double length = min_of(min_of(piece.length, most - walked), left * factor);
            left = length == left * factor ? 0 : left - length / factor;
            walked += length;
        }
    }
    return left < range ? request->speed * walked / (range - left) : request->speed;
}
