// Tiled maps that come back from an export. Their store accepted them, so another does not refuse them for
// unclear walls.
#pragma once

#include "api/cli/folder.h"

// For a file of a whole folder: sets its `is_exported` if the folder may be an export.
void exported_presume(Console *console, Source *source);

// Once a Tiled map has been loaded from `text`: clears that unless the file is just as an export writes one.
// If it stays, and the walls are unclear, this warns.
void exported_confirm(Console *console, Source *source, Bytes text);
