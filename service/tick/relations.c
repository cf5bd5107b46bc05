#include "service/tick/relations.h"

#include "service/base/hash.h"

#include <stdlib.h>

// One direction of a relation.
typedef struct {
    uint64_t team, other;
    TeamStance stance;
    int serial;
} Pair;

// A team that has an ally or a neutral. Its pairs are consecutive.
typedef struct {
    uint64_t team, bloc;
    uint64_t digest; // of its stance to every team, itself included
    int first, end;
} Row;

struct Relations {
    Pair *pairs; // sorted; none is of enemies
    Row *rows;   // sorted by team
    int row_count;
};

// Of two entries for the same teams, the later comes first.
static int compare_pairs(const void *left, const void *right) {
    const Pair *a = left, *b = right;
    return a->team != b->team     ? compare_keys(&a->team, &b->team)
           : a->other != b->other ? compare_keys(&a->other, &b->other)
                                  : b->serial - a->serial;
}

static int compare_teams(const void *left, const void *right) {
    return compare_keys(&((const Row *)left)->team, &((const Row *)right)->team);
}

static int compare_digests(const void *left, const void *right) {
    const Row *a = left, *b = right;
    return a->digest != b->digest ? compare_keys(&a->digest, &b->digest) : compare_teams(a, b);
}

// Returns how many pairs there are.
static int list_pairs(const Snapshot *snapshot, Pair *pairs) {
    int count = 0, kept = 0;
    for (int i = 0; i < snapshot->relation_count; i++) {
        const Relation *relation = &snapshot->relations[i];
        uint64_t one = world_team(relation->teams[0]), other = world_team(relation->teams[1]);
        if (one == other)
            continue;
        pairs[count++] = (Pair){one, other, relation->stance, i};
        pairs[count++] = (Pair){other, one, relation->stance, i};
    }
    qsort(pairs, (size_t)count, sizeof *pairs, compare_pairs);
    Pair last = {0};
    for (int i = 0; i < count; i++) {
        bool is_replaced = pairs[i].team == last.team && pairs[i].other == last.other;
        last = pairs[i];
        if (!is_replaced && last.stance != STANCE_ENEMY)
            pairs[kept++] = last;
    }
    return kept;
}

static void find_blocs(Row *rows, int count) {
    qsort(rows, (size_t)count, sizeof *rows, compare_digests);
    for (int i = 0; i < count; i++)
        rows[i].bloc = i > 0 && rows[i].digest == rows[i - 1].digest ? rows[i - 1].bloc : rows[i].team;
    qsort(rows, (size_t)count, sizeof *rows, compare_teams);
}

void relations_index(World *world) {
    int most = 2 * world->snapshot->relation_count;
    if (most == 0)
        return;
    work_spend(world->work, 16 * most);
    Pair *pairs = NEW(world->work, Pair, most);
    int count = list_pairs(world->snapshot, pairs);
    if (count == 0)
        return;
    LIST(Row) rows = {0};
    for (int i = 0; i < count; i++) {
        uint64_t team = pairs[i].team;
        if (i == 0 || team != pairs[i - 1].team)
            PUSH(world->work, &rows, (Row){team, .digest = hash_number(team, STANCE_ALLY), .first = i});
        Row *row = &rows.items[rows.count - 1];
        row->digest += hash_number(pairs[i].other, pairs[i].stance);
        row->end = i + 1;
    }
    find_blocs(rows.items, rows.count);
    world->relations = NEW(world->work, struct Relations, 1);
    *world->relations = (struct Relations){pairs, rows.items, rows.count};
}

static const Row *find_row(const struct Relations *relations, uint64_t team) {
    return bsearch(&(Row){.team = team}, relations->rows, (size_t)relations->row_count, sizeof(Row),
                   compare_teams);
}

static int compare_others(const void *left, const void *right) {
    return compare_keys(&((const Pair *)left)->other, &((const Pair *)right)->other);
}

TeamStance relations_find(const World *world, uint64_t team, uint64_t other) {
    const Row *row = find_row(world->relations, team);
    const Pair *pair = row ? bsearch(&(Pair){.other = other}, world->relations->pairs + row->first,
                                     (size_t)(row->end - row->first), sizeof *pair, compare_others)
                           : NULL;
    return pair ? pair->stance : STANCE_ENEMY;
}

uint64_t relations_find_bloc(const World *world, uint64_t team) {
    const Row *row = find_row(world->relations, team);
    return row ? row->bloc : team;
}

void relations_list_allied_blocs(const World *world, uint64_t team, KeyList *blocs) {
    const Row *row = world->relations ? find_row(world->relations, team) : NULL;
    blocs->count = 0;
    for (int i = row ? row->first : 0; row && i < row->end; i++) {
        const Pair *pair = &world->relations->pairs[i];
        work_spend(world->work, 8);
        if (pair->stance == STANCE_ALLY && pair->other != row->bloc &&
            relations_find_bloc(world, pair->other) == pair->other)
            PUSH(world->work, blocs, pair->other);
    }
}
