// Tiled maps that come back from an export. Their store accepted them, so another does not refuse them for
// unclear walls.
#pragma once

#include "api/cli/folder.h"

// For a Tiled map that has been loaded from `text`, and whose `is_exported` says that it came with a whole
// folder. Clears that unless the folder shows that a store had this version. If it stays, and the walls are
// unclear, this warns.
void exported_confirm(Console *console, Source *source, Bytes text);
