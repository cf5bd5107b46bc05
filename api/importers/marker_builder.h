// Fills in a marker from the loose words of a level file.
#pragma once

#include "api/wire/json/reader.h"
#include "service/model/object.h"

// Splits the text at any of the separators. Returns false if it added a fault.
bool marker_set_tags(Faults *faults, Object *marker, const char *text, const char *separators);

// `values` is an object of numbers and booleans. Returns false if it added a fault.
bool marker_set_variables(Faults *faults, Object *marker, json_t *values);

// Designers copy and paste markers, so a repeated id is no fault: all but its first use get a number.
void marker_make_ids_unique(Work *work, Object *markers, int count);
