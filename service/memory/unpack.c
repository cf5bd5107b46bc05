// `memory` into a mind. It comes from outside, so every number is checked against its range as it is read.
#include "service/base/hash.h"
#include "service/brain/node.h"
#include "service/memory/fields.h"
#include "service/memory/record.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    Work *work;
    const Monster *monster;
    Mind *mind;
} Recall;

void mind_begin(Work *work, const Monster *monster, Vec3 home, Mind *mind) {
    mind->home = home;
    mind->facing = mind->aim = (Vec2){1, 0};
    mind->ready_in = NEW(work, Duration, monster->skill_count);
    mind->alarm.looked_into = NEVER;
}

Mind mind_new(Work *work, const Monster *monster, Vec3 home) {
    Mind mind = {0};
    mind_begin(work, monster, home, &mind);
    return mind;
}

int mind_compare_keys(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static Duration take_duration(RecordReader *field) {
    return (Duration)record_take_number(field, MAX_DURATION);
}

static Duration take_round(RecordReader *field) {
    return record_to_round(field, record_take_number(field, UINT64_MAX), MAX_DURATION);
}

static uint32_t take_key(RecordReader *field) {
    return (uint32_t)record_take_number(field, UINT32_MAX);
}

static uint64_t take_wide_key(RecordReader *field) {
    return record_take_number(field, MAX_WIDE_KEY);
}

static Tally take_tally(RecordReader *field) {
    uint64_t key = take_wide_key(field);
    return (Tally){key, .value = record_take_real(field)};
}

static double take_way(RecordReader *field, const Monster *monster) {
    return (double)record_take_number(field, (uint64_t)1 << 53) * monster_size(monster) / PARTS_OF_SIZE;
}

// NULL if an edit has taken the skill away.
static const Skill *take_skill(RecordReader *field, const Monster *monster) {
    uint32_t key = take_key(field);
    for (int i = 0; i < monster->skill_count; i++)
        if (monster->skills[i].key == key)
            return &monster->skills[i];
    return NULL;
}

// NONE if an edit has taken the node away.
static int take_keyed_node(RecordReader *field, const Monster *monster) {
    NodeKey key = {.key = take_key(field)};
    const NodeKey *found =
        bsearch(&key, monster->node_keys, (size_t)monster->node_key_count, sizeof *found, compare_node_keys);
    return found ? found->node : NONE;
}

// Nodes that go by their place mean nothing after an edit.
static bool has_same_brain(const Recall *recall) {
    return recall->mind->brain.monster == recall->monster->key;
}

// NULL for none.
static Activity *take_activity_node(const Recall *recall, RecordReader *field) {
    const Monster *monster = recall->monster;
    int code = (int)record_take_number(field, STATUSES * ((uint64_t)monster->node_count + 1) - 1);
    int node = code / STATUSES - 1;
    if (node == NONE)
        return NULL;
    Activity *activity = progress_put_branch(recall->work, &recall->mind->brain, monster->nodes, node);
    activity->status = code % STATUSES;
    Role role = monster->nodes[node].type->role;
    *field->damaged |= role == ROLE_INSTANT || (role == ROLE_COMPOSITE && activity->status != STATUS_RUNNING);
    return activity;
}

static void take_tip_before_edit(Activity *tip, RecordReader *field) {
    int code = (int)record_take_number(field, INT32_MAX);
    if (code < STATUSES || code % STATUSES != STATUS_RUNNING)
        return;
    tip->node = code / STATUSES - 1;
    record_take_signed(field, MAX_DURATION); // think_in
    take_duration(field);                    // spare
    tip->clock = take_duration(field);
}

static void take_brain(const Recall *recall, RecordReader *field) {
    Progress *brain = &recall->mind->brain;
    *field->damaged |= brain->monster != 0;
    brain->monster = take_key(field);
    if (!has_same_brain(recall)) {
        take_tip_before_edit(&brain->before_edit, field);
        return;
    }
    Activity *tip = take_activity_node(recall, field);
    brain->think_in = record_take_signed(field, MAX_DURATION);
    if (tip) {
        tip->spare = take_duration(field) - 1;
        tip->clock = take_duration(field);
    }
}

static void take_activity(const Recall *recall, RecordReader *field) {
    Activity *activity = has_same_brain(recall) ? take_activity_node(recall, field) : NULL;
    if (!activity)
        return;
    uint64_t spare = record_take_number(field, UINT64_MAX);
    activity->spare = spare ? record_to_round(field, spare - 1, MAX_DURATION) : NEVER;
    activity->clock = take_round(field);
    activity->time_left = record_take_signed(field, MAX_DURATION);
    activity->has_goal = record_take_number(field, 1);
    activity->goal.x = record_take_decimal(field, MAX_COORDINATE);
    activity->goal.y = record_take_decimal(field, MAX_COORDINATE);
}

static void take_state(const Recall *recall, RecordReader *field) {
    int child = take_keyed_node(field, recall->monster);
    if (child == NONE || !node_is_state(recall->monster->nodes, child))
        return;
    Note *state = notes_put(recall->work, &recall->mind->brain.states, recall->monster->nodes[child].parent);
    state->child = child;
    state->time = take_round(field);
    state->result = (Status)record_take_number(field, STATUS_FAILURE);
}

static void take_watch(const Recall *recall, RecordReader *field) {
    int child = has_same_brain(recall)
                    ? (int)record_take_number(field, (uint64_t)recall->monster->node_count - 1)
                    : 0;
    if (child == 0)
        return;
    Note *watch = notes_put(recall->work, &recall->mind->brain.watches, recall->monster->nodes[child].parent);
    watch->child = child;
    watch->result = record_take_number(field, 1) ? STATUS_SUCCESS : STATUS_FAILURE;
}

static void take_node_cooldown(const Recall *recall, RecordReader *field) {
    int node = take_keyed_node(field, recall->monster);
    if (node != NONE && recall->monster->nodes[node].cooldown.count > 0)
        notes_put(recall->work, &recall->mind->brain.cooldowns, node)->time =
            record_take_signed(field, MAX_DURATION);
}

static void take_running_skill(const Recall *recall, RecordReader *field) {
    SkillMind *skill = &recall->mind->skill;
    skill->running = take_skill(field, recall->monster);
    skill->elapsed = take_duration(field);
    skill->landed = record_take_number(field, 1);
    skill->aim = record_take_direction(field);
    while (field->next < field->end && skill->touched.count < MAX_TOUCHED)
        PUSH(recall->work, &skill->touched, take_wide_key(field));
}

static void take_cooldown(const Recall *recall, RecordReader *field) {
    const Skill *skill = take_skill(field, recall->monster);
    if (skill)
        recall->mind->ready_in[skill - recall->monster->skills] = record_take_signed(field, MAX_DURATION);
}

static void take_facing(const Monster *monster, Mind *mind, RecordReader *field) {
    uint64_t facing = record_take_number(field, UINT64_MAX);
    mind->facing = record_to_direction(field, facing);
    uint64_t aim = record_take_number(field, UINT64_MAX);
    mind->aim = aim ? record_to_direction(field, aim ^ facing) : mind->facing;
    Gait *gait = &mind->gait;
    gait->velocity = record_take_velocity(field, facing);
    gait->way_left = take_way(field, monster);
    uint64_t code = record_take_number(field, (MAX_DURATION / MILLISECOND + 1) * TACKS * 2 - 1);
    gait->jostled = code % 2;
    gait->tack = (Tack)(code / 2 % TACKS);
    gait->held_up = (Duration)(code / 2 / TACKS) * MILLISECOND;
    code = record_take_number(field, (MOST_WEDGED + 1) * (HEADINGS + 1) - 1);
    gait->heading = (int)(code % (HEADINGS + 1));
    gait->wedged = (int)(code / (HEADINGS + 1));
    gait->wedged_at = take_way(field, monster);
}

static void take_itinerary(const Monster *monster, Itinerary *itinerary, RecordReader *field) {
    Bookmark *mark = &itinerary->mark;
    double part = monster_size(monster) / PARTS_OF_LINE;
    itinerary->key = (uint32_t)record_take_number(field, MAX_ITINERARY_KEY);
    mark->came_from.x = part * (double)record_take_signed(field, (int64_t)1 << 53);
    mark->came_from.y = part * (double)record_take_signed(field, (int64_t)1 << 53);
    uint64_t code = record_take_number(field, (uint64_t)INT_MAX * ITINERARY_FLAGS);
    mark->exit = (int)(code / ITINERARY_FLAGS) - 1;
    mark->is_of_opened = code & ITINERARY_IS_OF_OPENED;
    mark->is_partial = code & ITINERARY_IS_PARTIAL;
    mark->rest = take_way(field, monster);
    mark->slant = (int)record_take_signed(field, SLANTS);
}

static void take_patrol(PatrolMind *patrol, RecordReader *field) {
    patrol->path = take_key(field);
    patrol->point = (int)record_take_number(field, INT_MAX);
    patrol->wait = take_duration(field);
    patrol->backward = record_take_number(field, 1);
    patrol->finished = record_take_number(field, 1);
    patrol->was_blocked = record_take_number(field, 1);
}

static void take_clue(Mind *mind, RecordReader *field) {
    uint64_t code = record_take_number(field, 2 * CLUE_IS_AT_TARGET - 1);
    mind->clue.kind = code % CLUE_KINDS;
    mind->clue.age = take_round(field);
    mind->clue.source = take_wide_key(field);
    mind->clue.place = code & CLUE_IS_AT_TARGET ? mind->target.known_at : record_take_place(field);
    if ((code & CLUE_IS_OF_TARGET) && mind->target.id)
        mind->clue.source = hash_wide_key(mind->target.id);
}

static void take_target_place(TargetMind *target, RecordReader *field) {
    target->known_at = record_take_place(field);
    target->unseen_for = take_duration(field);
    int code = (int)record_take_number(field, 2 * (MOST_SIGHTINGS | 1) + 1);
    target->known_by_hit = code % 2;
    target->sightings = (code / 2) ^ 1;
    target->detour = take_duration(field);
}

static void take_leash(LeashMind *leash, RecordReader *field) {
    leash->has_anchor = true;
    leash->anchor = record_take_place(field);
    leash->attached = record_take_number(field, 1);
    leash->slack = record_take_decimal(field, MAX_COORDINATE);
    leash->limit = record_take_decimal(field, MAX_COORDINATE);
    leash->quiet_for = take_round(field);
}

static void take_attacker(const Recall *recall, RecordReader *field) {
    const TargetMind *target = &recall->mind->target;
    Attacker attacker = {.age = take_round(field)};
    attacker.key = take_wide_key(field);
    attacker.place = record_take_place(field);
    if (attacker.key == 0 && target->id)
        attacker = (Attacker){hash_wide_key(target->id), target->known_at, .age = attacker.age};
    if (recall->mind->attackers.count < MAX_ATTACKERS)
        PUSH(recall->work, &recall->mind->attackers, attacker);
}

static void take_field(const Recall *recall, unsigned tag, RecordReader *field) {
    Mind *mind = recall->mind;
    switch (tag) {
    case TAG_HOME: mind->home = record_take_place(field); break;
    case TAG_FACING: take_facing(recall->monster, mind, field); break;
    case TAG_BRAIN: take_brain(recall, field); break;
    case TAG_TARGET_ID: mind->target.id = record_take_text(recall->work, field, MAX_ID_BYTES); break;
    case TAG_TARGET_PLACE: take_target_place(&mind->target, field); break;
    case TAG_LEASH: take_leash(&mind->leash, field); break;
    case TAG_LEASH_BLOCKED:
        mind->leash.blocked = true;
        mind->leash.blocked_at = record_take_place(field);
        break;
    case TAG_ATTACKER: take_attacker(recall, field); break;
    case TAG_PEACE: mind->at_peace_for = take_round(field); break;
    case TAG_GLOBALS:
        mind->globals.digest = take_key(field);
        mind->globals.written = record_take_number(field, UINT64_MAX);
        break;
    case TAG_SKILL: take_running_skill(recall, field); break;
    case TAG_AIMING: mind->skill.aiming = (Aiming)record_take_number(field, AIMING_TO_FIRE); break;
    case TAG_COOLDOWN: take_cooldown(recall, field); break;
    case TAG_PATROL: take_patrol(&mind->patrol, field); break;
    case TAG_DEATH:
        mind->death.dead = true;
        mind->death.dead_for = take_duration(field);
        mind->death.despawned = record_take_number(field, 1);
        break;
    case TAG_DRAWS: mind->draws = record_take_number(field, UINT64_MAX); break;
    case TAG_ACTIVITY: take_activity(recall, field); break;
    case TAG_STATE: take_state(recall, field); break;
    case TAG_CLUE: take_clue(mind, field); break;
    case TAG_HURT:
        mind->hurt.knows_hp = true;
        mind->hurt.hp = record_take_real(field);
        mind->hurt.since_think = record_take_number(field, 1);
        break;
    case TAG_WATCH: take_watch(recall, field); break;
    case TAG_NODE_COOLDOWN: take_node_cooldown(recall, field); break;
    case TAG_VARIABLE: PUSH(recall->work, &mind->variables, take_tally(field)); break;
    case TAG_GRUDGE:
        if (recall->monster->prefers == PREFER_THREAT && mind->grudges.count < MAX_GRUDGES)
            PUSH(recall->work, &mind->grudges, take_tally(field));
        break;
    case TAG_ALARM:
        mind->alarm.looked_into = (Duration)record_take_number(field, MAX_DURATION + 1) - 1;
        mind->alarm.heeded = take_wide_key(field);
        mind->alarm.last_looked_into = take_wide_key(field);
        break;
    case TAG_TARGET_HP:
        mind->target.hp = record_take_real(field);
        mind->target.max_hp = record_take_real(field);
        break;
    case TAG_ITINERARY: take_itinerary(recall->monster, &mind->itinerary, field); break;
    default: break;
    }
}

// Only under a node that runs all of its children can the running nodes branch.
static bool is_one_tree(const Progress *brain, const Node *nodes) {
    for (int i = 1; i < brain->running.count; i++) {
        int parent = nodes[brain->running.items[i].node].parent;
        if (parent != brain->running.items[i - 1].node && !(nodes[parent].type->traits & RUNS_ALL))
            return false;
    }
    return true;
}

static bool are_in_order(const TallyList *variables) {
    for (int i = 1; i < variables->count; i++)
        if (variables->items[i].key < variables->items[i - 1].key)
            return false;
    return true;
}

bool mind_unpack(Work *work, const Monster *monster, Bytes memory, Mind *mind) {
    bool damaged;
    RecordReader record = record_open(memory, &damaged), field;
    for (unsigned tag; record_next_field(&record, &tag, &field);)
        take_field(&(Recall){work, monster, mind}, tag, &field);
    mind->leash.attached |= mind->leash.has_anchor && mind->target.id;
    if (!are_in_order(&mind->variables))
        qsort(mind->variables.items, (size_t)mind->variables.count, sizeof(Tally), mind_compare_keys);
    return !damaged && is_one_tree(&mind->brain, monster->nodes);
}
