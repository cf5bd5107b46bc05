// Agents are placed by rejection sampling. A group that is too dense for that is packed in rows, and a group
// that does not fit in its spread is flood-filled outward from its position.
#include "service/spawn/spawn.h"

#include "service/base/hash.h"
#include "service/motion/locomotion.h"
#include "service/nav/map_view.h"
#include "service/nav/trace.h"
#include "service/spawn/flood_fill.h"
#include "service/spawn/on_platforms.h"

#include <stdlib.h>

enum { MAX_TRIES = 4096, MAX_ROWS = 1024 };

// How far past its spread a group looks for floor, in radii of at least DEFAULT_RADIUS.
#define REACH 16

// A position is deep in a crowd if the nearest free place is this many radii away. Another position is close
// beside it within this share of that distance.
#define DEEP_IN_CROWD 12
#define CLOSE_BESIDE 0.3

// Random positions are whole hundredths, so that `memory` holds a home in few bytes.
#define ROUNDING 100

// The most that rounding a position to nine decimals can add to a distance.
#define ROUNDING_ERROR 1e-9

typedef struct {
    Spot centre;
    double height; // the height of the group's own position
    double spread, radius, reach;
    bool on_x_alone;
    int count, index, first; // `index` is among the encounter's groups, and `first` among the positions
    uint64_t stream;
    int island; // the island that the group keeps to, or NONE
    const Monster *monster;
    const Map *map; // where the monster may stand
    int map_number; // the same for groups with the same `map`
} SpawnGroup;

typedef struct {
    const Monster *monster;
    const Map *map;
} MonsterMap;

typedef LIST(MonsterMap) MonsterMaps;

// Random positions can leave gaps that a later group cannot use. Rows from the floor's corner leave none.
typedef enum { AT_RANDOM, IN_ROWS } SpawnMethod;

typedef struct {
    Occupancy taken;
    SpawnMethod method;
    SpawnResult result;
    const Encounter *encounter;
} Spawner;

static bool try_place(Occupancy *taken, const SpawnGroup *group, Vec2 point) {
    point = vec2_quantize(point);
    work_spend(taken->work, 8);
    if (vec2_distance(point, group->centre.position) > group->spread + ROUNDING_ERROR ||
        !boxes_overlap(taken->floor, (Box){point, point}))
        return false;
    Disc disc = {map_locate(taken->work, taken->map, (Point){point, group->height}), group->radius};
    bool fits =
        map_body_fits(taken->work, taken->map, disc.centre, disc.radius, group->island) &&
        (group->island == NONE || map_is_same_floor(taken->work, taken->map, disc.centre, group->centre)) &&
        !occupancy_find(taken, disc);
    if (fits)
        occupancy_add(taken, disc);
    return fits;
}

// The part of the floor's box that the group may stand in.
static Box area_of(const Occupancy *taken, const SpawnGroup *group) {
    Vec2 reach = {group->spread, group->on_x_alone ? 0 : group->spread};
    return (Box){box_nearest(taken->floor, vec2_sub(group->centre.position, reach)),
                 box_nearest(taken->floor, vec2_add(group->centre.position, reach))};
}

static double random_between(const SpawnGroup *group, uint64_t counter, double low, double high) {
    double value = low + (high - low) * hash_fraction(group->stream, counter);
    return high - low >= 1 ? rint(value * ROUNDING) / ROUNDING : value;
}

// Places agents at random, and returns how many fit.
static int scatter(Occupancy *taken, const SpawnGroup *group) {
    Box area = area_of(taken, group);
    int placed = 0;
    uint64_t most_tries = group->spread > 0 ? MAX_TRIES : 1;
    for (uint64_t tries = 0, draws = 0; placed < group->count && tries < most_tries; draws += 2) {
        Vec2 point = {random_between(group, draws, area.low.x, area.high.x),
                      random_between(group, draws + 1, area.low.y, area.high.y)};
        bool fits = try_place(taken, group, point);
        placed += fits;
        tries = fits ? 0 : tries + 1;
    }
    return placed;
}

