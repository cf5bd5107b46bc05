#include "service/base/hash.h"
#include "service/brain/composites.h"
#include "service/brain/parser.h"
#include "service/combat/skill_type.h"
#include "service/memory/record.h"
#include "service/motion/locomotion.h"
#include "service/nav/bake/bake.h"
#include "service/tick/tick.h"
#include "tests/unit/harness.h"

#include <string.h>

extern const SkillType RUSH_SKILL;
extern const Locomotion WALKER;

// The test monster's nodes, by index. Together they use every field of `memory`.
enum {
    MACHINE,
    BOTH,
    CHOICE,
    WATCHER,
    CHECK,
    WANDER,
    RETURN,
    REPEAT,
    STRIKE,
    RULES,
    INVESTIGATE,
    CHASE,
    PATROL,
    NODES
};

static Node *new_nodes(void) {
    static const struct {
        const char *type;
        int parent;
    } TREE[NODES] = {{"states", NONE},        {"parallel", MACHINE},  {"selector", BOTH},
                     {"sequence", CHOICE},    {"check", WATCHER},     {"wander", CHOICE},
                     {"return_home", CHOICE}, {"repeat", BOTH},       {"use_skill", REPEAT},
                     {"rules", MACHINE},      {"investigate", RULES}, {"chase", RULES},
                     {"patrol", RULES}};
    Node *nodes = NEW(test_job, Node, NODES);
    for (int i = 0; i < NODES; i++) {
        nodes[i] =
            (Node){NODE_TYPES, TREE[i].parent, .takes_time = i != WATCHER && i != CHECK, .key = (uint32_t)i};
        while (strcmp(nodes[i].type->name, TREE[i].type) != 0)
            nodes[i].type++;
        for (int above = i; above != NONE; above = nodes[above].parent)
            nodes[above].end = i + 1;
    }
    return nodes;
}

static Expression parsed(Scope *scope, const char *text) {
    ParseErrors errors;
    Expression expression = parser_compile(test_job, &test_job->arena, scope, text, &errors);
    assert_int_equal(errors.count, 0);
    return expression;
}

static const Monster *fighter(void) {
    static const NodeKey KEYS[] = {{BOTH, BOTH}, {RULES, RULES}, {INVESTIGATE, INVESTIGATE}};
    static Transition transition;
    static Skill rush;
    static Monster monster;
    Scope scope = {.in_transition = true};
    Node *nodes = new_nodes();
    transition = (Transition){"done", parsed(&scope, "state.time > 5 or state.done"), RULES};
    nodes[BOTH].transitions = (Transitions){&transition, 1};
    nodes[BOTH].timeout = nodes[CHASE].arguments[2].amount = parsed(&scope, "9");
    nodes[WATCHER].arguments[0].choice = ABORT_BOTH;
    nodes[CHECK].when = parsed(&scope, "self.hurt");
    nodes[WANDER].arguments[2].amount = parsed(&scope, "var.far + target.hp");
    nodes[REPEAT].arguments[0].amount = parsed(&scope, "3");
    nodes[INVESTIGATE].cooldown = parsed(&scope, "2");
    rush = (Skill){"hit",
                   5,
                   .type = &RUSH_SKILL,
                   .range = 2,
                   .payload.damage = 1,
                   .windup = duration_of(1),
                   .lock = duration_of(0.5),
                   .speed_factor = 1,
                   .distance = 2};
    monster = (Monster){.content_hash = 7,
                        .max_hp = DEFAULT_MAX_HP,
                        .radius = DEFAULT_RADIUS,
                        .path = "beat",
                        .think_interval = duration_of(1),
                        .base_stats = {5, 90, .senses = {10, 10, .fov = 360, .forget_after = duration_of(5)}},
                        .locomotion = &WALKER,
                        .has_turret = true,
                        .avoids = true,
                        .prefers = PREFER_THREAT,
                        .targets_automatically = true,
                        .retaliates = true,
                        .respawn_after = duration_of(1),
                        .despawn_after = NEVER,
                        .skills = &rush,
                        .skill_count = 1,
                        .nodes = nodes,
                        .node_count = NODES,
                        .node_keys = KEYS,
                        .node_key_count = COUNT_OF(KEYS),
                        .variables = scope.variables.items,
                        .variable_count = scope.variables.count,
                        .keeps = scope.keeps | KEEPS_LEASH | KEEPS_CLUE};
    RUSH_SKILL.fill_defaults(&rush, &monster.base_stats);
    return &monster;
}

