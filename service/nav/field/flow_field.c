#include "service/nav/field/flow_field.h"

#include "service/nav/corners.h"
#include "service/nav/locate.h"

enum { STEPS_PER_LABEL = 24, STEPS_PER_SAMPLE = 4 };

// A route must be cheaper by this share to displace another.
#define LEAST_GAIN 1e-9

#define SAMPLE_SHARE 0.1

// Returns the node for going straight from `at` to `parent`, which is on that side of its funnel.
static inline FunnelNode extend(const FlowField *field, int parent, int side, Vec2 at, double weight) {
    const FunnelNode *from = &field->nodes.items[parent];
    Vec2 run = vec2_sub(at, from->at);
    double leg = vec2_length(run), length = leg, radius = field->costs->radius;
    FunnelNode node = {at, .leg = (float)leg, .parent = parent};
    if (radius > 0 && leg > 0) {
        node.heading = vec2_scale(run, 1 / leg);
        if (!vec2_equal(from->heading, (Vec2){0, 0})) {
            node.parent_side = (int8_t)(side != 0 ? side : vec2_cross(from->heading, run) > 0 ? 1 : -1);
            length += funnel_widening(from, node.heading, node.parent_side, radius);
        }
    }
    node.cost = from->cost + weight * length;
    node.length = from->length + length;
    return node;
}

static inline FunnelNode reach(const FlowField *field, Funnel funnel, Vec2 at, double weight) {
    int side, parent = funnel_tangent(field->nodes.items, funnel, at, &side);
    return extend(field, parent, side, at, weight);
}

static int add_node(FlowField *field, FunnelNode node, FunnelNodeKind kind, int place) {
    const Map *map = field->costs->map;
    node.kind = (uint8_t)kind;
    node.place = place;
    if (field->costs->radius > 0 && !(kind == NODE_AT_VERTEX && vertex_is_on_wall(map, place)))
        node.heading = (Vec2){0, 0};
    PUSH(field->costs->work, &field->nodes, node);
    return field->nodes.count - 1;
}

// A label that goes no farther is listed too, since it may be the best for a start between its portal's
// samples.
static void list_in_triangle(FlowField *field, int index) {
    FieldLabel *label = &field->labels.items[index];
    int *first = paged_array_at(field->costs->work, field->listed, label->triangle);
    label->next = *first;
    *first = index + 1;
}

// Obstacles only lengthen routes, so a stored map's landmarks serve a derived map wherever carving kept the
// vertex.
static double bound_at_vertex(const FlowField *field, int leaving) {
    const Map *map = field->costs->map, *stored = map->stored ? map->stored : map;
    bool is_kept = leaving < 3 * stored->mesh.triangle_count && stored->vertex_at[leaving] != NONE &&
                   lattice_equal(edge_start(&stored->mesh, leaving), edge_start(&map->mesh, leaving));
    return is_kept ? landmarks_bound_from(field->landmarks, stored->vertex_at[leaving], &field->aim_range)
                   : 0;
}

static void aim_landmarks(FlowField *field, Spot start) {
    const TravelCosts *costs = field->costs;
    const Map *map = costs->map, *stored = map->stored ? map->stored : map;
    // A link, or a flight over water, may be a shortcut that the landmarks know nothing of. On a carved
    // navmesh, the stored landmarks give routes that are not the cheapest.
    if (costs->arcs.count > 0 || (map->stored && (costs->filter->flies || map_is_navmesh(map))))
        return;
    start = map->stored ? map_locate(costs->work, stored, spot_point(start)) : start;
    if (map_is_floor(stored, start)) {
        field->landmarks = stored->landmarks;
        field->aim_range = landmarks_range(stored, start.triangle, start.position);
    }
}

