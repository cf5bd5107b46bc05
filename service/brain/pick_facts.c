#include "service/brain/pick_facts.h"

#include "service/base/angle.h"
#include "service/combat/reach.h"
#include "service/motion/approach.h"
#include "service/motion/flight_height.h"
#include "service/nav/line_of_sight.h"
#include "service/pick/observations.h"
#include "service/pick/places.h"
#include "service/pick/places_exposure.h"
#include "service/pick/subject.h"
#include "service/sense/contacts.h"
#include "service/sense/sight.h"
#include "service/sense/threat.h"

static double exists(Agent *agent) {
    return subject_of(agent).exists;
}

// A flyer has reached a place once it is over that place.
static double distance(Agent *agent) {
    Subject subject = subject_of(agent);
    return subject.exists && !subject.is_body ? flight_distance_to_ground(agent, subject.position)
                                              : subject_distance(agent);
}

static double angle(Agent *agent) {
    return subject_of(agent).exists
               ? quantize(fabs(angle_between(agent->turn.posted_facing, subject_offset(agent))))
               : INFINITY;
}

static int place_index(const Agent *agent, int pick) {
    return pick == PICK_IT ? agent->picks.place : NONE;
}

static double measure_route(Agent *agent, const Subject *subject) {
    if (!subject->is_body)
        return places_route_distance(agent, subject->position, place_index(agent, agent->picks.on));
    Placement body = reach_subject(agent);
    return subject->entity == agent->self ? 0 : approach_distance(agent, &body);
}

static double route_distance(Agent *agent) {
    Subject subject = subject_of(agent);
    CachedFact *route = &agent->brain.route;
    if (!subject.exists)
        return INFINITY;
    if (!route->is_valid || route->entity != subject.entity ||
        vec3_distance(route->position, subject.position) > 0)
        *route = (CachedFact){true, subject.entity, subject.position, measure_route(agent, &subject)};
    return route->value;
}

static double reachable(Agent *agent) {
    return route_distance(agent) < INFINITY;
}

static double position_x(Agent *agent) {
    return subject_of(agent).position.x;
}

static double position_y(Agent *agent) {
    return subject_of(agent).position.y;
}

static double position_z(Agent *agent) {
    return subject_of(agent).position.z;
}

static double alive(Agent *agent) {
    Subject subject = subject_of(agent);
    return subject.is_body && subject.is_live;
}

// An ally is located without being seen.
static double visible(Agent *agent) {
    Subject subject = subject_of(agent);
    if (subject_is_target(agent) || (subject.entity && subject.entity == agent->sense.target))
        return agent->sense.target_visible;
    if (!subject.is_located || subject.entity == agent->self)
        return subject.is_located;
    if (subject.entity)
        return !subject.is_live || contacts_stance(agent, subject.entity) != STANCE_ALLY ||
               contacts_sees(agent, subject.entity);
    Placement place = reach_subject(agent);
    return subject_distance(agent) <= agent->stats->senses.sight && sight_covers(agent, &place);
}

static double hp(Agent *agent) {
    return observations_hp(agent);
}

static double hp_ratio(Agent *agent) {
    return observations_hp_ratio(agent);
}

static double speed(Agent *agent) {
    return subject_speed(agent);
}

static double threat(Agent *agent) {
    const Entity *entity = subject_of(agent).entity;
    return entity ? threat_of(agent, entity) : 0;
}

static double is_self(Agent *agent) {
    return subject_of(agent).entity == agent->self;
}

const PickFact PICK_FACTS[] = {
    {"exists", exists, .is_truth = true},
    {"distance", distance, .varies = VARIES_AS_DISTANCE},
    {"angle", angle, .varies = VARIES_AS_ANGLE},
    {"route_distance", route_distance, .is_costly = true},
    {"reachable", reachable, .is_truth = true, .is_costly = true},
    {"x", position_x, .varies = VARIES_AS_X},
    {"y", position_y, .varies = VARIES_AS_Y},
    {"z", position_z, .varies = VARIES_AS_Z},
    {"visible", visible, .is_truth = true, .is_costly = true},
    {"speed", .read = speed},
    {"alive", alive, .is_truth = true, .needs_body = true},
    {"hp", hp, .needs_body = true, .is_observed = true},
    {"hp_ratio", hp_ratio, .needs_body = true, .is_observed = true},
    {"threat", threat, .needs_body = true, .keeps = KEEPS_THREAT},
    {"is_self", is_self, .is_truth = true, .needs_body = true},
    {0},
};

static bool is_place(const Subject *subject) {
    return !subject->is_body && !subject->object;
}

Placement pick_placement(Agent *agent, int pick) {
    Subject subject = subject_of_pick(agent, pick);
    if (is_place(&subject))
        return places_body_at(agent, agent_point_of(agent, subject.position));
    int before = subject_switch(agent, pick);
    Placement placement = reach_subject(agent);
    subject_switch(agent, before);
    return placement;
}

static bool sees(Agent *agent, const Term *term, const Subject *to) {
    int index = place_index(agent, term->right);
    bool is_exposed;
    if (index != NONE && places_test_exposure(agent, term->left, index, &is_exposed))
        return is_exposed;
    Placement looker = pick_placement(agent, term->left);
    if (is_place(to))
        return places_is_exposed(agent, &looker, agent_point_of(agent, to->position));
    Placement seen = pick_placement(agent, term->right);
    return line_of_sight(agent->world->work, agent->world->map, &looker, agent->stats->senses.eye_height,
                         &seen);
}

// The first pick is the agent's subject.
static double between_picks(Agent *agent, const Term *term) {
    Subject first = subject_of(agent), second = subject_of_pick(agent, term->right);
    if (!first.exists || !second.exists)
        return term->op == OP_SEES ? 0 : INFINITY;
    if (term->op == OP_DISTANCE)
        return vec3_distance(first.position, second.position);
    if (term->op == OP_SEES)
        return sees(agent, term, &second);
    Vec2 onward = agent_ground_of(agent, vec3_sub(second.position, first.position));
    if (term->op == OP_OFF_FACING)
        return quantize(fabs(angle_between(subject_facing(agent), onward)));
    Subject third = subject_of_pick(agent, term->third);
    return third.exists ? quantize(fabs(angle_between(
                              onward, agent_ground_of(agent, vec3_sub(second.position, third.position)))))
                        : INFINITY;
}

double pick_term_value(Agent *agent, const Term *term) {
    int before = subject_switch(agent, term->left);
    double value = term->op == OP_PICK_FACT ? PICK_FACTS[term->right].read(agent)
                   : term->op < OP_DISTANCE ? observations_read(agent, term)
                                            : between_picks(agent, term);
    subject_switch(agent, before);
    return value;
}

bool pick_term_is_truth(const Term *term) {
    return term->op == OP_PICK_FACT ? PICK_FACTS[term->right].is_truth
                                    : term->op == OP_TAGGED || term->op == OP_HAS || term->op == OP_SEES;
}
