#include "service/nav/carve/footprints.h"

#include "service/base/angle.h"
#include "service/base/hash.h"
#include "service/nav/bake/triangulator.h"

// A grown corner turns by at most this many degrees at each of its points.
#define WIDEST_TURN 46

// An encoded obstacle. It has no padding.
typedef struct {
    uint64_t hash;
    int32_t count;
    int16_t see_through, one_way;
    double radius, lowest, highest;
    Vec2 points[]; // a circle has just its centre
} Record;

static size_t record_size(int count) {
    return sizeof(Record) + (size_t)count * sizeof(Vec2);
}

static int points_in_record(const Obstacle *obstacle) {
    return obstacle->point_count > 0 ? obstacle->point_count : 1;
}

static void write_record(Record *record, Plane plane, const Obstacle *obstacle) {
    bool is_circle = obstacle->point_count == 0;
    *record = (Record){.count = points_in_record(obstacle),
                       .see_through = obstacle->see_through,
                       .one_way = obstacle->one_way,
                       .radius = is_circle ? obstacle->radius : 0,
                       .lowest = INFINITY,
                       .highest = -INFINITY};
    for (int i = 0; i < record->count; i++) {
        Point point = point_of(plane, is_circle ? obstacle->position : obstacle->points[i]);
        record->points[i] = (Vec2){point.at.x + 0.0, point.at.y + 0.0};
        record->lowest = min_of(record->lowest, point.height + 0.0);
        record->highest = max_of(record->highest, point.height + 0.0);
    }
    record->hash = hash_bytes(record, record_size(record->count), 0);
}

Bytes footprints_encode(Work *work, Plane plane, const Obstacle *obstacles, int count) {
    size_t size = 0;
    for (int i = 0; i < count; i++)
        size += record_size(points_in_record(&obstacles[i]));
    work_spend(work, (int64_t)(size / sizeof(Vec2)));
    char *as_posted = work_bytes(work, size), *sorted = work_bytes(work, size);
    Sortable *order = work_bytes(work, (size_t)count * sizeof *order);
    for (int i = 0, offset = 0; i < count; i++) {
        Record *record = (Record *)(as_posted + offset);
        write_record(record, plane, &obstacles[i]);
        order[i] = (Sortable){record->hash, offset};
        offset += (int)record_size(record->count);
    }
    order = sort_by_key(work, order, count);
    size = 0;
    for (int i = 0; i < count; i++) {
        const Record *record = (const Record *)(as_posted + order[i].item);
        memcpy(sorted + size, record, record_size(record->count));
        size += record_size(record->count);
    }
    return (Bytes){sorted, size};
}

// A regular dodecagon, which is at most 3.5% wider than the circle. Four sides are parallel to the axes, so
// round towers on a grid touch their neighbours, and leave its corridors their full width.
static void outline_circle(Work *work, Vec2 centre, double radius, Polygon *polygon) {
    enum { SIDES = 12 };
    static const double TAN_15 = 0.2679491924311227;
    Vec2 quarter[SIDES / 4] = {{1, TAN_15}, {1 - TAN_15, 1 - TAN_15}, {TAN_15, 1}};
    Vec2 *points = NEW(work, Vec2, SIDES);
    for (int i = 0; i < SIDES; i++) {
        Vec2 *offset = &quarter[i % COUNT_OF(quarter)];
        points[i] = vec2_along(centre, *offset, radius);
        *offset = vec2_left(*offset);
    }
    polygon->points = points;
    polygon->count = SIDES;
}

static Polygon polygon_of(Work *work, const Record *record) {
    Polygon polygon = {.points = record->points,
                       .count = record->count,
                       .surface = record->see_through ? SURFACE_SEE_THROUGH : SURFACE_WALL,
                       .lowest = record->lowest,
                       .highest = record->highest,
                       .one_way = record->one_way};
    if (record->radius > 0)
        outline_circle(work, record->points[0], record->radius, &polygon);
    return polygon;
}

