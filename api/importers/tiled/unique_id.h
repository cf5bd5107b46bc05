// Generates unique ids for unnamed doors, links and patrols.
#pragma once

#include "api/importers/tiled/model.h"

// Returns the first of `wanted`, `wanted-2`, `wanted-3` and so on that is not a key of `taken`, and adds it.
const char *unique_id_take(Work *work, json_t *taken, const char *wanted);

// Returns the id that an unnamed object wants. Without an object id, the position is used, since a counter
// would change when other objects are added or removed.
const char *unique_id_of_object(Work *work, const char *prefix, const TiledObject *object);
