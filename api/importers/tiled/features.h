// Decides which layers, tiles and objects are features: links, areas, ladders and one-way obstacles.
#pragma once

#include "api/importers/tiled/wall_layers.h"

// Returns the feature that a class or a layer's name spells. Letter case, punctuation and plurals are
// ignored.
Feature feature_of_name(const char *name);

// A marker is no Feature, since it changes nothing else about its object or its layer.
bool name_means_markers(const char *name);

// Call this before the wall layers are selected. A layer with `is_named_wall` is no feature.
void features_mark_layers_and_tiles(TiledMap *map, const bool *is_named_wall);

void features_mark_objects(TiledMap *map, const LayerRole *roles);
