#include "service/motion/flight_height.h"

#include "service/combat/skill_state.h"
#include "service/pick/subject.h"

// The most of a reach that a flyer spends on height, when it stops or bites.
#define HEIGHT_SHARE 0.5

// The flyer uses this share of the height that a skill's range has to spare, and of its climb rate in a
// glide.
#define SPARE 0.8

Flyer flight_flyer(const Agent *agent) {
    return flyer_of(agent->world->work, agent->map, agent->monster->radius,
                    world_height_of(agent->world, agent->self), agent->stats->altitude);
}

// A flat map does not say where its floor is. A flyer that starts between 0 and its altitude was put in the
// air over a floor at 0, and any other starts on its floor.
double flight_floor(const Agent *agent) {
    if (map_is_navmesh(agent->map))
        return agent->motion.height;
    double home = agent_point_of(agent, agent->memory.home).height;
    return home >= 0 && home <= agent->monster->base_stats.altitude ? 0 : home;
}

// The height nearest to the flyer's altitude that is within `gap` of the target's. On a flat map the target
// knows better than the flyer where the floor is.
static double height_within(const Agent *agent, double floor, double target, double gap) {
    double height = clamp(floor + agent->stats->altitude, target - gap, target + gap);
    return map_is_navmesh(agent->map) ? max_of(height, floor) : height;
}

double flight_wanted_height(const Agent *agent, Vec2 at, double floor) {
    const FlightDescent *descent = &agent->motion.flight->descent;
    if (!descent->is_set)
        return height_within(agent, floor, 0, INFINITY);
    double glide = descent->slope * max_of(vec2_distance(at, descent->target.at) - descent->distance, 0);
    double height = height_within(agent, floor, descent->target.height, descent->gap + glide);
    // A target on a lower storey does not draw the flyer down to its own floor.
    return map_is_navmesh(agent->map) ? max_of(height, floor + min_of(agent->stats->altitude, glide))
                                      : height;
}

// A box and a rush hit only bodies that are level with the attacker's.
static bool needs_level(const Skill *skill) {
    return skill->has_box || skill->type->dash;
}

static double gap_for_reach(const Agent *agent, double reach) {
    for (int i = 0; i < agent->combat.skill_count; i++)
        if (needs_level(&agent->combat.skills[i]))
            return 0;
    return HEIGHT_SHARE * reach;
}

static double gap_for_skill(const Skill *skill, double distance) {
    double spare = SPARE * range_on_ground(skill->range, distance);
    return needs_level(skill)      ? 0
           : skill->type->is_melee ? min_of(spare, HEIGHT_SHARE * skill->range)
                                   : spare;
}

double flight_gap_at_stop(const Agent *agent, const Placement *target, double reach) {
    double gap = gap_for_reach(agent, reach), height = target->point.height;
    return min_of(fabs(height_within(agent, flight_floor(agent), height, gap) - height), gap);
}

static Placement placement_within(const Agent *agent, Placement self, const Placement *target, double gap) {
    const Map *map = agent->map;
    bool is_over_gap = agent->motion.is_over_gap && vec2_equal(self.point.at, agent->motion.at);
    double floor = flight_floor(agent);
    if (map_is_navmesh(map))
        floor = is_over_gap || map_is_void(map, self.spot) ? min_of(floor, target->point.height)
                                                           : self.spot.height;
    double height = height_within(agent, floor, target->point.height, gap);
    // Over a gap, something that is no floor may be in the way down.
    if (is_over_gap) {
        Flyer flyer = flight_flyer(agent);
        height = flyer_reach_height(&flyer, self.point, height);
    }
    self.point.height = height;
    return self;
}

Placement flight_placement_to_stop(const Agent *agent, const Placement *self, const Placement *target,
                                   double reach) {
    return is_flyer(agent) ? placement_within(agent, *self, target, gap_for_reach(agent, reach)) : *self;
}

Placement flight_placement_to_strike(const Agent *agent, const Placement *self, const Placement *target,
                                     const Skill *skill) {
    return is_flyer(agent)
               ? placement_within(agent, *self, target,
                                  gap_for_skill(skill, vec2_distance(self->point.at, target->point.at)))
               : *self;
}

static double glide_slope(const Agent *agent, double speed) {
    return SPARE * flight_climb_rate(agent) / max_of(speed, TOLERANCE);
}

void flight_descend_to_link(Agent *agent, Point entry, double speed) {
    if (map_is_navmesh(agent->map))
        agent->motion.flight->descent =
            (FlightDescent){true, entry, 0, monster_size(agent->monster), glide_slope(agent, speed)};
}

// A flyer that searches for a hidden target stays up.
void flight_descend_for_request(Agent *agent, const MoveRequest *request) {
    if (!request->target || !subject_of(agent).is_located)
        return;
    agent->motion.flight->descent = (FlightDescent){true,
                                                    {request->goal.at, request->target->point.height},
                                                    gap_for_reach(agent, request->stop_distance),
                                                    request->stop_distance,
                                                    glide_slope(agent, request->speed)};
}

bool flight_is_descending(const Agent *agent, const MoveRequest *request) {
    const FlightDescent *descent = &agent->motion.flight->descent;
    if (!request->target || !descent->is_set)
        return false;
    Point self = {agent->motion.at, agent->motion.height + agent->motion.lift}, target = descent->target;
    double wanted = height_within(agent, flight_floor(agent), target.height, descent->gap);
    return point_distance(self, target) > request->stop_distance &&
           fabs(self.height - target.height) > fabs(wanted - target.height) + TOLERANCE;
}

static void descend_to_subject(Agent *agent) {
    bool is_running = agent->memory.skill.running;
    if (!subject_of(agent).is_located || !subject_is_live(agent) || (agent->monster->is_npc && !is_running))
        return;
    FlightState *flight = agent->motion.flight;
    Point target = agent_point_of(agent, subject_of(agent).position);
    double distance = vec2_distance(agent->motion.at, target.at), gap = -1;
    if (is_running) {
        const Skill *running = skill_of(agent, agent->memory.skill.running);
        // A flyer does not rise in the middle of a blow, nor sink for a shot that has begun.
        double now = fabs(flight->position.height - target.height);
        double gain = vec2_length(subject_velocity(agent)) * duration_seconds(running->windup);
        gap = running->type->is_melee || needs_level(running)
                  ? min_of(gap_for_skill(running, distance + gain), now)
                  : max_of(gap_for_skill(running, distance), now);
    } else if (!flight->descent.is_set && !agent->motion.steered) {
        for (int i = 0; i < agent->combat.skill_count; i++) {
            const Skill *skill = &agent->combat.skills[i];
            if (skill->attacks && agent->memory.ready_in[i] <= 0 && distance <= skill->range)
                gap = max_of(gap, gap_for_skill(skill, distance));
        }
    }
    if (gap >= 0 && (!flight->descent.is_set || gap < flight->descent.gap))
        flight->descent = (FlightDescent){true, target, .gap = gap};
}

void flight_descend_for_skills(Agent *agent) {
    int pick = agent->memory.skill.running ? agent->memory.skill.on : PICK_TARGET;
    if (pick == PICK_SELF)
        return;
    int before = subject_switch(agent, pick);
    descend_to_subject(agent);
    subject_switch(agent, before);
}
