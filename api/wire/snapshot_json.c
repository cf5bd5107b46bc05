#include "api/wire/snapshot_json.h"

#include "api/documents/kinds.h"
#include "api/json/reader.h"

#include <nettle/base64.h>
#include <string.h>

typedef struct {
    const char *map;
    double dt, seed;
    bool paused;
    json_t *agents, *targets, *noises, *closed_doors, *variables;
} SnapshotForm;

typedef struct {
    PostedAgent agent; // first, so that a body's offsets hold here too
    const char *memory;
    json_t *hits, *variables;
} AgentForm;

_Static_assert(offsetof(AgentForm, agent.body) == 0, "agents share the fields of targets");

static const Field SNAPSHOT_FIELDS[] = {
    FIELD("map", FIELD_TEXT, offsetof(SnapshotForm, map), REQUIRED),
    NUMBER_FIELD("dt", offsetof(SnapshotForm, dt), 0, MAX_DT, REQUIRED | ABOVE_LEAST),
    NUMBER_FIELD("seed", offsetof(SnapshotForm, seed), -0x1p63, 0x1p64, 0),
    FIELD("paused", FIELD_BOOL, offsetof(SnapshotForm, paused), 0),
    FIELD("agents", FIELD_LIST, offsetof(SnapshotForm, agents), 0),
    FIELD("targets", FIELD_LIST, offsetof(SnapshotForm, targets), 0),
    FIELD("noises", FIELD_LIST, offsetof(SnapshotForm, noises), 0),
    FIELD("closed_doors", FIELD_LIST, offsetof(SnapshotForm, closed_doors), 0),
    FIELD("variables", FIELD_LIST, offsetof(SnapshotForm, variables), 0),
    UNSUPPORTED_FIELD("explain", FIELD_BOOL),
    UNSUPPORTED_FIELD("alarms", FIELD_LIST),
    UNSUPPORTED_FIELD("projectiles", FIELD_LIST),
    {0},
};

// clang-format off
#define BODY_FIELDS \
    {"id", FIELD_TEXT, offsetof(Body, id), REQUIRED, .most = MAX_ID_BYTES}, \
    FIELD("position", FIELD_VECTOR, offsetof(Body, position), REQUIRED), \
    NUMBER_FIELD("hp", offsetof(Body, hp), -INFINITY, INFINITY, 0), \
    NUMBER_FIELD("max_hp", offsetof(Body, max_hp), 0, INFINITY, 0), \
    NAME_FIELD("team", offsetof(Body, team), 0), \
    FIELD("hidden", FIELD_BOOL, offsetof(Body, hidden), 0), \
    FIELD("velocity", FIELD_VECTOR, UNUSED, 0), \
    NUMBER_FIELD("noise", UNUSED, 0, MAX_AMOUNT, 0)
// clang-format on

static const Field AGENT_FIELDS[] = {
    BODY_FIELDS,
    FIELD("monster", FIELD_TEXT, offsetof(AgentForm, agent.monster), REQUIRED),
    {"memory", FIELD_TEXT, offsetof(AgentForm, memory), .most = MAX_MEMORY_BYTES},
    FIELD("facing", FIELD_VECTOR, offsetof(AgentForm, agent.facing), 0),
    FIELD("path", FIELD_TEXT, offsetof(AgentForm, agent.path), 0),
    {"target", FIELD_TEXT, offsetof(AgentForm, agent.target), .most = MAX_ID_BYTES},
    FIELD("hits", FIELD_LIST, offsetof(AgentForm, hits), 0),
    FIELD("variables", FIELD_LIST, offsetof(AgentForm, variables), 0),
    WORD_FIELD("task_result", UNUSED, WORDS("success", "failure"), NULL, 0),
    {0},
};

static const Field TARGET_FIELDS[] = {
    BODY_FIELDS,
    NUMBER_FIELD("radius", offsetof(Body, radius), 0, MAX_RADIUS, 0),
    {0},
};

static const Field HIT_FIELDS[] = {
    {"source", FIELD_TEXT, UNUSED, .most = MAX_ID_BYTES},
    NUMBER_FIELD("amount", UNUSED, -INFINITY, INFINITY, 0),
    {0},
};

static const Field NOISE_FIELDS[] = {
    FIELD("position", FIELD_VECTOR, UNUSED, REQUIRED),
    NUMBER_FIELD("loudness", UNUSED, 0, MAX_AMOUNT, 0),
    {0},
};

static const Field VARIABLE_FIELDS[] = {
    NAME_FIELD("name", offsetof(Variable, name), REQUIRED),
    NUMBER_FIELD("value", offsetof(Variable, value), -INFINITY, INFINITY, 0),
    {0},
};

