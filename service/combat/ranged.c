// The skill type `projectile`: aims and fires a shot. projectile.c flies the shot from its muzzle on.
#include "service/base/hash.h"
#include "service/combat/aim.h"
#include "service/combat/projectile.h"
#include "service/combat/reach.h"
#include "service/combat/shot_memory.h"
#include "service/motion/motion.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/raycast.h"
#include "service/pick/subject.h"

#include <inttypes.h>

// The rest of a projectile's id is "#" and up to 20 digits.
enum { MAX_STEM_BYTES = MAX_ID_BYTES - 21 };

// As a share of a body's height. A level shot that would pass nearer to its top or bottom is tilted instead.
#define LEVEL_MARGIN 0.05

// In degrees.
#define DEFAULT_AIM_WITHIN 10

const char *const FALLOFF_WORDS[] = {[FALLOFF_NONE] = "none", [FALLOFF_INVERSE] = "inverse", NULL};

static void fill_defaults(Skill *skill, const Stats *stats) {
    (void)stats;
    skill->aim_within = skill->aim_within > 0 ? skill->aim_within : DEFAULT_AIM_WITHIN;
    if (skill->life == LEFT_OUT && skill->speed > 0)
        skill->life = clamp(ceil(skill->range / skill->speed), DEFAULT_LIFE, MAX_SECONDS);
}

static double max_reach(const Monster *monster, const Skill *skill, double radius) {
    (void)monster;
    return skill->muzzle + skill->speed * skill->life + radius;
}

static bool is_on_target(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius) {
    bool is_tied = aim_is_tied_to_axis(agent, skill);
    bool is_straight_on = (is_tied || skill->lock > 0) &&
                          aim_passes_within(direction, offset, aim_share_of_width(agent, skill) * radius);
    return (is_tied && is_straight_on) ||
           ((skill->lock == 0 || is_straight_on) && aim_is_within(direction, offset, skill->aim_within));
}

// Only a locked shot leaves along `direction`. Any other shot leaves along the true line.
static bool is_clear_along(const Agent *agent, const Skill *skill, Vec2 direction) {
    if (skill->lock == 0)
        return true;
    World *world = agent->world;
    Placement self = world_placement(world, agent->self), target = reach_subject(agent);
    Vec2 end = vec2_in_bounds(vec2_along(self.point.at, direction, vec2_length(subject_offset(agent))));
    target = placement_of(world->work, world->map, (Point){end, target.point.height}, target.radius,
                          target.height);
    return !reach_line_blocker(agent, skill, &self, &target);
}

// The direction on the ground in which a shot leaves, toward a target at that offset.
static Vec2 aim_of_shot(const Agent *agent, const Skill *skill, Vec2 offset) {
    Vec2 aim = aim_of(agent, skill);
    bool is_straight = skill->lock > 0 || skill->is_blind ||
                       (aim_is_tied_to_axis(agent, skill) && !aim_is_within(aim, offset, skill->aim_within));
    return is_straight ? aim : vec2_unit_or(offset, aim);
}

// The counter `draws` outlives a respawn. An agent whose memory was lost skips the ids that are still in
// flight.
static const char *new_id(Agent *agent) {
    Work *work = agent->world->work;
    const char *stem = agent->self->body->id, *id;
    if (strlen(stem) > MAX_STEM_BYTES)
        stem = work_format(work, "%016" PRIx64, hash_bytes(stem, strlen(stem), 0));
    do
        id = work_format(work, "%s#%" PRIu64, stem, ++agent->memory.draws);
    while (projectile_is_in_flight(agent->world, id));
    return id;
}

// Returns the target's placement when the shot leaves, which is at the end of the tick.
static Placement target_at_launch(const Agent *agent) {
    Entity *target = subject_of(agent).entity;
    if (!target || !subject_of(agent).is_located || !target->body->has_velocity)
        return reach_subject(agent);
    return world_placement_after(agent->world, target, target->body->velocity, agent->world->snapshot->dt);
}

