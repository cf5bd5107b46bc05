// Compiles a monster's `senses`.
#pragma once

#include "api/compile/expressions.h"

extern const Field SENSES_FIELDS[];

// `object` may be NULL.
void senses_read(const MonsterReader *reader, json_t *object, Monster *monster);
