#include "service/nav/carve/derive.h"

// Carving is not written yet: this only lets callers link.
const Map *map_derive(Work *work, const Map *stored, const Obstacle *obstacles, int count, bool for_flyer) {
    (void)work, (void)obstacles, (void)count, (void)for_flyer;
    return stored;
}
