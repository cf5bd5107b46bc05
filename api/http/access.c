#include "api/http/access.h"

#include "api/http/address.h"

#include <ctype.h>
#include <curl/curl.h>
#include <nettle/memops.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SCHEME "Bearer "

// Digests are compared, so that not even a token's length shows in the time taken.
static void digest_of(const char *token, size_t length, uint8_t digest[SHA256_DIGEST_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, length, (const uint8_t *)token);
    sha256_digest(&hash, SHA256_DIGEST_SIZE, digest);
}

void access_set_token(Access *access, Rights rights, const char *token) {
    access->has_token[rights] = true;
    digest_of(token, strlen(token), access->digests[rights]);
}

bool access_has_tokens(const Access *access) {
    return access->has_token[RIGHTS_ADMIN] || access->has_token[RIGHTS_GAME];
}

// A browser sends it in lower case, with no last slash and no default port.
static bool spell_origin(const char *text, char origin[MAX_ORIGIN_BYTES]) {
    CURLU *url = curl_url();
    char *whole = NULL;
    bool is_url = url && curl_url_set(url, CURLUPART_URL, text, CURLU_NON_SUPPORT_SCHEME) == CURLUE_OK &&
                  curl_url_get(url, CURLUPART_URL, &whole, CURLU_NO_DEFAULT_PORT) == CURLUE_OK;
    const char *host = is_url ? strstr(whole, "://") + strlen("://") : "";
    size_t length = strcspn(host, "/@*?#");
    bool is_origin =
        is_url && length > 0 && strcmp(host + length, "/") == 0 && strlen(whole) <= MAX_ORIGIN_BYTES;
    for (size_t i = 0; is_origin && whole[i]; i++)
        origin[i] = (char)(whole[i + 1] ? tolower((unsigned char)whole[i]) : '\0');
    curl_free(whole);
    curl_url_cleanup(url);
    return is_origin;
}

bool access_add_origin(Access *access, const char *text) {
    if (access->origin_count == MAX_ORIGINS)
        return false;
    char *origin = access->origins[access->origin_count];
    if (strcmp(text, "*") == 0)
        snprintf(origin, MAX_ORIGIN_BYTES, "*");
    else if (!spell_origin(text, origin))
        return false;
    access->origin_count++;
    return true;
}

const char *access_allowed_origin(const Access *access, const char *origin) {
    for (int i = 0; origin && i < access->origin_count; i++)
        if (*access->origins[i] == '*' || strcasecmp(access->origins[i], origin) == 0)
            return access->origins[i];
    return NULL;
}

static Rights rights_of_token(const Access *access, const char *authorization) {
    if (!authorization || strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return RIGHTS_NONE;
    const char *token = authorization + strlen(SCHEME);
    token += strspn(token, " ");
    size_t length = strlen(token);
    while (length > 0 && isblank((unsigned char)token[length - 1]))
        length--;
    uint8_t digest[SHA256_DIGEST_SIZE];
    digest_of(token, length, digest);
    bool is_admin =
        memeql_sec(digest, access->digests[RIGHTS_ADMIN], sizeof digest) & access->has_token[RIGHTS_ADMIN];
    bool is_game =
        memeql_sec(digest, access->digests[RIGHTS_GAME], sizeof digest) & access->has_token[RIGHTS_GAME];
    return is_admin ? RIGHTS_ADMIN : is_game ? RIGHTS_GAME : RIGHTS_NONE;
}

static bool check_token(const Access *access, const char *authorization, Rights needed, Faults *faults) {
    Rights rights = needed == RIGHTS_NONE ? RIGHTS_NONE : rights_of_token(access, authorization);
    if (rights <= needed)
        return true;
    if (rights == RIGHTS_GAME)
        faults_add(faults_afresh(faults), 403, NULL, "needs_admin",
                   "the game token may tick, query and read; this takes the admin token%s",
                   access->has_token[RIGHTS_ADMIN] ? "" : ", and this service has none");
    else if (authorization)
        faults_add(faults_afresh(faults), 401, NULL, "wrong_token",
                   "the Authorization header is not \"Bearer\" and one of this service's tokens");
    else
        faults_add(faults_afresh(faults), 401, NULL, "no_token",
                   "send a token, as Authorization: Bearer TOKEN");
    return false;
}

static bool is_loopback_origin(const char *origin) {
    const char *after_scheme = strstr(origin, "://");
    return after_scheme && address_names_loopback(after_scheme + strlen("://"));
}

// With no tokens the service is for this machine, and not for the pages that it visits. Every browser sends a
// Host, so a request without one is not from a page.
static bool check_names(const Access *access, Credentials sent, Rights needed, Faults *faults) {
    bool host_is_wrong = sent.host && !address_names_loopback(sent.host);
    bool is_from_elsewhere = sent.origin && !is_loopback_origin(sent.origin);
    if (host_is_wrong || (is_from_elsewhere && !access_allowed_origin(access, sent.origin))) {
        faults_afresh(faults);
        faults_add(faults, 403, NULL, "not_loopback", "the %s %s is not a loopback name, such as localhost",
                   host_is_wrong ? "Host" : "Origin",
                   faults_quote(faults, host_is_wrong ? sent.host : sent.origin));
        return false;
    }
    if (is_from_elsewhere && needed == RIGHTS_ADMIN)
        faults_add(
            faults_afresh(faults), 403, NULL, "needs_admin",
            "a page from elsewhere may tick, query and read; for more, the service needs an admin token");
    return !is_from_elsewhere || needed != RIGHTS_ADMIN;
}

bool access_check(const Access *access, Credentials credentials, Rights needed, Faults *faults) {
    return access_has_tokens(access) ? check_token(access, credentials.authorization, needed, faults)
                                     : check_names(access, credentials, needed, faults);
}

void access_check_origin(const Access *access, Credentials credentials, Faults *faults) {
    if (access_check(access, credentials, RIGHTS_NONE, faults) &&
        !access_allowed_origin(access, credentials.origin))
        faults_add(faults, 403, NULL, "origin_not_allowed",
                   "the origin %s is not one that --allow-origin names",
                   faults_quote(faults, credentials.origin));
}
