// Compiles a monster's brain from JSON. A node's allowed fields come from its row of NODE_TYPES.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/monster.h"

void brain_read(const MonsterReader *values, json_t *root, Monster *monster);
