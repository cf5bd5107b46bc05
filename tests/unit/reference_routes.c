#include "tests/unit/reference_routes.h"

#include "service/base/heap.h"

#include <stdlib.h>

#define FULL_TURN 6.283185307179586

// Angles that differ by less are the same.
#define ANGLE_SLACK 1e-6

// A place where a line meets a circle, and a node of the graph.
typedef struct {
    double angle; // clockwise from the circle's `first_normal`
    int node;
} Contact;

// A corner that routes bend round, or with no radius an end of routes.
typedef struct {
    Spot spot;
    double radius;
    double first_normal, sweep; // the directions in which the corner's own walls leave room
    LIST(Contact) contacts;
} Circle;

typedef struct {
    int to;
    double length;
} GraphEdge;

typedef LIST(GraphEdge) LinkList;

// A triangle that a line has entered, and the share of the line that was behind it then.
typedef struct {
    int triangle;
    double share;
} Visit;

typedef LIST(Visit) VisitList;

struct Reference {
    Work *work;
    const Mesh *mesh;
    double radius;
    bool *is_floor; // by triangle
    LIST(Segment) walls;
    LIST(Circle) circles;
    LIST(LinkList) nodes;
    VisitList visits;
    int *visited_by, line_count; // by triangle: the last line that entered
};

// The same edge in the floor beyond, or NONE.
static int across(const Reference *reference, int edge) {
    int twin = reference->mesh->twin[edge];
    return twin != NONE && reference->is_floor[twin / 3] ? twin : NONE;
}

static double direction_of(Vec2 v) {
    return atan2(v.y, v.x);
}

static double angle_at_start(const Mesh *mesh, int edge) {
    Vec2 one = lattice_offset(edge_start(mesh, edge), edge_end(mesh, edge)),
         other = lattice_offset(edge_start(mesh, edge), edge_start(mesh, edge_previous(edge)));
    return atan2(fabs(vec2_cross(one, other)), vec2_dot(one, other));
}

// Adds a circle at the wall's end, if the floor there spans half a turn or more.
static void add_corner(Reference *reference, int wall) {
    const Mesh *mesh = reference->mesh;
    double sweep = -FULL_TURN / 2;
    for (int edge = wall; edge != NONE; edge = across(reference, edge_next(edge)))
        sweep += angle_at_start(mesh, edge_next(edge));
    Vec2 run = lattice_offset(edge_start(mesh, wall), edge_end(mesh, wall));
    if (sweep > -ANGLE_SLACK)
        PUSH(reference->work, &reference->circles,
             (Circle){mesh_vertex_spot(mesh, edge_next(wall)), reference->radius,
                      direction_of(vec2_left(run)), .sweep = sweep});
}

Reference *reference_new(Work *work, const Map *map, const bool *is_closed, double radius) {
    const Mesh *mesh = &map->mesh;
    Reference *reference = NEW(work, Reference, 1);
    *reference = (Reference){work, mesh, radius, NEW(work, bool, mesh->triangle_count),
                             .visited_by = NEW(work, int, mesh->triangle_count)};
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++)
        reference->is_floor[triangle] = mesh->surface[triangle] == SURFACE_FLOOR;
    for (int door = 0; door < map->door_count; door++)
        for (int i = 0; is_closed[door] && i < map->doors[door].triangle_count; i++)
            reference->is_floor[map->doors[door].triangles[i]] = false;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        bool is_frame = mesh->twin[edge] == NONE && !mesh->heights;
        if (!reference->is_floor[edge / 3] || across(reference, edge) != NONE || is_frame)
            continue;
        PUSH(work, &reference->walls, edge_segment(mesh, edge));
        add_corner(reference, edge);
    }
    return reference;
}

static Vec2 nearest_on(Segment line, Vec2 point) {
    Vec2 run = vec2_sub(line.to, line.from);
    double square = vec2_dot(run, run);
    return vec2_along(line.from, run,
                      square > 0 ? clamp(vec2_dot(vec2_sub(point, line.from), run) / square, 0, 1) : 0);
}

