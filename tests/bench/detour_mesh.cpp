#include "tests/bench/detour_mesh.h"

#include "tests/peer/detour_mesh.h"

extern "C" {
#include "tests/bench/outdoors.h"
}

#include <algorithm>
#include <cmath>
#include <memory>
#include <recastnavigation/Recast.h>
#include <vector>

namespace {

constexpr int HEADROOM = 4, TILE_BORDER = 3, MERGED_REGION_AREA = 400;

// The floor from above, in voxels.
struct Raster {
    int per_cell, width, height;
    float wall_error; // how far a simplified wall may stray, in voxels
    std::vector<bool> is_floor;
};

bool hexagon_contains(Hexagon hexagon, double x, double y) {
    for (int i = 0; i < HEXAGON_CORNERS; i++) {
        Place from = hexagon_corner(hexagon, i), to = hexagon_corner(hexagon, i + 1);
        if ((to.x - from.x) * (y - from.y) < (to.y - from.y) * (x - from.x))
            return false;
    }
    return true;
}

void draw(Raster &raster, Hexagon hexagon) {
    int reach = int(hexagon.radius * raster.per_cell) + 1;
    int column = int(hexagon.x * raster.per_cell), row = int(hexagon.y * raster.per_cell);
    for (int y = std::max(row - reach, 0); y <= row + reach && y < raster.height; y++)
        for (int x = std::max(column - reach, 0); x <= column + reach && x < raster.width; x++)
            if (hexagon_contains(hexagon, (x + 0.5) / raster.per_cell, (y + 0.5) / raster.per_cell))
                raster.is_floor[y * raster.width + x] = false;
}

Raster raster_of(const BenchMap *map) {
    bool is_grid = map->hexagon_count == 0;
    int per_cell = is_grid ? 2 : 8;
    Raster raster{
        per_cell, map->grid.width * per_cell, map->grid.height * per_cell, is_grid ? 0.1F : 1.3F, {}};
    for (int y = 0; y < raster.height; y++)
        for (int x = 0; x < raster.width; x++)
            raster.is_floor.push_back(!is_grid || level_is_floor(&map->grid, x / per_cell, y / per_cell));
    for (int i = 0; i < map->hexagon_count; i++)
        draw(raster, map->hexagons[i]);
    return raster;
}

struct Tile {
    int column, row;
    int side, border; // in voxels
    int merged_area;  // smaller regions are merged with their neighbours
};

rcCompactHeightfield *voxels_of(rcContext *context, const Raster &raster, Tile tile) {
    int left = tile.column * tile.side - tile.border, top = tile.row * tile.side - tile.border;
    int side = tile.side + 2 * tile.border;
    float voxel = 1 / float(raster.per_cell);
    const float low[] = {float(left) * voxel, -voxel, float(top) * voxel};
    const float high[] = {float(left + side) * voxel, HEADROOM, float(top + side) * voxel};
    rcHeightfield *solid = rcAllocHeightfield();
    require(rcCreateHeightfield(context, *solid, side, side, low, high, voxel, voxel), "make voxels");
    for (int y = std::max(top, 0); y < std::min(top + side, raster.height); y++)
        for (int x = std::max(left, 0); x < std::min(left + side, raster.width); x++)
            if (raster.is_floor[y * raster.width + x])
                require(rcAddSpan(context, *solid, x - left, y - top, 0, 1, RC_WALKABLE_AREA, 1),
                        "add a voxel");
    rcCompactHeightfield *voxels = rcAllocCompactHeightfield();
    require(rcBuildCompactHeightfield(context, HEADROOM, 1, *solid, *voxels), "compact the voxels");
    rcFreeHeightField(solid);
    return voxels;
}

// Fails if the tile has too many vertices for Recast.
bool make_polygons(const Raster &raster, Tile tile, rcPolyMesh &polygons) {
    rcContext context(false);
    rcCompactHeightfield *voxels = voxels_of(&context, raster, tile);
    rcContourSet *contours = rcAllocContourSet();
    bool made = rcBuildDistanceField(&context, *voxels) &&
                rcBuildRegions(&context, *voxels, tile.border, 0, tile.merged_area) &&
                rcBuildContours(&context, *voxels, raster.wall_error, 0, *contours) &&
                rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons);
    rcFreeCompactHeightfield(voxels);
    rcFreeContourSet(contours);
    return made;
}

