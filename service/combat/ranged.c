// The skill type `projectile`: aims and fires shots. projectile.c flies each from its muzzle on.
#include "service/base/angle.h"
#include "service/base/hash.h"
#include "service/combat/aim.h"
#include "service/combat/damage.h"
#include "service/combat/lead.h"
#include "service/combat/lob.h"
#include "service/combat/projectile.h"
#include "service/combat/reach.h"
#include "service/combat/shot_memory.h"
#include "service/motion/motion.h"
#include "service/nav/floors.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/line_of_sight.h"
#include "service/nav/raycast.h"
#include "service/pick/subject.h"

#include <inttypes.h>

// The rest of a projectile's id is "#" and up to 20 digits.
enum { MAX_STEM_BYTES = MAX_ID_BYTES - 21 };

// As a share of a body's height. A level shot that would pass nearer to its top or bottom is tilted instead.
#define LEVEL_MARGIN 0.05

// In degrees. The second is the angle between the shots of a volley that has no `spread`.
#define DEFAULT_AIM_WITHIN 10
#define VOLLEY_GAP 5

enum { MAX_VOLLEY = 32 };

// For agent_random.
#define SPREAD_PURPOSE UINT64_MAX

const char *const FALLOFF_WORDS[] = {[FALLOFF_NONE] = "none", [FALLOFF_INVERSE] = "inverse", NULL};

static void fill_defaults(Skill *skill, const Stats *stats) {
    (void)stats;
    skill->count = skill->count == LEFT_OUT ? 1 : skill->count;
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
    if (is_tied && skill->lobs)
        return aim_is_within(direction, offset, 90);
    bool is_straight_on = (is_tied || skill->lock > 0) &&
                          aim_passes_within(direction, offset, aim_share_of_width(agent, skill) * radius);
    return (is_tied && is_straight_on) ||
           ((skill->lock == 0 || is_straight_on) && aim_is_within(direction, offset, skill->aim_within));
}

