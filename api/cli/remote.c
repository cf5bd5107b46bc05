// One request to a running service, by libcurl.
#include "api/cli/client.h"
#include "api/progress.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <strings.h>

#define CONNECT_SECONDS 10L

typedef struct {
    CURL *curl;
    CURLU *url;
    struct curl_slist *headers;
    char *host;
    FILE *stream; // into the next two
    char *received;
    size_t size;
} Transfer;

static void release(void *subject) {
    Transfer *transfer = subject;
    if (transfer->stream)
        fclose(transfer->stream);
    free(transfer->received);
    curl_free(transfer->host);
    curl_slist_free_all(transfer->headers);
    curl_easy_cleanup(transfer->curl);
    curl_url_cleanup(transfer->url);
}

static int show_progress(void *unused, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                         curl_off_t sent) {
    (void)unused;
    progress_stage(sent < to_send ? "sending" : received > 0 ? "receiving" : "waiting for the service");
    progress_report(sent < to_send ? sent : received, sent < to_send ? to_send : to_receive);
    return received > (curl_off_t)(2 * MAX_BUNDLE_BYTES);
}

// A proxy may have marked the tag as weak.
static size_t read_header(char *line, size_t size, size_t count, void *answer) {
    char text[64];
    snprintf(text, sizeof text, "%.*s", (int)(size * count), line);
    if (strncasecmp(text, "ETag:", strlen("ETag:")) == 0)
        ((Answer *)answer)->etag = strtoll(text + strcspn(text, "0123456789"), NULL, 10);
    return size * count;
}

static const char *url_of(Work *work, const char *base, const Question *question) {
    int length = (int)strlen(base);
    while (length > 0 && base[length - 1] == '/')
        length--;
    return work_format(work, "%.*s%s", length, base, question->path);
}

static bool aim(Work *work, Transfer *transfer, const char *base, const Question *question) {
    bool ok = curl_url_set(transfer->url, CURLUPART_URL, url_of(work, base, question), CURLU_GUESS_SCHEME) ==
              CURLUE_OK;
    const char *name;
    json_t *value;
    json_object_foreach (question->query, name, value)
        ok &= curl_url_set(transfer->url, CURLUPART_QUERY,
                           work_format(work, "%s=%s", name, json_string_value(value)),
                           CURLU_APPENDQUERY | CURLU_URLENCODE) == CURLUE_OK;
    return ok && curl_url_get(transfer->url, CURLUPART_HOST, &transfer->host, 0) == CURLUE_OK;
}

static void set_options(const Transfer *transfer, const Question *question) {
    CURL *curl = transfer->curl;
    curl_easy_setopt(curl, CURLOPT_CURLU, transfer->url);
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    // To a proxy, a loopback name would mean the proxy's own machine.
    if (loopback_allows_host(transfer->host))
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "prowl/" PROWL_VERSION);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, question->method);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer->stream);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, show_progress);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    if (question->body.data) {
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, transfer->headers);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)question->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, question->body.data);
    }
}

bool remote_ask(Console *console, const char *url, const Question *question, Answer *answer) {
    Work *work = console->work;
    Transfer *transfer = NEW(work, Transfer, 1);
    work_defer(work, &work->arena, release, transfer);
    transfer->curl = curl_easy_init();
    transfer->url = curl_url();
    transfer->headers = curl_slist_append(NULL, "Content-Type: application/json");
    transfer->stream = open_memstream(&transfer->received, &transfer->size);
    if (!transfer->curl || !transfer->url || !transfer->headers || !transfer->stream)
        work_give_up(work, WORK_OUT_OF_MEMORY);
    // The URL itself is never printed, since it may hold a password.
    if (!aim(work, transfer, url, question)) {
        console_fail(console, "--url (PROWL_URL) takes a URL, such as http://localhost:8740");
        console->exit_code = EXIT_USAGE;
        return false;
    }
    char *cause = NEW(work, char, CURL_ERROR_SIZE);
    curl_easy_setopt(transfer->curl, CURLOPT_ERRORBUFFER, cause);
    answer->etag = NO_REVISION;
    curl_easy_setopt(transfer->curl, CURLOPT_HEADERFUNCTION, read_header);
    curl_easy_setopt(transfer->curl, CURLOPT_HEADERDATA, answer);
    set_options(transfer, question);
    CURLcode result = curl_easy_perform(transfer->curl);
    if (result != CURLE_OK) {
        console_fail(console, "no answer from %s: %s", transfer->host,
                     *cause ? cause : curl_easy_strerror(result));
        return false;
    }
    if (fflush(transfer->stream) != 0)
        work_give_up(work, WORK_OUT_OF_MEMORY);
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &answer->status);
    answer->body = (Bytes){transfer->received, transfer->size};
    return true;
}
