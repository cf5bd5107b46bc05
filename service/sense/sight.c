#include "service/sense/sight.h"

#include "service/sense/crowd.h"

// After this many enemies that turn out to be behind walls, it is cheaper to work out what is in view.
enum { MAX_MISSES = 16 };

// The points to the left of a line through `through`, by more than the tolerance.
typedef struct {
    Vec2 through, direction;
} HalfPlane;

typedef struct {
    Agent *agent;
    const Senses *senses;
    HalfPlane left_of_cone, right_of_cone;
    bool has_frame;
    HalfPlane outside_frame[3]; // the part of its view that it is searching
    int misses;
    Entity *nearest;
    double distance; // to it; with none, the range
} Gaze;

static bool holds_box(HalfPlane half, Box box) {
    Vec2 hardest = {half.direction.y > 0 ? box.high.x : box.low.x,
                    half.direction.x > 0 ? box.low.y : box.high.y};
    return vec2_cross(half.direction, vec2_sub(hardest, half.through)) > TOLERANCE;
}

static HalfPlane left_of(Vec2 from, Vec2 to) {
    return (HalfPlane){from, vec2_unit_or(vec2_sub(to, from), (Vec2){0, 0})};
}

static Gaze gaze_of(Agent *agent, double range) {
    const Senses *senses = &agent->monster->senses;
    Vec2 eye = agent->self->spot.position, ahead = vec2_scale(agent->posted_facing, senses->cone_edge.x);
    Vec2 aside = vec2_scale(vec2_left(agent->posted_facing), senses->cone_edge.y);
    return (Gaze){.agent = agent,
                  .senses = senses,
                  .left_of_cone = {eye, vec2_add(ahead, aside)},
                  .right_of_cone = {eye, vec2_sub(aside, ahead)},
                  .distance = range};
}

static bool outside_cone(const Gaze *gaze, Box box, double distance) {
    if (gaze->senses->fov >= 360 || distance <= gaze->senses->near)
        return false;
    bool left = holds_box(gaze->left_of_cone, box), right = holds_box(gaze->right_of_cone, box);
    if (gaze->senses->fov > 180)
        return left && right;
    // The edges of a very narrow cone run together, and leave a sliver straight behind as well.
    HalfPlane behind = {gaze->left_of_cone.through, vec2_left(gaze->agent->posted_facing)};
    return left || right || holds_box(behind, box);
}

static bool outside_frame(const Gaze *gaze, Box box) {
    return gaze->has_frame &&
           (holds_box(gaze->outside_frame[0], box) || holds_box(gaze->outside_frame[1], box) ||
            holds_box(gaze->outside_frame[2], box));
}

static bool has_given_up(const Gaze *gaze) {
    return !gaze->has_frame && gaze->misses >= MAX_MISSES;
}

static bool would_be_nearest(const Gaze *gaze, double distance, const Entity *entity) {
    return distance < gaze->distance ||
           (distance == gaze->distance && (!gaze->nearest || entity < gaze->nearest));
}

static void look_at(Gaze *gaze, Entity *other) {
    Agent *agent = gaze->agent;
    double distance = vec3_distance(agent_position(agent), other->body->position);
    Box place = {other->spot.position, other->spot.position};
    if (!other->alive || other->body->hidden || !would_be_nearest(gaze, distance, other) ||
        outside_cone(gaze, place, distance) || outside_frame(gaze, place))
        return;
    if (gaze->senses->through_walls || world_line_is_open(agent->world, agent->self, other)) {
        gaze->nearest = other;
        gaze->distance = distance;
    } else {
        gaze->misses++;
    }
}

bool sight_sees(Agent *agent, Entity *other, double range) {
    Gaze gaze = gaze_of(agent, range);
    look_at(&gaze, other);
    return gaze.nearest;
}

