// An arc between two platforms passes an end of the higher one, or goes through it. So arcs are sought only
// from origins at the ends of platforms and along one-way platforms, to the platforms that are near and no
// higher. Each pair gets the first clear arc each way, from samples that begin with the most natural.
#include "service/nav/platform/jumps.h"

#include <stdlib.h>

enum { DISTANCE_SAMPLES = 8, MAX_ORIGINS_ALONG = 256, BLOCKERS_KEPT = 4 };

// In radii: the least distance between origins along a one-way platform.
#define ORIGIN_SPACING 4

typedef struct {
    Footing footing;
    Vec2 at;
} Place;

typedef struct {
    Place place;
    double side;       // the way that the arcs leave, along x; 0 for arcs through a one-way platform
    double half_width; // of the part of a one-way platform that the origin stands for
} Origin;

typedef enum { WAY_UP, WAY_DROP, WAY_JUMP_DOWN } Way;

typedef struct {
    JumpQuery query;
    Work *work;
    double radius;
    bool may_jump, may_drop;
    double jump_cost, drop_cost;
    EdgeList *edges;
    LIST(JumpOrigin) origins;
    int *joined_to;   // by platform: the last platform that it is joined to, plus 1
    int *listed_by;   // by platform: the number of origins when it was last listed, plus 1
    bool *is_touched; // by platform: whether a change is beside it
    int *twins;       // by known platform: the same platform now, or NONE
    IntList near, stale;
    Border blockers[BLOCKERS_KEPT]; // what stopped the last arcs is likely to stop the next
    int blocker_count;
} JumpFinder;

static Place place_of(const JumpFinder *finder, Footing footing) {
    return (Place){footing, footing_position(finder->query.platforms, footing)};
}

static const Platform *platform_at(const JumpFinder *finder, Place place) {
    return &finder->query.platforms->items[place.footing.platform];
}

static Place firm_place_near(const JumpFinder *finder, int platform, Vec2 point) {
    const Platforms *platforms = finder->query.platforms;
    return place_of(finder, footing_made_firm(platforms, platforms_project(platforms, platform, point)));
}

// A body that is in a forbidden area may jump out through it.
static unsigned borders_for(const JumpFinder *finder, Place from) {
    return BORDERS_ONE_WAY | (platform_at(finder, from)->is_forbidden ? BORDERS_SOLID : BORDERS_BLOCKING);
}

static bool is_clear(JumpFinder *finder, Arc arc, unsigned kinds) {
    const Terrain *terrain = finder->query.terrain;
    Parabola curve = parabola_of(arc);
    for (int i = 0; i < BLOCKERS_KEPT && i < finder->blocker_count; i++)
        if (kinds & 1U << finder->blockers[i].kind && terrain_stops(terrain, &curve, finder->blockers[i]))
            return false;
    BorderScan scan;
    border_scan_begin(&scan, terrain, box_grown(curve.box, finder->radius + TOLERANCE), kinds);
    for (Border border; border_scan_next(&scan, &border);) {
        if (terrain_stops(terrain, &curve, border)) {
            finder->blockers[finder->blocker_count++ % BLOCKERS_KEPT] = border;
            return false;
        }
    }
    return true;
}

// Sets the arc's rise, if any is clear. The most natural is that of a launch at 45 degrees.
static bool find_rise(JumpFinder *finder, Arc *arc, unsigned kinds) {
    double climb = arc->to.y - arc->from.y, most = finder->query.height,
           width = fabs(arc->to.x - arc->from.x);
    if (!finder->may_jump || climb > most + TOLERANCE || (!finder->may_drop && -climb > most + TOLERANCE))
        return false;
    double least = max_of(climb, min_of(finder->radius / 8, most));
    most = max_of(most, least);
    double natural =
        min_of(max_of(climb, 0) + max_of(width / 4 + min_of(climb, 0) / 2, finder->radius), most);
    const double rises[] = {natural, most, least, (natural + most) / 2, (least + natural) / 2};
    for (int i = 0; i < COUNT_OF(rises); i++) {
        arc->rise = rises[i];
        if ((i == 0 || (rises[i] != natural && (i < 3 || rises[i] != rises[i - 2]))) &&
            is_clear(finder, *arc, kinds))
            return true;
    }
    return false;
}