double area_of(const rcPolyMesh &polygons) {
    double area = 0;
    for (int i = 0; i < polygons.npolys; i++) {
        const unsigned short *corners = &polygons.polys[2 * i * polygons.nvp];
        for (int j = 2; j < polygons.nvp && corners[j] != RC_MESH_NULL_IDX; j++) {
            const unsigned short *a = &polygons.verts[3 * corners[0]],
                                 *b = &polygons.verts[3 * corners[j - 1]],
                                 *c = &polygons.verts[3 * corners[j]];
            area += std::abs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2.0;
        }
    }
    return area;
}

void add_tile(dtNavMesh &mesh, Tile tile, rcPolyMesh &polygons) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams made{};
    made.verts = polygons.verts;
    made.vertCount = polygons.nverts;
    made.polys = polygons.polys;
    made.polyAreas = polygons.areas;
    made.polyFlags = polygons.flags;
    made.polyCount = polygons.npolys;
    made.nvp = polygons.nvp;
    rcVcopy(made.bmin, polygons.bmin);
    rcVcopy(made.bmax, polygons.bmax);
    made.tileX = tile.column;
    made.tileY = tile.row;
    made.walkableHeight = HEADROOM;
    made.walkableClimb = made.cs = made.ch = polygons.cs;
    made.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&made, &data, &size) &&
                dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
            "load a tile");
}

// Returns NULL if Recast fails, or if its polygons do not cover the floor.
DetourMesh *bake(const Raster &raster, int side, int border, int merged_area) {
    constexpr int REFERENCE_BITS = 22;
    int columns = (raster.width + side - 1) / side, tiles = columns * ((raster.height + side - 1) / side),
        count = 0;
    float width = float(side) / float(raster.per_cell);
    auto detour = std::make_unique<DetourMesh>();
    dtNavMeshParams grid{{0, 0, 0}, width, width, tiles, (1 << REFERENCE_BITS) / int(dtNextPow2(tiles))};
    require(dtStatusSucceed(detour->mesh.init(&grid)), "make a mesh");
    double area = 0, floor = double(std::count(raster.is_floor.begin(), raster.is_floor.end(), true));
    for (int i = 0; i < tiles; i++) {
        Tile tile{i % columns, i / columns, side, border, merged_area};
        std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh *)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        if (!make_polygons(raster, tile, *polygons))
            return nullptr;
        if (polygons->npolys > 0)
            add_tile(detour->mesh, tile, *polygons);
        area += area_of(*polygons);
        count += polygons->npolys;
    }
    // A merged region may have holes, which Recast does not always triangulate. Even without merging, it
    // loses a few slivers where walls touch at a corner.
    if (std::abs(area - floor) > (merged_area > 0 ? 1e-4 : 2e-3) * floor)
        return nullptr;
    // Each search clears the pool, so a needlessly large pool would slow Detour on a small map.
    require(dtStatusSucceed(detour->query.init(&detour->mesh, std::min(2 * count, MAX_SEARCH_NODES))),
            "make a query");
    return detour.release();
}

} // namespace

DetourMesh *detour_mesh_bake(const BenchMap *map) {
    Raster raster = raster_of(map);
    int side =
        map->tile_cells > 0 ? map->tile_cells * raster.per_cell : std::max(raster.width, raster.height);
    int border = map->tile_cells > 0 ? TILE_BORDER : 0;
    DetourMesh *mesh = bake(raster, side, border, MERGED_REGION_AREA);
    if (!mesh)
        mesh = bake(raster, side, border, 0);
    require(mesh != nullptr, "cover the floor");
    return mesh;
}

void detour_mesh_free(DetourMesh *mesh) {
    delete mesh;
}

double detour_mesh_route(DetourMesh *mesh, const float *from, const float *to, float climb) {
    return route_length(mesh, from, to, climb);
}
