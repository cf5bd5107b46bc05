// Stores files, as one edit.
#include "api/cli/client.h"
#include "api/cli/commands.h"

#include <stdlib.h>

static void tell_changes(Console *console, json_t *answer, int given) {
    json_t *changes = json_object_get(answer, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *change = json_array_get(changes, i);
        console_say(console, "%s %s/%s", client_text(change, "change"), client_text(change, "kind"),
                    client_text(change, "id"));
    }
    console_say(console, "%s, %s%s; the store is at revision %.0f", console_count(console, given, "document"),
                console_count(console, (int)json_array_size(changes), "change"),
                console->options->values[FLAG_DRY_RUN] ? " not made in this dry run" : "",
                json_number_value(json_object_get(answer, "revision")));
}

void command_import(Console *console) {
    const Options *options = console->options;
    bool prunes = options->values[FLAG_PRUNE], dry_run = options->values[FLAG_DRY_RUN], has_whole = false;
    Question question = {prunes ? "PUT" : "POST",
                         "/v1/bundle",
                         dry_run ? json_pack("{ss}", "dry_run", "true") : NULL,
                         .db = options_db(options),
                         .loading = LOAD_DOCUMENTS,
                         .sources_at = ""};
    for (int i = 0; i < options->argument_count; i++)
        has_whole |= sources_read(console, options->arguments[i], &question.sources);
    sources_settle(console, &question.sources);
    if (prunes && !has_whole && console->exit_code == EXIT_SUCCESS)
        console_fail(console, "--prune deletes every other document, so it needs a whole folder or a bundle");
    question.body = sources_bundle(console, question.sources);
    // A dry run neither needs the database to itself nor creates it.
    if (dry_run && disk_has(question.db))
        question.role = STORE_READER;
    else if (dry_run)
        question.db = ":memory:";
    json_t *answer = console->exit_code == EXIT_SUCCESS ? client_ask_json(console, &question) : NULL;
    if (answer)
        tell_changes(console, answer, question.sources.count);
    else
        console_fail(console, "the import did not succeed");
}
