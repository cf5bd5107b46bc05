// Works out the catalog that an edit would lead to, with every check. It stores nothing.
#pragma once

#include "api/documents/condition.h"
#include "api/documents/kinds.h"

typedef enum {
    CHANGE_PUT,
    CHANGE_PATCH,
    CHANGE_DELETE,
    CHANGE_SYNC_FILE, // a put, unless the store has that file already
    CHANGE_SYNC_JSON, // a put of laid-out JSON, unless what the store has lays out the same
} ChangeType;

typedef enum { EFFECT_NONE, EFFECT_CREATED, EFFECT_UPDATED, EFFECT_DELETED } Effect;

typedef struct {
    Kind kind;
    ChangeType type;
    StoredDocument source;
    Bytes patch;         // which then makes the source's body
    const char *pointer; // to the document, in a request that has several; else NULL

    // Drafting fills in the rest.
    const Document *base; // what it replaces, or NULL
    Document *document;   // what replaces that, or NULL
    Effect effect;
} Change;

typedef LIST(Change) Changes;

typedef struct {
    Changes changes; // by kind, then id, with no document twice
    bool is_bundle;  // then the conditions are on the store; else on its one document
    bool deletes_the_rest, dry_run;
    Conditions conditions;

    // Drafting fills in the rest.
    Changes effects;  // the changes that have one, in order
    int64_t revision; // of the store or of the one document; NO_REVISION if that does not exist
} Edit;

// The job holds the result, which is NULL if there are faults. An edit may be drafted again on a later
// catalog, and then compiles only what depends on the difference.
Catalog *draft_catalog(Faults *faults, Store *store, const Catalog *current, Edit *edit);

// Orders changes for an edit.
int draft_compare_changes(const void *left, const void *right);
