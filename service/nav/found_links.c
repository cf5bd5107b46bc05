// From points along each edge of the floor, a line goes straight out. Each floor that it meets or passes over
// is a landing, and the nearest landings that a body can get to are candidates. spanner.h thins those out.
#include "service/nav/found_links.h"

#include "service/base/sort.h"
#include "service/nav/airspace.h"
#include "service/nav/doors.h"
#include "service/nav/floors.h"
#include "service/nav/flyer.h"
#include "service/nav/ledges.h"
#include "service/nav/level/headroom.h"
#include "service/nav/links.h"
#include "service/nav/map_cache.h"

#include <stdlib.h>

// Longer edges than these allow for get their samples farther apart. A flyer's links are found within a
// tick's limits, and not an edit's.
enum { MAX_SAMPLES = 200000, MAX_SAMPLES_FOR_FLYERS = 40000, MAX_SAMPLES_OF_A_WALL = 256 };

enum { MAX_LANDINGS = 8 };

// In units of Finder.size, which is 0.5 by default: the distance between samples, the detour that makes a
// walker's link needless and a flyer's, and the widest gap that a flyer's link crosses.
#define SPACING 2
#define WALKERS_DETOUR 16
#define FLYERS_DETOUR 32
#define FLYERS_REACH 100

// A baked edge may be a cell nearer to a wall than the radius. So along its way, a body counts as only this
// share of its radius.
#define DEPTH_SHARE (2.0 / 3)

typedef struct {
    Work *work;
    const Map *map;
    const BuildSettings *build; // NULL on a plain navmesh
    bool for_flyers;
    double size;     // the unit of the finder's lengths: about a body's radius
    double setbacks; // how much wider a gap in the navmesh is than the real gap
    double reach;
    LinkList candidates;
    LIST(Sortable) ranks;
} Finder;

// The nearest landings, in order.
typedef struct {
    FloorEntry items[MAX_LANDINGS + 1];
    int count;
} Landings;

static Finder finder_of(Work *work, const Map *map, bool for_flyers) {
    Finder finder = {work, map, .for_flyers = for_flyers, .size = floors_overhang(&map->floors) / 2};
    finder.setbacks = 2 * finder.size;
    finder.reach = ledges_widest(map);
    if (!map->collision)
        return finder;
    const BuildSettings *build = finder.build = collision_settings(map->collision);
    finder.size = max_of(build->radius, build->height / 4);
    finder.setbacks = 2 * (build->radius + map->summary.cell);
    finder.reach =
        finder.setbacks + max_of(for_flyers ? FLYERS_REACH * finder.size : build->jump_distance, finder.size);
    finder.reach = min_of(finder.reach, 2 * box_longer_side(map->box));
    return finder;
}

static void add_landing(Landings *landings, FloorEntry entry) {
    int i = landings->count;
    for (; i > 0 && landings->items[i - 1].distance > entry.distance; i--)
        landings->items[i] = landings->items[i - 1];
    landings->items[i] = entry;
    landings->count += landings->count < MAX_LANDINGS;
}

static void add_floor_under(const Finder *finder, Point lip, Vec2 out, double distance, Landings *landings) {
    Point over = {vec2_quantize(vec2_along(lip.at, out, distance)),
                  lip.height - finder->map->floors.max_step};
    Spot floor = airspace_floor_under(finder->work, finder->map, over);
    if (map_is_floor(finder->map, floor) && floor.height <= over.height && distance <= finder->reach)
        add_landing(landings, (FloorEntry){floor, .distance = distance});
}

static int count_lifts(const Finder *finder) {
    return !finder->build ? 0 : finder->for_flyers ? COURSE_LIFTS : 1;
}

// How far out a body might get. Most edges are at walls, and a few rays rule those out.
static double open_distance(const Finder *finder, Point lip, Vec2 out) {
    double share = finder->build ? 0 : 1;
    for (int i = count_lifts(finder) - 1; i >= 0 && share < 1; i--) {
        Point start = {lip.at, lip.height + flyer_course_lift(finder->map, i) + finder->build->height / 3};
        Point end = {vec2_along(lip.at, out, finder->reach), start.height};
        share = max_of(share, collision_first_hit(finder->work, finder->map->collision, start, end));
    }
    return finder->reach * min_of(share, 1);
}

