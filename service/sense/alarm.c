#include "service/sense/alarm.h"

#include "service/base/hash.h"
#include "service/sense/alarm_search.h"
#include "service/sense/stance.h"
#include "service/sense/target.h"

#include <stdlib.h>

// In microseconds. A game may round an alarm's age by keeping it in a float.
enum { AGE_SLACK = 1000 };

// A bloc with more alarms than this gets a spatial index of them.
enum { FEW_ALARMS = 64 };

// How many different targets an alarm's key can tell apart.
enum { SUBJECTS = 1 << 14 };

typedef struct {
    Alarm alarm;
    uint64_t key;
    int serial;
    const Entity *author; // NULL for a posted alarm
    atomic_bool cleared;
} AlarmEntry;

// An alarm has one of these for each bloc of teams that shares it.
typedef struct {
    uint64_t bloc;
    AlarmEntry *entry;
    int count;                 // in the bloc's first: how many alarms the bloc has
    const AlarmSearch *search; // likewise; NULL for a few
} SharedAlarm;

struct AlarmIndex {
    AlarmEntry *entries; // the posted alarms that have not ended
    int count;
    LIST(SharedAlarm) shared; // sorted by bloc, and then newest first
    HelpIndex help;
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
    int order = compare_keys(left, right);
    if (order)
        return order;
    const AlarmEntry *a = ((const SharedAlarm *)left)->entry, *b = ((const SharedAlarm *)right)->entry;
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

// Allies share an alarm, unless it is about a body on their own side.
static void share(World *world, AlarmIndex *index, AlarmEntry *entry, KeyList *blocs) {
    uint64_t team = world_team(entry->alarm.team);
    PUSH(world->work, &index->shared, (SharedAlarm){relations_bloc(world, team), .entry = entry});
    relations_list_allied_blocs(world, team, blocs);
    const Entity *subject = blocs->count > 0 ? world_find(world, entry->alarm.target) : NULL;
    for (int i = 0; i < blocs->count; i++)
        if (!subject || relations_stance(world, blocs->items[i], subject->team) != STANCE_ALLY)
            PUSH(world->work, &index->shared, (SharedAlarm){blocs->items[i], .entry = entry});
}

static const AlarmSearch *search_of(World *world, const SharedAlarm *bloc) {
    Box *boxes = NEW(world->work, Box, bloc->count);
    Sortable *keys = NEW(world->work, Sortable, bloc->count);
    for (int i = 0; i < bloc->count; i++) {
        const Alarm *alarm = &bloc[i].entry->alarm;
        Vec2 at = ground_of(world->map->plane, alarm->position);
        double everywhere = 8 * MAX_COORDINATE;
        boxes[i] = box_grown((Box){at, at},
                             alarm->radius > 0 ? min_of(alarm->radius + TOLERANCE, everywhere) : everywhere);
        keys[i] = (Sortable){bloc[i].entry->key, i};
    }
    return alarm_search_new(world->work, boxes, keys, bloc->count);
}

static void index_blocs(World *world, SharedAlarm *all, int count) {
    for (SharedAlarm *first = all; first < all + count; first += first->count) {
        while (first + first->count < all + count && first[first->count].bloc == first->bloc)
            first->count++;
        first->search = first->count > FEW_ALARMS ? search_of(world, first) : NULL;
    }
}

void alarms_index(World *world) {
    if (world->alarms)
        return;
    const Alarm *posted = world->snapshot->alarms;
    AlarmIndex *index = world->alarms = NEW(world->work, AlarmIndex, 1);
    index->entries = NEW(world->work, AlarmEntry, world->snapshot->alarm_count);
    KeyList blocs = {0};
    for (int i = 0; i < world->snapshot->alarm_count; i++) {
        if (has_ended(world, &posted[i]))
            continue;
        AlarmEntry *entry = &index->entries[index->count++];
        *entry = (AlarmEntry){posted[i], key_of(&posted[i]), .serial = i};
        share(world, index, entry, &blocs);
        help_add_alarm(world, &index->help, &posted[i]);
    }
    if (index->shared.count > 0) {
        qsort(index->shared.items, (size_t)index->shared.count, sizeof(SharedAlarm), compare_by_age);
        index_blocs(world, index->shared.items, index->shared.count);
    }
    help_finish_index(world, &index->help);
}

// Returns the newest posted alarm that the agent's team shares, which the others follow; NULL if there is
// none.
static const SharedAlarm *bloc_of(const Agent *agent) {
    alarms_index(agent->world);
    const SharedAlarm *all = agent->world->alarms->shared.items;
    int count = agent->world->alarms->shared.count, low = 0;
    uint64_t bloc = relations_bloc(agent->world, agent->self->team);
    work_spend(agent->world->work, 2);
    for (int high = count; low < high;) {
        int middle = (low + high) / 2;
        if (all[middle].bloc < bloc)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && all[low].bloc == bloc ? &all[low] : NULL;
}

static bool reaches(const Alarm *alarm, const Agent *agent) {
    return alarm->radius == 0 || vec3_distance(alarm->position, agent_position(agent)) <= alarm->radius;
}

// Asks for an alarm that reaches the agent, or has the query's key.
typedef struct {
    AlarmQuery query;
    const Agent *agent;
    const SharedAlarm *bloc;
    int first_tied;       // from here on, alarms are as old as the one last handled
    uint64_t handled_key; // and those count only with a higher key than this
} UnhandledQuery;

static bool is_unhandled(const AlarmQuery *query, int item) {
    const UnhandledQuery *own = (const UnhandledQuery *)query;
    const AlarmEntry *entry = own->bloc[item].entry;
    return (item < own->first_tied || entry->key > own->handled_key) &&
           (reaches(&entry->alarm, own->agent) || entry->key == query->key);
}

// Returns how many of the bloc's alarms are younger than that.
static int count_younger(const SharedAlarm *bloc, Duration age) {
    int low = 0;
    for (int high = bloc->count; low < high;) {
        int middle = (low + high) / 2;
        if (duration_of(bloc[middle].entry->alarm.age) < age)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static UnhandledQuery query_for_any(const Agent *agent, const SharedAlarm *bloc) {
    return (UnhandledQuery){{agent_ground_of(agent, agent_position(agent)), 0, bloc->count, is_unhandled},
                            agent,
                            bloc,
                            .first_tied = bloc->count};
}

void alarm_sense(Agent *agent) {
    AlarmMemory before = agent->memory.alarm, *now = &agent->memory.alarm;
    Duration slack = agent->world->dt / 2 < AGE_SLACK ? agent->world->dt / 2 : AGE_SLACK;
    *now = (AlarmMemory){.handled_age = NEVER};
    const SharedAlarm *bloc = bloc_of(agent);
    if (!bloc)
        return;
    UnhandledQuery own = query_for_any(agent, bloc);
    own.query.key = before.followed_key;
    if (before.handled_age != NEVER) {
        own.first_tied = count_younger(bloc, before.handled_age - slack);
        own.handled_key = before.handled_key;
        own.query.end =
            before.handled_key ? count_younger(bloc, before.handled_age + slack + 1) : own.first_tied;
    }
    // Take this alarm's own age from here on, so that the agent's clock cannot drift from the game's.
    if (own.first_tied < bloc->count) {
        now->handled_age = duration_of(bloc[own.first_tied].entry->alarm.age);
        now->handled_key = own.first_tied < own.query.end ? before.handled_key : 0;
    }
    int found =
        agent->sense.alarm ? own.query.end : alarm_search_first(agent->world->work, bloc->search, &own.query);
    if (found == own.query.end)
        return;
    const AlarmEntry *entry = bloc[found].entry;
    agent->sense.alarm = &agent->world->snapshot->alarms[entry->serial];
    now->followed_key = entry->alarm.radius > 0 ? entry->key : 0;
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
    const SharedAlarm *bloc = bloc_of(agent);
    if (!bloc)
        return false;
    UnhandledQuery any = query_for_any(agent, bloc);
    return alarm_search_first(agent->world->work, bloc->search, &any.query) < bloc->count;
}

const PostedCall *alarm_call_for_help(Agent *agent, const Entity *about) {
    alarms_index(agent->world);
    const HelpIndex *help = &agent->world->alarms->help;
    return help->calls.count > 0 ? help_best(agent, help, about) : NULL;
}

// An alarm names an enemy, so that it ends with that enemy.
static const char *id_if_enemy(const Agent *agent, const Entity *entity) {
    return stance_is_living_enemy(agent, entity) ? entity->body->id : NULL;
}

// Sets what the alarm is about, and where. Returns false if the agent has nothing to report.
static bool describe(Agent *agent, const Subject *centre, Alarm *alarm) {
    const Memory *memory = &agent->memory;
    if (centre) {
        alarm->target = id_if_enemy(agent, centre->entity);
        alarm->position = centre->position;
        return centre->exists;
    }
    if (target_is_alive(agent)) {
        alarm->target = memory->target.id;
        alarm->position = memory->target.known_at;
        return true;
    }
    uint64_t source = memory->clue.source;
    alarm->target = id_if_enemy(agent, source ? world_find_key(agent->world, source) : NULL);
    alarm->position = memory->clue.position;
    return memory->clue.kind != CLUE_NONE;
}

// With no centre, a call reaches those round the caller too: a pack that is shot at from afar is nowhere near
// the target.
static void add_call(Agent *agent, const Subject *centre, Alarm *alarm) {
    const TargetMemory *target = &agent->memory.target;
    HelpCall call = {centre ? centre->position : agent_position(agent), alarm->radius, !centre,
                     target->known_at, target_age(agent)};
    alarm->target = target->id;
    alarm->memory = help_pack(agent->world->work, &call, 1);
}

bool alarm_raise(Agent *agent, double radius, const Subject *centre, bool assists) {
    Alarm alarm = {world_team_name(agent->self->body), .radius = radius};
    if (!describe(agent, centre, &alarm))
        return false;
    if (agent->world->batch.raised.count == MAX_EVENTS)
        work_abort(agent->world->work, WORK_PAST_OUTPUT_LIMIT);
    if (assists && target_is_alive(agent))
        add_call(agent, centre, &alarm);
    PUSH(agent->world->work, &agent->world->batch.raised, (RaisedAlarm){alarm, agent->self});
    agent->sense.raised_alarm |= reaches(&alarm, agent);
    return true;
}

// Also clears the alarm that was just handled, since a wall may have kept the agent outside its radius.
void alarm_clear(Agent *agent) {
    const SharedAlarm *bloc = agent->sense.cleared_alarms ? NULL : bloc_of(agent);
    for (int i = 0; bloc && i < bloc->count; i++, work_spend(agent->world->work, 2))
        if (reaches(&bloc[i].entry->alarm, agent) || bloc[i].entry->key == agent->memory.alarm.handled_key)
            atomic_store_explicit(&bloc[i].entry->cleared, true, memory_order_relaxed);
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

// The first of the alarms that were raised about one target stands for all, so it carries all of their calls.
static Bytes merge_calls(Work *work, const AlarmEntry *first, const AlarmEntry *end) {
    HelpCall calls[MAX_CALLS], call;
    int count = 0;
    for (const AlarmEntry *entry = first;
         entry < end && entry->author && count < MAX_CALLS && compare_subjects(first, entry) == 0; entry++)
        if (help_unpack(entry->alarm.memory, &call, 1) > 0)
            count = help_merge(calls, count, call);
    return count > 0 ? help_pack(work, calls, count) : (Bytes){0};
}

static Alarm aged(const World *world, Alarm alarm) {
    HelpCall call;
    if (help_unpack(alarm.memory, &call, 1) > 0)
        alarm.memory = (Bytes){0};
    alarm.age = min_of(quantize(alarm.age + world->snapshot->dt), MAX_SECONDS);
    return alarm;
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
        if (entry->author) {
            last_raised = entry;
            alarm.memory = merge_calls(world->work, entry, sorted + count);
        } else if (!world->snapshot->paused) {
            alarm = aged(world, alarm);
        }
        PUSH(world->work, &world->reply->alarms, alarm);
    }
}
