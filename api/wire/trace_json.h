// Writes an Explanation as the JSON of a decision's `trace`.
#pragma once

#include "api/wire/json/writer.h"
#include "service/model/reply.h"

// The decision must have an explanation.
void trace_to_json(Writer *writer, const Decision *decision);
