// Agents land at random. A group too dense for that is packed in rows instead.
#include "service/spawn.h"

#include "service/base/hash.h"

#include <stdlib.h>

enum { MAX_TRIES = 4096, MAX_ROWS = 1024, SMALLEST_BATCH = 32 };

// Random places are whole hundredths, so that `memory` holds a home in few bytes.
#define ROUNDING 100

// What rounding a position to nine decimals can add to a distance.
#define ROUNDING_ERROR 1e-9

typedef struct {
    Spot centre;
    double radius;
} Disc;

typedef struct {
    int first, count;
    BoxTree tree;
} Batch;

// The discs placed so far. All but the last few are in batches that double in size, each with an index.
typedef struct {
    Work *work;
    const Map *map;
    LIST(Disc) discs;
    LIST(Batch) batches;
    int indexed;
    Box floor; // holds all of it
} Ground;

typedef struct {
    Spot centre;
    double height; // as the group has it
    double spread, radius;
    bool on_x_alone;
    int count, group, first; // `first` is its place among the positions
    uint64_t stream;
    int island; // that it keeps to, or NONE
} Party;

static void add_disc(Ground *ground, Disc disc) {
    PUSH(ground->work, &ground->discs, disc);
    Batch batch = {.first = ground->indexed, .count = ground->discs.count - ground->indexed};
    if (batch.count < SMALLEST_BATCH)
        return;
    while (ground->batches.count > 0 &&
           ground->batches.items[ground->batches.count - 1].count <= batch.count) {
        batch.first = ground->batches.items[--ground->batches.count].first;
        batch.count = ground->discs.count - batch.first;
    }
    Box *boxes = NEW(ground->work, Box, batch.count);
    for (int i = 0; i < batch.count; i++) {
        Disc member = ground->discs.items[batch.first + i];
        boxes[i] = box_grown((Box){member.centre.position, member.centre.position}, member.radius);
    }
    batch.tree = box_tree_build(ground->work, &ground->work->arena, boxes, batch.count);
    PUSH(ground->work, &ground->batches, batch);
    ground->indexed = ground->discs.count;
}

// Goes back to the first `count` discs.
static void keep_discs(Ground *ground, int count) {
    while (ground->indexed > count)
        ground->indexed = ground->batches.items[--ground->batches.count].first;
    ground->discs.count = count;
}

static bool overlap(const Ground *ground, Disc a, Disc b) {
    return vec2_distance(a.centre.position, b.centre.position) < a.radius + b.radius &&
           map_is_one_floor(ground->work, ground->map, a.centre, b.centre);
}

static bool is_vacant(const Ground *ground, Disc disc) {
    work_spend(ground->work, ground->discs.count - ground->indexed);
    for (int i = ground->indexed; i < ground->discs.count; i++)
        if (overlap(ground, disc, ground->discs.items[i]))
            return false;
    for (int i = 0; i < ground->batches.count; i++) {
        const Batch *batch = &ground->batches.items[i];
        BoxScan scan;
        box_scan_begin(&scan, ground->work, &batch->tree,
                       (Segment){disc.centre.position, disc.centre.position}, disc.radius);
        for (int item; (item = box_scan_next(&scan)) != NONE;)
            if (overlap(ground, disc, ground->discs.items[batch->first + item]))
                return false;
    }
    return true;
}

static bool try_place(Ground *ground, const Party *party, Vec2 point) {
    point = vec2_tidy(point);
    work_spend(ground->work, 8);
    if (vec2_distance(point, party->centre.position) > party->spread + ROUNDING_ERROR ||
        !boxes_meet(ground->floor, (Box){point, point}))
        return false;
    Disc disc = {map_locate(ground->work, ground->map, (Point){point, party->height}), party->radius};
    bool fits =
        map_has_room(ground->work, ground->map, disc.centre, disc.radius, party->island) &&
        (party->island == NONE || map_is_one_floor(ground->work, ground->map, disc.centre, party->centre)) &&
        is_vacant(ground, disc);
    if (fits)
        add_disc(ground, disc);
    return fits;
}

// The part of the floor's box that the party may stand in.
static Box area_of(const Ground *ground, const Party *party) {
    Vec2 reach = {party->spread, party->on_x_alone ? 0 : party->spread};
    return (Box){box_nearest(ground->floor, vec2_sub(party->centre.position, reach)),
                 box_nearest(ground->floor, vec2_add(party->centre.position, reach))};
}

static double random_between(const Party *party, uint64_t counter, double low, double high) {
    double value = low + (high - low) * hash_fraction(party->stream, counter);
    return high - low >= 1 ? rint(value * ROUNDING) / ROUNDING : value;
}

