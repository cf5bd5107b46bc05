#include "api/wire/protobuf/reader.h"

#include <tick.pb-c.h>
#include <unistr.h>

// The member of an array field points to this until the items are read.
typedef struct {
    void *items; // ProtobufCMessage *[] or ProtobufCBinaryData[]
    int count;
} Repeated;

static void read_message(Faults *faults, void *object, const JsonPath *path, const Field *fields, void *into);

// Copies the bytes as a C string. Returns NULL, with a fault, if they are too long or are not valid text.
static const char *take_text(Faults *faults, const JsonPath *path, const Field *field,
                             ProtobufCBinaryData bytes) {
    if (!field_check_size(faults, path, field, bytes.len))
        return NULL;
    char *text = work_bytes(faults->work, bytes.len + 1);
    if (bytes.len > 0) // empty bytes have no data
        memcpy(text, bytes.data, bytes.len);
    text[bytes.len] = '\0';
    if (ascii_length(text) == bytes.len || (strlen(text) == bytes.len && !u8_check(bytes.data, bytes.len)))
        return text;
    faults_add(faults, 400, path, "syntax", "%s %s", faults_subject(faults, path),
               strlen(text) < bytes.len ? "may not contain \\u0000" : "is not UTF-8");
    return NULL;
}

static double number_of(const ProtobufCFieldDescriptor *proto, const void *member) {
    return proto->type == PROTOBUF_C_TYPE_DOUBLE ? *(const double *)member : (double)*(const int64_t *)member;
}

// Most fields are left out, so this test is all that they cost.
static bool is_given(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *proto, FieldKind kind) {
    const void *member = protobuf_member(message, proto);
    if (kind == FIELD_BOOL)
        return *(const protobuf_c_boolean *)member;
    if (kind != FIELD_NUMBER)
        return proto->type == PROTOBUF_C_TYPE_MESSAGE || kind == FIELD_ID_ARRAY
                   ? *(void *const *)member != NULL
                   : ((const ProtobufCBinaryData *)member)->len > 0;
    if (proto->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        return *(const uint32_t *)((const char *)message + proto->quantifier_offset) == proto->id;
    return number_of(proto, member) != 0;
}

static void read_bytes(Faults *faults, ProtobufCBinaryData bytes, const JsonPath *path, const Field *field,
                       void *slot) {
    if (field->kind == FIELD_BYTES) {
        if (field_check_size(faults, path, field, bytes.len))
            *(Bytes *)slot = (Bytes){(const char *)bytes.data, bytes.len};
        return;
    }
    const char *text = take_text(faults, path, field, bytes);
    if (text && field->kind == FIELD_WORD)
        *(int *)slot = field_take_word(faults, path, field, text);
    else if (text)
        *(const char **)slot = text;
}

// Vectors are most of a snapshot's messages, so a valid one skips the table.
static void read_vector(Faults *faults, Prowl__V1__Vector *vector, const JsonPath *path, const Field *field,
                        Vec3 *slot) {
    *slot = (Vec3){vector->x + 0.0, vector->y + 0.0, vector->z + 0.0}; // -0 counts as left out
    if (!vec3_is_in_bounds(*slot) || vector->base.n_unknown_fields > 0)
        read_message(faults, vector, path, field->fields, slot);
}

static void read_field(Faults *faults, const ProtobufCMessage *message, const ProtobufCFieldDescriptor *proto,
                       const JsonPath *path, const Field *field, void *into) {
    void *member = protobuf_member(message, proto), *slot = field_member(field, into);
    switch (field->kind) {
    case FIELD_NUMBER:
        *(double *)slot = field_take_number(faults, path, field, number_of(proto, member));
        field_mark_present(field, into);
        break;
    case FIELD_BOOL: *(bool *)slot = true; break;
    case FIELD_VECTOR:
        read_vector(faults, *(void **)member, path, field, slot);
        field_mark_present(field, into);
        break;
    case FIELD_ARRAY:
    case FIELD_ID_ARRAY: {
        Repeated list = {*(void **)member, (int)protobuf_count(message, proto)};
        *(void **)slot = work_copy_to(faults->work, &faults->work->arena, &list, sizeof list);
        break;
    }
    default: read_bytes(faults, *(ProtobufCBinaryData *)member, path, field, slot); break;
    }
}

static void read_message(Faults *faults, void *object, const JsonPath *path, const Field *fields,
                         void *into) {
    const ProtobufCMessage *message = object;
    const ProtobufCFieldDescriptor *proto = message->descriptor->fields;
    for (const Field *field = fields; field->name; field++, proto++)
        if (is_given(message, proto, field->kind))
            read_field(faults, message, proto, AT_KEY(path, field->name), field, into);
        else if (field->rules & REQUIRED)
            field_refuse_missing(faults, path, field);
    for (unsigned i = 0; i < message->n_unknown_fields; i++)
        REFUSE(faults, path, "unknown_field", "%s has no field number %u in this version of Prowl",
               message->descriptor->name, message->unknown_fields[i].tag);
}

static int count(void *list) {
    return ((const Repeated *)list)->count;
}

static void *item(void *list, int index) {
    return ((ProtobufCMessage **)((const Repeated *)list)->items)[index];
}

static const char **read_ids(Faults *faults, void *repeated, const JsonPath *path) {
    const Repeated *list = repeated;
    const char **ids = NEW(faults->work, const char *, list->count);
    for (int i = 0; i < list->count; i++)
        ids[i] = take_text(faults, AT_INDEX(path, i), &(Field)NAME_FIELD("id", 0, 0),
                           ((const ProtobufCBinaryData *)list->items)[i]);
    return ids;
}

const Decoder PROTOBUF_DECODER = {read_message, count, item, read_ids};
