#include "api/wire/door_check.h"

#include "service/base/spelling.h"
#include "service/nav/doors.h"

#include <string.h>

static void refuse_door(Faults *faults, const JsonPath *path, const Map *map, const char *id) {
    Spelling spelling = spelling_of(id, strlen(id));
    for (int i = 0; faults->count < MAX_FAULTS && i < map->door_count + map->link_count; i++)
        spelling_offer(&spelling,
                       i < map->door_count ? map->doors[i].id : map->links[i - map->door_count].id);
    faults_add_unknown_stored(faults, path, "unknown_door", map->link_count > 0 ? "door or link" : "door", id,
                              spelling.nearest);
}

void door_check_all(Faults *faults, const JsonPath *path, const Map *map, const char *const *ids, int count) {
    for (int i = 0; i < count; i++)
        if (ids[i] && !doors_can_close(map, ids[i]))
            refuse_door(faults, AT_INDEX(path, i), map, ids[i]);
}
