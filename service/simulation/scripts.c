#include "service/simulation/scripts.h"

#include "service/model/path.h"
#include "service/nav/carve/derive.h"
#include "service/nav/doors.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/routing/router.h"
#include "service/simulation/apply_reply.h"
#include "service/tick/out_of_world.h"
#include "service/tick/tick.h"
#include "service/tick/world.h"

static Participant *scripted_target(const Match *match, const Script *script) {
    return &match->participants[match->first->agent_count + script->target];
}

static bool walks(const Script *script, const Snapshot *posted) {
    return script->walker && !out_of_world_body(posted, &posted->targets[script->target]);
}

static void add_event(Work *work, Match *match, Event event) {
    PUSH(work, &match->tick.scripted, event);
    match_apply_event(work, match, &event);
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
                        .obstacle_count = posted->obstacle_count,
                        .closed_door_count = posted->closed_door_count,
                        .locked_door_count = posted->locked_door_count};
    for (int i = 0; i < match->settings.script_count; i++) {
        const Body *target = &posted->targets[scripts[i].target];
        if (walks(&scripts[i], posted))
            walkers.agents[walkers.agent_count++] =
                (PostedAgent){{target->id, .position = target->position, .hp = target->hp},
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
            add_event(work, match, reply.events.items[i]);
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
        bool is_loud = decision->speed > 0 && !isnan(scripts[i].noise);
        body->noise = is_loud ? scripts[i].noise : match->first->targets[scripts[i].target].noise;
        decision++;
    }
}

// The snapshot's map, with its obstacles and closed doors.
static const Map *posted_map(Work *work, const Snapshot *posted) {
    Snapshot inside = out_of_world_any(posted) ? out_of_world_remove(work, posted) : *posted;
    const Map *map = map_derive(work, inside.map, inside.obstacles, inside.obstacle_count, false);
    return doors_close(work, map, inside.closed_doors, inside.closed_door_count);
}

// Returns the body's placement, with the size that a tick would give it.
static Placement place(Work *work, const Match *match, const Map *map, const Body *body) {
    const Monster *monster = body->is_agent ? catalog_find(match->settings.catalog, KIND_MONSTER,
                                                           match->tick.snapshot.agents[body->index].monster)
                                            : NULL;
    double radius = monster ? monster->radius : body->radius > 0 ? body->radius : DEFAULT_RADIUS;
    double height = body->height > 0 || !monster ? body->height : monster->height;
    Placement placement = placement_of(work, map, point_of(map->plane, body->position), radius,
                                       height > 0 ? height : placement_usual_height(map, radius));
    placement.leaves_walls = body->is_agent;
    return placement;
}

// Bodies are tried in order of id, so a tie goes to the lower id. Returns NULL if no enemy is in range and in
// sight.
static const Body *nearest_enemy(Work *work, const Match *match, const Body *attacker, double range) {
    const Snapshot *posted = &match->tick.snapshot;
    const Map *map = NULL;
    const Body *nearest = NULL;
    work_spend(work, posted->agent_count + posted->target_count);
    for (int i = 0; i < posted->agent_count + posted->target_count; i++) {
        const Body *body = posted->by_id[i];
        double distance = vec3_distance(attacker->position, body->position);
        if (!body->is_agent || distance > range || (nearest && distance == range) || body->hidden ||
            strcmp(world_team_name(body), world_team_name(attacker)) == 0 || !body_is_alive(body) ||
            !body_is_alive(&match_participant(match, body->id)->body) || out_of_world_body(posted, body))
            continue;
        map = map ? map : posted_map(work, posted);
        Placement from = place(work, match, map, attacker), to = place(work, match, map, body);
        if (line_of_sight(work, map, &from, from.height / 2, &to)) {
            nearest = body;
            range = distance;
        }
    }
    return nearest;
}

// Time left over in a tick carries on, so the rate of attacks is the same at any `dt`.
static void attack(Work *work, Match *match, const Script *script, ScriptState *state) {
    MatchTick *played = &match->tick;
    const Body *attacker = &played->snapshot.targets[script->target], *victim;
    if (out_of_world_body(&played->snapshot, attacker))
        return;
    while (script->range > 0 && body_is_alive(attacker) && state->ready_at < played->end &&
           (victim = nearest_enemy(work, match, attacker, script->range))) {
        state->ready_at = quantize(max_of(state->ready_at, played->start) + script->interval);
        Event attack_event = {EVENT_DAMAGE,
                              attacker->id,
                              victim->id,
                              .has_amount = true,
                              .amount = script->damage,
                              .position = victim->position,
                              .origin = attacker->position};
        add_event(work, match, attack_event);
    }
}

void scripts_attack(Work *work, Match *match) {
    for (int i = 0; i < match->settings.script_count; i++)
        attack(work, match, &match->settings.scripts[i], &match->script_states[i]);
}

int scripts_point_out_of_reach(Work *work, const MatchSettings *settings, const Script *script,
                               const Snapshot *first) {
    if (!walks(script, first))
        return NONE;
    const Monster *walker = catalog_find(settings->walkers, KIND_MONSTER, script->walker);
    const Path *path = catalog_find(settings->walkers, KIND_PATH, script->path);
    const Map *map = posted_map(work, first);
    Router *router = router_new(work, map, walker->radius);
    for (int i = 0; i < path->count; i++) {
        Point goal = point_of(map->plane, path->points[i].position);
        Route route =
            router_find(router, point_of(map->plane, first->targets[script->target].position), goal);
        // A point against a wall is as good as reached when the body touches it.
        double gap = vec2_distance(route.points[route.count - 1].at, goal.at);
        if (route.cramped || (!route.complete && gap > path->arrive + 2 * walker->radius))
            return i;
    }
    return NONE;
}
