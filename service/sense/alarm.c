#include "service/sense/alarm.h"

#include "service/base/hash.h"

#include <stdlib.h>

// In microseconds. A game may round an alarm's age by keeping it in a float.
enum { AGE_SLACK = 1000 };

// How many different targets an alarm's key can tell apart.
enum { SUBJECTS = 1 << 14 };

typedef struct {
    Alarm alarm;
    uint64_t team, key;
    int serial;
    const Entity *author; // NULL for a posted alarm
    atomic_bool cleared;
} AlarmEntry;

// The posted alarms, sorted by team and then newest first.
struct AlarmIndex {
    AlarmEntry *entries;
    int count;
};

// The key is never 0. It changes when the alarm moves, but its high part depends only on the alarm's target.
// So two alarms that are raised on every tick keep their order, and do not send an agent back and forth.
static uint64_t key_of(const Alarm *alarm) {
    Vec3 at = alarm->position;
    uint64_t hash = hash_wide_key(alarm->target ? alarm->target : "");
    uint64_t positions = MAX_WIDE_KEY / SUBJECTS, subject = hash % SUBJECTS;
    for (int i = 0; i < 3; i++)
        hash = hash_number(hash, (uint64_t)llrint(1e3 * (i == 0 ? at.x : i == 1 ? at.y : at.z)));
    return subject * positions + hash % positions + 1;
}

static int compare_by_age(const void *left, const void *right) {
    const AlarmEntry *a = left, *b = right;
    if (a->team != b->team)
        return compare_keys(&a->team, &b->team);
    return a->alarm.age != b->alarm.age ? compare_numbers(a->alarm.age, b->alarm.age)
           : a->key != b->key           ? compare_keys(&a->key, &b->key)
                                        : a->serial - b->serial;
}

static bool is_alive(const Entity *entity) {
    return entity && entity->alive;
}

// An alarm ends when its target dies or leaves, except during a pause.
static bool has_ended(World *world, const Alarm *alarm) {
    return alarm->target && *alarm->target && !world->snapshot->paused &&
           !is_alive(world_find(world, alarm->target));
}

void alarms_index(World *world) {
    if (world->alarms)
        return;
    const Alarm *posted = world->snapshot->alarms;
    AlarmEntry *entries = NEW(world->work, AlarmEntry, world->snapshot->alarm_count);
    int count = 0;
    for (int i = 0; i < world->snapshot->alarm_count; i++)
        if (!has_ended(world, &posted[i]))
            entries[count++] =
                (AlarmEntry){posted[i], world_team(posted[i].team), key_of(&posted[i]), .serial = i};
    qsort(entries, (size_t)count, sizeof(AlarmEntry), compare_by_age);
    world->alarms = NEW(world->work, AlarmIndex, 1);
    *world->alarms = (AlarmIndex){entries, count};
}

// Returns the newest posted alarm of the agent's team, or the next after `previous`; NULL after the last.
static AlarmEntry *next_entry(const Agent *agent, const AlarmEntry *previous) {
    alarms_index(agent->world);
    const AlarmIndex *index_of_alarms = agent->world->alarms;
    work_spend(agent->world->work, 2);
    int low = previous ? (int)(previous - index_of_alarms->entries) + 1 : 0;
    for (int high = previous ? low : index_of_alarms->count; low < high;) {
        int middle = (low + high) / 2;
        if (index_of_alarms->entries[middle].team < agent->self->team)
            low = middle + 1;
        else
            high = middle;
    }
    return low < index_of_alarms->count && index_of_alarms->entries[low].team == agent->self->team
               ? &index_of_alarms->entries[low]
               : NULL;
}

static bool reaches(const Alarm *alarm, const Agent *agent) {
    return alarm->radius == 0 || vec3_distance(alarm->position, agent_position(agent)) <= alarm->radius;
}

void alarm_sense(Agent *agent) {
    AlarmMemory before = agent->memory.alarm, *now = &agent->memory.alarm;
    Duration slack = agent->world->dt / 2 < AGE_SLACK ? agent->world->dt / 2 : AGE_SLACK;
    *now = (AlarmMemory){.handled_age = NEVER};
    for (const AlarmEntry *entry = NULL; (entry = next_entry(agent, entry));) {
        const Alarm *alarm = &agent->world->snapshot->alarms[entry->serial];
        Duration age = duration_of(alarm->age);
        bool is_recent = before.handled_age == NEVER || age < before.handled_age - slack;
        bool is_tied = !is_recent && age <= before.handled_age + slack && before.handled_key;
        // Take this alarm's own age from here on, so that the agent's clock cannot drift from the game's.
        if (!is_recent && now->handled_age == NEVER) {
            now->handled_age = age;
            now->handled_key = is_tied ? before.handled_key : 0;
        }
        if (!is_recent && (!is_tied || agent->sense.alarm))
            return;
        if (!agent->sense.alarm && (is_recent || entry->key > before.handled_key) &&
            (reaches(alarm, agent) || entry->key == before.followed_key)) {
            agent->sense.alarm = alarm;
            now->followed_key = alarm->radius > 0 ? entry->key : 0;
        }
        if (agent->sense.alarm && before.handled_age == NEVER)
            return;
    }
}

