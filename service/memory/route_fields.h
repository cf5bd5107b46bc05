// The fields of `memory` for a cached route and for a link. Only fields.c includes this file.
#pragma once

#include "service/memory/memory.h"
#include "service/memory/stream.h"

#include <limits.h>

// In halves of the monster's size.
INLINE void serialize_coarse_number(Stream *stream, double *number) {
    double unit = monster_size(stream->monster) / 2;
    double units = (double)serialize_signed(stream, llrint(*number / unit), (int64_t)1 << 53);
    if (is_reading(stream))
        *number = units * unit;
}

INLINE void serialize_coarse_offset(Stream *stream, Vec2 *offset) {
    serialize_coarse_number(stream, &offset->x);
    serialize_coarse_number(stream, &offset->y);
}

INLINE void serialize_cached_route(Stream *stream, CachedRoute *route) {
    enum { REACHES_GOAL = 1, PARTIAL = 2, GOAL_MOVES = 4, HAS_DOORS = 8, HAS_HEIGHT = 16, FLAGS = 32 };
    RouteCursor *cursor = &route->cursor;
    int code = cursor->count * FLAGS + cursor->reaches_goal * REACHES_GOAL + cursor->is_partial * PARTIAL +
               route->goal_moves * GOAL_MOVES +
               (route->doors_key != 0 || route->doors_wait != 0) * HAS_DOORS +
               (route->height != 0) * HAS_HEIGHT;
    SERIALIZE_INT(stream, route->key, MAX_ROUTE_KEY);
    SERIALIZE_INT(stream, code, (MAX_CURSOR_TURNS + 1) * FLAGS - 1);
    if (is_reading(stream)) {
        *cursor = (RouteCursor){
            .count = code / FLAGS, code & REACHES_GOAL, code & PARTIAL, .places = cursor->places};
        route->goal_moves = code & GOAL_MOVES;
    }
    serialize_coarse_offset(stream, &cursor->came_from);
    if (cursor->count > 0)
        serialize_coarse_length(stream, &cursor->rest);
    for (int i = 0; i < cursor->count; i++)
        SERIALIZE_INT(stream, cursor->turns[i], cursor->places ? 2 * PLACE_IS_WAYPOINT + 1 : INT_MAX);
    if (code & HAS_DOORS) {
        SERIALIZE_INT(stream, route->doors_key, MAX_DOORS_KEY);
        SERIALIZE_INT(stream, route->doors_wait, MAX_DOORS_WAIT);
    }
    if (code & HAS_HEIGHT)
        serialize_coarse_number(stream, &route->height);
    if ((code & GOAL_MOVES) && !cursor->places) {
        serialize_coarse_offset(stream, &route->goal);
        SERIALIZE_INT(stream, route->goal_triangle, INT_MAX);
        int change = route->last_triangle ^ route->goal_triangle;
        SERIALIZE_INT(stream, change, INT_MAX);
        if (is_reading(stream))
            route->last_triangle = change ^ route->goal_triangle;
    }
}

FIELD(cached_route) {
    if (is_reading(stream))
        memory->cached_route.cursor.places = NULL;
    serialize_cached_route(stream, &memory->cached_route);
}

// Each coordinate is stored as its difference from the last place's, which is in `units`.
INLINE void serialize_place(Stream *stream, Point *place, int64_t units[static 3], bool has_height) {
    double unit = monster_size(stream->monster) / PLACE_PARTS,
           *values[] = {&place->at.x, &place->at.y, &place->height};
    for (int i = 0; i < (has_height ? 3 : 2); i++) {
        units[i] += serialize_signed(stream, llrint(*values[i] / unit) - units[i], (int64_t)1 << 53);
        if (is_reading(stream))
            *values[i] = clamp((double)units[i] * unit, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE);
    }
}

FIELD(cached_field_route) {
    enum { STALE = 1, HAS_HEIGHTS = 2, FLAGS = 4 };
    CachedRoute *route = &memory->cached_route;
    if (is_reading(stream))
        route->cursor.places = NEW(stream->work, CursorPlaces, 1);
    CursorPlaces *places = route->cursor.places;
    serialize_cached_route(stream, route);
    bool has_heights = route->goal_moves && route->goal_height != 0;
    for (int i = 0; i < route->cursor.count; i++)
        has_heights |= places->turns[i].height != 0;
    int code = (places->link + 1) * FLAGS + route->is_stale * STALE + has_heights * HAS_HEIGHTS;
    SERIALIZE_INT(stream, code, INT_MAX);
    places->link = code / FLAGS - 1;
    route->is_stale = code & STALE;
    if (places->link != NONE)
        serialize_coarse_length(stream, &places->beyond_link);
    int64_t units[3] = {0};
    for (int i = 0; i < route->cursor.count; i++)
        serialize_place(stream, &places->turns[i], units, code & HAS_HEIGHTS);
    Point goal = {route->goal, route->goal_height};
    if (route->goal_moves)
        serialize_place(stream, &goal, units, code & HAS_HEIGHTS);
    route->goal = goal.at;
    route->goal_height = goal.height;
}

FIELD(crossing) {
    enum { PROGRESS_PLACES = 9, SPEED_PLACES = 6 };
    LinkCrossing *crossing = &memory->crossing;
    SERIALIZE_INT(stream, crossing->stage, LINK_BEHIND);
    SERIALIZE_INT(stream, crossing->index, INT_MAX);
    SERIALIZE_INT(stream, crossing->key, MAX_LINK_KEY);
    serialize_bool(stream, &crossing->is_reversed);
    serialize_round_duration(stream, &crossing->waited);
    serialize_round_duration(stream, &crossing->empty_for);
    serialize_decimal(stream, &crossing->progress, PROGRESS_PLACES);
    serialize_decimal(stream, &crossing->speed, SPEED_PLACES);
    crossing->progress = clamp(crossing->progress, 0, 1);
    crossing->speed = max_of(crossing->speed, MIN_LINK_SPEED);
}
