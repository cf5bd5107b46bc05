#include "service/simulation/scripts.h"

#include "service/model/path.h"
#include "service/motion/platform/side_view.h"
#include "service/nav/map_view.h"
#include "service/nav/routing/router.h"
#include "service/simulation/apply_reply.h"
#include "service/tick/out_of_world.h"
#include "service/tick/tick.h"
#include "service/tick/world.h"

static Participant *scripted_target(const Match *match, const Script *script) {
    return match->targets.items[script->target];
}

static bool walks(const Script *script, const Snapshot *posted) {
    return script->walker && !out_of_world_body(posted, &posted->targets[script->target]);
}

// Scripted targets move in a separate tick, as agents, and so find their routes exactly as a patrol does.
void scripts_walk(Work *work, Match *match) {
    const Snapshot *posted = &match->tick.snapshot;
    const Script *scripts = match->settings.scripts;
    Snapshot walkers = {posted->map,
                        posted->dt,
                        posted->seed,
                        .agents = NEW(work, PostedAgent, match->settings.script_count),
                        .obstacles = posted->obstacles,
                        .closed_doors = posted->closed_doors,
                        .locked_doors = posted->locked_doors,
                        .effects = posted->effects,
                        .effect_count = posted->effect_count,
                        .obstacle_count = posted->obstacle_count,
                        .closed_door_count = posted->closed_door_count,
                        .locked_door_count = posted->locked_door_count};
    for (int i = 0; i < match->settings.script_count; i++) {
        const Body *target = &posted->targets[scripts[i].target];
        if (walks(&scripts[i], posted))
            walkers.agents[walkers.agent_count++] = (PostedAgent){
                {target->id, .position = target->position, .hp = target->hp, .facing = target->facing},
                scripts[i].walker,
                scripts[i].path,
                .memory = match->script_states[i].memory};
    }
    if (walkers.agent_count == 0)
        return;
    snapshot_sort(work, &walkers);
    Reply reply = tick(work, NULL, match->settings.walkers, &walkers);
    for (int i = 0; i < reply.events.count; i++)
        if (reply.events.items[i].type == EVENT_OPEN_DOOR)
            match_add_scripted_event(work, match, reply.events.items[i]);
    const Decision *decision = reply.decisions;
    for (int i = 0; i < match->settings.script_count; i++) {
        if (!walks(&scripts[i], posted))
            continue;
        Body *body = &scripted_target(match, &scripts[i])->body;
        match->script_states[i].memory = decision->memory;
        match_apply_move(work, match, &posted->targets[scripts[i].target], decision);
        // A step up in a very short tick must not put the target out of the world.
        if (vec3_is_in_bounds(decision->velocity)) {
            posted->targets[scripts[i].target].velocity = decision->velocity;
            posted->targets[scripts[i].target].has_velocity = true;
        }
        if (decision->speed > 0 || decision->turn != 0)
            body->facing = posted->targets[scripts[i].target].facing = decision->facing;
        bool is_loud = decision->speed > 0 && !isnan(scripts[i].noise);
        body->noise = is_loud ? scripts[i].noise : match->first->targets[scripts[i].target].noise;
        decision++;
    }
}

static MapChanges posted_changes(Work *work, const Snapshot *posted) {
    Snapshot inside = out_of_world_any(posted) ? out_of_world_remove(work, posted) : *posted;
    return snapshot_map_changes(&inside);
}

static bool is_ever_moved(Work *work, const MatchSettings *settings, const char *id) {
    for (int i = 0; i < settings->change_count; i++) {
        const WorldChange *change = &settings->changes[i];
        work_spend(work, 1 + change->target_count);
        for (int j = 0; j < change->target_count; j++)
            if (change->targets[j].has_position && strcmp(change->targets[j].body.id, id) == 0)
                return true;
    }
    return false;
}

static int point_beyond_walker(Work *work, const MapChanges *changes, const Monster *walker, const Path *path,
                               Vec3 start) {
    const Map *map = map_view_for_routes(work, changes, &walker->filter);
    Router *router = router_new_filtered(work, map, walker->radius, &walker->filter, NULL);
    for (int i = 0; i < path->count; i++) {
        Point goal = point_of(map->plane, path->points[i].position);
        Route route = router_find(router, point_of(map->plane, start), goal);
        // A point against a wall is as good as reached when the body touches it.
        double gap = vec2_distance(route.points[route.count - 1].at, goal.at);
        if (route.cramped || (!route.complete && gap > path->arrive + 2 * walker->radius))
            return i;
    }
    return NONE;
}

static int point_beyond_platformer(Work *work, const MapChanges *changes, const Monster *walker,
                                   const Path *path, Vec3 start) {
    const Map *map = map_view(work, changes, NULL);
    PlatformLevel level = {
        map, walker->filter.opens_doors ? map_view_for_routes(work, changes, &walker->filter) : map,
        changes->obstacles, changes->obstacle_count};
    for (int i = 0; i < path->count; i++)
        if (!side_view_connects(work, &level, walker, ground_of(map->plane, start),
                                ground_of(map->plane, path->points[i].position)))
            return i;
    return NONE;
}

int scripts_point_out_of_reach(Work *work, const MatchSettings *settings, const Script *script,
                               const Snapshot *first) {
    const Body *target = &first->targets[script->target];
    if (!walks(script, first) || is_ever_moved(work, settings, target->id))
        return NONE;
    const Monster *walker = catalog_find(settings->walkers, KIND_MONSTER, script->walker);
    const Path *path = catalog_find(settings->walkers, KIND_PATH, script->path);
    // A change may clear the way, so only the stored map is sure to block it. But an obstacle may also be a
    // platform.
    bool may_change = settings->change_count > 0;
    MapChanges changes = may_change ? (MapChanges){.stored = first->map} : posted_changes(work, first);
    if (walker->mode != MODE_PLATFORM || map_is_navmesh(first->map))
        return point_beyond_walker(work, &changes, walker, path, target->position);
    return may_change ? NONE : point_beyond_platformer(work, &changes, walker, path, target->position);
}
