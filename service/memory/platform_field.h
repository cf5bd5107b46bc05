// The field of `memory` for a platformer. Only fields.c includes this file.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

enum { PLATFORM_PLACES = 9, PLATFORM_ROUGH_PLACES = 4 };

// The first number says which of the other parts follow.
FIELD(platform) {
    PlatformMemory *own = &memory->platform;
    uint64_t parts = serialize_number(
        stream, ((uint64_t)own->stance * 2 + (own->plan_key != 0)) * 2 + (own->target_airborne_for > 0),
        4 * STANCES - 1);
    stream->is_omitted = !is_reading(stream) && parts == 0;
    own->stance = (Stance)(parts / 4);
    if (parts & 2) {
        SERIALIZE_INT(stream, own->plan_key, MAX_PLAN_KEY);
        SERIALIZE_INT(stream, own->plan_edge, INT32_MAX);
    }
    if (parts & 1) {
        serialize_duration(stream, &own->target_airborne_for);
        serialize_decimal(stream, &own->target_ground.x, PLATFORM_ROUGH_PLACES);
        serialize_decimal(stream, &own->target_ground.y, PLATFORM_ROUGH_PLACES);
    }
    if (stance_is_airborne(own->stance))
        serialize_decimal(stream, &own->seconds, PLATFORM_PLACES);
    if (stance_is_on_arc(own->stance)) {
        double *numbers[] = {&own->arc.from.x, &own->arc.from.y, &own->arc.to.x, &own->arc.to.y,
                             &own->arc.rise};
        for (int i = 0; i < COUNT_OF(numbers); i++)
            serialize_decimal(stream, numbers[i], PLATFORM_PLACES);
    }
    own->seconds = fabs(own->seconds);
    own->arc.rise = fabs(own->arc.rise);
}
