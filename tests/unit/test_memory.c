#include "api/documents/kinds.h"
#include "api/json/parse.h"
#include "service/memory/mind.h"
#include "service/memory/record.h"
#include "service/path.h"
#include "service/tick.h"
#include "tests/unit/harness.h"

#include <string.h>

static Document *compiled(Kind kind, const char *id, const char *text) {
    Faults faults = {.work = test_job};
    Document *document = NEW(test_job, Document, 1);
    *document = (Document){.kind = kind, .id = id};
    document->compiled = KINDS[kind].compile(&faults, &test_job->arena,
                                             &(StoredDocument){.id = id, .body = {text, strlen(text)}});
    assert_int_equal(faults.count, 0);
    return document;
}

static Document *fighter(void) {
    return compiled(
        KIND_MONSTER, "fighter",
        "{\"path\": \"beat\", \"think_interval\": 1, \"death\": {\"respawn_after\": 1}, \"skills\": "
        "[{\"name\": \"hit\", \"type\": \"melee\", \"range\": 2, \"damage\": 1, \"windup\": 1, \"lock\": "
        "0.5}],"
        "\"brain\": {\"do\": \"sequence\", \"children\": [{\"do\": \"use_skill\", \"skill\": \"hit\"}, "
        "{\"do\": \"chase\"}, {\"do\": \"return_home\"}, {\"do\": \"patrol\"}]}}");
}

static Mind busy_mind(const Monster *monster, uint32_t path) {
    Mind mind = mind_new(test_job, monster, (Vec3){-1e7, 0.123456789, 3});
    mind.facing = (Vec2){0, -1};
    mind.has_leash = true;
    mind.leash = (Vec3){1.5, 0, 0};
    mind.brain = (BrainMind){monster->key, random_int(1, 4), STATUS_RUNNING, 5, 6, 100};
    mind.target = (TargetMind){"p", {4, 5, 6}, 7};
    mind.skill = (SkillMind){monster->skills, 8, true, {-1, 0}};
    mind.ready_in[0] = -9;
    mind.patrol = (PatrolMind){path, 1, true, false, 10};
    mind.draws = UINT64_MAX;
    return mind;
}

static RecordWriter *reopened(Bytes memory) {
    static RecordWriter writer;
    writer.size = memory.size - 4;
    memcpy(writer.bytes, memory.data, writer.size);
    return &writer;
}

static void a_mind_comes_back_whole_past_fields_from_a_later_release(void) {
    const Monster *monster = fighter()->compiled;
    Mind mind = busy_mind(monster, 11), read = mind_new(test_job, monster, (Vec3){0, 0, 0});
    Bytes memory = mind_pack(test_job, monster, &mind);
    RecordWriter *later = reopened(memory);
    record_put_text(later, 14, "short");
    record_put_text(later, 300, "a field that is longer than fifteen bytes");
    assert_true(mind_unpack(test_job, monster, record_seal(test_job, later), &read));
    assert_true(read.home.y == 0.123456789 && read.ready_in[0] == -9 && read.brain.node == mind.brain.node);
    Bytes again = mind_pack(test_job, monster, &read);
    assert_int_equal(again.size, memory.size);
    assert_memory_equal(again.data, memory.data, memory.size);
}

static void any_changed_bit_is_noticed(void) {
    const Monster *monster = fighter()->compiled;
    Mind mind = busy_mind(monster, 11);
    Bytes memory = mind_pack(test_job, monster, &mind);
    for (size_t bit = 0; bit < 8 * memory.size; bit++) {
        uint8_t *changed = work_copy_to(test_job, &test_job->arena, memory.data, memory.size);
        changed[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(mind_unpack(test_job, monster, (Bytes){(const char *)changed, memory.size}, &mind));
    }
}

static void a_tick_survives_any_memory_that_has_a_good_checksum(void) {
    Document *documents[] = {
        compiled(KIND_MAP, "room", "{\"plane\": \"xy\", \"grid\": {\"rows\": [\"...\", \".#.\"]}}"),
        compiled(KIND_PATH, "beat", "{\"mode\": \"ping_pong\", \"points\": [{}, {\"x\": 3}]}"), fighter()};
    Catalog catalog = {.documents = documents, .count = COUNT_OF(documents)};
    const Monster *monster = documents[2]->compiled;
    int damaged = 0;
    for (int trial = 0; trial < 10000; trial++) {
        Mind mind = busy_mind(monster, ((const Path *)documents[1]->compiled)->key);
        RecordWriter *forged = reopened(mind_pack(test_job, monster, &mind));
        for (int changes = random_int(1, 3); changes > 0; changes--)
            forged->bytes[random_int(0, (int)forged->size - 1)] = (uint8_t)random_int(0, 255);
        PostedAgent agent = {.body = {"m", .position = {0.5, 1.5, 0}, .hp = trial % 10},
                             .monster = "fighter",
                             .memory = record_seal(test_job, forged)};
        Body target = {"p", .position = {2.5, 1.5, 0}, .hp = 1};
        Snapshot snapshot = {documents[0]->compiled, 0.1,
                             .agents = &agent,       .targets = &target,
                             .agent_count = 1,       .target_count = 1};
        assert_null(snapshot_sort(test_job, &snapshot));
        Reply reply = tick(test_job, &catalog, &snapshot);
        damaged += reply.problems.count;
        const Decision *decision = reply.decisions;
        assert_true(decision->speed <= 5 && fabs(decision->turn) <= 180 && isfinite(decision->position.x));
        assert_true(mind_unpack(test_job, monster, decision->memory, &mind));
    }
    assert_in_range(damaged, 1000, 9000);
}

int main(void) {
    parse_setup();
    const struct CMUnitTest tests[] = {
        TEST(a_mind_comes_back_whole_past_fields_from_a_later_release),
        TEST(any_changed_bit_is_noticed),
        TEST(a_tick_survives_any_memory_that_has_a_good_checksum),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
