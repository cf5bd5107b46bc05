#include "service/combat/impact.h"

#include "service/combat/damage.h"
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

static void hurt(World *world, const Projectile *shot, Event event, const Entity *victim, double distance) {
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
        hurt(world, shot, event, struck,
             distance_to(world, impact, struck, placement_at_impact(world, velocities, impact, struck)));
    if (shot->splash == 0 || spatial_index(world)->tree.node_count == 0)
        return;
    Vec2 centre = ground_of(world->map->plane, impact->position);
    const EntityList *near =
        spatial_enemies_along(world, world_team(shot->team), (Segment){centre, centre},
                              shot->splash + velocities->fastest * fabs(impact->seconds), false);
    for (int i = 0; i < near->count; i++) {
        Entity *victim = near->items[i];
        Placement body = placement_at_impact(world, velocities, impact, victim);
        double distance = distance_to(world, impact, victim, body);
        if (victim != struck && victim != impact->source && distance <= shot->splash + TOLERANCE &&
            (shot->through_walls || is_exposed(world, impact, body)))
            hurt(world, shot, event, victim, distance);
    }
}
