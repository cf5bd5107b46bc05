// Compiles the values of a monster that may be expressions, and the names that its Scope knows.
#pragma once

#include "api/wire/json/reader.h"
#include "service/brain/parser.h"

typedef struct {
    Faults *faults;
    Arena *arena;
    Scope *scope;
} MonsterReader;

// The value must be text.
Expression expression_read(const MonsterReader *reader, json_t *value, const JsonPath *path);

// For these two, `value` is NULL for an omitted field.
Expression expression_read_condition(const MonsterReader *reader, json_t *value, const JsonPath *path);
Expression expression_read_number(const MonsterReader *reader, json_t *value, const JsonPath *path,
                                  double min, double max);

// Returns the index of the skill that the value names.
int expression_read_skill(const MonsterReader *reader, json_t *value, const JsonPath *path);