static void fill_progress(const Monster *monster, BrainProgress *brain) {
    *brain = (BrainProgress){.monster_hash = monster->content_hash, .think_in = 100};
    *progress_put_branch(test_job, brain, monster->nodes, WANDER) =
        (ActiveNode){WANDER, random_int(0, 2), 5, 6, .has_goal = true, .goal = {0.5, 0.25}};
    progress_put_branch(test_job, brain, monster->nodes, STRIKE);
    progress_find(brain, REPEAT)->clock = 2;
    progress_find(brain, BOTH)->time_left = random_int(-9, 9);
    *node_records_put(test_job, &brain->states, MACHINE) =
        (NodeRecord){MACHINE, BOTH, STATUS_FAILURE, 1500000};
    *node_records_put(test_job, &brain->watches, WATCHER) = (NodeRecord){WATCHER, CHECK, STATUS_FAILURE, 0};
    node_records_put(test_job, &brain->cooldowns, INVESTIGATE)->time = -3;
}

static Memory busy_memory(const Monster *monster, uint32_t path) {
    Memory memory = memory_new(test_job, monster, (Vec3){-1e7, 0.123456789, 3});
    memory.facing = (Vec2){0, -1};
    memory.steering = (SteeringState){.turned = TURNED_RIGHT, .delay = {10500000, 3 * monster->radius, true}};
    memory.cached_route = (CachedRoute){
        77, 5, 900, false, -4, true, {2, 1}, 0, 3, 4, {{7, 12}, 2, true, false, {-3, 0.5}, 8, NULL}};
    memory.leash = (LeashMemory){true, true, true, {1.5, 0, 0}, {3, 2, 1}, 0.5, 14, 700000};
    memory.globals = (GlobalsMemory){99, 5};
    memory.out_of_combat_for = 100000;
    PUSH(test_job, &memory.attackers, (Attacker){hash_wide_key("q"), {2, 1, 0}, .age = 30});
    fill_progress(monster, &memory.brain);
    memory.target =
        (TargetMemory){"p", {4, 5, 6}, 7, 1.0 / 3, 1e300, .known_by_hit = true, .picked = PICKED_ENEMY};
    memory.awareness.suspicion = FULL_SUSPICION / 3;
    PUSH(test_job, &memory.awareness.provokers, hash_wide_key("q"));
    memory.skill = (SkillMemory){.running = monster->skills, .elapsed = 8, .landed = true, .aim = {-1, 0}};
    PUSH(test_job, &memory.skill.touched, hash_wide_key("p"));
    memory.ready_in[0] = -9;
    memory.patrol = (PatrolMemory){path, 1, true, false, true, 10};
    memory.clue = (Clue){CLUE_HIT, {2, 1, 0}, 30, hash_wide_key("q")};
    memory.alarm = (AlarmMemory){0, 12, 13};
    memory.hurt = (HurtMemory){true, 99.5, true, true, {4, 5, 6}};
    PUSH(test_job, &memory.threats, (KeyedValue){hash_wide_key("p"), .value = 12});
    PUSH(test_job, &memory.variables, (KeyedValue){hash_wide_key("far"), .value = -INFINITY});
    memory.draws = UINT64_MAX;
    return memory;
}

static Bytes packed(const Monster *monster, const Memory *memory) {
    bool overflowed;
    Bytes bytes = memory_pack(test_job, monster, memory, &overflowed);
    assert_false(overflowed);
    return bytes;
}

static RecordWriter *reopened(Bytes bytes) {
    static RecordWriter writer;
    writer.size = bytes.size - 4;
    memcpy(writer.bytes, bytes.data, writer.size);
    return &writer;
}

