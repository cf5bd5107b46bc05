#include "service/sense/crowd.h"

static Teams join_teams(Teams a, Teams b) {
    if (a.count == NO_TEAM || b.count == NO_TEAM)
        return a.count == NO_TEAM ? b : a;
    return a.count == ONE_TEAM && b.count == ONE_TEAM && a.team == b.team ? a : (Teams){MANY_TEAMS, 0};
}

static CrowdSummary join(CrowdSummary a, CrowdSummary b) {
    return (CrowdSummary){join_teams(a.teams, b.teams), join_teams(a.unhidden_teams, b.unhidden_teams),
                          lesser(a.lowest, b.lowest), greater(a.highest, b.highest),
                          a.first < b.first ? a.first : b.first};
}

static CrowdSummary summary_of(const World *world, const Entity *entity) {
    double height = height_of(world->map->plane, entity->body->position);
    return (CrowdSummary){{ONE_TEAM, entity->team},
                          {entity->body->hidden ? NO_TEAM : ONE_TEAM, entity->team},
                          height,
                          height,
                          entity};
}

static void summarise(const World *world, Crowd *crowd) {
    crowd->summaries = NEW(world->work, CrowdSummary, crowd->tree.node_count);
    for (int index = crowd->tree.node_count - 1; index >= 0; index--) {
        const BoxNode *node = &crowd->tree.nodes[index];
        CrowdSummary *summary = &crowd->summaries[index];
        if (node->second) {
            *summary = join(crowd->summaries[index + 1], crowd->summaries[node->second]);
            continue;
        }
        const int *items = &crowd->tree.items[node->first];
        *summary = summary_of(world, crowd->members[items[0]]);
        for (int i = 1; i < node->count; i++)
            *summary = join(*summary, summary_of(world, crowd->members[items[i]]));
    }
}

Crowd *crowd_of(World *world) {
    if (world->crowd)
        return world->crowd;
    Crowd *crowd = world->crowd = NEW(world->work, Crowd, 1);
    crowd->members = NEW(world->work, Entity *, world->entity_count);
    Box *boxes = NEW(world->work, Box, world->entity_count);
    int count = 0;
    for (Entity *entity = world->entities; entity < world->entities + world->entity_count; entity++) {
        if (entity->alive) {
            boxes[count] = (Box){entity->spot.position, entity->spot.position};
            crowd->members[count++] = entity;
        }
    }
    crowd->tree = box_tree_build(world->work, &world->work->arena, boxes, count);
    summarise(world, crowd);
    return crowd;
}

static void gather(Work *work, Crowd *crowd, int index, const Entity *entity, Box box) {
    const BoxNode *node = &crowd->tree.nodes[index];
    work_spend(work, 1);
    if (!teams_have_enemy_of(crowd->summaries[index].teams, entity) || !boxes_meet(node->box, box))
        return;
    if (node->second) {
        gather(work, crowd, index + 1, entity, box);
        gather(work, crowd, node->second, entity, box);
        return;
    }
    work_spend(work, node->count);
    for (int i = node->first; i < node->first + node->count; i++) {
        Entity *other = crowd->members[crowd->tree.items[i]];
        if (other->team != entity->team && boxes_meet(box, (Box){other->spot.position, other->spot.position}))
            PUSH(work, &crowd->found, other);
    }
}

const EntityList *crowd_enemies_in(World *world, const Entity *entity, Box box) {
    Crowd *crowd = crowd_of(world);
    crowd->found.count = 0;
    if (crowd->tree.node_count > 0)
        gather(world->work, crowd, 0, entity, box);
    return &crowd->found;
}
