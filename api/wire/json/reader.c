#include "api/wire/json/reader.h"

#include "service/base/spelling.h"

#include <nettle/base64.h>
#include <string.h>

bool reader_is_omitted(const json_t *value) {
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_NULL: return true;
    case JSON_STRING: return json_string_length(value) == 0;
    case JSON_ARRAY: return json_array_size(value) == 0;
    case JSON_OBJECT: return json_object_size(value) == 0;
    default: return false;
    }
}

static bool counts_as_omitted(const json_t *value, FieldKind kind) {
    if (kind == FIELD_NUMBER || kind == FIELD_SECONDS || kind == FIELD_BOOL)
        return json_is_null(value);
    // {} as a vector is the origin, not an omitted field.
    return !((kind == FIELD_VECTOR || kind == FIELD_PARTS) && json_is_object(value)) &&
           reader_is_omitted(value);
}

bool reader_refuse_type(Faults *faults, const json_t *value, const JsonPath *path, const char *wanted) {
    static const char *const FOUND[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    REFUSE(faults, path, "wrong_type", "%s must be %s, not %s", faults_subject(faults, path), wanted,
           FOUND[json_typeof(value)]);
    return false;
}

bool reader_decode_base64(Work *work, Bytes text, Base64Variant variant, Bytes *decoded) {
    size_t size = 0;
    char *bytes = work_bytes(work, BASE64_DECODE_LENGTH(text.size));
    struct base64_decode_ctx decoder;
    (variant == BASE64_URL ? base64url_decode_init : base64_decode_init)(&decoder);
    bool is_valid = base64_decode_update(&decoder, &size, (uint8_t *)bytes, text.size, text.data);
    *decoded = (Bytes){bytes, is_valid ? size : 0};
    return is_valid && (variant != BASE64_PADDED || base64_decode_final(&decoder));
}

// Returns a description of the expected type if the value has another, or NULL if it fits.
static const char *wanted_instead(const json_t *value, FieldKind kind) {
    switch (kind) {
    case FIELD_NUMBER:
    case FIELD_SECONDS: return json_is_number(value) ? NULL : "a number";
    case FIELD_BOOL: return json_is_boolean(value) ? NULL : "true or false";
    case FIELD_TEXT:
    case FIELD_BYTES:
    case FIELD_WORD: return json_is_string(value) ? NULL : "text";
    case FIELD_PARTS:
    case FIELD_VECTOR: return json_is_object(value) ? NULL : "a vector, such as {\"x\": 1, \"y\": 2}";
    case FIELD_ARRAY:
    case FIELD_ID_ARRAY:
    case FIELD_LIST: return json_is_array(value) ? NULL : "a list";
    case FIELD_OBJECT:
    case FIELD_GROUP: return json_is_object(value) ? NULL : "an object";
    default: return NULL;
    }
}

bool read_value(Faults *faults, json_t *value, const JsonPath *path, const Field *field, void *into) {
    int faults_before = faults->count;
    const char *wanted = wanted_instead(value, field->kind);
    if (wanted)
        return reader_refuse_type(faults, value, path, wanted);
    Vec3 unused = {0};
    void *slot = field->offset == UNUSED ? (void *)&unused : field_member(field, into);
    switch (field->kind) {
    case FIELD_NUMBER:
        *(double *)slot = field_take_number(faults, path, field, json_number_value(value));
        field_mark_present(field, into);
        break;
    case FIELD_SECONDS:
        *(Duration *)slot = duration_of(field_take_number(faults, path, field, json_number_value(value)));
        break;
    case FIELD_BOOL: *(bool *)slot = json_is_true(value); break;
    case FIELD_TEXT:
        if (field_check_size(faults, path, field, json_string_length(value)))
            *(const char **)slot = json_string_value(value);
        break;
    case FIELD_BYTES:
        if (field_check_size(faults, path, field, json_string_length(value)))
            reader_decode_base64(faults->work, reader_bytes(value), BASE64_URL, slot);
        if (field->extra_offset)
            *(bool *)field_extra(field, into) = ((Bytes *)slot)->size == 0;
        break;
    case FIELD_WORD: *(int *)slot = field_take_word(faults, path, field, json_string_value(value)); break;
    case FIELD_VECTOR:
        *(Vec3 *)slot = (Vec3){0, 0, 0};
        read_object(faults, value, path, field_parts(field), slot);
        field_mark_present(field, into);
        break;
    case FIELD_GROUP: read_object(faults, value, path, field->fields, into); break;
    default: *(json_t **)slot = value; break;
    }
    return faults->count == faults_before;
}

bool read_vector(Faults *faults, json_t *value, const JsonPath *path, Vec3 *vector) {
    *vector = (Vec3){0, 0, 0};
    return read_value(faults, value, path, &(Field){.kind = FIELD_VECTOR}, vector);
}

void reader_refuse_field(Faults *faults, const JsonPath *path, const Field *fields) {
    Spelling spelling = spelling_of(path->key, strlen(path->key));
    for (const Field *field = fields; faults->count < MAX_FAULTS && field->name; field++)
        spelling_offer(&spelling, field->name);
    faults_add_unknown(faults, path, "unknown_field", path->parent == &QUERY ? "query parameter" : "field",
                       path->key, spelling.nearest);
}

// Two letters rule out nearly every other field, and settle a vector's, with no call.
const Field *reader_find_field(const Field *fields, const char *name) {
    for (const Field *field = fields; field->name; field++)
        if (field->name[0] == name[0] && field->name[1] == name[1] &&
            (!name[1] || strcmp(field->name, name) == 0))
            return field;
    return NULL;
}

bool read_object(Faults *faults, json_t *object, const JsonPath *path, const Field *fields, void *into) {
    if (!json_is_object(object))
        return reader_refuse_type(faults, object, path, "an object");
    int faults_before = faults->count;
    uint64_t given = 0;
    for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
        const char *key = json_object_iter_key(entry);
        json_t *value = json_object_iter_value(entry);
        const Field *field = reader_find_field(fields, key);
        if (!field) {
            reader_refuse_field(faults, AT_KEY(path, key), fields);
        } else if (!counts_as_omitted(value, field->kind)) {
            given |= (uint64_t)1 << (field - fields);
            read_value(faults, value, AT_KEY(path, key), field, into);
        }
    }
    for (const Field *field = fields; field->name; field++, given >>= 1)
        if ((field->rules & REQUIRED) && !(given & 1))
            field_refuse_missing(faults, path, field);
    return faults->count == faults_before;
}

void *read_list(Faults *faults, json_t *list, const JsonPath *path, const Field *fields, size_t item_size) {
    char *items = work_alloc_in(faults->work, &faults->work->arena, json_array_size(list), item_size);
    for (size_t i = 0; i < json_array_size(list); i++)
        read_object(faults, json_array_get(list, i), AT_INDEX(path, i), fields, items + i * item_size);
    return items;
}

const char **read_ids(Faults *faults, json_t *list, const JsonPath *path) {
    const char **ids = NEW(faults->work, const char *, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        read_value(faults, json_array_get(list, i), AT_INDEX(path, i), &(Field)NAME_FIELD("id", 0, 0),
                   &ids[i]);
    return ids;
}

void reader_check_unique(Faults *faults, json_t *seen, const char *name, const JsonPath *path,
                         const char *what) {
    if (name && json_object_get(seen, name))
        REFUSE(faults, path, "duplicate", "there is already a %s %s", what, faults_quote(faults, name));
    else if (name)
        json_object_set_new_nocheck(seen, name, json_null());
}
