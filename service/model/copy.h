// Deep copies of the model's small parts, for an arena that outlives the original.
#pragma once

#include "service/model/snapshot.h"

// NULL stays NULL.
const char *copy_text(Work *work, Arena *arena, const char *text);

const char **copy_texts(Work *work, Arena *arena, const char *const *texts, int count);
Variable *copy_variables(Work *work, Arena *arena, const Variable *variables, int count);
Object *copy_objects(Work *work, Arena *arena, const Object *objects, int count);
Effect *copy_effects(Work *work, Arena *arena, const Effect *effects, int count);
