// Text files that the build puts into the binary, by embed.sh.
#pragma once

typedef struct {
    const char *folder, *name; // the name has no extension
    const char *text;
} EmbeddedFile;

// Each is in order of path, and ends with a NULL name. A preset's folder is its kind and its name its id.
extern const EmbeddedFile MIGRATIONS[], PRESETS[];
