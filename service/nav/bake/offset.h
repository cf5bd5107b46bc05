// Polygon offsetting: grows a door or an obstacle, so that bodies' centres keep clear of it.
#pragma once

#include "service/nav/bake/layout.h"

// Returns the door grown by `margin`, with corners that are mitred, or cut square where they are sharp. The
// door must have one part. The result may have two, and their outlines may cross themselves.
LayoutDoor offset_door(Work *work, LayoutDoor door, double margin);