// Each returns how many it placed.
static int scatter(Ground *ground, const Party *party) {
    Box area = area_of(ground, party);
    int placed = 0;
    for (uint64_t tries = 0, draws = 0; placed < party->count && tries < MAX_TRIES; draws += 2) {
        Vec2 point = {random_between(party, draws, area.low.x, area.high.x),
                      random_between(party, draws + 1, area.low.y, area.high.y)};
        bool fits = try_place(ground, party, point);
        placed += fits;
        tries = fits ? 0 : tries + 1;
    }
    return placed;
}

// Rows through the centre. Staggered, they are the densest; straight, they suit corridors.
static int pack(Ground *ground, const Party *party, bool staggered) {
    Box area = area_of(ground, party);
    double pitch = greater(2 * party->radius, box_longer_side(area) / MAX_ROWS);
    Vec2 step = {pitch, pitch};
    if (staggered)
        step = (Vec2){pitch + TOLERANCE, (pitch + TOLERANCE) * sqrt(0.75)};
    int placed = 0;
    if (pitch == 0)
        return 0;
    Vec2 low = vec2_sub(area.low, party->centre.position), high = vec2_sub(area.high, party->centre.position);
    for (int64_t row = (int64_t)floor(low.y / step.y);
         placed < party->count && (double)row * step.y <= high.y; row++) {
        double shift = staggered && row % 2 ? 0.5 : 0;
        for (int64_t column = (int64_t)floor(low.x / step.x) - 1;
             placed < party->count && (double)column * step.x <= high.x; column++)
            placed += try_place(ground, party,
                                vec2_add(party->centre.position,
                                         (Vec2){((double)column + shift) * step.x, (double)row * step.y}));
    }
    return placed;
}

// It keeps out of sealed rooms, and off other floors, if it can.
static int place_party(Ground *ground, Party party) {
    int before = ground->discs.count, most = scatter(ground, &party);
    party.island = NONE;
    for (int attempt = 0; attempt < 3 && most < party.count; attempt++) {
        keep_discs(ground, before);
        int placed = attempt == 0 ? scatter(ground, &party) : pack(ground, &party, attempt == 2);
        most = placed > most ? placed : most;
    }
    return most;
}

static Box box_of_floor(Work *work, const Map *map) {
    Box world = box_grown((Box){{0, 0}, {0, 0}}, MAX_COORDINATE);
    bool has_no_edge = map_is_floor(map, map_locate(work, map, (Point){{1.5 * MAX_COORDINATE, 0}, 0}));
    return has_no_edge || map->wall_tree.node_count == 0 ? world : map->wall_tree.nodes[0].box;
}

// Those with the least room go first.
static int compare_parties(const void *left, const void *right) {
    const Party *a = left, *b = right;
    return a->spread != b->spread ? compare_numbers(a->spread, b->spread) : a->group - b->group;
}

Spawn spawn(Work *work, const Encounter *encounter, const Map *map, const Monster *const *monsters,
            uint64_t seed) {
    Ground ground = {.work = work, .map = map, .floor = box_of_floor(work, map)};
    for (const Body *target = encounter->targets; target < encounter->targets + encounter->target_count;
         target++)
        add_disc(&ground, (Disc){map_locate(work, map, point_of(map->plane, target->position)),
                                 target->radius > 0 ? target->radius : DEFAULT_RADIUS});
    Party *parties = NEW(work, Party, encounter->group_count);
    for (int i = 0, first = 0; i < encounter->group_count; first += encounter->groups[i++].count) {
        const Group *group = &encounter->groups[i];
        Spot centre = map_locate(work, map, point_of(map->plane, group->position));
        parties[i] = (Party){centre,
                             height_of(map->plane, group->position),
                             group->spread,
                             monsters[i]->radius,
                             monsters[i]->on_x_alone,
                             group->count,
                             i,
                             first,
                             hash_number(seed, (uint64_t)i),
                             map->island[centre.triangle]};
    }
    qsort(parties, (size_t)encounter->group_count, sizeof *parties, compare_parties);
    Spawn result = {NEW(work, Vec3, encounter->agent_count), NONE, 0};
    for (const Party *party = parties; party < parties + encounter->group_count; party++) {
        int first = ground.discs.count, placed = place_party(&ground, *party);
        if (placed < party->count)
            return (Spawn){NULL, party->group, placed};
        for (int i = 0; i < placed; i++) {
            Spot spot = ground.discs.items[first + i].centre;
            result.positions[party->first + i] = world_of(map->plane, spot.position, spot.height);
        }
    }
    return result;
}
