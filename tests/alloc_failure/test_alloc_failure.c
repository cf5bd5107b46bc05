// Fails each allocation of a request in turn: first that allocation alone, and then it and all that follow.
#include "api/base/log.h"
#include "api/wire/json/parse.h"
#include "service/base/memory_budget.h"
#include "tests/alloc_failure/fixture.h"
#include "tests/alloc_failure/injector.h"
#include "tests/unit/harness.h"

#include <signal.h>
#include <stdio.h>

#define ROOM                                                                                                 \
    "{'plane':'xy','grid':{'rows':['.....','..#..','..#..','.....']},"                                       \
    "'doors':[{'id':'d','points':[{'x':2},{'x':3},{'x':3,'y':1},{'x':2,'y':1}]}]}"

static const TestRequest READ_ALL = {"GET", .path = "/v1/bundle?exact=true"};

static Fixture fixture;
static TestResponse response, expected, original;

static void expect(TestRequest request, TestResponse *result) {
    fixture_send(&fixture, request, result);
    if (result->status < 200 || result->status > 204)
        fail_msg("%s %s: %d %s", request.method, request.path, result->status, result->body);
}

static void assert_response_is(const TestResponse *wanted) {
    assert_int_equal(response.size, wanted->size);
    assert_memory_equal(response.body, wanted->body, wanted->size);
}

// Also checks that the store and the catalog agree.
static int64_t current_revision(void) {
    StoreState mark;
    Work work = {.arena = {.limit = MIB}, .escape = test_job->escape};
    assert_true(store_read_state(fixture.store, NULL, &mark, &(StoreError){0}));
    assert_int_equal(repository_catalog(fixture.repository, &work)->revision, mark.revision);
    arena_release(&work.arena);
    return mark.revision;
}

// Returns whether an allocation failed. If the request failed too, checks that it got a 503 about memory.
static bool send_with_failure(TestRequest request, long successes, bool persistent) {
    repository_drop_indexes(fixture.repository);
    injector_begin(successes, persistent);
    fixture_send(&fixture, request, &response);
    bool has_failed = injector_end();
    fixture_wait_until_idle(&fixture);
    if (response.status >= 300 && (response.status != 503 || !has_failed || !strstr(response.body, "memory")))
        fail_msg("with allocation %ld failing: %d %s", successes, response.status, response.body);
    return has_failed;
}

static void fail_each_in_query(TestRequest request) {
    expect(request, &expected);
    for (int persistent = 0; persistent < 2; persistent++) {
        long successes = 0;
        for (bool has_failed = true; has_failed; successes++) {
            has_failed = send_with_failure(request, successes, persistent);
            if (response.status != 503)
                assert_response_is(&expected);
        }
        print_message("%ld allocations\n", successes - 1);
        assert_true(successes > 10);
    }
}

// A refused edit must change nothing, and a stored edit must never be refused. If there is no memory for its
// response, it gets none.
static void fail_each_in_edit(TestRequest request, TestRequest undo) {
    expect(READ_ALL, &original);
    expect(request, &response);
    expect(READ_ALL, &expected);
    expect(undo, &response);
    for (int persistent = 0; persistent < 2; persistent++) {
        long successes = 0;
        for (bool has_failed = true; has_failed; successes++) {
            int64_t before = current_revision();
            has_failed = send_with_failure(request, successes, persistent);
            bool is_stored = response.status != 503;
            assert_int_equal(current_revision(), before + is_stored);
            if (is_stored) {
                expect(READ_ALL, &response);
                assert_response_is(&expected);
                expect(undo, &response);
            }
        }
        print_message("%ld allocations\n", successes - 1);
        assert_true(successes > 10);
    }
    expect(READ_ALL, &response);
    assert_response_is(&original);
}

