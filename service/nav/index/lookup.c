#include "service/nav/index/lookup.h"

#include "service/nav/routing/cone.h"
#include "service/nav/routing/cost.h"

#include <string.h>

// A route costs less than this, and each clearing lowers the base by twice as much.
#define NO_ROUTE (8 * MAX_HUB_COST)
#define LOWEST_BASE (INT64_MIN / 2)

enum { STEPS_PER_LOOKUP = 600 };

// A vertex of the graph that a route's start or goal may join.
typedef struct {
    int64_t cost;
    int64_t best; // of a start's: the least cost of a route through it
    const HubEntry *first, *last;
    TableEntry entry; // only its vertex counts if the table does not cover the spot
} Access;

typedef struct {
    Spot spot;
    bool is_covered; // by the visibility table
    bool has_dead_ends;
    int64_t to_box; // every access costs this much more. Leaving it out keeps the sums small.
    LIST(Access) accesses;
} Endpoint;

struct IndexLookup {
    Work *work;
    const Index *index;
    HubCosts *hub_costs;
    double cost_per_unit;
    bool has_goal;
    Endpoint start, goal;
    LIST(TableEntry) entries;
    Visibility view;
    IntList sectors;
};

// A route, as the two entries that lead from its ends to a hub.
typedef struct {
    Access *start, *goal;
    const HubEntry *out, *back;
} Meeting;

IndexLookup *index_lookup_new(Work *work, const Index *index, HubCosts *costs) {
    IndexLookup *lookup = NEW(work, IndexLookup, 1);
    *lookup = (IndexLookup){work, index, costs, .cost_per_unit = cost_per_unit(index->map)};
    // Accesses are walked by pointer, and nothing may be added to NULL, not even 0.
    RESERVE(work, &lookup->start.accesses, 1);
    RESERVE(work, &lookup->goal.accesses, 1);
    return lookup;
}

static inline void add_access(const IndexLookup *lookup, Endpoint *end, TableEntry entry) {
    const Labels *labels = &lookup->index->labels;
    const HubEntry *first = labels->entries + labels->start[entry.vertex],
                   *last = labels->entries + labels->start[entry.vertex + 1];
    __builtin_prefetch(first);
    __builtin_prefetch(last - 1);
    double length =
        vec2_distance(end->spot.position, lookup->index->sectors.corners[entry.vertex / 2].position);
    PUSH(lookup->work, &end->accesses,
         (Access){cost_of_leg(length, lookup->cost_per_unit) - end->to_box, 0, first, last, entry});
}

static void add_accesses_in_view(IndexLookup *lookup, Endpoint *end) {
    const Sectors *sectors = &lookup->index->sectors;
    visibility_corners(lookup->work, lookup->index->map, end->spot, &lookup->view);
    for (int i = 0; i < lookup->view.corners.count; i++) {
        const int *first = &sectors->first_of_corner[lookup->view.corners.items[i]];
        for (int vertex = 2 * first[0]; vertex < 2 * first[1]; vertex++)
            if (arrives_at(sectors, vertex, end->spot.position))
                add_access(lookup, end, (TableEntry){.vertex = (unsigned)vertex});
    }
}

static void add_accesses_of_table(IndexLookup *lookup, Endpoint *end, EntryKind kind) {
    const VisibilityTable *table = &lookup->index->table;
    RESERVE(lookup->work, &lookup->entries, table_count(table, end->spot.triangle, kind));
    int count = table_find(table, end->spot, kind, lookup->entries.items);
    for (int i = 0; i < count; i++)
        add_access(lookup, end, lookup->entries.items[i]);
}

static void set_endpoint(IndexLookup *lookup, Endpoint *end, Spot spot) {
    const Map *map = lookup->index->map;
    end->spot = spot;
    end->accesses.count = 0;
    end->to_box =
        (int64_t)(vec2_distance(spot.position, box_nearest(map->box, spot.position)) * lookup->cost_per_unit);
    end->is_covered = table_covers(&lookup->index->table, &map->mesh, spot);
    end->has_dead_ends = !end->is_covered;
    if (end->is_covered)
        add_accesses_of_table(lookup, end, THROUGH_VERTICES);
    else
        add_accesses_in_view(lookup, end);
}

// Returns whether the dead ends were missing.
static bool add_dead_ends(IndexLookup *lookup, Endpoint *end) {
    if (end->has_dead_ends)
        return false;
    add_accesses_of_table(lookup, end, DEAD_ENDS);
    return end->has_dead_ends = true;
}

static void write_hub_costs(IndexLookup *lookup) {
    HubCosts *hubs = lookup->hub_costs;
    if (hubs->base <= LOWEST_BASE)
        memset(hubs, 0, hub_costs_size(lookup->index));
    hubs->base -= 2 * NO_ROUTE;
    for (const Access *goal = lookup->goal.accesses.items, *end = goal + lookup->goal.accesses.count;
         goal < end; goal++) {
        int64_t to_goal = hubs->base + goal->cost;
        for (const HubEntry *entry = goal->first, *last = goal->last; entry < last; entry++) {
            int64_t *least = &hubs->costs[entry_hub(*entry) ^ 1], cost = to_goal + entry_cost(*entry);
            *least = cost < *least ? cost : *least;
        }
    }
}

static void read_hub_costs(IndexLookup *lookup) {
    const HubCosts *hubs = lookup->hub_costs;
    for (Access *start = lookup->start.accesses.items, *end = start + lookup->start.accesses.count;
         start < end; start++) {
        int64_t least = hubs->base + NO_ROUTE;
        for (const HubEntry *entry = start->first; entry < start->last; entry++) {
            int64_t cost = hubs->costs[entry_hub(*entry)] + entry_cost(*entry);
            least = cost < least ? cost : least;
        }
        start->best = least - hubs->base + start->cost;
    }
}

