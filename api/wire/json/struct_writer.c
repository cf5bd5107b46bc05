#include "api/wire/json/struct_writer.h"

static void write_key(Writer *writer, char separator, Bytes name) {
    char *out = writer_reserve(writer, name.size + 4);
    out[0] = separator;
    out[1] = out[name.size + 2] = '"';
    out[name.size + 3] = ':';
    writer->next = (char *)memcpy(out + 2, name.data, name.size) + name.size + 2;
}

static void write_array(Writer *writer, const Field *field, const void *member, int count, void *context) {
    write_raw(writer, "[");
    for (int i = 0; i < count; i++) {
        write_comma(writer, i);
        if (field->kind == FIELD_ID_ARRAY)
            write_text(writer, "", (*(const char ***)member)[i]);
        else
            write_struct(writer, '{', field->fields, field_item(field, member, i, context), context);
    }
    write_raw(writer, "]");
}

void write_struct(Writer *writer, char opening, const Field *fields, const void *object, void *context) {
    char separator = opening;
    for (const Field *field = fields; field->name; field++) {
        if (!field_is_present(field, object))
            continue;
        write_key(writer, separator, bytes_of_text(field->name));
        separator = ',';
        const void *member = field_member(field, object), *extra = field_extra(field, object);
        switch (field->kind) {
        case FIELD_NUMBER: write_double(writer, *(double *)member); break;
        case FIELD_BOOL: write_bool(writer, "", *(bool *)member); break;
        case FIELD_VECTOR: write_vector(writer, "", *(Vec3 *)member); break;
        case FIELD_STRUCT: write_struct(writer, '{', field->fields, member, context); break;
        case FIELD_RAW_JSON: write_bytes(writer, *(Bytes *)member); break;
        case FIELD_BYTES:
            (field->extra_offset && *(bool *)extra ? write_span : write_base64url)(writer, "",
                                                                                   *(Bytes *)member);
            break;
        case FIELD_ARRAY:
        case FIELD_ID_ARRAY: write_array(writer, field, member, *(int *)extra, context); break;
        default: write_string(writer, bytes_of_text(field_text(field, member))); break;
        }
    }
    write_raw(writer, "}");
}
