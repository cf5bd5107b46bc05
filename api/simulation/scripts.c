// Reads a simulation's scripts. Each walking target gets a generated monster and a path, in a separate
// catalog.
#include "api/compile/document.h"
#include "api/simulation/simulation.h"
#include "api/wire/json/pretty.h"
#include "service/base/spelling.h"

enum { MAX_SCRIPTS = 1000 };

typedef struct {
    Script script;
    const char *target, *mode;
    double speed;
    json_t *points, *movement, *attack;
} ScriptForm;

static const Field ATTACK_FIELDS[] = {
    NUMBER_FIELD("damage", offsetof(ScriptForm, script.payload.damage), 0, MAX_AMOUNT, REQUIRED),
    NUMBER_FIELD("range", offsetof(ScriptForm, script.range), 0, MAX_AMOUNT, REQUIRED | EXCLUSIVE_MIN),
    NUMBER_FIELD("interval", offsetof(ScriptForm, script.interval), 0.01, MAX_SECONDS, 0),
    PAYLOAD_EFFECTS_FIELD(offsetof(ScriptForm, script.payload.effects),
                          offsetof(ScriptForm, script.payload.effect_count)),
    {0},
};

// The fields of a monster's `movement` that a script may have. The generated monster checks their values.
static const Field SCRIPT_MOVEMENT_FIELDS[] = {
    FIELD("mode", FIELD_ANY, UNUSED, 0),
    FIELD("altitude", FIELD_ANY, UNUSED, 0),
    FIELD("gravity", FIELD_ANY, UNUSED, 0),
    FIELD("jump_height", FIELD_ANY, UNUSED, 0),
    FIELD("jump_distance", FIELD_ANY, UNUSED, 0),
    FIELD("opens_doors", FIELD_ANY, UNUSED, 0),
    FIELD("costs", FIELD_ANY, UNUSED, 0),
    FIELD("forbid", FIELD_ANY, UNUSED, 0),
    {0},
};

static const Field SCRIPT_FIELDS[] = {
    NAME_FIELD("target", offsetof(ScriptForm, target), REQUIRED),
    NAME_FIELD("path", offsetof(ScriptForm, script.path), 0),
    FIELD("points", FIELD_LIST, offsetof(ScriptForm, points), 0),
    FIELD("mode", FIELD_TEXT, offsetof(ScriptForm, mode), 0),
    NUMBER_FIELD("speed", offsetof(ScriptForm, speed), 0, MAX_COORDINATE, 0),
    NUMBER_FIELD("noise", offsetof(ScriptForm, script.noise), 0, MAX_AMOUNT, 0),
    FIELD("movement", FIELD_OBJECT, offsetof(ScriptForm, movement), 0),
    {"attack", FIELD_OBJECT, offsetof(ScriptForm, attack), .fields = ATTACK_FIELDS},
    {0},
};

int simulation_find_target(Faults *faults, const JsonPath *path, const Snapshot *start, const char *id) {
    const Body *targets = start->targets;
    int count = start->target_count;
    work_spend(faults->work, count);
    for (int i = 0; i < count; i++)
        if (strcmp(targets[i].id, id) == 0)
            return i;
    Spelling spelling = spelling_of(id, strlen(id));
    for (int i = 0; faults->count < MAX_FAULTS && i < count; i++)
        spelling_offer(&spelling, targets[i].id);
    faults_add_unknown(faults, path, "unknown_target", "target", id, spelling.nearest);
    return NONE;
}

// Compiles a generated document. Its id is the script's JSON pointer, which no stored document can have.
static const char *add_generated(Faults *faults, Catalog *walkers, Kind kind, const JsonPath *path,
                                 json_t *value) {
    DocumentSource source = {.id = faults_pointer(faults, path),
                             .body = pretty_document(faults->work, value, KINDS[kind].max_bytes)};
    catalog_put(faults->work, walkers, document_compile(faults, source.id, kind, &source));
    return source.id;
}

static void read_walk(Faults *faults, const JsonPath *path, const Catalog *catalog, Catalog *walkers,
                      ScriptForm *form) {
    Script *script = &form->script;
    if (form->points && script->path)
        REFUSE(faults, AT_KEY(path, "points"), "conflict", "give \"path\" or \"points\", not both");
    else if (form->mode && !form->points)
        REFUSE(faults, AT_KEY(path, "mode"), "misplaced", "\"mode\" works only with \"points\"");
    else if (form->movement && !form->points && !script->path)
        REFUSE(faults, AT_KEY(path, "movement"), "misplaced",
               "\"movement\" works only with \"path\" or \"points\"");
    else if (form->points)
        script->path = add_generated(faults, walkers, KIND_PATH, path,
                                     json_pack("{sO ss sf}", "points", form->points, "mode",
                                               form->mode ? form->mode : "once", "arrive", 0.0));
    else if (script->path && document_require(faults, AT_KEY(path, "path"), catalog, KIND_PATH, script->path))
        catalog_put(faults->work, walkers, catalog_document(catalog, KIND_PATH, script->path));
}

static json_t *walker_of(const ScriptForm *form, const Body *target) {
    json_t *movement = json_pack("{sf sb}", "speed", form->speed, "avoid", false);
    if (form->movement)
        json_object_update(movement, form->movement);
    return json_pack("{sf sf so s{ss}}", "radius", target->radius > 0 ? target->radius : DEFAULT_RADIUS,
                     "height", target->height, "movement", movement, "brain", "do", "patrol");
}

void simulation_read_scripts(Faults *faults, json_t *list, const Snapshot *start, MatchSettings *rules) {
    const JsonPath *all = AT_KEY(NULL, "scripts");
    size_t count = json_array_size(list);
    if (count > MAX_SCRIPTS) {
        REFUSE(faults, all, "limit", "a simulation may have at most 1,000 scripts, not %zu", count);
        return;
    }
    Script *scripts = NEW(faults->work, Script, count);
    Catalog *walkers = catalog_hold(faults->work, catalog_new(0));
    json_t *scripted = json_object();
    for (size_t i = 0; i < count; i++) {
        const JsonPath *path = AT_INDEX(all, i);
        ScriptForm form = {.script = {NONE, .noise = NAN, .interval = 1}, .speed = 3};
        bool is_valid = read_object(faults, json_array_get(list, i), path, SCRIPT_FIELDS, &form);
        if (form.attack)
            read_object_and_arrays(faults, form.attack, AT_KEY(path, "attack"), ATTACK_FIELDS, &form);
        if (form.movement)
            is_valid &=
                read_object(faults, form.movement, AT_KEY(path, "movement"), SCRIPT_MOVEMENT_FIELDS, NULL);
        reader_check_unique(faults, scripted, form.target, AT_KEY(path, "target"), "script for");
        if (form.target)
            form.script.target = simulation_find_target(faults, AT_KEY(path, "target"), start, form.target);
        read_walk(faults, path, rules->catalog, walkers, &form);
        if (is_valid && form.script.target != NONE && form.script.path)
            form.script.walker = add_generated(faults, walkers, KIND_MONSTER, path,
                                               walker_of(&form, &start->targets[form.script.target]));
        scripts[i] = form.script;
    }
    rules->scripts = scripts;
    rules->script_count = (int)count;
    rules->walkers = walkers;
}