// A lower bound on the walk from the label's portal, or its apex, to the field's aim.
static double walking_bound(const FlowField *field, const FieldLabel *label) {
    const Map *map = field->costs->map;
    int edge = label->edge != NONE ? label->edge : 3 * label->triangle;
    double at_start = bound_at_vertex(field, edge);
    if (label->edge == NONE)
        return at_start - vec2_distance(label->inside, lattice_position(edge_start(&map->mesh, edge)));
    double at_end = bound_at_vertex(field, edge_next(edge));
    return (at_start + at_end -
            vec2_distance(field->nodes.items[label->funnel.left].at,
                          field->nodes.items[label->funnel.right].at)) /
           2;
}

// `rest` and `whole` are straight distances to the field's aim: from the label's portal, and from its apex.
static void open_label(FlowField *field, FieldLabel label, double rest, double whole) {
    double key = label.bound;
    if (field->landmarks)
        rest = max_of(rest, walking_bound(field, &label));
    if (field->is_aimed)
        key = min_of(max_of(key + rest, field->nodes.items[label.funnel.apex].cost + whole),
                     key + field->shortcut_bound);
    heap_push(field->costs->work, &field->open, key, field->labels.count);
    PUSH(field->costs->work, &field->labels, label);
}

// `sample` is NONE, or the sample that the label must still own when its turn comes.
static void start_funnel(FlowField *field, int node, int triangle, int sample) {
    const FunnelNode *apex = &field->nodes.items[node];
    double rest = field->is_aimed ? vec2_distance(apex->at, field->aim) : 0;
    open_label(
        field,
        (FieldLabel){
            {node, node, node}, triangle, NONE, apex->at, apex->cost, sample, .sample_count = sample != NONE},
        rest, rest);
}

static void cross_border(FlowField *field, Funnel funnel, const Portal *portal, int triangle, double weight) {
    for (int i = portal->first_sample; i < portal->first_sample + portal->sample_count; i++) {
        PortalSample *sample = &field->portals.samples.items[i];
        FunnelNode node = reach(field, funnel, sample->at, weight);
        if (node.cost >= sample->cost * (1 - LEAST_GAIN))
            continue;
        sample->cost = node.cost;
        sample->owner = field->labels.count;
        start_funnel(field, add_node(field, node, NODE_AT_BORDER, i), triangle, i);
    }
}

static bool takes_a_sample(FlowField *field, Funnel funnel, const Portal *portal, double weight) {
    const FunnelNode *left = &field->nodes.items[funnel.left], *right = &field->nodes.items[funnel.right];
    PortalSample *sample = &field->portals.samples.items[portal->first_sample];
    bool takes = false;
    for (const PortalSample *end = sample + portal->sample_count; sample < end; sample++) {
        double cost = vec2_equal(sample->at, left->at)    ? left->cost
                      : vec2_equal(sample->at, right->at) ? right->cost
                                                          : reach(field, funnel, sample->at, weight).cost;
        if (cost < sample->cost * (1 - LEAST_GAIN)) {
            sample->cost = cost;
            sample->owner = field->labels.count;
            takes = true;
        }
    }
    return takes;
}

// `funnel` is the label's, narrowed to an edge by which the label may leave its triangle.
static void cross_edge(FlowField *field, const FieldLabel *label, Funnel funnel, int edge) {
    const TravelCosts *costs = field->costs;
    int twin = edge_cross(&costs->map->mesh, edge, PASS_WALK);
    if (twin == NONE)
        return;
    Segment line = {field->nodes.items[funnel.right].at, field->nodes.items[funnel.left].at};
    Span part = gaps_are_in(field->gaps, label->triangle)
                    ? gaps_clip(field->gaps, label->triangle, label->inside, line)
                    : (Span){0, 1};
    if (part.enter >= part.leave)
        return;
    const Portal *portal = portals_find(&field->portals, edge, part, label->bound);
    double weight = travel_weight(costs, label->triangle);
    work_spend(costs->work, STEPS_PER_SAMPLE * (int64_t)portal->sample_count);
    if (weight != travel_weight(costs, twin / 3)) {
        cross_border(field, funnel, portal, twin / 3, weight);
        return;
    }
    Vec2 inside = vec2_along(line.from, vec2_sub(line.to, line.from), (part.enter + part.leave) / 2);
    FieldLabel next = {funnel,
                       twin / 3,
                       twin,
                       inside,
                       label->bound,
                       portal->first_sample,
                       .sample_count = portal->sample_count};
    if (!takes_a_sample(field, funnel, portal, weight)) {
        PUSH(costs->work, &field->labels, next);
        list_in_triangle(field, field->labels.count - 1);
        return;
    }
    const FunnelNode *apex = &field->nodes.items[funnel.apex];
    next.bound = max_of(next.bound, apex->cost + weight * sqrt(segment_distance_sq(line, apex->at)));
    open_label(field, next, field->is_aimed ? sqrt(segment_distance_sq(line, field->aim)) : 0,
               field->is_aimed ? vec2_distance(apex->at, field->aim) : 0);
}

