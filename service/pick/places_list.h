// The list of places for one pick, as the files that fill it see it. An item is a place, or a group of places
// that have not been worked out yet.
#pragma once

#include "service/nav/visible_region.h"
#include "service/pick/place_query.h"
#include "service/tick/agent.h"

typedef struct PlaceSource PlaceSource;

// What an item is made from. Each kind of group gives the numbers its own meaning.
struct PlaceSource {
    void (*expand)(PlaceList *list, PlaceSource source); // NULL for a place
    int index;
    double from, to;
};

typedef enum { FIT_UNKNOWN, FIT_YES, FIT_NO } Fit;

typedef struct {
    Extent extent;
    PlaceSource source;
    Fit fit;
    double route; // NAN until it is asked for
} PlaceItem;

typedef struct {
    PlaceLooker given;
    Spot eye;
    Point level_eye; // only on a raw level
    VisibleRegion region;
} Looker;

typedef struct {
    ShadowEdge edge;
    const Looker *looker;
} LookersEdge;

// A place whose route is known to be longer than the straight line.
typedef struct {
    Spot spot;
    double least_route;
} Detoured;

struct PlaceScratch {
    Agent *agent;
    Work *work;
    Point centre;
    double range;
    double altitude;   // a flyer's, which does not count toward the range
    Box bounds;        // round the floor that is in range
    Span heights;      // of the floor that is in range
    double spacing;    // of the lattice
    double size;       // the body's radius, which is never 0
    double inset;      // how far a place keeps from walls
    double wall_reach; // how far from a wall the places that it gives can be
    Looker lookers[MAX_LOOKERS];
    int looker_count;
    int place_count; // of the items
    LIST(PlaceItem) items;
    LIST(LookersEdge) edges;
    LIST(Detoured) detours;
    LIST(Segment) walls;
    LIST(Span) spans;
    PointList floors;
};

// Both leave out what is out of range.
void place_list_add(PlaceList *list, Point point, Fit fit);
void place_list_add_group(PlaceList *list, Box box, PlaceSource source);

// Adds a place at that point of the ground. On a navmesh, it adds one for each storey there.
void place_list_add_on_floors(PlaceList *list, Vec2 at, Fit fit);

// It is never so on a navmesh. `triangle` is that of a point near by, or NONE, and becomes this point's.
bool place_list_is_in_wall(PlaceList *list, Vec2 at, int *triangle);

// Whether a looker that rules places out surely sees the point, or a body anywhere along the wall.
bool place_list_rules_out_point(const PlaceList *list, Vec2 at);
bool place_list_rules_out_wall(const PlaceList *list, const Wall *wall);

bool place_list_reaches(const PlaceList *list, Box box);

// Returns the least power of two that is at least `least`.
double place_list_round_spacing(double least);

static inline Point place_item_point(const PlaceItem *item) {
    return (Point){item->extent.box.low, item->extent.heights.enter};
}
