// Turns tiles and objects into links. Each function that returns a bool returns false if it added a fault.
#pragma once

#include "api/importers/tiled/feature_builder.h"

// Adds the links among the objects of every layer.
bool feature_links_add_objects(FeatureBuilder *builder);

// The two cells of a layer that have the same tile are the ends of a link.
void feature_links_add_run(FeatureBuilder *builder, CellRun run);
bool feature_links_end_layer(FeatureBuilder *builder);

// Gives the links their ids, and puts them in the layout. The keys of `ids` are the doors' ids.
bool feature_links_finish(FeatureBuilder *builder, json_t *ids, Layout *layout);
