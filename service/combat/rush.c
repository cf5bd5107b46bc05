// The skill type `rush`: a straight dash that hits each body that the agent touches, once.
#include "service/base/hash.h"
#include "service/combat/aim.h"
#include "service/combat/damage.h"
#include "service/combat/reach.h"
#include "service/motion/motion.h"
#include "service/motion/platform/platformer.h"
#include "service/nav/floors.h"
#include "service/sense/spatial_index.h"

#include <stdlib.h>

static void fill_defaults(Skill *skill, const Stats *stats) {
    if (skill->speed_factor == LEFT_OUT)
        skill->speed_factor = 1;
    if (skill->distance == LEFT_OUT)
        skill->distance = min_of(skill->range, MAX_COORDINATE);
    double speed = skill->speed = stats->speed * skill->speed_factor;
    skill->run = speed > 0 ? duration_of_tick(min_of(skill->distance / speed, MAX_SECONDS)) : 0;
    if (skill->active < skill->run)
        skill->active = skill->run;
}

static double run_length(const Skill *skill) {
    return skill->run > 0 ? skill->distance : 0;
}

static double max_reach(const Monster *monster, const Skill *skill, double radius) {
    return run_length(skill) + monster->radius + radius;
}

static bool is_on_target(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius) {
    return aim_passes_within(direction, offset,
                             aim_share_of_width(agent, skill) * (agent->monster->radius + radius));
}

// Why a dash straight from `start` misses the body that it touches at `at`; NULL if the dash hits.
static const char *blocker_at(const Agent *agent, const Skill *skill, Spot start, Vec2 at,
                              const Placement *body) {
    Work *work = agent->world->work;
    const Map *map = agent->world->map;
    Placement self =
        motion_placement_at(agent, map_is_navmesh(map) ? floors_follow(work, map, start, at)
                                                       : map_locate(work, map, (Point){at, start.height}));
    return reach_level_blocker(agent, skill, &self, body);
}

static double run_to_ledge(const Agent *agent, Vec2 from, Vec2 direction, double run) {
    const Locomotion *locomotion = agent->monster->locomotion;
    return locomotion->ground_ahead ? locomotion->ground_ahead(agent, from, copysign(1, direction.x), run)
                                    : run;
}

static const char *blocker_along(const Agent *agent, const Skill *skill, const Placement *from,
                                 const Placement *target, Vec2 direction) {
    double run = max_of(
        line_near_point(from->point.at, direction, target->point.at, from->radius + target->radius).enter, 0);
    const char *why =
        run > run_length(skill) ? REACH_OUT_OF_RANGE : reach_line_blocker(agent, skill, from, target);
    if (why)
        return why;
    if (motion_sweep_from(agent, from->spot, direction, run) < run - TOLERANCE)
        return "it has no open line to run along";
    if (run_to_ledge(agent, from->point.at, direction, run) < run - TOLERANCE)
        return "it has no level ground to run along";
    return blocker_at(agent, skill, from->spot, vec2_along(from->point.at, direction, run), target);
}

static const char *blocker(const Agent *agent, const Skill *skill, const Placement *from,
                           const Placement *target) {
    return blocker_along(agent, skill, from, target,
                         aim_ideal(agent, skill, vec2_sub(target->point.at, from->point.at)));
}

static bool is_clear_along(const Agent *agent, const Skill *skill, Vec2 direction) {
    Placement self = world_placement(agent->world, agent->self), target = reach_subject(agent);
    return !blocker_along(agent, skill, &self, &target, direction);
}

static bool has_touched(const KeyList *touched, uint64_t key) {
    for (int i = 0; i < touched->count; i++)
        if (touched->items[i] == key)
            return true;
    return false;
}

// Tests the hit from where the dash first touches the other body.
static bool can_hit(Agent *agent, const Skill *skill, Spot start, Entity *other) {
    Placement victim = world_placement(agent->world, other);
    Vec2 direction = agent->memory.facing;
    double run = line_near_point(start.position, direction, victim.point.at,
                                 agent->self->radius + victim.radius + TOLERANCE)
                     .enter;
    Vec2 at =
        vec2_along(start.position, direction, clamp(run, 0, vec2_distance(start.position, agent->motion.at)));
    return !blocker_at(agent, skill, start, at, &victim);
}

static void hit_touched_bodies(Agent *agent, const Skill *skill, Spot start) {
    Segment way = {start.position, agent->motion.at};
    Work *work = agent->world->work;
    KeyList *touched = &agent->memory.skill.touched;
    double radius = agent->monster->radius;
    // Once the list is full, a body that the agent already touches counts as hit in the last step.
    bool is_full = touched->count == MAX_TOUCHED;
    const EntityList *bodies =
        spatial_along(agent->world, agent->self->team, reach_stances(skill), way, radius, true);
    for (int i = 0; i < bodies->count; i++) {
        Entity *other = bodies->items[i];
        uint64_t key = hash_wide_key(other->body->id);
        work_spend(work, 4 + touched->count / 8);
        if (other == agent->self || !payload_of_skill_affects(agent, skill, other) ||
            has_touched(touched, key) ||
            (is_full &&
             vec2_distance(way.from, other->spot.position) <= radius + other->radius + 2 * TOLERANCE) ||
            !can_hit(agent, skill, start, other))
            continue;
        payload_of_skill_deliver(agent, skill, other);
        if (touched->count < MAX_TOUCHED)
            PUSH(work, touched, key);
    }
    // The order in which the bodies were found depends on bodies far away, and must not show in `memory`.
    if (bodies->count > 1 && touched->count > 1)
        qsort(touched->items, (size_t)touched->count, sizeof *touched->items, compare_keys);
}

static bool dash(Agent *agent, const Skill *skill, Duration from, Duration to) {
    double share =
        skill->run == 0 ? 0 : (double)((to < skill->run ? to : skill->run) - from) / (double)skill->run;
    double wanted = share * skill->distance;
    Spot start = motion_placement(agent).spot;
    Vec2 direction = agent->memory.facing;
    double run = 0;
    // A slow that comes in mid-run changes nothing, but a root ends the run.
    bool is_free = !agent->motion.is_held && (agent->stats->speed > 0 || wanted == 0);
    if (is_free && is_platformer(agent)) {
        run = platformer_dash(agent, direction.x, wanted);
    } else if (is_free) {
        run = run_to_ledge(agent, agent->motion.at, direction, motion_sweep(agent, direction, wanted));
        motion_step(agent, direction, run, skill->speed);
    }
    hit_touched_bodies(agent, skill, start);
    return run >= wanted - TOLERANCE;
}

const SkillType RUSH_SKILL = {
    "rush",
    {{"speed_factor", offsetof(Skill, speed_factor), MAX_COORDINATE, LEFT_OUT, .is_positive = true},
     {"distance", offsetof(Skill, distance), MAX_COORDINATE, LEFT_OUT, .is_positive = true}},
    fill_defaults,
    .max_reach = max_reach,
    .is_on_target = is_on_target,
    .blocker = blocker,
    .is_clear_along = is_clear_along,
    .dash = dash,
};
