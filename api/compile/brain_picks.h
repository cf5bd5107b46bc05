// What the monster's compiler needs of a brain's picks. brain_reader.h has what the brain's compiler needs.
#pragma once

#include "api/compile/expressions.h"

// Puts the names of the brain's own picks in the scope, since any expression of the monster may read them.
void brain_list_picks(const MonsterReader *reader, json_t *root);
