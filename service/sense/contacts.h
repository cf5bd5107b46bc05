// The bodies that an agent knows of, which are all that a pick may choose from.
#pragma once

#include "service/sense/sight.h"
#include "service/sense/stance.h"

// A body, as the agent knows it.
typedef struct {
    Entity *entity; // NULL for none
    Vec3 position;
    bool visible; // or sensed in another way, as an ally is
    Duration age; // of `position`
} Contact;

typedef LIST(Contact) ContactList;

// Whether the agent sees the body, alive or dead, and has noticed it.
bool contacts_sees(Agent *agent, Entity *other);

// Whether the agent knows the body's state on this tick: the body is a living ally or the agent's located
// target, or the agent sees it.
bool contacts_is_sensed(Agent *agent, Entity *other);

// Appends the enemies, allies, neutrals or dead that the agent knows to be in the region, in no order.
void contacts_list(Agent *agent, Among among, Sphere region, ContactList *found);

// Likewise, but of the bodies that the agent senses, it takes only its target and those in `sensed`.
void contacts_list_with(Agent *agent, Among among, Sphere region, const EntityList *sensed,
                        ContactList *found);

// Returns the sort of candidate that the body is to the agent.
Among contacts_group_of(const Agent *agent, const Entity *other);

// Returns how near the agent is to noticing an enemy, from 0 to 1.
double contacts_suspicion(const Agent *agent);

// Builds the spatial indexes that the senses would build on first use.
void contacts_index(World *world);
