#include "service/combat/summon_ids.h"

#include "service/base/hash.h"

#include <inttypes.h>

// A longer first id is replaced by its hash, so that the last generation's ids fit.
enum { MAX_DIGITS = 10, MAX_ROOT_BYTES = MAX_ID_BYTES - MAX_GENERATIONS * (1 + MAX_DIGITS) };

// Returns the length of the id's first `length` bytes without a final "~" and number.
static size_t without_suffix(const char *id, size_t length) {
    size_t start = length;
    while (start > 0 && id[start - 1] >= '0' && id[start - 1] <= '9')
        start--;
    return start > 0 && start < length && length - start <= MAX_DIGITS && id[start - 1] == '~' ? start - 1
                                                                                               : length;
}

Lineage summon_lineage(Work *work, const char *id) {
    size_t length = strlen(id);
    int generation = 0;
    for (size_t shorter; (shorter = without_suffix(id, length)) < length; length = shorter)
        generation++;
    const char *root = length > MAX_ROOT_BYTES ? work_format(work, "%016" PRIx64, hash_bytes(id, length, 0))
                                               : work_format(work, "%.*s", (int)length, id);
    return (Lineage){work_format(work, "%s~", root), work_format(work, "%s%s~", root, id + length),
                     generation};
}

// An agent whose memory was lost skips the ids that are still in use.
const char *summon_new_id(World *world, const Lineage *lineage, uint32_t *counter) {
    const char *id;
    do {
        work_spend(world->work, 8);
        id = work_format(world->work, "%s%" PRIu32, lineage->stem, ++*counter);
    } while (world_find(world, id));
    return id;
}

// Entities are sorted by id, so those with one prefix are together. With no `monster`, any descendant counts.
static int count_living(World *world, const char *prefix, const char *monster) {
    int low = 0, count = 0;
    for (int high = world->entity_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (strcmp(world->entities[middle].body->id, prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    size_t length = strlen(prefix);
    for (int i = low; i < world->entity_count && strncmp(world->entities[i].body->id, prefix, length) == 0;
         i++, work_spend(world->work, 1)) {
        const Body *body = world->entities[i].body;
        if (!world->entities[i].alive || !body->is_agent)
            continue;
        count += !monster || (without_suffix(body->id, strlen(body->id)) == length - 1 &&
                              strcmp(world->snapshot->agents[body->index].monster, monster) == 0);
    }
    return count;
}

int summon_count_own(World *world, const Lineage *lineage, const char *monster) {
    return count_living(world, lineage->stem, monster);
}

int summon_count_family(World *world, const Lineage *lineage) {
    return count_living(world, lineage->family, NULL);
}
