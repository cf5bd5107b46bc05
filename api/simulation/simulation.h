// Reads a simulation's request, and writes its report.
#pragma once

#include "api/wire/snapshot_json.h"
#include "db/store.h"
#include "service/model/encounter.h"
#include "service/simulation/summary.h"

typedef struct {
    MatchSettings rules;
    const Encounter *encounter; // NULL if the simulation starts from `posted`
    PostedSnapshot posted;
    const double *seeds;
    int seed_count, ticks;
    double dt;
    bool has_runs, has_timeline;
    int frame_every; // 0 for no frames
} Simulation;

// Defined in request.c. Returns false if there are faults.
bool simulation_read(Faults *faults, Store *store, const Catalog *catalog, Bytes body,
                     Simulation *simulation);

// Defined in scripts.c. Fills in the scripts and walkers of `rules`.
void simulation_read_scripts(Faults *faults, json_t *list, const Snapshot *start, MatchSettings *rules);

// Defined in scripts.c. Returns the index of the target with that id, or NONE with a fault at `path`.
int simulation_find_target(Faults *faults, const JsonPath *path, const Snapshot *start, const char *id);

// Defined in changes.c. Fills in the changes of `rules`. `start` may have no map.
void simulation_read_changes(Faults *faults, json_t *list, const Snapshot *start, MatchSettings *rules);

// The rest is defined in report.c.

// Appends a problem to the list if the script's target cannot reach a point of its path.
void simulation_check_walk(Writer *problems, Work *work, const MatchSettings *rules, int script,
                           const Snapshot *first);

// The items of a run's three JSON lists, which are appended to at each tick.
typedef struct {
    Writer problems, timeline, frames;
} RunLog;

void simulation_log_turn(RunLog *log, const Simulation *simulation, const PostedSnapshot *first,
                         const MatchTick *turn);
void simulation_write_run(Writer *writer, const Simulation *simulation, double seed, Match *match,
                          RunLog *log);
Bytes simulation_to_json(const Simulation *simulation, MatchSummary *summary, Bytes runs);
