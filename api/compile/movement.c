#include "api/compile/movement.h"

#include "api/wire/filter_json.h"
#include "service/motion/locomotion.h"

typedef struct {
    Monster monster;
    json_t *costs, *forbid;
} MovementForm;

_Static_assert(sizeof(MovementMode) == sizeof(int), "words are read as ints");

static const char *const MODES[] = {
    [MODE_WALK] = "walk", [MODE_FLY] = "fly", [MODE_PLATFORM] = "platform", NULL};

#define AT(member) offsetof(MovementForm, monster.member)

const Field MOVEMENT_FIELDS[] = {
    WORD_FIELD("mode", AT(mode), MODES, 0),
    NUMBER_FIELD("speed", AT(base_stats.speed), 0, MAX_COORDINATE, 0),
    WORD_FIELD("axis", UNUSED, WORDS("x"), 0),
    FIELD("avoid", FIELD_BOOL, AT(avoids), 0),
    NUMBER_FIELD("turn_rate", AT(base_stats.turn_rate), 0, MAX_COORDINATE, 0),
    NUMBER_FIELD("turn_ease", AT(base_stats.turn_ease), 0, MAX_COORDINATE, 0),
    FIELD("forward_only", FIELD_BOOL, UNUSED, 0),
    FIELD("turret", FIELD_BOOL, AT(has_turret), 0),
    FIELD("costs", FIELD_OBJECT, offsetof(MovementForm, costs), 0),
    FIELD("forbid", FIELD_LIST, offsetof(MovementForm, forbid), 0),
    FIELD("opens_doors", FIELD_BOOL, AT(filter.opens_doors), 0),
    NUMBER_FIELD("altitude", AT(base_stats.altitude), 0, MAX_COORDINATE, 0),
    NUMBER_FIELD("gravity", AT(base_stats.gravity), 0, MAX_COORDINATE, 0),
    NUMBER_FIELD("jump_height", AT(base_stats.jump_height), 0, MAX_COORDINATE, 0),
    NUMBER_FIELD("jump_distance", AT(base_stats.jump_distance), 0, MAX_COORDINATE, 0),
    {0},
};

// The fields that only one mode has.
static const struct {
    const char *name;
    MovementMode mode;
    double initial;
} MODE_PARAMETERS[] = {
    {"altitude", MODE_FLY, DEFAULT_ALTITUDE},
    {"gravity", MODE_PLATFORM, DEFAULT_GRAVITY},
    {"jump_height", MODE_PLATFORM, DEFAULT_JUMP_HEIGHT},
    {"jump_distance", MODE_PLATFORM, DEFAULT_JUMP_DISTANCE},
};

static bool is_set(json_t *movement, const char *name) {
    json_t *value = json_object_get(movement, name);
    return json_is_true(value) || json_string_length(value) > 0 || json_number_value(value) > 0;
}

// Another mode's field is allowed only at 0, which is what an engine writes for a field that is not set.
static void check_mode(Faults *faults, const JsonPath *path, json_t *movement, const Monster *monster) {
    for (int i = 0; i < COUNT_OF(MODE_PARAMETERS); i++) {
        const char *name = MODE_PARAMETERS[i].name;
        if (MODE_PARAMETERS[i].mode != monster->mode && is_set(movement, name))
            REFUSE(faults, AT_KEY(path, name), "misplaced", "\"%s\" works only with \"mode\": \"%s\"", name,
                   MODES[MODE_PARAMETERS[i].mode]);
    }
    if (monster->mode != MODE_PLATFORM)
        return;
    if (monster->base_stats.gravity == 0)
        REFUSE(faults, AT_KEY(path, "gravity"), "out_of_range",
               "a platformer needs a \"gravity\" of more than 0; for a body that never falls, use \"mode\": "
               "\"fly\"");
    if (is_set(movement, "forward_only"))
        REFUSE(faults, AT_KEY(path, "forward_only"), "conflict",
               "a platformer cannot be a vehicle: give \"forward_only\" or \"mode\": \"platform\", not both");
    if (is_set(movement, "axis"))
        REFUSE(faults, AT_KEY(path, "axis"), "conflict",
               "a platformer also moves up and down: give \"axis\" or \"mode\": \"platform\", not both");
}

static const Locomotion *choose_locomotion(json_t *movement, MovementMode mode) {
    const LocomotionRow *row = LOCOMOTIONS;
    while (row->chosen_by && strcmp(row->chosen_by, MODES[mode]) != 0 && !is_set(movement, row->chosen_by))
        row++;
    return row->locomotion;
}

void movement_read(const MonsterReader *reader, json_t *movement, Monster *monster) {
    Faults *faults = reader->faults;
    Arena *arena = reader->arena;
    const JsonPath *path = AT_KEY(NULL, "movement");
    MovementForm form = {.monster = *monster};
    for (int i = 0; i < COUNT_OF(MODE_PARAMETERS); i++)
        *(double *)field_member(reader_find_field(MOVEMENT_FIELDS, MODE_PARAMETERS[i].name), &form) =
            MODE_PARAMETERS[i].initial;
    if (movement && read_object(faults, movement, path, MOVEMENT_FIELDS, &form))
        check_mode(faults, path, movement, &form.monster);
    *monster = form.monster;
    monster->base_stats.own_speed = monster->base_stats.speed;
    monster->base_stats.speed_factor = 1;
    monster->filter.flies = monster->mode == MODE_FLY;
    filter_read(faults, arena, path, form.costs, form.forbid, &monster->filter);
    monster->locomotion = choose_locomotion(movement, monster->mode);
}
