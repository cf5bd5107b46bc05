// The spatial index of living entities. Each node sums up what is under it, so that a search passes over
// a whole crowd of allies at once.
#pragma once

#include "service/nav/view.h"
#include "service/world.h"

typedef struct {
    enum { NO_TEAM, ONE_TEAM, MANY_TEAMS } count;
    uint64_t team; // if one
} Teams;

typedef struct {
    Teams teams, unhidden_teams;
    double lowest, highest;
    const Entity *first; // the lowest id
} CrowdSummary;

typedef LIST(Entity *) EntityList;

struct Crowd {
    BoxTree tree;
    Entity **members;        // by item
    CrowdSummary *summaries; // by node
    EntityList found;        // this and `view` are scratch for searches
    View view;
};

Crowd *crowd_of(World *world);

static inline bool teams_have_enemy_of(Teams teams, const Entity *entity) {
    return teams.count == MANY_TEAMS || (teams.count == ONE_TEAM && teams.team != entity->team);
}

// The entity's living enemies in the box, hidden or not. The list lasts until the next call.
const EntityList *crowd_enemies_in(World *world, const Entity *entity, Box box);