// A drop leaves no faster than the body's longest natural jump does.
static bool can_drop(JumpFinder *finder, Place from, Arc arc, unsigned kinds) {
    const Platform *platform = platform_at(finder, from);
    double depth = arc.from.y - arc.to.y, width = arc.to.x - arc.from.x;
    bool is_over_ladder = platform->kind == PLATFORM_LADDER_TOP &&
                          from.footing.along >= platform->firm.enter &&
                          from.footing.along <= platform->firm.leave;
    return finder->may_drop && !is_over_ladder && depth > TOLERANCE &&
           width * width <= depth * finder->query.distance + TOLERANCE && is_clear(finder, arc, kinds);
}

// Adds the arc between the origin's platform and another, if it is within the limits and clear.
static bool try_arc(JumpFinder *finder, Place own, Place other, Way way) {
    Place from = way == WAY_UP ? other : own, to = way == WAY_UP ? own : other;
    Arc arc = {from.at, to.at, 0};
    work_spend(finder->work, 2);
    if (fabs(to.at.x - from.at.x) > finder->query.distance + TOLERANCE)
        return false;
    unsigned kinds = borders_for(finder, from);
    if (!(way == WAY_DROP ? can_drop(finder, from, arc, kinds) : find_rise(finder, &arc, kinds)))
        return false;
    double length =
        vec2_distance(arc.from, arc.to) + arc.rise - max_of(to.at.y - from.at.y, 0) + finder->radius;
    PUSH(finder->work, finder->edges,
         (PlatformEdge){EDGE_ARC, from.footing, to.footing,
                        length * (way == WAY_DROP ? finder->drop_cost : finder->jump_cost),
                        .rise = arc.rise});
    return true;
}

// Tries the places on the other platform for one place on the origin's.
static bool try_from(JumpFinder *finder, Place own, double side, int platform, Way way) {
    const Platforms *platforms = finder->query.platforms;
    double distance = finder->query.distance;
    if (platforms->items[platform].kind == PLATFORM_LADDER) {
        for (int i = 0; i <= 2; i++) {
            Vec2 point = {own.at.x, own.at.y - finder->query.height * i / 2};
            if (try_arc(finder, own, firm_place_near(finder, platform, point), way))
                return true;
        }
        return false;
    }
    Place nearest = firm_place_near(finder, platform, own.at);
    double depth = clamp(own.at.y - nearest.at.y, 0, distance);
    double natural = way == WAY_DROP ? depth / 4 : finder->radius + depth / 2, tried = NAN;
    for (int i = -1; i <= DISTANCE_SAMPLES; i++) {
        double width = i < 0 ? natural : distance * i / DISTANCE_SAMPLES;
        Place other = firm_place_near(finder, platform, (Vec2){own.at.x + side * width, 0});
        if (other.at.x != tried && side * (other.at.x - own.at.x) >= -TOLERANCE &&
            try_arc(finder, own, other, way))
            return true;
        tried = other.at.x;
    }
    Place overhang = place_of(finder, platforms_project(platforms, platform, own.at));
    return overhang.at.x != nearest.at.x && try_arc(finder, own, overhang, way);
}

