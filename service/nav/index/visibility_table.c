#include "service/nav/index/visibility_table.h"

bool table_covers(const VisibilityTable *table, const Mesh *mesh, Spot spot) {
    for (int edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; edge++)
        if (lattice_equal(edge_start(mesh, edge), spot.exact))
            return false;
    return table->rows;
}

bool table_may_share_corner(const VisibilityTable *table, int triangle, int other) {
    uint64_t shared = 0;
    for (int i = 0; i < SQUARE_WORDS; i++)
        shared |= table->rows[triangle].squares[i] & table->rows[other].squares[i];
    return shared;
}

static Lanes widened(ShortLanes lanes) {
    typedef int32_t WholeLanes __attribute__((vector_size(sizeof(Lanes))));
    return __builtin_convertvector(__builtin_convertvector(lanes, WholeLanes), Lanes);
}

int table_find(const VisibilityTable *table, Spot spot, EntryKind kind, TableEntry *found) {
    const TableRow *row = &table->rows[spot.triangle];
    Vec2 offset = vec2_sub(spot.position, row->origin);
    float x = (float)offset.x, y = (float)offset.y,
          least = (float)(-(fabs(offset.x) + fabs(offset.y)) * DEPTH_ERROR);
    int count = 0;
    for (int i = row->first_block[kind], end = row->first_block[kind + 1]; i < end; i++) {
        const TableBlock *block = &table->blocks[i];
        Lanes right = widened(block->sides[0].x) * x + widened(block->sides[0].y) * y + block->sides[0].depth;
        Lanes left = widened(block->sides[1].x) * x + widened(block->sides[1].y) * y + block->sides[1].depth;
        __typeof__(right < left) holds = (right >= least) & (left >= least);
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++) {
            found[count] = block->entries[lane];
            count -= holds[lane]; // true is -1
        }
    }
    return count;
}
