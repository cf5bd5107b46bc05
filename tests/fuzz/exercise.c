#include "tests/fuzz/exercise.h"

#include "api/importers/upload.h"
#include "api/simulation/spawn_json.h"
#include "api/wire/mesh_json.h"
#include "api/wire/mesh_svg.h"
#include "api/wire/protobuf/unpack.h"
#include "api/wire/queries_json.h"
#include "api/wire/reply_json.h"
#include "api/wire/reply_protobuf.h"
#include "service/base/hash.h"
#include "service/nav/bake/bake.h"
#include "service/nav/index/cache.h"
#include "service/simulation/play.h"

#include <stdio.h>
#include <tick.pb-c.h>

enum { TICKS = 6, QUERIES = 4, MAX_INDEXED_CORNERS = 16 };

static void check_reply(Work *work, const PostedSnapshot *posted, const Reply *reply) {
    size_t count = (size_t)posted->snapshot.agent_count;
    json_t *as_json = require_json(reply_to_json(work, posted, reply));
    REQUIRE(json_array_size(json_object_get(as_json, "agents")) == count);
    Bytes packed = reply_to_protobuf(work, &posted->snapshot, reply);
    const Prowl__V1__Reply *unpacked =
        (void *)protobuf_unpack(&(Faults){.work = work}, &prowl__v1__reply__descriptor, packed);
    REQUIRE(unpacked && unpacked->n_agents == count);
    REQUIRE(unpacked->n_events == json_array_size(json_object_get(as_json, "events")));
}

// A snapshot built from a reply must always be accepted.
static void check_postable(Work *work, const Catalog *catalog, const PostedSnapshot *posted) {
    Writer writer = {.work = work};
    snapshot_write(&writer, posted);
    Faults faults = {.work = work};
    if (!snapshot_from_json(&faults, catalog, writer_finish(&writer), &(PostedSnapshot){0}))
        fprintf(stderr, "%s: %s\n", faults.listed.items->pointer, faults.listed.items->detail);
    REQUIRE(faults.count == 0);
}

void exercise_snapshot(Faults *faults, const Catalog *catalog, const PostedSnapshot *first, int ticks) {
    Work *work = faults->work;
    Match *match = match_new(work, (MatchSettings){catalog, .task_seconds = 1, .steps_per_tick = INT64_MAX},
                             &first->snapshot);
    check_reply(work, first, &match_play_tick(match)->reply);
    for (int tick = 1; tick < ticks && !first->snapshot.paused; tick++) {
        const MatchTick *turn = match_play_tick(match);
        // After the first tick every memory was written by the engine, so none may be damaged.
        for (int i = 0; i < turn->reply.problems.count; i++)
            REQUIRE(turn->reply.problems.items[i].code != PROBLEM_DAMAGED_MEMORY);
        PostedSnapshot posted = {turn->snapshot, first->map, .seed = first->seed};
        if (tick == ticks - 1) {
            check_reply(work, &posted, &turn->reply);
            check_postable(work, catalog, &posted);
        }
    }
}

// Returns a deterministic pseudo-random point, usually within the map's box.
static Vec3 point_on(const Map *map, int number) {
    Vec2 size = vec2_sub(map->box.high, map->box.low);
    Vec2 at = {map->box.low.x + max_of(size.x, 8) * hash_fraction(1, (uint64_t)number),
               map->box.low.y + max_of(size.y, 8) * hash_fraction(2, (uint64_t)number)};
    return world_of(map->plane, (Vec2){min_of(at.x, MAX_COORDINATE), min_of(at.y, MAX_COORDINATE)}, 0);
}

// Gives picks something of each kind to find.
static void add_tactics(Work *work, Snapshot *snapshot) {
    static const char *const TAGS[] = {"a"};
    static const Variable VARIABLE = {"a", 2};
    static const char *teams[] = {"b", TARGETS_TEAM};
    Object object = {"o", point_on(snapshot->map, 7), {1, 1, 1}, TAGS, &VARIABLE, 1, 1};
    Effect effect = {"a",
                     "a",
                     "player",
                     .seconds = 1,
                     .speed = 0.5,
                     .damage_dealt = 2,
                     .damage_taken = 1,
                     .hp_per_second = -1};
    Relation relation = {teams, 2, STANCE_NEUTRAL};
    snapshot->object_count = snapshot->effect_count = snapshot->relation_count = 1;
    snapshot->objects = COPY_TO(work, &work->arena, &object, 1);
    snapshot->effects = COPY_TO(work, &work->arena, &effect, 1);
    snapshot->relations = COPY_TO(work, &work->arena, &relation, 1);
    Body *player = snapshot->targets;
    player->tags = TAGS;
    player->variables = &VARIABLE;
    player->tag_count = player->variable_count = 1;
}

