#include "api/simulation/spawn_json.h"

#include "api/compile/references.h"
#include "api/editing/spawn_check.h"

static const Field REQUEST_FIELDS[] = {SEED_FIELD(0), {0}};

// Returns the monster's id with its next number, such as "grunt-2", skipping ids that are taken.
static const char *next_id(Work *work, json_t *taken, json_t *numbers, const char *monster) {
    json_int_t number = json_integer_value(json_object_get(numbers, monster));
    const char *id;
    do
        id = work_format(work, "%s-%lld", monster, (long long)++number);
    while (json_object_get(taken, id));
    json_object_set_new_nocheck(numbers, monster, json_integer(number));
    return id;
}

static PostedAgent *name_agents(Work *work, const Encounter *encounter) {
    PostedAgent *agents = NEW(work, PostedAgent, encounter->agent_count);
    json_t *taken = json_object(), *numbers = json_object();
    for (int i = 0; i < encounter->target_count; i++)
        json_object_set_new_nocheck(taken, encounter->targets[i].id, json_null());
    for (int i = 0, agent = 0; i < encounter->group_count; i++) {
        const Group *group = &encounter->groups[i];
        for (int end = agent + group->count; agent < end; agent++) {
            agents[agent] = (PostedAgent){group->body, group->monster, .path = group->path};
            agents[agent].body.id = next_id(work, taken, numbers, group->monster);
        }
    }
    return agents;
}

static void place_agents(PostedAgent *agents, const Encounter *encounter, const Monster *const *monsters,
                         const Vec3 *positions) {
    for (int i = 0, agent = 0; i < encounter->group_count; i++)
        for (int end = agent + encounter->groups[i].count; agent < end; agent++) {
            Body *body = &agents[agent].body;
            body->position = positions[agent];
            body->hp = body->max_hp > 0 ? body->max_hp : monsters[i]->max_hp;
        }
}

Snapshot spawn_setting(Work *work, const Catalog *catalog, const Encounter *encounter) {
    Arena *arena = &work->arena;
    Snapshot setting = {
        catalog_find(catalog, KIND_MAP, encounter->map),
        SPAWN_DT,
        .agents = name_agents(work, encounter),
        .targets = COPY_TO(work, arena, encounter->targets, encounter->target_count),
        .obstacles = COPY_TO(work, arena, encounter->obstacles, encounter->obstacle_count),
        .closed_doors = COPY_TO(work, arena, encounter->closed_doors, encounter->closed_door_count),
        .locked_doors = COPY_TO(work, arena, encounter->locked_doors, encounter->locked_door_count),
        .objects = COPY_TO(work, arena, encounter->objects, encounter->object_count),
        .relations = COPY_TO(work, arena, encounter->relations, encounter->relation_count),
        .object_count = encounter->object_count,
        .relation_count = encounter->relation_count,
        .agent_count = encounter->agent_count,
        .target_count = encounter->target_count,
        .obstacle_count = encounter->obstacle_count,
        .closed_door_count = encounter->closed_door_count,
        .locked_door_count = encounter->locked_door_count};
    snapshot_sort(work, &setting);
    return setting;
}

bool spawn_snapshot(Faults *faults, const Catalog *catalog, const Encounter *encounter, double seed,
                    PostedSnapshot *first) {
    Work *work = faults->work;
    // A preset may refer to a document that was deleted before the preset was added.
    references_check(faults, catalog, KIND_ENCOUNTER, encounter);
    if (faults->count > 0)
        return false;
    const Vec3 *positions = encounter_spawn(faults, catalog, encounter, snapshot_seed_of(seed));
    if (faults->count > 0)
        return false;
    *first = (PostedSnapshot){spawn_setting(work, catalog, encounter), encounter->map, .seed = seed};
    first->snapshot.seed = snapshot_seed_of(seed);
    place_agents(first->snapshot.agents, encounter, encounter_monsters(work, catalog, encounter), positions);
    return true;
}

Bytes spawn_answer(Faults *faults, const Catalog *catalog, const Encounter *encounter, Bytes body) {
    double seed = 0;
    json_t *root = body.size > 0 ? parse_json_within(faults, body, MAX_TICK_ELEMENTS) : NULL;
    if (root)
        read_object(faults, root, NULL, REQUEST_FIELDS, &seed);
    PostedSnapshot first;
    if (!spawn_snapshot(faults, catalog, encounter, seed, &first))
        return (Bytes){0};
    Writer writer = {.work = faults->work};
    snapshot_write(&writer, &first);
    write_raw(&writer, "\n");
    return writer_finish(&writer);
}
