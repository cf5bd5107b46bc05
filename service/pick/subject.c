#include "service/pick/subject.h"

#include "service/base/hash.h"
#include "service/pick/peer_state.h"
#include "service/sense/clue_newest.h"

Subject subject_of_place(Vec3 position) {
    return (Subject){
        .position = position, .was_at = position, .exists = true, .is_live = true, .is_located = true};
}

Subject subject_of_object(const Object *object, Vec3 position) {
    Subject subject = subject_of_place(position);
    subject.object = object;
    subject.id = object->id;
    return subject;
}

Subject subject_of_body(Entity *entity, Vec3 position, bool is_located) {
    return (Subject){entity,
                     .id = entity->body->id,
                     .position = position,
                     .was_at = {NAN, 0, 0},
                     .exists = true,
                     .is_body = true,
                     .is_live = entity->alive,
                     .is_corpse = !entity->alive,
                     .is_located = is_located};
}

static Subject subject_of_self(const Agent *agent) {
    Subject self = subject_of_place(agent_position(agent));
    Vec3 velocity = world_of(agent->map->plane, agent->memory.steering.velocity, 0);
    self.entity = agent->self;
    self.id = agent->self->body->id;
    self.was_at = vec3_sub(self.position, vec3_scale(velocity, agent->world->snapshot->dt));
    self.is_body = self.has_moved = true;
    self.is_live = agent->self->alive;
    return self;
}

static Subject subject_of_clue(const Agent *agent) {
    Clue clue = clue_newest(agent);
    Subject place = subject_of_place(clue.position);
    place.has_moved = clue.age == 0;
    return clue.kind == CLUE_NONE ? (Subject){0} : place;
}

Subject subject_of_other_pick(const Agent *agent, int pick) {
    const Memory *memory = &agent->memory;
    switch (pick) {
    case PICK_SELF: return subject_of_self(agent);
    case PICK_CLUE: return subject_of_clue(agent);
    case PICK_HOME: return subject_of_place(memory->home);
    case PICK_LEASH: return subject_of_place(memory->leash.has_anchor ? memory->leash.anchor : memory->home);
    case PICK_IT: return *agent->picks.it;
    case PICK_KEPT: return memory->skill.kept ? memory->skill.kept->subject : (Subject){0};
    default: return subject_own_pick(agent, pick)->subject;
    }
}

uint64_t subject_key(const Subject *subject) {
    if (subject->id)
        return hash_wide_key(subject->id);
    // Adding 0 turns -0 into 0.
    Vec3 at = vec3_quantize(subject->position);
    double parts[] = {at.x + 0.0, at.y + 0.0, at.z + 0.0};
    return hash_numbers(parts, COUNT_OF(parts), 0) % MAX_WIDE_KEY + 1;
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
    bool is_target = subject_is_target(agent) || (subject.entity && subject.entity == agent->sense.target);
    if (!subject.is_located)
        return (Vec3){0, 0, 0};
    if (subject.entity && subject.entity->body->has_velocity)
        return subject.entity->body->velocity;
    if (is_target)
        subject = subject_of_pick(agent, PICK_TARGET);
    else if (isnan(subject.was_at.x) && subject.entity && subject.entity->monster)
        return world_of(agent->map->plane, peer_state(agent->world, subject.entity)->velocity, 0);
    if (!subject.has_moved || isnan(subject.was_at.x) ||
        (is_target && compare_texts(agent->sense.target_before, subject.id) != 0))
        return (Vec3){0, 0, 0};
    return vec3_scale(vec3_sub(subject.position, subject.was_at), 1 / agent->world->snapshot->dt);
}

Vec2 subject_velocity(const Agent *agent) {
    return agent_ground_of(agent, velocity_in_space(agent));
}

double subject_speed(const Agent *agent) {
    return vec3_distance(velocity_in_space(agent), (Vec3){0, 0, 0});
}

double subject_touching(const Agent *agent) {
    return agent->monster->radius + subject_radius(agent);
}
