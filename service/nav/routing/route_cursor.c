#include "service/nav/routing/route_cursor.h"

#include "service/base/angle.h"
#include "service/nav/floors.h"
#include "service/nav/locate.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

#include <string.h>

// A cursor holds enough turns for this share of its route. The cost of a search grows with the route's
// length, so the cost for each unit walked stays about level.
#define COVERED_SHARE 0.25

// A turn by a smaller sine is no turn: the route only grazes the corner.
#define LEAST_SINE 1e-9

// A game that rounds positions may put a body on the wrong side of its leg by this share of the allowed
// offset.
#define ROUNDING_SHARE 0.01

// A leg, and the arc at its end.
static double length_round(Tangent leg, Vec2 departure, double radius) {
    return leg.length +
           (radius > 0 ? radius * fabs(angle_between(leg.heading, departure)) / DEGREES_PER_RADIAN : 0);
}

bool route_cursor_of(const Map *map, const TurnList *turns, double radius, double length, bool has_goal,
                     RouteCursor *cursor) {
    const Turn *start = turns->items, *end = start + turns->count - 1, *turn = start + 1;
    *cursor = (RouteCursor){.came_from = vec2_sub(start->position, end->position), .places = cursor->places};
    if (cursor->places)
        cursor->places->link = NONE;
    Tangent leg = tangent_between(*start, *turn, radius);
    for (double covered = 0, usable = 0, last = 0; turn < end; turn++) {
        Tangent next = tangent_between(*turn, turn[1], radius);
        double sine = vec2_cross(leg.heading, next.heading);
        covered += length_round(leg, next.heading, radius);
        bool is_straight = fabs(sine) < LEAST_SINE && vec2_dot(leg.heading, next.heading) > 0;
        leg = next;
        if (is_straight)
            continue;
        if (cursor->count == 0) {
            cursor->came_from = vec2_sub(start->position, turn->position);
            cursor->rest = max_of(length - covered, 0);
        } else if (cursor->count == MAX_CURSOR_TURNS || usable > COVERED_SHARE * length) {
            break;
        }
        // The last turn only gives the direction in which to leave the turn before it.
        usable = last;
        last = covered;
        int edge = !cursor->places           ? turn->edge
                   : turn_is_waypoint(*turn) ? PLACE_IS_WAYPOINT
                                             : PLACE_IS_CORNER;
        if (cursor->places)
            cursor->places->turns[cursor->count] = spot_point(turn_spot(map, *turn));
        cursor->turns[cursor->count++] = 2 * edge + (turn->side != 0 ? turn->side > 0 : sine > 0);
    }
    cursor->reaches_goal = turn == end && has_goal;
    return cursor->count > 0 || cursor->reaches_goal;
}

typedef struct {
    Work *work;
    const Map *map;
    double radius;
    const RouteCursor *cursor;
    const ResumeQuery *resume;
    bool keeps_floor; // not past a turn, where two floors may meet
} Resumption;

// Returns the edge that leaves the corner at the point, or NONE. Of stacked corners, it is the nearest in
// height.
static int find_corner(const Resumption *context, Point point) {
    const Map *map = context->map;
    double rounding = context->resume->rounding, least = INFINITY;
    int found = NONE;
    WallScan scan;
    wall_scan_begin_at(&scan, context->work, map, point.at, rounding);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        int edge = edge_next(wall->edge);
        double off = vec2_distance_sq(wall->line.to, point.at);
        if (off > rounding * rounding)
            continue;
        off = sqrt(off) + (map_is_navmesh(map) ? fabs(map->mesh.heights[edge] - point.height) : 0);
        if (off < least && is_corner_at(map, edge)) {
            least = off;
            found = edge;
        }
    }
    return found;
}

// A waypoint is at a vertex or on an edge, and goes back there, so that a route along a border stays on the
// border.
static bool read_waypoint(const Resumption *context, Point point, Turn *turn) {
    const Mesh *mesh = &context->map->mesh;
    double rounding = context->resume->rounding, least = rounding * rounding;
    Spot spot = map_locate_body(context->work, context->map, point, rounding);
    if (!map_is_floor(context->map, spot))
        return false;
    spot.position = lattice_position(spot.exact);
    for (int edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; edge++) {
        Segment line = edge_segment(mesh, edge);
        if (vec2_distance(line.from, point.at) <= rounding) {
            spot.position = line.from;
            break;
        }
        int twin = edge_cross(mesh, edge, PASS_WALK);
        double square = segment_distance_sq(line, point.at);
        if (square < least && twin != NONE &&
            map_area(context->map, twin / 3) != map_area(context->map, edge / 3)) {
            least = square;
            spot.position = segment_nearest(line, point.at);
        }
    }
    *turn = turn_at_waypoint(spot);
    return true;
}

