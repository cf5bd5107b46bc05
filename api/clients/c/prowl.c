#include "prowl.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { TIMEOUT_MS = 2000, LIST_COUNT = 4, MAX_WIDTHS_A_SECOND = 50 };

static const char *const LISTS[LIST_COUNT] = {"noises", "alarms", "projectiles", "variables"};

struct Prowl {
    CURLM *multi;
    CURL *easy;
    char *response;
    size_t response_size;
    json_t *snapshot;
    json_t *posted;     // a copy of the snapshot that is in flight, or NULL
    json_t *reply;      // the reply to `posted`, while it waits for the current step to end
    json_t *applied;    // the reply whose step the agents are walking
    json_t *polylines;  // by agent id: the step's start, corners and end
    double dt, elapsed; // the step's length, and how much of it has passed
    json_t *targets;    // by id, as they were last posted
    double since_post;  // in game seconds
    double retry_at, backoff;
};

#define GET json_object_get
#define TEXT(object, name) json_string_value(GET(object, name))
#define NUMBER(object, name) json_number_value(GET(object, name))

static double real_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static size_t receive(char *bytes, size_t size, size_t count, void *context) {
    Prowl *prowl = context;
    char *grown = realloc(prowl->response, prowl->response_size + size * count + 1);
    if (!grown)
        return 0;
    memcpy(grown + prowl->response_size, bytes, size * count);
    prowl->response = grown;
    prowl->response_size += size * count;
    return size * count;
}

// Tests a host against a CIDR range, such as "10.0.0.0/8". An IPv6 host is in brackets.
static bool is_in_range(const char *host, const char *entry) {
    char name[INET6_ADDRSTRLEN], first[INET6_ADDRSTRLEN], digits[4];
    unsigned char address[16], start[16];
    int family = *host == '[' ? AF_INET6 : AF_INET;
    if (sscanf(host + (*host == '['), "%45[^]]", name) != 1 ||
        sscanf(entry, "%45[^/, ]/%3[0-9]", first, digits) != 2)
        return false;
    long bits = strtol(digits, NULL, 10);
    bool is_inside = bits <= (family == AF_INET6 ? 128 : 32) && inet_pton(family, name, address) == 1 &&
                     inet_pton(family, first, start) == 1;
    for (long bit = 0; is_inside && bit < bits; bit++)
        is_inside = !((address[bit / 8] ^ start[bit / 8]) & (0x80 >> bit % 8));
    return is_inside;
}

// Tests a host against a no_proxy list. An entry is a host or a domain, with an optional "*." before it and
// port after it; a CIDR range; or "*" for every host.
static bool is_listed(const char *host, const char *list) {
    size_t size = strlen(host);
    for (size_t length; list && *(list += strspn(list, ", ")); list += length) {
        length = strcspn(list, ", ");
        const char *name = list + strspn(list, "*.");
        size_t wanted = *name == '[' ? strcspn(name, "], ") + 1 : strcspn(name, ":, ");
        const char *tail = wanted > 0 && wanted <= size ? host + size - wanted : NULL;
        if ((length == 1 && *list == '*') || is_in_range(host, list) ||
            (tail && (tail == host || tail[-1] == '.') && strncasecmp(tail, name, wanted) == 0))
            return true;
    }
    return false;
}

// A proxy would see the token. By default libcurl uses a proxy even for this machine, and misses some ways of
// writing no_proxy.
static bool bypasses_proxy(const char *url) {
    CURLU *parts = curl_url();
    char *host = NULL;
    if (parts && curl_url_set(parts, CURLUPART_URL, url, CURLU_GUESS_SCHEME) == CURLUE_OK)
        curl_url_get(parts, CURLUPART_HOST, &host, 0);
    bool bypasses = !host || (strncmp(host, "127.", 4) == 0 && !host[strspn(host, "0123456789.")]) ||
                    is_listed(host, "localhost, 0.0.0.0, [::1], [::]") ||
                    is_listed(host, getenv("no_proxy")) || is_listed(host, getenv("NO_PROXY"));
    curl_free(host);
    curl_url_cleanup(parts);
    return bypasses;
}