static double distance_to(Segment line, Vec2 point) {
    return vec2_distance(nearest_on(line, point), point);
}

static bool straddles(Segment line, Segment other) {
    Vec2 run = vec2_sub(line.to, line.from);
    double one = vec2_cross(run, vec2_sub(other.from, line.from)),
           two = vec2_cross(run, vec2_sub(other.to, line.from)), least = 1e-9 * vec2_length(run);
    return min_of(one, two) < -least && max_of(one, two) > least;
}

static bool disc_passes(const Reference *reference, Segment way, double slack) {
    double room = reference->radius - slack;
    Vec2 low = {min_of(way.from.x, way.to.x) - room, min_of(way.from.y, way.to.y) - room},
         high = {max_of(way.from.x, way.to.x) + room, max_of(way.from.y, way.to.y) + room};
    for (int i = 0; i < reference->walls.count; i++) {
        Segment wall = reference->walls.items[i];
        if (max_of(wall.from.x, wall.to.x) < low.x || min_of(wall.from.x, wall.to.x) > high.x ||
            max_of(wall.from.y, wall.to.y) < low.y || min_of(wall.from.y, wall.to.y) > high.y)
            continue;
        if ((straddles(way, wall) && straddles(wall, way)) || distance_to(way, wall.from) < room ||
            distance_to(way, wall.to) < room || distance_to(wall, way.from) < room ||
            distance_to(wall, way.to) < room)
            return false;
    }
    return true;
}

bool reference_fits(const Reference *reference, Spot spot) {
    return reference->is_floor[spot.triangle] &&
           (reference->radius == 0 ||
            disc_passes(reference, (Segment){spot.position, spot.position}, TOLERANCE));
}

// Finds the shares of the line between which it touches the edge. Returns false if it does not.
static bool touches(Lattice from, Lattice to, Lattice first, Lattice last, double shares[2]) {
    int first_side = lattice_side(from, to, first), last_side = lattice_side(from, to, last);
    if (first_side * last_side > 0 || lattice_side(first, last, from) * lattice_side(first, last, to) > 0)
        return false;
    Vec2 run = lattice_offset(from, to), one = lattice_offset(from, first),
         other = lattice_offset(from, last);
    if (lattice_equal(from, to)) {
        shares[0] = shares[1] = 0;
        return vec2_dot(one, other) <= 0;
    }
    double at_first = vec2_dot(one, run) / vec2_dot(run, run),
           at_last = vec2_dot(other, run) / vec2_dot(run, run);
    if (first_side == 0 && last_side == 0) {
        shares[0] = min_of(at_first, at_last);
        shares[1] = max_of(at_first, at_last);
        return shares[0] <= 1 && shares[1] >= 0;
    }
    double before = fabs(vec2_cross(run, one)), after = fabs(vec2_cross(run, other));
    shares[0] = shares[1] = at_first + (at_last - at_first) * before / max_of(before + after, 1e-300);
    return true;
}

// The same for a line that misses the edge by less than `slack`.
static bool nearly_touches(Segment line, Segment edge, double slack, double shares[2]) {
    Vec2 ends[] = {line.from, line.to, edge.from, edge.to};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        if (distance_to(i < 2 ? edge : line, ends[i]) < slack) {
            shares[0] = 0;
            shares[1] = 1;
            return true;
        }
    }
    return false;
}

