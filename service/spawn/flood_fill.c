// The flood runs nearest first over a grid of sites one radius apart, and puts a body on each vacant site. A
// site that is too near a wall moves out to where the body fits, so the flood follows narrow passages.
#include "service/spawn/flood_fill.h"

#include "service/base/hash.h"
#include "service/model/snapshot.h"
#include "service/nav/floors.h"
#include "service/nav/routing/boundary_scan.h"
#include "service/nav/trace.h"
#include "service/nav/walls.h"

// A step between sites needs this share of the radius clear, since a step round a corner cuts it slightly.
#define STEP_CLEARANCE 0.85

// How far a site may move to where the body fits, in grid steps. On a navmesh this includes height.
#define MAX_SHIFT 1.5

// The grid is made coarse enough to cross a large body at the start in this many steps from its middle.
#define STEPS_ACROSS_OCCUPANT 16

// Floor out of sight of the start counts as farther, by this many body widths and by the width of the crowd.
#define HIDDEN_PENALTY 8

// The most that rounding positions to nine decimals can take from a distance.
#define ROUNDING_ERROR 2e-9

// Staggered (hexagonal) rows are the densest in the open, and straight rows in a small room.
typedef enum { ROWS_STAGGERED, ROWS_STRAIGHT } Rows;

typedef struct {
    int column, row;
    Spot spot;
    int bend;        // the site at which the path from the origin last bends; NONE if the origin is in view
    double distance; // along that path
} Site;

typedef struct {
    Occupancy *taken;
    FloodRequest request;
    double clearance;
    BoundaryScan boundary;
    Spot origin;             // distances are measured from here
    Vec2 anchor, across, up; // the grid's origin and axes
    LIST(Site) sites;
    int *slots; // an open-addressing hash table of site indices plus 1; 0 is empty
    int slot_count;
    Heap queue;
} Flood;

static bool fits(const Flood *flood, Spot spot) {
    return boxes_overlap(flood->taken->floor, (Box){spot.position, spot.position}) &&
           map_body_fits(flood->taken->work, flood->taken->map, spot, flood->request.radius, NONE);
}

static bool is_in_view(const Flood *flood, Spot from, Spot to) {
    return trace_line(flood->taken->work, &flood->taken->map->mesh, from, to, PASS_WALK);
}

// The key includes the triangle, which tells apart stacked floors and the two sides of a wall.
static int *slot_of(const Flood *flood, int column, int row, int triangle) {
    uint64_t at = hash_numbers((double[]){column, row, triangle}, 3, 0);
    for (;; at++) {
        int *slot = &flood->slots[at % (uint64_t)flood->slot_count];
        const Site *site = *slot ? &flood->sites.items[*slot - 1] : NULL;
        if (!site || (site->column == column && site->row == row && site->spot.triangle == triangle))
            return slot;
    }
}

static void grow_table(Flood *flood) {
    if (2 * (flood->sites.count + 1) <= flood->slot_count)
        return;
    flood->slot_count = flood->slot_count > 0 ? 4 * flood->slot_count : 64;
    flood->slots = NEW(flood->taken->work, int, flood->slot_count);
    for (int i = 0; i < flood->sites.count; i++) {
        const Site *site = &flood->sites.items[i];
        *slot_of(flood, site->column, site->row, site->spot.triangle) = i + 1;
    }
}

static void add_site(Flood *flood, Site site, int parent) {
    Work *work = flood->taken->work;
    work_spend(work, 32);
    if (!is_in_view(flood, site.bend == NONE ? flood->origin : flood->sites.items[site.bend].spot, site.spot))
        site.bend = parent;
    const Site *bend = site.bend == NONE ? &(Site){.spot = flood->origin} : &flood->sites.items[site.bend];
    site.distance = bend->distance + vec2_distance(bend->spot.position, site.spot.position);
    double size = 2 * vec2_length(flood->across);
    double penalty = site.bend == NONE ? 0 : size * (HIDDEN_PENALTY + 2 * sqrt(flood->request.count));
    grow_table(flood);
    *slot_of(flood, site.column, site.row, site.spot.triangle) = flood->sites.count + 1;
    heap_push(work, &flood->queue, quantize(site.distance + penalty), flood->sites.count);
    PUSH(work, &flood->sites, site);
}

// Adds the site if it is new and the body can step there. Returns whether the site now exists.
static bool step_to(Flood *flood, int parent, Site site) {
    const Map *map = flood->taken->map;
    Spot from = flood->sites.items[parent].spot;
    if (*slot_of(flood, site.column, site.row, site.spot.triangle))
        return true;
    bool can_step = fits(flood, site.spot) && is_in_view(flood, from, site.spot) &&
                    walls_are_clear(flood->taken->work, map, (Segment){from.position, site.spot.position},
                                    STEP_CLEARANCE * flood->clearance);
    if (can_step)
        add_site(flood, site, parent);
    return can_step;
}

