#include "service/tick/entities.h"

#include "service/base/hash.h"
#include "service/tick/views.h"

enum { CACHE_SLOTS = 64 };

// A slot of a direct-mapped cache of documents. Most agents share a few monsters and paths.
typedef struct {
    const char *id;
    const void *document;
} CacheSlot;

typedef struct {
    World *world;
    const Catalog *catalog;
    uint64_t usual_teams[2]; // the default teams of targets and of agents
    const Entity *last;      // the last agent that had a monster, or NULL
    CacheSlot monsters[CACHE_SLOTS], paths[CACHE_SLOTS];
} EntityBuilder;

static Entity entity_of(const World *world, const Body *body, uint64_t team) {
    double full = body->max_hp > 0 ? body->max_hp : UNKNOWN_HP;
    return (Entity){.body = body,
                    .team = team,
                    .radius = body->radius > 0 ? body->radius : DEFAULT_RADIUS,
                    .hp = isnan(body->hp) ? full : body->hp,
                    .max_hp = body->max_hp,
                    .alive = body_is_alive(body),
                    .spot = {ground_of(world->map->plane, body->position), .triangle = NONE,
                             .height = height_of(world->map->plane, body->position)}};
}

// Returns the compiled document, or NULL.
static const void *find(EntityBuilder *builder, Kind kind, const char *id) {
    CacheSlot *slot =
        &(kind == KIND_MONSTER ? builder->monsters : builder->paths)[hash_text_fast(id) % CACHE_SLOTS];
    if (slot->id && strcmp(slot->id, id) == 0)
        return slot->document;
    *slot = (CacheSlot){id, catalog_find(builder->catalog, kind, id)};
    return slot->document;
}

static void find_documents(EntityBuilder *builder, Entity *self) {
    World *world = builder->world;
    const PostedAgent *posted = &world->snapshot->agents[self->body->index];
    const Monster *monster = find(builder, KIND_MONSTER, posted->monster);
    if (!monster) {
        world_add_problem(world, PROBLEM_UNKNOWN_MONSTER, posted->body.index, posted->monster);
        return;
    }

    self->radius = monster->radius;
    if (self->max_hp == 0)
        self->max_hp = monster->max_hp;
    if (isnan(self->body->hp))
        self->hp = self->max_hp;
    const char *path = posted->path ? posted->path : monster->path;
    self->path = path ? find(builder, KIND_PATH, path) : NULL;
    if (path && !self->path) {
        world_add_problem(world, PROBLEM_UNKNOWN_PATH, posted->body.index, path);
        return;
    }
    self->monster = monster;
    world->keeps |= monster->keeps;
    self->view = builder->last && builder->last->monster == monster ? builder->last->view
                                                                    : views_of_monster(world, monster);
    builder->last = self;
}

void entities_create(World *world, const Catalog *catalog) {
    const Snapshot *snapshot = world->snapshot;
    EntityBuilder builder = {world, catalog,
                             .usual_teams = {world_team(TARGETS_TEAM), world_team(AGENTS_TEAM)}};
    world->entity_count = snapshot->agent_count + snapshot->target_count;
    world->entities =
        work_bytes(world->work, (size_t)(world->entity_count + snapshot->noise_count) * sizeof(Entity));
    for (int i = 0; i < world->entity_count; i++) {
        const Body *body = snapshot->by_id[i];
        world->entities[i] =
            entity_of(world, body, body->team ? world_team(body->team) : builder.usual_teams[body->is_agent]);
        if (body->is_agent)
            find_documents(&builder, &world->entities[i]);
    }
    for (int i = 0; i < snapshot->noise_count; i++)
        world->entities[world->entity_count + i] = entity_of(world, &snapshot->noises[i], NOBODYS_TEAM);
}
