// A pick is a brain's name for a body, an object or a place.
#pragma once

#include <stdint.h>

enum { MAX_OWN_PICKS = 8 };

// A pick goes by its number. A brain's own picks are numbered from FIRST_OWN_PICK.
enum { PICK_TARGET, PICK_SELF, PICK_CLUE, PICK_HOME, PICK_LEASH, PICK_IT, FIRST_OWN_PICK };

// This pick has no name. It stands for what the running skill began on, once the skill's own pick has
// changed.
enum { PICK_KEPT = FIRST_OWN_PICK + MAX_OWN_PICKS };

typedef enum { AMONG_ENEMIES, AMONG_ALLIES, AMONG_NEUTRALS, AMONG_DEAD, AMONG_OBJECTS, AMONG_PLACES } Among;

typedef struct {
    const char *name;
    uint32_t key; // by which `memory` knows the pick
} PickName;
