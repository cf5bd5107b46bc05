#include "service/combat/projectile.h"

#include "service/combat/lob.h"
#include "service/combat/shot_filter.h"
#include "service/combat/shot_sweep.h"

#include <stdlib.h>

// Catches a target that ran through the shot's last step, when the target's velocity was not yet known.
static bool sweep_last_step(ShotStep step) {
    const ShotMemory *memory = step.memory;
    step.lasts = duration_seconds(memory->last_tick);
    step.begins = -step.lasts;
    step.step = vec3_scale(step.shot->velocity, step.lasts);
    for (int i = 0; memory->flew && i < memory->tracked_count; i++) {
        Vec3 velocity;
        Entity *body = velocities_of_tracked(step.world, step.shot, memory, i, &velocity);
        if (body && !shot_sweep_back(step, body, velocity))
            return false;
    }
    return true;
}

static void fly_on(World *world, const Velocities *velocities, Projectile shot, ShotMemory *memory) {
    bool had_tracked = memory->tracked_count > 0;
    velocities_track(world, velocities, &shot, memory);
    if (memory->is_new || memory->passed_edge || had_tracked || memory->tracked_count > 0)
        shot.memory = shot_memory_pack(world->work, memory);
    PUSH(world->work, &world->reply->projectiles, shot);
}

static Projectile with_team(World *world, Projectile shot) {
    const Entity *source = shot.team ? NULL : world_find(world, shot.source);
    if (source)
        shot.team = world_team_name(source->body);
    return shot;
}

// A game's own lob need not have a velocity that arcs.
static bool needs_arc(const World *world, const Projectile *shot, const ShotMemory *memory) {
    Point speed = point_of(world->map->plane, shot->velocity);
    Vec2 way = ground_of(world->map->plane, vec3_sub(shot->lands_at, shot->position));
    return memory->is_new && speed.height == 0 &&
           fabs(vec2_cross(speed.at, way)) <= STRAIGHT * vec2_length(speed.at) * vec2_length(way);
}

static void fly_lob(World *world, const Velocities *velocities, Projectile shot, ShotMemory *memory) {
    if (needs_arc(world, &shot, memory))
        lob_launch(world, &shot, world_of(world->map->plane, (Vec2){0, 0}, 1));
    if (lob_fly(world, velocities, &shot, memory, world->snapshot->dt, false))
        fly_on(world, velocities, shot, memory);
}

static void fly(World *world, const Velocities *velocities, Projectile shot, ShotMemory *memory) {
    double seconds = min_of(world->snapshot->dt, shot.life);
    ShotStep step = {world,
                     velocities,
                     &shot,
                     memory,
                     vec3_scale(shot.velocity, seconds),
                     0,
                     seconds,
                     seconds > 0 ? shot.life / seconds : 1};
    shot.life = quantize(shot.life - seconds);
    if (!sweep_last_step(step) || !shot_sweep(step) || shot.life < TOLERANCE)
        return;
    memory->flew = true;
    fly_on(world, velocities, shot, memory);
}

// A new shot moves from the body to the muzzle at the end of the tick, in no time.
static void leave_muzzle(World *world, const Velocities *velocities, Projectile shot, ShotMemory *memory) {
    double speed = max_of(vec3_distance(shot.velocity, (Vec3){0, 0, 0}), TOLERANCE);
    if (shot.lobs ? lob_fly(world, velocities, &shot, memory, lob_seconds_to_muzzle(world, &shot), true)
                  : shot.muzzle == 0 ||
                        shot_sweep((ShotStep){
                            world, velocities, &shot, memory, vec3_scale(shot.velocity, shot.muzzle / speed),
                            world->snapshot->dt, 0, 1 + speed * shot.life / max_of(shot.muzzle, TOLERANCE)}))
        fly_on(world, velocities, shot, memory);
}

static Velocities velocities_for(World *world, const Projectile *shots, const ShotMemory *memories,
                                 int count) {
    Stances stances = 0;
    for (int i = 0; i < count && stances != EVERYONE; i++)
        stances |= compare_texts(shots[0].team, shots[i].team) == 0
                       ? shot_filter_stances(&shots[i], &memories[i])
                       : EVERYONE;
    return velocities_of(world, memories, world_team(shots[0].team), stances);
}

void projectiles_fly(World *world) {
    const Snapshot *snapshot = world->snapshot;
    Reply *reply = world->reply;
    int posted = snapshot->projectile_count, count = posted + reply->projectiles.count;
    Projectile *shots = work_bytes(world->work, (size_t)count * sizeof *shots);
    for (int i = 0; i < count; i++)
        shots[i] =
            i < posted ? with_team(world, snapshot->projectiles[i]) : reply->projectiles.items[i - posted];
    reply->projectiles.count = 0;
    for (int i = 0; snapshot->paused && i < posted; i++)
        PUSH(world->work, &reply->projectiles, shots[i]);
    if (snapshot->paused || count == 0)
        return;
    ShotMemory *memories = work_bytes(world->work, (size_t)count * sizeof *memories);
    for (int i = 0; i < count; i++)
        memories[i] = shot_memory_unpack(world->work, &shots[i]);
    Velocities velocities = velocities_for(world, shots, memories, count);
    for (int i = 0; i < posted; i++)
        (shots[i].lobs ? fly_lob : fly)(world, &velocities, shots[i], &memories[i]);
    for (int i = posted; i < count; i++)
        leave_muzzle(world, &velocities, shots[i], &memories[i]);
}

static int compare_ids(const void *a, const void *b) {
    return compare_texts(*(const char *const *)a, *(const char *const *)b);
}

void projectiles_index(World *world) {
    size_t count = (size_t)world->snapshot->projectile_count;
    if (world->projectile_ids)
        return;
    world->projectile_ids = NEW(world->work, const char *, count);
    for (size_t i = 0; i < count; i++)
        world->projectile_ids[i] = world->snapshot->projectiles[i].id;
    qsort(world->projectile_ids, count, sizeof(const char *), compare_ids);
}

bool projectile_is_in_flight(World *world, const char *id) {
    projectiles_index(world);
    return bsearch(&id, world->projectile_ids, (size_t)world->snapshot->projectile_count, sizeof id,
                   compare_ids);
}