static bool try_past_end(JumpFinder *finder, const Origin *origin, int platform, Way way) {
    const Platforms *platforms = finder->query.platforms;
    Place edge = origin->place, tip = edge;
    const Platform *own = platform_at(finder, edge);
    if (own->kind == PLATFORM_LADDER)
        return try_from(finder, edge, origin->side, platform, way);
    // An overhang helps a body round a corner, but not across a wider gap.
    if (fabs(firm_place_near(finder, platform, edge.at).at.x - edge.at.x) >
        max_of(finder->query.distance, finder->radius) + TOLERANCE)
        return false;
    if (own->ends[origin->side > 0] == END_AT_LEDGE)
        tip = place_of(finder,
                       (Footing){edge.footing.platform,
                                 origin->side > 0 ? platform_length(platforms, edge.footing.platform) : 0});
    Place first = way == WAY_DROP ? tip : edge, second = way == WAY_DROP ? edge : tip;
    if (try_from(finder, first, origin->side, platform, way) ||
        (tip.at.x != edge.at.x && try_from(finder, second, origin->side, platform, way)))
        return true;
    // A run-up from farther back clears what stands beyond the end.
    Place tried = edge;
    for (int i = 1; way != WAY_DROP && i <= DISTANCE_SAMPLES / 2; i++) {
        double x = edge.at.x - origin->side * finder->query.distance * i / DISTANCE_SAMPLES;
        Place back = firm_place_near(finder, edge.footing.platform, (Vec2){x, 0});
        if (back.at.x != tried.at.x && try_from(finder, back, origin->side, platform, way))
            return true;
        tried = back;
    }
    return false;
}

// Tries straight over the other place first, if the origin stands for that part of its platform.
static bool try_through_to(JumpFinder *finder, const Origin *origin, Place other, Way way) {
    Place own = origin->place, above = firm_place_near(finder, own.footing.platform, other.at);
    if (fabs(above.at.x - own.at.x) <= origin->half_width + TOLERANCE && try_arc(finder, above, other, way))
        return true;
    return above.at.x != own.at.x && try_arc(finder, own, other, way);
}

static bool try_through(JumpFinder *finder, const Origin *origin, int platform, Way way) {
    Place own = origin->place;
    if (finder->query.platforms->items[platform].kind == PLATFORM_LADDER)
        return try_from(finder, own, 0, platform, way);
    Place firm = firm_place_near(finder, platform, own.at);
    Place overhang = place_of(finder, platforms_project(finder->query.platforms, platform, own.at));
    return try_through_to(finder, origin, firm, way) ||
           (overhang.at.x != firm.at.x &&
            fabs(firm.at.x - own.at.x) <= finder->query.distance + origin->half_width &&
            try_through_to(finder, origin, overhang, way));
}

static void connect(JumpFinder *finder, const Origin *origin, int platform) {
    bool (*try_way)(JumpFinder *, const Origin *, int, Way) = origin->side == 0 ? try_through : try_past_end;
    if (!platform_at(finder, origin->place)->is_forbidden)
        try_way(finder, origin, platform, WAY_UP);
    if (!finder->query.platforms->items[platform].is_forbidden &&
        !try_way(finder, origin, platform, WAY_DROP) && origin->side != 0)
        try_way(finder, origin, platform, WAY_JUMP_DOWN);
}

