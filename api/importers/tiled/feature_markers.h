// Turns a Tiled map's point objects of the class `marker` into markers.
#pragma once

#include "api/importers/tiled/feature_builder.h"

// Sets the layout's markers. Returns false if it added a fault.
bool feature_markers_add(FeatureBuilder *builder, Layout *layout);
