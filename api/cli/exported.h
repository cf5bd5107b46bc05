// Tiled maps that come back from an export. Their store accepted them, so another does not refuse them for
// unclear walls.
#pragma once

#include "api/cli/folder.h"

// Sets `is_exported` on each loaded Tiled map whose folder's record shows that a store had this version, and
// warns of those whose walls are unclear.
void exported_mark(Console *console, Sources sources);