void alarm_mark_handled(Agent *agent, bool and_same_age) {
    if (agent->sense.alarm)
        agent->memory.alarm = (AlarmMemory){duration_of(agent->sense.alarm->age),
                                            .handled_key = and_same_age ? 0 : key_of(agent->sense.alarm)};
    agent->sense.alarm = NULL;
}

bool alarm_reaches(Agent *agent) {
    if (agent->sense.raised_alarm || agent->sense.cleared_alarms)
        return agent->sense.raised_alarm;
    for (const AlarmEntry *entry = NULL; (entry = next_entry(agent, entry));)
        if (reaches(&entry->alarm, agent))
            return true;
    return false;
}

// Returns the enemy that caused the agent's clue, so that the alarm ends with that enemy; or NULL.
static const char *subject_of_clue(Agent *agent) {
    uint64_t source = agent->memory.clue.source;
    const Entity *entity = source ? world_find_key(agent->world, source) : NULL;
    return is_alive(entity) && entity->team != agent->self->team ? entity->body->id : NULL;
}

bool alarm_raise(Agent *agent, double radius, const Subject *centre, bool assists) {
    (void)centre, (void)assists;
    const Memory *memory = &agent->memory;
    bool of_target = is_alive(agent->sense.target);
    if (!of_target && memory->clue.kind == CLUE_NONE)
        return false;
    if (agent->world->batch.raised.count == MAX_EVENTS)
        work_abort(agent->world->work, WORK_PAST_OUTPUT_LIMIT);
    Alarm alarm = {world_team_name(agent->self->body), of_target ? memory->target.id : subject_of_clue(agent),
                   of_target ? memory->target.known_at : memory->clue.position, .radius = radius};
    PUSH(agent->world->work, &agent->world->batch.raised, (RaisedAlarm){alarm, agent->self});
    agent->sense.raised_alarm |= reaches(&alarm, agent);
    return true;
}

// Also clears the alarm that was just handled, since a wall may have kept the agent outside its radius.
void alarm_clear(Agent *agent) {
    for (AlarmEntry *entry = NULL; !agent->sense.cleared_alarms && (entry = next_entry(agent, entry));)
        if (reaches(&entry->alarm, agent) || entry->key == agent->memory.alarm.handled_key)
            atomic_store_explicit(&entry->cleared, true, memory_order_relaxed);
    agent->sense.cleared_alarms = true;
    if (agent->sense.alarm && reaches(agent->sense.alarm, agent))
        agent->sense.alarm = NULL;
}

static int compare_subjects(const AlarmEntry *a, const AlarmEntry *b) {
    int order = strcmp(a->alarm.team, b->alarm.team);
    return order ? order : compare_texts(a->alarm.target, b->alarm.target);
}

// Among alarms of one team and target, newly raised alarms come first, by their author's id.
static int compare_for_reply(const void *left, const void *right) {
    const AlarmEntry *a = left, *b = right;
    int order = compare_subjects(a, b);
    if (order == 0 && a->author != b->author)
        order = !b->author || (a->author && a->author < b->author) ? -1 : 1;
    return order ? order : a->serial - b->serial;
}

void alarms_report(World *world) {
    alarms_index(world);
    int posted = world->alarms->count, count = posted + world->batch.raised.count;
    AlarmEntry *sorted = memcpy(NEW(world->work, AlarmEntry, count), world->alarms->entries,
                                (size_t)posted * sizeof(AlarmEntry));
    for (int i = posted; i < count; i++) {
        const RaisedAlarm *raised = &world->batch.raised.items[i - posted];
        sorted[i] = (AlarmEntry){raised->alarm, .serial = i, .author = raised->author};
    }
    qsort(sorted, (size_t)count, sizeof(AlarmEntry), compare_for_reply);
    const AlarmEntry *last_raised = NULL;
    for (int i = 0; i < count; i++) {
        const AlarmEntry *entry = &sorted[i];
        if (entry->cleared || (last_raised && compare_subjects(last_raised, entry) == 0))
            continue;
        Alarm alarm = entry->alarm;
        if (entry->author)
            last_raised = entry;
        else if (!world->snapshot->paused)
            alarm.age = min_of(quantize(alarm.age + world->snapshot->dt), MAX_SECONDS);
        PUSH(world->work, &world->reply->alarms, alarm);
    }
}
