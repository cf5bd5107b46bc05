#include "service/sense/sight.h"

#include "service/nav/trace.h"
#include "service/sense/crowd.h"

// The points to the left of a line through `through`, by more than the tolerance.
typedef struct {
    Vec2 through, direction;
} HalfPlane;

typedef struct {
    Agent *agent;
    const Senses *senses;
    HalfPlane left_of_cone, right_of_cone;
    bool has_shadow;
    HalfPlane shadow[3]; // behind the last wall that was in the way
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

static bool in_shadow(const Gaze *gaze, Box box) {
    return gaze->has_shadow && holds_box(gaze->shadow[0], box) && holds_box(gaze->shadow[1], box) &&
           holds_box(gaze->shadow[2], box);
}

static bool no_wall_between(Gaze *gaze, Entity *other) {
    World *world = gaze->agent->world;
    Spot eye = world_spot(world, gaze->agent->self);
    int wall = NONE;
    if (trace_line(world->work, &world->map->mesh, eye, world_spot(world, other), PASS_EYES, &wall))
        return true;
    if (wall != NONE) {
        Segment line = edge_segment(&world->map->mesh, wall);
        gaze->has_shadow = true;
        gaze->shadow[0] = left_of(eye.position, line.from);
        gaze->shadow[1] = left_of(line.to, eye.position);
        gaze->shadow[2] = left_of(line.to, line.from);
    }
    return false;
}

static bool would_be_nearest(const Gaze *gaze, double distance, const Entity *entity) {
    return distance < gaze->distance ||
           (distance == gaze->distance && (!gaze->nearest || entity < gaze->nearest));
}

static void look_at(Gaze *gaze, Entity *other) {
    double distance = vec3_distance(agent_position(gaze->agent), other->body->position);
    if (other->alive && !other->body->hidden && would_be_nearest(gaze, distance, other) &&
        !outside_cone(gaze, (Box){other->spot.position, other->spot.position}, distance) &&
        (gaze->senses->through_walls || no_wall_between(gaze, other))) {
        gaze->nearest = other;
        gaze->distance = distance;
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
        outside_cone(gaze, node->box, distance) || in_shadow(gaze, node->box))
        return;
    work_spend(gaze->agent->world->work, 4);
    if (!node->second) {
        for (int i = node->first; i < node->first + node->count; i++)
            if (crowd->members[crowd->tree.items[i]]->team != gaze->agent->self->team)
                look_at(gaze, crowd->members[crowd->tree.items[i]]);
        return;
    }
    int children[2] = {index + 1, node->second};
    double distances[2] = {distance_to_node(gaze, crowd, children[0]),
                           distance_to_node(gaze, crowd, children[1])};
    int nearer = distances[1] < distances[0];
    look_in(gaze, crowd, children[nearer], distances[nearer]);
    look_in(gaze, crowd, children[!nearer], distances[!nearer]);
}

static bool is_blinded(Agent *agent) {
    World *world = agent->world;
    return !agent->monster->senses.through_walls &&
           !mesh_admits(&world->map->mesh, world_spot(world, agent->self).triangle, PASS_EYES);
}

Entity *sight_nearest_enemy(Agent *agent) {
    if (agent->has_looked)
        return agent->nearest_enemy;
    Gaze gaze = gaze_of(agent, agent->monster->senses.sight);
    // Its target is seen out to `lose_sight`, so it counts even where no other enemy would.
    if (agent->watched && agent->watched->team != agent->self->team) {
        double distance = vec3_distance(agent_position(agent), agent->watched->body->position);
        agent->nearest_enemy = agent->watched;
        if (distance <= gaze.distance) {
            gaze.nearest = agent->watched;
            gaze.distance = distance;
        }
    }
    const Crowd *crowd = crowd_of(agent->world);
    if (crowd->tree.node_count > 0 && !is_blinded(agent))
        look_in(&gaze, crowd, 0, distance_to_node(&gaze, crowd, 0));
    if (gaze.nearest)
        agent->nearest_enemy = gaze.nearest;
    agent->has_looked = true;
    return agent->nearest_enemy;
}