static void decode_memory(Work *work, const char *text, PostedAgent *agent) {
    size_t length = strlen(text);
    char *bytes = work_bytes(work, BASE64_DECODE_LENGTH(length));
    struct base64_decode_ctx decoder;
    base64url_decode_init(&decoder);
    size_t size = 0;
    agent->memory_garbled =
        !base64_decode_update(&decoder, &size, (uint8_t *)bytes, length, text) || size == 0;
    agent->memory = (Bytes){bytes, size};
}

static void read_agents(Faults *faults, json_t *list, JsonSnapshot *read) {
    Snapshot *snapshot = &read->snapshot;
    snapshot->agent_count = (int)json_array_size(list);
    snapshot->agents = NEW(faults->work, PostedAgent, snapshot->agent_count);
    read->memories = NEW(faults->work, const char *, snapshot->agent_count);
    const Place *agents = AT_KEY(NULL, "agents");
    for (int i = 0; i < snapshot->agent_count; i++) {
        const Place *place = AT_INDEX(agents, i);
        AgentForm form = {.agent.body.hp = NAN};
        read_object(faults, json_array_get(list, (size_t)i), place, AGENT_FIELDS, &form);
        if (form.hits)
            read_list(faults, form.hits, AT_KEY(place, "hits"), HIT_FIELDS, 0);
        if (form.variables)
            read_list(faults, form.variables, AT_KEY(place, "variables"), VARIABLE_FIELDS, sizeof(Variable));
        if (form.memory)
            decode_memory(faults->work, form.memory, &form.agent);
        snapshot->agents[i] = form.agent;
        read->memories[i] = form.memory;
    }
}

static void read_targets(Faults *faults, json_t *list, Snapshot *snapshot) {
    snapshot->target_count = (int)json_array_size(list);
    snapshot->targets = NEW(faults->work, Body, snapshot->target_count);
    for (int i = 0; i < snapshot->target_count; i++) {
        snapshot->targets[i].hp = NAN;
        read_object(faults, json_array_get(list, (size_t)i), AT_INDEX(AT_KEY(NULL, "targets"), i),
                    TARGET_FIELDS, &snapshot->targets[i]);
    }
}

static uint64_t read_seed(Faults *faults, double seed) {
    if (seed != floor(seed))
        REFUSE(faults, AT_KEY(NULL, "seed"), "wrong_type", "\"seed\" must be a whole number, not %.15g",
               seed);
    return seed < 0 ? (uint64_t)(int64_t)greater(seed, -0x1p63) : seed < 0x1p64 ? (uint64_t)seed : UINT64_MAX;
}

static void check_ids(Faults *faults, Snapshot *snapshot) {
    const Body *repeat = snapshot_sort(faults->work, snapshot);
    if (repeat)
        REFUSE(faults,
               AT_KEY(AT_INDEX(AT_KEY(NULL, repeat->is_agent ? "agents" : "targets"), repeat->index), "id"),
               "duplicate", "the id %s is used twice; ids are unique across agents and targets",
               faults_quote(faults, repeat->id));
}

bool snapshot_from_json(Faults *faults, const Catalog *catalog, Bytes body, JsonSnapshot *read) {
    json_t *root = parse_json_within(faults, body, MAX_TICK_ELEMENTS);
    if (!root)
        return false;
    SnapshotForm form = {0};
    read_object(faults, root, NULL, SNAPSHOT_FIELDS, &form);
    Snapshot *snapshot = &read->snapshot;
    *snapshot = (Snapshot){.dt = form.dt, .seed = read_seed(faults, form.seed), .paused = form.paused};
    if (form.map)
        snapshot->map = kinds_require(faults, AT_KEY(NULL, "map"), catalog, KIND_MAP, form.map);
    read_agents(faults, form.agents, read);
    read_targets(faults, form.targets, snapshot);
    read_list(faults, form.noises, AT_KEY(NULL, "noises"), NOISE_FIELDS, 0);
    snapshot->closed_doors = read_ids(faults, form.closed_doors, AT_KEY(NULL, "closed_doors"));
    snapshot->closed_door_count = (int)json_array_size(form.closed_doors);
    snapshot->variables =
        read_list(faults, form.variables, AT_KEY(NULL, "variables"), VARIABLE_FIELDS, sizeof(Variable));
    snapshot->variable_count = (int)json_array_size(form.variables);
    if (faults->count == 0)
        check_ids(faults, snapshot);
    return faults->count == 0;
}
