// What a designer asks. These use the store, and run on the workers.
#include "api/http/endpoints.h"
#include "api/json/reader.h"
#include "api/json/writer.h"

#include <stdlib.h>

static void write_summary(Writer *writer, const StoredDocument *document) {
    write_text(writer, "{\"id\":", document->id);
    write_number(writer, ",\"revision\":", (double)document->revision);
    if (document->time)
        write_text(writer, ",\"time\":", document->time);
    if (document->format) {
        write_text(writer, ",\"format\":", document->format);
        write_raw(writer, ",\"parameters\":");
        write_raw(writer, document->parameters);
    }
    write_raw(writer, "}");
}

void handle_list(Exchange *exchange) {
    StoredDocuments documents = library_list(exchange->library, &exchange->faults, exchange->kind);
    Writer writer = {.work = &exchange->work};
    write_raw(&writer, "{\"items\":[");
    for (int i = 0; i < documents.count; i++) {
        write_comma(&writer, i);
        write_summary(&writer, &documents.items[i]);
    }
    write_raw(&writer, "],\"next\":\"\"}\n");
    exchange->answer = writer_finish(&writer);
}

void handle_get(Exchange *exchange) {
    const StoredDocument *document =
        library_get(exchange->library, &exchange->faults, exchange->kind, exchange->id);
    if (!document)
        return;
    // JSON on the wire may not have a byte order mark, and many clients choke on one.
    exchange->answer = document->format ? document->body : parse_skip_byte_order_mark(document->body);
    if (document->format)
        exchange->content_type = "text/plain; charset=utf-8";
}

// An upload's parameters are kept as JSON, and checked with the file each time that it is compiled.
static const char *parameters_of(json_t *query) {
    const char *key;
    json_t *value;
    json_object_foreach (query, key, value) {
        char *end;
        double number = strtod(json_string_value(value), &end);
        if (!*end && end != json_string_value(value) && isfinite(number))
            json_object_iter_set_new(query, json_object_key_to_iter(key), json_real(number));
    }
    // With 15 digits a scale of 0.1 is listed as it was given. Text that is not UTF-8 cannot be dumped.
    return json_dumps(query, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
}

static void read_query(Exchange *exchange, StoredDocument *edit) {
    // Only a map has the first three.
    static const Field FIELDS[] = {
        FIELD("plane", FIELD_TEXT, UNUSED, 0),
        FIELD("scale", FIELD_TEXT, UNUSED, 0),
        FIELD("format", FIELD_TEXT, offsetof(StoredDocument, format), 0),
        UNSUPPORTED_FIELD("dry_run", FIELD_TEXT),
        {0},
    };
    Faults *faults = &exchange->faults;
    if (!read_object(faults, exchange->query, &QUERY, exchange->kind == KIND_MAP ? FIELDS : FIELDS + 3, edit))
        return;
    json_object_del(exchange->query, "format");
    json_object_del(exchange->query, "dry_run");
    if (edit->format)
        edit->parameters = parameters_of(exchange->query);
    if (edit->format && !edit->parameters)
        REFUSE(faults, NULL, "wrong_type", "the query is not UTF-8");
    if (!edit->format && json_object_size(exchange->query) > 0)
        REFUSE(faults, NULL, "misplaced",
               "the query parameter \"%s\" is for a file, and needs \"format\" beside it",
               json_object_iter_key(json_object_iter(exchange->query)));
}

// To ignore a condition would let one designer overwrite another who asked for protection.
static bool may_edit(Exchange *exchange) {
    if (exchange->conditional)
        REFUSE(&exchange->faults, NULL, "unsupported",
               "If-Match and If-None-Match are not in this version of Prowl");
    return exchange->faults.count == 0;
}

void handle_put(Exchange *exchange) {
    StoredDocument edit = {.id = exchange->id, .body = exchange->body};
    if (exchange->query)
        read_query(exchange, &edit);
    if (!may_edit(exchange))
        return;
    exchange->status = library_edit(exchange->library, &exchange->faults, exchange->kind, &edit) ? 200 : 201;
    Writer writer = {.work = &exchange->work};
    write_summary(&writer, &edit);
    write_raw(&writer, "\n");
    exchange->answer = writer_finish(&writer);
}

void handle_delete(Exchange *exchange) {
    if (may_edit(exchange))
        library_edit(exchange->library, &exchange->faults, exchange->kind,
                     &(StoredDocument){.id = exchange->id});
    exchange->status = 204;
}
