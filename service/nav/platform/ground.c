// Each top is raised by the body's radius, and cut where a wall leaves no room. The pieces are chained from
// left to right, over cracks, crests and low steps. A chain is then split wherever its kind or its area
// changes.
#include "service/nav/platform/ground.h"

#include <stdlib.h>

// In radii: the widest crack that a body crosses level, and the length of a step as it rolls over a corner.
#define MAX_CRACK 1
#define ROLL_STEP 0.125

// The share of the radius that a straight step over a corner must keep clear.
#define CHORD_CLEARANCE 0.99

// In radii: how far below its centre a body's feet feel an area.
#define FEET 0.95

enum { MAX_ROLL_STEPS = 4096 };

typedef struct {
    Segment line;
    Vec2 direction;
    PlatformKind kind;
    bool is_cut[2]; // a wall ends the piece on that side
    bool has_previous;
    int next;                   // or NONE
    int first_roll, roll_count; // the points between this piece and the next
} Piece;

typedef struct {
    Terrain terrain;
    PlatformList *list;
    Platforms ladders;
    LIST(Piece) pieces;
    BoxTree starts;
    LIST(Vec2) rolls;
    SpanList clear;
    LIST(double) cuts;

    // The chain being added.
    int first_platform;
    Vec2 at;
    const Area *area;
} GroundFinder;

static void add_pieces(GroundFinder *finder, Segment top, PlatformKind kind) {
    const Terrain *terrain = &finder->terrain;
    Vec2 direction = vec2_direction(top.from, top.to),
         lift = vec2_scale(vec2_left(direction), terrain->radius);
    Segment way = {vec2_add(top.from, lift), vec2_add(top.to, lift)};
    double length = vec2_distance(way.from, way.to);
    terrain_clip(terrain, way, BORDERS_SOLID, &finder->clear);
    for (int i = 0; i < finder->clear.count; i++) {
        Span part = finder->clear.items[i];
        Segment line = {vec2_along(way.from, direction, part.enter),
                        vec2_along(way.from, direction, part.leave)};
        if (kind == PLATFORM_SOLID || terrain_is_open(terrain, line.from))
            PUSH(terrain->work, &finder->pieces,
                 (Piece){line, direction, kind, {part.enter > 0, part.leave < length}, .next = NONE});
    }
}

static void list_pieces(GroundFinder *finder, const Map *shut) {
    const Terrain *terrain = &finder->terrain;
    const Map *map = terrain->map;
    work_spend(terrain->work, map->wall_count);
    for (const Wall *wall = map->walls; wall < map->walls + map->wall_count; wall++) {
        Segment line = side_view_of_line(map, wall->line);
        if (is_ground(line) && (wall_stands(map, wall) || wall_stands(shut, wall)))
            add_pieces(finder, line, PLATFORM_SOLID);
    }
    for (int i = 0; i < terrain->borders->count; i++) {
        Border border = terrain->borders->items[i];
        if (BORDERS_ONE_WAY & 1U << border.kind)
            add_pieces(finder, border.line,
                       border.kind == BORDER_ONE_WAY ? PLATFORM_ONE_WAY : PLATFORM_LADDER_TOP);
    }
    Box *starts = NEW(terrain->work, Box, finder->pieces.count);
    for (int i = 0; i < finder->pieces.count; i++)
        starts[i] = (Box){finder->pieces.items[i].line.from, finder->pieces.items[i].line.from};
    finder->starts = box_tree_build(terrain->work, &terrain->work->arena, starts, finder->pieces.count);
}

// Returns the nearest piece that starts a straight step of at most that width from the point, or NONE.
static int find_next(const GroundFinder *finder, Vec2 from, double width) {
    const Terrain *terrain = &finder->terrain;
    double gap = JOIN_GAP * terrain->radius, least = INFINITY, rise = MAX_GROUND_SLOPE * width + gap;
    int best = NONE;
    BoxScan scan;
    box_scan_begin_in(&scan, terrain->work, &finder->starts,
                      (Box){{from.x - gap, from.y - rise}, {from.x + width, from.y + rise}});
    for (int index; (index = box_scan_next(&scan)) != NONE;) {
        const Piece *piece = &finder->pieces.items[index];
        Vec2 step = vec2_sub(piece->line.from, from);
        double distance = vec2_length(step);
        if (piece->has_previous || piece->line.to.x <= from.x || step.x > width || distance >= least)
            continue;
        if (distance <= gap || (is_ground((Segment){from, piece->line.from}) &&
                                terrain_is_clear(terrain, (Segment){from, piece->line.from},
                                                 CHORD_CLEARANCE * terrain->radius, BORDERS_SOLID))) {
            least = distance;
            best = index;
        }
    }
    return best;
}

