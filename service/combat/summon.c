// The skill type `summon`: asks the game for new agents. It emits their `spawn` events, and summon_places.c
// finds room for them at the end of the tick.
#include "service/combat/area.h"
#include "service/combat/reach.h"
#include "service/combat/skill_type.h"
#include "service/combat/summon_ids.h"
#include "service/motion/flight_height.h"
#include "service/pick/subject.h"

enum { MAX_COUNT = 16, DEFAULT_LIMIT = 16, MAX_LIMIT = 64 };

static void fill_defaults(Skill *skill, const Stats *stats) {
    (void)stats;
    if (skill->count == LEFT_OUT)
        skill->count = 1;
}

static int room_under_limit(World *world, const Skill *skill, const Lineage *lineage) {
    int limit = skill->limit == LEFT_OUT ? DEFAULT_LIMIT : (int)skill->limit;
    return limit - summon_count_own(world, lineage, skill->monster);
}

// A designer's own limit is part of the plan, so it is no problem to report.
static const char *start_blocker(const Agent *agent, const Skill *skill) {
    if (skill->limit == LEFT_OUT)
        return NULL;
    Lineage lineage = summon_lineage(agent->world->work, agent->self->body->id);
    return room_under_limit(agent->world, skill, &lineage) > 0
               ? NULL
               : "as many of its summons are alive as its limit allows";
}

// A flyer's summons start on the floor under it.
static Vec3 centre_of(const Agent *agent) {
    Point centre = agent_point_of(agent, agent->memory.skill.centre);
    if (is_flyer(agent) && subject_of(agent).entity == agent->self)
        centre.height = flight_floor(agent);
    return world_of(agent->world->map->plane, centre.at, centre.height);
}

static void land(Agent *agent, const Skill *skill) {
    World *world = agent->world;
    const Payload *payload = &skill->payload;
    if (payload->damage > 0 || payload->heal > 0 || payload->effect_count > 0)
        area_land(agent, skill);
    Lineage lineage = summon_lineage(world->work, agent->self->body->id);
    bool is_last = lineage.generation >= MAX_GENERATIONS;
    int count = is_last ? 0 : (int)min_of(skill->count, room_under_limit(world, skill, &lineage));
    if (count < skill->count && (is_last || skill->limit == LEFT_OUT))
        world_add_problem(world, PROBLEM_SUMMON_LIMIT, agent->self->body->index, NULL);
    for (int i = 0; i < count; i++)
        agent_emit(agent,
                   (Event){EVENT_SPAWN,
                           .target = summon_new_id(world, &lineage, &agent->memory.skill.counters.summons),
                           .name = skill->monster, .amount = skill->radius, .position = centre_of(agent)});
}

const SkillType SUMMON_SKILL = {
    "summon",
    {{"monster", offsetof(Skill, monster), .kind = SKILL_ID},
     {"count", offsetof(Skill, count), MAX_COUNT, LEFT_OUT, .is_positive = true, .kind = SKILL_COUNT},
     {"radius", offsetof(Skill, radius), .most = MAX_COORDINATE},
     {"limit", offsetof(Skill, limit), MAX_LIMIT, LEFT_OUT, .is_positive = true, .kind = SKILL_COUNT}},
    fill_defaults,
    .needs_no_range = true,
    .needs_no_target = true,
    .has_centre = true,
    .max_reach = reach_unlimited,
    .is_on_target = area_is_on_target,
    .blocker = reach_line_blocker,
    .start_blocker = start_blocker,
    .land = land,
};
