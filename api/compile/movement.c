#include "api/compile/movement.h"

#include "api/compile/stat_formulas.h"
#include "api/wire/filter_json.h"
#include "service/motion/locomotion.h"

#define LEAST_GRAVITY 1e-6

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
    NUMBER_FIELD("speed", AT(base_stats.own_speed), 0, MAX_COORDINATE, 0),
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

static Formulas read_numbers(const MonsterReader *reader, const JsonPath *path, json_t *movement,
                             MovementForm *form) {
    Stats *stats = &form->monster.base_stats;
    stats->own_speed = stats->speed;
    for (int i = 0; i < COUNT_OF(MODE_PARAMETERS); i++)
        *(double *)field_member(reader_find_field(MOVEMENT_FIELDS, MODE_PARAMETERS[i].name), form) =
            MODE_PARAMETERS[i].initial;
    Stats defaults = *stats;
    FormulaReader formulas = {reader, .base = stats};
    if (movement && formulas_read_object(&formulas, movement, path, MOVEMENT_FIELDS, form))
        check_mode(reader->faults, path, movement, &form->monster);
    for (int i = 0; i < formulas.found.count; i++)
        if (formulas.found.items[i].offset == offsetof(Stats, gravity))
            formulas.found.items[i].min = LEAST_GRAVITY;
    Formulas found = stat_formulas_finish(&formulas, stats, &defaults);
    stats->speed = stats->own_speed;
    stats->speed_factor = 1;
    return found;
}

// Returns a copy that has the least cost in place of each expression.
static json_t *without_expressions(json_t *costs) {
    json_t *plain = json_copy(costs), *value;
    const char *kind;
    json_object_foreach (costs, kind, value)
        if (json_is_string(value))
            json_object_set_new_nocheck(plain, kind, json_integer(1));
    return plain;
}

static Formulas read_filter(const MonsterReader *reader, const JsonPath *path, const MovementForm *form,
                            QueryFilter *filter) {
    Work *work = reader->faults->work;
    filter_read(reader->faults, reader->arena, path, without_expressions(form->costs), form->forbid, filter);
    if (filter->cost_count == 0)
        return (Formulas){0};
    KindCost *costs = COPY_TO(work, reader->arena, filter->costs, filter->cost_count);
    FormulaReader formulas = {reader, .base = costs};
    for (int i = 0; i < filter->cost_count; i++) {
        json_t *value = json_object_get(form->costs, costs[i].kind);
        if (json_is_string(value))
            PUSH(work, &formulas.found,
                 (Formula){expression_read(reader, value, AT_KEY(AT_KEY(path, "costs"), costs[i].kind)),
                           (size_t)i * sizeof *costs + offsetof(KindCost, cost), .min = 1,
                           .max = MAX_AREA_COST});
    }
    filter->costs = costs;
    return stat_formulas_finish(&formulas, costs, costs);
}

void movement_read(const MonsterReader *reader, json_t *movement, Monster *monster) {
    const JsonPath *path = AT_KEY(NULL, "movement");
    MovementForm form = {.monster = *monster};
    Formulas numbers = read_numbers(reader, path, movement, &form);
    *monster = form.monster;
    monster->filter.flies = monster->mode == MODE_FLY;
    Formulas costs = read_filter(reader, path, &form, &monster->filter);
    stat_formulas_add(reader, monster, (StatFormulas){.movement = numbers, .costs = costs});
    monster->locomotion = choose_locomotion(movement, monster->mode);
}
