// Collects a Tiled map's walls and doors in pixels, and converts them into a Layout. Features collect their
// shapes in builders of their own.
#pragma once

#include "api/importers/tiled/contour.h"
#include "api/importers/tiled/thicken.h"

typedef struct {
    const TiledObject *object;
    Contour contour;
    const char *id; // must be set before wall_builder_finish
} DoorContour;

typedef struct {
    Faults *faults;
    const TiledMap *map;
    double scale;
    const TiledLayer *layer;   // the layer being added, for error messages
    const TiledObject *object; // the object being added, or NULL for the layer's cells
    uint8_t *cells;            // NULL for an infinite map
    uint8_t cell_value;        // what a whole cell becomes
    LIST(Box) boxes;           // from tiles; adjacent boxes are joined later
    LIST(Contour) contours;
    LIST(DoorContour) doors;
    Box extent;
    int corners;
    int64_t wall_count;
} WallBuilder;

WallBuilder wall_builder_begin(Faults *faults, const TiledMap *map, double scale);

// Begins a builder that has no grid, so that whole cells become boxes.
WallBuilder wall_builder_begin_shapes(Faults *faults, const TiledMap *map, double scale);

// Each function below returns false if it added a fault. A contour is in the layer's coordinates, and the
// builder takes ownership of its points.

// Counts extra corners, and checks the limits on corners and shapes. The `add` functions count their own.
bool wall_builder_count_corners(WallBuilder *builder, int corners);

// Moves a point from the layer's coordinates to the map's, and checks it against the coordinate limit.
bool wall_builder_move_to_map(WallBuilder *builder, Vec2 *point);

// Makes `count` consecutive cells of a row into wall.
bool wall_builder_add_cells(WallBuilder *builder, double column, double row, int count);
bool wall_builder_add_box(WallBuilder *builder, Box box);
bool wall_builder_add_wall(WallBuilder *builder, Contour contour);
bool wall_builder_add_door(WallBuilder *builder, Contour contour);

// Appends the boxes and the contours to `polygons`, in the game's units. Boxes that touch are joined along
// rows and, with `joins_rows`, from row to row. The limits apply to all of `polygons`.
bool wall_builder_take_polygons(WallBuilder *builder, bool joins_rows, Polygons *polygons);

bool wall_builder_finish(WallBuilder *builder, Layout *layout);
