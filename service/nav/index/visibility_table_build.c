#include "service/nav/index/visibility_table_build.h"

#include "service/nav/visibility.h"

// Of a length: more than single precision can be off by.
#define FLOAT_ERROR 1e-6

// More than double precision can move a line by, anywhere on the plane.
#define DOUBLE_ERROR 1e-6

typedef struct {
    Work *work;
    const Map *map;
    const Sectors *sectors;
    const bool *is_dead_end;
    TableRow *rows;
    int *next;          // by triangle and kind: where the next entry goes, or how many there are so far
    TableBlock *blocks; // NULL while it only counts
    int count;
    int corner;                 // that it looks from
    LIST(ArrivalCone) arrivals; // by the corner's vertices
    Visibility view;
} TableBuilder;

static void set_side(TableBlock *block, int side, int lane, HalfPlane half, Vec2 origin) {
    double depth = half_plane_depth(half, origin) * NORMAL_LENGTH;
    block->sides[side].x[lane] = (int16_t)lrint(half.normal.x * NORMAL_LENGTH);
    block->sides[side].y[lane] = (int16_t)lrint(half.normal.y * NORMAL_LENGTH);
    block->sides[side].depth[lane] = (float)(depth + fabs(depth) * FLOAT_ERROR);
}

static void mark_square(const Map *map, TableRow *row, Vec2 corner) {
    Vec2 place = vec2_scale(vec2_sub(corner, map->box.low), SQUARES_ACROSS / box_longer_side(map->box));
    int square = (int)clamp(place.y, 0, SQUARES_ACROSS - 1) * SQUARES_ACROSS +
                 (int)clamp(place.x, 0, SQUARES_ACROSS - 1);
    row->squares[square / 64] |= (uint64_t)1 << square % 64;
}

static bool meets(const Convex *convex, HalfPlane half) {
    bool inside = false;
    for (int i = 0; i < convex->count; i++)
        inside |= half_plane_depth(half, convex->points[i]) >= 0;
    return inside;
}

// `seen` is the part of the triangle that is within the cone, whose `sides` are its right and its left.
static void add_entry(TableBuilder *builder, TableEntry entry, const ArrivalCone *arrival, int triangle,
                      const Convex *seen, const HalfPlane sides[2]) {
    const Map *map = builder->map;
    if (!meets(seen, arrival->sides[0]) || !meets(seen, arrival->sides[1]))
        return;
    Convex part = *seen;
    for (int i = 0; i < COUNT_OF(arrival->sides); i++)
        convex_clip(&part, arrival->sides[i]);
    if (part.count == 0)
        return;
    int place = builder->next[triangle * ENTRY_KINDS + builder->is_dead_end[entry.vertex]]++;
    builder->count++;
    if (!builder->blocks)
        return;
    TableRow *row = &builder->rows[triangle];
    Vec2 middle = convex_centre(&part);
    for (int side = 0; side < 2; side++) {
        bool is_tighter =
            half_plane_depth(arrival->sides[side], middle) < half_plane_depth(sides[side], middle);
        set_side(&builder->blocks[place / LANES], side, place % LANES,
                 is_tighter ? arrival->sides[side] : sides[side], row->origin);
    }
    builder->blocks[place / LANES].entries[place % LANES] = entry;
    mark_square(map, row, map->corners[builder->corner].spot.position);
}

static Vec2 direction_to(const Mesh *mesh, Lattice from, int vertex) {
    return vec2_unit_or(lattice_offset(from, mesh->vertices[vertex]), (Vec2){0, 0});
}