// Rolls the body a step to the right. Returns false if the way is too steep, up or down.
static bool roll(const Terrain *terrain, Vec2 *at) {
    double step = ROLL_STEP * terrain->radius, rise = MAX_GROUND_SLOPE * step;
    Vec2 above = {at->x + step, at->y + rise};
    Sweep sweep = terrain_sweep(terrain, above, (Vec2){0, -1}, 2 * rise, BORDERS_SOLID);
    *at = (Vec2){above.x, above.y - sweep.run};
    return sweep.run > 0 && sweep.run < 2 * rise &&
           terrain_is_clear(terrain, (Segment){*at, *at}, terrain->radius, BORDERS_SOLID);
}

// Whether the body at a piece's end is at a corner with nothing else near, which saves rolling it off.
static bool is_bare_ledge(const Terrain *terrain, const Piece *piece) {
    double radius = terrain->radius;
    Vec2 corner = vec2_along(piece->line.to, vec2_left(piece->direction), -radius);
    Box beyond = {{corner.x + JOIN_GAP * radius / 8, corner.y - radius},
                  {corner.x + 2 * radius, corner.y + 2 * radius}};
    BorderScan scan;
    Border border;
    border_scan_begin(&scan, terrain, beyond, BORDERS_SOLID);
    return !piece->is_cut[1] && !border_scan_next(&scan, &border);
}

static void link_piece(GroundFinder *finder, Piece *piece) {
    const Terrain *terrain = &finder->terrain;
    Vec2 at = piece->line.to;
    piece->first_roll = finder->rolls.count;
    piece->next = find_next(finder, at, MAX_CRACK * terrain->radius);
    bool rolls = piece->next == NONE && piece->kind == PLATFORM_SOLID && !is_bare_ledge(terrain, piece);
    for (int i = 0; rolls && piece->next == NONE && i < MAX_ROLL_STEPS && roll(terrain, &at); i++) {
        PUSH(terrain->work, &finder->rolls, at);
        piece->next = find_next(finder, at, ROLL_STEP * terrain->radius);
    }
    if (piece->next == NONE)
        finder->rolls.count = piece->first_roll;
    else
        finder->pieces.items[piece->next].has_previous = true;
    piece->roll_count = finder->rolls.count - piece->first_roll;
}

static Platform *last_platform(const GroundFinder *finder) {
    return &finder->list->items.items[finder->list->items.count - 1];
}

// Extends the chain by a step that is all in one area.
static void add_step(GroundFinder *finder, Vec2 to, PlatformKind kind) {
    const Terrain *terrain = &finder->terrain;
    Vec2 middle = vec2_scale(vec2_add(finder->at, to), 0.5);
    const Area *area = terrain_area_at(terrain, middle);
    area = area ? area : terrain_area_at(terrain, (Vec2){middle.x, middle.y - FEET * terrain->radius});
    bool is_forbidden =
        (area && filter_forbids(terrain->filter, area->kind)) ||
        !terrain_is_clear(terrain, (Segment){middle, middle}, terrain->radius, 1 << BORDER_FORBIDDEN);
    area = is_forbidden ? NULL : area;
    Platform *last = finder->list->items.count > finder->first_platform ? last_platform(finder) : NULL;
    bool is_new_area = last && (area != finder->area || is_forbidden != last->is_forbidden);
    if (!last || is_new_area || kind != last->kind) {
        PlatformEnd end = is_new_area ? END_AT_AREA : END_JOINED;
        if (last)
            last->ends[1] = end;
        platform_list_start(
            terrain->work, finder->list,
            (Platform){kind, .ends = {end},
                       .cost = area ? filter_cost(terrain->filter, area->kind, area->cost) : 1,
                       .speed = area ? area->speed : 1, .is_forbidden = is_forbidden},
            finder->at);
    }
    platform_list_extend(terrain->work, finder->list, to);
    last_platform(finder)->firm.leave = finder->list->points.items[last_platform(finder)->last].along;
    finder->at = to;
    finder->area = area;
}

static void add_crossing(GroundFinder *finder, Vec2 from, Vec2 direction, Segment line) {
    Vec2 run = vec2_sub(line.to, line.from), offset = vec2_sub(line.from, from);
    double turn = vec2_cross(direction, run), share = turn == 0 ? -1 : vec2_cross(offset, direction) / turn;
    if (share >= 0 && share <= 1)
        PUSH(finder->terrain.work, &finder->cuts, vec2_cross(offset, run) / turn);
}

