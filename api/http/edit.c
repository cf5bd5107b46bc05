// What a designer asks. These use the store, and run on the workers.
#include "api/http/endpoints.h"
#include "api/json/parse.h"
#include "api/json/writer.h"

#include <string.h>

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

// NULL if it was left out.
static const char *take_parameter(Exchange *exchange, const char *name) {
    const char *value = json_string_value(json_object_get(exchange->query, name));
    value = value && *value ? work_copy_text(&exchange->work, &exchange->work.arena, value) : NULL;
    json_object_del(exchange->query, name);
    return value;
}

// An upload's parameters are kept as they came, and checked with the file when it is compiled.
static void read_upload(Exchange *exchange, StoredDocument *edit) {
    edit->format = take_parameter(exchange, "format");
    if (!edit->format)
        return;
    edit->parameters = json_dumps(exchange->query, JSON_COMPACT | JSON_SORT_KEYS);
    if (!edit->parameters)
        REFUSE(&exchange->faults, NULL, "wrong_type", "the query is not UTF-8");
}

// To ignore a dry run or a condition would change what a designer asked us to protect.
static bool read_edit(Exchange *exchange, StoredDocument *edit) {
    Faults *faults = &exchange->faults;
    const char *dry_run = take_parameter(exchange, "dry_run");
    if (dry_run && strcmp(dry_run, "false") != 0)
        faults_add_unsupported(faults, NULL, "dry_run");
    if (exchange->conditional)
        REFUSE(faults, NULL, "unsupported", "If-Match and If-None-Match are not in this version of Prowl");
    bool may_be_file = exchange->kind == KIND_MAP && edit->body.data;
    if (may_be_file)
        read_upload(exchange, edit);
    if (!edit->format && json_object_size(exchange->query) > 0)
        REFUSE(faults, NULL, "unknown_field", "unknown query parameter %s%s",
               faults_quote(faults, json_object_iter_key(json_object_iter(exchange->query))),
               may_be_file ? "; a map has none unless it is a file, with \"format\"" : "");
    return faults->count == 0;
}

void handle_put(Exchange *exchange) {
    StoredDocument edit = {.id = exchange->id, .body = exchange->body};
    if (!read_edit(exchange, &edit))
        return;
    exchange->status = library_edit(exchange->library, &exchange->faults, exchange->kind, &edit) ? 200 : 201;
    Writer writer = {.work = &exchange->work};
    write_summary(&writer, &edit);
    write_raw(&writer, "\n");
    exchange->answer = writer_finish(&writer);
}

void handle_delete(Exchange *exchange) {
    StoredDocument edit = {.id = exchange->id};
    if (read_edit(exchange, &edit))
        library_edit(exchange->library, &exchange->faults, exchange->kind, &edit);
    exchange->status = 204;
}
