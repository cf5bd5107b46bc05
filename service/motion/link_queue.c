#include "service/motion/link_queue.h"

#include "service/motion/link_crossing.h"
#include "service/nav/links.h"

// In microseconds. A stream gives way once the other side has waited for TURN_TIME. An agent that has waited
// for MAX_WAIT no longer yields to anyone who is not on the link.
enum { TURN_TIME = 3000000, MAX_WAIT = 10000000 };

// In monster sizes. An agent that is farther from its entry holds up nobody at the other end.
#define CLAIM_RANGE 7

// The traffic that enters a link at one end.
typedef struct {
    const Agent *first; // the nearest agent that is about to enter, or NULL
    double distance;    // from `first` to the entry
    Duration waited;    // by `first`
    double room;        // from the entry to the nearest body on the link; infinite if there is none
} Lane;

typedef struct {
    Lane lanes[2]; // by `is_reversed`
} Queue;

struct LinkQueues {
    int *of_link; // one more than an index
    LIST(Queue) items;
};

static bool takes_turns(const Agent *agent, const Link *link) {
    return agent->monster->avoids && link->seconds != 0;
}

static double distance_to_entry(const Agent *agent, const Link *link, bool is_reversed) {
    return vec2_distance(agent->self->spot.position, (is_reversed ? link->to : link->from).position);
}

static bool is_before(const Agent *agent, double distance, const Lane *lane) {
    return !lane->first || distance < lane->distance ||
           (distance == lane->distance && agent->self < lane->first->self);
}

static void add_agent(World *world, const Agent *agent, const Link *link) {
    LinkQueues *queues = world->link_queues;
    const LinkCrossing *crossing = &agent->memory.crossing;
    int *index = &queues->of_link[link - agent->map->links];
    if (*index == 0) {
        PUSH(world->work, &queues->items, (Queue){{{.room = INFINITY}, {.room = INFINITY}}});
        *index = queues->items.count;
    }
    Lane *lane = &queues->items.items[*index - 1].lanes[crossing->is_reversed];
    double distance = distance_to_entry(agent, link, crossing->is_reversed);
    if (crossing->stage == LINK_ENTERED)
        lane->room = min_of(lane->room, crossing->progress * link_length(link) - agent->monster->radius);
    else if (is_before(agent, distance, lane))
        *lane = (Lane){agent, distance, crossing->waited, lane->room};
}

// A flyer's map may have links of its own, which nobody queues for.
static bool is_shared(const Agent *agent, const Link *link) {
    const Map *map = agent->world->map;
    ptrdiff_t index = link - agent->map->links;
    return index < map->link_count && strcmp(map->links[index].id, link->id) == 0;
}

void link_queues_build(World *world, const Agent *agents, int count) {
    if (world->map->link_count == 0)
        return;
    world->link_queues = NEW(world->work, LinkQueues, 1);
    world->link_queues->of_link = NEW(world->work, int, world->map->link_count);
    for (const Agent *agent = agents; agent < agents + count; agent++) {
        const Link *link = agent->self->collider ? link_crossing_link(agent) : NULL;
        if (link && takes_turns(agent, link) && is_shared(agent, link))
            add_agent(world, agent, link);
    }
}

// Whether the first in line at the other end of an empty link goes before the agent.
static bool goes_first(const Lane *other, const Agent *agent, double distance, Duration waited) {
    return other->waited != waited ? other->waited > waited : !is_before(agent, distance, other);
}

bool link_queue_admits(const Agent *agent, const Link *link, bool is_reversed, bool *is_opposed) {
    const LinkQueues *queues = agent->world->link_queues;
    *is_opposed = false;
    if (!queues || !takes_turns(agent, link) || !is_shared(agent, link))
        return true;
    int index = queues->of_link[link - agent->map->links];
    if (index == 0)
        return true;
    const Lane *own = &queues->items.items[index - 1].lanes[is_reversed],
               *other = &queues->items.items[index - 1].lanes[!is_reversed];
    double distance = distance_to_entry(agent, link, is_reversed);
    Duration waited = own->first ? own->waited : 0;
    bool is_claimed = other->first && other->first != agent && waited < MAX_WAIT &&
                      other->distance < CLAIM_RANGE * monster_size(other->first->monster);
    *is_opposed =
        other->room < INFINITY ||
        (is_claimed && (own->room < INFINITY ? other->waited >= TURN_TIME
                                             : goes_first(other, own->first ? own->first : agent,
                                                          own->first ? own->distance : distance, waited)));
    return !*is_opposed && own->room >= agent->monster->radius &&
           (own->first == agent || is_before(agent, distance, own));
}