// Places agents in rows through `origin`, and returns how many fit. Staggered rows are the densest, and
// straight rows suit corridors.
static int pack(Occupancy *taken, const SpawnGroup *group, Vec2 origin, bool staggered) {
    Box area = area_of(taken, group);
    double pitch = max_of(2 * group->radius, box_longer_side(area) / MAX_ROWS);
    Vec2 step = {pitch, pitch};
    if (staggered)
        step = (Vec2){pitch + TOLERANCE, (pitch + TOLERANCE) * sqrt(0.75)};
    int placed = 0;
    if (pitch == 0)
        return 0;
    Vec2 low = vec2_sub(area.low, origin), high = vec2_sub(area.high, origin);
    for (int64_t row = (int64_t)floor(low.y / step.y);
         placed < group->count && (double)row * step.y <= high.y; row++) {
        double shift = staggered && row % 2 ? 0.5 : 0;
        for (int64_t column = (int64_t)floor(low.x / step.x) - 1;
             placed < group->count && (double)column * step.x <= high.x; column++)
            placed +=
                try_place(taken, group,
                          vec2_add(origin, (Vec2){((double)column + shift) * step.x, (double)row * step.y}));
    }
    return placed;
}

static bool keeps_to_island(const Occupancy *taken, const SpawnGroup *group, int first) {
    for (int i = first; group->island != NONE && i < taken->discs.count; i++) {
        Spot spot = taken->discs.items[i].centre;
        if (map_island(taken->map, spot.triangle) != group->island ||
            !map_is_same_floor(taken->work, taken->map, spot, group->centre))
            return false;
    }
    return true;
}

static void store_positions(Spawner *spawner, const SpawnGroup *group, int first) {
    for (int i = 0; i < group->count; i++) {
        Spot spot = spawner->taken.discs.items[first + i].centre;
        spawner->result.positions[group->first + i] =
            world_of(spawner->taken.map->plane, spot.position, spot.height);
    }
}

// Places all of the group within its spread, or none of it. Unless `any_island` is set, the group stays out
// of sealed rooms and off other floors.
static bool place_in_spread(Spawner *spawner, const SpawnGroup *group, bool any_island) {
    enum { SCATTER_ON_ISLAND, SCATTER, PACK, PACK_STAGGERED };
    Occupancy *taken = &spawner->taken;
    occupancy_use_map(taken, group->map);
    SpawnGroup anywhere = *group;
    anywhere.island = NONE;
    int first = taken->discs.count;
    Vec2 origin = group->centre.position;
    if (spawner->method == IN_ROWS) {
        origin.x = taken->floor.low.x + group->radius;
        origin.y = group->on_x_alone ? origin.y : taken->floor.low.y + group->radius;
    }
    int attempt = spawner->method == IN_ROWS ? PACK : any_island ? SCATTER : SCATTER_ON_ISLAND;
    for (; attempt <= PACK_STAGGERED; attempt++) {
        int placed = attempt >= PACK ? pack(taken, &anywhere, origin, attempt == PACK_STAGGERED)
                                     : scatter(taken, attempt == SCATTER ? &anywhere : group);
        if (placed == group->count && (any_island || keeps_to_island(taken, group, first))) {
            store_positions(spawner, group, first);
            return true;
        }
        occupancy_truncate(taken, first);
    }
    return false;
}