// Reads the cursor's turn at that place, or the goal after the last. Returns false if there is neither.
static bool read_turn(const Resumption *context, int place, Turn *turn) {
    const Map *map = context->map;
    if (place >= context->cursor->count) {
        *turn = turn_at_end(context->resume->goal.at);
        return context->cursor->reaches_goal;
    }
    int code = context->cursor->turns[place], edge = code / 2;
    const CursorPlaces *places = context->cursor->places;
    if (places && edge == PLACE_IS_WAYPOINT)
        return read_waypoint(context, places->turns[place], turn);
    if (places)
        edge = find_corner(context, places->turns[place]);
    if (edge == NONE || edge >= 3 * map->mesh.triangle_count ||
        !mesh_passable(&map->mesh, edge / 3, PASS_WALK))
        return false;
    Corner scratch;
    const Corner *corner = corner_at(map, edge, &scratch);
    if (corner)
        *turn = turn_at_corner(corner, code % 2 ? 1 : -1, context->radius);
    return corner;
}

// Whether the point is beside the leg that leaves the turn, or so far out that the corner is not in its way.
static bool has_passed(Turn turn, Vec2 point, Vec2 arrival, Vec2 departure, double slack) {
    Vec2 offset = vec2_sub(point, turn.position);
    // A waypoint is passed at the bisector of its two legs.
    if (turn_is_waypoint(turn))
        return vec2_dot(offset, vec2_add(arrival, departure)) >= -TOLERANCE;
    return (vec2_dot(offset, departure) >= -TOLERANCE &&
            vec2_dot(offset, turn_normal(turn.side, departure)) >= -slack) ||
           (!turn_is_taut(turn, arrival, departure) && vec2_dot(arrival, departure) > 0);
}

// The heading of the present leg, or zero if the leg is too short for `memory` to have kept its heading.
static Vec2 planned_heading(const RouteCursor *cursor, const ResumeQuery *resume) {
    double length = vec2_length(cursor->came_from);
    return vec2_scale(cursor->came_from, length > resume->max_offset ? -1 / length : 0);
}

// On a navmesh the start may be on another floor, or across the thinnest of gaps.
static bool legs_are_on_floor(const Resumption *context, const PointList *points, int turn_count) {
    const Map *map = context->map;
    const ResumeQuery *resume = context->resume;
    Spot from = resume->spot;
    Vec2 first_leg = vec2_sub(points->items[1].at, resume->from.at);
    double length = vec2_length(first_leg);
    if (context->keeps_floor && length > resume->run + TOLERANCE &&
        floors_sweep(context->work, map, from, vec2_scale(first_leg, 1 / length), resume->run) >= resume->run)
        return true;
    for (int place = 0; place < turn_count; place++) {
        Turn turn;
        if (!read_turn(context, place, &turn))
            return false;
        Spot to = turn.edge == NONE ? map_locate(context->work, map, resume->goal) : turn_spot(map, turn);
        if (!trace_line(context->work, &map->mesh, from, to, PASS_WALK))
            return false;
        from = to;
    }
    return true;
}

// Whether the points lead farther than the run, and keep clear of walls for that far.
static bool has_room_to_run(const Resumption *context, const PointList *points) {
    const ResumeQuery *resume = context->resume;
    bool is_roomy = map_is_navmesh(context->map) || resume->run + context->radius < resume->room;
    Vec2 at = resume->from.at;
    double left = resume->run + TOLERANCE;
    for (const Point *next = points->items + 1; next < points->items + points->count; at = next++->at) {
        double length = vec2_distance(at, next->at);
        Vec2 stop = length > left ? vec2_along(at, vec2_sub(next->at, at), left / length) : next->at;
        if (!is_roomy && !walls_are_clear(context->work, context->map, (Segment){at, stop}, context->radius))
            return false;
        if (length > left)
            return true;
        left -= length;
    }
    return resume->may_end_in_run && vec2_equal(at, resume->goal.at);
}

