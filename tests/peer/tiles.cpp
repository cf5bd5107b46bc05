#include "tests/peer/tiles.h"

#include "tests/peer/detour_mesh.h"

#include <vector>

namespace {

float random_share() {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return float(state >> 40) * 0x1p-24F;
}

} // namespace

struct DetourTiles : DetourMesh {
    RecastSettings settings{};
};

DetourTiles *detour_tiles_new(const RecastSettings *settings, int tile_count) {
    auto *tiles = new DetourTiles;
    tiles->settings = *settings;
    dtNavMeshParams grid{{0, 0, 0}, RECAST_TILE_SIDE, RECAST_TILE_SIDE, tile_count, MAX_POLYGONS};
    require(dtStatusSucceed(tiles->mesh.init(&grid)) &&
                dtStatusSucceed(tiles->query.init(&tiles->mesh, MAX_SEARCH_NODES)),
            "make a mesh");
    return tiles;
}

void detour_tiles_add(DetourTiles *tiles, int column, int row, const RecastTile *tile) {
    const RecastSettings &settings = tiles->settings;
    dtNavMeshCreateParams made{};
    dtVset(made.bmin, float(column * RECAST_TILE_SIDE), 0, float(row * RECAST_TILE_SIDE));
    dtVset(made.bmax, made.bmin[0] + float(RECAST_TILE_SIDE), settings.rise * float(RECAST_MAX_VOXELS_HIGH),
           made.bmin[2] + float(RECAST_TILE_SIDE));
    std::vector<float> vertices(tile->vertices, tile->vertices + 3 * tile->vertex_count);
    for (size_t i = 0; i < vertices.size(); i++)
        vertices[i] += made.bmin[i % 3];
    std::vector<unsigned short> flags(size_t(tile->polygon_count), 1);
    std::vector<unsigned char> areas(flags.size(), 0);
    made.verts = tile->corners;
    made.vertCount = tile->corner_count;
    made.polys = tile->polygons;
    made.polyFlags = flags.data();
    made.polyAreas = areas.data();
    made.polyCount = tile->polygon_count;
    made.nvp = RECAST_MAX_CORNERS;
    made.detailMeshes = tile->details;
    made.detailVerts = vertices.data();
    made.detailVertsCount = tile->vertex_count;
    made.detailTris = tile->facets;
    made.detailTriCount = tile->facet_count;
    made.tileX = column;
    made.tileY = row;
    made.walkableHeight = float(settings.height) * settings.rise;
    made.walkableClimb = float(settings.climb) * settings.rise;
    made.cs = 1;
    made.ch = settings.rise;
    made.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&made, &data, &size) &&
                dtStatusSucceed(tiles->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
            "load a tile");
}

void detour_tiles_free(DetourTiles *tiles) {
    delete tiles;
}

DetourMesh *detour_tiles_mesh(DetourTiles *tiles) {
    return tiles;
}

Voxel detour_tiles_random_point(DetourTiles *tiles) {
    Voxel point{};
    dtPolyRef polygon = 0;
    // Occasionally Detour finds no height for the point that it picked.
    for (int tries = 1;
         dtStatusFailed(tiles->query.findRandomPoint(&tiles->filter, random_share, &polygon, point.at));
         tries++)
        require(tries < 10, "pick a point");
    return point;
}

double detour_tiles_route(DetourTiles *tiles, Voxel from, Voxel to) {
    return route_length(tiles, from.at, to.at, float(tiles->settings.climb) * tiles->settings.rise);
}
