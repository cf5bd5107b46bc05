// Summoners are served in the order of their ids, so the order of the snapshot changes nothing.
#include "service/combat/summon_places.h"

#include "service/base/hash.h"
#include "service/combat/summon_ids.h"
#include "service/motion/motion.h"
#include "service/nav/trace.h"
#include "service/spawn/flood_fill.h"
#include "service/spawn/on_platforms.h"
#include "service/tick/views.h"

#include <stdlib.h>

enum { MAX_FAMILY = 256, MAX_SPAWNS = 1024, TRIES_EACH = 16 };

// With no radius, summons stand as near as they fit: within this many of their radii of the summoner's edge,
// and a body's width more for each.
#define USUAL_REACH 6

// Random positions are whole hundredths, so that `memory` holds a home in few bytes.
#define ROUNDING 100

// One use of a skill.
typedef struct {
    Event *events;
    int wanted, allowed;
    const Entity *summoner;
    const Monster *monster;
    Lineage lineage;
    Point centre;
    double reach;
    bool scatters;
} Summoning;

typedef LIST(Summoning) Summonings;

static int compare_stems(const void *a, const void *b) {
    return strcmp(((const Summoning *)a)->lineage.stem, ((const Summoning *)b)->lineage.stem);
}

static Summoning summoning_of(World *world, const Catalog *catalog, Event *first, int count) {
    Summoning use = {first,
                     count,
                     .summoner = world_find(world, first->source),
                     .monster = catalog_find(catalog, KIND_MONSTER, first->name),
                     .lineage = summon_lineage(world->work, first->source),
                     .centre = point_of(world->map->plane, first->position),
                     .reach = first->amount,
                     .scatters = first->amount > 0};
    if (use.monster && !use.scatters)
        use.reach =
            use.summoner->radius + (USUAL_REACH + 2 * count) * max_of(use.monster->radius, DEFAULT_RADIUS);
    return use;
}

// An agent uses one skill in a tick, so its `spawn` events are together.
static Summonings list_uses(World *world, const Catalog *catalog) {
    Summonings uses = {0};
    Event *events = world->reply->events.items;
    for (int first = 0, count = world->reply->events.count; first < count; first++) {
        if (events[first].type != EVENT_SPAWN)
            continue;
        int last = first;
        while (last + 1 < count && events[last + 1].type == EVENT_SPAWN &&
               events[last + 1].source == events[first].source)
            last++;
        PUSH(world->work, &uses, summoning_of(world, catalog, &events[first], last + 1 - first));
        first = last;
    }
    return uses;
}

static void apply_limits(World *world, Summonings uses) {
    int left = MAX_SPAWNS, left_in_family = 0;
    for (Summoning *use = uses.items; use < uses.items + uses.count && left > 0; use++) {
        if (use == uses.items || strcmp(use->lineage.family, use[-1].lineage.family) != 0)
            left_in_family = MAX_FAMILY - summon_count_family(world, &use->lineage);
        use->allowed = use->monster ? (int)clamp(min_of(left, left_in_family), 0, use->wanted) : 0;
        left -= use->allowed;
        left_in_family -= use->allowed;
    }
}

static void add_if_near(Occupancy *taken, const BoxTree *circles, Vec3 position, double radius) {
    Point point = point_of(taken->map->plane, position);
    BoxScan scan;
    box_scan_begin(&scan, taken->work, circles, (Segment){point.at, point.at}, radius);
    if (box_scan_next(&scan) != NONE)
        occupancy_add(taken, (Disc){map_locate_body(taken->work, taken->map, point, radius), radius});
}

// Agents count where this tick has moved them.
static Occupancy bodies_near(World *world, Summonings uses) {
    Work *work = world->work;
    LIST(Box) boxes = {0};
    for (const Summoning *use = uses.items; use < uses.items + uses.count; use++)
        if (use->allowed > 0)
            PUSH(work, &boxes,
                 box_grown((Box){use->centre.at, use->centre.at}, use->reach + use->monster->radius));
    Occupancy taken = occupancy_new(work, world->map);
    if (boxes.count == 0)
        return taken;
    BoxTree circles = box_tree_build(work, &work->arena, boxes.items, boxes.count);
    for (const Entity *entity = world->entities; entity < world->entities + world->entity_count; entity++) {
        const Body *body = entity->body;
        if (entity->alive)
            add_if_near(&taken, &circles,
                        body->is_agent ? world->reply->decisions[body->index].position : body->position,
                        entity->radius);
    }
    return taken;
}

static uint64_t stream_of(const World *world, const Summoning *use) {
    return hash_bytes(use->events->target, strlen(use->events->target), world->snapshot->seed);
}

// A line from the centre may pass a gap that the body does not.
static bool can_walk_to(World *world, const MapView *view, const Summoning *use, Spot centre, Spot spot) {
    return trace_line(world->work, &view->map->mesh, centre, spot, PASS_WALK) &&
           (is_on_x_axis(use->monster) ||
            router_distance(world_router(world, view, motion_clearance_of(view->map, use->monster)),
                            spot_point(centre), spot_point(spot), 2 * use->reach) < INFINITY);
}