static void a_memory_comes_back_whole_past_fields_from_a_later_release(void) {
    const Monster *monster = fighter();
    Memory memory = busy_memory(monster, 11), read = memory_new(test_job, monster, (Vec3){0, 0, 0});
    Bytes bytes = packed(monster, &memory);
    RecordWriter *later = reopened(bytes);
    record_put_text(later, 99, "short");
    record_put_text(later, 300, "a field that is longer than fifteen bytes");
    assert_true(memory_unpack(test_job, monster, record_seal(test_job, later), &read));
    assert_true(read.home.y == 0.123456789 && read.ready_in[0] == -9 && read.target.hp == 1.0 / 3);
    Delay delay = read.steering.delay;
    assert_true(delay.time == 10500000 && delay.ground_lost == 3 * monster->radius && delay.starves);
    assert_int_equal(read.steering.turned, TURNED_RIGHT);
    assert_int_equal(read.brain.running.count, memory.brain.running.count);
    Bytes again = packed(monster, &read);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
}

static void any_changed_bit_is_noticed(void) {
    const Monster *monster = fighter();
    Memory memory = busy_memory(monster, 11);
    Bytes bytes = packed(monster, &memory);
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        uint8_t *changed = work_copy_to(test_job, &test_job->arena, bytes.data, bytes.size);
        changed[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(memory_unpack(test_job, monster, (Bytes){(const char *)changed, bytes.size}, &memory));
    }
}

static void a_tick_survives_any_memory_that_has_a_good_checksum(void) {
    static const uint8_t CELLS[] = {SURFACE_FLOOR, SURFACE_FLOOR, SURFACE_FLOOR,
                                    SURFACE_FLOOR, SURFACE_WALL,  SURFACE_FLOOR};
    static const PathPoint POINTS[] = {{.position.x = 0}, {.position.x = 3}};
    const Map *map =
        bake_map(test_job, &test_job->arena, &(Layout){PLANE_XY, .grid = {CELLS, 3, 2, .cell_size = {1, 1}}},
                 &(BakeFault){0});
    const Monster *monster = fighter();
    Path path = {11, PATH_PING_PONG, START_FIRST, 0.5, POINTS, COUNT_OF(POINTS)};
    Document *documents[] = {&(Document){.kind = KIND_PATH, .id = "beat", .compiled = &path},
                             &(Document){.kind = KIND_MONSTER, .id = "fighter", .compiled = monster}};
    Catalog catalog = {.documents = documents, .count = COUNT_OF(documents)};
    int damaged = 0;
    for (int trial = 0; trial < 30000; trial++) {
        Memory memory = busy_memory(monster, path.key);
        RecordWriter *forged = reopened(packed(monster, &memory));
        for (int changes = random_int(1, 3); changes > 0; changes--)
            forged->bytes[random_int(0, (int)forged->size - 1)] = (uint8_t)random_int(0, 255);
        PostedAgent agent = {.body = {"m", .position = {0.5, 1.5, 0}, .hp = trial % 10},
                             .monster = "fighter",
                             .memory = record_seal(test_job, forged)};
        Body target = {"p", .position = {2.5, 1.5, 0}, .hp = 1};
        Snapshot snapshot = {
            map, 0.1, .agents = &agent, .targets = &target, .agent_count = 1, .target_count = 1};
        assert_null(snapshot_sort(test_job, &snapshot));
        Reply reply = tick(test_job, NULL, &catalog, &snapshot);
        damaged += reply.problems.count;
        const Decision *decision = reply.decisions;
        assert_true(decision->speed <= 5.0001 && fabs(decision->turn) <= 180 &&
                    isfinite(decision->position.x));
        memory = memory_new(test_job, monster, (Vec3){0, 0, 0});
        assert_true(memory_unpack(test_job, monster, decision->memory, &memory));
    }
    assert_int_in_range(damaged, 3000, 27000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_memory_comes_back_whole_past_fields_from_a_later_release),
        TEST(any_changed_bit_is_noticed),
        TEST(a_tick_survives_any_memory_that_has_a_good_checksum),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