// Extends the chain, with a step for each area on the way.
static void add_way(GroundFinder *finder, Vec2 to, PlatformKind kind) {
    const Terrain *terrain = &finder->terrain;
    Segment way = {finder->at, to};
    Vec2 direction = vec2_direction(way.from, to);
    double radius = terrain->radius, skin = terrain_skin(terrain), done = 0;
    if (to.x <= way.from.x)
        return;
    finder->cuts.count = 0;
    BorderScan scan;
    border_scan_begin(&scan, terrain, box_grown(box_around(way), radius),
                      1 << BORDER_FORBIDDEN | 1 << BORDER_AREA);
    for (Border border; border_scan_next(&scan, &border);) {
        if (border.kind == BORDER_AREA) {
            add_crossing(finder, way.from, direction, border.line);
            add_crossing(finder, (Vec2){way.from.x, way.from.y - FEET * radius}, direction, border.line);
        } else if (segments_within(way, border.line, radius - skin)) {
            Span near = line_near_segment(way.from, direction, border.line, radius);
            PUSH(terrain->work, &finder->cuts, near.enter);
            PUSH(terrain->work, &finder->cuts, near.leave);
        }
    }
    if (finder->cuts.count > 1)
        qsort(finder->cuts.items, (size_t)finder->cuts.count, sizeof(double), compare_doubles);
    for (int i = 0; i < finder->cuts.count; i++) {
        double cut = finder->cuts.items[i];
        if (cut > done + skin && cut < vec2_distance(way.from, to) - skin) {
            add_step(finder, vec2_along(way.from, direction, cut), kind);
            done = cut;
        }
    }
    add_step(finder, to, kind);
}

typedef struct {
    Vec2 edge, tip; // where the firm ground ends, and where the overhang does
    PlatformEnd kind;
} ChainEnd;

// `end` is 0 for the piece's left end, and 1 for its right. The overhang reaches a ladder that is beside the
// ledge.
static ChainEnd find_end(const GroundFinder *finder, const Piece *piece, int end) {
    const Terrain *terrain = &finder->terrain;
    double radius = terrain->radius, side = end ? 1 : -1;
    Vec2 at = end ? piece->line.to : piece->line.from, outward = vec2_scale(piece->direction, side);
    if (piece->is_cut[end])
        return (ChainEnd){at, at, END_AT_WALL};
    Vec2 corner = vec2_along(at, vec2_left(piece->direction), -radius);
    double climb = outward.y > 0 ? radius * outward.y / (1 + piece->direction.x) : 0;
    if (climb > 0)
        at = vec2_along(at, outward, terrain_sweep(terrain, at, outward, climb, BORDERS_SOLID).run);
    double x = corner.x + side * radius;
    Footing ladder = platforms_find_ladder(terrain->work, &finder->ladders, (Vec2){x, at.y}, TOLERANCE);
    double reach = side * (x - at.x);
    if (ladder.platform != NONE && piece->kind != PLATFORM_LADDER_TOP)
        reach = max_of(reach, side * (footing_position(&finder->ladders, ladder).x - at.x));
    reach = terrain_sweep(terrain, at, (Vec2){side, 0}, reach, BORDERS_BLOCKING).run;
    return (ChainEnd){at, {at.x + side * reach, at.y}, END_AT_LEDGE};
}

// Puts a point before the chain's first.
static void add_left_overhang(GroundFinder *finder, Vec2 tip) {
    PlatformList *list = finder->list;
    PUSH(finder->terrain.work, &list->points, (PlatformPoint){0});
    Platform *first = &list->items.items[finder->first_platform];
    PlatformPoint *points = list->points.items;
    double length = points[first->first].at.x - tip.x;
    for (int i = list->points.count - 1; i > first->first; i--) {
        points[i] = points[i - 1];
        points[i].along += points[i].platform == finder->first_platform ? length : 0;
    }
    points[first->first].at = tip;
    first->firm = (Span){length, first->firm.leave + length};
    for (Platform *platform = first; platform <= last_platform(finder); platform++) {
        platform->first += platform > first;
        platform->last++;
    }
}

static void add_chain(GroundFinder *finder, const Piece *piece) {
    ChainEnd left = find_end(finder, piece, 0);
    finder->first_platform = finder->list->items.count;
    finder->at = left.edge;
    for (;; piece = &finder->pieces.items[piece->next]) {
        add_way(finder, piece->line.from, piece->kind);
        add_way(finder, piece->line.to, piece->kind);
        for (int i = 0; i < piece->roll_count; i++)
            add_way(finder, finder->rolls.items[piece->first_roll + i], piece->kind);
        if (piece->next == NONE)
            break;
    }
    ChainEnd right = find_end(finder, piece, 1);
    add_way(finder, right.edge, piece->kind);
    // The body just fits between two walls.
    if (finder->list->items.count == finder->first_platform)
        add_step(finder, finder->at, piece->kind);
    finder->list->items.items[finder->first_platform].ends[0] = left.kind;
    last_platform(finder)->ends[1] = right.kind;
    if (right.tip.x > finder->at.x)
        platform_list_extend(finder->terrain.work, finder->list, right.tip);
    if (left.tip.x < left.edge.x)
        add_left_overhang(finder, left.tip);
}

void ground_find(const Terrain *terrain, const Map *shut, PlatformList *list) {
    Work *work = terrain->work;
    GroundFinder finder = {*terrain, list,
                           .ladders = platforms_index(work, &work->arena, list, terrain->radius)};
    list_pieces(&finder, shut);
    for (int i = 0; i < finder.pieces.count; i++)
        link_piece(&finder, &finder.pieces.items[i]);
    for (int i = 0; i < finder.pieces.count; i++)
        if (!finder.pieces.items[i].has_previous)
            add_chain(&finder, &finder.pieces.items[i]);
}
