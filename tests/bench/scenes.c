#include "tests/bench/scenes.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum { CIRCLING_SPEED = 2, CLEARING = 3, PATHS = 50, PATH_POINTS = 4 };

#define WALKER "{\"do\": \"move_to\", \"position\": {\"x\": \"var.x\", \"y\": \"var.y\"}}"
#define HUNTER "{\"do\": \"chase\"}"

static const char *const FIGHTERS[] = {"battle-tank", "guard-robot", "charger", "watchman", "stalker"};

enum { KINDS = sizeof FIGHTERS / sizeof *FIGHTERS };

static void store_monster(ServiceProcess *service, const char *id, double radius, const char *brain) {
    char path[64], body[256];
    snprintf(path, sizeof path, "/v1/monsters/%s", id);
    snprintf(body, sizeof body, "{\"radius\": %g, \"movement\": {\"speed\": %g}, \"brain\": %s}", radius,
             AGENT_SPEED, brain);
    client_request(&service->client, "PUT", path, body);
}

void scene_store_hunter(ServiceProcess *service, const char *id, double radius) {
    store_monster(service, id, radius, HUNTER);
}

void scene_store_monsters(ServiceProcess *service) {
    store_monster(service, "walker", AGENT_RADIUS, WALKER);
    scene_store_hunter(service, "hunter", AGENT_RADIUS);
}

void scene_open(ServiceProcess *service, const char *binary, int threads, GridLevel *level) {
    service_start(service, binary, threads);
    client_request(&service->client, "PUT", "/v1/maps/level?format=movingai", level->text);
    scene_store_monsters(service);
}

static void send_to(Actor *actor, Trip trip) {
    for (int i = 0; i < 2; i++) {
        prowl__v1__variable__init(actor->goal_list[i] = &actor->goal[i]);
        actor->goal[i].name = game_text(i == 0 ? "x" : "y");
        actor->goal[i].value = i == 0 ? trip.to.x : trip.to.y;
    }
    actor->agent.variables = actor->goal_list;
    actor->agent.n_variables = 2;
}

void scene_add_walker(const Game *game, Actor *actor, Trip trip) {
    actor->agent.monster = game_text("walker");
    game_place(game, actor, trip.from);
    send_to(actor, trip);
}

static void renew_goals(Game *game) {
    for (Actor *actor = game->agents; actor < game->agents + game->snapshot.n_agents; actor++)
        if (hypot(actor->position.x - actor->goal[0].value, actor->position.y - actor->goal[1].value) <=
            ARRIVE)
            send_to(actor, level_random_trip(game->level, 0.5));
}

static Game *new_on_level(GridLevel *level, int agents, int targets, void (*update)(Game *)) {
    Game *game = game_new("level", agents, targets);
    game->level = level;
    game->update = update;
    level->random = 1;
    return game;
}

Game *scene_crowd(GridLevel *level, int agents, Trip *trips) {
    Game *game = new_on_level(level, agents, 0, renew_goals);
    for (int i = 0; i < agents; i++) {
        Trip trip = level_random_trip(level, 0.5);
        scene_add_walker(game, &game->agents[i], trip);
        if (trips)
            trips[i] = trip;
    }
    return game;
}

Game *scene_stacked(GridLevel *level, int agents) {
    Game *game = scene_crowd(level, agents, NULL);
    for (int i = 1; i < agents; i++)
        game->agents[i].position = game->agents[0].position;
    return game;
}

static void circle(Game *game) {
    for (Actor *actor = game->targets; actor < game->targets + game->snapshot.n_targets; actor++) {
        double angle = actor->phase + game->ticks * TICK_SECONDS * CIRCLING_SPEED / actor->orbit;
        game_place(game, actor,
                   (Place){.x = rint(1e4 * (actor->centre[0] + actor->orbit * cos(angle))) / 1e4,
                           .y = rint(1e4 * (actor->centre[1] + actor->orbit * sin(angle))) / 1e4});
    }
}

static void set_orbit(Actor *actor, int number, double x, double y) {
    actor->centre[0] = x;
    actor->centre[1] = y;
    actor->orbit = 1 + number % 16 / 10.0;
    actor->phase = number;
}

// A trip that starts with floor all round it.
static Trip from_a_clearing(GridLevel *level) {
    for (;;) {
        Trip trip = level_random_trip(level, 0.5);
        bool is_clear = true;
        for (int x = -CLEARING; x <= CLEARING; x++)
            for (int y = -CLEARING; y <= CLEARING; y++)
                is_clear &= level_is_floor(level, (int)trip.from.x + x, (int)trip.from.y + y);
        if (is_clear)
            return trip;
    }
}

static Game *new_with_players(GridLevel *level, int agents, int targets) {
    Game *game = new_on_level(level, agents, targets, circle);
    for (int i = 0; i < targets; i++) {
        Trip trip = from_a_clearing(level);
        set_orbit(&game->targets[i], i, trip.from.x, trip.from.y);
    }
    return game;
}

static void follow_tracks(Game *game) {
    int targets = (int)game->snapshot.n_targets;
    for (int i = 0; i < targets; i++)
        game_place(game, &game->targets[i], game->tracks[game->ticks * targets + i]);
}

Game *scene_chase(const Chase *chase, const char *map) {
    Game *game = game_new(map, chase->agents, chase->targets);
    game->is_on_xz = chase->is_on_xz;
    game->tracks = chase->tracks;
    game->update = follow_tracks;
    for (int i = 0; i < chase->agents; i++) {
        game->agents[i].agent.monster = game_text("hunter");
        game->agents[i].agent.target = game->targets[i % chase->targets].target.id;
        game_place(game, &game->agents[i], chase->starts[i]);
    }
    follow_tracks(game);
    return game;
}

