// The nodes that have children.
#pragma once

#include "service/brain/think.h"

Status rules_think(Think *think, int node);

Status sequence_think(Think *think, int node);
Status sequence_child_ended(Think *think, int child, Status status);
