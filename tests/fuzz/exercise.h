// Exercises an input that has parsed: runs ticks and queries with it, and checks the responses.
#pragma once

#include "api/wire/snapshot_json.h"
#include "tests/fuzz/harness.h"

// Runs the game's loop for that many ticks, and checks the first and last replies in both formats.
void exercise_snapshot(Faults *faults, const Catalog *catalog, const PostedSnapshot *first, int ticks);

// Builds a snapshot with two agents of the monster, a grunt and a player. A NULL id selects a default.
PostedSnapshot make_scene(Faults *faults, const Catalog *catalog, const char *monster, const char *path,
                          const char *map_id);

// Gives the snapshot one round obstacle, somewhere on its map.
void add_obstacle(Work *work, Snapshot *snapshot);

// Exercises a document of the catalog, in the way that suits its kind.
void exercise_document(Faults *faults, const Catalog *catalog, const Document *document);

// Drafts a put or a patch as a dry run would, and exercises the document if it is accepted.
void exercise_change(Faults *faults, Change change);

// Like exercise_change, for an uploaded file with a query such as "plane=xz&scale=2".
void exercise_map_file(Faults *faults, const char *format, const char *query, Bytes file);
