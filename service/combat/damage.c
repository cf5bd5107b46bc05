#include "service/combat/damage.h"

#include "service/pick/subject.h"
#include "service/sense/contacts.h"

static void emit(World *world, Event hit, EventType type, const Entity *body, double amount) {
    hit.type = type;
    hit.target = body->body->id;
    hit.has_amount = true;
    hit.amount = amount;
    hit.position = body->body->position;
    world_emit(world, hit);
}

static double reduced(double amount, double falloff) {
    return falloff > 1 ? quantize(amount / falloff) : amount;
}

void payload_deliver(World *world, const Payload *payload, Event hit, const Entity *body, double falloff) {
    // A payload with nothing in it still tells the game that it hit.
    if (payload->damage > 0 || (payload->heal == 0 && payload->effect_count == 0))
        emit(world, hit, EVENT_DAMAGE, body, reduced(payload->damage, falloff));
    if (payload->heal > 0)
        emit(world, hit, EVENT_HEAL, body, reduced(payload->heal, falloff));
}

bool payload_of_skill_affects(const Agent *agent, const Skill *skill, const Entity *body) {
    bool is_aimed_at = body == subject_of(agent).entity;
    if (body == agent->self && skill->payload.affects == AFFECTS_ALL)
        return is_aimed_at;
    return payload_affects(&skill->payload, contacts_stance(agent, body), is_aimed_at);
}

void payload_of_skill_deliver(Agent *agent, const Skill *skill, const Entity *body) {
    Event hit = {.source = agent->self->body->id, .name = skill->name, .origin = agent_position(agent)};
    payload_deliver(agent->world, &skill->payload, hit, body, 1);
}