static void send_json(ServiceProcess *service, const char *method, const char *path, json_t *body) {
    char *text = json_dumps(body, 0);
    client_request(&service->client, method, path, text);
    free(text);
    json_decref(body);
}

static Game *battle_on_level(ServiceProcess *service, GridLevel *level, int agents, int targets) {
    static char paths[PATHS][MAX_NAME];
    Game *game = new_with_players(level, agents, targets);
    for (int i = 0; i < PATHS; i++) {
        json_t *points = json_array();
        for (int j = 0; j < PATH_POINTS; j++) {
            Trip trip = from_a_clearing(level);
            json_array_append_new(points, json_pack("{sfsf}", "x", trip.from.x, "y", trip.from.y));
        }
        char url[64];
        snprintf(paths[i], sizeof paths[i], "beat%d", i);
        snprintf(url, sizeof url, "/v1/paths/beat%d", i);
        send_json(service, "PUT", url, json_pack("{soss}", "points", points, "start", "random"));
    }
    for (int i = 0; i < agents; i++) {
        Trip trip = from_a_clearing(level);
        game->agents[i].agent.path = game_text(paths[i / KINDS % PATHS]);
        game_place(game, &game->agents[i], trip.from);
    }
    return game;
}

static double part_of(const json_t *vector, const char *axis) {
    return json_number_value(json_object_get(vector, axis));
}

static Game *battle_in_arena(ServiceProcess *service, int agents, int targets) {
    Game *game = game_new("tank-arena", agents, targets);
    game->is_on_xz = true;
    game->update = circle;
    send_json(service, "PUT", "/v1/encounters/battle",
              json_pack("{sss[{sssisi}]}", "map", "tank-arena", "groups", "monster", FIGHTERS[0], "count",
                        agents, "spread", 48));
    client_request(&service->client, "POST", "/v1/encounters/battle/spawn", "{}");
    json_t *spawn = json_loads(service->client.reply, 0, NULL);
    for (int i = 0; i < agents; i++) {
        json_t *at = json_object_get(json_array_get(json_object_get(spawn, "agents"), (size_t)i), "position");
        game->agents[i].agent.path = game_text("tank-arena-loop");
        game_place(game, &game->agents[i], (Place){part_of(at, "x"), part_of(at, "z"), 0});
    }
    client_request(&service->client, "GET", "/v1/paths/tank-arena-loop", NULL);
    json_t *loop = json_loads(service->client.reply, 0, NULL), *road = json_object_get(loop, "points");
    for (int i = 0; i < targets; i++) {
        json_t *point = json_array_get(road, (size_t)i % json_array_size(road));
        set_orbit(&game->targets[i], i, part_of(point, "x"), part_of(point, "z"));
    }
    json_decref(spawn);
    json_decref(loop);
    return game;
}

Game *scene_battle(ServiceProcess *service, GridLevel *level, int agents, int targets) {
    Game *game =
        level ? battle_on_level(service, level, agents, targets) : battle_in_arena(service, agents, targets);
    for (int i = 0; i < agents; i++)
        game->agents[i].agent.monster = game_text(FIGHTERS[i % KINDS]);
    for (int i = 0; i < targets; i++)
        game->targets[i].target.noise = 1;
    circle(game);
    return game;
}

// Whether the line crosses only floor, by samples along it.
static bool is_in_view(const GridLevel *level, Place from, Place to) {
    enum { SAMPLES = 64 };
    for (int i = 0; i <= SAMPLES; i++)
        if (!level_is_floor(level, (int)(from.x + (to.x - from.x) * i / SAMPLES),
                            (int)(from.y + (to.y - from.y) * i / SAMPLES)))
            return false;
    return true;
}

// The middle of a cell from which the point is in view.
static Place in_view_of(GridLevel *level, Place seen, double nearest, double farthest) {
    for (;;) {
        Place place = {.x = floor(seen.x + random_between(&level->random, -farthest, farthest)) + 0.5};
        place.y = floor(seen.y + random_between(&level->random, -farthest, farthest)) + 0.5;
        double distance = hypot(place.x - seen.x, place.y - seen.y);
        if (distance >= nearest && distance <= farthest && place.x > 0 && place.y > 0 &&
            is_in_view(level, place, seen))
            return place;
    }
}

static void face(Actor *actor, double x, double y) {
    prowl__v1__vector__init(&actor->facing);
    actor->facing.x = x;
    actor->facing.y = y;
    actor->agent.facing = actor->target.facing = &actor->facing;
}

Game *scene_firefight(GridLevel *level, int agents) {
    enum { SQUAD = 5, NEAREST = 3, FARTHEST = 14 };
    Game *game = new_with_players(level, agents, agents / SQUAD);
    for (int i = 0; i < agents; i++) {
        Actor *agent = &game->agents[i], *player = &game->targets[i / SQUAD];
        Place centre = {player->centre[0], player->centre[1], 0},
              place = in_view_of(level, centre, NEAREST, FARTHEST);
        agent->agent.monster = game_text("rifleman");
        game_place(game, agent, place);
        face(agent, centre.x - place.x, centre.y - place.y);
        face(player, place.x - centre.x, place.y - centre.y);
        player->target.noise = 1;
    }
    circle(game);
    return game;
}
