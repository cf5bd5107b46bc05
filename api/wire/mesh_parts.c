#include "api/wire/mesh_parts.h"

#include "service/base/convex.h"
#include "service/nav/floors.h"
#include "service/nav/locate.h"

// The margin around a map with endless ground, as a fraction of its longer side.
#define ENDLESS_MARGIN 0.1

// The mesh to display. For a navmesh this is the detail mesh, which has the true heights.
typedef struct {
    Work *work;
    const Map *map;
    const Mesh *mesh;
    int *map_triangle; // for each displayed triangle, the map's triangle that contains it
    Box view;
} DisplayMesh;

static Box view_of(const Map *map) {
    Box box =
        box_grown(map->summary.box,
                  map->summary.area == INFINITY ? ENDLESS_MARGIN * box_longer_side(map->summary.box) : 0);
    return (Box){vec2_in_bounds(box.low), vec2_in_bounds(box.high)};
}

static Point start_of(const Mesh *mesh, int edge) {
    return (Point){lattice_position(edge_start(mesh, edge)),
                   mesh->heights ? quantize(mesh->heights[edge]) : 0};
}

static void add_clipped(const DisplayMesh *display, int triangle, DisplayTriangles *faces) {
    Work *work = display->work;
    const Map *map = display->map;
    DisplayTriangle face = {.island = map_island(map, display->map_triangle[triangle])};
    Convex shape = {.count = 3};
    Box view = display->view;
    bool is_within = true;
    for (int i = 0; i < 3; i++) {
        face.corners[i] = start_of(display->mesh, 3 * triangle + i);
        shape.points[i] = face.corners[i].at;
        is_within &= boxes_overlap(view, (Box){shape.points[i], shape.points[i]});
    }
    if (is_within || map->summary.area < INFINITY) {
        PUSH(work, faces, face);
        return;
    }
    const HalfPlane sides[] = {
        {view.low, {1, 0}}, {view.low, {0, 1}}, {view.high, {-1, 0}}, {view.high, {0, -1}}};
    for (int i = 0; i < COUNT_OF(sides); i++)
        convex_clip(&shape, sides[i]);
    for (int i = 2; i < shape.count; i++) {
        const int corners[] = {0, i - 1, i};
        for (int j = 0; j < 3; j++)
            face.corners[j].at = vec2_quantize(box_nearest(view, shape.points[corners[j]]));
        PUSH(work, faces, face);
    }
}

static int find_map_triangle(const DisplayMesh *display, int triangle) {
    if (display->mesh == &display->map->mesh)
        return triangle;
    if (triangle == mesh_void(display->mesh))
        return mesh_void(&display->map->mesh);
    Point middle = {{0, 0}, 0};
    for (int i = 0; i < 3; i++) {
        Point corner = start_of(display->mesh, 3 * triangle + i);
        middle = (Point){vec2_along(middle.at, corner.at, 1.0 / 3), middle.height + corner.height / 3};
    }
    Spot spot = floors_locate_on(display->work, display->map, middle, NONE);
    // Simplifying the outline may have moved a wall past the centre of a sliver triangle.
    return (spot.triangle == mesh_void(&display->map->mesh) ? map_locate(display->work, display->map, middle)
                                                            : spot)
        .triangle;
}

static void add_walls(const DisplayMesh *display, MeshParts *parts) {
    const Mesh *mesh = display->mesh;
    const uint8_t *surfaces = display->map->mesh.surface;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        int near = surfaces[display->map_triangle[edge / 3]], twin = mesh->twin[edge];
        int beyond = twin != NONE    ? surfaces[display->map_triangle[twin / 3]]
                     : mesh->heights ? SURFACE_WALL
                                     : near;
        if (beyond > near)
            PUSH(display->work, &parts->walls,
                 (WallLine){start_of(mesh, edge), start_of(mesh, edge_next(edge)),
                            beyond == SURFACE_SEE_THROUGH});
    }
}

static DisplayTriangles *triangles_of_doors(const DisplayMesh *display) {
    const Map *map = display->map;
    // A linked list, for each of the map's triangles, of the displayed triangles in it. Entries count from 1.
    int *first = NEW(display->work, int, map->mesh.triangle_count),
        *next = NEW(display->work, int, display->mesh->triangle_count);
    for (int triangle = 0; triangle < display->mesh->triangle_count; triangle++) {
        next[triangle] = first[display->map_triangle[triangle]];
        first[display->map_triangle[triangle]] = triangle + 1;
    }
    DisplayTriangles *doors = NEW(display->work, DisplayTriangles, map->door_count);
    for (int door = 0; door < map->door_count; door++)
        for (int i = 0; i < map->doors[door].triangle_count; i++)
            for (int entry = first[map->doors[door].triangles[i]]; entry > 0; entry = next[entry - 1])
                add_clipped(display, entry - 1, &doors[door]);
    return doors;
}

MeshParts mesh_parts_of(Work *work, const Map *map) {
    const Mesh *mesh = map->floors.detail.heights ? &map->floors.detail : &map->mesh;
    DisplayMesh display = {work, map, mesh, NEW(work, int, mesh->triangle_count), view_of(map)};
    MeshParts parts = {.view = display.view, .areas = NEW(work, DisplayTriangles, map->area_count)};
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        display.map_triangle[triangle] = find_map_triangle(&display, triangle);
        Surface surface = map->mesh.surface[display.map_triangle[triangle]];
        if (surface != SURFACE_WALL)
            add_clipped(&display, triangle, surface == SURFACE_FLOOR ? &parts.floor : &parts.see_through);
        const Area *area = map_area(map, display.map_triangle[triangle]);
        if (area)
            add_clipped(&display, triangle, &parts.areas[area - map->areas]);
    }
    add_walls(&display, &parts);
    parts.doors = triangles_of_doors(&display);
    return parts;
}