static void a_tick_with_routes_doors_shots_and_a_trace(void) {
    expect((TestRequest){"PUT", "/v1/maps/room", .body = ROOM}, &response);
    fail_each_in_query((TestRequest){
        "POST", "/v1/tick",
        .body = "{'map':'room','dt':0.5,'explain':true,'closed_doors':['d','no'],'agents':["
                "{'id':'a','monster':'grunt','position':{'x':0.5,'y':1.5},'target':'p'},"
                "{'id':'b','monster':'guard-robot','position':{'x':4.5,'y':3.5},'facing':{'y':-1}},"
                "{'id':'c','monster':'stalker','position':{'x':1,'y':1.5},'memory':'AAAA'}],"
                "'targets':[{'id':'p','position':{'x':4.5,'y':1.5},'noise':1}],'variables':[{'name':'v','"
                "value':1}],"
                "'projectiles':[{'id':'s','position':{'x':1,'y':3.5},'velocity':{'x':9},'damage':1}]}"});
}

// The cache of derived maps is emptied before each try, so every try carves.
static void ticks_with_obstacles_on_a_grid_and_on_a_raw_level(void) {
    static const char TICK[] =
        "{'map':'room','dt':0.5,'closed_doors':['d'],'obstacles':[{'position':{'x':3.5,'y':3},'radius':0.3},"
        "{'points':[{'x':1},{'x':2.5,'y':1.5},{'x':1,'y':1},{'x':2.5}],'see_through':true},"
        "{'points':[{'y':3},{'x':1,'y':3},{'y':4}],'one_way':true}],'agents':["
        "{'id':'a','monster':'grunt','position':{'x':0.5,'y':2.5},'target':'p'},"
        "{'id':'b','monster':'moth','position':{'x':0.5,'y':0.5},'target':'p'}],"
        "'targets':[{'id':'p','position':{'x':4.5,'y':1.5}}]}";
    expect((TestRequest){"PUT", "/v1/monsters/moth",
                         .body = "{'movement':{'mode':'fly'},'brain':{'do':'chase'}}"},
           &response);
    expect((TestRequest){"PUT", "/v1/maps/room", .body = ROOM}, &response);
    fail_each_in_query((TestRequest){"POST", "/v1/tick", .body = TICK});
    expect((TestRequest){"PUT", "/v1/maps/room?format=level-obj&plane=xy",
                         .body = "v -2 -2 -1\nv 7 -2 -1\nv 7 6 -1\nv -2 6 -1\nf 1 2 3 4\n"},
           &response);
    fail_each_in_query((TestRequest){"POST", "/v1/tick", .body = TICK});
}

// A simulation plays the later ticks too, in which claims are granted and skills land.
static void ticks_with_picks_claims_effects_summons_and_relations(void) {
    static const char MAGE[] =
        "{'radius':0.3,'senses':{'notice_time':0.1,'sight':'9 + dt'},'skills':["
        "{'name':'call','type':'summon','monster':'grunt','radius':2,'cooldown':9},"
        "{'name':'hex','type':'area','radius':2,'damage':'random(1, 2)',"
        "'effects':[{'name':'slow','seconds':2,'speed':0.5}]}],"
        "'brain':{'do':'sequence','children':[{'do':'pick','as':'a','among':'objects','where':'tagged(it, "
        "x)'},"
        "{'do':'pick','as':'b','among':'places','where':'not sees(target, it)','exclusive':true},"
        "{'do':'use_skill','skill':'call'},{'do':'use_skill','skill':'hex','claim':{'name':'cast'}},"
        "{'do':'move_to','on':'b'}]}}";
#define COVEN                                                                                                \
    "{'map':'room','dt':0.5,'explain':true,'agents':["                                                       \
    "{'id':'a','monster':'mage','position':{'x':3.5,'y':2.5},'target':'p'},"                                 \
    "{'id':'b','monster':'mage','position':{'x':4.5,'y':3.5},'target':'p','team':'elves'}],"                 \
    "'targets':[{'id':'p','position':{'x':4.5,'y':1.5},'tags':['x']}],"                                      \
    "'objects':[{'id':'o','position':{'x':1,'y':1},'tags':['x']},{'id':'q','position':{}}],"                 \
    "'relations':[{'teams':['elves','monsters'],'stance':'ally'}],"                                          \
    "'effects':[{'name':'burn','target':'a','seconds':1,'hp_per_second':-2}]}"
    expect((TestRequest){"PUT", "/v1/monsters/mage", .body = MAGE}, &response);
    expect((TestRequest){"PUT", "/v1/maps/room", .body = ROOM}, &response);
    fail_each_in_query((TestRequest){"POST", "/v1/tick", .body = COVEN});
    assert_non_null(strstr(expected.body, "\"spawn\""));
    fail_each_in_query((TestRequest){"POST", "/v1/simulate", .body = "{'duration':3,'snapshot':" COVEN "}"});
    assert_non_null(strstr(expected.body, "\"hex\""));
    fail_each_in_edit((TestRequest){"PUT", "/v1/monsters/witch", .body = MAGE},
                      (TestRequest){"DELETE", .path = "/v1/monsters/witch"});
}