Prowl *prowl_open(const char *url, const char *token, json_t *snapshot) {
    Prowl *prowl = calloc(1, sizeof *prowl);
    if (!prowl)
        return NULL;
    *prowl = (Prowl){.easy = curl_easy_init(), .multi = curl_multi_init(), .snapshot = snapshot};
    if (!snapshot || !prowl->easy || !prowl->multi) {
        prowl_close(prowl);
        return NULL;
    }
    for (int i = 0; i < LIST_COUNT; i++)
        if (!GET(snapshot, LISTS[i]))
            json_object_set_new(snapshot, LISTS[i], json_array());
    curl_easy_setopt(prowl->easy, CURLOPT_URL, url);
    curl_easy_setopt(prowl->easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(prowl->easy, CURLOPT_XOAUTH2_BEARER, token);
    if (bypasses_proxy(url))
        curl_easy_setopt(prowl->easy, CURLOPT_PROXY, "");
    curl_easy_setopt(prowl->easy, CURLOPT_TIMEOUT_MS, (long)TIMEOUT_MS);
    curl_easy_setopt(prowl->easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(prowl->easy, CURLOPT_WRITEDATA, prowl);
    return prowl;
}

void prowl_cancel(Prowl *prowl) {
    curl_multi_remove_handle(prowl->multi, prowl->easy);
    json_decref(prowl->posted);
    json_decref(prowl->reply);
    prowl->posted = prowl->reply = NULL;
}

void prowl_close(Prowl *prowl) {
    if (!prowl)
        return;
    prowl_cancel(prowl);
    curl_easy_cleanup(prowl->easy);
    curl_multi_cleanup(prowl->multi);
    json_decref(prowl->applied);
    json_decref(prowl->polylines);
    json_decref(prowl->targets);
    free(prowl->response);
    free(prowl);
}

static ProwlVector vector_of(const json_t *point) {
    return (ProwlVector){NUMBER(point, "x"), NUMBER(point, "y"), NUMBER(point, "z")};
}

static void index_bodies(json_t *bodies, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set(bodies, TEXT(json_array_get(list, i), "id"), json_array_get(list, i));
}

// If the game gives a target no velocity, this estimates it from the movement since the last post. A target
// that moved too fast is taken to have teleported, and gets no estimate.
static void estimate_velocity(json_t *target, const json_t *before, double seconds) {
    if (GET(target, "velocity") || !before || seconds == 0)
        return;
    ProwlVector from = vector_of(GET(before, "position")), to = vector_of(GET(target, "position"));
    double x = (to.x - from.x) / seconds, y = (to.y - from.y) / seconds, z = (to.z - from.z) / seconds;
    double width = NUMBER(target, "radius") > 0 ? 2 * NUMBER(target, "radius") : 1;
    if (hypot(hypot(x, y), z) <= MAX_WIDTHS_A_SECOND * width)
        json_object_set_new(target, "velocity", json_pack("{sfsfsf}", "x", x, "y", y, "z", z));
}

static void post(Prowl *prowl) {
    json_t *posted = json_deep_copy(prowl->snapshot), *target;
    size_t i;
    json_array_foreach (GET(posted, "targets"), i, target) {
        estimate_velocity(target, GET(prowl->targets, TEXT(target, "id")), prowl->since_post);
    }
    char *body = json_dumps(posted, JSON_COMPACT);
    if (!body) {
        json_decref(posted);
        return;
    }
    prowl->posted = posted;
    json_decref(prowl->targets);
    prowl->targets = json_object();
    index_bodies(prowl->targets, GET(posted, "targets"));
    prowl->since_post = 0;
    prowl->response_size = 0;
    curl_easy_setopt(prowl->easy, CURLOPT_COPYPOSTFIELDS, body);
    curl_multi_add_handle(prowl->multi, prowl->easy);
    curl_multi_perform(prowl->multi, &(int){0});
    free(body);
}

// A failed tick changes nothing in the snapshot, so the next post is the retry that the service expects.
static void poll_request(Prowl *prowl) {
    curl_multi_perform(prowl->multi, &(int){0});
    const CURLMsg *done = curl_multi_info_read(prowl->multi, &(int){0});
    if (!done)
        return;
    CURLcode result = done->data.result;
    curl_multi_remove_handle(prowl->multi, prowl->easy);
    long status = 0;
    curl_off_t retry_after = 0;
    curl_easy_getinfo(prowl->easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(prowl->easy, CURLINFO_RETRY_AFTER, &retry_after);
    json_t *response = json_loadb(prowl->response, prowl->response_size, 0, NULL);
    if (result == CURLE_OK && status == 200 && json_is_array(GET(response, "agents"))) {
        prowl->reply = response;
        prowl->backoff = 0;
        return;
    }
    const char *detail = TEXT(response, "detail");
    if (result == CURLE_OK)
        fprintf(stderr, "Prowl: HTTP %ld: %s\n", status, detail ? detail : "the answer is not Prowl's");
    else
        fprintf(stderr, "Prowl: %s\n", curl_easy_strerror(result));
    prowl->retry_at = real_seconds() + fmax(prowl->backoff, fmin((double)retry_after, 10));
    prowl->backoff = fmin(fmax(2 * prowl->backoff, 0.2), 2);
    json_decref(response);
    prowl_cancel(prowl);
}

// Replaces the named list with the reply's items, followed by those that the game appended since the post.
static void carry_over(json_t *owner, const json_t *posted, const json_t *reply, const char *name) {
    json_t *list = json_array();
    json_array_extend(list, GET(reply, name));
    for (size_t i = json_array_size(GET(posted, name)); i < json_array_size(GET(owner, name)); i++)
        json_array_append(list, json_array_get(GET(owner, name), i));
    json_object_set_new(owner, name, list);
}

// Keeps only the last variable of each name, since the service would hand back every duplicate for ever.
static void coalesce_variables(json_t *snapshot) {
    json_t *by_name = json_object(), *coalesced = json_array(), *variable;
    size_t i;
    const char *name;
    json_array_foreach (GET(snapshot, "variables"), i, variable) {
        json_object_set(by_name, TEXT(variable, "name"), variable);
    }
    json_object_foreach (by_name, name, variable) {
        json_array_append(coalesced, variable);
    }
    json_object_set_new(snapshot, "variables", coalesced);
    json_decref(by_name);
}

static bool has_text(const json_t *object, const char *field, const char *text) {
    return text && TEXT(object, field) && strcmp(TEXT(object, field), text) == 0;
}

void prowl_dispel(Prowl *prowl, const char *target, const char *name) {
    json_t *effects = GET(prowl->snapshot, "effects");
    for (size_t i = json_array_size(effects); i-- > 0;)
        if (has_text(json_array_get(effects, i), "target", target) &&
            has_text(json_array_get(effects, i), "name", name))
            json_array_remove(effects, i);
}

void prowl_add_effect(Prowl *prowl, json_t *effect) {
    prowl_dispel(prowl, TEXT(effect, "target"), TEXT(effect, "name"));
    if (!GET(prowl->snapshot, "effects"))
        json_object_set_new(prowl->snapshot, "effects", json_array());
    json_array_append_new(GET(prowl->snapshot, "effects"), effect);
}

double prowl_factor(const Prowl *prowl, const char *id, const char *factor) {
    double product = 1;
    json_t *effect;
    size_t i;
    json_array_foreach (GET(prowl->snapshot, "effects"), i, effect) {
        if (has_text(effect, "target", id) && json_is_number(GET(effect, factor)))
            product *= NUMBER(effect, factor);
    }
    return product;
}

bool prowl_is_stunned(const Prowl *prowl, const char *id) {
    json_t *effect;
    size_t i;
    json_array_foreach (GET(prowl->snapshot, "effects"), i, effect) {
        if (has_text(effect, "target", id) && json_is_true(GET(effect, "stun")))
            return true;
    }
    return false;
}

// The key is the effect's target and name.
static json_t *index_effects(const json_t *owner) {
    json_t *index = json_object(), *effect;
    size_t i;
    json_array_foreach (GET(owner, "effects"), i, effect) {
        json_t *key = json_sprintf("%zu %s%s", json_string_length(GET(effect, "target")),
                                   TEXT(effect, "target") ? TEXT(effect, "target") : "",
                                   TEXT(effect, "name") ? TEXT(effect, "name") : "");
        json_object_set(index, json_string_value(key), effect);
        json_decref(key);
    }
    return index;
}

// Takes the reply's effects, except where the game has added, changed or dispelled one since the post.
static void carry_over_effects(Prowl *prowl) {
    json_t *own = index_effects(prowl->snapshot), *posted = index_effects(prowl->posted);
    json_t *next = index_effects(prowl->reply), *list = json_array(), *effect;
    const char *key;
    json_object_foreach (posted, key, effect) {
        if (!GET(own, key))
            json_object_del(next, key);
    }
    json_object_foreach (own, key, effect) {
        if (!json_equal(effect, GET(posted, key)))
            json_object_set(next, key, effect);
    }
    json_object_foreach (next, key, effect) {
        json_array_append(list, effect);
    }
    if (json_array_size(list) > 0 || GET(prowl->snapshot, "effects"))
        json_object_set(prowl->snapshot, "effects", list);
    json_decref(own);
    json_decref(posted);
    json_decref(next);
    json_decref(list);
}

static void apply_decision(Prowl *prowl, json_t *agent, const json_t *posted, const json_t *decision) {
    if (!GET(agent, "hp") && GET(decision, "max_hp")) {
        double hp = NUMBER(decision, "max_hp");
        for (size_t i = 0; i < json_array_size(GET(agent, "hits")); i++)
            hp -= NUMBER(json_array_get(GET(agent, "hits"), i), "amount");
        json_object_set_new(agent, "hp", json_real(fmax(0, hp)));
    }
    carry_over(agent, posted, NULL, "hits");
    carry_over(agent, posted, NULL, "variables");
    if (GET(posted, "task_result"))
        json_object_del(agent, "task_result");
    json_object_del(agent, "facing");
    json_object_set(agent, "memory", GET(decision, "memory"));
    // If the game has moved the agent since the post, the game's position wins.
    if (!json_equal(GET(agent, "position"), GET(posted, "position")))
        return;
    json_t *polyline = json_pack("[O]", GET(posted, "position"));
    json_array_extend(polyline, GET(decision, "via"));
    json_array_append(polyline, GET(decision, "position"));
    json_object_set_new(prowl->polylines, TEXT(agent, "id"), polyline);
    json_object_set_new(agent, "position", json_copy(GET(decision, "position")));
}

void prowl_hurt_from(json_t *body, double amount, const char *source, const json_t *origin) {
    if (GET(body, "hp"))
        json_object_set_new(body, "hp", json_real(fmax(0, NUMBER(body, "hp") - amount)));
    if (!GET(body, "monster"))
        return;
    if (!GET(body, "hits"))
        json_object_set_new(body, "hits", json_array());
    json_array_append_new(GET(body, "hits"), json_pack("{ss?sfso*}", "source", source, "amount", amount,
                                                       "position", json_deep_copy(origin)));
}

void prowl_hurt(json_t *body, double amount, const char *source) {
    prowl_hurt_from(body, amount, source, NULL);
}

void prowl_strike(const Prowl *prowl, json_t *body, double amount, const char *source, const json_t *origin) {
    amount *=
        prowl_factor(prowl, source, "damage_dealt") * prowl_factor(prowl, TEXT(body, "id"), "damage_taken");
    prowl_hurt_from(body, amount, source, origin);
}

// An agent's decision has its maximum HP. `decision` is NULL for a target.
static void heal(json_t *body, const json_t *decision, double amount) {
    double hp = NUMBER(body, "hp"), max_hp = NUMBER(decision ? decision : body, "max_hp");
    if (hp > 0)
        json_object_set_new(body, "hp",
                            json_real(fmax(hp, fmin(hp + amount, max_hp > 0 ? max_hp : INFINITY))));
}

static void apply_event(Prowl *prowl, const json_t *bodies, const json_t *decisions, const json_t *event) {
    const char *type = TEXT(event, "type");
    json_t *source = GET(bodies, TEXT(event, "source")), *agents = GET(prowl->snapshot, "agents");
    if (strcmp(type, "damage") == 0) {
        prowl_hurt_from(GET(bodies, TEXT(event, "target")), NUMBER(event, "amount"), TEXT(event, "source"),
                        GET(event, "origin"));
    } else if (strcmp(type, "heal") == 0) {
        heal(GET(bodies, TEXT(event, "target")), GET(decisions, TEXT(event, "target")),
             NUMBER(event, "amount"));
    } else if (strcmp(type, "spawn") == 0 && !GET(bodies, TEXT(event, "target"))) {
        json_array_append_new(
            agents, json_pack("{ss ss so ss*}", "id", TEXT(event, "target"), "monster", TEXT(event, "name"),
                              "position", json_copy(GET(event, "position")), "team", TEXT(source, "team")));
    } else if (strcmp(type, "respawn") == 0) {
        json_object_set(source, "hp", GET(event, "amount"));
        json_object_del(prowl->polylines, TEXT(event, "source"));
    } else if (strcmp(type, "despawn") == 0) {
        for (size_t i = 0; i < json_array_size(agents); i++)
            if (json_array_get(agents, i) == source)
                json_array_remove(agents, i);
    }
}

static bool has_heal(const json_t *reply) {
    for (size_t i = 0; i < json_array_size(GET(reply, "events")); i++)
        if (has_text(json_array_get(GET(reply, "events"), i), "type", "heal"))
            return true;
    return false;
}

static void apply_reply(Prowl *prowl) {
    json_t *bodies = json_object(), *decisions = json_object(), *reply = prowl->reply, *item;
    if (has_heal(reply))
        index_bodies(decisions, GET(reply, "agents"));
    index_bodies(bodies, GET(prowl->snapshot, "agents"));
    index_bodies(bodies, GET(prowl->snapshot, "targets"));
    json_decref(prowl->polylines);
    prowl->polylines = json_object();
    size_t i;
    json_array_foreach (GET(reply, "agents"), i, item) {
        json_t *agent = GET(bodies, TEXT(item, "id"));
        if (agent)
            apply_decision(prowl, agent, json_array_get(GET(prowl->posted, "agents"), i), item);
    }
    for (i = 0; i < LIST_COUNT; i++)
        carry_over(prowl->snapshot, prowl->posted, reply, LISTS[i]);
    coalesce_variables(prowl->snapshot);
    carry_over_effects(prowl);
    json_array_foreach (GET(reply, "events"), i, item) {
        apply_event(prowl, bodies, decisions, item);
    }
    if (!json_equal(GET(reply, "problems"), GET(prowl->applied, "problems")))
        json_array_foreach (GET(reply, "problems"), i, item) {
            fprintf(stderr, "Prowl: %s: %s\n", TEXT(item, "pointer"), TEXT(item, "detail"));
        }
    prowl->dt = NUMBER(prowl->posted, "dt");
    json_decref(bodies);
    json_decref(decisions);
    json_decref(prowl->posted);
    json_decref(prowl->applied);
    prowl->applied = reply;
    prowl->posted = prowl->reply = NULL;
}

const json_t *prowl_update(Prowl *prowl, double seconds) {
    prowl->since_post += seconds;
    if (prowl->posted && !prowl->reply)
        poll_request(prowl);
    double overshoot = prowl->elapsed + seconds - prowl->dt;
    bool is_due = prowl->reply && overshoot >= 0;
    if (is_due)
        apply_reply(prowl);
    prowl->elapsed = fmin(is_due ? overshoot : prowl->elapsed + seconds, prowl->dt);
    // The next tick is in flight while the agents walk this step.
    if (!prowl->posted && real_seconds() >= prowl->retry_at)
        post(prowl);
    return is_due ? GET(prowl->applied, "events") : NULL;
}

static ProwlVector point_of(const json_t *polyline, size_t index) {
    return vector_of(json_array_get(polyline, index));
}

static double segment_length(const json_t *polyline, size_t index) {
    ProwlVector from = point_of(polyline, index), to = point_of(polyline, index + 1);
    return hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
}

ProwlVector prowl_place(const Prowl *prowl, const json_t *body) {
    const json_t *polyline = GET(prowl->polylines, TEXT(body, "id")), *end = GET(body, "position");
    if (!json_equal(json_array_get(polyline, json_array_size(polyline) - 1), end))
        polyline = NULL; // the game has moved the body
    double left = 0;
    for (size_t i = 0; i + 1 < json_array_size(polyline); i++)
        left += segment_length(polyline, i) * prowl->elapsed / prowl->dt;
    for (size_t i = 0; i + 1 < json_array_size(polyline); i++) {
        if (left < segment_length(polyline, i)) {
            ProwlVector from = point_of(polyline, i), to = point_of(polyline, i + 1);
            double fraction = left / segment_length(polyline, i);
            return (ProwlVector){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
                                 from.z + (to.z - from.z) * fraction};
        }
        left -= segment_length(polyline, i);
    }
    return vector_of(end);
}
