// The field of `memory` for a platformer. Only fields.c includes this file.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

FIELD(platform) {
    stream->is_omitted = !is_reading(stream) && !memory->platform.is_airborne;
    serialize_bool(stream, &memory->platform.is_airborne);
}
