// Checks a layout's links against the baked floor, before they are installed.
#pragma once

#include "service/nav/bake/layout.h"
#include "service/nav/links.h"

// Adds the layout's links to `links`, with their ends moved as `link_reach` allows. The map needs its walls.
BakeFault link_check_all(Work *work, const Map *map, const Layout *layout, LinkList *links);
