// For each triangle, the vertices of the graph that a route from somewhere in it may arrive at first, and
// from where in it.
//
// Where is given by two lines, coarse and a little too wide, so that four vertices are tested at once. Only
// the vertex that a route then chooses is tested exactly.
#pragma once

#include "service/nav/index/graph.h"

enum { LANES = 4 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));
typedef int16_t ShortLanes __attribute__((vector_size(LANES * sizeof(int16_t))));

// A side's normal is this long, and rounded. For each unit of x or y, that and single precision make its
// depth wrong by less than the second.
#define NORMAL_LENGTH 32767.0
#define DEPTH_ERROR 0.52

enum { MESH_VERTEX_BITS = 21 };

// The vertex's corner is in view between the rays from it through two vertices of the mesh.
typedef struct {
    uint64_t vertex : GRAPH_VERTEX_BITS;
    uint64_t right : MESH_VERTEX_BITS, right_blocked : 1;
    uint64_t left : MESH_VERTEX_BITS, left_blocked : 1;
} TableEntry;

// A point is in a lane if x * `x` + y * `y` + `depth` is at least 0 on both sides.
typedef struct {
    struct {
        ShortLanes x, y;
        Lanes depth;
    } sides[2];
    TableEntry entries[LANES];
} TableBlock;

// A dead end is a vertex that leads to no other corner. Most are, and they matter only to a route that turns
// at just one corner, which both of its ends must have in view.
typedef enum { THROUGH_VERTICES, DEAD_ENDS, ENTRY_KINDS } EntryKind;

enum { SQUARE_WORDS = 4, SQUARES_ACROSS = 16 };

// A triangle's part of the table.
typedef struct {
    int first_block[ENTRY_KINDS + 1];
    Vec2 origin;                    // of its blocks' coordinates
    uint64_t squares[SQUARE_WORDS]; // a bit for each square of the map in which it has corners in view
} TableRow;

typedef struct {
    const TableRow *rows; // by triangle; NULL if the table would be too large
    const TableBlock *blocks;
} VisibilityTable;

// False if there is no table, or the spot is on a vertex of the mesh, which the table leaves out.
bool table_covers(const VisibilityTable *table, const Mesh *mesh, Spot spot);

// False if no corner is in view of both triangles.
bool table_may_share_corner(const VisibilityTable *table, int triangle, int other);

// The most that table_find can find.
static inline int table_count(const VisibilityTable *table, int triangle, EntryKind kind) {
    return LANES * (table->rows[triangle].first_block[kind + 1] - table->rows[triangle].first_block[kind]);
}

// Lists the entries that may hold the spot, and returns how many.
int table_find(const VisibilityTable *table, Spot spot, EntryKind kind, TableEntry *found);
