// A map baked in this process, as the service would bake it, but with no index yet.
#pragma once

#include "service/nav/map.h"
#include "tests/bench/maps.h"

typedef struct {
    Work work;
    const BenchMap *source;
    const Map *map;
} BakedMap;

void baked_open(BakedMap *baked, const BenchMap *source);
void baked_close(BakedMap *baked);

static inline Point place_point(Place place) {
    return (Point){{place.x, place.y}, place.height};
}
