// Fuzzes the `memory` of an agent, a projectile and an alarm. The first three bytes select the monster, the
// map and the scene. The rest is the record without its checksum, which the target adds, as a forger could.
#include "service/memory/record.h"
#include "service/simulation/play.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/mutate.h"

enum { MONSTER, MAP, SCENE, HEAD_BYTES };
enum {
    IS_PAUSED = 1,
    IS_DEAD = 2,
    PLAYER_HIDES = 4,
    TASK_IS_DONE = 8,
    IS_EXPLAINED = 16,
    IS_BRIEF = 32,
    DOOR_IS_CLOSED = 64,
    HAS_TARGET = 128
};
enum { HAS_OBSTACLE = 128 }; // a bit of the map's byte
enum { CHECKSUM_BYTES = 4, MAX_PADDING = 2, MAX_NUMBERS = MAX_FIELD_NUMBERS, MAX_TAG = 64, MAX_TICKS = 20 };

// The seeds refer to these by number, so a new preset must not move them. A higher number picks any document.
static const char *const MONSTERS[] = {"bat",     "battle-tank", "brawler",    "charger", "creep",
                                       "grunt",   "guard-robot", "hopper",     "schemer", "sentry-tank",
                                       "stalker", "villager",    "wader",      "wasp",    "watchman",
                                       "weasel",  "tactician",   "necromancer"};
static const char *const MAPS[] = {
    "bat-cave",    "charger-pit", "creep-field", "hopper-heights", "open-xy", "open-xz", "rooms",
    "stealth-lab", "storeys",     "tank-arena",  "watchman-yard",  "wide",    "yard"};

static bool fits(Bytes input) {
    return input.size >= HEAD_BYTES &&
           input.size - HEAD_BYTES <= MAX_RECORD_BYTES - CHECKSUM_BYTES - MAX_PADDING;
}

static Bytes sealed(Work *work, Bytes input) {
    RecordWriter writer = {.size = input.size - HEAD_BYTES};
    memcpy(writer.bytes, input.data + HEAD_BYTES, writer.size);
    return writer.size > 0 ? record_seal(work, &writer) : (Bytes){0};
}

static PostedSnapshot scene_of(Faults *faults, Bytes input) {
    const uint8_t *head = (const uint8_t *)input.data;
    uint8_t monster = head[MONSTER], map = head[MAP] % HAS_OBSTACLE;
    PostedSnapshot scene =
        make_scene(faults, fixture_catalog,
                   monster < COUNT_OF(MONSTERS) ? MONSTERS[monster] : fixture_id(KIND_MONSTER, monster), NULL,
                   map < COUNT_OF(MAPS) ? MAPS[map] : fixture_id(KIND_MAP, map));
    Snapshot *snapshot = &scene.snapshot;
    PostedAgent *agent = snapshot->agents;
    agent->memory = sealed(faults->work, input);
    agent->body.hp = head[SCENE] & IS_DEAD ? 0 : 50;
    agent->task_result = head[SCENE] & TASK_IS_DONE ? TASK_SUCCEEDED : TASK_UNDER_WAY;
    agent->target = head[SCENE] & HAS_TARGET ? "player" : NULL;
    snapshot->paused = head[SCENE] & IS_PAUSED;
    snapshot->explain = head[SCENE] & IS_EXPLAINED;
    snapshot->dt = head[SCENE] & IS_BRIEF ? 0.02 : 0.4;
    snapshot->targets->hidden = head[SCENE] & PLAYER_HIDES;
    if (head[SCENE] & DOOR_IS_CLOSED && snapshot->map->door_count > 0) {
        snapshot->closed_doors = NEW(faults->work, const char *, snapshot->closed_door_count = 1);
        snapshot->closed_doors[0] = snapshot->map->doors[0].id;
    }
    if (head[MAP] & HAS_OBSTACLE)
        add_obstacle(faults->work, snapshot);
    snapshot->projectiles = NEW(faults->work, Projectile, snapshot->projectile_count = 1);
    *snapshot->projectiles = (Projectile){"shot",
                                          "a",
                                          .position = snapshot->targets->position,
                                          .payload.damage = 1,
                                          .life = 1,
                                          .memory = agent->memory};
    snapshot->alarms = NEW(faults->work, Alarm, snapshot->alarm_count = 1);
    *snapshot->alarms = (Alarm){"b", "player", snapshot->targets->position, .memory = agent->memory};
    return scene;
}

