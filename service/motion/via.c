#include "service/motion/via.h"

#include "service/nav/drape.h"

static void count_point(World *world) {
    if (world->batch.corners_noted++ == MAX_VIA)
        work_abort(world->work, WORK_PAST_OUTPUT_LIMIT);
}

void via_add_corner(Agent *agent) {
    count_point(agent->world);
    PUSH(agent->world->work, &agent->decision->via, agent_world_of(agent, agent->motion.at));
}

void via_add(Agent *agent, Point point) {
    count_point(agent->world);
    PUSH(agent->world->work, &agent->decision->via,
         world_of(agent->map->plane, vec2_quantize(point.at), quantize(point.height)));
}

void via_follow_ground(Agent *agent) {
    World *world = agent->world;
    if (agent->motion.walked == 0 || !map_is_navmesh(world->map) || agent->monster->mode == MODE_FLY)
        return;
    if (!world->batch.drape)
        world->batch.drape = NEW(world->work, Drape, 1);
    const PointList *added = &world->batch.drape->points;
    Decision *decision = agent->decision;
    const Vec3 *corners = decision->via.items;
    int count = decision->via.count;
    decision->via.items = NULL;
    decision->via.count = decision->via.capacity = 0;
    Point from = agent_point_of(agent, agent_position(agent));
    for (int i = 0; i <= count; i++) {
        Point to =
            i < count ? agent_point_of(agent, corners[i]) : (Point){agent->motion.at, agent->motion.height};
        drape_leg(world->work, world->map, from, to, world->batch.drape);
        for (int j = 0; j < added->count; j++)
            via_add(agent, added->items[j]);
        if (i < count)
            PUSH(world->work, &decision->via, corners[i]);
        from = to;
    }
}
