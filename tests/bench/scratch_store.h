// A database file in a new temporary folder, for a service that is to be restarted.
#pragma once

typedef struct {
    char folder[32], database[64];
} ScratchStore;

ScratchStore scratch_store_new(void);
void scratch_store_remove(const ScratchStore *store);
