// Two agents split the gap between them, down to LEAST_SPACING, into two allowances. Both work the split out
// from the same posted facts, so whatever each does within its own, they cannot collide.
#include "service/motion/traffic.h"

#include "service/base/angle.h"
#include "service/base/hash.h"
#include "service/memory/record.h"
#include "service/motion/stride.h"
#include "service/nav/trace.h"

// With more than this many in reach of one step, the step is shortened instead.
enum { MAX_CHECKED = 48 };

// As a share of touching. Walkers this deep in each other may pass through, or the middle of a pile could not
// move until all the rest had.
#define MERGED 0.6

// As a share of a circle's radius. A smaller group is counted as all inside it or all outside, which bounds
// the work.
#define ROUGH_SHARE 0.2

typedef struct {
    double widest; // radius
    double bulk;   // the sum of the squares of the radii
} Summary;

struct Traffic {
    Presence *presences;
    int count;
    BoxTree tree;       // built on first use
    Summary *summaries; // by node

    // The last list.
    const Presence *self;
    double range, run;
    enum { CORNER_UNKNOWN, CORNER_NEAR, CORNER_FAR } corner;
    Neighbours near;
};

void traffic_begin(World *world, int count) {
    world->traffic = NEW(world->work, Traffic, 1);
    world->traffic->presences = work_bytes(world->work, (size_t)count * sizeof(Presence));
}

void traffic_join(Agent *agent, bool may_move) {
    Traffic *traffic = agent->world->traffic;
    Gait *last = &agent->last_gait;
    *last = agent->mind.gait;
    agent->mind.gait = (Gait){0};
    // As rough as a remembered one, so that posting it back changes nothing.
    if (agent->posted->has_velocity)
        last->velocity = record_rough_velocity(agent_ground_of(agent, agent->posted->body.velocity));
    bool on_its_way = may_move && (last->way_left > 0 || agent->posted->memory.size == 0);
    bool rests = may_move && last->tack == TACK_RESTING;
    agent->presence = &traffic->presences[traffic->count];
    traffic->presences[traffic->count++] =
        (Presence){.at = agent->self->spot.position,
                   .radius = agent->monster->radius,
                   .velocity = last->velocity,
                   .way_left = may_move && last->way_left > 0 ? last->way_left : INFINITY,
                   .agent = agent,
                   .stands = vec2_equal(last->velocity, (Vec2){0, 0}) && (rests || !on_its_way),
                   .rests = rests,
                   .gives_way = may_move && agent->monster->avoids && !agent->monster->on_x_alone};
}

static Summary join(Summary a, Summary b) {
    return (Summary){greater(a.widest, b.widest), a.bulk + b.bulk};
}

static void build_tree(Work *work, Traffic *traffic) {
    Box *boxes = work_bytes(work, (size_t)traffic->count * sizeof(Box));
    for (int i = 0; i < traffic->count; i++)
        boxes[i] = (Box){traffic->presences[i].at, traffic->presences[i].at};
    traffic->tree = box_tree_build(work, &work->arena, boxes, traffic->count);
    Summary *summaries = traffic->summaries = NEW(work, Summary, traffic->tree.node_count);
    for (int index = traffic->tree.node_count - 1; index >= 0; index--) {
        const BoxNode *node = &traffic->tree.nodes[index];
        if (node->second)
            summaries[index] = join(summaries[index + 1], summaries[node->second]);
        for (int i = node->first; !node->second && i < node->first + node->count; i++) {
            double radius = traffic->presences[traffic->tree.items[i]].radius;
            summaries[index] = join(summaries[index], (Summary){radius, radius * radius});
        }
    }
}

static double bulk_under(Work *work, const Traffic *traffic, int index, Vec2 centre, double radius) {
    const BoxNode *node = &traffic->tree.nodes[index];
    work_spend(work, 2);
    double middle = vec2_distance(vec2_scale(vec2_add(node->box.low, node->box.high), 0.5), centre);
    double half = vec2_distance(node->box.low, node->box.high) / 2;
    if (fabs(middle - radius) >= half || half < ROUGH_SHARE * radius)
        return middle < radius ? traffic->summaries[index].bulk : 0;
    if (node->second)
        return bulk_under(work, traffic, index + 1, centre, radius) +
               bulk_under(work, traffic, node->second, centre, radius);
    double bulk = 0;
    for (int i = node->first; i < node->first + node->count; i++) {
        const Presence *presence = &traffic->presences[traffic->tree.items[i]];
        bulk += vec2_distance(presence->at, centre) < radius ? presence->radius * presence->radius : 0;
    }
    return bulk;
}