static void a_tick_as_protobuf(void) {
    // The map open-xy, a dt of 1, and a grunt at the origin.
    static const char BODY[] = "\x0a\x07open-xy\x11\0\0\0\0\0\0\xf0\x3f\x2a\x0c\x0a\x01m\x4a\x05grunt\x12\0";
    fail_each_in_query((TestRequest){"POST", "/v1/tick", BODY, "application/x-protobuf", sizeof BODY - 1});
}

static void a_spawn_and_a_read(void) {
    fail_each_in_query((TestRequest){"POST", "/v1/encounters/guard-robot/spawn", .body = "{'seed':1}"});
    fail_each_in_query((TestRequest){"GET", .path = "/v1/monsters/grunt/revisions?limit=5"});
}

static void a_monster_put_patched_and_deleted(void) {
    TestRequest put = {
        "PUT", "/v1/monsters/wolf",
        .body = "{'brain':{'do':'selector','children':[{'do':'chase','when':'target.exists and self.hp > 1'},"
                "{'do':'idle'}]}}"};
    TestRequest delete = {"DELETE", .path = "/v1/monsters/wolf"};
    fail_each_in_edit(put, delete);
    expect(put, &response);
    fail_each_in_edit((TestRequest){"PATCH", put.path, .body = "{'max_hp':5}"}, put);
    fail_each_in_edit(delete, put);
}

static void an_old_revision_and_a_purge(void) {
    expect((TestRequest){"PATCH", "/v1/monsters/grunt", .body = "{'max_hp':5}"}, &response);
    expect((TestRequest){"PATCH", "/v1/monsters/grunt", .body = "{'max_hp':6}"}, &response);
    fail_each_in_query((TestRequest){"GET", .path = "/v1/monsters/grunt/revisions/1"});
    fail_each_in_query((TestRequest){"DELETE", .path = "/v1/history?before=2&dry_run=true"});
    TestRequest purge = {"DELETE", .path = "/v1/history?before=2"};
    expect(purge, &response);
    fail_each_in_query(purge);
}

static void a_map_file_baked_and_indexed(void) {
    fail_each_in_edit((TestRequest){"PUT", "/v1/maps/new?format=movingai&scale=2",
                                    .body = "type octile\nheight 3\nwidth 3\nmap\n...\n.@.\n...\n"},
                      (TestRequest){"DELETE", .path = "/v1/maps/new"});
}

static void a_level_baked_by_recast_and_drawn(void) {
    TestRequest put = {"PUT", "/v1/maps/new?format=level-obj&cell=0.5",
                       .body = "v 0 0 0\nv 0 0 9\nv 4 0 9\nv 4 0 4\nv 9 0 4\nv 9 0 0\nf 2 3 4 5 6 1\n"};
    fail_each_in_edit(put, (TestRequest){"DELETE", .path = "/v1/maps/new"});
    expect(put, &response);
    fail_each_in_query((TestRequest){"GET", .path = "/v1/maps/new/mesh"});
    fail_each_in_query((TestRequest){"GET", .path = "/v1/maps/new/mesh?format=svg"});
}

