// Checks the lists of a snapshot that encounters, maps and simulations also have. Call these once the list
// has been read without faults. `list` is the list's own path.
#pragma once

#include "api/base/faults.h"
#include "service/model/snapshot.h"

// Refuses the first id that is used twice.
void snapshot_check_objects(Faults *faults, const JsonPath *list, const Object *objects, int count);

// Each relation must name two different teams.
void snapshot_check_relations(Faults *faults, const JsonPath *list, const Relation *relations, int count);