// Groups that can share one flood fill compare equal. The widest bodies come first, and so get the middle.
static int compare_floods(const SpawnGroup *a, const SpawnGroup *b) {
    const double keys[][2] = {{b->radius, a->radius},
                              {a->centre.position.x, b->centre.position.x},
                              {a->centre.position.y, b->centre.position.y},
                              {a->height, b->height},
                              {a->on_x_alone, b->on_x_alone},
                              {a->map_number, b->map_number}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare_numbers(keys[i][0], keys[i][1]);
    return 0;
}

static int compare_left_over(const void *left, const void *right) {
    const SpawnGroup *a = left, *b = right;
    int order = compare_floods(a, b);
    return order ? order : a->index - b->index;
}

// Places groups that compare_floods finds equal, with one flood fill for all of them.
static bool place_near(Spawner *spawner, const SpawnGroup *groups, int count) {
    FloodRequest request = {groups->centre, groups->radius, groups->reach, groups->on_x_alone, .count = 0};
    for (int i = 0; i < count; i++)
        request.count += groups[i].count;
    occupancy_use_map(&spawner->taken, groups->map);
    int first = spawner->taken.discs.count, placed = flood_fill_place(&spawner->taken, request);
    if (placed == request.count) {
        for (const SpawnGroup *group = groups; group < groups + count; first += group++->count)
            store_positions(spawner, group, first);
        return true;
    }
    occupancy_truncate(&spawner->taken, first);
    int scattered = 0;
    while (scattered < count && place_in_spread(spawner, &groups[scattered], true))
        scattered++;
    if (scattered == count)
        return true;
    for (; placed >= groups->count; groups++)
        placed -= groups->count;
    spawner->result = (SpawnResult){NULL, groups->index, placed};
    return false;
}

// If the group's first agent had to stand as far as `distance_out`, its position is deep in a crowd. Similar
// groups close beside it would each flood that same crowd. This moves them to the front of `others`, to be
// placed together, and returns their count.
static int list_nearby(const Occupancy *taken, const SpawnGroup *group, double distance_out,
                       SpawnGroup *others, int count) {
    int nearby = 0;
    for (int i = 0; distance_out > DEEP_IN_CROWD * group->radius && i < count; i++) {
        SpawnGroup other = others[i];
        Vec2 offset = vec2_sub(other.centre.position, group->centre.position);
        work_spend(taken->work, 1);
        if (other.radius == group->radius && other.map == group->map &&
            other.on_x_alone == group->on_x_alone && other.height == group->height &&
            (!other.on_x_alone || offset.y == 0) && vec2_length(offset) < CLOSE_BESIDE * distance_out &&
            trace_line(taken->work, &taken->map->mesh, group->centre, other.centre, PASS_WALK)) {
            others[i] = others[nearby];
            others[nearby++] = other;
        }
    }
    return nearby;
}

static bool place_on_platforms(Spawner *spawner, const SpawnGroup *group) {
    occupancy_use_map(&spawner->taken, group->map);
    int first = spawner->taken.discs.count;
    int placed = on_platforms_place(&spawner->taken, spawner->encounter,
                                    (PlatformSpawn){&spawner->encounter->groups[group->index], group->monster,
                                                    group->reach, group->stream, spawner->method == IN_ROWS});
    if (placed == group->count)
        store_positions(spawner, group, first);
    else
        spawner->result = (SpawnResult){NULL, group->index, placed};
    return placed == group->count;
}

// Places groups of equal spread, and reorders them. Groups that fit in the spread are placed before any flood
// fill can take their room.
static bool place_groups(Spawner *spawner, SpawnGroup *groups, int count) {
    int left_over = 0;
    for (const SpawnGroup *group = groups; group < groups + count; group++) {
        if (group->count == 0)
            continue;
        if (group->monster->mode == MODE_PLATFORM && !map_is_navmesh(group->map)) {
            if (!place_on_platforms(spawner, group))
                return false;
        } else if (!place_in_spread(spawner, group, false)) {
            groups[left_over++] = *group;
        }
    }
    qsort(groups, (size_t)left_over, sizeof *groups, compare_left_over);
    const Occupancy *taken = &spawner->taken;
    for (int first = 0, end = 0; first < left_over;) {
        while (end < left_over && compare_floods(&groups[first], &groups[end]) == 0)
            end++;
        const SpawnGroup *group = &groups[first];
        int disc = taken->discs.count;
        if (!place_near(spawner, group, end - first))
            return false;
        double distance_out = vec2_distance(taken->discs.items[disc].centre.position, group->centre.position);
        first = end;
        end += list_nearby(taken, group, distance_out, groups + first, left_over - first);
    }
    return true;
}

// The groups with the least room are placed first.
static int compare_spreads(const void *left, const void *right) {
    const SpawnGroup *a = left, *b = right;
    return a->spread != b->spread ? compare_numbers(a->spread, b->spread) : a->index - b->index;
}

double spawn_reach(const Group *group, const Monster *monster) {
    return group->spread + REACH * max_of(monster->radius, DEFAULT_RADIUS);
}

// `map` is a plain walker's. A platformer's graph keeps it out of the areas that it forbids.
static const Map *map_for(Work *work, const Encounter *encounter, const Map *map, const Monster *monster) {
    const Map *opened = map->opened ? map->opened : map;
    MapChanges changes = {opened->stored ? opened->stored : opened, encounter->obstacles,
                          encounter->closed_doors, .obstacle_count = encounter->obstacle_count,
                          .closed_door_count = encounter->closed_door_count};
    return monster->filter.flies || (monster->filter.forbidden_count > 0 && monster->mode != MODE_PLATFORM)
               ? map_view(work, &changes, &monster->filter)
               : map;
}

// Returns the number of the monster's map. Each list starts with a plain walker's.
static int find_map(Work *work, const Encounter *encounter, const Monster *monster, MonsterMaps *maps) {
    for (int i = 1; i < maps->count; i++, work_spend(work, 1))
        if (maps->items[i].monster == monster)
            return i;
    const Map *map = map_for(work, encounter, maps->items[0].map, monster);
    if (map == maps->items[0].map)
        return 0;
    PUSH(work, maps, (MonsterMap){monster, map});
    return maps->count - 1;
}

static SpawnGroup *list_groups(Work *work, const Encounter *encounter, const Map *map,
                               const Monster *const *monsters, uint64_t seed) {
    SpawnGroup *groups = NEW(work, SpawnGroup, encounter->group_count);
    MonsterMaps maps = {0};
    PUSH(work, &maps, (MonsterMap){NULL, map});
    for (int i = 0, first = 0; i < encounter->group_count; first += encounter->groups[i++].count) {
        const Group *posted = &encounter->groups[i];
        int map_number = find_map(work, encounter, monsters[i], &maps);
        map = maps.items[map_number].map;
        Spot centre = map_locate(work, map, point_of(map->plane, posted->position));
        groups[i] = (SpawnGroup){centre,
                                 height_of(map->plane, posted->position),
                                 posted->spread,
                                 monsters[i]->radius,
                                 spawn_reach(posted, monsters[i]),
                                 is_on_x_axis(monsters[i]),
                                 posted->count,
                                 i,
                                 first,
                                 hash_number(seed, (uint64_t)i),
                                 map_island(map, centre.triangle),
                                 monsters[i],
                                 map,
                                 map_number};
    }
    qsort(groups, (size_t)encounter->group_count, sizeof *groups, compare_spreads);
    return groups;
}

static SpawnResult place_all(Work *work, const Encounter *encounter, const Map *map,
                             const Monster *const *monsters, uint64_t seed, SpawnMethod method) {
    Spawner spawner = {
        occupancy_new(work, map), method, {NEW(work, Vec3, encounter->agent_count), NONE, 0}, encounter};
    for (const Body *target = encounter->targets; target < encounter->targets + encounter->target_count;
         target++)
        occupancy_add(&spawner.taken, (Disc){map_locate(work, map, point_of(map->plane, target->position)),
                                             target->radius > 0 ? target->radius : DEFAULT_RADIUS});
    SpawnGroup *groups = list_groups(work, encounter, map, monsters, seed);
    for (int first = 0, end = 0; first < encounter->group_count; first = end) {
        while (end < encounter->group_count && groups[end].spread == groups[first].spread)
            end++;
        if (!place_groups(&spawner, groups + first, end - first))
            break;
    }
    return spawner.result;
}

SpawnResult spawn(Work *work, const Encounter *encounter, const Map *map, const Monster *const *monsters,
                  uint64_t seed) {
    SpawnResult result = place_all(work, encounter, map, monsters, seed, AT_RANDOM);
    if (result.crowded != NONE && seed != 0)
        result = place_all(work, encounter, map, monsters, 0, AT_RANDOM);
    return result.crowded == NONE ? result : place_all(work, encounter, map, monsters, 0, IN_ROWS);
}