static void a_tiled_map_with_compressed_layers(void) {
    fail_each_in_edit(
        (TestRequest){"PUT", "/v1/maps/new?format=tiled",
                      .body = "<map width='2' height='2' tilewidth='8' tileheight='8'>"
                              "<layer name='collision' width='2' height='2'>"
                              "<data encoding='base64' compression='zlib'>eJxjYGBgYGRAAAAAHAAC</data></layer>"
                              "<layer name='colliders' width='2' height='2'>"
                              "<data encoding='base64' "
                              "compression='zstd'>KLUv/QBYZQAAMAAAAAABAAEAGygC</data></layer></map>"},
        (TestRequest){"DELETE", .path = "/v1/maps/new"});
}

static void a_godot_scene(void) {
    fail_each_in_edit(
        (TestRequest){"PUT", "/v1/maps/new?format=godot",
                      .body =
                          "[gd_scene]\n[sub_resource type='NavigationMesh' id='a']\n"
                          "vertices = PackedVector3Array(0, 0, 0, 9, 0, 0, 0, 0, 9)\n"
                          "polygons = [PackedInt32Array(0, 1, 2)]\n"
                          "[node name='a' type='NavigationRegion3D']\nnavigation_mesh = SubResource('a')\n"},
        (TestRequest){"DELETE", .path = "/v1/maps/new"});
}

static void a_map_of_polygons(void) {
    fail_each_in_edit(
        (TestRequest){"PUT", "/v1/maps/new", .body = "{'plane':'xy','bounds':[{},{'x':9},{'y':9}]}"},
        (TestRequest){"DELETE", .path = "/v1/maps/new"});
}

static void a_bundle(void) {
    TestRequest first = {
        "PUT", "/v1/bundle",
        .body = "{'bundle':1,'paths':[{'id':'a','document':{'points':[{}]}},{'id':'b','document':{'"
                "points':[{}]}}]}"};
    expect(first, &response);
    fail_each_in_edit((TestRequest){"PUT", "/v1/bundle",
                                    .body = "{'bundle':1,'paths':[{'id':'b','document':{'points':[{'x':1}]}},"
                                            "{'id':'c','document':{'points':[{}]}}]}"},
                      first);
}

// Libraries allocate what they keep for the life of the process in the first round, so only the second is
// checked.
static void run_and_look_for_leaks(void **test) {
    long before = 0;
    for (int round = 0; round < 2; round++) {
        before = injector_live_blocks();
        fixture_open(&fixture);
        if (round == 0)
            expect((TestRequest){"PUT", "/v1/maps/room", .body = ROOM}, &response);
        else
            harness_run(test);
        fixture_close(&fixture);
    }
    assert_int_equal(budget_used(), 0);
    // GEOS leaks a few blocks when it throws.
    if (*test != (void *)a_map_of_polygons)
        assert_int_equal(injector_live_blocks(), before);
}

// Excuses GEOS from LeakSanitizer too.
__attribute__((used)) const char *suppressions(void) __asm__("__lsan_default_suppressions");

const char *suppressions(void) {
    return "leak:libgeos";
}

#define LEAK_CHECKED(function)                                                                               \
    { #function, run_and_look_for_leaks, NULL, NULL, (void *)(function) }

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    parse_setup();
    log_set_level(LOG_ERROR + 1);
    const struct CMUnitTest tests[] = {LEAK_CHECKED(a_tick_with_routes_doors_shots_and_a_trace),
                                       LEAK_CHECKED(ticks_with_obstacles_on_a_grid_and_on_a_raw_level),
                                       LEAK_CHECKED(ticks_with_picks_claims_effects_summons_and_relations),
                                       LEAK_CHECKED(a_tick_as_protobuf),
                                       LEAK_CHECKED(a_spawn_and_a_read),
                                       LEAK_CHECKED(a_monster_put_patched_and_deleted),
                                       LEAK_CHECKED(an_old_revision_and_a_purge),
                                       LEAK_CHECKED(a_map_file_baked_and_indexed),
                                       LEAK_CHECKED(a_level_baked_by_recast_and_drawn),
                                       LEAK_CHECKED(a_tiled_map_with_compressed_layers),
                                       LEAK_CHECKED(a_godot_scene),
                                       LEAK_CHECKED(a_map_of_polygons),
                                       LEAK_CHECKED(a_bundle)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