static void list_platform(JumpFinder *finder, int own, int platform) {
    if (platform == own || finder->joined_to[platform] == own + 1 ||
        finder->listed_by[platform] == finder->origins.count + 1)
        return;
    finder->listed_by[platform] = finder->origins.count + 1;
    PUSH(finder->work, &finder->near, platform);
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// The list may name a platform twice.
static void connect_all(JumpFinder *finder, const Origin *origin, IntList *platforms) {
    if (platforms->count > 1)
        qsort(platforms->items, (size_t)platforms->count, sizeof(int), compare_ints);
    for (int i = 0; i < platforms->count; i++)
        if (i == 0 || platforms->items[i] != platforms->items[i - 1])
            connect(finder, origin, platforms->items[i]);
}

// Lists the platforms in a window beside the origin, and those that a body would fall to beyond the window.
// Returns the lowest height that was looked at.
static double list_near(JumpFinder *finder, const Origin *origin) {
    const JumpQuery *query = &finder->query;
    Vec2 at = origin->place.at;
    int own = origin->place.footing.platform;
    double width = query->distance + finder->radius, lowest = at.y - 2 * query->height - width;
    Box window = {{at.x - (origin->side > 0 ? 0 : width), lowest},
                  {at.x + (origin->side < 0 ? 0 : width), at.y}};
    finder->near.count = 0;
    LegScan scan;
    leg_scan_begin(&scan, finder->work, query->platforms, box_grown(window, TOLERANCE));
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));)
        list_platform(finder, own, leg->platform);
    for (int i = 0; finder->may_drop && i <= (origin->side == 0 ? 0 : DISTANCE_SAMPLES); i++) {
        Vec2 point = {at.x + origin->side * (finder->radius + query->distance * i / DISTANCE_SAMPLES),
                      at.y - JOIN_GAP * finder->radius};
        Footing below =
            platforms_find_ground(finder->work, query->platforms, point, (GroundRange){.below = INFINITY});
        if (below.platform != NONE)
            list_platform(finder, own, below.platform);
        lowest = below.platform == NONE ? -MAX_COORDINATE : min_of(lowest, place_of(finder, below).at.y);
    }
    return lowest;
}

static int compare_origins(const void *left, const void *right) {
    const JumpOrigin *a = left, *b = right;
    return a->at.x != b->at.x   ? compare_numbers(a->at.x, b->at.x)
           : a->at.y != b->at.y ? compare_numbers(a->at.y, b->at.y)
                                : a->role - b->role;
}

static bool has_changed(Work *work, const KnownJumps *known, Box box) {
    BoxScan scan;
    box_scan_begin_in(&scan, work, &known->change_tree, box);
    for (int index; (index = box_scan_next(&scan)) != NONE;)
        if (boxes_overlap(box, known->changes[index]))
            return true;
    return false;
}

static Footing locate_again(const JumpFinder *finder, Footing old) {
    const Platforms *known = finder->query.known->platforms, *platforms = finder->query.platforms;
    Vec2 at = footing_position(known, old);
    return footing_is_on_ladder(known, old)
               ? platforms_find_ladder(finder->work, platforms, at, TOLERANCE)
               : platforms_find_ground(finder->work, platforms, at,
                                       (GroundRange){TOLERANCE, TOLERANCE, TOLERANCE});
}

// Returns the platform that runs exactly as the known one did, or NONE.
static int find_twin(const JumpFinder *finder, int old) {
    const Platforms *known = finder->query.known->platforms, *platforms = finder->query.platforms;
    const Platform *before = &known->items[old];
    int twin = locate_again(finder, (Footing){old, (before->firm.enter + before->firm.leave) / 2}).platform;
    if (twin == NONE ||
        platforms->items[twin].last - platforms->items[twin].first != before->last - before->first)
        return NONE;
    for (int i = 0; i <= before->last - before->first; i++)
        if (!vec2_equal(known->points[before->first + i].at,
                        platforms->points[platforms->items[twin].first + i].at))
            return NONE;
    return twin;
}

static Footing carry_over(const JumpFinder *finder, Footing old) {
    int twin = finder->twins[old.platform];
    return twin == NONE ? locate_again(finder, old) : (Footing){twin, old.along};
}

// Returns false if the arc has lost an end.
static bool carry_edge_over(const JumpFinder *finder, int index, PlatformEdge *edge) {
    *edge = finder->query.known->edges[index];
    edge->from = carry_over(finder, edge->from);
    edge->to = carry_over(finder, edge->to);
    return edge->from.platform != NONE && edge->to.platform != NONE;
}

