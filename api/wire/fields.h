// Field tables: each row maps a field of a JSON object or a protobuf message to a member of a C struct, with
// its type and limits. The readers and writers of both formats are driven by these rows.
//
// A struct named `...Form` holds a document's fields as they were read, before they are compiled.
#pragma once

#include "api/base/faults.h"
#include "api/base/limits.h"
#include "service/base/bytes.h"
#include "service/base/duration.h"
#include "service/base/vec.h"

#include <stddef.h>

// Each comment gives the C type of the member.
typedef enum {
    FIELD_NUMBER,  // double, from `min` to `max`
    FIELD_SECONDS, // Duration
    FIELD_BOOL,    // bool
    FIELD_TEXT,    // const char *, of at most `max` bytes unless `max` is 0
    FIELD_BYTES,   // Bytes, of at most `max` bytes on the wire. JSON carries them as base64url.
    FIELD_WORD,    // int, an enum: `min` plus the index in `words`
    FIELD_VECTOR,  // Vec3, by VECTOR_FIELDS unless the row has its own `fields`
    FIELD_LIST,    // json_t *
    FIELD_ARRAY,   // a pointer to structs, which `fields` and `item` describe; at most `max` unless that is 0
    FIELD_ID_ARRAY, // const char **
    FIELD_OBJECT,   // json_t *
    FIELD_PARTS,    // json_t *: a vector whose components the caller reads
    FIELD_ANY,      // json_t *
    FIELD_GROUP,    // none: a nested object whose `fields` go into the same struct
    FIELD_STRUCT,   // a struct, which `fields` describe. This kind is only written.
    FIELD_RAW_JSON, // Bytes that are JSON already. This kind is only written.
} FieldKind;

typedef enum {
    REQUIRED = 1 << 0,
    EXCLUSIVE_MIN = 1 << 1,
    INTEGER = 1 << 2,
    UNLIMITED = 1 << 3,      // a number out of range is accepted, and the engine reports it
    ALWAYS_WRITTEN = 1 << 4, // even if the value is zero or empty
    NAN_IF_OMITTED = 1 << 5, // so zero is a value, and is written
    READ_LAST = 1 << 6,      // faults in this top-level array are listed after those in the other arrays
} FieldRule;

// The offset of a field that is checked and then discarded.
#define UNUSED ((size_t)-1)

typedef struct {
    size_t size;
    const void *defaults; // for reading: each item starts as a copy of this
    // For writing, if not NULL: converts an item into the struct that the rows describe.
    const void *(*view)(void *context, const void *item, int index);
} ArrayItem;

// A table ends with a row whose name is NULL. An omitted field leaves its member unchanged.
typedef struct Field {
    const char *name;
    FieldKind kind;
    size_t offset;
    unsigned rules;
    double min, max;
    const char *const *words; // ends with NULL
    const struct Field *fields;
    const ArrayItem *item;
    // The offset of a second member, or 0. For an array, it is the int count. For a number, a vector or a
    // struct, it is a bool that says whether the field is present. For bytes, it is a bool that says that
    // their base64url text was not decoded; the bytes are then empty, or are that text. For a word, it is a
    // double on which the default depends: unless that is 0, even the enum's zero is written.
    size_t extra_offset;
} Field;

// clang-format off
#define NUMBER_FIELD(name, offset, low, high, rule) {name, FIELD_NUMBER, offset, rule, .min = (low), .max = (high)}
#define COORDINATE_FIELD(name, offset) NUMBER_FIELD(name, offset, -MAX_COORDINATE, MAX_COORDINATE, 0)
#define NAME_FIELD(name, offset, rule) {name, FIELD_TEXT, offset, rule, .max = MAX_NAME_BYTES}
#define WORD_FIELD(name, offset, known, rule) {name, FIELD_WORD, offset, rule, .words = (known)}
#define UNLIMITED_VECTOR_FIELD(name, offset, rule) {name, FIELD_VECTOR, offset, rule, .fields = UNLIMITED_VECTOR_FIELDS}
#define ARRAY_FIELD(name, offset, count_offset, table, type, rule) {name, FIELD_ARRAY, offset, rule, .fields = (table), .item = &(type), .extra_offset = (count_offset)}
#define ID_ARRAY_FIELD(name, offset, count_offset, rule) {name, FIELD_ID_ARRAY, offset, rule, .extra_offset = (count_offset)}
#define GROUP_FIELD(name, table) {name, FIELD_GROUP, UNUSED, .fields = (table)}
#define FIELD(name, kind, offset, rule) {name, kind, offset, .rules = (rule)}
#define SCHEMA_FIELD FIELD("$schema", FIELD_TEXT, UNUSED, 0) // for editors
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
// clang-format on

