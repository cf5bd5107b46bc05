// Reads the store for a request. What goes wrong becomes a fault.
#pragma once

#include "api/documents/kinds.h"

// None if there is a fault.
StoredDocuments stored_read(Faults *faults, Store *store, StoreReader *reader, StoreQuery query);

// With a revision of 0, the current one. NULL if there is a fault, such as that there is no such document.
const StoredDocument *stored_get(Faults *faults, Store *store, Kind kind, const char *id, int64_t revision);

void stored_refuse(Faults *faults, const StoreError *error, const char *failure);
