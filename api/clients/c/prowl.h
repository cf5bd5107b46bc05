// An example of a client, to copy into an engine and change. It needs libcurl and jansson. See docs/c.md.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct Prowl Prowl;

typedef struct {
    double x, y, z;
} ProwlVector;

// `url` ends in /v1/tick. `snapshot` is the world and the save file. The game keeps it, and may edit it
// between calls. `token` may be NULL. Returns NULL if there is no snapshot, or libcurl cannot start.
Prowl *prowl_open(const char *url, const char *token, json_t *snapshot);
void prowl_close(Prowl *prowl);

// Call this on each frame; it never waits. Returns NULL, or the events that were applied, which are valid
// until the next call. Errors and problems go to stderr.
const json_t *prowl_update(Prowl *prowl, double seconds);

// Drops the tick in flight, which the next frame posts again. Call this after you remove anything but
// an effect from the snapshot.
void prowl_cancel(Prowl *prowl);

// Where to draw a body on this frame.
ProwlVector prowl_place(const Prowl *prowl, const json_t *body);

// Subtracts HP from a body, and tells an agent who attacked. The service assumes that the attack came from
// the attacker's position at the next post, unless the attacker is hidden.
void prowl_hurt(json_t *body, double amount, const char *source);

// The same, with the position that the attack came from. `origin` is copied.
void prowl_hurt_from(json_t *body, double amount, const char *source, const json_t *origin);

// Puts an effect in the snapshot, in place of any with its name and target. This takes over the reference.
void prowl_add_effect(Prowl *prowl, json_t *effect);
void prowl_dispel(Prowl *prowl, const char *target, const char *name);

// The product of "speed", "damage_dealt" or "damage_taken" over the effects on a body.
double prowl_factor(const Prowl *prowl, const char *id, const char *factor);
bool prowl_is_stunned(const Prowl *prowl, const char *id);

// As prowl_hurt_from, for damage that the game deals, which effects scale. `origin` may be NULL.
void prowl_strike(const Prowl *prowl, json_t *body, double amount, const char *source, const json_t *origin);
