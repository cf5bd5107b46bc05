// Compiles an encounter from JSON.
#include "service/model/encounter.h"

#include "api/compile/compiler.h"
#include "api/wire/snapshot_check.h"
#include "api/wire/snapshot_json.h"
#include "service/model/copy.h"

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
    OBJECTS_FIELD(AT(objects), AT(object_count), BOUNDED_OBJECT_FIELDS),
    RELATIONS_FIELD(AT(relations), AT(relation_count)),
    {0},
};

static const Field GROUP_FIELDS[] = {
    NAME_FIELD("monster", offsetof(GroupForm, group.monster), REQUIRED),
    NUMBER_FIELD("count", offsetof(GroupForm, count), 0, MAX_AMOUNT, INTEGER),
    FIELD("position", FIELD_VECTOR, offsetof(GroupForm, group.position), 0),
    NUMBER_FIELD("spread", offsetof(GroupForm, group.spread), 0, MAX_COORDINATE, 0),
    NAME_FIELD("path", offsetof(GroupForm, group.path), 0),
    NAME_FIELD("team", offsetof(GroupForm, group.body.team), 0),
    FIELD("facing", FIELD_VECTOR, offsetof(GroupForm, group.body.facing), 0),
    NUMBER_FIELD("max_hp", offsetof(GroupForm, group.body.max_hp), 0, MAX_AMOUNT, 0),
    TAGS_FIELD(offsetof(GroupForm, group.body.tags), offsetof(GroupForm, group.body.tag_count)),
    VARIABLES_FIELD(offsetof(GroupForm, group.body.variables),
                    offsetof(GroupForm, group.body.variable_count)),
    {0},
};

static void keep_body(Work *work, Arena *arena, Body *body) {
    body->id = copy_text(work, arena, body->id);
    body->team = copy_text(work, arena, body->team);
    body->tags = copy_texts(work, arena, body->tags, body->tag_count);
    body->variables = copy_variables(work, arena, body->variables, body->variable_count);
}

static int elements_of(const Body *body) {
    return 1 + body->tag_count + body->variable_count;
}

// The array elements of the first snapshot, apart from its agents.
static int count_elements(const Encounter *encounter) {
    int count = encounter->obstacle_count + encounter->closed_door_count + encounter->locked_door_count;
    for (int i = 0; i < encounter->target_count; i++)
        count += elements_of(&encounter->targets[i]);
    for (int i = 0; i < encounter->obstacle_count; i++)
        count += encounter->obstacles[i].point_count;
    for (int i = 0; i < encounter->object_count; i++)
        count += 1 + encounter->objects[i].tag_count + encounter->objects[i].variable_count;
    for (int i = 0; i < encounter->relation_count; i++)
        count += 1 + encounter->relations[i].team_count;
    return count;
}

static bool check_elements(Faults *faults, const JsonPath *path, double count) {
    if (count > MAX_TICK_ELEMENTS.count)
        REFUSE(faults, path, "limit",
               "an encounter may have at most %s agents and targets, less its obstacles, their points, its "
               "doors, objects and relations, and each one's tags and variables",
               MAX_TICK_ELEMENTS.text);
    return count <= MAX_TICK_ELEMENTS.count;
}

static void read_groups(Faults *faults, Arena *arena, json_t *list, bool is_stored, Encounter *encounter) {
    Work *work = faults->work;
    encounter->group_count = (int)json_array_size(list);
    Group *groups = NEW_IN(work, arena, Group, encounter->group_count);
    int elements = count_elements(encounter);
    if (encounter->group_count == 0 && !is_stored)
        check_elements(faults, NULL, elements);
    for (int i = 0; i < encounter->group_count; i++) {
        const JsonPath *path = AT_INDEX(AT_KEY(NULL, "groups"), i);
        GroupForm form = {.count = 1};
        bool is_valid =
            read_object_and_arrays(faults, json_array_get(list, (size_t)i), path, GROUP_FIELDS, &form);
        Group *group = &groups[i];
        *group = form.group;
        int each = elements_of(&group->body);
        if (is_valid && check_elements(faults, AT_KEY(path, "count"), elements + form.count * each)) {
            encounter->agent_count += group->count = (int)form.count;
            elements += group->count * each;
        }
        group->monster = copy_text(work, arena, group->monster);
        group->path = copy_text(work, arena, group->path);
        keep_body(work, arena, &group->body);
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
        keep_body(faults->work, arena, &targets[i]);
    }
    encounter->targets = targets;
}

static const Obstacle *copy_obstacles(Work *work, Arena *arena, const Obstacle *read, int count) {
    Obstacle *obstacles = COPY_TO(work, arena, read, count);
    for (int i = 0; i < count; i++) {
        obstacles[i].id = copy_text(work, arena, obstacles[i].id);
        obstacles[i].points = COPY_TO(work, arena, obstacles[i].points, obstacles[i].point_count);
    }
    return obstacles;
}

static const Relation *copy_relations(Work *work, Arena *arena, const Relation *read, int count) {
    Relation *relations = COPY_TO(work, arena, read, count);
    for (int i = 0; i < count; i++)
        relations[i].teams = copy_texts(work, arena, relations[i].teams, relations[i].team_count);
    return relations;
}

// The shapes of obstacles and the ids of doors depend on the map, so a spawn checks them.
const void *encounter_compile(Faults *faults, Arena *arena, const DocumentSource *source) {
    json_t *root = parse_json(faults, source->body);
    if (!root)
        return NULL;
    EncounterForm form = {0};
    bool is_read = read_object_and_arrays(faults, root, NULL, ENCOUNTER_FIELDS, &form);
    Work *work = faults->work;
    Encounter *encounter = COPY_TO(work, arena, &form.encounter, 1);
    encounter->map = copy_text(work, arena, encounter->map);
    encounter->obstacles = copy_obstacles(work, arena, encounter->obstacles, encounter->obstacle_count);
    encounter->closed_doors = copy_texts(work, arena, encounter->closed_doors, encounter->closed_door_count);
    encounter->locked_doors = copy_texts(work, arena, encounter->locked_doors, encounter->locked_door_count);
    encounter->objects = copy_objects(work, arena, encounter->objects, encounter->object_count);
    encounter->relations = copy_relations(work, arena, encounter->relations, encounter->relation_count);
    if (is_read) {
        snapshot_check_objects(faults, AT_KEY(NULL, "objects"), encounter->objects, encounter->object_count);
        snapshot_check_relations(faults, AT_KEY(NULL, "relations"), encounter->relations,
                                 encounter->relation_count);
    }
    read_targets(faults, arena, form.targets, encounter);
    read_groups(faults, arena, form.groups, source->is_stored || source->was_accepted, encounter);
    return encounter;
}
