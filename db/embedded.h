// Files that the build puts into the binary, by embed.sh.
#pragma once

#include <stddef.h>

typedef struct {
    const char *folder, *name, *extension; // the name is without the extension and its dot
    size_t size;
    const char *text; // a NUL follows it
} EmbeddedFile;

// Each is in order of path, and ends with a NULL name. A preset's folder is its kind and its name its id.
extern const EmbeddedFile MIGRATIONS[], PRESETS[], PRESET_VERSIONS[];
