#include "tests/bench/game.h"

#include "api/wire/protobuf/unpack.h"

#include <jansson.h>
#include <math.h>
#include <nettle/base64.h>
#include <stdlib.h>

enum { WARM_UP_TICKS = 30, MAX_ENCODED_MEMORY = 4096 };

ProtobufCBinaryData game_text(const char *text) {
    return (ProtobufCBinaryData){strlen(text), (uint8_t *)text};
}

static Actor *new_actors(int count, char initial) {
    Actor *actors = allocate((size_t)count, sizeof *actors);
    for (int i = 0; i < count; i++) {
        Actor *actor = &actors[i];
        snprintf(actor->id, sizeof actor->id, "%c%d", initial, i);
        prowl__v1__vector__init(&actor->position);
        prowl__v1__agent__init(&actor->agent);
        prowl__v1__target__init(&actor->target);
        actor->agent.id = actor->target.id = game_text(actor->id);
        actor->agent.position = actor->target.position = &actor->position;
        actor->agent.optional_hp_case = PROWL__V1__AGENT__OPTIONAL_HP_HP;
        actor->agent.hp = 100;
    }
    return actors;
}

Game *game_new(const char *map, int agents, int targets) {
    Game *game = allocate(1, sizeof *game);
    *game = (Game){PROWL__V1__SNAPSHOT__INIT, .agents = new_actors(agents, 'm'),
                   .targets = new_actors(targets, 'p')};
    Prowl__V1__Snapshot *snapshot = &game->snapshot;
    snapshot->map = game_text(map);
    snapshot->dt = TICK_SECONDS;
    snapshot->agents = allocate((size_t)agents, sizeof *snapshot->agents);
    snapshot->targets = allocate((size_t)targets, sizeof *snapshot->targets);
    for (int i = 0; i < agents; i++)
        snapshot->agents[snapshot->n_agents++] = &game->agents[i].agent;
    for (int i = 0; i < targets; i++)
        snapshot->targets[snapshot->n_targets++] = &game->targets[i].target;
    return game;
}

void game_free(Game *game) {
    prowl__v1__reply__free_unpacked(game->reply, NULL);
    free((void *)game->request.data);
    free(game->snapshot.agents);
    free(game->snapshot.targets);
    free(game->snapshot.closed_doors);
    free(game->snapshot.obstacles);
    free(game->agents);
    free(game->targets);
    free(game);
}

void game_place(const Game *game, Actor *actor, Place place) {
    actor->position.x = place.x;
    actor->position.y = game->is_on_xz ? place.height : place.y;
    actor->position.z = game->is_on_xz ? place.y : place.height;
}

static json_t *json_of_message(const ProtobufCMessage *message);

// Returns NULL for a field that is left out.
static json_t *json_of_field(const ProtobufCFieldDescriptor *field, const void *member) {
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        return json_of_message(*(ProtobufCMessage *const *)member);
    if (field->type == PROTOBUF_C_TYPE_DOUBLE)
        return *(const double *)member != 0 ? json_real(*(const double *)member) : NULL;
    if (field->type == PROTOBUF_C_TYPE_BOOL)
        return *(const protobuf_c_boolean *)member ? json_true() : NULL;
    const ProtobufCBinaryData *bytes = member;
    if (field->type != PROTOBUF_C_TYPE_BYTES || bytes->len == 0)
        return NULL;
    if (strcmp(field->name, "memory") != 0)
        return json_stringn((const char *)bytes->data, bytes->len);
    char text[MAX_ENCODED_MEMORY];
    struct base64_encode_ctx encoder;
    base64url_encode_init(&encoder);
    return json_stringn(text, base64_encode_update(&encoder, text, bytes->len, bytes->data));
}

static json_t *json_of_message(const ProtobufCMessage *message) {
    json_t *object = message ? json_object() : NULL;
    for (unsigned i = 0; message && i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        void *member = protobuf_member(message, field);
        bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
        size_t count = is_list ? protobuf_count(message, field) : 0;
        json_t *value = !is_list ? json_of_field(field, member) : count > 0 ? json_array() : NULL;
        for (size_t item = 0; item < count; item++)
            json_array_append_new(value, json_of_message((*(ProtobufCMessage ***)member)[item]));
        if (value)
            json_object_set_new(object, field->name, value);
    }
    return object;
}

Bytes game_write(Game *game, WireKind wire) {
    free((void *)game->request.data);
    if (wire == WIRE_JSON) {
        json_t *snapshot = json_of_message(&game->snapshot.base);
        game->request = bytes_of_text(json_dumps(snapshot, JSON_COMPACT | JSON_REAL_PRECISION(12)));
        json_decref(snapshot);
    } else {
        uint8_t *bytes = allocate(prowl__v1__snapshot__get_packed_size(&game->snapshot), 1);
        game->request = (Bytes){(char *)bytes, prowl__v1__snapshot__pack(&game->snapshot, bytes)};
    }
    return game->request;
}

static void apply(Game *game, const BenchClient *client) {
    prowl__v1__reply__free_unpacked(game->reply, NULL);
    Prowl__V1__Reply *reply = game->reply =
        prowl__v1__reply__unpack(NULL, client->reply_size, (const uint8_t *)client->reply);
    if (!reply || reply->n_problems > 0)
        die("a tick", "it has problems");
    game->moving = 0;
    for (size_t i = 0; i < reply->n_agents; i++) {
        const Prowl__V1__Vector *from = &game->agents[i].position, *to = reply->agents[i]->position;
        double step = hypot(to->x - from->x, game->is_on_xz ? to->z - from->z : to->y - from->y);
        game->moving += (step > LEAST_STEP) / (double)reply->n_agents;
        game->agents[i].position = *reply->agents[i]->position;
        game->agents[i].agent.memory = reply->agents[i]->memory;
        game->agents[i].agent.n_variables = 0;
        game->agents[i].agent.facing = NULL;
    }
    game->snapshot.alarms = reply->alarms;
    game->snapshot.n_alarms = reply->n_alarms;
    game->snapshot.projectiles = reply->projectiles;
    game->snapshot.n_projectiles = reply->n_projectiles;
    game->snapshot.effects = reply->effects;
    game->snapshot.n_effects = reply->n_effects;
    game->ticks++;
    game->update(game);
}

double game_step(Game *game, ServiceProcess *service) {
    Bytes request = game_write(game, WIRE_PROTOBUF);
    double before = clock_read(service->cpu_clock);
    double posted = clock_seconds();
    client_tick(&service->client, WIRE_PROTOBUF, request);
    game->round_trip = clock_seconds() - posted;
    apply(game, &service->client);
    // The clock is read last, so that it includes the service's clean-up after its reply.
    return clock_read(service->cpu_clock) - before;
}

void game_warm_up(Game *game, ServiceProcess *service) {
    for (int i = 0; i < WARM_UP_TICKS; i++)
        game_step(game, service);
}
