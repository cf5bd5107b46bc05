#include "service/nav/platform/edges.h"

#include "service/nav/field/travel_costs.h"

// In radii. No edge is free, so that no route goes round in a circle.
#define LEAST_COST 1e-3

static void add_edge(Work *work, const Platforms *platforms, PlatformEdge edge, EdgeList *edges) {
    const Platform *from = &platforms->items[edge.from.platform], *to = &platforms->items[edge.to.platform];
    edge.cost = max_of(edge.cost, LEAST_COST * platforms->radius);
    if (!to->is_forbidden || (from->is_forbidden && edge.kind == EDGE_JOIN))
        PUSH(work, edges, edge);
}

static void join_if_near(Work *work, const Platforms *platforms, Footing one, Footing other,
                         EdgeList *edges) {
    if (vec2_distance(footing_position(platforms, one), footing_position(platforms, other)) >
        JOIN_GAP * platforms->radius)
        return;
    add_edge(work, platforms, (PlatformEdge){EDGE_JOIN, .from = one, .to = other}, edges);
    add_edge(work, platforms, (PlatformEdge){EDGE_JOIN, .from = other, .to = one}, edges);
}

// `part` is a whole ladder, or one end of a ground platform.
static void join_ground_at(Work *work, const Platforms *platforms, int platform, Span part, EdgeList *edges) {
    Vec2 low = footing_position(platforms, (Footing){platform, part.enter}),
         high = footing_position(platforms, (Footing){platform, part.leave});
    bool is_ladder = platforms->items[platform].kind == PLATFORM_LADDER;
    LegScan scan;
    leg_scan_begin(&scan, work, platforms, box_grown((Box){low, high}, JOIN_GAP * platforms->radius));
    for (const PlatformPoint *leg; (leg = leg_scan_next(&scan));) {
        if (leg->platform == platform || platforms->items[leg->platform].kind == PLATFORM_LADDER)
            continue;
        Footing other = platforms_project(platforms, leg->platform, low);
        if (footing_leg(platforms, other) != leg)
            continue;
        if (is_ladder)
            join_if_near(work, platforms,
                         platforms_project(platforms, platform, footing_position(platforms, other)), other,
                         edges);
        else
            join_if_near(work, platforms, (Footing){platform, part.enter},
                         footing_made_firm(platforms, other), edges);
    }
}

void edges_add_joins(Work *work, const Platforms *platforms, EdgeList *edges) {
    for (int i = 0; i < platforms->count; i++) {
        const Platform *platform = &platforms->items[i];
        Span firm = platform->firm;
        if (platform->kind == PLATFORM_LADDER) {
            join_ground_at(work, platforms, i, firm, edges);
        } else {
            join_ground_at(work, platforms, i, (Span){firm.enter, firm.enter}, edges);
            join_ground_at(work, platforms, i, (Span){firm.leave, firm.leave}, edges);
        }
    }
}

void edges_add_links(const Terrain *terrain, const Platforms *platforms, double reach, EdgeList *edges) {
    const Map *map = terrain->map;
    for (int code = 0; code < 2 * map->link_count; code++) {
        const Link *link = &map->links[code / 2];
        bool is_reversed = code % 2;
        if ((is_reversed && link->one_way) || (map->closed_links && map->closed_links[code / 2]) ||
            filter_forbids(terrain->filter, link->kind))
            continue;
        Vec2 entry = side_view_of(map, (is_reversed ? link->to : link->from).position),
             exit = side_view_of(map, (is_reversed ? link->from : link->to).position);
        Footing from = platforms_locate(terrain, platforms, entry, reach),
                to = platforms_locate(terrain, platforms, exit, INFINITY);
        if (from.platform != NONE && to.platform != NONE && terrain_is_open(terrain, entry) &&
            terrain_is_open(terrain, exit))
            add_edge(terrain->work, platforms,
                     (PlatformEdge){EDGE_LINK, from, to, link_cost(link, terrain->filter), .link = code / 2,
                                    .is_reversed = is_reversed},
                     edges);
    }
}
