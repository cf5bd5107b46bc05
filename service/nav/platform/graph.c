// Platforms are found anew for each set of obstacles and doors. Arcs take far longer to find, so those of the
// bare map are reused wherever nothing has changed.
#include "service/nav/platform/graph.h"

#include "service/base/hash.h"
#include "service/base/sort.h"
#include "service/nav/map_cache.h"
#include "service/nav/platform/ground.h"
#include "service/nav/platform/jumps.h"
#include "service/nav/platform/ladders.h"

typedef struct {
    double radius, jump_height, jump_distance;
    uint64_t only_platforms, filter, obstacles, doors, passable_doors;
} GraphKey;

typedef struct {
    const PlatformLevel *level;
    const PlatformBody *body;
    uint64_t key;
    const PlatformGraph *bare; // or NULL
} GraphRequest;

static Box box_of_obstacle(const Map *map, const Obstacle *obstacle) {
    Box box = EMPTY_BOX;
    for (int i = 0; i < obstacle->point_count; i++)
        box = box_with(box, side_view_of(map, ground_of(map->plane, obstacle->points[i])));
    if (obstacle->point_count > 0)
        return box;
    // A circle is carved as a polygon round it.
    return box_grown(box_with(box, side_view_of(map, ground_of(map->plane, obstacle->position))),
                     1.5 * obstacle->radius);
}

static KnownJumps list_known(Work *work, const PlatformLevel *level, const PlatformGraph *bare) {
    const Map *map = level->map;
    LIST(Box) changes = {0};
    for (int i = 0; i < level->obstacle_count; i++)
        PUSH(work, &changes, box_of_obstacle(map, &level->obstacles[i]));
    for (const Wall *wall = map->walls; map->opened && wall < map->walls + map->wall_count; wall++)
        if (wall_stands(map, wall) != wall_stands(map->opened, wall))
            PUSH(work, &changes, box_around(side_view_of_line(map, wall->line)));
    return (KnownJumps){&bare->platforms, bare->edges,
                        bare->origins,    changes.items,
                        changes.count,    box_tree_build(work, &work->arena, changes.items, changes.count)};
}

static void list_nodes(Work *work, Arena *arena, PlatformGraph *graph) {
    const Platforms *platforms = &graph->platforms;
    int count = 2 * (graph->edge_count + platforms->count);
    PlatformNode *unsorted = NEW(work, PlatformNode, count), *next = unsorted;
    for (int i = 0; i < graph->edge_count; i++) {
        *next++ = (PlatformNode){graph->edges[i].from, i, true};
        *next++ = (PlatformNode){graph->edges[i].to, i, false};
    }
    for (int i = 0; i < platforms->count; i++) {
        *next++ = (PlatformNode){{i, platforms->items[i].firm.enter}, NONE, false};
        *next++ = (PlatformNode){{i, platforms->items[i].firm.leave}, NONE, false};
    }
    // The bits of a double that is not negative sort as the double does.
    Sortable *order = NEW(work, Sortable, count);
    int *first_node = NEW_IN(work, arena, int, platforms->count + 1);
    for (int i = 0; i < count; i++) {
        double along = fabs(unsorted[i].footing.along);
        memcpy(&order[i].key, &along, sizeof along);
        order[i].item = i;
        first_node[unsorted[i].footing.platform]++;
    }
    order = sort_by_key(work, order, count);
    for (int i = 0; i < platforms->count; i++)
        first_node[i + 1] += first_node[i];
    PlatformNode *nodes = NEW_IN(work, arena, PlatformNode, count);
    EdgeNodes *nodes_of = NEW_IN(work, arena, EdgeNodes, graph->edge_count);
    for (int i = count - 1; i >= 0; i--) {
        PlatformNode node = unsorted[order[i].item];
        int index = --first_node[node.footing.platform];
        nodes[index] = node;
        if (node.edge != NONE)
            *(node.is_start ? &nodes_of[node.edge].start : &nodes_of[node.edge].end) = index;
    }
    graph->nodes = nodes;
    graph->nodes_of = nodes_of;
    graph->first_node = first_node;
    graph->node_count = count;
}

