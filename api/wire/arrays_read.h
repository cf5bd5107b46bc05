// Reads the array fields of an object, in either format.
#pragma once

#include "api/wire/fields.h"

// Replaces the raw lists that a Decoder's read_object left in the object with arrays. `pass` is 0 or
// READ_LAST. An omitted array and its count stay as they are, except at the top level, where the engine
// expects a pointer.
void arrays_read(Faults *faults, const Decoder *decoder, const JsonPath *path, const Field *fields,
                 void *object, unsigned pass);

// Reads the first `count` objects of a list.
void *arrays_read_items(Faults *faults, const Decoder *decoder, void *list, const JsonPath *path,
                        const Field *fields, const ArrayItem *type, int count);