double traffic_bulk_within(World *world, Vec2 centre, double radius) {
    return bulk_under(world->work, world->traffic, 0, centre, radius);
}

// A search for the bodies whose edges are nearest to a point.
typedef struct {
    const Traffic *traffic;
    Vec2 centre;
    double limit;
    int count, most, steps;
    struct {
        double edge;
        const Presence *presence;
    } found[MAX_CHECKED];
} Search;

static double square_to_node(const Search *search, int index) {
    Vec2 offset =
        vec2_sub(box_nearest(search->traffic->tree.nodes[index].box, search->centre), search->centre);
    return vec2_dot(offset, offset);
}

static void offer(Search *search, const Presence *presence) {
    Vec2 offset = vec2_sub(presence->at, search->centre);
    double square = vec2_dot(offset, offset), reach = search->limit + presence->radius;
    if (square >= reach * fabs(reach) || presence == search->traffic->self)
        return;
    double edge = sqrt(square) - presence->radius;
    int place = search->count < search->most ? search->count++ : search->most - 1;
    for (; place > 0 && search->found[place - 1].edge > edge; place--)
        search->found[place] = search->found[place - 1];
    search->found[place].edge = edge;
    search->found[place].presence = presence;
    // The tolerance ends the search of a pile, where all are as near as each other.
    if (search->count == search->most)
        search->limit = search->found[search->most - 1].edge - TOLERANCE;
}

static void search_under(Search *search, int index, double square) {
    const Traffic *traffic = search->traffic;
    const BoxNode *node = &traffic->tree.nodes[index];
    double reach = search->limit + traffic->summaries[index].widest;
    if (square >= reach * fabs(reach))
        return;
    search->steps += 2;
    if (!node->second) {
        for (int i = node->first; i < node->first + node->count; i++)
            offer(search, &traffic->presences[traffic->tree.items[i]]);
        return;
    }
    int children[2] = {index + 1, node->second};
    double squares[2] = {square_to_node(search, children[0]), square_to_node(search, children[1])};
    int nearer = squares[1] < squares[0];
    search_under(search, children[nearer], squares[nearer]);
    search_under(search, children[!nearer], squares[!nearer]);
}

static void search_round(Search *search, World *world, Vec2 centre, double limit, int most) {
    if (world->traffic->tree.node_count == 0)
        build_tree(world->work, world->traffic);
    search->traffic = world->traffic;
    search->centre = centre;
    search->limit = limit;
    search->most = most;
    search->count = search->steps = 0;
    search_under(search, 0, 0);
    work_spend(world->work, search->steps + search->count);
}

// Whether it and one that is out of view could meet round a corner within this tick.
static bool is_near_a_corner(const Agent *agent) {
    Traffic *traffic = agent->world->traffic;
    if (traffic->corner == CORNER_UNKNOWN) {
        Vec2 at = traffic->self->at;
        double reach = 2 * (traffic->run + traffic->self->radius);
        WallScan scan;
        wall_scan_begin(&scan, agent->world->work, agent->world->map, (Segment){at, at}, reach);
        const Wall *wall = wall_scan_next(&scan);
        while (wall && (wall->corner == NONE || vec2_distance(wall->line.to, at) > reach))
            wall = wall_scan_next(&scan);
        traffic->corner = wall ? CORNER_NEAR : CORNER_FAR;
    }
    return traffic->corner == CORNER_NEAR;
}

typedef enum { GROUND_APART, GROUND_ROUND_A_CORNER, GROUND_SHARED } Ground;

// Whether the two are on one floor with no wall between.
static Ground ground_between(const Agent *agent, const Agent *other) {
    World *world = agent->world;
    Spot from = world_spot(world, agent->self), to = world_spot(world, other->self);
    if (from.triangle == to.triangle || trace_line(world->work, &world->map->mesh, from, to, PASS_FEET))
        return GROUND_SHARED;
    return is_near_a_corner(agent) ? GROUND_ROUND_A_CORNER : GROUND_APART;
}

