// Off-mesh links: jumps, ladders, teleporters and the like, which join two spots of the floor.
#pragma once

#include "service/nav/map.h"

typedef LIST(Link) LinkList;

// Copies the links into `arena`, locates their ends on the map's floor, and indexes them. Only the position
// and height of each end need be set. Returns the index of the first link with an end off the floor, or NONE;
// such a link is installed too, and no route uses it.
int links_install(Work *work, Arena *arena, Map *map, const Link *links, int count);

// Locates an end as links_install does.
Spot links_locate_end(Work *work, const Map *map, Spot end);

// Returns NULL if the map has no link with that id.
const Link *links_find(const Map *map, const char *id);

// Returns the first of the map's link ends in the triangle. The rest follow, while their `triangle` is the
// same.
const LinkEnd *links_first_in(const Map *map, int triangle);

static inline double link_length(const Link *link) {
    return point_distance(spot_point(link->from), spot_point(link->to));
}
