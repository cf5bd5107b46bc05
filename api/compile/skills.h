// Compiles a monster's skills from JSON.
#pragma once

#include "api/compile/expressions.h"
#include "service/model/monster.h"

// `list` may be NULL. A skill with faults is kept if it has a name, so that the brain can still refer to it.
void skills_read(const MonsterReader *reader, json_t *list, Monster *monster);
