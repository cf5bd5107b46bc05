// `prowl import`: stores files as one edit.
#include "api/cli/commands.h"
#include "api/cli/exported.h"
#include "api/cli/import_plan.h"
#include "api/cli/patrol_paths.h"

#include <stdlib.h>

// Returns a phrase such as ", 2 links", or "" for none.
static const char *count_if_any(Console *console, json_t *summary, const char *field, const char *noun) {
    int count = (int)client_number(summary, field);
    return count == 0 ? "" : work_format(console->work, ", %s", console_count(console, count, noun));
}

static void report_summary(Console *console, json_t *summary) {
    json_t *size = json_object_get(summary, "size"), *layers = json_object_get(summary, "layers");
    const char *area =
        json_is_true(json_object_get(summary, "endless"))
            ? "endless"
            : work_format(console->work, "walkable area %.10g", client_number(summary, "walkable_area"));
    const char *names = "";
    for (size_t i = 0; i < json_array_size(layers); i++)
        names = work_format(console->work, "%s%s%s", names, i > 0 ? ", " : "; from ",
                            json_string_value(json_array_get(layers, i)));
    console_print(console, "  %.6g by %.6g, %s, %s, %s%s%s%s", client_number(size, "x"),
                  client_number(size, strcmp(client_text(summary, "plane"), "xy") == 0 ? "y" : "z"), area,
                  console_count(console, (int)client_number(summary, "islands"), "island"),
                  console_count(console, (int)client_number(summary, "doors"), "door"),
                  count_if_any(console, summary, "links", "link"),
                  count_if_any(console, summary, "areas", "area"), names);
}

static void report_changes(Console *console, json_t *response, int given, const ImportPlan *plan) {
    for (int i = 0; i < plan->notes.count; i++)
        console_print(console, "%s", plan->notes.items[i]);
    json_t *changes = json_object_get(response, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *change = json_array_get(changes, i);
        console_print(console, "%s %s/%s", client_text(change, "change"), client_text(change, "kind"),
                      client_text(change, "id"));
        if (json_object_get(change, "summary"))
            report_summary(console, json_object_get(change, "summary"));
    }
    json_t *warnings = json_object_get(response, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        json_t *warning = json_array_get(warnings, i);
        console_warn(console,
                     work_format(console->work, "encounters/%s: %s", client_text(warning, "encounter"),
                                 client_text(warning, "pointer")),
                     client_text(warning, "detail"));
    }
    console_print(console, "%s, %s%s; the store is at revision %.0f",
                  console_count(console, given, "document"),
                  console_count(console, (int)json_array_size(changes), "change"),
                  console->options->values[FLAG_DRY_RUN] ? " not made in this dry run" : "",
                  client_number(response, "revision"));
}

// If a file could not be read, this is a dry run that only finds the mistakes in the other files.
static json_t *send_bundle(StoreClient *client, Console *console, SourceFiles sources, const char *since) {
    const char *const *flags = console->options->values;
    Bytes body = sources_bundle(console, sources);
    bool has_failed = console->exit_code != EXIT_SUCCESS;
    json_t *query = json_pack("{ss ss*}", "dry_run", flags[FLAG_DRY_RUN] || has_failed ? "true" : "false",
                              "since", since);
    StoreRequest request = {flags[FLAG_PRUNE] && !has_failed ? "PUT" : "POST",
                            "/v1/bundle",
                            query,
                            body,
                            .sources = sources,
                            .sources_at = ""};
    json_t *response = client_send_json(client, &request);
    return has_failed ? NULL : response;
}

// Tries the import on an in-memory database first, so that a refused import leaves no new database behind.
static bool try_on_presets(Console *console, SourceFiles sources) {
    StoreClient *client = client_open(console, ":memory:", STORE_OWNER, LOAD_DOCUMENTS);
    return client && send_bundle(client, console, sources, console->options->values[FLAG_SINCE]);
}

static bool import_sources(Console *console, SourceFiles sources, StringList whole_folders) {
    const char *const *flags = console->options->values, *db = options_db(console->options);
    bool has_failed = console->exit_code != EXIT_SUCCESS;
    bool is_new = !flags[FLAG_URL] && !flags[FLAG_DRY_RUN] && !disk_has(db);
    if (is_new)
        exported_mark_encounters(console, sources);
    if ((has_failed && sources.count == 0) || (is_new && !try_on_presets(console, sources)))
        return false;
    if (is_new && !options_name_store(console->options))
        return console_fail(
            console,
            "there is no %s here; name a running service with --url, or a database to make with --db", db);
    StoreClient *client = client_open(
        console, db, flags[FLAG_DRY_RUN] || has_failed ? STORE_READER : STORE_OWNER, LOAD_DOCUMENTS);
    Sync sync;
    if (!client || !sync_begin(&sync, client, console))
        return false;
    // A new database holds only the presets, which may be overwritten.
    ImportPlan plan = import_plan(&sync, sources, whole_folders, flags[FLAG_FORCE] || is_new);
    // With `since`, the store refuses to undo an edit that was made after the manifest was read.
    const char *since = flags[FLAG_SINCE] || flags[FLAG_FORCE]
                            ? flags[FLAG_SINCE]
                            : work_format(console->work, "%lld", (long long)sync.manifest.state.revision);
    json_t *response = send_bundle(client, console, plan.sent, since);
    if (response && !flags[FLAG_DRY_RUN])
        import_plan_record(&sync, &plan, response);
    if (response)
        report_changes(console, response, sources.count, &plan);
    return response;
}

void command_import(Console *console) {
    const Options *options = console->options;
    SourceFiles sources = {0};
    StringList whole_folders = {0};
    bool has_whole = false;
    for (int i = 0; i < options->argument_count; i++) {
        bool is_whole = sources_read(console, options->arguments[i], &sources);
        has_whole |= is_whole;
        if (is_whole && disk_has_folder(options->arguments[i]))
            PUSH(console->work, &whole_folders, options->arguments[i]);
    }
    patrol_paths_add(console, &sources);
    sources_sort_unique(console, &sources);
    if (options->values[FLAG_PRUNE] && !has_whole && console->exit_code == EXIT_SUCCESS)
        console_fail(console, "--prune deletes every other document, so it needs a whole folder or a bundle");
    else if (!import_sources(console, sources, whole_folders))
        console_fail(console, "the import did not succeed");
}
