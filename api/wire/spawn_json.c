#include "api/wire/spawn_json.h"

#include "api/json/writer.h"
#include "api/wire/snapshot_json.h"
#include "service/spawn.h"

static const Field REQUEST_FIELDS[] = {SEED_FIELD(0), {0}};

// The monster's id and its next number, passing over any id that is taken.
static const char *next_id(Work *work, json_t *taken, json_t *numbers, const char *monster) {
    json_int_t number = json_integer_value(json_object_get(numbers, monster));
    const char *id;
    do
        id = work_format(work, "%s-%lld", monster, (long long)++number);
    while (json_object_get(taken, id));
    json_object_set_new_nocheck(numbers, monster, json_integer(number));
    return id;
}

static void write_agents(Writer *writer, const Encounter *encounter, const Monster *const *monsters,
                         const Vec3 *positions) {
    json_t *taken = json_object(), *numbers = json_object();
    for (int i = 0; i < encounter->target_count; i++)
        json_object_set_new_nocheck(taken, encounter->targets[i].id, json_null());
    for (int i = 0, agent = 0; i < encounter->group_count; i++) {
        const Group *group = &encounter->groups[i];
        for (int end = agent + group->count; agent < end; agent++) {
            write_comma(writer, agent);
            write_text(writer, "{\"id\":", next_id(writer->work, taken, numbers, group->monster));
            write_text(writer, ",\"monster\":", group->monster);
            write_vector(writer, ",\"position\":", positions[agent]);
            write_number(writer, ",\"hp\":", monsters[i]->max_hp);
            write_text_if_any(writer, ",\"path\":", group->path);
            write_text_if_any(writer, ",\"team\":", group->team);
            write_raw(writer, "}");
        }
    }
}

static void write_target(Writer *writer, const Body *target) {
    write_text(writer, "{\"id\":", target->id);
    write_vector(writer, ",\"position\":", target->position);
    if (!isnan(target->hp))
        write_number(writer, ",\"hp\":", target->hp);
    if (target->max_hp > 0)
        write_number(writer, ",\"max_hp\":", target->max_hp);
    if (target->radius > 0)
        write_number(writer, ",\"radius\":", target->radius);
    if (target->noise > 0)
        write_number(writer, ",\"noise\":", target->noise);
    if (vec3_distance(target->velocity, (Vec3){0, 0, 0}) > 0)
        write_vector(writer, ",\"velocity\":", target->velocity);
    write_text_if_any(writer, ",\"team\":", target->team);
    write_raw(writer, target->hidden ? ",\"hidden\":true}" : "}");
}

Bytes spawn_answer(Faults *faults, const Catalog *catalog, const Encounter *encounter, Bytes body) {
    Work *work = faults->work;
    double seed = 0;
    json_t *root = body.size > 0 ? parse_json_within(faults, body, MAX_TICK_ELEMENTS) : NULL;
    if (root)
        read_object(faults, root, NULL, REQUEST_FIELDS, &seed);
    // A preset may name a document that was deleted before the preset arrived.
    kinds_check_references(faults, catalog, KIND_ENCOUNTER, encounter);
    if (faults->count > 0)
        return (Bytes){0};
    const Monster **monsters = NEW(work, const Monster *, encounter->group_count);
    for (int i = 0; i < encounter->group_count; i++)
        monsters[i] = catalog_find(catalog, KIND_MONSTER, encounter->groups[i].monster);
    Spawn placed = spawn(work, encounter, catalog_find(catalog, KIND_MAP, encounter->map), monsters,
                         snapshot_seed_of(seed));
    if (placed.crowded != NONE) {
        const Group *group = &encounter->groups[placed.crowded];
        REFUSE(faults, AT_KEY(AT_INDEX(AT_KEY(NULL, "groups"), placed.crowded), "spread"), "no_room",
               "only %d of the group's %d agents, of radius %.10g, found room on the floor within %.10g of "
               "its \"position\"",
               placed.placed, group->count, monsters[placed.crowded]->radius, group->spread);
        return (Bytes){0};
    }
    Writer writer = {.work = work};
    write_text(&writer, "{\"map\":", encounter->map);
    write_number(&writer, ",\"dt\":0.1,\"seed\":", seed);
    write_raw(&writer, ",\"agents\":[");
    write_agents(&writer, encounter, monsters, placed.positions);
    write_raw(&writer, "],\"targets\":[");
    for (int i = 0; i < encounter->target_count; i++) {
        write_comma(&writer, i);
        write_target(&writer, &encounter->targets[i]);
    }
    write_raw(&writer, "]}\n");
    return writer_finish(&writer);
}
