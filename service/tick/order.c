#include "service/tick/order.h"

#include "service/base/hash.h"
#include "service/base/sort.h"
#include "service/brain/act.h"
#include "service/sense/clue.h"
#include "service/sense/spatial_index.h"

#include <stdlib.h>
#include <string.h>

Entity **order_by_position(World *world) {
    Entity **ordered = work_bytes(world->work, (size_t)world->entity_count * sizeof(Entity *));
    Entity **next[2] = {ordered + world->snapshot->agent_count, ordered}; // by `is_agent`
    const SpatialIndex *spatial = spatial_index(world);
    for (int i = 0; spatial->tree.node_count > 0 && i < spatial->tree.nodes[0].count; i++) {
        Entity *entity = spatial->members[spatial->tree.items[i]];
        *next[entity->body->is_agent]++ = entity;
    }
    for (Entity *entity = world->entities; entity < world->entities + world->entity_count; entity++)
        if (!entity->alive)
            *next[entity->body->is_agent]++ = entity;
    return ordered;
}

static Vec3 likely_goal(const Agent *agent) {
    const Node *action = brain_main_action(agent);
    unsigned traits = action ? action->type->traits : 0;
    if (traits & NEEDS_TARGET)
        return agent->memory.target.known_at;
    if (traits & NEEDS_CLUE)
        return clue_newest(agent).position;
    if ((traits & NEEDS_PATH) && agent->path && agent->memory.patrol.point < agent->path->count)
        return agent->path->points[agent->memory.patrol.point].position;
    return (Vec3){0, 0, 0};
}

RouteKey order_route_key(const Agent *agent) {
    return agent->monster ? (RouteKey){agent->monster->radius, likely_goal(agent)} : (RouteKey){0};
}

Agent **order_by_route(Work *work, Agent *agents, const RouteKey *route_keys, int count) {
    Sortable *order = work_bytes(work, (size_t)count * sizeof *order);
    for (int i = 0; i < count; i++) {
        // The high bits of a positive double sort as the double does.
        uint64_t radius;
        memcpy(&radius, &route_keys[i].radius, sizeof radius);
        Vec3 goal = route_keys[i].goal;
        order[i] = (Sortable){
            (radius >> 32 << 32) | (uint32_t)hash_numbers((double[]){goal.x, goal.y, goal.z}, 3, radius), i};
    }
    order = sort_by_key(work, order, count);
    Agent **ordered = work_bytes(work, (size_t)count * sizeof(Agent *));
    for (int i = 0; i < count; i++)
        ordered[i] = &agents[order[i].item];
    return ordered;
}

static int compare_events(const void *left, const void *right) {
    const Event *a = left, *b = right;
    int order = compare_texts(a->source, b->source);
    if (order == 0)
        order = (int)a->type - (int)b->type;
    // A designer's events keep the order in which the brain emitted them.
    if (order == 0 && a->type != EVENT_CUSTOM)
        order = compare_texts(a->target, b->target);
    if (order == 0)
        order = compare_texts(a->projectile, b->projectile);
    return order == 0 ? a->serial - b->serial : order;
}

static int compare_problems(const void *left, const void *right) {
    const Problem *a = left, *b = right;
    if (a->index != b->index)
        return a->index - b->index;
    return a->code != b->code ? (int)a->code - (int)b->code : (int)a->part - (int)b->part;
}

void order_reply(Reply *reply) {
    if (reply->events.count > 1)
        qsort(reply->events.items, (size_t)reply->events.count, sizeof(Event), compare_events);
    if (reply->problems.count > 1)
        qsort(reply->problems.items, (size_t)reply->problems.count, sizeof(Problem), compare_problems);
}
