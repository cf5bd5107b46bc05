// Puts a request to the store that the command line names. For a database, this process plays the service, so
// --db and --url have the same checks and the same answers.
#pragma once

#include "api/cli/sources.h"
#include "api/documents/library.h"
#include "api/remote.h"

typedef struct {
    const char *method, *path;
    json_t *query; // an object of text values, or NULL
    Bytes body;

    // How to open a database.
    const char *db;
    StoreRole role;
    Loading loading;

    // Whom to blame for a fault in the body.
    Sources sources;
    const char *sources_at; // the pointer to their bundle
    const char *file;       // for the rest of the body, or NULL
    const char *file_at;
} Question;

// Unless it is a good answer, its body has no data, and the console has been told why.
Answer client_ask(Console *console, const Question *question);

// The same, of that service, whatever the command line names.
Answer client_ask_service(Console *console, RemoteSettings service, const Question *question);

// Its body, parsed; or NULL.
json_t *client_ask_json(Console *console, const Question *question);

// A field of an answer; "" if it is not text.
const char *client_text(const json_t *object, const char *key);
