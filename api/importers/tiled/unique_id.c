#include "api/importers/tiled/unique_id.h"

const char *unique_id_take(Work *work, json_t *taken, const char *wanted) {
    const char *id = wanted;
    // The last suffix is remembered, so that n duplicates take O(n) time, not O(n^2).
    json_int_t number = json_integer_value(json_object_get(taken, wanted));
    for (number += number == 0; json_object_get(taken, id);)
        id = work_format(work, "%s-%lld", wanted, (long long)++number);
    json_object_set_new_nocheck(taken, id, json_null());
    json_object_set_new_nocheck(taken, wanted, json_integer(number));
    return id;
}

const char *unique_id_of_object(Work *work, const char *prefix, const TiledObject *object) {
    Vec2 at = vec2_add(object->position, (Vec2){0, 0}); // turns -0 into 0
    return object->id ? work_format(work, "%.0f", object->id)
                      : work_format(work, "%s-%.10g_%.10g", prefix, at.x, at.y);
}
