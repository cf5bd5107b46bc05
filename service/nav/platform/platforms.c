#include "service/nav/platform/platforms.h"

// In radii: how far down the first look for ground goes. Each later look goes LOOK_GROWTH times as far.
#define FIRST_LOOK 16
#define LOOK_GROWTH 4

void platform_list_start(Work *work, PlatformList *list, Platform platform, Vec2 at) {
    platform.first = platform.last = list->points.count;
    PUSH(work, &list->points, (PlatformPoint){at, 0, list->items.count});
    PUSH(work, &list->items, platform);
}

void platform_list_extend(Work *work, PlatformList *list, Vec2 at) {
    PlatformPoint last = list->points.items[list->points.count - 1];
    list->items.items[last.platform].last++;
    PUSH(work, &list->points, (PlatformPoint){at, last.along + vec2_distance(last.at, at), last.platform});
}

Platforms platforms_index(Work *work, Arena *arena, const PlatformList *list, double radius) {
    const PlatformPoint *points = list->points.items;
    int count = list->points.count;
    Platforms platforms = {COPY_TO(work, arena, list->items.items, list->items.count),
                           COPY_TO(work, arena, points, count),
                           list->items.count,
                           count,
                           .box = EMPTY_BOX,
                           .radius = radius};
    Box *boxes = NEW(work, Box, count);
    for (int i = 0; i < count; i++) {
        const Platform *platform = &list->items.items[points[i].platform];
        boxes[i] = box_around((Segment){points[i].at, points[i < platform->last ? i + 1 : i].at});
        platforms.box = box_union(platforms.box, boxes[i]);
        platforms.widest_ladder = max_of(platforms.widest_ladder, platform->half_width);
    }
    platforms.tree = box_tree_build(work, arena, boxes, count);
    return platforms;
}

typedef enum { BY_ALONG, BY_X, BY_Y } Measure;

static double measure(const PlatformPoint *point, Measure by) {
    return by == BY_ALONG ? point->along : by == BY_X ? point->at.x : point->at.y;
}

static const PlatformPoint *find_leg(const Platforms *platforms, int platform, Measure by, double value) {
    int low = platforms->items[platform].first;
    for (int high = platforms->items[platform].last - 1; low < high;) {
        int middle = (low + high + 1) / 2;
        if (measure(&platforms->points[middle], by) <= value)
            low = middle;
        else
            high = middle - 1;
    }
    return &platforms->points[low];
}

static double share_of_leg(const PlatformPoint *leg, Measure by, double value) {
    double start = measure(leg, by), length = measure(leg + 1, by) - start;
    return length > 0 ? clamp((value - start) / length, 0, 1) : 0;
}

static Vec2 point_on_leg(const PlatformPoint *leg, double share) {
    return vec2_along(leg->at, vec2_sub(leg[1].at, leg->at), share);
}

static Footing footing_on_leg(const PlatformPoint *leg, double share) {
    return (Footing){leg->platform,
                     share == 1 ? leg[1].along : leg->along + share * (leg[1].along - leg->along)};
}

const PlatformPoint *footing_leg(const Platforms *platforms, Footing footing) {
    return find_leg(platforms, footing.platform, BY_ALONG, footing.along);
}

Vec2 footing_position(const Platforms *platforms, Footing footing) {
    const PlatformPoint *leg = footing_leg(platforms, footing);
    return point_on_leg(leg, share_of_leg(leg, BY_ALONG, footing.along));
}

Footing footing_made_firm(const Platforms *platforms, Footing footing) {
    Span firm = platforms->items[footing.platform].firm;
    return (Footing){footing.platform, clamp(footing.along, firm.enter, firm.leave)};
}

Footing platforms_project(const Platforms *platforms, int platform, Vec2 point) {
    Measure by = platforms->items[platform].kind == PLATFORM_LADDER ? BY_Y : BY_X;
    double value = by == BY_Y ? point.y : point.x;
    const PlatformPoint *leg = find_leg(platforms, platform, by, value);
    return footing_on_leg(leg, share_of_leg(leg, by, value));
}

void leg_scan_begin(LegScan *scan, Work *work, const Platforms *platforms, Box box) {
    scan->platforms = platforms;
    scan->box = box;
    box_scan_begin_in(&scan->boxes, work, &platforms->tree, box);
}

const PlatformPoint *leg_scan_next(LegScan *scan) {
    for (int index; (index = box_scan_next(&scan->boxes)) != NONE;) {
        const PlatformPoint *leg = &scan->platforms->points[index];
        if (index < scan->platforms->items[leg->platform].last &&
            boxes_overlap(scan->box, box_around((Segment){leg->at, leg[1].at})))
            return leg;
    }
    return NULL;
}

