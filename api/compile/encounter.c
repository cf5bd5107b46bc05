// Compiles an encounter from JSON.
#include "service/model/encounter.h"

#include "api/compile/compiler.h"
#include "api/wire/snapshot_json.h"

typedef struct {
    Encounter encounter;
    json_t *groups, *targets;
} EncounterForm;

typedef struct {
    Group group;
    double count;
} GroupForm;

#define AT(member) offsetof(EncounterForm, encounter.member)

const Field ENCOUNTER_FIELDS[] = {
    SCHEMA_FIELD,
    FIELD("description", FIELD_TEXT, UNUSED, 0),
    NAME_FIELD("map", AT(map), REQUIRED),
    FIELD("groups", FIELD_LIST, offsetof(EncounterForm, groups), 0),
    FIELD("targets", FIELD_LIST, offsetof(EncounterForm, targets), 0),
    OBSTACLES_FIELD(AT(obstacles), AT(obstacle_count), BOUNDED_OBSTACLE_FIELDS),
    ID_ARRAY_FIELD("closed_doors", AT(closed_doors), AT(closed_door_count), 0),
    ID_ARRAY_FIELD("locked_doors", AT(locked_doors), AT(locked_door_count), 0),
    {0},
};

static const Field GROUP_FIELDS[] = {
    NAME_FIELD("monster", offsetof(GroupForm, group.monster), REQUIRED),
    NUMBER_FIELD("count", offsetof(GroupForm, count), 0, MAX_AMOUNT, INTEGER),
    FIELD("position", FIELD_VECTOR, offsetof(GroupForm, group.position), 0),
    NUMBER_FIELD("spread", offsetof(GroupForm, group.spread), 0, MAX_COORDINATE, 0),
    NAME_FIELD("path", offsetof(GroupForm, group.path), 0),
    NAME_FIELD("team", offsetof(GroupForm, group.team), 0),
    {0},
};

static void copy_text_to(Work *work, Arena *arena, const char **text) {
    if (*text)
        *text = work_copy_text(work, arena, *text);
}

// The array elements of the first snapshot, apart from its agents.
static int count_elements(const Encounter *encounter) {
    int count = encounter->target_count + encounter->obstacle_count + encounter->closed_door_count +
                encounter->locked_door_count;
    for (int i = 0; i < encounter->obstacle_count; i++)
        count += encounter->obstacles[i].point_count;
    return count;
}

static void read_groups(Faults *faults, Arena *arena, json_t *list, Encounter *encounter) {
    encounter->group_count = (int)json_array_size(list);
    Group *groups = NEW_IN(faults->work, arena, Group, encounter->group_count);
    int others = count_elements(encounter);
    for (int i = 0; i < encounter->group_count; i++) {
        const JsonPath *path = AT_INDEX(AT_KEY(NULL, "groups"), i);
        GroupForm form = {.count = 1};
        bool is_valid = read_object(faults, json_array_get(list, (size_t)i), path, GROUP_FIELDS, &form);
        groups[i] = form.group;
        if (is_valid && others + encounter->agent_count + form.count > MAX_TICK_ELEMENTS.count)
            REFUSE(faults, AT_KEY(path, "count"), "limit",
                   "an encounter may have at most %s agents and targets, less its obstacles, their points "
                   "and its doors",
                   MAX_TICK_ELEMENTS.text);
        else if (is_valid)
            encounter->agent_count += groups[i].count = (int)form.count;
        copy_text_to(faults->work, arena, &groups[i].monster);
        copy_text_to(faults->work, arena, &groups[i].path);
        copy_text_to(faults->work, arena, &groups[i].team);
    }
    encounter->groups = groups;
}

static void read_targets(Faults *faults, Arena *arena, json_t *list, Encounter *encounter) {
    const Body *read = snapshot_read_targets(faults, &JSON_DECODER, list, &encounter->target_count);
    Body *targets = work_copy_to(faults->work, arena, read, (size_t)encounter->target_count * sizeof(Body));
    json_t *ids = json_object();
    for (int i = 0; i < encounter->target_count; i++) {
        reader_check_unique(faults, ids, targets[i].id, AT_KEY(AT_INDEX(AT_KEY(NULL, "targets"), i), "id"),
                            "target");
        copy_text_to(faults->work, arena, &targets[i].id);
        copy_text_to(faults->work, arena, &targets[i].team);
    }
    encounter->targets = targets;
}

static const Obstacle *copy_obstacles(Work *work, Arena *arena, const Obstacle *read, int count) {
    Obstacle *obstacles = COPY_TO(work, arena, read, count);
    for (int i = 0; i < count; i++) {
        copy_text_to(work, arena, &obstacles[i].id);
        obstacles[i].points = COPY_TO(work, arena, obstacles[i].points, obstacles[i].point_count);
    }
    return obstacles;
}

static const char *const *copy_ids(Work *work, Arena *arena, const char *const *read, int count) {
    const char **ids = COPY_TO(work, arena, read, count);
    for (int i = 0; i < count; i++)
        copy_text_to(work, arena, &ids[i]);
    return ids;
}

// The shapes of obstacles and the ids of doors depend on the map, so a spawn checks them.
const void *encounter_compile(Faults *faults, Arena *arena, const DocumentSource *source) {
    json_t *root = parse_json(faults, source->body);
    if (!root)
        return NULL;
    EncounterForm form = {0};
    read_object_and_arrays(faults, root, NULL, ENCOUNTER_FIELDS, &form);
    Work *work = faults->work;
    Encounter *encounter = COPY_TO(work, arena, &form.encounter, 1);
    copy_text_to(work, arena, &encounter->map);
    encounter->obstacles = copy_obstacles(work, arena, encounter->obstacles, encounter->obstacle_count);
    encounter->closed_doors = copy_ids(work, arena, encounter->closed_doors, encounter->closed_door_count);
    encounter->locked_doors = copy_ids(work, arena, encounter->locked_doors, encounter->locked_door_count);
    read_targets(faults, arena, form.targets, encounter);
    read_groups(faults, arena, form.groups, encounter);
    return encounter;
}
