#include "service/combat/area.h"

#include "service/combat/aim.h"
#include "service/combat/damage.h"
#include "service/combat/reach.h"
#include "service/model/stat_formulas.h"
#include "service/pick/subject.h"
#include "service/sense/spatial_index.h"

static void fill_defaults(Skill *skill, const Stats *stats) {
    (void)skill, (void)stats;
}

bool area_is_on_target(const Agent *agent, const Skill *skill, Vec2 direction, Vec2 offset, double radius) {
    (void)radius;
    return aim_is_for_casting(agent, skill, direction, offset);
}

// An area round its user is aimed at the user's target, so it hits a neutral that the user hunts.
static bool affects(Agent *agent, const Skill *skill, const Entity *body) {
    bool is_round_self = subject_of(agent).entity == agent->self;
    int before = subject_switch(agent, is_round_self && body != agent->self ? PICK_TARGET : agent->picks.on);
    bool is_affected = payload_of_skill_affects(agent, skill, body);
    subject_switch(agent, before);
    return is_affected;
}

// Only the flyer itself knows an altitude that is an expression.
static double most_altitude(const Monster *monster) {
    const StatFormulas *formulas = monster->stat_formulas;
    return formulas && formulas_find(formulas->movement, offsetof(Stats, altitude))
               ? INFINITY
               : monster->base_stats.altitude;
}

// The area is a cylinder, so that the circle which a game draws is true. A game on a flat map may not show
// how high a flyer is, so there its altitude does not count.
static bool is_within_height(const Agent *agent, const Skill *skill, Point centre, const Entity *entity,
                             const Placement *body) {
    const Map *map = agent->world->map;
    Span heights = placement_heights(map, body);
    double altitude = map_is_navmesh(map) || !entity_flies(entity) ? 0 : most_altitude(entity->monster);
    return centre.height >= heights.enter - altitude - skill->radius &&
           centre.height <= heights.leave + skill->radius;
}

void area_land(Agent *agent, const Skill *skill) {
    World *world = agent->world;
    Point point = agent_point_of(agent, agent->memory.skill.centre);
    Placement centre = placement_of(world->work, world->map, point, DEFAULT_RADIUS,
                                    placement_usual_height(world->map, DEFAULT_RADIUS));
    const EntityList *near = spatial_along(world, agent->self->team, reach_stances(skill),
                                           (Segment){point.at, point.at}, skill->radius, false);
    for (int i = 0; i < near->count; i++) {
        Entity *entity = near->items[i];
        if (!affects(agent, skill, entity))
            continue;
        Placement body = world_placement(world, entity);
        if (is_within_height(agent, skill, point, entity, &body) &&
            !reach_line_blocker(agent, skill, &centre, &body))
            payload_of_skill_deliver(agent, skill, entity);
    }
}

const SkillType AREA_SKILL = {
    "area",
    {{"radius", offsetof(Skill, radius), MAX_COORDINATE, .is_positive = true}},
    fill_defaults,
    .needs_no_range = true,
    .has_centre = true,
    .shows_area = true,
    .max_reach = reach_unlimited,
    .is_on_target = area_is_on_target,
    .blocker = reach_line_blocker,
    .land = area_land,
};
