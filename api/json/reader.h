// Reads JSON objects into structs by tables of fields, which give every check and message.
#pragma once

#include "api/json/parse.h"
#include "api/limits.h"
#include "service/base/duration.h"

#include <stddef.h>

typedef enum {
    FIELD_NUMBER,  // double, from `least` to `most`
    FIELD_SECONDS, // Duration
    FIELD_BOOL,    // bool
    FIELD_TEXT,    // const char *, of at most `most` bytes if that is set
    FIELD_WORD,    // int: its place in `words`
    FIELD_VECTOR,  // Vec3
    FIELD_LIST,    // json_t *
    FIELD_OBJECT,  // json_t *
    FIELD_PARTS,   // json_t *: a vector whose parts the caller reads
    FIELD_ANY,     // json_t *
    FIELD_GROUP,   // an object whose `fields` go into the same struct
} FieldKind;

typedef enum {
    REQUIRED = 1 << 0,
    ABOVE_LEAST = 1 << 1,
    WHOLE = 1 << 2,
} FieldRule;

// As an offset: the value is checked, and nothing in this version reads it.
#define UNUSED ((size_t)-1)

// A table ends with a NULL name. What is left out keeps the value that the struct had.
typedef struct Field {
    const char *name;
    FieldKind kind;
    size_t offset;
    unsigned rules;
    double least, most;
    const char *const *words;             // ends with NULL
    const char *const *unsupported_words; // likewise, or NULL
    const struct Field *fields;
} Field;

// clang-format off
#define NUMBER_FIELD(name, offset, low, high, rule) {name, FIELD_NUMBER, offset, rule, .least = (low), .most = (high)}
#define COORDINATE_FIELD(name, offset) NUMBER_FIELD(name, offset, -MAX_COORDINATE, MAX_COORDINATE, 0)
#define NAME_FIELD(name, offset, rule) {name, FIELD_TEXT, offset, rule, .most = MAX_NAME_BYTES}
#define WORD_FIELD(name, offset, known, later, rule) \
    {name, FIELD_WORD, offset, rule, .words = (known), .unsupported_words = (later)}
#define GROUP_FIELD(name, table) {name, FIELD_GROUP, UNUSED, .fields = (table)}
#define FIELD(name, kind, offset, rule) {name, kind, offset, .rules = (rule)}
#define SCHEMA_FIELD FIELD("$schema", FIELD_TEXT, UNUSED, 0) // for editors
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
// clang-format on

extern const Field VECTOR_FIELDS[];

// null, "", [] and {} all mean "left out".
bool reader_is_left_out(const json_t *value);

// NULL if the table has none of that name.
const Field *reader_find_field(const Field *fields, const char *name);

// Each returns false if it added a fault.
bool read_object(Faults *faults, json_t *object, const Place *place, const Field *fields, void *into);
bool read_value(Faults *faults, json_t *value, const Place *place, const Field *field, void *into);
bool read_vector(Faults *faults, json_t *value, const Place *place, Vec3 *vector);

// Reads each object of a list, which may be NULL, into a new array of zeroed structs.
void *read_list(Faults *faults, json_t *list, const Place *place, const Field *fields, size_t item_size);

// Reads a list of ids, which may be NULL.
const char **read_ids(Faults *faults, json_t *list, const Place *place);

// Adds the name, unless it is NULL, to the keys of `seen`; refuses one that is there. `what` is a noun.
void reader_check_unique(Faults *faults, json_t *seen, const char *name, const Place *place,
                         const char *what);

void reader_refuse_type(Faults *faults, const json_t *value, const Place *place, const char *wanted);

// For the unknown field at the place. It names the nearest in the table.
void reader_refuse_field(Faults *faults, const Place *place, const Field *fields);
