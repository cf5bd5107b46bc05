#include "service/combat/impact.h"

#include "service/combat/damage.h"
#include "service/combat/shot_filter.h"
#include "service/nav/level/collision_mesh.h"
#include "service/nav/line_of_sight.h"
#include "service/sense/spatial_index.h"

static Placement placement_at_impact(World *world, const Velocities *velocities, const Impact *impact,
                                     Entity *entity) {
    return world_placement_after(world, entity, velocities->of_entity[entity - world->entities],
                                 impact->seconds);
}

Span impact_heights(const World *world, const Projectile *shot, const Entity *entity, const Placement *body) {
    Span heights = placement_heights(world->map, body);
    if (entity_flies(entity) && shot_is_in_2d(world->map, shot))
        heights.enter = min_of(heights.enter, -TOLERANCE);
    return heights;
}

// Measures to the body's vertical axis.
static double distance_to(const World *world, const Impact *impact, const Entity *entity, Placement body) {
    Point at = point_of(world->map->plane, impact->position);
    Span heights = impact_heights(world, impact->shot, entity, &body);
    return quantize(
        point_distance(at, (Point){body.point.at, clamp(at.height, heights.enter, heights.leave)}));
}

static bool is_exposed(World *world, const Impact *impact, Placement body) {
    const Map *map = world->map;
    if (impact->origin && !line_of_sight(world->work, map, impact->origin, 0, &body))
        return false;
    return map->collision
               ? collision_line_is_open(world->work, map->collision, impact->centre.point,
                                        line_of_sight_aim_point(world->work, map, &body, body.height / 2))
               : line_of_sight(world->work, map, &impact->centre, 0, &body);
}

// Lists the bodies that may have come within `reach` of the impact.
static const EntityList *list_near(World *world, const Velocities *velocities, const Impact *impact,
                                   const ShotFilter *filter, double reach, bool by_body) {
    static const EntityList NOBODY;
    Vec2 centre = ground_of(world->map->plane, impact->position);
    return spatial_index(world)->tree.node_count == 0
               ? &NOBODY
               : spatial_along(world, filter->team, filter->stances, (Segment){centre, centre},
                               reach + velocities->fastest * fabs(impact->seconds), by_body);
}

Entity *impact_find_body(World *world, const Velocities *velocities, const Impact *impact) {
    ShotFilter filter = shot_filter_of(world, impact->shot, impact->memory);
    const EntityList *near = list_near(world, velocities, impact, &filter, TOLERANCE, true);
    Entity *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < near->count; i++) {
        Entity *entity = near->items[i];
        Placement body = placement_at_impact(world, velocities, impact, entity);
        double distance = distance_to(world, impact, entity, body),
               rank = entity == filter.aimed ? -1 : distance;
        if (distance > entity->radius + TOLERANCE || rank > least || (rank == least && entity > nearest) ||
            !shot_filter_affects(world, &filter, entity) ||
            (!impact->shot->through_walls && !is_exposed(world, impact, body)))
            continue;
        nearest = entity;
        least = rank;
    }
    return nearest;
}

static void deliver(World *world, const Projectile *shot, Event event, const Entity *victim,
                    double distance) {
    payload_deliver(world, &shot->payload, event, victim,
                    shot->falloff == FALLOFF_INVERSE ? max_of(distance, 1) : 1);
}

void impact_resolve(World *world, const Velocities *velocities, const Impact *impact) {
    const Projectile *shot = impact->shot;
    Entity *struck = impact->struck;
    Event event = {EVENT_IMPACT,
                   shot->source,
                   struck ? struck->body->id : NULL,
                   impact->memory->skill,
                   shot->id,
                   .position = impact->position,
                   .origin = impact->memory->origin};
    world_emit(world, event);
    if (struck)
        deliver(world, shot, event, struck,
                distance_to(world, impact, struck, placement_at_impact(world, velocities, impact, struck)));
    if (shot->splash == 0)
        return;
    ShotFilter filter = shot_filter_of(world, shot, impact->memory);
    const EntityList *near = list_near(world, velocities, impact, &filter, shot->splash, false);
    for (int i = 0; i < near->count; i++) {
        Entity *victim = near->items[i];
        Placement body = placement_at_impact(world, velocities, impact, victim);
        double distance = distance_to(world, impact, victim, body);
        if (victim != struck && distance <= shot->splash + TOLERANCE &&
            shot_filter_affects(world, &filter, victim) &&
            (shot->through_walls || is_exposed(world, impact, body)))
            deliver(world, shot, event, victim, distance);
    }
}