// Obstacles and doors only take room away. So a platform that they have not touched needs no new search,
// unless they block its known arc.
static void repair(JumpFinder *finder, const Origin *origin, const JumpOrigin *old) {
    int first = finder->edges->count, own = origin->place.footing.platform;
    IntList *stale = &finder->stale;
    stale->count = 0;
    for (int i = 0; i < finder->near.count; i++)
        if (finder->is_touched[finder->near.items[i]])
            PUSH(finder->work, stale, finder->near.items[i]);
    bool is_cut_short = false;
    for (int i = 0; i < old->edge_count; i++) {
        PlatformEdge edge;
        bool has_ends = carry_edge_over(finder, old->first_edge + i, &edge);
        if (!has_ends || (edge.from.platform != own && edge.to.platform != own)) {
            is_cut_short = true;
            continue;
        }
        Place from = place_of(finder, edge.from);
        int other = edge.from.platform == own ? edge.to.platform : edge.from.platform;
        if (!finder->is_touched[other] &&
            is_clear(finder, (Arc){from.at, place_of(finder, edge.to).at, edge.rise},
                     borders_for(finder, from)))
            PUSH(finder->work, finder->edges, edge);
        else
            PUSH(finder->work, stale, other);
    }
    if (is_cut_short && finder->is_touched[own]) {
        finder->edges->count = first;
        stale = &finder->near;
    }
    connect_all(finder, origin, stale);
}

static void add_origin(JumpFinder *finder, Origin origin) {
    const KnownJumps *known = finder->query.known;
    Vec2 at = origin.place.at;
    JumpOrigin found = {at, 3 * (int)platform_at(finder, origin.place)->kind + (int)origin.side,
                        .first_edge = finder->edges->count};
    const JumpOrigin *old = known ? bsearch(&found, known->origins.items, (size_t)known->origins.count,
                                            sizeof found, compare_origins)
                                  : NULL;
    if (old && !has_changed(finder->work, known, old->extent)) {
        for (int i = 0; i < old->edge_count; i++) {
            PlatformEdge edge;
            if (carry_edge_over(finder, old->first_edge + i, &edge))
                PUSH(finder->work, finder->edges, edge);
        }
        return;
    }
    double lowest = list_near(finder, &origin), width = finder->query.distance + origin.half_width;
    finder->blocker_count = 0;
    if (old)
        repair(finder, &origin, old);
    else
        connect_all(finder, &origin, &finder->near);
    found.extent = box_grown((Box){{at.x - width, lowest}, {at.x + width, at.y + finder->query.height}},
                             2 * finder->radius + finder->query.platforms->widest_ladder);
    found.edge_count = finder->edges->count - found.first_edge;
    PUSH(finder->work, &finder->origins, found);
}

static void compare_with_known(JumpFinder *finder) {
    const Platforms *platforms = finder->query.platforms;
    const KnownJumps *known = finder->query.known;
    for (int i = 0; i < known->platforms->count; i++)
        finder->twins[i] = find_twin(finder, i);
    for (int i = 0; i < known->change_count; i++) {
        LegScan scan;
        leg_scan_begin(&scan, finder->work, platforms,
                       box_grown(known->changes[i], (1 + JOIN_GAP) * finder->radius));
        for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));)
            finder->is_touched[leg->platform] = true;
    }
}

// Whether the wall at a platform's end is too high to jump over.
static bool is_walled_in(const JumpFinder *finder, Vec2 at, double side) {
    const Terrain *terrain = finder->query.terrain;
    Box beside = box_grown((Box){at, at}, finder->radius + terrain_skin(terrain));
    BorderScan scan;
    border_scan_begin(&scan, terrain, beside, BORDERS_SOLID);
    for (Border wall; border_scan_next(&scan, &wall);)
        if (wall.line.from.x == wall.line.to.x && side * (wall.line.from.x - at.x) > 0 &&
            min_of(wall.line.from.y, wall.line.to.y) <= at.y &&
            max_of(wall.line.from.y, wall.line.to.y) > at.y + finder->query.height)
            return true;
    return false;
}