static Landings find_landings(const Finder *finder, Point lip, Vec2 out) {
    Landings landings = {0};
    double open = open_distance(finder, lip, out);
    if (open < finder->setbacks)
        return landings;
    add_floor_under(finder, lip, out, finder->setbacks, &landings);
    add_floor_under(finder, lip, out, finder->setbacks + finder->size, &landings);
    EntryScan scan;
    entry_scan_begin(&scan, finder->work, finder->map, lip.at, out, open);
    for (FloorEntry entry; entry_scan_next(&scan, &entry); work_spend(finder->work, 8))
        if (entry.distance > finder->size / 2 && map_is_floor(finder->map, entry.spot))
            add_landing(&landings, entry);
    return landings;
}

// Whether a body can rise from the floor at `end` until its top is at that height.
static bool has_shaft(const Finder *finder, Spot end, Vec2 out, double top) {
    double base = end.height + headroom_step(finder->build), depth = DEPTH_SHARE * finder->build->radius;
    return headroom_along(finder->work, finder->map->collision,
                          (Point){vec2_along(end.position, out, -depth), base},
                          (Point){vec2_along(end.position, out, depth), base}, finder->build->radius,
                          top - base) >= top - base;
}

// Whether a body can go up from one end, across at `lift` above the higher end, and down to the other end.
// At the lowest lift the body is as high as it stands.
static bool has_passage(const Finder *finder, Spot from, Spot to, double lift) {
    const Map *map = finder->map;
    Vec2 out = vec2_direction(from.position, to.position);
    double level = max_of(from.height, to.height) + lift;
    double body = finder->build->height - headroom_step(finder->build) - map->floors.tolerance;
    Point start = {from.position, level}, end = {to.position, level};
    return collision_line_is_open(finder->work, map->collision, start, end) &&
           headroom_along(finder->work, map->collision, start, end, finder->build->radius, body) >= body &&
           has_shaft(finder, to, out, level + body) && has_shaft(finder, from, out, level + body);
}

static bool can_cross(const Finder *finder, Spot from, Spot to) {
    const Map *map = finder->map;
    double level = max_of(from.height, to.height);
    Flyer flyer = flyer_of(finder->work, map, 0, 0, 0);
    bool is_open = !finder->build && from.height - to.height > map->floors.max_step &&
                   flyer_has_course(&flyer, spot_point(to), to.height, spot_point(from)) &&
                   flyer_has_course(&flyer, spot_point(from), from.height, spot_point(to));
    for (int i = 0; !is_open && i < count_lifts(finder); i++)
        is_open = has_passage(finder, from, to, flyer_course_lift(map, i));
    QueryFilter plain = {.flies = true};
    return is_open && !airspace_is_barred(finder->work, map, &plain, (Point){from.position, level},
                                          (Point){to.position, level}, 0);
}

// Returns NULL if the settings allow no link from the lip to the landing.
static const char *kind_of(const Finder *finder, Spot lip, FloorEntry landing) {
    const BuildSettings *build = finder->build;
    double fall = lip.height - landing.spot.height, slack = finder->map->floors.tolerance;
    // A flyer's link goes both ways, so it need only be found from its higher end.
    if (finder->for_flyers)
        return fall >= -finder->map->floors.max_step ? "" : NULL;
    if (fabs(fall) > build->climb + slack)
        return fall > 0 && fall <= build->drop_height + slack ? "drop" : NULL;
    return build->jump_distance > 0 && landing.distance <= build->jump_distance + finder->setbacks ? "jump"
                                                                                                   : NULL;
}

// `room` is how far the lip is from the nearer end of its wall. Short links rank first, and then those with
// the most room.
static void add_candidates(Finder *finder, Spot lip, Vec2 out, double room) {
    Landings landings = find_landings(finder, spot_point(lip), out);
    double step = finder->map->floors.max_step;
    bool has_drop = false;
    for (int i = 0; i < landings.count; i++) {
        Spot landing = landings.items[i].spot;
        const char *kind = kind_of(finder, lip, landings.items[i]);
        bool is_lower = landing.height < lip.height - step;
        if (kind && !(is_lower && has_drop) && can_cross(finder, lip, landing)) {
            Link link = {"", kind, lip, landing, strcmp(kind, "drop") == 0, true, NAN, NAN};
            uint64_t length = (uint64_t)min_of(link_length(&link) / finder->size, UINT16_MAX);
            uint64_t crowding = UINT16_MAX - (uint64_t)min_of(room / finder->size, UINT16_MAX);
            PUSH(finder->work, &finder->ranks,
                 ((Sortable){length << 16 | crowding, finder->candidates.count}));
            PUSH(finder->work, &finder->candidates, link);
            has_drop = is_lower;
            if (!is_lower)
                return;
        }
        // A farther landing would be reached over the lip's own storey, and perhaps through a door on it.
        if (fabs(landing.height - lip.height) <= step)
            return;
    }
}

