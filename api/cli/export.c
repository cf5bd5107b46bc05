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

static bool write_parameters(Console *console, const char *file, const char *parameters) {
    json_t *object = parse_json(&(Faults){.work = console->work}, bytes_of_text(parameters));
    file = folder_parameters_of(console, file);
    return json_object_size(object) == 0
               ? disk_remove(console, file)
               : disk_write(console, file, layout_document(console->work, object, MIB));
}

// Where letter case does not tell files apart, "Wolf" would be written over "wolf".
static bool check_case(Console *console, json_t *written, const char *file) {
    char *folded = work_copy_text(console->work, &console->work->arena, file);
    for (char *letter = folded; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *twin = json_string_value(json_object_get(written, folded));
    json_object_set_new_nocheck(written, folded, json_string_nocheck(file));
    struct stat a, b;
    if (!twin || stat(twin, &a) != 0 || stat(file, &b) != 0 || a.st_ino != b.st_ino)
        return true;
    console_blame(
        console, file, "",
        work_format(console->work, "this folder cannot tell it from %s; rename one of the documents", twin));
    return false;
}

// `old` has the files that the folder has for it. One of the right format keeps its name.
static bool write_document(Console *console, const Change *change, Sources old, json_t *written) {
    const StoredDocument *document = &change->source;
    const char *file = folder_file_for(console, console->options->arguments[0], change);
    if (!file) {
        console_fail(console, "the map \"%s\" has the format \"%s\", which needs a newer Prowl", document->id,
                     document->format);
        return false;
    }
    for (int i = 0; i < old.count; i++)
        if (compare_texts(old.items[i].change.source.format, document->format) == 0)
            file = old.items[i].file;
    bool ok = check_case(console, written, file) && disk_write(console, file, document->body) &&
              (!document->format || write_parameters(console, file, document->parameters));
    for (int i = 0; ok && i < old.count; i++)
        ok = old.items[i].file == file || remove_document(console, &old.items[i]);
    return ok;
}

// Takes from the start of `files` those that come before the change, or with `are_its_own` those that are
// its.
static Sources take_files(Sources *files, const Change *change, bool are_its_own) {
    Sources taken = {.items = files->items};
    for (; files->count > 0; files->count--, files->items++, taken.count++) {
        int order = change ? change_compare(files->items, change) : -1;
        if (are_its_own ? order != 0 : order >= 0)
            break;
    }
    return taken;
}

static void tell_of_extras(Console *console, Sources extras) {
    for (int i = 0; i < extras.count; i++) {
        // No export wrote it.
        if (!kinds_check_id(&(Faults){.work = console->work}, 422, NULL, extras.items[i].change.source.id))
            continue;
        if (!console->options->values[FLAG_PRUNE])
            console_say(console, "kept %s, which the store lacks; --prune removes it", extras.items[i].file);
        else if (remove_document(console, &extras.items[i]))
            console_say(console, "removed %s", extras.items[i].file);
    }
}

static void write_folder(Console *console, Changes changes, int64_t revision) {
    const char *root = console->options->arguments[0];
    Sources files = {0};
    if (disk_has(root))
        folder_list(console, root, false, &files);
    if (files.count > 1)
        qsort(files.items, (size_t)files.count, sizeof(Source), change_compare);
    json_t *written = json_object();
    progress_stage("writing");
    for (int i = 0; i < changes.count && console->exit_code == EXIT_SUCCESS; i++) {
        progress_report(i, changes.count);
        tell_of_extras(console, take_files(&files, &changes.items[i], false));
        write_document(console, &changes.items[i], take_files(&files, &changes.items[i], true), written);
    }
    if (console->exit_code != EXIT_SUCCESS)
        return;
    tell_of_extras(console, files);
    console_say(console, "%s in %s, as of revision %lld", console_count(console, changes.count, "document"),
                root, (long long)revision);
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