// Only a locked shot leaves along `direction`. Any other shot leaves along the true line.
static bool is_clear_along(const Agent *agent, const Skill *skill, Vec2 direction) {
    if (skill->lock == 0 || (skill->lobs && aim_is_tied_to_axis(agent, skill)))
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
    if (skill->lobs && aim_is_tied_to_axis(agent, skill))
        return vec2_unit_or((Vec2){copysign(offset.x, aim.x), offset.y}, aim);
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

// Returns the placement that the shot is aimed at. With no `lead`, that is where the subject is when the shot
// leaves, at the end of the tick.
static Placement target_of_shot(const Agent *agent, const Skill *skill) {
    World *world = agent->world;
    Entity *body = subject_of(agent).is_located ? subject_of(agent).entity : NULL;
    Placement target = body && body->body->has_velocity
                           ? world_placement_after(world, body, body->body->velocity, world->snapshot->dt)
                           : reach_subject(agent);
    Vec2 shift = skill->lead > 0 ? lead_shift(agent, skill) : (Vec2){0, 0};
    if (vec2_equal(shift, (Vec2){0, 0}))
        return target;
    Vec2 ahead = vec2_in_bounds(vec2_add(agent_ground_of(agent, subject_of(agent).position), shift));
    return placement_of(world->work, world->map, (Point){ahead, target.point.height}, target.radius,
                        target.height);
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

// The line along which a volley is centred.
typedef struct {
    Point eyes;
    Vec2 direction;   // on the ground
    Vec2 tilt;        // a unit vector: along `direction`, and up
    double distance;  // on the ground, to the subject
    Placement target; // the agent itself, with no subject
} Sightline;

static Sightline sightline_of(const Agent *agent, const Skill *skill, const Placement *self) {
    const Map *map = agent->world->map;
    Work *work = agent->world->work;
    double eye_height = agent->stats->senses.eye_height;
    Point eyes =
        map->collision ? collision_eye_point(work, map->collision, self->point, eye_height) : self->point;
    Sightline line = {eyes, aim_of(agent, skill), {1, 0}, skill->range, *self};
    if (!subject_of(agent).exists)
        return line;
    line.target = subject_of(agent).entity == agent->self ? *self : target_of_shot(agent, skill);
    Point mark = line_of_sight_aim_point(work, map, &line.target, eye_height);
    Vec2 offset = vec2_sub(mark.at, eyes.at);
    line.direction = aim_of_shot(agent, skill, offset);
    line.distance = vec2_length(offset);
    if (!skill->lobs && !hits_if_level(agent, self, &line.target))
        line.tilt = vec2_unit_or((Vec2){line.distance, mark.height - eyes.height}, line.tilt);
    return line;
}

// Returns how many degrees off the sightline a shot of the volley leaves. The shots are evenly spaced, and
// `chance` shifts them together. With no `spread`, one of them keeps to the line.
static double angle_in_volley(const Skill *skill, int index, double chance) {
    int middle = ((int)skill->count - 1) / 2;
    return skill->spread > 0 ? skill->spread * (2 * (index + chance) / skill->count - 1)
                             : VOLLEY_GAP * (index - middle);
}

static Vec3 position_of(const Map *map, Point point) {
    return world_of(map->plane, vec2_quantize(vec2_in_bounds(point.at)),
                    quantize(clamp(point.height, -MAX_COORDINATE, MAX_COORDINATE)));
}

// A lob that is aimed ahead of a body, or to its side, lands as high over the floor as the body is.
static double landing_height(const Agent *agent, const Sightline *line, Vec2 at) {
    const Map *map = agent->world->map;
    const Placement *body = &line->target;
    if (!map_is_navmesh(map) || !subject_of(agent).exists)
        return body->point.height;
    Placement known = reach_subject(agent);
    Spot floor = floors_follow(agent->world->work, map, known.spot, at);
    return map_is_void(map, known.spot) || map_is_void(map, floor) ||
                   vec2_distance(at, known.point.at) <= TOLERANCE
               ? body->point.height
               : known.point.height + floor.height - known.spot.height;
}

// Returns the muzzle's position. From the side, a flat map's own y is up.
static Vec3 aim_lob(const Agent *agent, const Skill *skill, const Sightline *line, Vec2 direction,
                    Projectile *shot) {
    const Map *map = agent->world->map;
    double distance = min_of(line->distance, skill->muzzle + skill->speed * skill->life);
    Vec2 at = vec2_in_bounds(vec2_along(line->eyes.at, direction, distance));
    bool is_side_view = is_platformer(agent) ||
                        (is_on_x_axis(agent->monster) && map->plane == PLANE_XY && !map_is_navmesh(map));
    shot->lobs = true;
    shot->lands_at = position_of(map, (Point){at, landing_height(agent, line, at)});
    shot->life = quantize(min_of(distance / skill->speed, MAX_SECONDS));
    lob_launch(agent->world, shot,
               is_side_view ? world_of(map->plane, (Vec2){0, map->up}, 0)
                            : world_of(map->plane, (Vec2){0, 0}, 1));
    return lob_position_after(shot, lob_seconds_to_muzzle(agent->world, shot));
}

// Returns the muzzle's position.
static Vec3 aim_straight(const Map *map, const Skill *skill, const Sightline *line, Vec2 direction,
                         Projectile *shot) {
    Vec3 way = world_of(map->plane, vec2_scale(direction, line->tilt.x), line->tilt.y);
    Point muzzle = point_of(map->plane, vec3_scale(way, skill->muzzle));
    shot->velocity = vec3_quantize(vec3_scale(way, skill->speed));
    return position_of(map, (Point){vec2_add(line->eyes.at, muzzle.at), line->eyes.height + muzzle.height});
}

// Only a shot for an ally, or one that would pass through its subject, needs to know who that is.
static uint64_t aimed_key(const Agent *agent, const Skill *skill) {
    const Entity *body = subject_of(agent).entity;
    if (!body || skill->payload.affects == AFFECTS_ALL)
        return 0;
    TeamStance noted = skill->payload.affects == AFFECTS_ALLIES ? STANCE_ALLY : STANCE_NEUTRAL;
    return relations_stance(agent->world, agent->self->team, body->team) == noted
               ? hash_wide_key(body->body->id)
               : 0;
}

static void fire(Agent *agent, const Skill *skill) {
    World *world = agent->world;
    const Map *map = world->map;
    const Body *body = agent->self->body;
    // A straight shot never meets its source.
    if (subject_of(agent).entity == agent->self && !skill->lobs && skill->payload.affects == AFFECTS_ALLIES) {
        payload_of_skill_deliver(agent, skill, agent->self);
        return;
    }
    Placement self = motion_placement(agent);
    self.point.at = vec2_quantize(vec2_in_bounds(self.point.at));
    Sightline line = sightline_of(agent, skill, &self);
    ShotMemory memory = {skill->name, agent_world_of(agent, self.point.at),
                         .aimed_key = aimed_key(agent, skill)};
    Projectile shot = {.source = body->id,
                       .team = world_team_name(body),
                       .position = position_of(map, line.eyes),
                       .payload = skill->payload,
                       .splash = skill->splash,
                       .life = skill->life,
                       .falloff = skill->falloff,
                       .through_walls = skill->through_walls,
                       .muzzle = skill->muzzle,
                       .memory = shot_memory_pack(world->work, &memory)};
    double chance = skill->spread > 0 ? agent_random(agent, SPREAD_PURPOSE) : 0;
    for (int i = 0; i < (int)skill->count; i++) {
        double angle = angle_in_volley(skill, i, chance);
        Vec2 direction = angle == 0 ? line.direction : angle_rotate(line.direction, angle);
        shot.id = new_id(agent);
        Vec3 muzzle = skill->lobs ? aim_lob(agent, skill, &line, direction, &shot)
                                  : aim_straight(map, skill, &line, direction, &shot);
        agent_emit(agent, (Event){EVENT_FIRE, .target = subject_of(agent).id, .name = skill->name,
                                  .projectile = shot.id, .position = muzzle});
        PUSH(world->work, &world->reply->projectiles, shot);
    }
}

const SkillType PROJECTILE_SKILL = {
    "projectile",
    {{"aim_within", offsetof(Skill, aim_within), .most = 180},
     {"speed", offsetof(Skill, speed), MAX_COORDINATE, .is_positive = true},
     {"muzzle", offsetof(Skill, muzzle), .most = MAX_COORDINATE},
     {"life", offsetof(Skill, life), MAX_SECONDS, LEFT_OUT, .is_positive = true},
     {"splash", offsetof(Skill, splash), .most = MAX_COORDINATE},
     {"falloff", offsetof(Skill, falloff), .words = FALLOFF_WORDS},
     {"lead", offsetof(Skill, lead), .most = 1},
     {"spread", offsetof(Skill, spread), .most = 180},
     {"count", offsetof(Skill, count), MAX_VOLLEY, LEFT_OUT, .is_positive = true, .kind = SKILL_COUNT},
     {"lob", offsetof(Skill, lobs), .kind = SKILL_FLAG}},
    fill_defaults,
    .waits_for_aim = true,
    .max_reach = max_reach,
    .is_on_target = is_on_target,
    .blocker = reach_line_blocker,
    .is_clear_along = is_clear_along,
    .land = fire,
};
