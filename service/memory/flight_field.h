// The field of `memory` for a flyer's course. Only fields.c includes this file.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

// The start only tells whether the game has moved the flyer off its course, so it need not be exact.
FIELD(flight_course) {
    FlightCourse *course = &memory->course;
    if (is_reading(stream))
        course->is_set = true;
    serialize_decimal(stream, &course->to.at.x, 9);
    serialize_decimal(stream, &course->to.at.y, 9);
    serialize_decimal(stream, &course->to.height, 9);
    serialize_decimal(stream, &course->from.at.x, 4);
    serialize_decimal(stream, &course->from.at.y, 4);
    serialize_decimal(stream, &course->from.height, 9);
    serialize_bool(stream, &course->is_link);
}
