#include "service/sense/contacts.h"

#include "service/base/hash.h"
#include "service/sense/sight.h"
#include "service/sense/spatial_index.h"
#include "service/sense/target.h"
#include "service/sense/threat.h"

bool contacts_sees(Agent *agent, Entity *other) {
    double range = agent->stats->senses.sight;
    if (other == agent->sense.target && other->alive)
        return agent->sense.target_visible;
    return other->alive ? sight_sees(agent, other, range) : sight_sees_corpse(agent, other, range);
}

bool contacts_is_sensed(Agent *agent, Entity *other) {
    return (other == agent->sense.target && target_is_located(agent)) ||
           (other->alive && contacts_stance(agent, other) == STANCE_ALLY) || contacts_sees(agent, other);
}

static void add(const Agent *agent, Contact contact, Sphere region, ContactList *found) {
    if (vec3_distance(region.centre, contact.position) <= region.radius)
        PUSH(agent->world->work, found, contact);
}

// The target is left out, since the agent knows more of the target than a search finds.
static void add_bodies(const Agent *agent, const EntityList *bodies, Sphere region, ContactList *found) {
    for (int i = 0; i < bodies->count; i++)
        if (bodies->items[i] != agent->sense.target)
            add(agent, (Contact){bodies->items[i], bodies->items[i]->body->position, .visible = true}, region,
                found);
}

static void add_if_unseen(Agent *agent, Whereabouts known, Sphere region, ContactList *found) {
    Entity *enemy = world_find_key(agent->world, known.key);
    work_spend(agent->world->work, 8);
    if (enemy != agent->sense.target && !contacts_sees(agent, enemy))
        add(agent, (Contact){enemy, known.position, false, known.age}, region, found);
}

static void add_unseen_enemies(Agent *agent, Sphere region, ContactList *found) {
    const WhereaboutsList *threats = &agent->memory.awareness.whereabouts;
    for (int i = 0; i < threats->count; i++)
        add_if_unseen(agent, threats->items[i], region, found);
    for (int i = 0; i < agent->memory.attackers.count; i++) {
        const Attacker *attacker = &agent->memory.attackers.items[i];
        if (!threat_whereabouts(agent, attacker->key))
            add_if_unseen(agent, (Whereabouts){attacker->key, attacker->position, attacker->age}, region,
                          found);
    }
}

Among contacts_group_of(const Agent *agent, const Entity *other) {
    static const Among GROUPS[] = {
        [STANCE_ENEMY] = AMONG_ENEMIES, [STANCE_NEUTRAL] = AMONG_NEUTRALS, [STANCE_ALLY] = AMONG_ALLIES};
    return other->alive ? GROUPS[contacts_stance(agent, other)] : AMONG_DEAD;
}

static void add_target(Agent *agent, Among among, Sphere region, ContactList *found) {
    Entity *target = agent->sense.target;
    if (!target || contacts_group_of(agent, target) != among)
        return;
    if (contacts_is_sensed(agent, target))
        add(agent, (Contact){target, target->body->position, .visible = true}, region, found);
    else if (among == AMONG_ENEMIES && (!target_is_overdue(agent) || threat_of(agent, target) > 0))
        add(agent, (Contact){target, agent->memory.target.known_at, false, target_age(agent)}, region, found);
}

static const EntityList *list_sensed(Agent *agent, Among among, Sphere region) {
    Vec2 centre = agent_ground_of(agent, region.centre);
    if (among == AMONG_ALLIES)
        return spatial_along(agent->world, agent->self->team, ALLIES, (Segment){centre, centre},
                             region.radius, false);
    return among == AMONG_DEAD
               ? sight_list_corpses(agent, region)
               : sight_list(agent, among == AMONG_ENEMIES ? STANCE_ENEMY : STANCE_NEUTRAL, region);
}

void contacts_list_with(Agent *agent, Among among, Sphere region, const EntityList *sensed,
                        ContactList *found) {
    add_bodies(agent, sensed, region, found);
    add_target(agent, among, region, found);
    if (among == AMONG_ENEMIES)
        add_unseen_enemies(agent, region, found);
}

void contacts_list(Agent *agent, Among among, Sphere region, ContactList *found) {
    contacts_list_with(agent, among, region, list_sensed(agent, among, region), found);
}

double contacts_suspicion(const Agent *agent) {
    return (double)agent->memory.awareness.suspicion / FULL_SUSPICION;
}

void contacts_index(World *world) {
    spatial_sound_index(world);
    if (world->keeps & SEES_DEAD)
        spatial_corpse_index(world);
}
