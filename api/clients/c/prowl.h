// An example of a client, to copy into an engine and change. It needs libcurl and jansson. See docs/c.md.
#pragma once

#include <jansson.h>

typedef struct Prowl Prowl;

typedef struct {
    double x, y, z;
} ProwlVector;

// `url` ends in /v1/tick. `snapshot` is the world and the save file. The game keeps it, and may edit it
// between calls. `token` may be NULL. Returns NULL if there is no snapshot, or libcurl cannot start.
Prowl *prowl_open(const char *url, const char *token, json_t *snapshot);
void prowl_close(Prowl *prowl);

// Call it on each frame; it never waits. Returns the events that it has applied, which last until the next
// call, or NULL. Errors and problems go to stderr.
const json_t *prowl_update(Prowl *prowl, double seconds);

// Drops the tick in flight, which the next frame posts again. Call it when you take anything out of the
// snapshot.
void prowl_cancel(Prowl *prowl);

// Where to draw a body on this frame.
ProwlVector prowl_place(const Prowl *prowl, const json_t *body);

// Takes HP from a body, and tells an agent who did it. The service takes the blow to have come from where the
// source is at the next post, unless the source is hidden.
void prowl_hurt(json_t *body, double amount, const char *source);

// The same, with a vector of the place that the blow came from. It is copied.
void prowl_hurt_from(json_t *body, double amount, const char *source, const json_t *origin);
