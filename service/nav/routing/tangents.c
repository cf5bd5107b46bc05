#include "service/nav/routing/tangents.h"

#include "service/nav/walls.h"

// The polyline turns by at most 18 degrees at a time. ARC_REACH is just over 1 / cos(half of that).
#define STEP_COSINE 0.9510565162951535
#define STEP_SINE 0.3090169943749474
enum { MAX_STEPS = 10 };

// After this many halvings, a corner of the polyline juts out by about 1e-8 radii.
enum { MAX_HALVINGS = 10 };

// A smaller turn is not worth a corner of its own.
#define LEAST_SINE 1e-6

double route_length(const Point *points, int count) {
    double length = 0;
    for (int i = 1; i < count; i++)
        length += vec2_distance(points[i - 1].at, points[i].at);
    return length;
}

// The disc sweeps a sector two radii deep. A wall that enters the sector, but neither end's disc, has its
// nearest point inside the sector.
bool arc_is_clear(Work *work, const Map *map, Turn turn, Vec2 one, Vec2 other, double radius) {
    if (!turn.is_pinched)
        return true;
    Vec2 first = turn_normal(turn.side, one), last = turn_normal(turn.side, other);
    double sine = vec2_cross(first, last);
    // Half a circle goes round the corner's own way.
    double sense = vec2_dot(first, last) < 0 && fabs(sine) <= TAUT_SLACK ? turn.side : copysign(1, sine);
    WallScan scan;
    wall_scan_begin_at(&scan, work, map, turn.position, 2 * radius - TOLERANCE);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Vec2 gap = vec2_sub(segment_nearest(wall->line, turn.position), turn.position);
        if (sense * vec2_cross(first, gap) > 0 && sense * vec2_cross(gap, last) > 0)
            return false;
    }
    return true;
}

typedef struct {
    Work *work;
    const Map *map;
    Turn turn;
    double radius;
    PointList *points;
} Arc;

static bool is_clear(const Arc *arc, Vec2 from, Vec2 to) {
    return walls_are_clear(arc->work, arc->map, (Segment){from, to}, arc->radius);
}

// Whether the arc has room where the step's two lines, which meet at `point`, do not.
static bool juts_into_wall(const Arc *arc, Vec2 before, Vec2 after, Vec2 point) {
    Vec2 first = turn_point(arc->turn, before, arc->radius), last = turn_point(arc->turn, after, arc->radius);
    return !(is_clear(arc, first, point) && is_clear(arc, point, last)) && is_clear(arc, first, first) &&
           is_clear(arc, last, last);
}

// Adds the point where the tangents with those headings meet, or follows the arc more closely if it must.
static void add_step(const Arc *arc, Vec2 before, Vec2 after, int halvings) {
    Vec2 sum = vec2_add(before, after);
    Vec2 point = turn_point(arc->turn, sum, arc->radius / (1 + vec2_dot(before, after)));
    if (arc->turn.is_pinched && halvings < MAX_HALVINGS && juts_into_wall(arc, before, after, point)) {
        Vec2 middle = vec2_unit_or(sum, after);
        add_step(arc, before, middle, halvings + 1);
        add_step(arc, middle, after, halvings + 1);
    } else {
        PUSH(arc->work, arc->points, (Point){point, 0});
    }
}

// The steps are counted back from the departure, so they stay where they are as a walker comes nearer.
void arc_add_points(Work *work, const Map *map, Turn turn, Vec2 arrival, Vec2 departure, double radius,
                    PointList *points) {
    if (turn_is_waypoint(turn)) {
        PUSH(work, points, spot_point(turn_spot(map, turn)));
        return;
    }
    if (radius == 0) {
        PUSH(work, points, (Point){turn.position, map_is_navmesh(map) ? map->mesh.heights[turn.edge] : 0});
        return;
    }
    Vec2 headings[MAX_STEPS + 1] = {departure};
    int steps = 1;
    for (; steps < MAX_STEPS; steps++) {
        Vec2 later = headings[steps - 1];
        headings[steps] =
            vec2_along(vec2_scale(later, STEP_COSINE), vec2_left(later), -turn.side * STEP_SINE);
        if (turn.side * vec2_cross(arrival, headings[steps]) <= LEAST_SINE)
            break;
    }
    headings[steps] = arrival;
    work_spend(work, 2 * (int64_t)steps);
    Arc arc = {work, map, turn, radius, points};
    for (; steps > 0; steps--)
        add_step(&arc, headings[steps], headings[steps - 1], 0);
}

Spot turn_spot(const Map *map, Turn turn) {
    if (!turn_is_waypoint(turn))
        return mesh_vertex_spot(&map->mesh, turn.edge);
    int triangle = NONE - 1 - turn.edge;
    return (Spot){turn.position, lattice_of(turn.position), triangle,
                  map_is_navmesh(map) ? slope_height_within(mesh_slope(&map->mesh, triangle), turn.position)
                                      : 0};
}

void turns_list_points(Work *work, const Map *map, double radius, Point start, Point end,
                       const TurnList *list, PointList *points) {
    const Turn *turns = list->items, *last = turns + list->count - 1;
    points->count = 0;
    PUSH(work, points, start);
    Vec2 arrival = radius > 0 ? tangent_between(turns[0], turns[1], radius).heading : (Vec2){0, 0};
    for (const Turn *turn = turns + 1; turn < last; turn++) {
        Vec2 departure = radius > 0 ? tangent_between(turn[0], turn[1], radius).heading : arrival;
        arc_add_points(work, map, *turn, arrival, departure, radius, points);
        arrival = departure;
    }
    PUSH(work, points, last->edge == NONE ? end : (Point){turn_point(*last, arrival, radius), end.height});
}