// Adds the node for the vertex at the edge's start. `side` is as for funnel_tangent.
static int add_vertex(FlowField *field, const FieldLabel *label, int edge, int *side) {
    Vec2 at = lattice_position(edge_start(&field->costs->map->mesh, edge));
    int parent = funnel_tangent(field->nodes.items, label->funnel, at, side);
    return add_node(field, extend(field, parent, *side, at, travel_weight(field->costs, label->triangle)),
                    NODE_AT_VERTEX, edge);
}

static void cross_triangle(FlowField *field, const FieldLabel *label) {
    Funnel funnel = label->funnel;
    int side;
    if (label->edge == NONE) {
        int first = 3 * label->triangle, vertices[3];
        for (int i = 0; i < 3; i++)
            vertices[i] = add_vertex(field, label, first + i, &side);
        for (int i = 0; i < 3; i++)
            cross_edge(field, label, (Funnel){vertices[(i + 1) % 3], vertices[i], funnel.apex}, first + i);
        return;
    }
    int far = add_vertex(field, label, edge_previous(label->edge), &side),
        parent = field->nodes.items[far].parent;
    cross_edge(field, label, (Funnel){far, funnel.right, side < 0 ? parent : funnel.apex},
               edge_next(label->edge));
    cross_edge(field, label, (Funnel){funnel.left, far, side > 0 ? parent : funnel.apex},
               edge_previous(label->edge));
}

static void cross_links(FlowField *field, const FieldLabel *label) {
    const TravelCosts *costs = field->costs;
    for (int index = travel_first_arriving(costs, label->triangle); index != NONE;
         index = costs->arcs.items[index].next_arriving) {
        const LinkArc *arc = &costs->arcs.items[index];
        int *start = paged_array_at(costs->work, field->arc_nodes, index);
        FunnelNode exit =
            reach(field, label->funnel, arc->to.position, travel_weight(costs, label->triangle));
        work_spend(costs->work, STEPS_PER_SAMPLE);
        if ((*start != 0 && exit.cost + arc->cost >= field->nodes.items[*start].cost * (1 - LEAST_GAIN)) ||
            gaps_part(field->gaps, label->triangle, label->inside, arc->to.position))
            continue;
        FunnelNode entry = {arc->from.position, .cost = exit.cost + arc->cost,
                            .length = exit.length + vec2_distance(arc->from.position, arc->to.position),
                            .parent = add_node(field, exit, NODE_AT_EXIT, index)};
        *start = add_node(field, entry, NODE_AT_LINK, index);
        start_funnel(field, *start, arc->from.triangle, NONE);
    }
}

static bool is_displaced(const FlowField *field, const FieldLabel *label, int index) {
    for (int i = 0; i < label->sample_count; i++)
        if (field->portals.samples.items[label->first_sample + i].owner == index)
            return false;
    return label->sample_count > 0;
}

static void settle_next(FlowField *field) {
    int index = heap_pop(&field->open).item;
    FieldLabel label = field->labels.items[index];
    work_spend(field->costs->work, STEPS_PER_LABEL);
    list_in_triangle(field, index);
    if (is_displaced(field, &label, index))
        return;
    cross_triangle(field, &label);
    cross_links(field, &label);
}

