// Reads and writes a snapshot as JSON.
#pragma once

#include "api/wire/json/reader.h"
#include "api/wire/json/writer.h"
#include "api/wire/snapshot_read.h"

// Its objects and lists are jansson's values.
extern const Decoder JSON_DECODER;

// Like read_object, for a table that has FIELD_ARRAYs or FIELD_ID_ARRAYs.
bool read_object_and_arrays(Faults *faults, json_t *object, const JsonPath *path, const Field *fields,
                            void *into);

bool snapshot_from_json(Faults *faults, const Catalog *catalog, Bytes body, PostedSnapshot *posted);

// Omits most fields that have their default values.
void snapshot_write(Writer *writer, const PostedSnapshot *posted);