static double length_of_edge(const Map *map, const Wall *wall) {
    return map->mesh.twin[wall->edge] == NONE ? vec2_distance(wall->line.from, wall->line.to) : 0;
}

static LinkList find_links(Finder *finder) {
    const Map *map = finder->map;
    double total = 0;
    for (int i = 0; i < map->wall_count; i++)
        total += length_of_edge(map, &map->walls[i]);
    double spacing =
        max_of(SPACING * finder->size, total / (finder->for_flyers ? MAX_SAMPLES_FOR_FLYERS : MAX_SAMPLES));
    for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++) {
        double length = length_of_edge(map, wall);
        int count = length < spacing / 8 ? 0 : (int)min_of(length / spacing, MAX_SAMPLES_OF_A_WALL) | 1;
        for (int i = 0; i < count; i++, work_spend(finder->work, 16)) {
            double share = (i + 0.5) / count;
            Vec2 at = vec2_along(wall->line.from, vec2_sub(wall->line.to, wall->line.from), share);
            add_candidates(finder, floors_spot_at_wall(finder->work, map, wall, at),
                           vec2_scale(wall_normal(wall->line), -1), length * min_of(share, 1 - share));
        }
    }
    int count = finder->candidates.count;
    if (count == 0)
        return finder->candidates;
    const Sortable *order = sort_by_key(finder->work, finder->ranks.items, count);
    Link *ranked = NEW(finder->work, Link, count);
    for (int i = 0; i < count; i++)
        ranked[i] = finder->candidates.items[order[i].item];
    SpannerBound bound = finder->for_flyers ? (SpannerBound){1.5, FLYERS_DETOUR * finder->size}
                                            : (SpannerBound){1, WALKERS_DETOUR * finder->size};
    return spanner_choose(finder->work, map, ranked, count, bound);
}

static int compare_spots(const Spot *one, const Spot *other) {
    int order = lattice_compare(&one->exact, &other->exact);
    return order ? order : compare_numbers(one->height, other->height);
}

static int compare_places(const void *a, const void *b) {
    const Link *one = a, *other = b;
    int order = compare_spots(&one->from, &other->from);
    return order ? order : compare_spots(&one->to, &other->to);
}

typedef struct {
    Arena *arena;
    Map *map;
} Installation;

// Each kind is numbered along x. A number whose id the designer has taken is skipped.
static void find_and_install(Work *work, void *context) {
    const Installation *into = context;
    Map *map = into->map;
    Finder finder = finder_of(work, map, false);
    LinkList links = find_links(&finder);
    if (links.count == 0)
        return;
    qsort(links.items, (size_t)links.count, sizeof(Link), compare_places);
    int numbers[2] = {0};
    for (Link *link = links.items; link < links.items + links.count; link++)
        do
            link->id = work_format(work, "%s-%d", link->kind, ++numbers[link->one_way]);
        while (links_find(map, link->id) || doors_find(map, link->id));
    for (int i = 0; i < map->link_count; i++)
        PUSH(work, &links, map->links[i]);
    links_install(work, into->arena, map, links.items, links.count);
}

void found_links_add(Work *work, Arena *arena, Map *map) {
    const BuildSettings *build = map->collision ? collision_settings(map->collision) : NULL;
    if (build && (build->drop_height > 0 || build->jump_distance > 0))
        work_run_stage(work, find_and_install, &(Installation){arena, map});
}

static const void *build_for_flyers(Work *work, Arena *arena, void *map) {
    Finder finder = finder_of(work, map, true);
    LinkList found = find_links(&finder), *kept = NEW_IN(work, arena, LinkList, 1);
    *kept = (LinkList){COPY_TO(work, arena, found.items, found.count), found.count, found.count};
    return kept;
}

LinkList found_links_for_flyers(Work *work, const Map *stored) {
    if (!map_is_navmesh(stored) || !(stored->collision || ledges_may_exist(stored)))
        return (LinkList){0};
    return *(const LinkList *)map_cache_get(work, stored, (Bytes){0}, build_for_flyers, (Map *)stored);
}
