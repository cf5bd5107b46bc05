// Finds the lines that a body climbs in a map's ladder areas.
#pragma once

#include "service/nav/platform/platforms.h"

void ladders_find(const Terrain *terrain, PlatformList *list);
