#include "tests/bench/detour_tile_cache.h"

#include "tests/bench/pace.h"
#include "tests/peer/detour_mesh.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <set>
#include <vector>

namespace {

// The tile and the error are those of Recast's demo.
constexpr int TILE_VOXELS = 48;
constexpr float VOXEL = 0.25F, TILE_WIDTH = TILE_VOXELS * VOXEL, WALL_ERROR = 1.3F;

// The cache queues 64 requests and 64 tiles, and drops any more.
constexpr size_t MOST_QUEUED = 64, MOST_TILES_OF_A_MOVE = 8;

// Layers are kept uncompressed, which is quickest.
struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override {
        return size;
    }
    dtStatus compress(const unsigned char *from, const int size, unsigned char *to, const int /*room*/,
                      int *written) override {
        std::memcpy(to, from, size_t(*written = size));
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char *from, const int size, unsigned char *to, const int room,
                        int *written) override {
        return compress(from, std::min(size, room), to, room, written);
    }
};

struct FlagSetter : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *made, unsigned char * /*areas*/, unsigned short *flags) override {
        std::fill_n(flags, made->polyCount, 1);
    }
};

struct Tower {
    Place centre;
    dtObstacleRef obstacle;
};

} // namespace

struct DetourTileCache {
    DetourMesh mesh;
    Detour detour{&mesh, {}, 1, nullptr};
    dtTileCacheAlloc allocator;
    Copier copier;
    FlagSetter flag_setter;
    dtTileCache tiles;
    std::vector<Tower> towers;
    std::set<dtCompressedTileRef> queued_tiles;
    size_t queued_requests = 0;
};

namespace {

// For each of Recast's four directions, a low bit joins a voxel to its neighbour, and a high bit to the next
// tile.
unsigned char connections_at(int x, int y, int column, int row, int across) {
    const bool is_inner[] = {x > 0, y < TILE_VOXELS - 1, x<TILE_VOXELS - 1, y> 0};
    const bool has_tile[] = {column > 0, row < across - 1, column<across - 1, row> 0};
    int bits = 0;
    for (int direction = 0; direction < 4; direction++)
        bits |= (is_inner[direction] ? 1 : has_tile[direction] ? 16 : 0) << direction;
    return static_cast<unsigned char>(bits);
}

void add_flat_tile(DetourTileCache *cache, int column, int row, int across) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = column;
    header.ty = row;
    dtVset(header.bmin, float(column) * TILE_WIDTH, 0, float(row) * TILE_WIDTH);
    dtVset(header.bmax, header.bmin[0] + TILE_WIDTH, VOXEL, header.bmin[2] + TILE_WIDTH);
    header.width = header.height = TILE_VOXELS;
    header.maxx = header.maxy = TILE_VOXELS - 1;
    std::array<unsigned char, size_t(TILE_VOXELS) * TILE_VOXELS> heights{}, areas{}, connections{};
    areas.fill(DT_TILECACHE_WALKABLE_AREA);
    for (int i = 0; i < int(connections.size()); i++)
        connections[i] = connections_at(i % TILE_VOXELS, i / TILE_VOXELS, column, row, across);
    unsigned char *data = nullptr;
    int size = 0;
    require(dtStatusSucceed(dtBuildTileCacheLayer(&cache->copier, &header, heights.data(), areas.data(),
                                                  connections.data(), &data, &size)) &&
                dtStatusSucceed(cache->tiles.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)) &&
                dtStatusSucceed(cache->tiles.buildNavMeshTilesAt(column, row, &cache->mesh.mesh)),
            "add a tile");
}

void flush(DetourTileCache *cache) {
    for (bool is_done = false; !is_done;)
        require(dtStatusSucceed(cache->tiles.update(0, &cache->mesh.mesh, &is_done)), "rebuild a tile");
    cache->queued_tiles.clear();
    cache->queued_requests = 0;
}

// Detour's agents are points on the mesh, so the box includes their radius. Also counts the request as
// queued.
std::array<float, 6> queue_box(DetourTileCache *cache, Place centre) {
    auto reach = float(TOWER_WIDTH / 2.0 + AGENT_RADIUS), x = float(centre.x), z = float(centre.y);
    std::array<float, 6> box{x - reach, -1, z - reach, x + reach, 1, z + reach};
    dtCompressedTileRef touched[DT_MAX_TOUCHED_TILES];
    int count = 0;
    cache->tiles.queryTiles(box.data(), &box[3], touched, &count, DT_MAX_TOUCHED_TILES);
    cache->queued_tiles.insert(touched, touched + count);
    cache->queued_requests++;
    return box;
}

void place(DetourTileCache *cache, Tower &tower, Place centre) {
    if (cache->queued_requests + 2 > MOST_QUEUED ||
        cache->queued_tiles.size() + MOST_TILES_OF_A_MOVE > MOST_QUEUED)
        flush(cache);
    if (tower.obstacle != 0) {
        queue_box(cache, tower.centre);
        require(dtStatusSucceed(cache->tiles.removeObstacle(tower.obstacle)), "remove an obstacle");
    }
    std::array<float, 6> box = queue_box(cache, tower.centre = centre);
    require(dtStatusSucceed(cache->tiles.addBoxObstacle(box.data(), &box[3], &tower.obstacle)),
            "add an obstacle");
}

} // namespace

DetourTileCache *detour_tile_cache_new(const TowerField *field) {
    constexpr int POLYGONS_PER_TILE = 256;
    int across = int(float(field->side) / TILE_WIDTH), tiles = across * across;
    auto *cache = new DetourTileCache;
    dtNavMeshParams grid{{0, 0, 0}, TILE_WIDTH, TILE_WIDTH, tiles, POLYGONS_PER_TILE};
    dtTileCacheParams settings{{0, 0, 0},
                               VOXEL,
                               VOXEL,
                               TILE_VOXELS,
                               TILE_VOXELS,
                               2,
                               AGENT_RADIUS,
                               1,
                               WALL_ERROR,
                               tiles,
                               field->tower_count + int(MOST_QUEUED)};
    require(dtStatusSucceed(cache->mesh.mesh.init(&grid)) &&
                dtStatusSucceed(
                    cache->tiles.init(&settings, &cache->allocator, &cache->copier, &cache->flag_setter)),
            "make a tile cache");
    for (int i = 0; i < tiles; i++)
        add_flat_tile(cache, i % across, i / across, across);
    cache->towers.resize(size_t(field->tower_count));
    detour_tile_cache_update(cache, field->towers);
    return cache;
}

void detour_tile_cache_free(DetourTileCache *cache) {
    delete cache;
}

Detour *detour_tile_cache_mesh(DetourTileCache *cache) {
    return &cache->detour;
}

void detour_tile_cache_update(DetourTileCache *cache, const Place *towers) {
    for (Tower &tower : cache->towers) {
        Place centre = *towers++;
        if (tower.obstacle == 0 || centre.x != tower.centre.x || centre.y != tower.centre.y)
            place(cache, tower, centre);
    }
    flush(cache);
}
