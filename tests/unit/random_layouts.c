#include "tests/unit/random_layouts.h"

#include "tests/unit/harness.h"

#define FULL_TURN 6.283185307179586

typedef struct {
    Layout layout;
    LIST(Polygon) obstacles;
    LIST(LayoutDoor) doors;
    PointList triangles;
} Draft;

static Vec2 whole_point(int size) {
    int x = random_int(0, size);
    return (Vec2){x, random_int(0, size)};
}

static Vec2 any_point(int size) {
    double x = random_real(0, size);
    return (Vec2){x, random_real(0, size)};
}

static Polygon polygon_of(const Vec2 *points, int count) {
    return (Polygon){COPY_TO(test_job, &test_job->arena, points, count), count, .surface = SURFACE_WALL};
}

static Polygon rectangle(Vec2 low, Vec2 size) {
    Vec2 high = vec2_add(low, size);
    return polygon_of((Vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4);
}

// Each vertex is between `least` and `most` from the centre.
static Polygon star(Vec2 centre, int sides, double least, double most) {
    Vec2 *points = NEW(test_job, Vec2, sides);
    double first = random_real(0, FULL_TURN);
    for (int i = 0; i < sides; i++) {
        double angle = first + i * FULL_TURN / sides;
        points[i] = vec2_along(centre, (Vec2){cos(angle), sin(angle)}, random_real(least, most));
    }
    return (Polygon){points, sides, .surface = SURFACE_WALL};
}

static void add_door(Draft *draft, Polygon shape) {
    PUSH(test_job, &draft->doors,
         (LayoutDoor){work_format(test_job, "%d", draft->doors.count), .shape = shape});
}

// One shape in `odds` is a door.
static void add_shape(Draft *draft, Polygon shape, int odds) {
    if (random_int(1, odds) == 1)
        add_door(draft, shape);
    else
        PUSH(test_job, &draft->obstacles, shape);
}

static uint8_t *add_grid(Draft *draft, int size, double blocked) {
    uint8_t *cells = NEW(test_job, uint8_t, size * size);
    for (int i = 0; i < size * size; i++)
        if (random_real(0, 1) < blocked)
            cells[i] = (uint8_t)random_int(SURFACE_SEE_THROUGH, SURFACE_WALL);
    draft->layout.grid = (Grid){cells, size, size, {1, 1}, .origin = {0, 0}};
    return cells;
}

static Layout finish(const Draft *draft) {
    Layout layout = draft->layout;
    layout.obstacles = draft->obstacles.items;
    layout.obstacle_count = draft->obstacles.count;
    layout.doors = draft->doors.items;
    layout.door_count = draft->doors.count;
    if (draft->triangles.count == 0)
        return layout;
    int *indices = NEW(test_job, int, draft->triangles.count);
    for (int i = 0; i < draft->triangles.count; i++)
        indices[i] = i;
    layout.navmesh =
        (Navmesh){draft->triangles.items, indices, draft->triangles.count, .max_step = DEFAULT_MAX_STEP};
    return layout;
}

static void add_coarse_shapes(Draft *draft, int size, int count, int odds) {
    for (; count > 0; count--) {
        Vec2 points[5];
        int reach = random_int(0, 1) ? size : 3;
        Vec2 origin = whole_point(size - reach);
        for (int i = 0; i < COUNT_OF(points); i++)
            points[i] = vec2_add(origin, whole_point(reach));
        add_shape(draft, polygon_of(points, random_int(3, 5)), odds);
    }
}

Layout random_coarse_outlines(int size) {
    Draft draft = {0};
    if (random_int(0, 1))
        add_grid(&draft, size, 0.1);
    add_coarse_shapes(&draft, size, random_int(1, 9), 3);
    return finish(&draft);
}

Layout random_clutter(int size) {
    Draft draft = {0};
    if (random_int(0, 2))
        draft.layout.bounds = star((Vec2){size / 2.0, size / 2.0}, 9, 0.4 * size, 0.8 * size);
    for (int count = random_int(size * size / 100, size * size / 25); count >= 0; count--) {
        Vec2 at = any_point(size), run = vec2_sub(any_point(12), (Vec2){6, 6});
        Vec2 thickness = vec2_scale(vec2_left(run), random_real(0.001, 0.05)), end = vec2_add(at, run);
        double reach = random_real(0.1, 3);
        int kind = random_int(0, 6), sides = random_int(3, 7);
        add_shape(&draft,
                  kind == 0 ? star(at, 4 * sides, reach, reach)
                  : kind < 4
                      ? star(at, sides, 0.3 * reach, reach)
                      : polygon_of((Vec2[]){at, end, vec2_add(end, thickness), vec2_add(at, thickness)},
                                   3 + sides % 2),
                  5);
    }
    return finish(&draft);
}

Layout random_noise(int size) {
    Draft draft = {0};
    add_grid(&draft, size, random_real(0.1, 0.33));
    for (int count = random_int(0, size); count > 0; count--) {
        Vec2 low = whole_point(size - 1);
        add_door(&draft, rectangle(low, vec2_add(whole_point(1), (Vec2){1, 1})));
    }
    return finish(&draft);
}

Layout random_forest(int size) {
    Draft draft = {0};
    int cells_per_tree = random_int(15, 60);
    bool is_grid = random_int(0, 1);
    add_grid(&draft, size, is_grid ? 1.0 / cells_per_tree : 0);
    for (int count = is_grid ? 3 : size * size / cells_per_tree; count > 0; count--) {
        double reach = random_real(0.3, 0.7);
        add_shape(&draft, star(any_point(size), 6, reach, reach), is_grid ? 1 : 10);
    }
    return finish(&draft);
}

// The wall starts at the cell `corner`, and runs in the direction `along`.
static void add_room_wall(Draft *draft, uint8_t *cells, int width, Vec2 corner, Vec2 along) {
    int size = draft->layout.grid.width, gap = random_int(0, 9) ? random_int(1, 2) : 0;
    int first = random_int(1, width - 2);
    for (int i = 0; i < width; i++) {
        Vec2 cell = vec2_along(corner, along, i);
        if ((i < first || i >= first + gap) && cell.x < size && cell.y < size)
            cells[(int)cell.y * size + (int)cell.x] = SURFACE_WALL;
    }
    // A door fills its doorway, or is thinner, or reaches into the wall, or leaves a crack.
    Vec2 across = {along.y, along.x};
    double inset = 0.2 * random_int(0, 2), overlap = 0.25 * random_int(-1, 2);
    if (gap > 0 && random_int(0, 1))
        add_door(draft, rectangle(vec2_along(vec2_along(corner, along, first - overlap), across, inset),
                                  vec2_along(vec2_scale(along, gap + 2 * overlap), across, 1 - 2 * inset)));
}

Layout random_rooms(int size) {
    Draft draft = {0};
    uint8_t *cells = add_grid(&draft, size, 0.005 * random_int(0, 2));
    int width = random_int(6, 10);
    for (int y = 0; y < size; y += width) {
        for (int x = 0; x < size; x += width) {
            add_room_wall(&draft, cells, width, (Vec2){x, y}, (Vec2){1, 0});
            add_room_wall(&draft, cells, width, (Vec2){x, y}, (Vec2){0, 1});
        }
    }
    return finish(&draft);
}

// A rectangle two wide, which rises along x.
static void add_tile(Draft *draft, Vec2 low, double length, double height, double rise) {
    static const Vec2 SQUARE[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {0, 1}, {1, 1}};
    for (int i = 0; i < COUNT_OF(SQUARE); i++)
        PUSH(test_job, &draft->triangles,
             (Point){{low.x + length * SQUARE[i].x, low.y + 2 * SQUARE[i].y}, height + rise * SQUARE[i].x});
}

Layout random_steps(int size) {
    Draft draft = {0};
    for (int y = 0; y < size; y += 2) {
        for (int x = 0; x < size; x += 2) {
            int kind = random_int(0, 6);
            if (kind > 0)
                add_tile(&draft, (Vec2){x, y}, 2, kind < 3 ? 0.4 * kind : 0, 0);
        }
    }
    for (int i = 3 * random_int(0, 5); i > 0; i--) {
        Vec2 at = whole_point(size);
        PUSH(test_job, &draft.triangles, (Point){at, random_int(0, 3)});
    }
    add_coarse_shapes(&draft, size, random_int(0, 3), 2);
    return finish(&draft);
}

Layout random_storeys(int size) {
    enum { STOREYS = 3, STOREY_HEIGHT = 3 };
    Draft draft = {0};
    for (int y = 0; y < size; y += 2) {
        for (int x = 0; x < size; x += 2) {
            // A ramp takes the place of the tiles at its foot and its head.
            int foot = random_int(0, 8 * STOREYS), is_rising = random_int(0, 1);
            bool has_ramp = foot < STOREYS - 1;
            if (has_ramp)
                add_tile(&draft, (Vec2){x, y}, 2, STOREY_HEIGHT * (foot + !is_rising),
                         is_rising ? STOREY_HEIGHT : -STOREY_HEIGHT);
            for (int storey = 0; storey < STOREYS; storey++)
                if (!(has_ramp && (storey == foot || storey == foot + 1)) && random_int(0, 5))
                    add_tile(&draft, (Vec2){x, y}, 2, STOREY_HEIGHT * storey, 0);
        }
    }
    for (int count = random_int(0, size / 2); count > 0; count--) {
        Polygon shape = random_int(0, 1) ? star(any_point(size), 5, 0.5, 2)
                                         : rectangle(whole_point(size - 1), (Vec2){1, 4});
        shape.lowest = shape.highest = STOREY_HEIGHT * random_int(0, STOREYS - 1);
        add_shape(&draft, shape, 2);
    }
    return finish(&draft);
}

bool polygon_contains(const Polygon *polygon, Vec2 point) {
    bool is_inside = false;
    for (int i = 0; i < polygon->count; i++) {
        Vec2 a = polygon->points[i], b = polygon->points[(i + 1) % polygon->count];
        is_inside ^=
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}
