#include "service/pick/subject.h"

Subject subject_of_other_pick(const Agent *agent, int pick) {
    (void)agent, (void)pick;
    return (Subject){0};
}

double subject_distance(const Agent *agent) {
    Subject subject = subject_of(agent);
    return subject.exists ? vec3_distance(agent_position(agent), subject.position) : INFINITY;
}

Vec2 subject_offset(const Agent *agent) {
    return vec2_sub(agent_ground_of(agent, subject_of(agent).position), agent->motion.at);
}

static Vec3 velocity_in_space(const Agent *agent) {
    Subject subject = subject_of(agent);
    if (!subject.is_located)
        return (Vec3){0, 0, 0};
    if (subject.entity && subject.entity->body->has_velocity)
        return subject.entity->body->velocity;
    if (!subject.has_moved || isnan(subject.was_at.x) ||
        (subject_is_target(agent) && compare_texts(agent->sense.target_before, subject.id) != 0))
        return (Vec3){0, 0, 0};
    return vec3_scale(vec3_sub(subject.position, subject.was_at), 1 / agent->world->snapshot->dt);
}

Vec2 subject_velocity(const Agent *agent) {
    return agent_ground_of(agent, velocity_in_space(agent));
}

double subject_speed(const Agent *agent) {
    return vec3_distance(velocity_in_space(agent), (Vec3){0, 0, 0});
}

Vec2 subject_facing(const Agent *agent) {
    Subject subject = subject_of(agent);
    return subject.entity ? vec2_unit_or(agent_ground_of(agent, subject.entity->body->facing), (Vec2){0, 0})
                          : (Vec2){0, 0};
}

double subject_touching(const Agent *agent) {
    return agent->monster->radius + subject_radius(agent);
}