// Carries a point along a line, across every edge of the floor that it touches. `visits` goes from the
// triangles where the point may start to those where it may end.
static void carry_point(Reference *reference, Lattice from, Lattice to, double slack) {
    const Mesh *mesh = reference->mesh;
    VisitList *visits = &reference->visits;
    Segment way = {lattice_position(from), lattice_position(to)};
    int line = ++reference->line_count, ends = 0;
    for (int i = 0; i < visits->count; i++)
        reference->visited_by[visits->items[i].triangle] = line;
    for (int i = 0; i < visits->count; i++) {
        Visit visit = visits->items[i];
        bool holds_end = mesh_contains(mesh, visit.triangle, to);
        for (int edge = 3 * visit.triangle; edge < 3 * visit.triangle + 3; edge++) {
            holds_end |= slack > 0 && distance_to(edge_segment(mesh, edge), way.to) < slack;
            int twin = across(reference, edge);
            if (twin == NONE || reference->visited_by[twin / 3] == line)
                continue;
            double shares[2];
            bool meets = (slack > 0 && nearly_touches(way, edge_segment(mesh, edge), slack, shares)) ||
                         touches(from, to, edge_start(mesh, edge), edge_end(mesh, edge), shares);
            // Where floors overlap, the line also meets edges that the point could reach only by going back.
            if (!meets || (mesh->heights && shares[1] < visit.share - 1e-6))
                continue;
            reference->visited_by[twin / 3] = line;
            PUSH(reference->work, visits, (Visit){twin / 3, max_of(visit.share, shares[0])});
        }
        if (holds_end)
            visits->items[ends++] = (Visit){visit.triangle, 0};
    }
    visits->count = ends;
}

static void place_point(Reference *reference, Spot spot) {
    reference->visits.count = 0;
    PUSH(reference->work, &reference->visits, (Visit){spot.triangle, 0});
}

static bool point_is_at(const Reference *reference, Spot spot) {
    for (int i = 0; i < reference->visits.count; i++)
        if (reference->visits.items[i].triangle == spot.triangle)
            return true;
    return false;
}

bool reference_allows(Reference *reference, Spot start, const Point *points, int count, const Spot *end) {
    place_point(reference, start);
    for (int i = 1; i < count; i++) {
        carry_point(reference, lattice_of(points[i - 1].at), lattice_of(points[i].at), TOLERANCE);
        if (reference->radius > 0 &&
            !disc_passes(reference, (Segment){points[i - 1].at, points[i].at}, 3 * TOLERANCE))
            return false;
    }
    return end ? point_is_at(reference, *end) : reference->visits.count > 0;
}

static int add_node(Reference *reference) {
    PUSH(reference->work, &reference->nodes, (LinkList){0});
    return reference->nodes.count - 1;
}

static void link_nodes(Reference *reference, int one, int other, double length) {
    PUSH(reference->work, &reference->nodes.items[one], (GraphEdge){other, length});
    PUSH(reference->work, &reference->nodes.items[other], (GraphEdge){one, length});
}

static double angle_on(const Circle *circle, double direction) {
    return fmod(circle->first_normal - direction + 3 * FULL_TURN + ANGLE_SLACK, FULL_TURN) - ANGLE_SLACK;
}

static Vec2 point_on(const Circle *circle, double direction) {
    return vec2_along(circle->spot.position, (Vec2){cos(direction), sin(direction)}, circle->radius);
}

// A circle with no radius has one node, with the circle's own number.
static int add_contact(Reference *reference, Circle *circle, double direction) {
    if (circle->radius == 0)
        return (int)(circle - reference->circles.items);
    PUSH(reference->work, &circle->contacts, (Contact){angle_on(circle, direction), add_node(reference)});
    return reference->nodes.count - 1;
}

static bool faces(const Circle *circle, double direction) {
    return circle->radius == 0 || angle_on(circle, direction) <= circle->sweep + ANGLE_SLACK;
}

// Links the two tangents that keep both circles on one side, or the two that pass between them.
static void link_tangents(Reference *reference, Circle *one, Circle *other, bool passes_between) {
    Vec2 run = vec2_sub(other->spot.position, one->spot.position);
    double offset = one->radius + (passes_between ? other->radius : -other->radius), gap = vec2_length(run);
    if (gap == 0 || gap < fabs(offset) - 2 * TOLERANCE)
        return;
    double toward = direction_of(run), spread = acos(clamp(offset / gap, -1, 1));
    for (int side = -1; side <= 1; side += 2) {
        double first = toward + side * spread, last = first + (passes_between ? FULL_TURN / 2 : 0);
        if (!faces(one, first) || !faces(other, last))
            continue;
        Segment way = {point_on(one, first), point_on(other, last)};
        if (!disc_passes(reference, way, TOLERANCE))
            continue;
        int start = add_contact(reference, one, first), end = add_contact(reference, other, last);
        link_nodes(reference, start, end, vec2_distance(way.from, way.to));
    }
}

