// The working state that all agents share in one tick. Entities are the bodies as they were posted, and no
// decision changes them.
#pragma once

#include "service/base/workers.h"
#include "service/model/path.h"
#include "service/model/reply.h"
#include "service/nav/map_view.h"
#include "service/nav/placement.h"
#include "service/nav/routing/router.h"

#include <float.h>

// The team of a noise, or of a shot with no source. This team is everyone's enemy.
#define NOBODYS_TEAM ((uint64_t)0)

// The HP of a target that was posted with none. The value ranks above any real HP.
#define UNKNOWN_HP DBL_MAX

enum { MAX_COMMON_GOALS = 8 };

typedef struct SpatialIndex SpatialIndex;
typedef struct ColliderSet ColliderSet;
typedef struct Collider Collider;
typedef struct ThinkScratch ThinkScratch;
typedef struct AlarmIndex AlarmIndex;
typedef struct Globals Globals;
typedef struct LinkQueues LinkQueues;
typedef struct QueryScratch QueryScratch;
typedef struct NeighbourCache NeighbourCache;
typedef struct VantageCache VantageCache;

// The map as monsters with one filter find it. See map_view.h.
typedef struct MapView {
    const QueryFilter *filter;
    uint64_t filter_key;
    const Map *map, *for_routes;
    const struct MapView *sound; // the view by which sound reaches those monsters
    bool has_slow_areas;         // or fast ones
    double top_speed;            // the most that an area multiplies a speed by; at least 1
} MapView;

// An agent, a target or a noise, as others sense it.
typedef struct {
    const Body *body;
    uint64_t team;
    double radius, hp, max_hp;
    bool alive;
    Spot spot;              // `triangle` is NONE until world_spot is called
    double room;            // set with `spot`: the radius of open, flat floor round the entity, or 0
    const Monster *monster; // NULL for a target, or if the monster or the path is unknown
    const MapView *view;    // set with `monster`
    const Path *path;
    Collider *collider; // set once an agent has thought; else NULL
} Entity;

static inline bool entity_flies(const Entity *entity) {
    return entity->monster && entity->monster->mode == MODE_FLY;
}

typedef LIST(Entity *) EntityList;

typedef struct {
    uint64_t key;
    Entity *entity;
} KeyedEntity;

typedef struct {
    const MapView *view;
    double radius;
    Router *router;
} SizedRouter;

// An alarm or a variable that an agent writes, for other agents to read on the next tick.
typedef struct {
    Alarm alarm;
    const Entity *author;
} RaisedAlarm;

typedef struct {
    Variable variable;
    const Entity *author;
} VariableWrite;

// The part of the World that each batch has to itself, besides `work` and `reply`.
typedef struct {
    LIST(RaisedAlarm) raised;
    LIST(VariableWrite) writes;
    int steps_explained, corners_noted;
    const Collider *movers[32]; // a cache by corner: the last agent found moving there, or NULL

    // The rest is scratch, made on first use.
    LIST(SizedRouter) routers;
    ThinkScratch *think_scratch;
    QueryScratch *query_scratch;
    NeighbourCache *neighbour_cache;
    struct Drape *drape;
    VantageCache *vantages;
    struct PlatformScratch *platform;
    struct PickScratch *pick_scratch;
    struct PlaceScratch *place_scratch;
    struct SummonScratch *summon_scratch;
    struct SenseScratch *sense_scratch;
    struct CostScratch *cost_scratch;
} BatchState;

typedef struct {
    Work *work;
    Workers *workers; // or NULL
    const Snapshot *snapshot;
    MapChanges changes;
    const Map *map; // with the snapshot's obstacles, and its doors closed
    LIST(const MapView *) views;
    Duration dt;
    Entity *entities; // sorted by id, so addresses compare as ids do; then the noises
    int entity_count; // without the noises
    unsigned keeps;   // the union of the agents' monsters'

    int batch_count;
    ColliderSet *colliders;
    LinkQueues *link_queues;                 // NULL if the map has no links
    uint32_t common_goals[MAX_COMMON_GOALS]; // see common_goals.h; 0 for none
    struct Relations *relations;             // NULL if the snapshot has none
    struct EffectIndex *effects;             // likewise
    const struct ObjectIndex *objects;       // likewise
    struct Published *published;             // NULL if no brain reads what other agents remember
    Reply *reply;
    BatchState batch;

    // The rest are indexes, built on first use.
    KeyedEntity *by_key; // a hash table
    SpatialIndex *spatial, *sounds, *corpses;
    AlarmIndex *alarms;
    Globals *globals;
    const char **projectile_ids;
} World;

// Builds the table that world_find and world_find_key would build on first use.
void world_index_ids(World *world);

// Both return NULL if there is no such entity.
Entity *world_find(World *world, const char *id);
Entity *world_find_key(World *world, uint64_t key);

uint64_t world_team(const char *name);
const char *world_team_name(const Body *body);

void world_locate_on(World *world, const Map *map, Entity *entity);

static inline Spot world_spot(World *world, Entity *entity) {
    if (entity->spot.triangle == NONE)
        world_locate_on(world, world->map, entity);
    return entity->spot;
}

double world_height_of(const World *world, const Entity *entity);

Placement world_placement(World *world, Entity *entity);

// Returns the entity's placement after moving at that velocity for that long.
Placement world_placement_after(World *world, Entity *entity, Vec3 velocity, double seconds);

// Whether the entity is on the same storey as the spot. Always true on a flat map.
bool world_is_on_floor_of(World *world, Entity *entity, Spot spot);

// A quick, conservative test on two positions and their `room`: if true, the floor between them is open.
static inline bool world_rooms_meet(Vec2 one, double room, Vec2 other, double others_room) {
    double reach = min_of(room, others_room) > 0 ? room + others_room : 0;
    return vec2_distance_sq(one, other) < reach * reach;
}

// Agents of one view and one radius share a router.
Router *world_router(World *world, const MapView *view, double radius);

void world_emit(World *world, Event event);

// Until effects_carry_over, the reply lists only the effects that have landed in this tick.
void world_land_effect(World *world, Effect effect);

void world_add_problem(World *world, ProblemCode code, int index, const char *subject);