static void visit(Flood *flood, int parent, int columns, int rows) {
    Work *work = flood->taken->work;
    const Map *map = flood->taken->map;
    Site site = flood->sites.items[parent];
    Spot from = site.spot;
    site.column += columns;
    site.row += rows;
    Vec2 at =
        vec2_quantize(vec2_along(vec2_along(flood->anchor, flood->across, site.column), flood->up, site.row));
    work_spend(work, 4);
    int triangle = trace_to_triangle(work, &map->mesh, from, lattice_of(at), PASS_WALK);
    site.spot = (Spot){at, lattice_of(at), triangle, from.height};
    if (triangle != NONE && map_is_navmesh(map) && !*slot_of(flood, site.column, site.row, triangle))
        site.spot = floors_follow(work, map, from, at);
    if (triangle != NONE && step_to(flood, parent, site))
        return;
    boundary_scan_begin(&flood->boundary, (Point){at, from.height}, flood->clearance,
                        map_island(map, from.triangle));
    while (boundary_scan_next(&flood->boundary, MAX_SHIFT * vec2_length(flood->across), &site.spot))
        if ((!flood->request.on_x_alone || fabs(site.spot.position.y - at.y) <= TOLERANCE) &&
            step_to(flood, parent, site))
            return;
}

static void lay_lattice(Flood *flood, Spot anchor, Rows rows) {
    double radius = flood->request.radius;
    const Disc *occupant = occupancy_find(flood->taken, (Disc){anchor, radius});
    double step = max_of(radius, occupant ? occupant->radius / STEPS_ACROSS_OCCUPANT : 0);
    step = step > SMALLEST_RADIUS ? step : DEFAULT_RADIUS;
    bool is_staggered = rows == ROWS_STAGGERED && !flood->request.on_x_alone;
    step += is_staggered ? TOLERANCE : 0;
    flood->anchor = anchor.position;
    flood->across = (Vec2){step, 0};
    flood->up = is_staggered ? (Vec2){step / 2, step * sqrt(0.75)} : (Vec2){0, step};
    flood->sites.count = flood->queue.count = flood->slot_count = 0;
    add_site(flood, (Site){.spot = anchor, .bend = NONE}, NONE);
}

static int fill(Flood *flood, Spot anchor, Rows rows) {
    static const int NEIGHBOURS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}, {1, 1}, {-1, -1}};
    const FloodRequest *request = &flood->request;
    int placed = 0, neighbours = request->on_x_alone ? 2 : rows == ROWS_STAGGERED ? 6 : 8;
    lay_lattice(flood, anchor, rows);
    while (placed < request->count && flood->queue.count > 0) {
        int number = heap_pop(&flood->queue).item;
        Spot spot = flood->sites.items[number].spot;
        spot.position = vec2_quantize(spot.position);
        if (request->keeps_in_reach &&
            vec2_distance(spot.position, request->place.position) > request->reach + TOLERANCE)
            continue;
        if (!occupancy_find(flood->taken, (Disc){spot, request->radius - ROUNDING_ERROR})) {
            // Points take no room, so they share a site.
            int end = request->radius > ROUNDING_ERROR ? placed + 1 : request->count;
            for (; placed < end; placed++)
                occupancy_add(flood->taken, (Disc){spot, request->radius});
        }
        for (int i = 0; placed < request->count && i < neighbours; i++)
            visit(flood, number, NEIGHBOURS[i][0], NEIGHBOURS[i][1]);
    }
    return placed;
}

// Finds the nearest spot to the requested place where the body fits, preferring spots in view of the place.
static bool find_anchor(Flood *flood, Spot *anchor) {
    const Map *map = flood->taken->map;
    Spot place = *anchor = flood->origin = flood->request.place;
    if (fits(flood, place))
        return true;
    bool is_on_floor = map_is_floor(map, place), is_found = false;
    boundary_scan_begin(&flood->boundary, spot_point(place), flood->clearance,
                        map_island(map, place.triangle));
    for (Spot spot; boundary_scan_next(&flood->boundary, flood->request.reach, &spot);) {
        if (!fits(flood, spot))
            continue;
        if (is_on_floor && is_in_view(flood, place, spot)) {
            *anchor = spot;
            flood->origin = place;
            return true;
        }
        if (!is_found)
            *anchor = flood->origin = spot;
        is_found = true;
        if (!is_on_floor)
            break;
    }
    return is_found;
}

static Spot lowest_corner(const Flood *flood) {
    Spot lowest = flood->sites.items->spot;
    for (const Site *site = flood->sites.items; site < flood->sites.items + flood->sites.count; site++)
        if (site->spot.position.x + site->spot.position.y < lowest.position.x + lowest.position.y)
            lowest = site->spot;
    return lowest;
}

int flood_fill_place(Occupancy *taken, FloodRequest request) {
    Work *work = taken->work;
    double clearance = request.radius < SMALLEST_RADIUS ? 0 : map_clearance(taken->map, request.radius);
    Flood flood = {taken, request, .clearance = clearance, .boundary = {work, .map = taken->map}};
    Spot anchor;
    if (!find_anchor(&flood, &anchor))
        return NONE;
    int before = taken->discs.count, most = fill(&flood, anchor, ROWS_STAGGERED);
    if (most == request.count || request.keeps_in_reach)
        return most;
    // The bodies fill the whole room, and more of them fit if the rows start in a corner.
    flood.origin = lowest_corner(&flood);
    for (Rows rows = ROWS_STAGGERED; rows <= ROWS_STRAIGHT && most < request.count; rows++) {
        occupancy_truncate(taken, before);
        int placed = fill(&flood, flood.origin, rows);
        most = placed > most ? placed : most;
    }
    return most;
}
