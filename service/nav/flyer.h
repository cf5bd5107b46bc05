// Where a flying body fits over a navmesh or a raw level. A flyer either keeps over the floor, under a
// ceiling, or flies a course: a straight line, seen from above, that may leave the floor.
#pragma once

#include "service/nav/map.h"

typedef struct {
    Work *work;
    const Map *map;
    double radius, height; // on a raw level, no more than the level was baked for, and a step high at least
    double altitude;
    double step; // the least height above a floor at which the flyer can leave that floor
} Flyer;

Flyer flyer_of(Work *work, const Map *map, double radius, double height, double altitude);

// Returns how far above the floor the flyer can be, up to `most`, all the way between two spots of one floor.
double flyer_lift_over(const Flyer *flyer, Point from, Point to, double most);

// Returns the height nearest to `wanted` that the flyer can get to by going straight up or down.
double flyer_reach_height(const Flyer *flyer, Point from, double wanted);

// The rest are for courses. A course ends at a point of the floor, or at a point in the air that stands for
// one.

// Besides its altitude, a flyer tries a level course at each of these heights above the higher end.
enum { COURSE_LIFTS = 3 };
double flyer_course_lift(const Map *map, int index);

// Whether the flyer can get from where it is to the end. `floor` is the height of the floor that it is
// leaving.
bool flyer_has_course(const Flyer *flyer, Point from, double floor, Point end);

typedef struct {
    Vec2 at;       // a point on the course
    double height; // the height that the flyer would like there
    double climb;  // the most that it may rise or sink
} CourseStep;

// Sets `to` to a position from which the course is still open. It falls short of the step if the flyer must
// first climb or sink. Returns false if the course is blocked.
bool flyer_step_on_course(const Flyer *flyer, Point from, double floor, Point end, CourseStep step,
                          Point *to);

// For a flyer that is over no floor: finds a near point of the floor that it has a course to.
bool flyer_find_landing(const Flyer *flyer, Point from, Point *landing);
