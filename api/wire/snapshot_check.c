#include "api/wire/snapshot_check.h"

#include <stdlib.h>

// Objects with one id stay in their order, so the later of two is the one that is refused.
static int compare_ids(const void *a, const void *b) {
    const Object *first = *(const Object *const *)a, *second = *(const Object *const *)b;
    int order = strcmp(first->id, second->id);
    return order ? order : (first > second) - (first < second);
}

void snapshot_check_objects(Faults *faults, const JsonPath *list, const Object *objects, int count) {
    if (count < 2)
        return;
    const Object **sorted = NEW(faults->work, const Object *, count);
    for (int i = 0; i < count; i++)
        sorted[i] = &objects[i];
    qsort(sorted, (size_t)count, sizeof *sorted, compare_ids);
    for (int i = 1; i < count; i++)
        if (strcmp(sorted[i - 1]->id, sorted[i]->id) == 0) {
            REFUSE(faults, AT_KEY(AT_INDEX(list, sorted[i] - objects), "id"), "duplicate",
                   "the id %s is used twice in \"%s\"", faults_quote(faults, sorted[i]->id), list->key);
            return;
        }
}

static void check_teams(Faults *faults, const JsonPath *path, const Relation *relation) {
    const char *const *teams = relation->teams;
    if (relation->team_count != 2)
        REFUSE(faults, path, "out_of_range", "a relation has two teams, not %d", relation->team_count);
    else if (!*teams[0] || !*teams[1])
        REFUSE(faults, AT_INDEX(path, *teams[0] ? 1 : 0), "required", "a team's name may not be empty");
    else if (strcmp(teams[0], teams[1]) == 0)
        REFUSE(faults, AT_INDEX(path, 1), "duplicate",
               "a relation has two different teams; the bodies of %s are always allies",
               faults_quote(faults, teams[0]));
}

void snapshot_check_relations(Faults *faults, const JsonPath *list, const Relation *relations, int count) {
    for (int i = 0; i < count; i++)
        check_teams(faults, AT_KEY(AT_INDEX(list, i), "teams"), &relations[i]);
}
