#include "service/motion/link_queue.h"

#include "service/motion/link_crossing.h"
#include "service/nav/links.h"

// In microseconds. A stream gives way once the other side has waited for TURN_TIME. If a link stays empty for
// STUCK_TIME, whoever is first may be stuck, so others pass it and the turn changes sides. The turn changes
// back after twice as long, and so on, which lets the slowest agent through in the end.
enum { TURN_TIME = 3000000, STUCK_TIME = 3000000 };

// In monster sizes. An agent that is farther from its entry holds up nobody at the other end.
#define CLAIM_RANGE 7

// The traffic that enters a link at one end.
typedef struct {
    const Agent *first; // the nearest agent that is about to enter, or NULL
    double distance;    // from `first` to the entry
    Duration waited;    // the longest that any agent in the lane has
    double room;        // from the entry to the nearest body on the link; infinite if there is none
} Lane;

typedef struct {
    Lane lanes[2];      // by `is_reversed`
    Duration empty_for; // the longest that any agent has seen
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
        PUSH(world->work, &queues->items, (Queue){{{.room = INFINITY}, {.room = INFINITY}}, 0});
        *index = queues->items.count;
    }
    Lane *lane = &queues->items.items[*index - 1].lanes[crossing->is_reversed];
    double distance = distance_to_entry(agent, link, crossing->is_reversed);
    if (crossing->stage == LINK_ENTERED) {
        lane->room = min_of(lane->room, crossing->progress * link_length(link) - agent->monster->radius);
        return;
    }
    Queue *queue = &queues->items.items[*index - 1];
    queue->empty_for = crossing->empty_for > queue->empty_for ? crossing->empty_for : queue->empty_for;
    lane->waited = crossing->waited > lane->waited ? crossing->waited : lane->waited;
    if (is_before(agent, distance, lane)) {
        lane->first = agent;
        lane->distance = distance;
    }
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
        const Link *link = agent->self->collider && agent->memory.crossing.stage != LINK_BEHIND
                               ? link_crossing_link(agent)
                               : NULL;
        if (link && takes_turns(agent, link) && is_shared(agent, link))
            add_agent(world, agent, link);
    }
}

// Whether the other end of an empty link has its turn.
static bool has_turn(const Lane *other, const Lane *own, Duration empty_for) {
    bool is_ahead = other->waited != own->waited ? other->waited > own->waited
                                                 : !is_before(own->first, own->distance, other);
    return is_ahead != ilogb(1 + (double)empty_for / STUCK_TIME) % 2;
}

LinkTurn link_queue_turn(const Agent *agent, const Link *link, bool is_reversed) {
    const LinkQueues *queues = agent->world->link_queues;
    int index = queues && takes_turns(agent, link) && is_shared(agent, link)
                    ? queues->of_link[link - agent->map->links]
                    : 0;
    Duration own_time = link_crossing_link(agent) == link ? agent->memory.crossing.empty_for : 0;
    if (index == 0)
        return (LinkTurn){.may_enter = true, .empty_for = duration_add(own_time, agent->world->dt)};
    Lane own = queues->items.items[index - 1].lanes[is_reversed];
    const Lane *other = &queues->items.items[index - 1].lanes[!is_reversed];
    double distance = distance_to_entry(agent, link, is_reversed);
    if (is_before(agent, distance, &own))
        own = (Lane){agent, distance, own.waited, own.room};
    Duration empty_for =
        own.room == INFINITY && other->room == INFINITY ? queues->items.items[index - 1].empty_for : 0;
    bool is_first = own.first == agent || (empty_for > 0 && own_time >= STUCK_TIME);
    bool is_claimed = other->first && other->first != agent &&
                      other->distance < CLAIM_RANGE * monster_size(other->first->monster);
    bool is_opposed =
        other->room < INFINITY ||
        (is_claimed && (own.room < INFINITY ? other->waited >= TURN_TIME : has_turn(other, &own, empty_for)));
    bool is_waiting = own.room == INFINITY && (is_opposed || own.waited > 0);
    bool is_empty = own.room == INFINITY && other->room == INFINITY;
    return (LinkTurn){!is_opposed && own.room >= agent->monster->radius && is_first, is_first, is_opposed,
                      is_waiting ? duration_add(own.waited, agent->world->dt) : 0,
                      is_empty ? duration_add(own_time, agent->world->dt) : 0};
}
