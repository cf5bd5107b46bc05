#include "service/order.h"

#include "service/brain/act.h"
#include "service/sense/clue.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    double radius;
    Vec3 goal;
    Agent *agent;
} Walker;

// A guess will do: it changes how fast routes are found, not which.
static Vec3 likely_goal(const Agent *agent) {
    const Node *action = brain_main_action(agent);
    unsigned traits = action ? action->type->traits : 0;
    if (traits & NEEDS_TARGET)
        return agent->mind.target.known_at;
    if (traits & NEEDS_CLUE)
        return clue_newest(agent).place;
    if ((traits & NEEDS_PATH) && agent->mind.patrol.point < agent->path->count)
        return agent->path->points[agent->mind.patrol.point].position;
    return (Vec3){0, 0, 0};
}

static int compare_walkers(const void *left, const void *right) {
    const Walker *a = left, *b = right;
    if (a->radius != b->radius)
        return compare_numbers(a->radius, b->radius);
    if (a->goal.x != b->goal.x)
        return compare_numbers(a->goal.x, b->goal.x);
    if (a->goal.y != b->goal.y)
        return compare_numbers(a->goal.y, b->goal.y);
    if (a->goal.z != b->goal.z)
        return compare_numbers(a->goal.z, b->goal.z);
    return (a->agent > b->agent) - (a->agent < b->agent);
}

void order_by_goal(Work *work, Agent **agents, int count) {
    Walker *walkers = NEW(work, Walker, count);
    for (int i = 0; i < count; i++)
        walkers[i] = (Walker){agents[i]->monster->radius, likely_goal(agents[i]), agents[i]};
    qsort(walkers, (size_t)count, sizeof *walkers, compare_walkers);
    for (int i = 0; i < count; i++)
        agents[i] = walkers[i].agent;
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
    return a->index != b->index ? a->index - b->index : (int)a->code - (int)b->code;
}

void order_reply(Reply *reply) {
    if (reply->events.count > 1)
        qsort(reply->events.items, (size_t)reply->events.count, sizeof(Event), compare_events);
    if (reply->problems.count > 1)
        qsort(reply->problems.items, (size_t)reply->problems.count, sizeof(Problem), compare_problems);
}
