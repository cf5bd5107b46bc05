// Compares a folder's version of a document ("ours") with a store's ("theirs"), by their merge base.
#pragma once

#include "api/cli/client.h"
#include "api/cli/record.h"
#include "api/replica/manifest.h"

typedef struct {
    Client *client;
    Console *console;
    Manifest manifest;
} Sync;

// Asks the store what it has. Each of these tells the console of a failure.
bool sync_begin(Sync *sync, Client *client, Console *console);

// The store's entry for the document, with no body; or NULL.
const StoredDocument *sync_listing(const Sync *sync, const Change *change);

// That entry's document, in a change of its own. False if it cannot be had.
bool sync_fetch(const Sync *sync, Kind kind, const StoredDocument *listing, Change *fetched);

typedef enum {
    SYNC_SAME,
    SYNC_OURS_CHANGED,
    SYNC_THEIRS_CHANGED,
    SYNC_BOTH_CHANGED,
    SYNC_UNRELATED, // both have it, and there is no base, or the store has lost the base's revision
} SyncState;

SyncState sync_compare(const Sync *sync, Base base, Fingerprint ours, Fingerprint theirs);

// For the last two states. Gives a text that has both sides' edits. Else it blames our file for a clash, and
// gives no data. `theirs` is NULL if the store has deleted the document.
Bytes sync_merge(const Sync *sync, SyncState state, Base base, const Source *ours,
                 const StoredDocument *theirs);

// After any clash.
void sync_advise(Console *console);
