// Compiles a monster's `movement`.
#pragma once

#include "api/wire/json/reader.h"
#include "service/model/monster.h"

extern const Field MOVEMENT_FIELDS[];

// `movement` may be NULL.
void movement_read(Faults *faults, Arena *arena, json_t *movement, Monster *monster);