PolygonList footprints_decode(Work *work, Bytes encoded) {
    LIST(const Record *) records = {0};
    for (size_t offset = 0; offset < encoded.size;) {
        const Record *record = (const Record *)(encoded.data + offset);
        PUSH(work, &records, record);
        offset += record_size(record->count);
    }
    Lattice *places = NEW(work, Lattice, records.count);
    uint64_t *hashes = NEW(work, uint64_t, records.count);
    for (int i = 0; i < records.count; i++) {
        places[i] = lattice_of(records.items[i]->points[0]);
        hashes[i] = records.items[i]->hash;
    }
    const Sortable *order = triangulator_insertion_order(work, places, hashes, records.count);
    PolygonList polygons = {NEW(work, Polygon, records.count), records.count, records.count};
    for (int i = 0; i < records.count; i++)
        polygons.items[i] = polygon_of(work, records.items[order[i].item]);
    return polygons;
}

static Vec2 side_of(const Polygon *polygon, int index) {
    return vec2_sub(polygon->points[(index + 1) % polygon->count], polygon->points[index % polygon->count]);
}

// Returns 1 for a convex polygon that runs counter-clockwise, -1 for one that runs clockwise, and else 0.
static int convex_winding(const Polygon *polygon) {
    double total = 0, either_way = 0;
    for (int i = 0; i < polygon->count; i++) {
        double turn = angle_between(side_of(polygon, i), side_of(polygon, i + 1));
        total += turn;
        either_way += fabs(turn);
    }
    return fabs(either_way - 360) < 1e-6 && fabs(fabs(total) - 360) < 1e-6 ? (total > 0) - (total < 0) : 0;
}

// The polygon may be a single side, there and back.
static Polygon grown_convex(Work *work, Polygon polygon, int winding, double margin) {
    LIST(Vec2) points = {0};
    for (int i = 0; i < polygon.count; i++) {
        Vec2 before = side_of(&polygon, i), after = side_of(&polygon, i + 1);
        Vec2 normal = vec2_scale(vec2_left(vec2_unit_or(before, before)), -winding);
        double turn = fabs(angle_between(before, after));
        int steps = (int)ceil(turn / WIDEST_TURN);
        for (int step = 0; step < steps; step++) {
            Vec2 next = step + 1 < steps ? angle_rotate(normal, winding * turn / steps)
                                         : vec2_scale(vec2_left(vec2_unit_or(after, after)), -winding);
            PUSH(work, &points,
                 vec2_along(polygon.points[(i + 1) % polygon.count], vec2_add(normal, next),
                            margin / (1 + vec2_dot(normal, next))));
            normal = next;
        }
    }
    polygon.points = points.items;
    polygon.count = points.count;
    return polygon;
}

static Polygon without_repeats(Work *work, Polygon polygon) {
    Vec2 *points = NEW(work, Vec2, polygon.count);
    int count = 0;
    for (int i = 0; i < polygon.count; i++)
        if (vec2_length(side_of(&polygon, i)) > TOLERANCE / 100)
            points[count++] = polygon.points[i];
    polygon.points = points;
    polygon.count = count;
    return polygon;
}

void footprint_grow(Work *work, const Polygon *footprint, double margin, PolygonList *pieces) {
    if (margin == 0) {
        PUSH(work, pieces, *footprint);
        return;
    }
    Polygon whole = without_repeats(work, *footprint), side = whole;
    int winding = convex_winding(&whole);
    PUSH(work, pieces, winding != 0 ? grown_convex(work, whole, winding, margin) : *footprint);
    for (int i = 0; winding == 0 && i < whole.count; i++) {
        Vec2 ends[] = {whole.points[i], whole.points[(i + 1) % whole.count]};
        side.points = ends;
        side.count = COUNT_OF(ends);
        PUSH(work, pieces, grown_convex(work, side, 1, margin));
    }
}
