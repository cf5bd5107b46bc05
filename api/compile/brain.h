// Compiles a monster's brain from JSON. A node's allowed fields come from its row of NODE_TYPES.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/monster.h"

// Puts the names of the brain's own picks in the scope, since any expression of the monster may read them.
void brain_list_picks(const MonsterReader *reader, json_t *root);

void brain_read(const MonsterReader *values, json_t *root, Monster *monster);