// Returns whether all of them found room.
static bool scatter(World *world, Occupancy *taken, const MapView *view, const Summoning *use, Spot centre) {
    uint64_t stream = stream_of(world, use);
    int placed = 0;
    for (uint64_t i = 0; placed < use->allowed && i < (uint64_t)use->allowed * TRIES_EACH; i++) {
        Vec2 offset = {2 * hash_fraction(stream, 2 * i) - 1, 2 * hash_fraction(stream, 2 * i + 1) - 1};
        Vec2 at = vec2_in_bounds(vec2_along(centre.position, offset, use->reach));
        at = (Vec2){rint(at.x * ROUNDING) / ROUNDING,
                    is_on_x_axis(use->monster) ? centre.position.y : rint(at.y * ROUNDING) / ROUNDING};
        work_spend(world->work, 8);
        if (vec2_distance(at, centre.position) > use->reach)
            continue;
        Disc disc = {map_locate(world->work, view->map, (Point){at, centre.height}), use->monster->radius};
        if (map_body_fits(world->work, view->map, disc.centre, disc.radius, NONE) &&
            !occupancy_find(taken, disc) && can_walk_to(world, view, use, centre, disc.centre)) {
            occupancy_add(taken, disc);
            placed++;
        }
    }
    return placed == use->allowed;
}

static void add_on_platforms(World *world, Occupancy *taken, const Summoning *use) {
    Encounter level = {.obstacles = world->snapshot->obstacles,
                       .obstacle_count = world->snapshot->obstacle_count};
    Group group = {
        .count = use->allowed, .position = use->events->position, .spread = use->scatters ? use->reach : 0};
    on_platforms_place(taken, &level,
                       (PlatformSpawn){&group, use->monster, use->reach, .stream = stream_of(world, use)});
}

// Adds a disc to `taken` for each summon that fits. A platformer's may be out of reach.
static void add_discs(World *world, Occupancy *taken, const Summoning *use) {
    const MapView *view = views_of_monster(world, use->monster);
    occupancy_use_map(taken, view->map);
    if (use->monster->mode == MODE_PLATFORM && !map_is_navmesh(view->map)) {
        add_on_platforms(world, taken, use);
        return;
    }
    int first = taken->discs.count;
    Spot centre = map_locate_body(world->work, view->map, use->centre, use->summoner->radius);
    if (use->scatters && scatter(world, taken, view, use, centre))
        return;
    occupancy_truncate(taken, first);
    flood_fill_place(taken, (FloodRequest){centre, use->monster->radius, use->reach,
                                           is_on_x_axis(use->monster), use->allowed, .keeps_in_reach = true});
}

// Returns how many found room.
static int place(World *world, Occupancy *taken, const Summoning *use) {
    int first = taken->discs.count, count = 0;
    add_discs(world, taken, use);
    Disc *kept = NEW(world->work, Disc, use->allowed);
    for (int i = first; i < taken->discs.count; i++)
        if (vec2_distance(taken->discs.items[i].centre.position, use->centre.at) <= use->reach + TOLERANCE)
            kept[count++] = taken->discs.items[i];
    occupancy_truncate(taken, first);
    for (int i = 0; i < count; i++) {
        occupancy_add(taken, kept[i]);
        use->events[i].position =
            world_of(world->map->plane, kept[i].centre.position, quantize(kept[i].centre.height));
        use->events[i].amount = 0;
    }
    return count;
}

static const bool *list_reported(World *world) {
    bool *is_reported = NEW(world->work, bool, world->snapshot->agent_count);
    const ProblemList *problems = &world->reply->problems;
    for (int i = 0; i < problems->count; i++)
        if (problems->items[i].code == PROBLEM_SUMMON_LIMIT)
            is_reported[problems->items[i].index] = true;
    return is_reported;
}

static void remove_refused(Reply *reply) {
    int kept = 0;
    for (int i = 0; i < reply->events.count; i++)
        if (reply->events.items[i].type != EVENT_SPAWN || reply->events.items[i].target)
            reply->events.items[kept++] = reply->events.items[i];
    reply->events.count = kept;
}

void summons_place(World *world, const Catalog *catalog) {
    Summonings uses = list_uses(world, catalog);
    if (uses.count == 0)
        return;
    qsort(uses.items, (size_t)uses.count, sizeof(Summoning), compare_stems);
    apply_limits(world, uses);
    Occupancy taken = bodies_near(world, uses);
    const bool *is_reported = list_reported(world);
    for (const Summoning *use = uses.items; use < uses.items + uses.count; use++) {
        int placed = use->allowed > 0 ? place(world, &taken, use) : 0;
        if (placed < use->wanted && !is_reported[use->summoner->body->index])
            world_add_problem(world, PROBLEM_SUMMON_LIMIT, use->summoner->body->index, NULL);
        for (int i = placed; i < use->wanted; i++)
            use->events[i].target = NULL;
    }
    remove_refused(world->reply);
}