static void add_cone(TableBuilder *builder, ViewCone cone) {
    const Mesh *mesh = &builder->map->mesh;
    const Corner *corner = &builder->map->corners[builder->corner];
    Spot eye = corner->spot;
    int triangle = cone.edge / 3;
    HalfPlane sides[2] = {
        {eye.position, vec2_left(direction_to(mesh, eye.exact, cone.right))},
        {eye.position, vec2_scale(vec2_left(direction_to(mesh, eye.exact, cone.left)), -1)}};
    Convex seen = {.count = 3};
    for (int i = 0; i < 3; i++)
        seen.points[i] = lattice_position(edge_start(mesh, 3 * triangle + i));
    for (int side = 0; side < 2; side++) {
        sides[side] = half_plane_grown(sides[side], DOUBLE_ERROR);
        convex_clip(&seen, sides[side]);
    }
    // A taut line comes from behind one of the corner's walls.
    bool may_touch = corner->turn > 180;
    for (int i = 0; i < seen.count; i++) {
        Vec2 offset = vec2_sub(seen.points[i], eye.position);
        may_touch |= min_of(vec2_dot(offset, corner->normal_before),
                            vec2_dot(offset, corner->normal_after)) <= DOUBLE_ERROR;
    }
    int first = 2 * builder->sectors->first_of_corner[builder->corner];
    for (int i = 0; may_touch && i < builder->arrivals.count; i++)
        add_entry(builder,
                  (TableEntry){(unsigned)(first + i), (unsigned)cone.right, cone.right_blocked,
                               (unsigned)cone.left, cone.left_blocked},
                  &builder->arrivals.items[i], triangle, &seen, sides);
}

static void add_corner(TableBuilder *builder, int index) {
    const Mesh *mesh = &builder->map->mesh;
    const Corner *corner = &builder->map->corners[index];
    const int *first = &builder->sectors->first_of_corner[index];
    builder->corner = index;
    builder->arrivals.count = 0;
    for (int vertex = 2 * first[0]; vertex < 2 * first[1]; vertex++)
        PUSH(builder->work, &builder->arrivals, arrival_cone(builder->sectors, vertex, DOUBLE_ERROR));
    Fan fan = fan_around(mesh, corner->spot.triangle, corner->spot.exact, PASS_WALK);
    for (int triangle; (triangle = fan_next(&fan)) != NONE;) {
        int edge = 3 * triangle;
        while (edge_side(mesh, edge, corner->spot.exact) == 0)
            edge++;
        add_cone(builder, (ViewCone){edge, mesh->origin[edge], .left = mesh->origin[edge_next(edge)]});
    }
    visibility_entries(builder->work, builder->map, corner->spot, &builder->view);
    for (int i = 0; i < builder->view.cones.count; i++)
        add_cone(builder, builder->view.cones.items[i]);
}

// Turns the counts into places.
static void make_room(TableBuilder *builder, Arena *arena) {
    Work *work = builder->work;
    const Map *map = builder->map;
    int blocks = 0;
    builder->rows = NEW_IN(work, arena, TableRow, map->mesh.triangle_count);
    for (int triangle = 0; triangle < map->mesh.triangle_count; triangle++) {
        TableRow *row = &builder->rows[triangle];
        row->origin = box_nearest(map->box, lattice_position(edge_start(&map->mesh, 3 * triangle)));
        for (int kind = 0; kind < ENTRY_KINDS; kind++) {
            int *next = &builder->next[triangle * ENTRY_KINDS + kind], count = *next;
            row->first_block[kind] = blocks;
            *next = blocks * LANES;
            blocks += (count + LANES - 1) / LANES;
        }
        row->first_block[ENTRY_KINDS] = blocks;
    }
    builder->blocks = NEW_IN(work, arena, TableBlock, blocks);
    for (int i = 0; i < blocks * LANES; i++)
        builder->blocks[i / LANES].sides[0].depth[i % LANES] = -INFINITY;
}

VisibilityTable visibility_table_build(Work *work, Arena *arena, const Map *map, const Sectors *sectors,
                                       const bool *is_dead_end, int most, const atomic_bool *unwanted) {
    if (map->mesh.vertex_count > 1 << MESH_VERTEX_BITS)
        return (VisibilityTable){0};
    TableBuilder builder = {work, map, sectors, is_dead_end,
                            .next = NEW(work, int, map->mesh.triangle_count *ENTRY_KINDS)};
    for (int corner = 0; corner < map->corner_count; corner++) {
        add_corner(&builder, corner);
        if (builder.count > most || *unwanted)
            return (VisibilityTable){0};
    }
    make_room(&builder, arena);
    for (int corner = 0; corner < map->corner_count && !*unwanted; corner++)
        add_corner(&builder, corner);
    return (VisibilityTable){builder.rows, builder.blocks};
}