static void link_circles(Reference *reference, Circle *one, Circle *other) {
    if (one->radius > 0 || other->radius > 0) {
        link_tangents(reference, one, other, false);
        if (one->radius > 0 && other->radius > 0)
            link_tangents(reference, one, other, true);
        return;
    }
    Point ends[] = {spot_point(one->spot), spot_point(other->spot)};
    place_point(reference, one->spot);
    carry_point(reference, one->spot.exact, other->spot.exact, 0);
    if (point_is_at(reference, other->spot) &&
        (reference->radius == 0 || disc_passes(reference, (Segment){ends[0].at, ends[1].at}, TOLERANCE)))
        link_nodes(reference, add_contact(reference, one, 0), add_contact(reference, other, 0),
                   vec2_distance(ends[0].at, ends[1].at));
}

static int compare_contacts(const void *one, const void *other) {
    return compare_numbers(((const Contact *)one)->angle, ((const Contact *)other)->angle);
}

// Between its ends, an arc is nearest to a wall where it faces one of the wall's ends or its nearest point.
// A contact with no node marks each such place where the disc does not fit.
static void link_arcs(Reference *reference, Circle *circle) {
    Vec2 centre = circle->spot.position;
    for (int i = 0; circle->contacts.count > 1 && i < reference->walls.count; i++) {
        Segment wall = reference->walls.items[i];
        Vec2 places[] = {nearest_on(wall, centre), wall.from, wall.to};
        for (int j = 0; j < COUNT_OF(places) && vec2_distance(places[0], centre) < 2 * circle->radius; j++) {
            double direction = direction_of(vec2_sub(places[j], centre));
            if (distance_to(wall, point_on(circle, direction)) < circle->radius - TOLERANCE)
                PUSH(reference->work, &circle->contacts, (Contact){angle_on(circle, direction), NONE});
        }
    }
    Contact *contacts = circle->contacts.items;
    if (!contacts)
        return;
    qsort(contacts, (size_t)circle->contacts.count, sizeof *contacts, compare_contacts);
    for (int i = 1; i < circle->contacts.count; i++)
        if (contacts[i - 1].node != NONE && contacts[i].node != NONE)
            link_nodes(reference, contacts[i - 1].node, contacts[i].node,
                       circle->radius * (contacts[i].angle - contacts[i - 1].angle));
}

// Dijkstra's algorithm.
static void find_distances(const Reference *reference, int source, double *distances, Heap *open) {
    for (int node = 0; node < reference->nodes.count; node++)
        distances[node] = node == source ? 0 : INFINITY;
    for (heap_push(reference->work, open, 0, source); open->count > 0;) {
        HeapEntry entry = heap_pop(open);
        const LinkList *links = &reference->nodes.items[entry.item];
        for (int i = 0; entry.key == distances[entry.item] && i < links->count; i++) {
            GraphEdge link = links->items[i];
            if (entry.key + link.length < distances[link.to]) {
                distances[link.to] = entry.key + link.length;
                heap_push(reference->work, open, distances[link.to], link.to);
            }
        }
    }
}

const double *reference_lengths(Reference *reference, const Spot *spots, int count) {
    Work *work = reference->work;
    int first = reference->circles.count;
    for (int i = 0; i < count; i++)
        PUSH(work, &reference->circles, (Circle){.spot = spots[i]});
    Circle *circles = reference->circles.items;
    for (int i = 0; i < first + count; i++)
        add_node(reference);
    for (int i = 0; i < first + count; i++)
        for (int j = 0; j < i; j++)
            link_circles(reference, &circles[i], &circles[j]);
    for (int i = 0; i < first; i++)
        link_arcs(reference, &circles[i]);
    double *lengths = NEW(work, double, count *count), *distances = NEW(work, double, reference->nodes.count);
    Heap open = {0};
    for (int i = 0; i < count; i++) {
        find_distances(reference, first + i, distances, &open);
        for (int j = 0; j < count; j++)
            lengths[i * count + j] = distances[first + j];
    }
    return lengths;
}