extern const Field VECTOR_FIELDS[], UNLIMITED_VECTOR_FIELDS[];
extern const ArrayItem VECTOR_ITEM;

// Access to a parsed request, in JSON or protobuf. A `list` is what the format's reader leaves in the member
// of an array field.
typedef struct {
    void (*read_object)(Faults *faults, void *object, const JsonPath *path, const Field *fields, void *into);
    int (*count)(void *list);
    void *(*item)(void *list, int index);
    const char **(*read_ids)(Faults *faults, void *list, const JsonPath *path);
} Decoder;

static inline const Field *field_parts(const Field *field) {
    return field->fields ? field->fields : VECTOR_FIELDS;
}

static inline bool field_is_array(const Field *field) {
    return field->kind == FIELD_ARRAY || field->kind == FIELD_ID_ARRAY;
}

static inline void *field_member(const Field *field, const void *object) {
    return (char *)object + field->offset;
}

static inline void *field_extra(const Field *field, const void *object) {
    return (char *)object + field->extra_offset;
}

// For a number or a vector that has been read.
static inline void field_mark_present(const Field *field, void *object) {
    if (field->extra_offset)
        *(bool *)field_extra(field, object) = true;
}

// Whether a writer includes the field.
static inline bool field_is_present(const Field *field, const void *object) {
    const void *member = field_member(field, object);
    if (field->rules & (REQUIRED | ALWAYS_WRITTEN))
        return true;
    if (field->extra_offset && (field->kind == FIELD_NUMBER || field->kind == FIELD_VECTOR))
        return *(bool *)field_extra(field, object);
    const Vec3 *vector = member;
    switch (field->kind) {
    case FIELD_NUMBER:
        return field->rules & NAN_IF_OMITTED ? !isnan(*(double *)member) : *(double *)member != 0;
    case FIELD_VECTOR: return vector->x != 0 || vector->y != 0 || vector->z != 0;
    case FIELD_BOOL: return *(bool *)member;
    case FIELD_STRUCT: return *(bool *)field_extra(field, object);
    case FIELD_TEXT: return *(const char **)member;
    case FIELD_WORD:
        return *(int *)member != 0 || (field->extra_offset && *(double *)field_extra(field, object) != 0);
    case FIELD_ARRAY:
    case FIELD_ID_ARRAY: return *(int *)field_extra(field, object) > 0;
    default: return ((const Bytes *)member)->size > 0;
    }
}

// The text to write for a FIELD_TEXT or a FIELD_WORD. NULL is written as "", and so is an enum's zero if that
// is what leaving the field out gives.
static inline const char *field_text(const Field *field, const void *member) {
    if (field->kind == FIELD_TEXT)
        return *(const char **)member ? *(const char **)member : "";
    bool is_default = *(int *)member == 0 && !(field->rules & REQUIRED) && !field->extra_offset;
    return is_default ? "" : field->words[*(int *)member - (int)field->min];
}

// The struct to write for one item of a FIELD_ARRAY.
static inline const void *field_item(const Field *field, const void *member, int index, void *context) {
    const char *item = *(const char **)member + (size_t)index * field->item->size;
    return field->item->view ? field->item->view(context, item, index) : item;
}

static inline double field_max(const Field *field) {
    return field->kind == FIELD_SECONDS ? MAX_SECONDS : field->max;
}

static inline bool field_in_range(const Field *field, double number) {
    return isfinite(number) && number <= field_max(field) &&
           (field->rules & EXCLUSIVE_MIN ? number > field->min : number >= field->min);
}

// The slow path of field_take_number.
double field_take_invalid_number(Faults *faults, const JsonPath *path, const Field *field, double number);

// These two return the value for the member, and add a fault if the input is invalid.
static inline double field_take_number(Faults *faults, const JsonPath *path, const Field *field,
                                       double number) {
    if (!field_in_range(field, number) || ((field->rules & INTEGER) && number != floor(number)))
        return field_take_invalid_number(faults, path, field, number);
    return number;
}

int field_take_word(Faults *faults, const JsonPath *path, const Field *field, const char *word);

// Returns false, with a fault, if text or bytes of that size are too long for the field.
bool field_check_size(Faults *faults, const JsonPath *path, const Field *field, size_t size);

// Adds a fault for a required field that the object at `path` lacks.
void field_refuse_missing(Faults *faults, const JsonPath *path, const Field *field);