// A body that is pressed into the wall at a platform's end is still on the platform.
static bool covers(const Platforms *platforms, const PlatformPoint *leg, double x) {
    const Platform *platform = &platforms->items[leg->platform];
    int index = (int)(leg - platforms->points);
    double left = index == platform->first && platform->ends[0] == END_AT_WALL ? platforms->radius : 0;
    double right = index + 1 == platform->last && platform->ends[1] == END_AT_WALL ? platforms->radius : 0;
    return platform->kind != PLATFORM_LADDER && x >= leg->at.x - left - TOLERANCE &&
           x <= leg[1].at.x + right + TOLERANCE;
}

static Footing find_ground_within(Work *work, const Platforms *platforms, Vec2 point, GroundRange range) {
    double margin = platforms->radius + TOLERANCE, least = INFINITY;
    Footing best = NO_FOOTING;
    LegScan scan;
    leg_scan_begin(
        &scan, work, platforms,
        (Box){{point.x - margin, point.y - range.below}, {point.x + margin, point.y + range.above_solid}});
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        if (!covers(platforms, leg, point.x))
            continue;
        double share = share_of_leg(leg, BY_X, point.x);
        Vec2 offset = vec2_sub(point_on_leg(leg, share), point);
        bool is_solid = platforms->items[leg->platform].kind == PLATFORM_SOLID;
        if (offset.y < -range.below || offset.y > (is_solid ? range.above_solid : range.above_one_way))
            continue;
        // Of two platforms at one height, the one that is firmer there wins.
        Footing footing = footing_on_leg(leg, share);
        double overhang = fabs(footing_made_firm(platforms, footing).along - footing.along);
        double distance = fabs(offset.x) + fabs(offset.y) + JOIN_GAP * overhang;
        if (distance < least) {
            least = distance;
            best = footing;
        }
    }
    return best;
}

Footing platforms_find_ground(Work *work, const Platforms *platforms, Vec2 point, GroundRange range) {
    double deepest = min_of(range.below, max_of(point.y - platforms->box.low.y, 0) + TOLERANCE);
    range.below = min_of(FIRST_LOOK * platforms->radius, deepest);
    Footing found = find_ground_within(work, platforms, point, range);
    while (found.platform == NONE && range.below < deepest) {
        range.below = min_of(range.below * LOOK_GROWTH, deepest);
        found = find_ground_within(work, platforms, point, range);
    }
    return found;
}

Footing platforms_find_ladder(Work *work, const Platforms *platforms, Vec2 point, double margin) {
    if (platforms->widest_ladder == 0)
        return NO_FOOTING;
    Vec2 reach = {platforms->widest_ladder + margin, margin};
    Footing best = NO_FOOTING;
    double least = INFINITY;
    LegScan scan;
    leg_scan_begin(&scan, work, platforms, (Box){vec2_sub(point, reach), vec2_add(point, reach)});
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        const Platform *ladder = &platforms->items[leg->platform];
        double distance = fabs(leg->at.x - point.x);
        if (ladder->kind == PLATFORM_LADDER && distance <= ladder->half_width + margin && distance < least) {
            least = distance;
            best = footing_on_leg(leg, share_of_leg(leg, BY_Y, point.y));
        }
    }
    return best;
}

Footing platforms_find_foothold(Work *work, const Platforms *platforms, Vec2 point, double radius) {
    double sunk = MAX_SUNK * platforms->radius,
           hover = max_of((1 + MAX_HOVER) * radius - platforms->radius, 0);
    Footing ground =
        platforms_find_ground(work, platforms, point, (GroundRange){sunk, sunk, hover + TOLERANCE});
    Footing ladder = platforms_find_ladder(work, platforms, point, TOLERANCE);
    // A body that is well below a one-way platform has yet to climb through it.
    bool climbs = ladder.platform != NONE &&
                  (ground.platform == NONE ||
                   (platforms->items[ground.platform].kind != PLATFORM_SOLID &&
                    footing_position(platforms, ground).y - point.y > MAX_HOVER * platforms->radius));
    return climbs ? ladder : ground;
}

Footing platforms_find_below(const Terrain *terrain, const Platforms *platforms, Vec2 point, double depth) {
    Footing ground = platforms_find_ground(terrain->work, platforms, point, (GroundRange){.below = depth});
    return ground.platform != NONE &&
                   terrain_is_open_between(terrain, point, footing_position(platforms, ground))
               ? ground
               : NO_FOOTING;
}

Footing platforms_locate(const Terrain *terrain, const Platforms *platforms, Vec2 point, double depth) {
    Footing foothold = platforms_find_foothold(terrain->work, platforms, point, terrain->radius);
    return foothold.platform != NONE ? foothold : platforms_find_below(terrain, platforms, point, depth);
}
