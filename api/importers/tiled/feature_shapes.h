// Turns tiles and objects into areas, ladders and one-way obstacles. Each function that returns a bool
// returns false if it added a fault.
#pragma once

#include "api/importers/tiled/feature_builder.h"

// These add to the builder's current layer. A later layer's areas cover an earlier layer's.
bool feature_shapes_add_run(FeatureBuilder *builder, TileFound found, CellRun run);
bool feature_shapes_end_layer(FeatureBuilder *builder);
bool feature_shapes_add_object(FeatureBuilder *builder, const TiledObject *object);

// Adds the features to a layout that has its grid and its walls.
void feature_shapes_finish(FeatureBuilder *builder, Layout *layout);
