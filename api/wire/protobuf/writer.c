#include "api/wire/protobuf/writer.h"

#include <tick.pb-c.h>
#include <unistr.h>

// No field takes more than this for its key, and its number or its length.
enum { MAX_FIELD_OVERHEAD = 15 };

// An array is packed this many items at a time, so that their structs stay in the cache.
enum { ITEMS_PER_PART = 16 };

typedef struct {
    Work *work;
    void *context;
    size_t size_bound; // on the packed size of the messages that have been filled
    size_t used;
    _Alignas(double) char scratch[512 * ITEMS_PER_PART];
} Packer;

static void *allocate(Packer *packer, size_t size) {
    if (size > sizeof packer->scratch - packer->used)
        return work_bytes(packer->work, size);
    packer->used += size;
    return packer->scratch + packer->used - size;
}

static char *new_message(Packer *packer, const ProtobufCMessageDescriptor *type) {
    char *message = allocate(packer, type->sizeof_message);
    type->message_init((ProtobufCMessage *)message);
    packer->size_bound += (size_t)type->n_fields * MAX_FIELD_OVERHEAD;
    return message;
}

// Replaces invalid UTF-8, which a forged `memory` may hold, since a client's decoder would reject the reply.
static Bytes repaired_utf8(Work *work, const char *text) {
    size_t size = strlen(text);
    uint8_t *start = work_bytes(work, 3 * size), *out = start;
    for (size_t i = 0; i < size;) {
        ucs4_t code_point;
        i += (size_t)u8_mbtouc(&code_point, (const uint8_t *)text + i, size - i);
        out += u8_uctomb(out, code_point, 4);
    }
    return (Bytes){(const char *)start, (size_t)(out - start)};
}

static inline Bytes valid_utf8(Work *work, const char *text) {
    size_t size = ascii_length(text);
    return text[size] ? repaired_utf8(work, text) : (Bytes){text, size};
}

static void *fill_message(Packer *packer, const ProtobufCMessageDescriptor *type, const Field *fields,
                          const void *object);

// Vectors are most of a reply's messages, so they skip the table.
static Prowl__V1__Vector *fill_vector(Packer *packer, Vec3 from) {
    Prowl__V1__Vector *vector = allocate(packer, sizeof *vector);
    *vector =
        (Prowl__V1__Vector){PROTOBUF_C_MESSAGE_INIT(&prowl__v1__vector__descriptor), from.x, from.y, from.z};
    packer->size_bound += 3 * (size_t)MAX_FIELD_OVERHEAD;
    return vector;
}

// Sets a repeated field to `count` items of the array, from `first` on.
static void fill_items(Packer *packer, char *message, const ProtobufCFieldDescriptor *proto,
                       const Field *field, const void *object, int first, int count) {
    void **items = allocate(packer, (size_t)count * sizeof *items);
    for (int i = 0; i < count; i++)
        items[i] = fill_message(packer, proto->descriptor, field->fields,
                                field_item(field, field_member(field, object), first + i, packer->context));
    packer->size_bound += (size_t)count * MAX_FIELD_OVERHEAD;
    *(void ***)(message + proto->offset) = items;
    *(size_t *)(message + proto->quantifier_offset) = (size_t)count;
}

static inline __attribute__((always_inline)) void fill_field(Packer *packer, char *message,
                                                             const ProtobufCFieldDescriptor *proto,
                                                             const Field *field, const void *object) {
    const void *member = field_member(field, object);
    void *into = message + proto->offset;
    Bytes bytes;
    switch (field->kind) {
    case FIELD_NUMBER:
        if (proto->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
            *(uint32_t *)(message + proto->quantifier_offset) = proto->id;
        if (proto->type == PROTOBUF_C_TYPE_DOUBLE)
            *(double *)into = *(double *)member;
        else
            *(int64_t *)into = (int64_t) * (double *)member;
        return;
    case FIELD_BOOL: *(protobuf_c_boolean *)into = *(bool *)member; return;
    case FIELD_VECTOR: *(void **)into = fill_vector(packer, *(Vec3 *)member); return;
    case FIELD_STRUCT:
        *(void **)into = fill_message(packer, proto->descriptor, field->fields, member);
        return;
    case FIELD_ARRAY:
        fill_items(packer, message, proto, field, object, 0, *(int *)field_extra(field, object));
        return;
    case FIELD_BYTES: bytes = *(Bytes *)member; break;
    case FIELD_RAW_JSON: // a view reuses this buffer for its next item
        bytes = *(Bytes *)member;
        bytes.data = work_copy_to(packer->work, &packer->work->arena, bytes.data, bytes.size);
        break;
    default: bytes = valid_utf8(packer->work, field_text(field, member)); break;
    }
    packer->size_bound += bytes.size;
    *(ProtobufCBinaryData *)into = (ProtobufCBinaryData){bytes.size, (uint8_t *)bytes.data};
}

static void *fill_message(Packer *packer, const ProtobufCMessageDescriptor *type, const Field *fields,
                          const void *object) {
    char *message = new_message(packer, type);
    const ProtobufCFieldDescriptor *proto = type->fields;
    for (const Field *field = fields; field->name; field++, proto++)
        if (field_is_present(field, object))
            fill_field(packer, message, proto, field, object);
    return message;
}

// Messages that follow each other read as one message, so a reply can be packed in parts.
void protobuf_write_message(Writer *writer, const ProtobufCMessageDescriptor *type, const Field *fields,
                            const void *object, void *context) {
    Packer packer = {writer->work, .context = context};
    const ProtobufCFieldDescriptor *proto = type->fields;
    for (const Field *field = fields; field->name; field++, proto++) {
        int count =
            field->kind == FIELD_ARRAY ? *(int *)field_extra(field, object) : field_is_present(field, object);
        for (int i = 0; i < count; i += ITEMS_PER_PART) {
            packer.size_bound = packer.used = 0;
            char *message = new_message(&packer, type);
            if (field->kind == FIELD_ARRAY)
                fill_items(&packer, message, proto, field, object, i,
                           count - i < ITEMS_PER_PART ? count - i : ITEMS_PER_PART);
            else
                fill_field(&packer, message, proto, field, object);
            char *out = writer_reserve(writer, packer.size_bound);
            writer->next = out + protobuf_c_message_pack((ProtobufCMessage *)message, (uint8_t *)out);
        }
    }
}
