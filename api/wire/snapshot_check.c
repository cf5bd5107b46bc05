#include "api/wire/snapshot_check.h"

#include "api/wire/enum_words.h"

#include <stdlib.h>

// One or two names, and the index of the item that has them.
typedef struct {
    const char *first, *second;
    int index;
} Key;

static int compare_names(const Key *a, const Key *b) {
    int order = strcmp(a->first, b->first);
    return order ? order : strcmp(a->second, b->second);
}

static int compare_items(const void *a, const void *b) {
    int order = compare_names(a, b);
    return order ? order : ((const Key *)a)->index - ((const Key *)b)->index;
}

void snapshot_check_objects(Faults *faults, const JsonPath *list, const Object *objects, int count) {
    if (count < 2)
        return;
    Key *keys = NEW(faults->work, Key, count);
    for (int i = 0; i < count; i++)
        keys[i] = (Key){objects[i].id, "", i};
    qsort(keys, (size_t)count, sizeof *keys, compare_items);
    for (int i = 1; i < count; i++)
        if (compare_names(&keys[i - 1], &keys[i]) == 0) {
            REFUSE(faults, AT_KEY(AT_INDEX(list, keys[i].index), "id"), "duplicate",
                   "the id %s is used twice in \"%s\"", faults_quote(faults, keys[i].first), list->key);
            return;
        }
}

static bool check_teams(Faults *faults, const JsonPath *path, const Relation *relation) {
    const char *const *teams = relation->teams;
    if (relation->team_count != 2)
        REFUSE(faults, path, "out_of_range", "a relation has two teams, not %d", relation->team_count);
    else if (!*teams[0] || !*teams[1])
        REFUSE(faults, AT_INDEX(path, *teams[0] ? 1 : 0), "required", "a team's name may not be empty");
    else if (strcmp(teams[0], teams[1]) == 0)
        REFUSE(faults, AT_INDEX(path, 1), "duplicate",
               "a relation has two different teams; the bodies of %s are always allies",
               faults_quote(faults, teams[0]));
    else
        return true;
    return false;
}

void snapshot_check_relations(Faults *faults, const JsonPath *list, const Relation *relations, int count) {
    if (count == 0)
        return;
    Key *keys = NEW(faults->work, Key, count);
    int key_count = 0;
    for (int i = 0; i < count; i++) {
        if (!check_teams(faults, AT_KEY(AT_INDEX(list, i), "teams"), &relations[i]))
            continue;
        const char *const *teams = relations[i].teams;
        bool is_swapped = strcmp(teams[0], teams[1]) > 0;
        keys[key_count++] = (Key){teams[is_swapped], teams[!is_swapped], i};
    }
    qsort(keys, (size_t)key_count, sizeof *keys, compare_items);
    for (int i = 1; i < key_count; i++) {
        TeamStance earlier = relations[keys[i - 1].index].stance;
        if (compare_names(&keys[i - 1], &keys[i]) == 0 && relations[keys[i].index].stance != earlier)
            REFUSE(faults, AT_KEY(AT_INDEX(list, keys[i].index), "stance"), "conflict",
                   "relation %d already gives %s and %s the stance \"%s\"", keys[i - 1].index,
                   faults_quote(faults, keys[i].first), faults_quote(faults, keys[i].second),
                   STANCE_WORDS[earlier]);
    }
}
