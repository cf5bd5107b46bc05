#include "api/editing/bundle.h"
#include "api/simulation/simulation.h"
#include "api/simulation/spawn_json.h"

typedef struct {
    const char *encounter;
    double duration, dt, task_seconds, door_seconds, frame_every;
    bool runs, timeline, frames;
    json_t *snapshot, *seeds, *scripts, *changes, *drafts;
} SimulationForm;

static const Field SIMULATION_FIELDS[] = {
    SCHEMA_FIELD,
    NAME_FIELD("encounter", offsetof(SimulationForm, encounter), 0),
    FIELD("snapshot", FIELD_OBJECT, offsetof(SimulationForm, snapshot), 0),
    NUMBER_FIELD("duration", offsetof(SimulationForm, duration), 0, MAX_SIMULATED_SECONDS, EXCLUSIVE_MIN),
    NUMBER_FIELD("dt", offsetof(SimulationForm, dt), 0, MAX_DT, EXCLUSIVE_MIN),
    FIELD("seeds", FIELD_LIST, offsetof(SimulationForm, seeds), 0),
    FIELD("scripts", FIELD_LIST, offsetof(SimulationForm, scripts), 0),
    FIELD("changes", FIELD_LIST, offsetof(SimulationForm, changes), 0),
    NUMBER_FIELD("door_seconds", offsetof(SimulationForm, door_seconds), 0, MAX_SECONDS, 0),
    NUMBER_FIELD("task_seconds", offsetof(SimulationForm, task_seconds), 0, MAX_SECONDS, 0),
    FIELD("runs", FIELD_BOOL, offsetof(SimulationForm, runs), 0),
    FIELD("timeline", FIELD_BOOL, offsetof(SimulationForm, timeline), 0),
    FIELD("frames", FIELD_BOOL, offsetof(SimulationForm, frames), 0),
    NUMBER_FIELD("frame_every", offsetof(SimulationForm, frame_every), 1, MAX_SIMULATION_SIZE, INTEGER),
    FIELD("drafts", FIELD_OBJECT, offsetof(SimulationForm, drafts), 0),
    {0},
};

// Returns the catalog with the drafts applied, or NULL if they have faults.
static const Catalog *with_drafts(Faults *faults, Store *store, const Catalog *catalog, json_t *drafts,
                                  const char *played) {
    if (!drafts)
        return catalog;
    Faults own = {.work = faults->work};
    Edit edit = {.is_bundle = true};
    bool is_read = bundle_read_drafts(&own, drafts, AT_KEY(NULL, "drafts"), &edit.changes);
    // Only the simulated encounter must be able to spawn, so that a whole store's bundle can serve as drafts.
    for (int i = 0; is_read && i < edit.changes.count; i++) {
        Change *change = &edit.changes.items[i];
        change->source.is_exported |=
            change->kind == KIND_ENCOUNTER && compare_texts(change->source.id, played) != 0;
    }
    catalog = is_read ? draft_catalog(&own, store, catalog, &edit) : NULL;
    faults_merge(faults, &own, NULL);
    return catalog;
}

// Reads the encounter or the snapshot to start from. Returns false if there is no valid one.
static bool read_start(Faults *faults, const SimulationForm *form, Simulation *simulation) {
    const Catalog *catalog = simulation->rules.catalog;
    if (!form->encounter == !form->snapshot) {
        if (!faults_exist_under(faults, AT_KEY(NULL, "encounter")) &&
            !faults_exist_under(faults, AT_KEY(NULL, "snapshot")))
            REFUSE(faults, AT_KEY(NULL, "encounter"), form->encounter ? "conflict" : "required",
                   "a simulation has exactly one of \"encounter\" and \"snapshot\"");
        return false;
    }
    if (form->encounter) {
        simulation->encounter =
            document_require(faults, AT_KEY(NULL, "encounter"), catalog, KIND_ENCOUNTER, form->encounter);
        return simulation->encounter;
    }
    if (form->dt > 0 && form->dt <= MAX_DT)
        json_object_set_new(form->snapshot, "dt", json_real(form->dt));
    Faults own = {.work = faults->work};
    snapshot_read(&own, catalog, &JSON_DECODER, form->snapshot, &simulation->posted);
    faults_merge(faults, &own, "/snapshot");
    return own.count == 0;
}

static void read_seeds(Faults *faults, const SimulationForm *form, Simulation *simulation) {
    const JsonPath *all = AT_KEY(NULL, "seeds");
    size_t count = json_array_size(form->seeds);
    if (count > MAX_SEEDS) {
        REFUSE(faults, all, "limit", "a simulation may have at most 10,000 seeds, not %zu", count);
        return;
    }
    simulation->seed_count = count > 0 ? (int)count : 1;
    double *seeds = NEW(faults->work, double, simulation->seed_count);
    seeds[0] = form->snapshot ? simulation->posted.seed : 1;
    for (size_t i = 0; i < count; i++)
        read_value(faults, json_array_get(form->seeds, i), AT_INDEX(all, i), &(Field)SEED_FIELD(0),
                   &seeds[i]);
    simulation->seeds = seeds;
}

static void count_ticks(Faults *faults, double duration, int bodies, Simulation *simulation) {
    double ticks = max_of(ceil(duration / simulation->dt - 1e-6), 1);
    if (ticks * simulation->seed_count * max_of(bodies, 1) > MAX_SIMULATION_SIZE)
        REFUSE(
            faults, AT_KEY(NULL, "duration"), "limit",
            "seeds (%d) times ticks (%.10g) times agents and targets (%d) is past a simulation's work limit "
            "of 5,000,000",
            simulation->seed_count, ticks, bodies);
    else
        simulation->ticks = (int)ticks;
}

bool simulation_read(Faults *faults, Store *store, const Catalog *catalog, Bytes body,
                     Simulation *simulation) {
    // The limit is a map's, since the drafts may include maps.
    json_t *root = parse_json_within(faults, body, MAX_MAP_ELEMENTS);
    SimulationForm form = {
        .duration = 60, .task_seconds = 1, .frame_every = 1, .runs = true, .timeline = true};
    if (!root || (!read_object(faults, root, NULL, SIMULATION_FIELDS, &form) && !json_is_object(root)))
        return false;
    *simulation = (Simulation){.rules = {with_drafts(faults, store, catalog, form.drafts, form.encounter),
                                         .task_seconds = form.task_seconds, .door_seconds = form.door_seconds,
                                         .steps_per_tick = TICK_STEP_LIMIT}};
    bool has_start = simulation->rules.catalog && read_start(faults, &form, simulation);
    read_seeds(faults, &form, simulation);
    if (!has_start)
        return false;
    const Encounter *encounter = simulation->encounter;
    Snapshot start = encounter ? spawn_setting(faults->work, simulation->rules.catalog, encounter)
                               : simulation->posted.snapshot;
    simulation_read_scripts(faults, form.scripts, &start, &simulation->rules);
    simulation_read_changes(faults, form.changes, &start, &simulation->rules);
    if (faults->count > 0)
        return false;
    simulation->dt = form.dt > 0 ? max_of(form.dt, LEAST_DT) : start.dt;
    simulation->has_runs = form.runs;
    simulation->has_timeline = form.runs && form.timeline;
    simulation->frame_every = form.runs && form.frames ? (int)form.frame_every : 0;
    count_ticks(faults, form.duration, start.target_count + start.agent_count, simulation);
    return faults->count == 0;
}
