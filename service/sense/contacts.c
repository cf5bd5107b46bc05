#include "service/sense/contacts.h"

#include "service/sense/sight.h"
#include "service/sense/spatial_index.h"
#include "service/tick/relations.h"

TeamStance contacts_stance(const Agent *agent, const Entity *other) {
    return relations_stance(agent->world, agent->self->team, other->team);
}

bool contacts_is_sensed(Agent *agent, Entity *other) {
    return (other->alive && contacts_stance(agent, other) == STANCE_ALLY) ||
           sight_sees(agent, other, agent->stats->senses.sight);
}

void contacts_list(Agent *agent, Among among, Vec3 centre, double range, ContactList *found) {
    World *world = agent->world;
    TeamStance wanted = among == AMONG_ALLIES    ? STANCE_ALLY
                        : among == AMONG_ENEMIES ? STANCE_ENEMY
                                                 : STANCE_NEUTRAL;
    for (Entity *other = world->entities; other < world->entities + world->entity_count; other++)
        if (contacts_stance(agent, other) == wanted &&
            vec3_distance(centre, other->body->position) <= range && contacts_is_sensed(agent, other))
            PUSH(world->work, found, (Contact){other, other->body->position, true, 0});
}

double contacts_suspicion(const Agent *agent) {
    (void)agent;
    return 0;
}

void contacts_index(World *world) {
    spatial_sound_index(world);
}
