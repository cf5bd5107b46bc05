// Compiles a monster's `movement`.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/monster.h"

extern const Field MOVEMENT_FIELDS[];

// `movement` may be NULL.
void movement_read(const MonsterReader *reader, json_t *movement, Monster *monster);
