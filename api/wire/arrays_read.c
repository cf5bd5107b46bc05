#include "api/wire/arrays_read.h"

void *arrays_read_items(Faults *faults, const Decoder *decoder, void *list, const JsonPath *path,
                        const Field *fields, const ArrayItem *type, int count) {
    const Field *first_array = fields;
    while (first_array->name && !field_is_array(first_array))
        first_array++;
    char *items = work_bytes(faults->work, (size_t)count * type->size);
    for (int i = 0; i < count; i++) {
        void *item = memcpy(items + (size_t)i * type->size, type->defaults, type->size);
        decoder->read_object(faults, decoder->item(list, i), AT_INDEX(path, i), fields, item);
        arrays_read(faults, decoder, AT_INDEX(path, i), first_array, item, 0);
    }
    return items;
}

void arrays_read(Faults *faults, const Decoder *decoder, const JsonPath *path, const Field *fields,
                 void *object, unsigned pass) {
    for (const Field *field = fields; field->name; field++) {
        if (!field_is_array(field) || (field->rules & READ_LAST) != pass)
            continue;
        void **member = field_member(field, object), *list = *member;
        if (!list && path)
            continue;
        int count = list ? decoder->count(list) : 0;
        if (field->max > 0 && count > field->max) {
            REFUSE(faults, AT_KEY(path, field->name), "limit", "\"%s\" may have at most %.0f items, not %d",
                   field->name, field->max, count);
            count = 0;
        }
        *(int *)field_extra(field, object) = count;
        if (field->kind == FIELD_ID_ARRAY && list)
            *member = decoder->read_ids(faults, list, AT_KEY(path, field->name));
        else if (field->kind == FIELD_ARRAY)
            *member = arrays_read_items(faults, decoder, list, AT_KEY(path, field->name), field->fields,
                                        field->item, count);
    }
}
