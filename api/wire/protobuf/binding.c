#include "api/wire/protobuf/binding.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_BOUND_ROWS = 1024 };

static _Noreturn void fail(const ProtobufCMessageDescriptor *message, const char *field, const char *cause) {
    fprintf(stderr, "prowl: %s.%s %s\n", message->name, field, cause);
    abort();
}

static bool types_agree(const Field *field, const ProtobufCFieldDescriptor *proto) {
    FieldKind kind = field->kind;
    if ((proto->label == PROTOBUF_C_LABEL_REPEATED) != field_is_array(field))
        return false;
    switch (proto->type) {
    case PROTOBUF_C_TYPE_DOUBLE:
    case PROTOBUF_C_TYPE_INT64: return kind == FIELD_NUMBER;
    case PROTOBUF_C_TYPE_BOOL: return kind == FIELD_BOOL;
    case PROTOBUF_C_TYPE_MESSAGE: return kind == FIELD_VECTOR || kind == FIELD_STRUCT || kind == FIELD_ARRAY;
    case PROTOBUF_C_TYPE_BYTES:
        return kind == FIELD_TEXT || kind == FIELD_WORD || kind == FIELD_BYTES || kind == FIELD_RAW_JSON ||
               kind == FIELD_ID_ARRAY;
    default: return false;
    }
}

const Field *protobuf_bind(const ProtobufCMessageDescriptor *message, const Field *fields) {
    static Field pool[MAX_BOUND_ROWS];
    static unsigned used;
    Field *bound = pool + used;
    used += message->n_fields + 1;
    if (used > MAX_BOUND_ROWS)
        fail(message, "*", "does not fit; raise MAX_BOUND_ROWS");
    for (const Field *field = fields; field->name; field++) {
        const ProtobufCFieldDescriptor *proto =
            protobuf_c_message_descriptor_get_field_by_name(message, field->name);
        if (!proto)
            fail(message, field->name, "is in the field table, but not in api/tick.proto");
        if (!types_agree(field, proto))
            fail(message, field->name, "has different types in the field table and in api/tick.proto");
        Field *row = &bound[proto - message->fields];
        *row = *field;
        if (proto->type == PROTOBUF_C_TYPE_MESSAGE)
            row->fields = protobuf_bind(proto->descriptor, field_parts(field));
    }
    for (unsigned i = 0; i < message->n_fields; i++)
        if (!bound[i].name)
            fail(message, message->fields[i].name, "is in api/tick.proto, but not in the field table");
    return bound;
}
