// An encounter's first snapshot.
#pragma once

#include "api/documents/kinds.h"
#include "service/encounter.h"

// The answer is of no use if there are faults.
Bytes spawn_answer(Faults *faults, const Catalog *catalog, const Encounter *encounter, Bytes body);