// Tarjan's algorithm, with a stack of its own.
static void find_components(Work *work, Arena *arena, PlatformGraph *graph) {
    int count = graph->platforms.count, visited = 0, components = 0;
    int *component = NEW_IN(work, arena, int, count), *head = NEW_IN(work, arena, int, count),
        *next_in = NEW_IN(work, arena, int, count);
    int *number = NEW(work, int, count), *lowest = NEW(work, int, count),
        *cursor = COPY_TO(work, &work->arena, graph->first_node, count);
    int *open = NEW(work, int, count), open_count = 0;
    IntList path = {0};
    work_spend(work, graph->node_count);
    for (int root = 0; root < count; root++) {
        if (number[root] == 0)
            PUSH(work, &path, root);
        while (path.count > 0) {
            int platform = path.items[path.count - 1];
            if (number[platform] == 0) {
                number[platform] = lowest[platform] = ++visited;
                component[platform] = NONE;
                open[open_count++] = platform;
            }
            if (cursor[platform] < graph->first_node[platform + 1]) {
                PlatformNode node = graph->nodes[cursor[platform]];
                int other = node.is_start ? graph->edges[node.edge].to.platform : platform;
                if (number[other] == 0) {
                    PUSH(work, &path, other);
                    continue;
                }
                if (component[other] == NONE && lowest[other] < lowest[platform])
                    lowest[platform] = lowest[other];
                cursor[platform]++;
                continue;
            }
            path.count--;
            if (lowest[platform] < number[platform])
                continue;
            for (int member = NONE; member != platform;) {
                next_in[open[--open_count]] = member;
                member = open[open_count];
                component[member] = components;
            }
            head[components++] = platform;
        }
    }
    graph->component = component;
    graph->component_head = head;
    graph->next_in_component = next_in;
}

static const void *build(Work *work, Arena *arena, void *context) {
    const GraphRequest *request = context;
    const PlatformBody *body = request->body;
    const PlatformLevel *level = request->level;
    PlatformGraph *graph = NEW_IN(work, arena, PlatformGraph, 1);
    Terrain terrain = {work, level->map, body->filter, &graph->borders, body->radius}, passable = terrain;
    passable.map = level->passable;
    graph->key = request->key;
    graph->borders = borders_build(&passable, arena);
    PlatformList list = {0};
    ladders_find(&passable, &list);
    ground_find(&passable, level->map, &list);
    graph->platforms = platforms_index(work, arena, &list, body->radius);

    EdgeList edges = {0};
    edges_add_joins(work, &graph->platforms, &edges);
    if (!body->only_platforms) {
        KnownJumps known = request->bare ? list_known(work, level, request->bare) : (KnownJumps){0};
        JumpQuery query = {&terrain, &graph->platforms, body->jump_height, body->jump_distance,
                           request->bare ? &known : NULL};
        graph->origins = jumps_find(&query, arena, &edges);
        int before = edges.count;
        edges_add_links(&passable, &graph->platforms, body->jump_height + 2 * body->radius, &edges);
        graph->has_links = edges.count > before;
    }
    graph->edges = COPY_TO(work, arena, edges.items, edges.count);
    graph->edge_count = edges.count;
    list_nodes(work, arena, graph);
    find_components(work, arena, graph);
    return graph;
}

static const PlatformGraph *get(Work *work, const PlatformLevel *level, const PlatformBody *body,
                                const PlatformGraph *bare) {
    const Map *map = level->map;
    GraphKey key = {body->radius,         body->jump_height,         body->jump_distance,
                    body->only_platforms, filter_key(body->filter),  map->obstacles_key,
                    map->doors_key,       level->passable->doors_key};
    GraphRequest request = {level, body, hash_bytes(&key, sizeof key, map->key), bare};
    return map_cache_get(work, map, (Bytes){(const char *)&key, sizeof key}, build, &request);
}

const PlatformGraph *platform_graph_get(Work *work, const PlatformLevel *level, const PlatformBody *body) {
    const Map *map = level->map, *bare = map->stored ? map->stored : map->opened;
    return get(work, level, body,
               bare && !body->only_platforms ? get(work, &(PlatformLevel){bare, .passable = bare}, body, NULL)
                                             : NULL);
}

int platform_graph_node_after(const PlatformGraph *graph, Footing footing) {
    int low = graph->first_node[footing.platform];
    for (int high = graph->first_node[footing.platform + 1]; low < high;) {
        int middle = (low + high) / 2;
        if (graph->nodes[middle].footing.along <= footing.along)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