// Except on a raw level, a shot flies level if that hits, so that a navmesh's floor can carry the shot over a
// hill.
static bool hits_if_level(const Agent *agent, const Placement *from, const Placement *target) {
    const Map *map = agent->world->map;
    if (map->collision)
        return false;
    double height = from->point.height;
    if (map_is_navmesh(map))
        height += raycast(agent->world->work, map, from, (Point){target->point.at, height}).climb;
    Span heights = placement_heights(map, target);
    double margin = LEVEL_MARGIN * target->height;
    return height == target->point.height ||
           (height >= heights.enter + margin && height <= heights.leave - margin);
}

// Returns a unit vector.
static Vec3 direction_of_shot(const Agent *agent, const Skill *skill, const Placement *self, Point eyes) {
    const Map *map = agent->world->map;
    if (!subject_of(agent).exists)
        return world_of(map->plane, aim_of(agent, skill), 0);
    Placement target = target_at_launch(agent);
    Point mark = line_of_sight_aim_point(agent->world->work, map, &target, agent->stats->senses.eye_height);
    Vec2 offset = vec2_sub(mark.at, eyes.at), tilt = {1, 0};
    if (!hits_if_level(agent, self, &target))
        tilt = vec2_unit_or((Vec2){vec2_length(offset), mark.height - eyes.height}, tilt);
    return world_of(map->plane, vec2_scale(aim_of_shot(agent, skill, offset), tilt.x), tilt.y);
}

static void fire(Agent *agent, const Skill *skill) {
    World *world = agent->world;
    const Map *map = world->map;
    Placement self = motion_placement(agent);
    self.point.at = vec2_quantize(vec2_in_bounds(self.point.at));
    Point eyes = map->collision ? collision_eye_point(world->work, map->collision, self.point,
                                                      agent->stats->senses.eye_height)
                                : self.point;
    Vec3 direction = direction_of_shot(agent, skill, &self, eyes);
    ShotMemory memory = {skill->name, .origin = agent_world_of(agent, self.point.at)};
    Projectile shot = {.id = new_id(agent),
                       .source = agent->self->body->id,
                       .team = world_team_name(agent->self->body),
                       .position = world_of(map->plane, eyes.at,
                                            quantize(clamp(eyes.height, -MAX_COORDINATE, MAX_COORDINATE))),
                       .velocity = vec3_quantize(vec3_scale(direction, skill->speed)),
                       .payload = skill->payload,
                       .splash = skill->splash,
                       .life = skill->life,
                       .falloff = skill->falloff,
                       .through_walls = skill->through_walls,
                       .muzzle = skill->muzzle,
                       .memory = shot_memory_pack(world->work, &memory)};
    Point muzzle = point_of(map->plane, vec3_scale(direction, skill->muzzle));
    agent_emit(agent,
               (Event){EVENT_FIRE, .target = subject_of(agent).id, .name = skill->name, .projectile = shot.id,
                       .position = world_of(
                           map->plane, vec2_quantize(vec2_in_bounds(vec2_add(eyes.at, muzzle.at))),
                           quantize(clamp(eyes.height + muzzle.height, -MAX_COORDINATE, MAX_COORDINATE)))});
    PUSH(world->work, &world->reply->projectiles, shot);
}

const SkillType PROJECTILE_SKILL = {
    "projectile",
    {{"aim_within", offsetof(Skill, aim_within), .most = 180},
     {"speed", offsetof(Skill, speed), MAX_COORDINATE, .is_positive = true},
     {"muzzle", offsetof(Skill, muzzle), .most = MAX_COORDINATE},
     {"life", offsetof(Skill, life), MAX_SECONDS, LEFT_OUT, .is_positive = true},
     {"splash", offsetof(Skill, splash), .most = MAX_COORDINATE},
     {"falloff", offsetof(Skill, falloff), .words = FALLOFF_WORDS}},
    fill_defaults,
    .waits_for_aim = true,
    .max_reach = max_reach,
    .is_on_target = is_on_target,
    .blocker = reach_line_blocker,
    .is_clear_along = is_clear_along,
    .land = fire,
};