static void add_origins(JumpFinder *finder, int index) {
    const Platform *platform = &finder->query.platforms->items[index];
    Span firm = platform->firm;
    bool is_ladder = platform->kind == PLATFORM_LADDER;
    for (int end = 0; end < 2; end++) {
        Origin origin = {place_of(finder, (Footing){index, end && !is_ladder ? firm.leave : firm.enter}),
                         .side = end ? 1 : -1};
        PlatformEnd kind = is_ladder ? END_AT_LEDGE : platform->ends[end];
        if (kind != END_JOINED &&
            (kind != END_AT_WALL || !is_walled_in(finder, origin.place.at, origin.side)))
            add_origin(finder, origin);
    }
    if (is_ladder || platform->kind == PLATFORM_SOLID)
        return;
    double length = firm.leave - firm.enter,
           spacing = max_of(ORIGIN_SPACING * finder->radius, finder->query.distance / 2);
    int count = (int)clamp(ceil(length / spacing), 1, MAX_ORIGINS_ALONG);
    for (int i = 0; i < count; i++)
        add_origin(finder,
                   (Origin){place_of(finder, (Footing){index, firm.enter + length * (i + 0.5) / count}),
                            .half_width = length / count / 2});
}

static JumpFinder finder_of(const JumpQuery *query) {
    const QueryFilter *filter = query->terrain->filter;
    return (JumpFinder){*query,
                        query->terrain->work,
                        query->terrain->radius,
                        query->height > 0 && !filter_forbids(filter, JUMP_KIND),
                        !filter_forbids(filter, DROP_KIND),
                        .jump_cost = filter_cost(filter, JUMP_KIND, 1),
                        .drop_cost = filter_cost(filter, DROP_KIND, 1)};
}

JumpOrigins jumps_find(const JumpQuery *query, Arena *arena, EdgeList *edges) {
    JumpFinder finder = finder_of(query);
    Work *work = finder.work;
    int count = query->platforms->count;
    finder.edges = edges;
    finder.is_touched = NEW(work, bool, count);
    finder.twins = NEW(work, int, query->known ? query->known->platforms->count : 0);
    if (query->known)
        compare_with_known(&finder);
    finder.joined_to = NEW(work, int, count);
    finder.listed_by = NEW(work, int, count);
    // Each platform's joins, as a linked list of indices plus 1.
    int *first_join = NEW(work, int, count), *next_join = NEW(work, int, edges->count);
    for (int i = 0; i < edges->count; i++) {
        next_join[i] = first_join[edges->items[i].from.platform];
        first_join[edges->items[i].from.platform] = i + 1;
    }
    for (int platform = 0; platform < count; platform++) {
        for (int join = first_join[platform]; join > 0; join = next_join[join - 1])
            finder.joined_to[edges->items[join - 1].to.platform] = platform + 1;
        add_origins(&finder, platform);
    }
    if (finder.origins.count > 1)
        qsort(finder.origins.items, (size_t)finder.origins.count, sizeof(JumpOrigin), compare_origins);
    return (JumpOrigins){COPY_TO(work, arena, finder.origins.items, finder.origins.count),
                         finder.origins.count};
}

Footing jumps_find_escape(const JumpQuery *query, Vec2 from, Arc *arc) {
    JumpFinder finder = finder_of(query);
    Vec2 reach = {query->distance, query->height};
    LegScan scan;
    leg_scan_begin(&scan, finder.work, query->platforms, (Box){vec2_sub(from, reach), vec2_add(from, reach)});
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        for (int i = 0; i <= 2 * DISTANCE_SAMPLES && !query->platforms->items[leg->platform].is_forbidden;
             i++) {
            int step = i % 2 ? -(i + 1) / 2 : i / 2;
            Vec2 point = {from.x + query->distance * step / DISTANCE_SAMPLES, from.y};
            Place to = place_of(&finder, platforms_project(query->platforms, leg->platform, point));
            *arc = (Arc){from, to.at, 0};
            if (footing_leg(query->platforms, to.footing) == leg &&
                fabs(to.at.x - from.x) <= query->distance &&
                find_rise(&finder, arc, BORDERS_BLOCKING | BORDERS_ONE_WAY))
                return to.footing;
        }
    }
    return NO_FOOTING;
}