void target_run(Faults *faults, Bytes input) {
    if (!fits(input))
        return;
    PostedSnapshot scene = scene_of(faults, input);
    exercise_snapshot(faults, fixture_catalog, &scene, 2);
}

// A memory refers to things by hashes, which mutation would rarely hit, so real ticks generate some inputs.
static Bytes memory_after_ticks(Faults *faults, Bytes input) {
    PostedSnapshot scene = scene_of(faults, input);
    Match *match = match_new(faults->work, (MatchSettings){fixture_catalog, .steps_per_tick = INT64_MAX},
                             &scene.snapshot);
    for (int ticks = random_below(MAX_TICKS); ticks > 0; ticks--)
        match_play_tick(match);
    Bytes memory = match_play_tick(match)->reply.decisions[0].memory;
    return (Bytes){memory.data, memory.size > CHECKSUM_BYTES ? memory.size - CHECKSUM_BYTES : 0};
}

static uint64_t changed(uint64_t number) {
    uint64_t bit = (uint64_t)1 << random_below(64);
    switch (random_below(5)) {
    case 0: return number + (uint64_t)random_below(9) - 4;
    case 1: return bit - (uint64_t)random_below(3);
    case 2:
        return record_encode_decimal(clamp(random_number(0), -MAX_COORDINATE, MAX_COORDINATE),
                                     random_below(10));
    case 3: return record_encode_long_real(random_number(0));
    default: return (uint64_t)random_below(200);
    }
}

// A text field is copied as varints too, which preserves it if it is ASCII.
static void copy_field(RecordWriter *writer, unsigned tag, RecordReader field, bool changes) {
    uint64_t numbers[MAX_NUMBERS] = {0};
    int count = 0;
    while (count < MAX_NUMBERS && field.next != field.end)
        numbers[count++] = record_take_number(&field, UINT64_MAX);
    int which = random_below(one_in(4) || count == 0 ? MAX_NUMBERS : count);
    if (changes)
        numbers[which] = changed(numbers[which]);
    record_put_numbers(writer, tag, numbers, MAX_NUMBERS);
}

// Each field is kept with a chance of one in `kept`, and then changed with a chance of one in `changes`.
static void copy_fields(Work *work, RecordWriter *writer, Bytes input, int kept, int changes) {
    bool damaged;
    RecordReader record = record_open(sealed(work, input), &damaged), field;
    for (unsigned tag; record_next_field(&record, &tag, &field);)
        if (tag > 0 && one_in(kept) && !one_in(32))
            copy_field(writer, tag, field, one_in(changes));
}

Bytes target_mutate(Faults *faults, Bytes input, Bytes other) {
    if (!fits(input) || one_in(8))
        return (Bytes){0};
    RecordWriter record;
    record_begin(&record);
    copy_fields(faults->work, &record, input, 1, 5);
    if (fits(other))
        copy_fields(faults->work, &record, other, 4, 8);
    else if (one_in(4))
        copy_field(&record, (unsigned)random_below(MAX_TAG), (RecordReader){0}, true);
    char head[HEAD_BYTES];
    memcpy(head, input.data, HEAD_BYTES);
    if (one_in(6))
        head[random_below(HEAD_BYTES)] = (char)random_below(256);
    Writer writer = {.work = faults->work};
    write_bytes(&writer, (Bytes){head, HEAD_BYTES});
    write_bytes(&writer, one_in(8) ? memory_after_ticks(faults, input)
                                   : (Bytes){(const char *)record.bytes, record.size});
    return writer_finish(&writer);
}
