#include "service/motion/platform/side_view.h"

#include "service/motion/via.h"

static const QueryFilter NO_FILTER;

struct PlatformScratch {
    LIST(SideView *) views;
};

static PlatformBody body_of(const Monster *monster, const Stats *stats, const QueryFilter *filter) {
    return monster->mode == MODE_PLATFORM
               ? (PlatformBody){monster_size(monster), stats->jump_height, stats->jump_distance,
                                .filter = filter}
               : (PlatformBody){monster_size(monster), .filter = &NO_FILTER, .only_platforms = true};
}

PlatformBody side_view_body(const Monster *monster) {
    return body_of(monster, &monster->base_stats, &monster->filter);
}

static SideView *make_view(const Agent *agent) {
    World *world = agent->world;
    PlatformBody body = body_of(agent->monster, agent->stats, agent->filter);
    PlatformLevel level = {world->map, body.filter->opens_doors ? agent->view->for_routes : world->map,
                           world->snapshot->obstacles, world->snapshot->obstacle_count};
    const PlatformGraph *graph = platform_graph_get(world->work, &level, &body);
    SideView view = {agent->monster,
                     agent->filter,
                     agent->stats->jump_height,
                     agent->stats->jump_distance,
                     graph,
                     &graph->platforms,
                     {world->work, world->map, body.filter, &graph->borders, body.radius},
                     level.passable->doors_key != world->map->doors_key,
                     .router = platform_router_new(world->work, graph)};
    return COPY_TO(world->work, &world->work->arena, &view, 1);
}

static bool is_view_of(const SideView *view, const Agent *agent) {
    return view->monster == agent->monster && view->filter == agent->filter &&
           view->jump_height == agent->stats->jump_height &&
           view->jump_distance == agent->stats->jump_distance;
}

SideView *side_view_get(const Agent *agent) {
    World *world = agent->world;
    if (!world->batch.platform)
        world->batch.platform = NEW(world->work, struct PlatformScratch, 1);
    struct PlatformScratch *scratch = world->batch.platform;
    for (int i = scratch->views.count - 1; i >= 0; i--, work_spend(world->work, 1))
        if (is_view_of(scratch->views.items[i], agent))
            return scratch->views.items[i];
    SideView *view = make_view(agent);
    PUSH(world->work, &scratch->views, view);
    return view;
}

bool side_view_connects(Work *work, const PlatformLevel *level, const Monster *monster, Vec2 from, Vec2 to) {
    PlatformBody body = side_view_body(monster);
    const PlatformGraph *graph = platform_graph_get(work, level, &body);
    Terrain terrain = {work, level->map, body.filter, &graph->borders, body.radius};
    Footing start = platforms_locate(&terrain, &graph->platforms, side_view_of(level->map, from), INFINITY),
            goal = platforms_locate(&terrain, &graph->platforms, side_view_of(level->map, to), INFINITY);
    int edge;
    return start.platform != NONE && goal.platform != NONE &&
           platform_router_find(platform_router_new(work, graph), start, goal, &edge);
}

Footing side_view_next_footing(const Agent *agent, const SideView *view) {
    const PlatformMemory *own = &agent->memory.platform;
    return platforms_locate(&view->terrain, view->platforms,
                            stance_is_on_arc(own->stance) ? own->arc.to : side_view_position(agent),
                            INFINITY);
}

void side_view_step(Agent *agent, Vec2 to) {
    MotionState *motion = &agent->motion;
    to = side_view_of(agent->map, to);
    double distance = vec2_distance(motion->at, to);
    if (distance > TOLERANCE) {
        Vec2 direction = vec2_direction(motion->at, to);
        if (motion->walked > 0 && vec2_distance(direction, motion->heading) * distance > TOLERANCE)
            via_add_corner(agent);
        motion->heading = direction;
    }
    motion->at = to;
    motion->walked += distance > 2 * NO_DISTANCE ? distance : 0;
}

void side_view_report(Agent *agent, const char *kind, double progress) {
    LinkProgress *link = &agent->decision->link;
    if (!link->kind || link->id[0] == '\0')
        *link = (LinkProgress){"", kind, quantize(progress)};
}