// NULL if the label lacks the hub.
static const HubEntry *entry_for(const Access *access, int hub) {
    const HubEntry *entry = access->first;
    for (ptrdiff_t count = access->last - entry; count > 1; count -= count / 2)
        entry += entry_hub(entry[count / 2]) <= hub ? count / 2 : 0;
    return entry_hub(*entry) == hub ? entry : NULL;
}

// Appends the sectors from an access to the entry's hub.
static void follow(IndexLookup *lookup, const Access *access, const HubEntry *entry) {
    const Labels *labels = &lookup->index->labels;
    NextEntry next = labels->next[entry - labels->entries];
    for (int vertex = access->entry.vertex;;
         vertex = next.vertex, next = labels->next[labels->start[vertex] + next.place]) {
        PUSH(lookup->work, &lookup->sectors, vertex / 2);
        if (next.vertex == vertex)
            return;
    }
}

// Lists the route's turns, and returns the sum of their tie-breakers.
static uint64_t list_turns(IndexLookup *lookup, Meeting meeting, TurnList *turns) {
    lookup->sectors.count = turns->count = 0;
    follow(lookup, meeting.start, meeting.out);
    int outward = lookup->sectors.count;
    follow(lookup, meeting.goal, meeting.back);
    int count = lookup->sectors.count;
    RESERVE(lookup->work, turns, count + 2);
    turns->items[turns->count++] = turn_at_end(lookup->start.spot.position);
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        SectorCorner corner =
            lookup->index->sectors
                .corners[lookup->sectors.items[i < outward ? i : count - 1 - (i - outward)]];
        bool is_new = corner.edge != turns->items[turns->count - 1].edge;
        turns->items[turns->count] = (Turn){corner.position, .edge = corner.edge};
        turns->count += is_new;
        sum += is_new * cost_tie_breaker(corner.corner);
    }
    turns->items[turns->count++] = turn_at_end(lookup->goal.spot.position);
    return sum;
}

// Weighs against `best` each route that leads by the start's entry, and on from its hub at the least cost.
static void weigh_goals(IndexLookup *lookup, Access *start, const HubEntry *out, Meeting *best,
                        TurnList *scratch) {
    int64_t rest = lookup->hub_costs->costs[entry_hub(*out)] - lookup->hub_costs->base;
    for (Access *goal = lookup->goal.accesses.items, *end = goal + lookup->goal.accesses.count; goal < end;
         goal++) {
        Meeting meeting = {start, goal, out,
                           goal->cost <= rest ? entry_for(goal, entry_hub(*out) ^ 1) : NULL};
        if (meeting.back && goal->cost + entry_cost(*meeting.back) == rest &&
            (!best->start || list_turns(lookup, meeting, scratch) < list_turns(lookup, *best, scratch)))
            *best = meeting;
    }
}

// The meeting's `start` is NULL if there is no route.
static Meeting best_meeting(IndexLookup *lookup, TurnList *scratch) {
    Access *first = lookup->start.accesses.items, *last = first + lookup->start.accesses.count;
    int64_t least = NO_ROUTE;
    for (const Access *start = first; start < last; start++)
        least = start->best < least ? start->best : least;
    Meeting best = {0};
    for (Access *start = first; least < NO_ROUTE && start < last; start++) {
        int64_t wanted = least - start->cost + lookup->hub_costs->base;
        for (const HubEntry *entry = start->first; start->best == least && entry < start->last; entry++)
            if (lookup->hub_costs->costs[entry_hub(*entry)] + entry_cost(*entry) == wanted)
                weigh_goals(lookup, start, entry, &best, scratch);
    }
    return best;
}

// Only the best route's accesses take the exact test. An access that fails leaves its list.
static bool is_in_view(const IndexLookup *lookup, Endpoint *end, Access *access) {
    const Mesh *mesh = &lookup->index->map->mesh;
    TableEntry entry = access->entry;
    ViewCone cone = {NONE, entry.right, entry.left, entry.right_blocked, entry.left_blocked};
    if (!end->is_covered ||
        cone_holds(mesh, edge_start(mesh, lookup->index->sectors.corners[entry.vertex / 2].edge), cone,
                   end->spot.exact))
        return true;
    *access = end->accesses.items[--end->accesses.count];
    return false;
}

bool index_lookup_route(IndexLookup *lookup, Spot start, Spot goal, TurnList *turns) {
    work_spend(lookup->work, STEPS_PER_LOOKUP);
    bool is_new_goal = !lookup->has_goal || !spots_equal(lookup->goal.spot, goal);
    lookup->has_goal = true;
    if (is_new_goal)
        set_endpoint(lookup, &lookup->goal, goal);
    set_endpoint(lookup, &lookup->start, start);
    if (!lookup->start.is_covered || !lookup->goal.is_covered ||
        table_may_share_corner(&lookup->index->table, start.triangle, goal.triangle)) {
        add_dead_ends(lookup, &lookup->start);
        is_new_goal |= add_dead_ends(lookup, &lookup->goal);
    }
    if (is_new_goal)
        write_hub_costs(lookup);
    read_hub_costs(lookup);
    for (Meeting best; (best = best_meeting(lookup, turns)).start;) {
        if (!is_in_view(lookup, &lookup->goal, best.goal)) {
            write_hub_costs(lookup);
            read_hub_costs(lookup);
        } else if (is_in_view(lookup, &lookup->start, best.start)) {
            list_turns(lookup, best, turns);
            return true;
        }
    }
    return false;
}
