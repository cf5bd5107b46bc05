// Tiled maps that come back from an export. Their store accepted them, so another does not refuse them for
// unclear walls.
#pragma once

#include "api/cli/folder.h"

// For one that has been loaded: whether its folder's record shows that a store had this version.
bool exported_is_recorded(Console *console, const Source *source);

void exported_warn_if_unclear(Console *console, const Source *source);
