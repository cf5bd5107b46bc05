// The compact form of a cached route: its next few corners, from which the start of the route can be rebuilt
// with no search. A cursor travels in `memory`, so it is not trusted: a resumed route is tested against the
// walls as far as it will be walked.
#pragma once

#include "service/nav/routing/tangents.h"

enum { MAX_CURSOR_TURNS = 8 };

// What a cursor holds for a route from a flow field. Such a route has waypoints, and the numbers of a derived
// map's edges change with its obstacles, so the turns go by position.
typedef struct {
    Point turns[MAX_CURSOR_TURNS];
    int link; // the link that takes the goal's place: twice its index, and one more if reversed; or NONE
    double beyond_link; // the route's length
} CursorPlaces;

// In such a cursor, these stand for a turn's edge.
enum { PLACE_IS_CORNER, PLACE_IS_WAYPOINT };

typedef struct {
    int turns[MAX_CURSOR_TURNS]; // twice the corner's edge, and one more if the corner is on the left
    int count;
    bool reaches_goal;    // the goal follows the last turn
    bool is_partial;      // the route ends short of its goal
    Vec2 came_from;       // the start of the present leg, relative to its end
    double rest;          // the route's length beyond the first turn
    CursorPlaces *places; // or NULL
} RouteCursor;

// `turns` starts a route that is `length` long, and its last turn is the goal if `has_goal`. Only the
// cursor's `places` must be set. Returns false if no cursor can resume the route.
bool route_cursor_of(const Map *map, const TurnList *turns, double radius, double length, bool has_goal,
                     RouteCursor *cursor);

// The state of a body that wants to resume its route.
typedef struct {
    Point from, goal;
    Vec2 planned_goal; // where the goal was when the route was found
    double run;        // the route will be walked at most this far
    double room;       // no wall is nearer to `from` than this
    double max_offset; // how far `from` may be off the cursor's leg
    // On a navmesh: where `from` is, and whether that is sure to be on the floor that the cursor was last on.
    Spot spot;
    bool keeps_floor;
    double rounding;     // how far `memory` may have moved the cursor's places
    bool may_end_in_run; // the goal need not be beyond the run
} ResumeQuery;

// Drops the turns that the body has passed, and lists the route's points as far as the first
// turn beyond the run. Unless the goal comes next, the last point is in the route's onward direction, at the
// distance of the route's end. Returns false if the cursor is no longer valid.
bool route_cursor_resume(Work *work, const Map *map, double radius, RouteCursor *cursor,
                         const ResumeQuery *resume, PointList *points);
