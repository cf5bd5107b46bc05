// Deletes a store's old history.
#include "api/cli/client.h"
#include "api/cli/commands.h"

void command_purge(Console *console) {
    const char *const *flags = console->options->values, *db = options_db(console->options);
    // An owner would make the database, or migrate it.
    StoreRole role = !flags[FLAG_DRY_RUN] && disk_has(db) ? STORE_OWNER : STORE_READER;
    Client *client = client_open(console, db, role, LOAD_NOTHING);
    json_t *query =
        json_pack("{ss ss}", "before", flags[FLAG_BEFORE], "dry_run", flags[FLAG_DRY_RUN] ? "true" : "false");
    json_t *answer =
        client ? client_ask_json(client, &(Question){"DELETE", "/v1/history", .query = query}) : NULL;
    if (answer)
        console_say(
            console, "%s %s; the history %s at revision %.0f", flags[FLAG_DRY_RUN] ? "would purge" : "purged",
            console_count(console, (int)json_number_value(json_object_get(answer, "purged")), "old version"),
            flags[FLAG_DRY_RUN] ? "would start" : "starts",
            json_number_value(json_object_get(answer, "oldest_revision")));
}
