// A hash table with chaining. Each reservation is listed under its subject's key, and under its cell of a
// uniform grid.
#include "service/pick/reservations.h"

#include "service/base/hash.h"
#include "service/pick/subject.h"
#include "service/tick/relations.h"

#include <stdlib.h>

typedef struct Reservation {
    const Entity *holder;
    Vec3 position;
    uint64_t key; // of the body or the object; 0 for a place
    const struct Reservation *next;
} Reservation;

struct Reservations {
    const Reservation **buckets;
    size_t mask;
    double cell; // at least twice any holder's width, so that a query meets four cells
};

typedef struct {
    Agent *agent;
    OwnPick *pick;
    double distance;
} Bid;

typedef LIST(Bid) BidList;

// With no relations, only teammates are allies. Each team then has buckets of its own, so that many teams may
// hold one thing.
static const Reservation **bucket_of(const Reservations *table, const Agent *agent, uint64_t key) {
    return &table->buckets[hash_number(key, agent->world->relations ? 0 : agent->self->team) & table->mask];
}

static const Reservation **bucket_at(const Reservations *table, const Agent *agent, Vec2 at) {
    double cell[] = {floor(at.x / table->cell) + 0.0, floor(at.y / table->cell) + 0.0};
    return bucket_of(table, agent, hash_numbers(cell, 2, 0));
}

// `key` is 0 for a place.
static bool has_conflict(const Reservation *held, const Agent *agent, uint64_t key, Vec3 position) {
    for (; held; held = held->next, work_spend(agent->world->work, 1)) {
        double width = max_of(agent->self->radius + held->holder->radius, TOLERANCE);
        if (held->holder != agent->self &&
            (key ? held->key == key : vec3_distance(held->position, position) < width) &&
            relations_stance(agent->world, agent->self->team, held->holder->team) == STANCE_ALLY)
            return true;
    }
    return false;
}

// A body and an object may have the same id.
static uint64_t key_of(const Subject *subject, uint64_t id_key) {
    return id_key * 2 + (id_key && subject->is_body);
}

static bool is_taken(const Reservations *table, const Agent *agent, uint64_t key, Vec3 position) {
    if (key)
        return has_conflict(*bucket_of(table, agent, key), agent, key, position);
    Vec2 at = agent_ground_of(agent, position);
    for (int i = 0; i < 4; i++) {
        Vec2 corner = {at.x + (i % 2 ? 0.5 : -0.5) * table->cell, at.y + (i < 2 ? 0.5 : -0.5) * table->cell};
        if (has_conflict(*bucket_at(table, agent, corner), agent, 0, position))
            return true;
    }
    return false;
}

bool reservations_is_taken(const Reservations *reservations, const Agent *agent, const Subject *subject) {
    return reservations->buckets &&
           is_taken(reservations, agent, key_of(subject, subject->id ? subject_key(subject) : 0),
                    subject->position);
}

static void add(Work *work, const Reservation **bucket, Reservation reservation) {
    reservation.next = *bucket;
    *bucket = COPY_TO(work, &work->arena, &reservation, 1);
}

static int compare_bids(const void *left, const void *right) {
    const Bid *a = left, *b = right;
    if (a->distance != b->distance)
        return compare_numbers(a->distance, b->distance);
    return a->agent != b->agent ? (a->agent->self > b->agent->self ? 1 : -1)
                                : (a->pick > b->pick) - (a->pick < b->pick);
}

// A skill that began on the lost pick is taken back, so it fails with no cooldown.
static void lose(Bid bid) {
    SkillMemory *skill = &bid.agent->memory.skill;
    if (skill->running && !skill->landed && skill->on >= FIRST_OWN_PICK &&
        subject_own_pick(bid.agent, skill->on) == bid.pick)
        skill->aiming = AIMING_TO_START;
    *bid.pick = (OwnPick){0};
    progress_wake(&bid.agent->memory.brain);
}

static void settle(Work *work, Reservations *table, Bid bid) {
    const Subject *subject = &bid.pick->subject;
    Reservation reservation = {bid.agent->self, subject->position, .key = key_of(subject, bid.pick->key)};
    bid.pick->is_new = false;
    if (is_taken(table, bid.agent, reservation.key, reservation.position)) {
        lose(bid);
        return;
    }
    if (reservation.key)
        add(work, bucket_of(table, bid.agent, reservation.key), reservation);
    add(work, bucket_at(table, bid.agent, agent_ground_of(bid.agent, subject->position)), reservation);
}

Reservations *reservations_settle(World *world, Agent *agents, int count) {
    Work *work = world->work;
    Reservations *table = NEW(work, Reservations, 1);
    // The agents' order does not depend on the snapshot's, and it keeps near picks together in the cache.
    BidList kept = {0}, bids = {0};
    for (Agent *agent = agents; agent < agents + count; agent++) {
        if (!agent->monster || !agent->self->alive || !(agent->monster->keeps & READS_OTHERS))
            continue;
        agent->world = world;
        table->cell = max_of(table->cell, 4 * monster_size(agent->monster));
        for (int i = 0; i < agent->monster->pick_count; i++) {
            OwnPick *pick = &agent->memory.picks.own[i];
            BidList *list = pick->is_new ? &bids : &kept;
            if (pick->is_exclusive)
                PUSH(work, list,
                     (Bid){agent, pick, vec3_distance(agent_position(agent), pick->subject.position)});
        }
    }
    int total = kept.count + bids.count;
    if (total == 0)
        return table;
    work_spend(work, 16 * (int64_t)total);
    if (bids.count > 1)
        qsort(bids.items, (size_t)bids.count, sizeof(Bid), compare_bids);
    table->mask = ((size_t)4 << (31 - __builtin_clz((unsigned)total))) - 1;
    table->buckets = NEW(work, const Reservation *, table->mask + 1);
    for (int i = 0; i < total; i++)
        settle(work, table, i < kept.count ? kept.items[i] : bids.items[i - kept.count]);
    return table;
}
