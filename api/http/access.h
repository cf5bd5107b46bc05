// Who may ask what: the two tokens, and the web pages that may call.
#pragma once

#include "api/faults.h"

#include <nettle/sha2.h>

// Each may do all that the next may. The first is what a route needs unless it says otherwise.
typedef enum { RIGHTS_ADMIN, RIGHTS_GAME, RIGHTS_NONE } Rights;

enum { MAX_ORIGINS = 64, MAX_ORIGIN_BYTES = 300 };

// Zeroed, it has no tokens and allows no origins.
typedef struct {
    bool has_token[RIGHTS_NONE];
    uint8_t digests[RIGHTS_NONE][SHA256_DIGEST_SIZE];
    char origins[MAX_ORIGINS][MAX_ORIGIN_BYTES]; // as browsers send them, or "*"
    int origin_count;
} Access;

// A request's headers; NULL for those that it did not send.
typedef struct {
    const char *authorization, *host, *origin;
} Credentials;

void access_set_token(Access *access, Rights rights, const char *token);
bool access_has_tokens(const Access *access);

// False if it is not an origin, or there are too many.
bool access_add_origin(Access *access, const char *text);

// For Access-Control-Allow-Origin; NULL if the origin is not allowed, or is NULL.
const char *access_allowed_origin(const Access *access, const char *origin);

// False if the rights fall short of those needed. Then the one fault is why, whatever was wrong before.
bool access_check(const Access *access, Credentials credentials, Rights needed, Faults *faults);

// For a browser's preflight, which carries no token.
void access_check_origin(const Access *access, Credentials credentials, Faults *faults);
