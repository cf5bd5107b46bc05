#include "api/wire/snapshot_json.h"

#include "api/documents/kinds.h"
#include "api/documents/skills.h"

#include <nettle/base64.h>
#include <string.h>

typedef struct {
    const char *map;
    double dt, seed;
    bool paused, explain;
    json_t *agents, *targets, *noises, *closed_doors, *alarms, *projectiles, *variables;
} SnapshotForm;

typedef struct {
    PostedAgent agent; // first, so that a body's offsets hold here too
    const char *memory;
    json_t *hits, *variables;
    int task_result;
} AgentForm;

typedef struct {
    Alarm alarm;
    const char *memory;
} AlarmForm;

typedef struct {
    Projectile projectile;
    const char *memory;
} ProjectileForm;

#define MEMORY_FIELD(Form)                                                                                   \
    { "memory", FIELD_TEXT, offsetof(Form, memory), .most = MAX_MEMORY_BYTES }

_Static_assert(offsetof(AgentForm, agent.body) == 0, "agents share the fields of targets");

static const Field SNAPSHOT_FIELDS[] = {
    FIELD("map", FIELD_TEXT, offsetof(SnapshotForm, map), REQUIRED),
    NUMBER_FIELD("dt", offsetof(SnapshotForm, dt), 0, MAX_DT, REQUIRED | ABOVE_LEAST),
    SEED_FIELD(offsetof(SnapshotForm, seed)),
    FIELD("paused", FIELD_BOOL, offsetof(SnapshotForm, paused), 0),
    FIELD("agents", FIELD_LIST, offsetof(SnapshotForm, agents), 0),
    FIELD("targets", FIELD_LIST, offsetof(SnapshotForm, targets), 0),
    FIELD("noises", FIELD_LIST, offsetof(SnapshotForm, noises), 0),
    FIELD("closed_doors", FIELD_LIST, offsetof(SnapshotForm, closed_doors), 0),
    FIELD("variables", FIELD_LIST, offsetof(SnapshotForm, variables), 0),
    FIELD("explain", FIELD_BOOL, offsetof(SnapshotForm, explain), 0),
    FIELD("alarms", FIELD_LIST, offsetof(SnapshotForm, alarms), 0),
    FIELD("projectiles", FIELD_LIST, offsetof(SnapshotForm, projectiles), 0),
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
    FIELD("velocity", FIELD_VECTOR, offsetof(Body, velocity), 0), \
    NUMBER_FIELD("noise", offsetof(Body, noise), 0, MAX_AMOUNT, 0)
// clang-format on

static const Field AGENT_FIELDS[] = {
    BODY_FIELDS,
    FIELD("monster", FIELD_TEXT, offsetof(AgentForm, agent.monster), REQUIRED),
    MEMORY_FIELD(AgentForm),
    FIELD("facing", FIELD_VECTOR, offsetof(AgentForm, agent.facing), 0),
    FIELD("path", FIELD_TEXT, offsetof(AgentForm, agent.path), 0),
    {"target", FIELD_TEXT, offsetof(AgentForm, agent.target), .most = MAX_ID_BYTES},
    FIELD("hits", FIELD_LIST, offsetof(AgentForm, hits), 0),
    FIELD("variables", FIELD_LIST, offsetof(AgentForm, variables), 0),
    WORD_FIELD("task_result", offsetof(AgentForm, task_result), WORDS("success", "failure"), NULL, 0),
    {0},
};

static const Field TARGET_FIELDS[] = {
    BODY_FIELDS,
    NUMBER_FIELD("radius", offsetof(Body, radius), 0, MAX_RADIUS, 0),
    {0},
};

static const Field HIT_FIELDS[] = {
    NAME_FIELD("source", offsetof(Hit, source), 0),
    NUMBER_FIELD("amount", offsetof(Hit, amount), -INFINITY, INFINITY, 0),
    {0},
};

static const Field NOISE_FIELDS[] = {
    FIELD("position", FIELD_VECTOR, offsetof(Body, position), REQUIRED),
    NUMBER_FIELD("loudness", offsetof(Body, noise), 0, MAX_AMOUNT, 0),
    {0},
};

static const Field ALARM_FIELDS[] = {
    NAME_FIELD("team", offsetof(AlarmForm, alarm.team), 0),
    NAME_FIELD("target", offsetof(AlarmForm, alarm.target), 0),
    FIELD("position", FIELD_VECTOR, offsetof(AlarmForm, alarm.position), REQUIRED),
    NUMBER_FIELD("radius", offsetof(AlarmForm, alarm.radius), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("age", offsetof(AlarmForm, alarm.age), 0, MAX_SECONDS, 0),
    MEMORY_FIELD(AlarmForm),
    {0},
};

static const Field PROJECTILE_FIELDS[] = {
    NAME_FIELD("id", offsetof(ProjectileForm, projectile.id), 0),
    NAME_FIELD("source", offsetof(ProjectileForm, projectile.source), 0),
    NAME_FIELD("team", offsetof(ProjectileForm, projectile.team), 0),
    FIELD("position", FIELD_VECTOR, offsetof(ProjectileForm, projectile.position), REQUIRED),
    FIELD("velocity", FIELD_VECTOR, offsetof(ProjectileForm, projectile.velocity), 0),
    NUMBER_FIELD("damage", offsetof(ProjectileForm, projectile.damage), 0, MAX_AMOUNT, 0),
    NUMBER_FIELD("splash", offsetof(ProjectileForm, projectile.splash), 0, MAX_COORDINATE, 0),
    WORD_FIELD("falloff", offsetof(ProjectileForm, projectile.falloff), FALLOFF_WORDS, NULL, 0),
    NUMBER_FIELD("life", offsetof(ProjectileForm, projectile.life), 0, MAX_SECONDS, 0),
    MEMORY_FIELD(ProjectileForm),
    {0},
};

static const Field VARIABLE_FIELDS[] = {
    NAME_FIELD("name", offsetof(Variable, name), REQUIRED),
    NUMBER_FIELD("value", offsetof(Variable, value), -INFINITY, INFINITY, 0),
    {0},
};

// No bytes if the text is NULL, or is not base64url.
static Bytes decode_memory(Work *work, const char *text) {
    if (!text)
        return (Bytes){0};
    size_t length = strlen(text), size = 0;
    char *bytes = work_bytes(work, BASE64_DECODE_LENGTH(length));
    struct base64_decode_ctx decoder;
    base64url_decode_init(&decoder);
    return base64_decode_update(&decoder, &size, (uint8_t *)bytes, length, text) ? (Bytes){bytes, size}
                                                                                 : (Bytes){0};
}

static void read_agents(Faults *faults, json_t *list, JsonSnapshot *read) {
    Snapshot *snapshot = &read->snapshot;
    snapshot->agent_count = (int)json_array_size(list);
    snapshot->agents = NEW(faults->work, PostedAgent, snapshot->agent_count);
    read->memories = NEW(faults->work, const char *, snapshot->agent_count);
    const Place *agents = AT_KEY(NULL, "agents");
    for (int i = 0; i < snapshot->agent_count; i++) {
        const Place *place = AT_INDEX(agents, i);
        AgentForm form = {.agent.body.hp = NAN, .task_result = NONE};
        json_t *object = json_array_get(list, (size_t)i);
        read_object(faults, object, place, AGENT_FIELDS, &form);
        PostedAgent *agent = &form.agent;
        agent->has_velocity = json_is_object(json_object_get(object, "velocity"));
        agent->hit_count = (int)json_array_size(form.hits);
        agent->variable_count = (int)json_array_size(form.variables);
        if (form.hits)
            agent->hits = read_list(faults, form.hits, AT_KEY(place, "hits"), HIT_FIELDS, sizeof(Hit));
        if (form.variables)
            agent->variables = read_list(faults, form.variables, AT_KEY(place, "variables"), VARIABLE_FIELDS,
                                         sizeof(Variable));
        agent->task_result = form.task_result == NONE ? TASK_UNDER_WAY
                             : form.task_result == 0  ? TASK_SUCCEEDED
                                                      : TASK_FAILED;
        agent->memory = decode_memory(faults->work, form.memory);
        agent->memory_garbled = form.memory && agent->memory.size == 0;
        snapshot->agents[i] = form.agent;
        read->memories[i] = form.memory;
    }
}

static Body *read_bodies(Faults *faults, json_t *list, const char *key, const Field *fields, Body defaults) {
    Body *bodies = NEW(faults->work, Body, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        bodies[i] = defaults;
        read_object(faults, json_array_get(list, i), AT_INDEX(AT_KEY(NULL, key), i), fields, &bodies[i]);
    }
    return bodies;
}

Body *snapshot_read_targets(Faults *faults, json_t *list) {
    return read_bodies(faults, list, "targets", TARGET_FIELDS, (Body){.hp = NAN});
}

static void read_alarms(Faults *faults, json_t *list, Snapshot *snapshot) {
    snapshot->alarm_count = (int)json_array_size(list);
    snapshot->alarms = NEW(faults->work, Alarm, snapshot->alarm_count);
    for (int i = 0; i < snapshot->alarm_count; i++) {
        AlarmForm form = {.alarm.team = AGENTS_TEAM};
        read_object(faults, json_array_get(list, (size_t)i), AT_INDEX(AT_KEY(NULL, "alarms"), i),
                    ALARM_FIELDS, &form);
        form.alarm.memory = decode_memory(faults->work, form.memory);
        snapshot->alarms[i] = form.alarm;
    }
}

static void read_projectiles(Faults *faults, json_t *list, Snapshot *snapshot) {
    snapshot->projectile_count = (int)json_array_size(list);
    snapshot->projectiles = NEW(faults->work, Projectile, snapshot->projectile_count);
    for (int i = 0; i < snapshot->projectile_count; i++) {
        ProjectileForm form = {.projectile.life = DEFAULT_LIFE};
        read_object(faults, json_array_get(list, (size_t)i), AT_INDEX(AT_KEY(NULL, "projectiles"), i),
                    PROJECTILE_FIELDS, &form);
        form.projectile.memory = decode_memory(faults->work, form.memory);
        snapshot->projectiles[i] = form.projectile;
    }
}

uint64_t snapshot_seed_of(double seed) {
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
    return root && snapshot_from_value(faults, catalog, root, read);
}

bool snapshot_from_value(Faults *faults, const Catalog *catalog, json_t *root, JsonSnapshot *read) {
    SnapshotForm form = {0};
    read_object(faults, root, NULL, SNAPSHOT_FIELDS, &form);
    Snapshot *snapshot = &read->snapshot;
    *snapshot = (Snapshot){
        .dt = form.dt, .seed = snapshot_seed_of(form.seed), .paused = form.paused, .explain = form.explain};
    read->map = form.map;
    read->seed = form.seed;
    if (form.map)
        snapshot->map = kinds_require(faults, AT_KEY(NULL, "map"), catalog, KIND_MAP, form.map);
    read_agents(faults, form.agents, read);
    snapshot->targets = snapshot_read_targets(faults, form.targets);
    snapshot->target_count = (int)json_array_size(form.targets);
    snapshot->noises =
        read_bodies(faults, form.noises, "noises", NOISE_FIELDS, (Body){.hp = NAN, .noise = 1});
    snapshot->noise_count = (int)json_array_size(form.noises);
    read_alarms(faults, form.alarms, snapshot);
    read_projectiles(faults, form.projectiles, snapshot);
    snapshot->closed_doors = read_ids(faults, form.closed_doors, AT_KEY(NULL, "closed_doors"));
    snapshot->closed_door_count = (int)json_array_size(form.closed_doors);
    snapshot->variables =
        read_list(faults, form.variables, AT_KEY(NULL, "variables"), VARIABLE_FIELDS, sizeof(Variable));
    snapshot->variable_count = (int)json_array_size(form.variables);
    if (faults->count == 0)
        check_ids(faults, snapshot);
    return faults->count == 0;
}
