// Writes a store's documents to a folder.
#include "api/cli/client.h"
#include "api/cli/commands.h"
#include "api/documents/bundle.h"
#include "api/json/layout.h"
#include "api/progress.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool remove_document(Console *console, const Source *old) {
    return disk_remove(console, old->file) &&
           (!old->change.source.format || disk_remove(console, folder_parameters_of(console, old->file)));
}

static void write_parameters(Console *console, const char *file, const char *parameters) {
    json_t *object = parse_json(&(Faults){.work = console->work}, bytes_of_text(parameters));
    file = folder_parameters_of(console, file);
    if (json_object_size(object) == 0)
        disk_remove(console, file);
    else
        disk_write(console, file, layout_document(console->work, object, MIB));
}

// Where letter case does not tell files apart, "Wolf" would be written over "wolf".
static bool claim_name(Console *console, json_t *claimed, const char *file) {
    char *folded = work_copy_text(console->work, &console->work->arena, file);
    for (char *letter = folded; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *twin = json_string_value(json_object_get(claimed, folded));
    json_object_set_new_nocheck(claimed, folded, json_string_nocheck(file));
    struct stat a, b;
    if (!twin || stat(twin, &a) != 0 || stat(file, &b) != 0 || a.st_ino != b.st_ino)
        return true;
    console_blame(console, file, "",
                  work_format(console->work, "this folder cannot tell it from %s; rename one of them", twin));
    return false;
}

// Returns, by change, the file that the folder has for it already. It keeps its name.
static const char **settle_old_files(Console *console, Changes changes, json_t *claimed) {
    const char **files = NEW(console->work, const char *, changes.count);
    Sources old = {0};
    if (disk_has(console->options->arguments[0]))
        folder_list(console, console->options->arguments[0], false, &old);
    for (int i = 0; i < old.count && console->exit_code == EXIT_SUCCESS; i++) {
        const Source *source = &old.items[i];
        const Change *change = changes.count == 0 ? NULL
                                                  : bsearch(source, changes.items, (size_t)changes.count,
                                                            sizeof(Change), change_compare);
        // No export writes a file whose name is no id.
        bool is_ours = kinds_check_id(&(Faults){.work = console->work}, 422, NULL, source->change.source.id);
        if (change && compare_texts(change->source.format, source->change.source.format) == 0) {
            files[change - changes.items] = source->file;
        } else if (is_ours && !console->options->values[FLAG_PRUNE]) {
            console_say(console, "kept %s, which the store %s; --prune removes it", source->file,
                        change ? "has in another format" : "lacks");
            claim_name(console, claimed, source->file);
        } else if (is_ours && remove_document(console, source)) {
            console_say(console, "removed %s", source->file);
        }
    }
    return files;
}

static void write_document(Console *console, const Change *change, const char *file, json_t *claimed) {
    const StoredDocument *document = &change->source;
    file = file ? file : folder_file_for(console, console->options->arguments[0], change);
    if (!file)
        console_fail(console, "the map \"%s\" has the format \"%s\", which needs a newer Prowl", document->id,
                     document->format);
    else if (claim_name(console, claimed, file) && disk_write(console, file, document->body) &&
             document->format)
        write_parameters(console, file, document->parameters);
}

static void write_folder(Console *console, Changes changes, int64_t revision) {
    json_t *claimed = json_object();
    const char **files = settle_old_files(console, changes, claimed);
    progress_stage("writing");
    for (int i = 0; i < changes.count && console->exit_code == EXIT_SUCCESS; i++) {
        progress_report(i, changes.count);
        write_document(console, &changes.items[i], files[i], claimed);
    }
    if (console->exit_code == EXIT_SUCCESS)
        console_say(console, "%s in %s, as of revision %lld",
                    console_count(console, changes.count, "document"), console->options->arguments[0],
                    (long long)revision);
}

void command_export(Console *console) {
    const char *revision = console->options->values[FLAG_REVISION];
    Question question = {"GET",
                         "/v1/bundle",
                         json_pack("{ss ss*}", "exact", "true", "revision", revision),
                         .db = options_db(console->options),
                         .role = STORE_READER,
                         .loading = LOAD_NOTHING};
    Answer answer = client_ask(console, &question);
    Bytes bundle = answer.body;
    Faults faults = {.work = console->work};
    Changes changes = {0};
    if (bundle.data && bundle_read(&faults, bundle, &changes))
        write_folder(console, changes, answer.etag);
    else if (bundle.data)
        console_fail(console, "the answer is not a bundle that this Prowl reads: %s",
                     faults.listed.items->detail);
}