// Each of a pile has its own way out, so the pile opens like a flower.
static Vec2 way_out(const Agent *agent) {
    return angle_rotate((Vec2){1, 0}, 360 * hash_fraction(agent_stream(agent), 0));
}

static double allowance_of(const Presence *self, const Neighbour *neighbour, double dt) {
    const Presence *other = neighbour->presence;
    double gap = greater(neighbour->distance - LEAST_SPACING * neighbour->touching, 0);
    if (!other->gives_way)
        return gap;
    if (!other->stands && neighbour->distance < MERGED * neighbour->touching)
        return INFINITY;
    // One that follows needs more of the gap than the one that leads.
    double drift = vec2_dot(vec2_add(self->velocity, other->velocity), neighbour->toward) * dt;
    return clamp((gap + drift) / 2, LEAST_SHARE * gap, (1 - LEAST_SHARE) * gap);
}

// False if the other is nothing to it.
static bool meet(const Agent *agent, const Presence *other, Neighbour *neighbour) {
    const Presence *self = agent->presence;
    if (other->agent->self == agent->target || self->radius + other->radius == 0)
        return false;
    Ground ground = ground_between(agent, other->agent);
    if (ground == GROUND_APART)
        return false;
    Vec2 offset = vec2_sub(other->at, self->at);
    double distance = vec2_length(offset);
    *neighbour = (Neighbour){other, .distance = distance, .touching = self->radius + other->radius,
                             .hidden = ground == GROUND_ROUND_A_CORNER};
    neighbour->toward = distance > NO_DISTANCE
                            ? vec2_scale(offset, 1 / distance)
                            : vec2_unit_or(vec2_sub(way_out(other->agent), way_out(agent)), (Vec2){1, 0});
    neighbour->allowance = allowance_of(self, neighbour, agent->world->snapshot->dt);
    return true;
}

const Neighbours *traffic_near(Agent *agent, double range, double run) {
    Traffic *traffic = agent->world->traffic;
    const Presence *self = agent->presence;
    Neighbours *near = &traffic->near;
    if (traffic->self == self && traffic->range == range && traffic->run == run)
        return near;
    traffic->self = self;
    traffic->range = range;
    traffic->run = run;
    traffic->corner = CORNER_UNKNOWN;
    Search search;
    search_round(&search, agent->world, self->at, self->radius + range, MAX_NEIGHBOURS);
    near->count = 0;
    for (int i = 0; i < search.count; i++)
        near->count += meet(agent, search.found[i].presence, &near->items[near->count]);
    near->any_stands = false;
    for (int i = 0; i < near->count; i++)
        near->any_stands |= near->items[i].presence->stands && !near->items[i].hidden;
    // Deep in a pile there is no gap left to keep.
    double gap = search.limit - self->radius;
    near->safe_run = gap > 0 ? LEAST_SHARE * gap : INFINITY;
    return near;
}

static double run_allowed(const Agent *agent, const Neighbour *neighbour, Vec2 direction, double distance) {
    double rate = vec2_dot(neighbour->toward, direction), left = traffic_allowance_left(agent, neighbour);
    return rate * distance > left + NO_DISTANCE ? left / rate : distance;
}

double traffic_free_run(Agent *agent, const Neighbours *near, Vec2 direction, double distance) {
    for (int i = 0; i < near->count; i++)
        distance = run_allowed(agent, &near->items[i], direction, distance);
    const Presence *self = agent->presence;
    Vec2 step = vec2_sub(vec2_along(agent->stride.at, direction, distance), self->at);
    double length = vec2_length(step);
    if (length <= near->safe_run + NO_DISTANCE)
        return distance;
    // Any agent whose allowance the step could pass reaches into this circle.
    double scale = 1 / (2 * LEAST_SHARE);
    Search search;
    search_round(&search, agent->world, vec2_along(self->at, step, scale), self->radius + scale * length,
                 MAX_CHECKED);
    if (search.count == MAX_CHECKED)
        return clamp(near->safe_run - vec2_distance(agent->stride.at, self->at), 0, distance);
    Neighbour neighbour;
    for (int i = 0; i < search.count; i++)
        if (meet(agent, search.found[i].presence, &neighbour))
            distance = run_allowed(agent, &neighbour, direction, distance);
    return distance;
}
