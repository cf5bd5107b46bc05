#include "service/nav/bend.h"

#include "service/base/angle.h"
#include "service/nav/walls.h"

// Between one line and the next, in degrees. BEND_REACH is just over 1 / cos(half of it).
#define MAX_TURN 18.0
#define SAME_ANGLE 1e-6

// Even half a circle needs only ten nodes beyond those that narrow gaps ask for.
enum { MAX_TANGENTS = MAX_BEND_NODES - 10 };

typedef struct {
    double angle; // clockwise from the corner's first normal
    Vec2 normal;
} Tangent;

typedef struct {
    Tangent items[MAX_TANGENTS];
    int count;
} Tangents;

// Keeps them in order, between the first and the last.
static void insert_tangent(Tangents *tangents, Tangent tangent) {
    for (int i = 1; i < tangents->count && tangents->count < MAX_TANGENTS; i++) {
        if (tangent.angle > tangents->items[i - 1].angle + SAME_ANGLE &&
            tangent.angle < tangents->items[i].angle - SAME_ANGLE) {
            for (int j = tangents->count++; j > i; j--)
                tangents->items[j] = tangents->items[j - 1];
            tangents->items[i] = tangent;
            return;
        }
    }
}

// A node that juts into a gap that the body only just fits would close it. So a line lies flat across each.
static void add_narrow_gaps(Work *work, const Map *map, const Corner *corner, double radius,
                            Tangents *tangents) {
    Vec2 centre = corner->spot.position;
    WallScan scan;
    wall_scan_begin(&scan, work, map, (Segment){centre, centre}, 2 * radius * BEND_REACH);
    for (const Wall *wall; (wall = wall_scan_next(&scan));) {
        Vec2 gap = vec2_sub(segment_nearest(wall->line, centre), centre);
        if (vec2_length(gap) >= 2 * (radius - TOLERANCE))
            insert_tangent(tangents, (Tangent){angle_between(gap, corner->normal_before),
                                               vec2_unit_or(gap, corner->normal_before)});
    }
}

void bend_build(Work *work, const Map *map, const Corner *corner, double radius, Bend *bend) {
    bend->count = 0;
    if (radius == 0) {
        bend->nodes[bend->count++] = (BendNode){corner->spot.position, corner->normal_after, true};
        return;
    }
    double whole_turn = fabs(angle_between(corner->normal_after, corner->normal_before));
    Tangents tangents = {{{0, corner->normal_before}, {whole_turn, corner->normal_after}}, 2};
    add_narrow_gaps(work, map, corner, radius, &tangents);
    Vec2 before = corner->normal_before;
    for (int i = 1; i < tangents.count; i++) {
        double turn = tangents.items[i].angle - tangents.items[i - 1].angle;
        int parts = (int)greater(ceil((turn - SAME_ANGLE) / MAX_TURN), 1);
        for (int left = parts - 1; left >= 0; left--) {
            Vec2 after = angle_rotate(tangents.items[i].normal, turn * left / parts);
            Vec2 position = vec2_along(corner->spot.position, vec2_add(before, after),
                                       radius / (1 + vec2_dot(before, after)));
            bool has_room = walls_leave_room(work, map, (Segment){position, position}, radius);
            bend->nodes[bend->count++] = (BendNode){position, after, has_room};
            before = after;
        }
    }
}

// A line is taut at a node if its far end is outside one of the node's two lines and inside the other. The
// slack lets in points between arc and bend, and lines that clear a lower corner only by a node's overhang.
static double slack_for(double radius) {
    return radius * (BEND_REACH - 1) + TOLERANCE;
}

bool bend_may_be_touched(const Corner *corner, double radius, Vec2 point) {
    Vec2 offset = vec2_sub(point, corner->spot.position);
    double outside = radius + slack_for(radius);
    return vec2_dot(offset, corner->normal_before) <= outside ||
           vec2_dot(offset, corner->normal_after) <= outside;
}

uint64_t bend_touched_nodes(const Bend *bend, const Corner *corner, double radius, Vec2 point) {
    Vec2 offset = vec2_sub(point, corner->spot.position);
    double slack = slack_for(radius), before = vec2_dot(offset, corner->normal_before) - radius;
    uint64_t touched = 0;
    for (int i = 0; i < bend->count; i++) {
        double after = vec2_dot(offset, bend->nodes[i].normal_after) - radius;
        bool taut = (lesser(before, after) <= slack) & (greater(before, after) >= -slack);
        touched |= (uint64_t)(taut & bend->nodes[i].has_room) << i;
        before = after;
    }
    return touched;
}