static void clear(FlowField *field) {
    Work *work = field->costs->work;
    if (field->nodes.count == 0) {
        field->listed = paged_array_new(work, (size_t)field->costs->map->mesh.triangle_count);
        field->arc_nodes = paged_array_new(work, (size_t)field->costs->arcs.count);
    }
    for (int i = 0; i < field->labels.count; i++)
        *paged_array_at(work, field->listed, field->labels.items[i].triangle) = 0;
    for (int i = 0; field->costs->arcs.count > 0 && i < field->nodes.count; i++)
        if (field->nodes.items[i].kind == NODE_AT_LINK)
            *paged_array_at(work, field->arc_nodes, field->nodes.items[i].place) = 0;
    field->nodes.count = field->labels.count = field->open.count = 0;
    field->portals.costs = field->costs;
    portals_clear(&field->portals);
}

void flow_field_begin(FlowField *field, Spot goal, const Spot *start) {
    clear(field);
    field->goal = goal;
    field->is_aimed = start;
    field->landmarks = NULL;
    if (start) {
        aim_landmarks(field, *start);
        field->aim = start->position;
        field->shortcut_bound = travel_shortcut_bound(field->costs, start->position);
    }
    Box box = box_with(field->costs->map->box, goal.position);
    field->portals.goal = goal.position;
    field->portals.box = box_grown(box, box_longer_side(box) / 4);
    start_funnel(field, add_node(field, (FunnelNode){goal.position, .parent = NONE}, NODE_AT_GOAL, NONE),
                 goal.triangle, NONE);
}

void flow_field_finish(FlowField *field) {
    while (field->open.count > 0)
        settle_next(field);
}

// A start that is near a border crosses it at a point of its own, and not at a sample.
static double cost_by_best_crossing(const FlowField *field, const FunnelNode *border, Vec2 start,
                                    double weight) {
    const FunnelNode *next = &field->nodes.items[border->parent];
    double other_weight =
        (border->cost - next->cost + TOLERANCE) / (border->length - next->length + TOLERANCE);
    Vec2 at = portals_refract(&field->portals, &field->portals.samples.items[border->place], start, weight,
                              next->at, other_weight);
    return border->cost + other_weight * (vec2_distance(at, next->at) - border->leg) +
           weight * vec2_distance(start, at);
}

static void offer(const FlowField *field, const FieldLabel *label, Spot start, FieldAnswer *answer) {
    double weight = travel_weight(field->costs, start.triangle);
    FunnelNode first = reach(field, label->funnel, start.position, weight);
    work_spend(field->costs->work, STEPS_PER_SAMPLE);
    if (gaps_part(field->gaps, start.triangle, label->inside, start.position))
        return;
    if (first.cost < answer->cost || (first.cost == answer->cost && first.parent < answer->node)) {
        answer->cost = first.cost;
        answer->node = first.parent;
    }
    if (field->nodes.items[first.parent].kind == NODE_AT_BORDER) {
        double cost = cost_by_best_crossing(field, &field->nodes.items[first.parent], start.position, weight);
        // The nearest of the samples that lead to one crossing is the likeliest to get there.
        cost += SAMPLE_SHARE * (first.cost - cost);
        if (cost < answer->rival_cost) {
            answer->rival_cost = cost;
            answer->rival = first.parent;
        }
    }
}

FieldAnswer flow_field_query(FlowField *field, Spot start, double most) {
    FieldAnswer answer = {NONE, NONE, most, most};
    const int *newest = paged_array_at(field->costs->work, field->listed, start.triangle);
    for (int offered = 0;; settle_next(field)) {
        for (int next = *newest; next != offered; next = field->labels.items[next - 1].next)
            offer(field, &field->labels.items[next - 1], start, &answer);
        offered = *newest;
        if (field->open.count == 0 || field->open.items[0].key > answer.cost)
            break;
    }
    if (answer.rival == answer.node || answer.rival_cost >= answer.cost)
        answer.rival = NONE;
    return answer;
}