PostedSnapshot make_scene(Faults *faults, const Catalog *catalog, const char *monster, const char *path,
                          const char *map_id) {
    Work *work = faults->work;
    static const Hit HIT = {"player", .amount = 3};
    map_id = map_id ? map_id : "rooms";
    monster = monster ? monster : "brawler";
    path = path ? path : "round";
    const Map *map = catalog_find(catalog, KIND_MAP, map_id);
    PostedAgent agents[] = {
        {{"a", .position = point_on(map, 0), .hp = NAN}, monster, .path = path},
        {{"b", "b", point_on(map, 1), .hp = 40}, monster, .path = path, .hits = &HIT, .hit_count = 1},
        {{"c", .position = point_on(map, 2), .hp = NAN}, "grunt", .path = path},
        {{"d", .position = point_on(map, 5), .hp = 20}, monster, .path = path},
        {{"e", .position = point_on(map, 6), .hp = 0}, .monster = "grunt"},
    };
    Body player = {"player", .position = point_on(map, 3), .hp = 30, .noise = 1};
    PostedSnapshot scene = {{map, 0.4, .explain = true,
                             .agents = work_copy_to(work, &work->arena, agents, sizeof agents),
                             .targets = work_copy_to(work, &work->arena, &player, sizeof player),
                             .agent_count = COUNT_OF(agents), .target_count = 1},
                            .map = map_id};
    add_tactics(work, &scene.snapshot);
    snapshot_sort(work, &scene.snapshot);
    return scene;
}

void add_obstacle(Work *work, Snapshot *snapshot) {
    snapshot->obstacles = NEW(work, Obstacle, snapshot->obstacle_count = 1);
    *snapshot->obstacles =
        (Obstacle){.position = point_on(snapshot->map, 4), .has_position = true, .radius = 1};
}

// Plays a monster on the map that has links and areas, or a map with a monster of each mode.
static void exercise_changing_world(Faults *faults, const Catalog *catalog, const char *monster,
                                    const char *map_id) {
    PostedSnapshot scene =
        make_scene(faults, catalog, monster ? monster : "wader", NULL, map_id ? map_id : "yard");
    scene.snapshot.agents[1].monster = "wasp";
    scene.snapshot.agents[2].monster = "weasel";
    add_obstacle(faults->work, &scene.snapshot);
    exercise_snapshot(faults, catalog, &scene, TICKS);
}

static Bytes batch_for(Work *work, const Map *map, const char *radius, int closed_doors) {
    Writer writer = {.work = work};
    write_raw(&writer, work_format(work, "{%s\"closed_doors\":[", radius));
    for (int i = 0; i < closed_doors; i++)
        write_text(&writer, i > 0 ? "," : "", map->doors[i].id);
    write_raw(&writer, "],\"queries\":[");
    for (int i = 0; i < QUERIES; i++) {
        write_vector(&writer, i > 0 ? "},{\"from\":" : "{\"from\":", point_on(map, 2 * i));
        write_vector(&writer, ",\"to\":", point_on(map, 2 * i + 1));
    }
    write_raw(&writer, "}]}");
    return writer_finish(&writer);
}

static void query_map(Faults *faults, const Map *map) {
    Work *work = faults->work;
    const char *body = "\"radius\":0.5,";
    Bytes batches[] = {batch_for(work, map, "", 0), batch_for(work, map, "", map->door_count / 2),
                       batch_for(work, map, body, map->door_count)},
          searched[COUNT_OF(batches)];
    for (int i = 0; i < COUNT_OF(batches); i++)
        require_json(searched[i] = queries_answer_routes(faults, map, batches[i]));
    // Only small maps are indexed, since building an index is not limited by the step budget.
    if (map->corner_count <= MAX_INDEXED_CORNERS) {
        index_cache_fill(map->index_cache);
        for (int i = 0; i < COUNT_OF(batches); i++)
            REQUIRE(bytes_equal(queries_answer_routes(faults, map, batches[i]), searched[i]));
    }
    require_json(queries_answer_sight(faults, map, batch_for(work, map, "", map->door_count / 2)));
}

void exercise_document(Faults *faults, const Catalog *catalog, const Document *document) {
    const char *ids[KIND_COUNT] = {0};
    ids[document->kind] = document->id;
    PostedSnapshot first;
    if (document->kind == KIND_MAP) {
        require_json(mesh_to_json(faults->work, document));
        mesh_to_svg(faults->work, document);
        query_map(faults, document->compiled);
    }
    if (document->kind != KIND_ENCOUNTER)
        first = make_scene(faults, catalog, ids[KIND_MONSTER], ids[KIND_PATH], ids[KIND_MAP]);
    else if (!require_faults_if_refused(faults,
                                        spawn_snapshot(faults, catalog, document->compiled, 1, &first)))
        return;
    exercise_snapshot(faults, catalog, &first, TICKS);
    if (ids[KIND_MONSTER] || ids[KIND_MAP])
        exercise_changing_world(faults, catalog, ids[KIND_MONSTER], ids[KIND_MAP]);
}

void exercise_change(Faults *faults, Change change) {
    const Catalog *catalog =
        draft_catalog(faults, fixture_store, fixture_catalog, &(Edit){.changes = {&change, 1, 1}});
    if (require_faults_if_refused(faults, catalog))
        exercise_document(faults, catalog, catalog_document(catalog, change.kind, change.source.id));
}

// Converts a query string into upload parameters. Returns NULL if they are not UTF-8.
static const char *parameters_of(Work *work, const char *query) {
    json_t *parameters = json_object();
    for (char *rest = work_copy_text(work, &work->arena, query), *value; (value = strsep(&rest, "&"));) {
        const char *name = strsep(&value, "=");
        if (value)
            json_object_set_new_nocheck(parameters, name, json_string_nocheck(value));
    }
    return upload_encode_params(parameters);
}

void exercise_map_file(Faults *faults, const char *format, const char *query, Bytes file) {
    StoredDocument source = {
        .id = "fuzzed", .format = format, .parameters = parameters_of(faults->work, query), .body = file};
    if (source.parameters)
        exercise_change(faults, (Change){KIND_MAP, CHANGE_PUT, .source = source});
}