// The least distance to an enemy under the node; infinite if none is there.
static double distance_to_node(const Gaze *gaze, const Crowd *crowd, int index) {
    const Agent *agent = gaze->agent;
    const CrowdSummary *summary = &crowd->summaries[index];
    if (!teams_have_enemy_of(summary->unhidden_teams, agent->self))
        return INFINITY;
    Plane plane = agent->world->map->plane;
    Vec2 ground = box_nearest(crowd->tree.nodes[index].box, agent->self->spot.position);
    double height = clamp(height_of(plane, agent_position(agent)), summary->lowest, summary->highest);
    return vec3_distance(agent_position(agent), world_of(plane, ground, height));
}

static void look_in(Gaze *gaze, const Crowd *crowd, int index, double distance) {
    const BoxNode *node = &crowd->tree.nodes[index];
    if (!would_be_nearest(gaze, distance, crowd->summaries[index].first) ||
        outside_cone(gaze, node->box, distance) || outside_frame(gaze, node->box) || has_given_up(gaze))
        return;
    work_spend(gaze->agent->world->work, 8);
    if (!node->second) {
        for (int i = node->first; i < node->first + node->count; i++) {
            Entity *other = crowd->members[crowd->tree.items[i]];
            if (other->team != gaze->agent->self->team && other != gaze->agent->target)
                look_at(gaze, other);
        }
        return;
    }
    int children[2] = {index + 1, node->second};
    double distances[2] = {distance_to_node(gaze, crowd, children[0]),
                           distance_to_node(gaze, crowd, children[1])};
    int nearer = distances[1] < distances[0];
    look_in(gaze, crowd, children[nearer], distances[nearer]);
    look_in(gaze, crowd, children[!nearer], distances[!nearer]);
}

// Searches only what is in view, a cone at a time, so a crowd behind a wall costs no more than one enemy.
static void look_through_view(Gaze *gaze, Crowd *crowd) {
    World *world = gaze->agent->world;
    const Mesh *mesh = &world->map->mesh;
    Spot eye = world_spot(world, gaze->agent->self);
    if (!mesh_admits(mesh, eye.triangle, PASS_EYES))
        return;
    view_cones(world->work, world->map, eye, gaze->distance, &crowd->view);
    double distance = distance_to_node(gaze, crowd, 0);
    gaze->has_frame = true;
    for (int i = 0; i < crowd->view.cones.count; i++) {
        ViewCone cone = crowd->view.cones.items[i];
        Segment end =
            cone.edge == NONE ? (Segment){eye.position, eye.position} : edge_segment(mesh, cone.edge);
        gaze->outside_frame[0] = left_of(lattice_position(mesh->vertices[cone.right]), eye.position);
        gaze->outside_frame[1] = left_of(eye.position, lattice_position(mesh->vertices[cone.left]));
        gaze->outside_frame[2] = left_of(end.to, end.from);
        look_in(gaze, crowd, 0, distance);
    }
}

static Entity *nearest_but_target(Agent *agent) {
    Gaze gaze = gaze_of(agent, agent->monster->senses.sight);
    Crowd *crowd = crowd_of(agent->world);
    if (crowd->tree.node_count > 0)
        look_in(&gaze, crowd, 0, distance_to_node(&gaze, crowd, 0));
    if (has_given_up(&gaze))
        look_through_view(&gaze, crowd);
    return gaze.nearest;
}

// The target is left out of the search because it has a range of its own, `lose_sight`.
Entity *sight_nearest_enemy(Agent *agent) {
    Glance *glance = &agent->glance;
    Entity *target = agent->target;
    if (!glance->taken || glance->target != target)
        *glance = (Glance){true, target, nearest_but_target(agent)};
    if (!target || !agent->target_visible || target->team == agent->self->team)
        return glance->nearest;
    if (!glance->nearest)
        return target;
    double lead = vec3_distance(agent_position(agent), glance->nearest->body->position) -
                  vec3_distance(agent_position(agent), target->body->position);
    return lead > 0 || (lead == 0 && target < glance->nearest) ? target : glance->nearest;
}