// `leg` leads to the cursor's first turn, which is `turn`.
static bool list_points(const Resumption *context, Turn turn, Tangent leg, PointList *points) {
    double radius = context->radius, rest = context->cursor->rest, left = context->resume->run + TOLERANCE;
    int place = 0;
    Vec2 exit = {0, 0}; // from the last turn that is listed
    points->count = 0;
    PUSH(context->work, points, context->resume->from);
    for (Turn next; turn.edge != NONE && left >= 0; turn = next) {
        if (!read_turn(context, ++place, &next)) {
            exit = turn_point(turn, leg.heading, radius);
            rest -= place > 1 ? leg.length : 0;
            PUSH(context->work, points, (Point){exit, context->resume->from.height});
            break;
        }
        Tangent onward = tangent_between(turn, next, radius);
        if (onward.length < 0)
            return false;
        arc_add_points(context->work, context->map, turn, leg.heading, onward.heading, radius, points);
        rest -= place > 1 ? length_round(leg, onward.heading, radius) : 0;
        exit = turn_point(turn, onward.heading, radius);
        left -= leg.length;
        leg = onward;
    }
    bool ends_at_goal = turn.edge == NONE;
    if (ends_at_goal)
        PUSH(context->work, points, context->resume->goal);
    if (!has_room_to_run(context, points) ||
        (map_is_navmesh(context->map) &&
         !legs_are_on_floor(context, points, place + (ends_at_goal && left >= 0))))
        return false;
    Point last = points->items[points->count - 1];
    if (!ends_at_goal)
        PUSH(context->work, points, (Point){vec2_along(exit, leg.heading, max_of(rest, 0)), last.height});
    return true;
}

bool route_cursor_resume(Work *work, const Map *map, double radius, RouteCursor *cursor,
                         const ResumeQuery *resume, PointList *points) {
    Resumption context = {work, map, radius, cursor, resume, resume->keeps_floor};
    Turn start = turn_at_end(resume->from.at), turn, next;
    work_spend(work, 16);
    if (!read_turn(&context, 0, &turn))
        return false;
    Tangent leg = tangent_between(start, turn, radius);
    // Whether a turn has been dropped, and how near the body is to the legs on either side of those turns.
    bool has_dropped = false;
    double offset_sq = INFINITY;
    while (cursor->count > 0 && read_turn(&context, 1, &next)) {
        Tangent onward = tangent_between(turn, next, radius);
        Vec2 arrival = turn_is_waypoint(turn) ? planned_heading(cursor, resume) : leg.heading;
        if (!has_passed(turn, start.position, arrival, onward.heading, ROUNDING_SHARE * resume->max_offset))
            break;
        context.keeps_floor = false;
        Turn after;
        Vec2 departure = cursor->count > 1 && read_turn(&context, 2, &after)
                             ? tangent_between(next, after, radius).heading
                             : onward.heading;
        cursor->rest = max_of(cursor->rest - length_round(onward, departure, radius), 0);
        // A body that skips a corner has a new leg, which is tested only as it is walked.
        Vec2 exit = turn_point(turn, onward.heading, radius);
        Vec2 next_corner = next.edge == NONE ? resume->planned_goal : next.position;
        Segment beyond = {exit, turn_point((Turn){next_corner, .side = next.side}, onward.heading, radius)};
        if (!has_dropped)
            offset_sq = segment_distance_sq((Segment){vec2_add(turn.position, cursor->came_from), exit},
                                            start.position);
        offset_sq = min_of(offset_sq, segment_distance_sq(beyond, start.position));
        has_dropped = true;
        bool is_past = vec2_dot(vec2_sub(start.position, exit), onward.heading) >= 0;
        cursor->came_from = vec2_sub(is_past ? exit : start.position, next_corner);
        memmove(cursor->turns, cursor->turns + 1, (size_t)--cursor->count * sizeof *cursor->turns);
        if (cursor->places)
            memmove(cursor->places->turns, cursor->places->turns + 1, (size_t)cursor->count * sizeof(Point));
        turn = next;
        leg = tangent_between(start, turn, radius);
    }
    Vec2 leg_end = turn.edge == NONE ? resume->planned_goal : turn.position;
    Segment planned = {vec2_add(leg_end, cursor->came_from),
                       turn.edge == NONE ? leg_end : turn_point(turn, leg.heading, radius)};
    return leg.length >= 0 && vec2_dot(leg.heading, cursor->came_from) <= 0 &&
           (cursor->count != 1 || cursor->reaches_goal || cursor->is_partial) &&
           max_of(segment_distance_sq(planned, start.position), has_dropped ? offset_sq : 0) <=
               resume->max_offset * resume->max_offset &&
           list_points(&context, turn, leg, points);
}
