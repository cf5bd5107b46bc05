// The prisms by which obstacles and closed doors block sight and shots on a raw level.
#pragma once

#include "service/nav/level/collision_mesh.h"

// `floor` is the range of heights that the shape stands on, and may be empty. The prism is at least as tall
// as the level's bodies, and its outline is copied to `arena`.
Prism prism_standing(Work *work, Arena *arena, const Map *map, const Polygon *shape, Span floor);

// Adds the layout's doors and opaque obstacles to the map's collision mesh. The map must already have its
// doors.
void prisms_install_drawn(Work *work, Arena *arena, Map *map, const Layout *layout);
